import { Unzlib } from 'fflate';
import { convertFloat32ToLinearColorSpace, readExr as decode } from './exr-library.js';
import { InputError } from '../../diagnostics/index.js';
import type { Panorama } from '../../render/environment/prefilter.js';

/** The flags, in a file's version, for tiles, deep data and several parts. */
const UNSUPPORTED_LAYOUTS = 0x1a00;
/** The rows in a chunk, for each kind of compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA and DWAB. */
const CHUNK_ROWS = [1, 1, 1, 16, 32, 16, 32, 32, 32, 256];
const [ZIP_KINDS, DWA_KINDS] = [
  [2, 3, 5],
  [8, 9],
];
/** The library unpacks every channel, including those that it does not use. */
const MAX_CHANNELS = 256;
/** Compressed data is measured in pieces of this many bytes, each of which inflates to 16 MB at most. */
const PIECE = 16_384;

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
  const channels = countChannels(bytes, values.get('channels'));
  const [kind, width] = [bytes[compression], right - left + 1];
  // A sample has at most 4 bytes. Twice that leaves room for DWA's run lengths, and DWA pads rows to 8 pixels.
  const chunkBytes = 8 * channels * (width + 8) * chunkRows;
  function* rows(): Generator<Float32Array> {
    for (const chunk of chunksOf(bytes, view, end, chunkRows as number, bottom + 1))
      if (unpacksPast(chunkBytes, chunk, kind))
        throw new InputError('its compressed data unpacks to more than its pixels could hold');
    yield* readRows(bytes);
  }
  return { width, height: bottom + 1, rows: rows() };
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

/** Each channel has a name and 16 bytes of settings. */
function countChannels(bytes: Uint8Array, list: number | undefined): number {
  let count = 0;
  for (let at = list; at && bytes[at]; at = bytes.indexOf(0, at) + 17)
    if (++count > MAX_CHANNELS) throw new InputError(`it has more than ${MAX_CHANNELS} channels`);
  return count;
}

/** A table of offsets follows the header. Each leads to a chunk, which starts with its first row and its length. */
function* chunksOf(
  bytes: Uint8Array,
  view: DataView,
  table: number,
  chunkRows: number,
  height: number,
): Generator<Uint8Array> {
  for (let row = 0; row < height; row += chunkRows, table += 8) {
    const chunk = table + 8 <= view.byteLength ? Number(view.getBigUint64(table, true)) : Infinity;
    const end = chunk + 8 <= view.byteLength ? chunk + 8 + view.getUint32(chunk + 4, true) : Infinity;
    if (end > view.byteLength || view.getInt32(chunk, true) !== row)
      throw new InputError(`row ${row + 1} of ${height} is missing or damaged`);
    yield bytes.subarray(chunk + 8, end);
  }
}

/** Whether a chunk unpacks to more than `limit` bytes. The library would inflate any amount. */
function unpacksPast(limit: number, chunk: Uint8Array, kind: number): boolean {
  if (ZIP_KINDS.includes(kind)) return inflatesPast(limit, chunk);
  if (!DWA_KINDS.includes(kind) || chunk.length < 90) return false;
  // A DWA chunk has eleven 64-bit fields, then from version 2 its rules, and then four compressed streams.
  const view = new DataView(chunk.buffer, chunk.byteOffset);
  const field = (index: number) => Number(view.getBigUint64(8 * index, true));
  // A chunk that compression would not shorten is stored raw, and so has no such fields.
  if (field(0) > 2 || field(2) + field(3) + field(4) + field(5) > chunk.length) return false;
  if ([1, 6, 7, 8, 9].some((unpackedSize) => field(unpackedSize) > limit)) return true;
  let at = 88 + (field(0) === 2 ? view.getUint16(88, true) : 0);
  return [2, 3, 4, 5].some((size) => inflatesPast(limit, chunk.subarray(at, (at += field(size)))));
}

function inflatesPast(limit: number, stream: Uint8Array): boolean {
  let length = 0;
  const inflater = new Unzlib((data) => (length += data.length));
  try {
    for (let at = 0; at < stream.length && length <= limit; at += PIECE)
      inflater.push(stream.subarray(at, at + PIECE));
  } catch {
    // The data is stored raw, is Huffman-coded or is damaged. The library tells these cases apart.
  }
  return length > limit;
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
