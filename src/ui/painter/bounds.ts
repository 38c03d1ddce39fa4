import { defaultLimits } from '../../diagnostics/index.js';
import { Matrix, Rect } from '../../math/index.js';
import type { Pixels } from '../../render/frame/frame.js';
import type { Draw, DrawingContext, Group } from './drawing-context.js';

class BoundsGatherer implements DrawingContext {
  readonly matrix = Matrix.identity;
  readonly limits = defaultLimits;
  bounds = Rect.empty;

  fillRectangle(_color: unknown, rect: Rect): void {
    this.paint(rect);
  }

  paint(bounds: Rect): void {
    this.bounds = this.bounds.union(bounds);
  }

  drawViewport(_content: unknown, rect: Rect): void {
    this.paint(rect);
  }

  group({ transform = Matrix.identity, clip }: Group, draw: () => void): void {
    const outer = this.bounds;
    this.bounds = Rect.empty;
    draw();
    this.bounds = outer.union(transform.transformBounds(clip?.intersect(this.bounds) ?? this.bounds));
  }

  subpicture(width: number, height: number): Pixels {
    return { width, height, data: new Uint8Array() };
  }
}

/** The box around all that `draw` draws, even with clear brushes. */
export function boundsOf(draw: Draw): Rect {
  const gatherer = new BoundsGatherer();
  draw(gatherer);
  return gatherer.bounds;
}
