import { WasmKernel } from '../../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';
import type { Pixels } from '../../render/frame/frame.js';

/** The exports of kernel/index.ts, which are described there. */
const pngKernel = new WasmKernel<{
  subtractRows(row: number, width: number, channels: number, out: number): number;
  adler32(checksum: number, bytes: number, length: number): number;
}>(compiled);

/**
 * Takes a picture through PNG's Up filter, some rows at a time. It keeps their Adler-32 as it goes, since
 * zlib cannot give one for a stream that is compressed in parts.
 */
export class RowFilter {
  checksum = 1;
  private y = 0;

  constructor(
    private readonly pixels: Pixels,
    readonly channels: 3 | 4,
  ) {}

  get isDone(): boolean {
    return this.y === this.pixels.height;
  }

  /**
   * Filters up to `most` more rows. Returns nothing if those rows need an alpha channel that the image was started
   * without.
   */
  next(most: number): Uint8Array | undefined {
    const { y, channels } = this;
    const { width, height, data } = this.pixels;
    const count = Math.min(most, height - y);
    const [pitch, stride] = [4 * width, 1 + channels * width];
    return pngKernel.run((kernel, memory) => {
      const out = memory.allocate(count * stride);
      const above = memory.allocate((1 + count) * pitch);
      const rows = memory.view(Uint8Array, above, (1 + count) * pitch);
      if (y === 0) rows.fill(0, 0, pitch).set(data.subarray(0, count * pitch), pitch);
      else rows.set(data.subarray((y - 1) * pitch, (y + count) * pitch));
      for (let row = 0; row < count; row++) {
        const isOpaque = kernel.subtractRows(above + (1 + row) * pitch, width, channels, out + row * stride);
        if (!isOpaque && channels === 3) return undefined;
        this.checksum = kernel.adler32(this.checksum, out + row * stride, stride) >>> 0;
      }
      this.y += count;
      return memory.view(Uint8Array, out, count * stride).slice();
    });
  }
}
