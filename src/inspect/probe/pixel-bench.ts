import { TILE_SIZE } from '../../render/cpu/records.js';
import type { Backend, Frame, Pixels } from '../../render/frame/frame.js';
import { CLEAR, frameOf, type Pass } from '../passes.js';
import { pixelOf } from '../sitting.js';
import type { Bytes } from './types.js';

/** Draws chosen passes at one pixel of a Frame, where they fall exactly as they do in the picture. */
export class PixelBench {
  constructor(
    private readonly backend: Backend,
    readonly frame: Frame,
    /** As large as the picture. */
    private readonly scratch: Pixels,
    readonly x: number,
    readonly y: number,
  ) {}

  async draw(
    passes: readonly Pass[],
    changes: Partial<Frame> = {},
    beneath: Bytes = CLEAR,
  ): Promise<number[]> {
    const { x, y, scratch } = this;
    const clip = { left: x, top: y, right: x + 1, bottom: y + 1 };
    const pixel = pixelOf(scratch, x, y);
    pixel.set(beneath);
    await this.backend.draw(
      frameOf({ ...this.frame, clip, transparency: 'wpf', ...changes }, passes),
      scratch,
    );
    return [...pixel];
  }

  /** Slower, but rounds as the picture does: the CPU steps colours across a tile from its corner. */
  drawInTile(passes: readonly Pass[], beneath: Bytes): Promise<number[]> {
    const { clip } = this.frame;
    const [left, top] = [
      this.x - ((this.x - clip.left) % TILE_SIZE),
      this.y - ((this.y - clip.top) % TILE_SIZE),
    ];
    const [right, bottom] = [Math.min(left + TILE_SIZE, clip.right), Math.min(top + TILE_SIZE, clip.bottom)];
    return this.draw(passes, { clip: { left, top, right, bottom } }, beneath);
  }
}
