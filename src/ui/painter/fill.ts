import { type Brush, SolidColorBrush } from '../../brushes/brush.js';
import { type Outline, outlineBounds, rectangleOutline } from '../../brushes/drawing/outline.js';
import type { Rect } from '../../math/index.js';
import { premultiplied } from '../../render/frame/brush-paint.js';
import type { DrawingContext } from './drawing-context.js';
import { isUpright, snapEdges } from './pixel-box.js';

/** The nearest rectangle whose edges lie between device pixels, if it is upright. */
export function snapToPixels({ matrix }: DrawingContext, rect: Rect): Rect {
  if (!isUpright(matrix)) return rect;
  return matrix.inverse?.transformBounds(snapEdges(matrix.transformBounds(rect))) ?? rect;
}

/** A solid brush in an upright rectangle needs no canvas. */
export function fillRect(context: DrawingContext, brush: Brush | null, rect: Rect, snaps = false): void {
  if (!brush) return;
  const filled = snaps ? snapToPixels(context, rect) : rect;
  if (brush instanceof SolidColorBrush)
    context.fillRectangle(premultiplied(brush.color, brush.opacity), filled);
  else fillShape(context, brush, rectangleOutline(filled));
}

export function fillShape(_context: DrawingContext, brush: Brush, outline: Outline): void {
  throw new Error(`cannot paint a ${brush.typeName} over ${outlineBounds(outline).toString()}`);
}
