import { convertFloat32ToLinearColorSpace, readExr as decode } from 'hdrify';
import { InputError } from '../../diagnostics/index.js';
import type { Panorama } from '../../render/environment/prefilter.js';

/** The flags, in a file's version, for tiles, deep data and several parts. */
const UNSUPPORTED_LAYOUTS = 0x1a00;

/** Reads the size of an OpenEXR image. The pixels are decoded when the first row is asked for. */
export function readExr(bytes: Uint8Array): Panorama {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const at = dataWindowIn(bytes, view);
  if (view.getUint32(4, true) & UNSUPPORTED_LAYOUTS)
    throw new InputError('it has tiles, deep data or several parts, and only scan lines are read');
  const [left, top, right, bottom] = [0, 4, 8, 12].map((field) => view.getInt32(at + field, true));
  if (top !== 0) throw new InputError('it is cropped: its data window does not start at the top');
  return { width: right - left + 1, height: bottom - top + 1, rows: readRows(bytes) };
}

/** The offset of the header's data window. The library tells the size only after it has allocated the image. */
function dataWindowIn(bytes: Uint8Array, view: DataView): number {
  const found: number[] = [];
  for (let at = 8; bytes[at] !== 0;) {
    const nameEnd = bytes.indexOf(0, at);
    const value = bytes.indexOf(0, nameEnd + 1) + 5;
    if (nameEnd < 0 || value < at + 5 || value + 16 > bytes.length)
      throw new InputError('it ends in its header');
    if (new TextDecoder().decode(bytes.subarray(at, nameEnd)) === 'dataWindow') found.push(value);
    at = value + view.getUint32(value - 4, true);
  }
  if (found.length !== 1) throw new InputError('its header does not give one size');
  return found[0];
}

function* readRows(bytes: Uint8Array): Generator<Float32Array> {
  const { width, height, data, linearColorSpace } = decodeOrExplain(bytes);
  for (let y = 0; y < height; y++) {
    const row = data.subarray(4 * width * y, 4 * width * (y + 1));
    yield convertFloat32ToLinearColorSpace(row, width, 1, linearColorSpace, 'linear-rec709');
  }
}

function decodeOrExplain(bytes: Uint8Array): ReturnType<typeof decode> {
  try {
    // The prefilter clamps values itself, and keeps an infinite sun that the library would make black.
    return decode(bytes, { sanitize: false });
  } catch (error) {
    throw new InputError(`its pixels cannot be decoded (${(error as Error).message})`);
  }
}
