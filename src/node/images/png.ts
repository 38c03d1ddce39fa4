import { promisify } from 'node:util';
import { constants, crc32, deflate, deflateSync } from 'node:zlib';
import type { Pixels } from '../../render/frame/frame.js';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const UP_FILTER = 2;
const COLOR_TYPES = { 3: 2, 4: 6 };
// Rendered rows are much like the row above, so the Up filter leaves runs. Looking only for runs is
// several times faster than zlib's default, for a file about a quarter larger.
const COMPRESSION = { level: 1, strategy: constants.Z_RLE, chunkSize: 1 << 18 };

interface Rows {
  readonly channels: 3 | 4;
  readonly bytes: Uint8Array;
}

/** 8-bit RGB if every pixel is opaque, else RGBA. */
export function encodePng(pixels: Pixels): Buffer {
  const rows = filterRows(pixels, 3);
  return assemble(pixels, rows, deflateSync(rows.bytes, COMPRESSION));
}

/** The same bytes as `encodePng`, compressed on another thread. */
export async function encodePngAside(pixels: Pixels): Promise<Buffer> {
  const rows = filterRows(pixels, 3);
  return assemble(pixels, rows, await promisify(deflate)(rows.bytes, COMPRESSION));
}

/** Starts again with four channels at the first pixel that needs them. */
function filterRows(pixels: Pixels, channels: 3 | 4): Rows {
  const { width, height, data } = pixels;
  const words = new Int32Array(data.buffer, data.byteOffset, width * height);
  const stride = 1 + channels * width;
  const bytes = new Uint8Array(stride * height);
  let above = new Int32Array(width) as Int32Array;
  for (let y = 0; y < height; y++) {
    const row = words.subarray(y * width, (y + 1) * width);
    bytes[y * stride] = UP_FILTER;
    if (y === 0 && channels === 3 && row.includes(0)) return filterRows(pixels, 4);
    if (y > 0 && Buffer.compare(bytesOf(row), bytesOf(above)) === 0) continue;
    const isOpaque = subtractRow(row, above, bytes, y * stride + 1, channels);
    if (!isOpaque && channels === 3) return filterRows(pixels, 4);
    above = row;
  }
  return { channels, bytes };
}

function bytesOf(row: Int32Array): Uint8Array {
  return new Uint8Array(row.buffer, row.byteOffset, row.byteLength);
}

/** `out` is all zeros, so only pixels unlike the one above are written. Says whether those were opaque. */
function subtractRow(
  row: Int32Array,
  above: Int32Array,
  out: Uint8Array,
  start: number,
  channels: number,
): boolean {
  let common = -1;
  for (let x = 0; x < row.length; x++) {
    const pixel = row[x];
    const upper = above[x];
    if (pixel === upper) continue;
    const at = start + x * channels;
    common &= pixel;
    out[at] = pixel - upper;
    out[at + 1] = (pixel >> 8) - (upper >> 8);
    out[at + 2] = (pixel >> 16) - (upper >> 16);
    if (channels === 4) out[at + 3] = (pixel >> 24) - (upper >> 24);
  }
  return common >> 24 === -1;
}

function assemble({ width, height }: Pixels, { channels }: Rows, compressed: Uint8Array): Buffer {
  const header = Buffer.concat([
    uint32(width),
    uint32(height),
    Uint8Array.of(8, COLOR_TYPES[channels], 0, 0, 0),
  ]);
  return Buffer.concat([SIGNATURE, ...chunk('IHDR', header), ...chunk('IDAT', compressed), ...chunk('IEND')]);
}

function chunk(type: string, data?: Uint8Array): Uint8Array[] {
  const parts = data ? [Buffer.from(type), data] : [Buffer.from(type)];
  return [uint32(data?.length ?? 0), ...parts, uint32(parts.reduce((crc, part) => crc32(part, crc), 0))];
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
