// Fills shapes with brushes. A tile brush's content can itself be filled with brushes, so these functions recurse.
import type { Pen } from '../drawing/pen.js';
import { type Outline, outlineBounds, rectangleOf, rectangleOutline } from '../drawing/outline.js';
import { strokeOutline } from '../drawing/stroke.js';
import {
  BitmapSource,
  type Brush,
  GradientBrush,
  type ImageSource,
  LinearGradientBrush,
  RadialGradientBrush,
  SolidColorBrush,
  TileBrush,
} from '../brushes/index.js';
import { Color, Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Pixels, Rgba } from '../pixels.js';
import { solidTint } from '../textures/brush-paint.js';
import { tintOpacity } from '../textures/gradient-ramp.js';
import type { Draw, Drawable, DrawingContext } from './drawing-context.js';
import type { DisplayList, Painter } from './display-list.js';
import { boxAround, hasPixels, intersectBoxes, isAxisAligned, rectOfBox } from './pixel-box.js';
import {
  imageOf,
  linearPattern,
  type Pattern,
  radialPattern,
  enlargedForCanvas,
  usePattern,
  type View,
  withMirrorImages,
} from './patterns.js';
import { boxFromUnit } from '../brushes/brush.js';
import { layOutTile } from '../brushes/tile-brush.js';
import { bitmapTexture, placeBitmap, WRAPS } from '../textures/bitmap-textures.js';
import { LARGEST_SIDE } from '../textures/mapping.js';
import type { DependencyObject } from '../../properties/index.js';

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
  const opacity = brush instanceof GradientBrush ? tintOpacity(brush) : clamp(brush.opacity, 0, 1);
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
  paint((canvas, tilePixels) => {
    usePattern(canvas, pattern, tilePixels);
    canvas.globalAlpha = opacity;
  }, pattern.tile);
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
  fillOutline(context, pen.brush, strokeOutline(outline, pen, tolerance));
}

/** The settings of a group that is clipped to an outline. */
export function clipTo(outline: Outline): { clip: Rect; mask?: Draw } {
  const rect = rectangleOf(outline);
  if (rect) return { clip: rect };
  return { clip: outlineBounds(outline), mask: (context) => fillOutline(context, OPAQUE, outline) };
}

/** Stretches an image over a rectangle. */
export function drawImage(context: DrawingContext, source: ImageSource, rect: Rect): void {
  const unitFromImage = source.bounds.isEmpty ? undefined : boxFromUnit(source.bounds).inverse;
  if (!unitFromImage || rect.isEmpty) return;
  if (!context.clip) context.fillRectangle([0, 0, 0, 0], rect);
  else
    context.group({ transform: unitFromImage.append(boxFromUnit(rect)) }, () => drawContent(context, source));
}

/** Draws an image, a drawing or an element in its own units. */
export function drawContent(context: DrawingContext, content: DependencyObject): void {
  if (!(content instanceof BitmapSource)) context.drawNested(content as Drawable);
  else if (content.bitmap) drawBitmap(context, bitmapTexture(content.bitmap), content.bounds);
}

function drawBitmap(context: DrawingContext, bitmap: Pixels, rect: Rect): void {
  const { matrix, nearestNeighbor } = context;
  const { width, height } = matrix.transformBounds(rect);
  context.paint(rect, (canvas) => {
    canvas.imageSmoothingEnabled = !nearestNeighbor;
    const pixels = nearestNeighbor ? bitmap : enlargedForCanvas(bitmap, Math.max(width, height));
    canvas.drawImage(imageOf(pixels), ...rect.toArray());
  });
}

/** Draws an untiled brush's content directly, so that the content stays sharp at any size. */
function drawSingleTile(context: DrawingContext, brush: TileBrush, box: Rect): void {
  const { content } = brush;
  const layout = layOutTile(brush, box);
  if (!content || !layout) return;
  // In WPF, a shape's BitmapScalingMode reaches only a bitmap that is the brush's own texture.
  const nearestNeighbor = context.nearestNeighbor && content instanceof BitmapSource;
  context.group({ transform: layout.shapeFromTile, clip: Rect.unit, nearestNeighbor }, () =>
    context.group({ transform: layout.tileFromContent }, () => drawContent(context, content)),
  );
}

/** The pattern of a tiled brush: one tile, recorded at the size that the tile has in the picture. */
function tilePattern(context: DrawingContext, brush: TileBrush, box: Rect): Pattern | undefined {
  const { content } = brush;
  const layout = layOutTile(brush, box);
  if (!content || !layout?.shapeFromTile.inverse) return undefined;
  const { m11, m12, m21, m22 } = layout.shapeFromTile.append(context.matrix);
  const [width, height] = [Math.hypot(m11, m12), Math.hypot(m21, m22)].map((side) =>
    clamp(Math.ceil(side - 1e-6) || 1, 1, LARGEST_SIDE),
  );
  const transform = layout.tileFromContent.scale(width, height);
  const localFromPixel = new Matrix(1 / width, 0, 0, 1 / height).append(layout.shapeFromTile);
  const { tileMode } = brush;
  const pixels = (tile?: Pixels) => withMirrorImages(tile as Pixels, WRAPS[tileMode]);
  const bitmap = content instanceof BitmapSource ? content.bitmap : undefined;
  const nearestNeighbor = context.nearestNeighbor && bitmap !== undefined && layout.fillsTile;
  if (bitmap && !nearestNeighbor) {
    // WPF filters a tiled bitmap across its seams, which a canvas does not do.
    const place = transform.transformBounds(brush.contentBounds);
    const data = () => placeBitmap(bitmap, place, width, height, tileMode);
    return { pixels: () => pixels({ width, height, data: data() }), localFromPixel };
  }
  const tile = context.recordPicture?.(width, height, (inner) =>
    inner.group({ transform, nearestNeighbor }, () => drawContent(inner, content)),
  );
  return { tile, pixels, localFromPixel };
}
