import type { PixelBox, Pixels } from '../frame/frame.js';
import type { Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import { DRAW_BACKGROUND, DRAW_CLEARS, DRAW_LEFT, DRAW_PIXELS, MAX_TILES, TILE_SIZE } from './records.js';
import { fillPixels } from '../../paint/pixels.js';
import { forEachRun } from '../frame/target.js';

const tilesAcross = (pixels: number) => Math.ceil(pixels / TILE_SIZE);

/** Cuts a box into bands of `rows` rows of tiles. By default a band is as large as the kernel allows. */
export function cutIntoBands(
  box: PixelBox,
  rows = Math.floor(MAX_TILES / tilesAcross(box.right - box.left)),
): PixelBox[] {
  const bands: PixelBox[] = [];
  for (let top = box.top; top < box.bottom; top += rows * TILE_SIZE) {
    bands.push({ ...box, top, bottom: Math.min(box.bottom, top + rows * TILE_SIZE) });
  }
  return bands;
}

/** A horizontal band of the target that is drawn in one go, with its pixels in the kernel's memory. */
export class Band {
  readonly rows: number;
  readonly tiles: number;
  /** One row of the background, if there is one. */
  private readonly blankRow: Uint8Array | undefined;
  private readonly rowBoxes: PixelBox[];
  private readonly pixels: number;
  private rowsCopied = 0;

  constructor(
    private readonly heap: Heap,
    private readonly kernel: Kernel,
    private readonly target: Pixels,
    box: PixelBox,
    background?: Uint8Array,
  ) {
    const width = box.right - box.left;
    this.rowBoxes = cutIntoBands(box, 1);
    this.rows = this.rowBoxes.length;
    this.tiles = this.rows * tilesAcross(width);
    this.pixels = heap.reserve(DRAW_PIXELS, this.rows * TILE_SIZE * width * 4);
    const height = box.bottom - box.top;
    heap.copyIn(
      DRAW_LEFT,
      Int32Array.of(box.left, box.top, width - 1, height - 1, tilesAcross(width), this.tiles),
    );
    heap.write(DRAW_CLEARS, !!background);
    if (background) {
      heap.copyIn(DRAW_BACKGROUND, background);
      this.blankRow = new Uint8Array(4 * width);
      fillPixels({ width, height: 1, data: this.blankRow }, background);
    } else forEachRun(target, box, (run, offset) => heap.bytes.set(run, this.pixels + offset));
  }

  /** Copies the rows of tiles that are ready into the target, from the top. */
  copyFinishedRows(isReady: (row: number) => boolean): void {
    while (this.rowsCopied < this.rows && isReady(this.rowsCopied)) this.copyRow(this.rowsCopied++);
  }

  /** Copies a row of tiles. Blank tiles at either end are filled with the background directly. */
  private copyRow(row: number): void {
    const { left, top, right, bottom } = this.rowBoxes[row];
    const { data, width } = this.target;
    const { bytes } = this.heap;
    const pitch = 4 * (right - left);
    const columns = this.kernel.finishRow(row);
    const start = 4 * TILE_SIZE * (columns & 0xffff);
    const end = Math.min(4 * TILE_SIZE * (columns >> 16), pitch);
    let from = this.pixels + row * TILE_SIZE * pitch;
    if (end - start === 4 * width) {
      data.set(bytes.subarray(from, from + (bottom - top) * pitch), top * pitch);
      return;
    }
    const [before, after] = [this.blankRow?.subarray(0, start), this.blankRow?.subarray(end)];
    for (let y = top; y < bottom; y++, from += pitch) {
      const to = 4 * (y * width + left);
      if (before) data.set(before, to);
      data.set(bytes.subarray(from + start, from + end), to + start);
      if (after) data.set(after, to + end);
    }
  }
}
