import { InputError } from '../../diagnostics/input-error.js';
import { checkFileLimit, type Limits } from '../../diagnostics/limits.js';
import type { Bitmap } from '../../paint/brushes/index.js';

/** Where the header keeps its fields. `unpackedSize` is that of the largest mipmap level. */
const HEADER = { format: 12, width: 20, height: 24, unpackedSize: 96, end: 104 };
/** The transcoder's number for four bytes a pixel. */
const RGBA32 = 13;

/** Decodes the largest level of a KTX2 file that holds Basis Universal data, either ETC1S or UASTC. */
export async function readKtx2(bytes: Uint8Array, name: string, limits: Limits): Promise<Bitmap> {
  const refusal = (cause = 'it is damaged or cut short') =>
    new InputError(`cannot read ${name} as a KTX2 image: ${cause}`, {
      wayOut: 'Encode it again as ETC1S or UASTC, or export the model with PNG or JPEG textures.',
    });
  if (bytes.length < HEADER.end) throw refusal();
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [format, width, height] = [HEADER.format, HEADER.width, HEADER.height].map((at) =>
    view.getUint32(at, true),
  );
  if (format !== 0) throw refusal('it does not hold Basis Universal data');
  checkFileLimit(limits, 'pictureSide', Math.max(width, height), name);
  // The transcoder would allocate whatever size the header claims. A block of 4 by 4 pixels has at most 16 bytes.
  const mostBytes = 16 * Math.ceil(width / 4) * Math.ceil(height / 4);
  if (mostBytes === 0 || view.getBigUint64(HEADER.unpackedSize, true) > mostBytes) throw refusal();

  const { openKtx2 } = await import('./basis-library.js');
  const file = await openKtx2(bytes);
  const data = new Uint8Array(4 * width * height);
  try {
    if (file.isValid() && file.startTranscoding() && file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1))
      return { width, height, data, encoded: bytes };
  } catch {
    // The transcoder aborts at some kinds of damage, and reports the others.
  }
  throw refusal();
}
