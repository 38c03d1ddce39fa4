import type { Geometry, Pen } from '../drawing/index.js';
import { type Outline, outlineBounds, rectangleOf, rectangleOutline } from '../drawing/outline.js';
import { strokeOutline } from '../drawing/stroke.js';
import {
  type Brush,
  GradientBrush,
  LinearGradientBrush,
  RadialGradientBrush,
  SolidColorBrush,
  TileBrush,
} from '../brushes/index.js';
import { Color, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Pixels, Rgba } from '../pixels.js';
import { solidTint } from '../textures/brush-paint.js';
import { opacityWithout } from '../textures/gradient-ramp.js';
import type { Draw, DrawingContext, Painter } from '../painter/drawing-context.js';
import { boxAround, hasPixels, intersectBoxes, isUpright, rectOfBox } from '../painter/pixel-box.js';
import { drawSingleTile, tilePattern } from './content.js';
import {
  imageOf,
  linearPattern,
  type Pattern,
  radialPattern,
  smoothed,
  usePattern,
  type View,
} from './patterns.js';

/** How far, in device pixels, the edge of a stroke may stray from its curve. */
const TOLERANCE = 0.03;
const OPAQUE = new SolidColorBrush(Color.fromRgb(255, 255, 255));

function cssColor([red, green, blue, alpha]: Rgba): string {
  const bytes = [red, green, blue].map((part) => Math.round((255 * part) / alpha) || 0);
  return `rgba(${bytes.join()},${alpha.toFixed(4)})`;
}

function patternFor(context: DrawingContext, brush: Brush, box: Rect, view: View): Pattern | undefined {
  if (brush instanceof LinearGradientBrush) return linearPattern(brush, box, view);
  if (brush instanceof RadialGradientBrush) return radialPattern(brush, box, view);
  return brush instanceof TileBrush ? tilePattern(context, brush, box) : undefined;
}

/**
 * Gives a brush to whatever `fill` fills on the canvas, or without it, to all of `bounds`. A relative brush
 * spans `box`. The brush is taken as it is now.
 */
export function fillWith(
  context: DrawingContext,
  brush: Brush,
  bounds: Rect,
  fill?: Painter,
  box = bounds,
): void {
  if (bounds.isEmpty) return;
  const paint = (setStyle: Painter) =>
    context.paint(bounds, (canvas) => {
      setStyle(canvas);
      if (fill) fill(canvas);
      else canvas.fillRect(...bounds.toArray());
    });
  const { clip, matrix } = context;
  const tint = solidTint(brush);
  if (!clip || (tint && (!fill || tint[3] === 0))) {
    context.fillRectangle(tint ?? [0, 0, 0, 0], bounds);
    return;
  }
  if (tint) {
    paint((canvas) => (canvas.fillStyle = cssColor(tint)));
    return;
  }

  const visible = intersectBoxes(boxAround(matrix.transformBounds(bounds)), clip);
  const opacity = brush instanceof GradientBrush ? opacityWithout(brush) : clamp(brush.opacity, 0, 1);
  if (!hasPixels(visible)) return;
  if (brush instanceof TileBrush && brush.tileMode === 'None') {
    const mask: Draw | undefined = fill && ((inner) => fillWith(inner, OPAQUE, bounds, fill));
    context.group({ clip: fill ? undefined : bounds, mask, opacity }, () =>
      drawSingleTile(context, brush, box),
    );
    return;
  }
  const pattern = patternFor(context, brush, box, { area: rectOfBox(visible), deviceFromLocal: matrix });
  if (!pattern) return;
  paint((canvas) => {
    usePattern(canvas, pattern);
    canvas.globalAlpha = opacity;
  });
}

/** The nearest rectangle whose edges lie between device pixels, if it is upright. Bounds are never snapped. */
export function snapToPixels({ matrix, clip }: DrawingContext, rect: Rect): Rect {
  if (!clip || !isUpright(matrix)) return rect;
  const { x, y, right, bottom } = matrix.transformBounds(rect);
  const snapped = Rect.fromEdges(Math.round(x), Math.round(y), Math.round(right), Math.round(bottom));
  return matrix.inverse?.transformBounds(snapped) ?? rect;
}

/** Stretches a bitmap over a rectangle. */
export function fillBitmap(context: DrawingContext, bitmap: Pixels, rect: Rect): void {
  const { width, height } = context.matrix.transformBounds(rect);
  context.paint(rect, (canvas) =>
    canvas.drawImage(imageOf(smoothed(bitmap, Math.max(width, height))), ...rect.toArray()),
  );
}

/** A solid brush needs no canvas. */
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

export function fillOutline(context: DrawingContext, brush: Brush | null, outline: Outline): void {
  const rect = rectangleOf(outline);
  if (rect) fillRect(context, brush, rect);
  else if (brush) fillWith(context, brush, outlineBounds(outline), (canvas) => fillFigures(canvas, outline));
}

/** Fills between two rectangles. A solid brush needs no canvas. */
export function fillFrame(context: DrawingContext, brush: Brush | null, outer: Rect, inner: Rect): void {
  if (!brush || outer.equals(inner)) return;
  const tint = solidTint(brush);
  const hole = inner.intersect(outer);
  if (tint) {
    context.fillRectangle(tint, outer, hole);
    return;
  }
  const figures = [outer, hole].flatMap((rect) => rectangleOutline(rect).figures);
  fillOutline(context, brush, { figures, fillRule: 'EvenOdd' });
}

/** Fills, then strokes. */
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
  fillOutline(context, pen.brush, strokeOutline(outline, pen, tolerance));
}

export function drawGeometry(
  context: DrawingContext,
  brush: Brush | null,
  pen: Pen | null,
  geometry: Geometry,
): void {
  drawOutline(context, brush, pen, geometry.outline);
}

/** What clips a group to an outline. */
export function clipTo(outline: Outline): { clip: Rect; mask?: Draw } {
  const rect = rectangleOf(outline);
  if (rect) return { clip: rect };
  return { clip: outlineBounds(outline), mask: (context) => fillOutline(context, OPAQUE, outline) };
}
