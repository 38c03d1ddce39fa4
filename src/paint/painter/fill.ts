// Fills and strokes shapes. Solid colours are painted here; any other brush paints through its own `fillShape`.
import { Color, Rect } from '../../math/index.js';
import { type Brush, SolidColorBrush } from '../brushes/brush.js';
import { type Outline, outlineBounds, rectangleOf, rectangleOutline } from '../drawing/outline.js';
import type { Pen } from '../drawing/pen.js';
import type { Rgba } from '../pixels.js';
import type { DisplayList, Painter } from './display-list.js';
import type { Draw, DrawingContext } from './drawing-context.js';
import type { View } from './patterns.js';
import { boxAround, hasPixels, intersectBoxes, isAxisAligned, rectOfBox } from './pixel-box.js';

/** How far, in device pixels, the edge of a stroke may stray from its curve. */
const TOLERANCE = 0.03;
const OPAQUE = new SolidColorBrush(Color.fromRgb(255, 255, 255));

function cssColor([red, green, blue, alpha]: Rgba): string {
  const bytes = [red, green, blue].map((part) => Math.round((255 * part) / alpha) || 0);
  return `rgba(${bytes.join()},${alpha.toFixed(4)})`;
}

/** A shape that a brush is to fill. */
export interface FilledShape {
  /** The box that the brush's relative coordinates refer to. */
  readonly box: Rect;
  readonly view: View;
  /** The settings of a group that is clipped to the shape. */
  readonly clip: { readonly clip?: Rect; readonly mask?: Draw };
  /** Fills the shape on a canvas, after `setStyle` has set the fill style. */
  paint(setStyle: Painter, tile?: DisplayList): void;
}

/**
 * Fills a shape with a brush, as the brush is now. `fill` fills the shape on a canvas; by default the shape is
 * `bounds` itself. The brush's relative coordinates refer to `box`.
 */
export function fillWith(
  context: DrawingContext,
  brush: Brush,
  bounds: Rect,
  fill?: Painter,
  box = bounds,
): void {
  if (bounds.isEmpty) return;
  const paint = (setStyle: Painter, tile?: DisplayList) => {
    const painter: Painter = (canvas, tilePixels) => {
      setStyle(canvas, tilePixels);
      if (fill) fill(canvas);
      else canvas.fillRect(...bounds.toArray());
    };
    context.paint(bounds, painter, tile);
  };
  const { clip, matrix } = context;
  const tint = brush.solidTint?.();
  // A context with no clip only measures bounds, for which a rectangle is enough.
  if (!clip || (tint && (!fill || tint[3] === 0))) {
    context.fillRectangle(tint ?? [0, 0, 0, 0], bounds);
    return;
  }
  if (tint) {
    paint((canvas) => (canvas.fillStyle = cssColor(tint)));
    return;
  }

  const visible = intersectBoxes(boxAround(matrix.transformBounds(bounds)), clip);
  if (!hasPixels(visible)) return;
  brush.fillShape?.(context, {
    box,
    view: { area: rectOfBox(visible), deviceFromLocal: matrix },
    clip: fill ? { mask: (inner) => fillWith(inner, OPAQUE, bounds, fill) } : { clip: bounds },
    paint,
  });
}

/** Rounds a rectangle's edges to device pixels, unless the context is rotated or only measures bounds. */
export function snapToPixels({ matrix, clip }: DrawingContext, rect: Rect): Rect {
  if (!clip || !isAxisAligned(matrix)) return rect;
  const { x, y, right, bottom } = matrix.transformBounds(rect);
  const snapped = Rect.fromEdges(Math.round(x), Math.round(y), Math.round(right), Math.round(bottom));
  return matrix.inverse?.transformBounds(snapped) ?? rect;
}

/** Fills a rectangle. With a solid brush, no canvas is loaded. */
export function fillRect(context: DrawingContext, brush: Brush | null, rect: Rect, snaps = false): void {
  if (brush) fillWith(context, brush, snaps ? snapToPixels(context, rect) : rect);
}

function fillFigures(canvas: CanvasRenderingContext2D, { figures, fillRule }: Outline): void {
  for (const { start, segments, isHollow } of figures) {
    if (isHollow) continue;
    canvas.moveTo(start[0], start[1]);
    for (const { points: p } of segments) {
      if (p.length === 2) canvas.lineTo(p[0], p[1]);
      else canvas.bezierCurveTo(p[0], p[1], p[2], p[3], p[4], p[5]);
    }
  }
  canvas.fill(fillRule === 'Nonzero' ? 'nonzero' : 'evenodd');
}

/** Fills an outline by its own fill rule. */
export function fillOutline(context: DrawingContext, brush: Brush | null, outline: Outline): void {
  const rect = rectangleOf(outline);
  if (rect) fillRect(context, brush, rect);
  else if (brush) fillWith(context, brush, outlineBounds(outline), (canvas) => fillFigures(canvas, outline));
}

/** Fills the area between an outer and an inner rectangle. With a solid brush, no canvas is loaded. */
export function fillBorder(context: DrawingContext, brush: Brush | null, outer: Rect, inner: Rect): void {
  if (!brush || outer.equals(inner)) return;
  const tint = brush.solidTint?.();
  const hole = inner.intersect(outer);
  if (tint) {
    context.fillRectangle(tint, outer, hole);
    return;
  }
  const figures = [outer, hole].flatMap((rect) => rectangleOutline(rect).figures);
  fillOutline(context, brush, { figures, fillRule: 'EvenOdd' });
}

/** Fills an outline with the brush, and then strokes it with the pen. */
export function drawOutline(
  context: DrawingContext,
  brush: Brush | null,
  pen: Pen | null,
  outline: Outline,
): void {
  fillOutline(context, brush, outline);
  if (!pen?.brush) return;
  const { m11, m12, m21, m22 } = context.matrix;
  const tolerance = context.clip && TOLERANCE / Math.hypot(m11, m12, m21, m22);
  fillOutline(context, pen.brush, pen.stroke(outline, tolerance));
}

/** The settings of a group that is clipped to an outline. */
export function clipTo(outline: Outline): { clip: Rect; mask?: Draw } {
  const rect = rectangleOf(outline);
  if (rect) return { clip: rect };
  return { clip: outlineBounds(outline), mask: (context) => fillOutline(context, OPAQUE, outline) };
}
