import { convertFloat32ToLinearColorSpace, readExr as decode } from 'hdrify';
import { InputError } from '../../diagnostics/index.js';
import type { Panorama } from '../../render/environment/prefilter.js';

/** The flags, in a file's version, for tiles, deep data and several parts. */
const UNSUPPORTED_LAYOUTS = 0x1a00;
/** The rows in a chunk, for each kind of compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA and DWAB. */
const CHUNK_ROWS = [1, 1, 1, 16, 32, 16, 32, 32, 32, 256];

/**
 * Reads the size of an OpenEXR image, and checks that the file is whole. The library would allocate any size that a
 * header claims, and leave missing rows black. The pixels are decoded when the first row is asked for.
 */
export function readExr(bytes: Uint8Array): Panorama {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const { values, end } = readHeader(bytes, view);
  if (view.getUint32(4, true) & UNSUPPORTED_LAYOUTS)
    throw new InputError('it has tiles, deep data or several parts, and only scan lines are read');
  const [window, compression] = [values.get('dataWindow'), values.get('compression')];
  if (!window || !compression) throw new InputError('its header lacks the size or the compression');
  const [left, top, right, bottom] = [0, 4, 8, 12].map((field) => view.getInt32(window + field, true));
  if (top !== 0) throw new InputError('it is cropped: its data window does not start at the top');
  const chunkRows = CHUNK_ROWS.at(bytes[compression]);
  if (!chunkRows)
    throw new InputError(`its compression, number ${bytes[compression]}, is not one that is read`);
  function* rows(): Generator<Float32Array> {
    checkChunks(view, end, chunkRows as number, bottom + 1);
    yield* readRows(bytes);
  }
  return { width: right - left + 1, height: bottom + 1, rows: rows() };
}

/** The offset of each attribute's value, and of the header's end. */
function readHeader(bytes: Uint8Array, view: DataView): { values: Map<string, number>; end: number } {
  const values = new Map<string, number>();
  let at = 8;
  while (bytes[at] !== 0) {
    const nameEnd = bytes.indexOf(0, at);
    const value = bytes.indexOf(0, nameEnd + 1) + 5;
    if (nameEnd < 0 || value < at + 5 || value + 16 > bytes.length)
      throw new InputError('it ends in its header');
    values.set(new TextDecoder().decode(bytes.subarray(at, nameEnd)), value);
    at = value + view.getUint32(value - 4, true);
  }
  return { values, end: at + 1 };
}

/** A table of offsets follows the header. Each leads to a chunk, which starts with its first row and its length. */
function checkChunks(view: DataView, table: number, chunkRows: number, height: number): void {
  for (let row = 0; row < height; row += chunkRows, table += 8) {
    const chunk = table + 8 <= view.byteLength ? Number(view.getBigUint64(table, true)) : Infinity;
    const end = chunk + 8 <= view.byteLength ? chunk + 8 + view.getUint32(chunk + 4, true) : Infinity;
    if (end > view.byteLength || view.getInt32(chunk, true) !== row)
      throw new InputError(`row ${row + 1} of ${height} is missing or damaged`);
  }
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
