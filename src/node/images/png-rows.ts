import type { Pixels } from '../../render/frame/frame.js';

const UP_FILTER = 2;
const ADLER_MODULUS = 65521;

function bytesOf(row: Int32Array): Uint8Array {
  return new Uint8Array(row.buffer, row.byteOffset, row.byteLength);
}

/**
 * Takes a picture through PNG's Up filter, some rows at a time. It keeps their Adler-32 as it goes, since
 * zlib cannot give one for a stream that is compressed in parts. Zeros, which most bytes are, add nothing.
 */
export class RowFilter {
  private readonly words: Int32Array;
  private readonly stride: number;
  private above: Int32Array;
  private y = 0;
  private sum = 1;
  private sumOfSums = 0;

  constructor(
    private readonly pixels: Pixels,
    readonly channels: 3 | 4,
  ) {
    const { width, height, data } = pixels;
    this.words = new Int32Array(data.buffer, data.byteOffset, width * height);
    this.stride = 1 + channels * width;
    this.above = new Int32Array(width);
  }

  get isDone(): boolean {
    return this.y === this.pixels.height;
  }

  get checksum(): number {
    return this.sumOfSums * 0x10000 + this.sum;
  }

  /** Up to `count` more rows, or nothing if they need a fourth channel. */
  next(count: number): Uint8Array | undefined {
    const { words, stride, channels } = this;
    const { width, height } = this.pixels;
    const bytes = new Uint8Array(stride * Math.min(count, height - this.y));
    for (let start = 0; start < bytes.length; start += stride, this.y++) {
      const row = words.subarray(this.y * width, (this.y + 1) * width);
      if (this.y === 0 && channels === 3 && row.includes(0)) return undefined;
      bytes[start] = UP_FILTER;
      this.sum += UP_FILTER;
      this.sumOfSums += stride * this.sum;
      const isOpaque =
        Buffer.compare(bytesOf(row), bytesOf(this.above)) === 0 || this.subtract(row, bytes, start + 1);
      if (!isOpaque && channels === 3) return undefined;
      this.sum %= ADLER_MODULUS;
      this.sumOfSums %= ADLER_MODULUS;
      this.above = row;
    }
    return bytes;
  }

  /** `out` is all zeros, so only pixels unlike the one above are written. Says whether those were opaque. */
  private subtract(row: Int32Array, out: Uint8Array, start: number): boolean {
    const { above, channels } = this;
    let common = -1;
    let sum = 0;
    let weighted = 0;
    for (let x = 0; x < row.length; x++) {
      const pixel = row[x];
      const upper = above[x];
      if (pixel === upper) continue;
      const at = start + x * channels;
      const red = (out[at] = (pixel - upper) & 255);
      const green = (out[at + 1] = ((pixel >> 8) - (upper >> 8)) & 255);
      const blue = (out[at + 2] = ((pixel >> 16) - (upper >> 16)) & 255);
      const alpha = channels === 4 ? (out[at + 3] = ((pixel >> 24) - (upper >> 24)) & 255) : 0;
      const all = red + green + blue + alpha;
      common &= pixel;
      sum += all;
      // Each byte counts once for every place from its own to the row's end.
      weighted += all * (row.length - x) * channels - green - 2 * blue - 3 * alpha;
    }
    this.sum += sum;
    this.sumOfSums += weighted;
    return common >> 24 === -1;
  }
}
