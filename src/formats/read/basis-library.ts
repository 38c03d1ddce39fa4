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
  delete(): void;
}

/** One instance of the transcoder, with memory of its own. */
export interface Transcoder {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

/** Starts a transcoder, which takes about 30 ms and 16 MB. */
export async function createTranscoder(): Promise<Transcoder> {
  const create = createModule as (settings: object) => Promise<Transcoder>;
  const silence = (): void => undefined;
  const basis = await create({ wasmBinary: wasmBinary as Uint8Array, print: silence, printErr: silence });
  basis.initializeBasis();
  return basis;
}
