import type { PixelBox, Pixels } from '../frame/frame.js';
import type { Heap } from './heap.js';
import { DRAW_BACKGROUND, DRAW_CLEARS, DRAW_LEFT, DRAW_PIXELS, MAX_TILES, TILE_SIZE } from './records.js';
import { forEachRun } from '../frame/target.js';

const tilesAcross = (pixels: number) => Math.ceil(pixels / TILE_SIZE);

/** Cuts a box into parts of this many rows of tiles; by default as many as the kernel can take. */
export function cutIntoSlabs(
  box: PixelBox,
  rows = Math.floor(MAX_TILES / tilesAcross(box.right - box.left)),
): PixelBox[] {
  const slabs: PixelBox[] = [];
  for (let top = box.top; top < box.bottom; top += rows * TILE_SIZE) {
    slabs.push({ ...box, top, bottom: Math.min(box.bottom, top + rows * TILE_SIZE) });
  }
  return slabs;
}

/** The part of the target that is being drawn, and its pixels in the kernel's memory. */
export class Slab {
  readonly rows: number;
  readonly tiles: number;
  readonly #heap: Heap;
  readonly #target: Pixels;
  readonly #rowBoxes: PixelBox[];
  readonly #rowBytes: number;
  readonly #pixels: number;
  #rowsDelivered = 0;

  constructor(heap: Heap, target: Pixels, box: PixelBox, background?: Uint8Array) {
    const width = box.right - box.left;
    this.#heap = heap;
    this.#target = target;
    this.#rowBoxes = cutIntoSlabs(box, 1);
    this.#rowBytes = width * TILE_SIZE * 4;
    this.rows = this.#rowBoxes.length;
    this.tiles = this.rows * tilesAcross(width);
    this.#pixels = heap.reserve(DRAW_PIXELS, this.rows * this.#rowBytes);
    const height = box.bottom - box.top;
    heap.copyIn(
      DRAW_LEFT,
      Int32Array.of(box.left, box.top, width - 1, height - 1, tilesAcross(width), this.tiles),
    );
    heap.write(DRAW_CLEARS, !!background);
    if (background) heap.copyIn(DRAW_BACKGROUND, background);
    else forEachRun(target, box, (run, offset) => heap.bytes.set(run, this.#pixels + offset));
  }

  /** Copies the rows of tiles that are ready into the target, from the top. */
  deliver(isReady: (row: number) => boolean): void {
    for (; this.#rowsDelivered < this.rows && isReady(this.#rowsDelivered); this.#rowsDelivered++) {
      const start = this.#pixels + this.#rowsDelivered * this.#rowBytes;
      forEachRun(this.#target, this.#rowBoxes[this.#rowsDelivered], (run, offset) =>
        run.set(this.#heap.bytes.subarray(start + offset, start + offset + run.length)),
      );
    }
  }
}
