import { InputError } from '../../diagnostics/input-error.js';
import { checkFileLimit, type Limits } from '../../diagnostics/limits.js';
import type { Bitmap } from '../../paint/brushes/index.js';
import type { Transcoder } from './basis-library.js';

/** Where the header keeps its fields. `unpackedSize` is that of the largest mipmap level. */
const HEADER = { format: 12, width: 20, height: 24, unpackedSize: 96, end: 104 };
/** The transcoder's number for four bytes a pixel. */
const RGBA32 = 13;

function refusal(name: string, cause = 'it is damaged or cut short'): InputError {
  return new InputError(`cannot read ${name} as a KTX2 image: ${cause}`, {
    wayOut: 'Encode it again as ETC1S or UASTC, or export the model with PNG or JPEG textures.',
  });
}

/** Checks the header, and returns the size of the largest level. */
function sizeOf(bytes: Uint8Array, name: string, limits: Limits): { width: number; height: number } {
  if (bytes.length < HEADER.end) throw refusal(name);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [format, width, height] = [HEADER.format, HEADER.width, HEADER.height].map((at) =>
    view.getUint32(at, true),
  );
  if (format !== 0) throw refusal(name, 'it does not hold Basis Universal data');
  checkFileLimit(limits, 'pictureSide', Math.max(width, height), name);
  // The transcoder would allocate whatever size the header claims. A block of 4 by 4 pixels has at most 16 bytes.
  const mostBytes = 16 * Math.ceil(width / 4) * Math.ceil(height / 4);
  if (mostBytes === 0 || view.getBigUint64(HEADER.unpackedSize, true) > mostBytes) throw refusal(name);
  return { width, height };
}

/** Writes the largest level into `pixels`. Returns false if the file is damaged. */
function transcode(transcoder: Transcoder, bytes: Uint8Array, pixels: Uint8Array): boolean {
  try {
    // The transcoder calls the array's constructor, and Node warns at a call of Buffer's.
    const file = new transcoder.KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
    const isRead =
      file.isValid() && file.startTranscoding() && file.transcodeImage(pixels, 0, 0, 0, RGBA32, 0, -1, -1);
    file.delete();
    return Boolean(isRead);
  } catch {
    // The transcoder aborts at some kinds of damage, and reports the others.
    return false;
  }
}

/** Decodes the KTX2 images of one model. Each model has its own transcoder, which no other model can damage. */
export class Ktx2Decoder {
  /** The transcoder is held weakly, so that its memory is freed once the images have been decoded. */
  private idle: WeakRef<Transcoder> | undefined = undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly limits: Limits) {}

  /** Decodes the largest level of a file that holds Basis Universal data, either ETC1S or UASTC. */
  decode(bytes: Uint8Array, name: string): Promise<Bitmap> {
    const decoding = this.queue.then(() => this.decodeNow(bytes, name));
    this.queue = decoding.then(
      () => undefined,
      // A damaged image may leave the transcoder unusable.
      () => (this.idle = undefined),
    );
    return decoding;
  }

  private async decodeNow(bytes: Uint8Array, name: string): Promise<Bitmap> {
    const { width, height } = sizeOf(bytes, name, this.limits);
    const transcoder = this.idle?.deref() ?? (await (await import('./basis-library.js')).createTranscoder());
    this.idle = new WeakRef(transcoder);
    const data = new Uint8Array(4 * width * height);
    if (!transcode(transcoder, bytes, data)) throw refusal(name);
    return { width, height, data, encoded: bytes };
  }
}
