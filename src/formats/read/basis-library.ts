// Basis Universal's transcoder. The build ships this module once; see tools/shared-libraries.js and portable-basis.js.
// @ts-expect-error -- The transcoder has no type declarations.
import createModule from 'three/examples/jsm/libs/basis/basis_transcoder.js';
// @ts-expect-error -- The build imports a .wasm file as its bytes.
import wasmBinary from 'three/examples/jsm/libs/basis/basis_transcoder.wasm';

/** The transcoder's view of one KTX2 file. */
export interface Ktx2File {
  isValid(): boolean;
  startTranscoding(): number;
  transcodeImage(into: Uint8Array, ...settings: number[]): number;
}

interface BasisModule {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

/** Opens a file in a transcoder of its own, whose memory is freed with the result and which no other file can damage. */
export async function openKtx2(bytes: Uint8Array): Promise<Ktx2File> {
  const create = createModule as (settings: object) => Promise<BasisModule>;
  const silence = (): void => undefined;
  const basis = await create({ wasmBinary: wasmBinary as Uint8Array, print: silence, printErr: silence });
  basis.initializeBasis();
  // The transcoder calls the array's constructor, and Node warns at a call of Buffer's.
  return new basis.KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
}
