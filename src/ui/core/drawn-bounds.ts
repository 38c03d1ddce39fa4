import { defaultLimits } from '../../diagnostics/index.js';
import { Matrix, Rect } from '../../math/index.js';
import { type Draw, DrawingContext, type Group } from '../../paint/painter/drawing-context.js';
import { viewportBounds } from '../../render/frame/projected-bounds.js';
import type { ViewportContent } from '../../scene/visuals.js';

/** A drawing context that draws nothing, and adds up the bounds of what it is given. */
class BoundsContext extends DrawingContext {
  readonly matrix = Matrix.identity;
  readonly limits = defaultLimits;
  readonly clip = undefined;
  bounds = Rect.empty;
  private readonly open: { readonly outer: Rect; readonly group: Group }[] = [];

  fillRectangle(_color: unknown, rect: Rect): void {
    this.paint(rect);
  }

  paint(bounds: Rect): void {
    if (bounds.width > 0 && bounds.height > 0) this.bounds = this.bounds.union(bounds);
  }

  drawViewport(content: ViewportContent, rect: Rect): void {
    this.paint(viewportBounds(content, rect, this.limits));
  }

  push(group: Group): boolean {
    this.open.push({ outer: this.bounds, group });
    this.bounds = Rect.empty;
    return true;
  }

  pop(): void {
    const [{ outer, group }] = this.open.splice(-1);
    const { transform = Matrix.identity, clip } = group;
    const inner = clip?.intersect(this.bounds) ?? this.bounds;
    this.bounds = outer;
    if (inner.width > 0 && inner.height > 0) this.paint(transform.transformBounds(inner));
  }
}

/** The box around all that `draw` draws, even with transparent brushes. Shapes with no area do not count. */
export function boundsOf(draw: Draw): Rect {
  const context = new BoundsContext();
  draw(context);
  return context.bounds;
}
