import { TILE_SIZE } from '../../render/cpu/records.js';
import { prepareFrame } from '../../render/frame/draw.js';
import type { Backend, Frame, Pixels } from '../../render/frame/frame.js';
import { frameOf, type Pass } from '../../render/frame/passes.js';
import { pixelOf } from '../inspection.js';
import { CLEAR } from '../passes.js';
import type { Bytes } from './types.js';

/** Draws chosen passes at one pixel of a Frame, where they fall exactly as they do in the picture. */
export class PixelRenderer {
  constructor(
    private readonly backend: Backend,
    readonly frame: Frame,
    /** A buffer of the picture's size, to draw into. */
    private readonly scratch: Pixels,
    readonly x: number,
    readonly y: number,
  ) {}

  draw(passes: readonly Pass[], changes: Partial<Frame> = {}): Promise<number[]> {
    const { x, y } = this;
    const clip = { left: x, top: y, right: x + 1, bottom: y + 1 };
    return this.read(frameOf({ ...this.frame, clip, transparency: 'wpf', ...changes }, passes), CLEAR);
  }

  /** Draws the pixel's whole tile. The CPU interpolates from a tile's corner, so this rounds as the real picture does. */
  drawInTile(beneath: Bytes, passes: readonly Pass[], changes: Partial<Frame> = {}): Promise<number[]> {
    const { frame, x, y } = this;
    const [left, top] = [x - ((x - frame.clip.left) % TILE_SIZE), y - ((y - frame.clip.top) % TILE_SIZE)];
    const [right, bottom] = [
      Math.min(left + TILE_SIZE, frame.clip.right),
      Math.min(top + TILE_SIZE, frame.clip.bottom),
    ];
    return this.read(
      frameOf({ ...frame, transparency: 'wpf', clip: { left, top, right, bottom }, ...changes }, passes),
      beneath,
    );
  }

  private async read(frame: Frame, beneath: Bytes): Promise<number[]> {
    const pixel = pixelOf(this.scratch, this.x, this.y);
    pixel.set(beneath);
    await this.backend.draw(await prepareFrame(frame, this.backend), this.scratch);
    return [...pixel];
  }
}
