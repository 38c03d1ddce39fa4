// Loading sharp takes longer than drawing a small scene, so the commonest kind of texture is read without it.
import { crc32, inflateSync } from 'node:zlib';
import type { Pixels } from '../../render/frame/frame.js';

/** Beyond this, sharp's speed repays its loading. */
const MOST_PIXELS = 1 << 20;
const CHANNELS: Partial<Record<string, number>> = { '8,2,0,0,0': 3, '8,6,0,0,0': 4 };
/** These leave the pixels as they are stored. */
const PLAIN_CHUNKS = /^(IHDR|IDAT|IEND|pHYs|sRGB|gAMA|cHRM|bKGD|tIME|tEXt|iTXt|zTXt)$/;
const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];

function inflatedRows(bytes: Buffer, length: number): Buffer | undefined {
  const parts: Buffer[] = [];
  for (let at = 8, type = ''; type !== 'IEND';) {
    const end = at + 8 + bytes.readUInt32BE(at);
    type = bytes.toString('latin1', at + 4, at + 8);
    if (!PLAIN_CHUNKS.test(type) || crc32(bytes.subarray(at + 4, end)) !== bytes.readUInt32BE(end))
      return undefined;
    if (type === 'IDAT') parts.push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
  const rows = inflateSync(Buffer.concat(parts), { maxOutputLength: length, chunkSize: length + 64 });
  return rows.length === length ? rows : undefined;
}

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** One channel of a row. `out` and `upper` are this row and the one above as RGBA, from that channel on. */
function unfilter(
  filter: number,
  row: Uint8Array,
  channels: number,
  upper: Uint8Array,
  out: Uint8Array,
): void {
  let left = 0;
  let corner = 0;
  for (let from = 0, to = 0; to < out.length; from += channels, to += 4) {
    const above = upper[to];
    // Worked out for every filter: optimised code is thrown away at a branch that had not yet been taken.
    const mean = (left + above) >> 1;
    const nearest = paeth(left, above, corner);
    const guess =
      filter === NONE
        ? 0
        : filter === SUB
          ? left
          : filter === UP
            ? above
            : filter === AVERAGE
              ? mean
              : nearest;
    out[to] = left = (row[from] + guess) & 255;
    corner = above;
  }
}

function decode(bytes: Buffer): Pixels | undefined {
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const channels = CHANNELS[bytes.subarray(24, 29).join()];
  if (bytes.toString('latin1', 4, 16) !== '\r\n\x1a\n\0\0\0\rIHDR') return undefined;
  if (!channels || !(width * height > 0 && width * height <= MOST_PIXELS)) return undefined;
  const stride = 1 + channels * width;
  const rows = inflatedRows(bytes, stride * height);
  if (!rows) return undefined;
  const data = new Uint8Array(4 * width * height).fill(255);
  const zeros = new Uint8Array(4 * width);
  for (let y = 0; y < height; y++) {
    const filter = rows[y * stride];
    if (filter > PAETH) return undefined;
    for (let channel = 0; channel < channels; channel++) {
      const start = 4 * width * y + channel;
      const row = new Uint8Array(rows.buffer, rows.byteOffset + y * stride + 1 + channel);
      const upper = y ? data.subarray(start - 4 * width) : zeros;
      unfilter(filter, row, channels, upper, data.subarray(start, 4 * width * (y + 1)));
    }
  }
  return { width, height, data };
}

/** The pixels of a small, sound, 8-bit RGB or RGBA PNG with no colour profile. Any other gives nothing. */
export function decodePlainPng(bytes: Buffer): Pixels | undefined {
  try {
    return decode(bytes);
  } catch {
    return undefined;
  }
}
