// Draws images, and fills shapes with tile brushes, whose content can itself be filled with brushes.
import { Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { DependencyObject } from '../../properties/index.js';
import { boxFromUnit } from '../brushes/brush.js';
import { type Bitmap, BitmapSource, type ImageSource } from '../brushes/images.js';
import type { TileBrush, TileLayout } from '../brushes/tile-brush.js';
import type { Pixels } from '../pixels.js';
import { placeBitmap, premultipliedPixels, WRAPS } from '../textures/bitmap-textures.js';
import { LARGEST_SIDE } from '../textures/mapping.js';
import type { Drawable, DrawingContext } from './drawing-context.js';
import type { FilledShape } from './fill.js';
import { enlargedForCanvas, fillWithPattern, imageOf, type Pattern, withMirrorImages } from './patterns.js';

/** Fills a shape with a tile brush whose content has been laid out. */
export function fillWithTiles(
  context: DrawingContext,
  shape: FilledShape,
  brush: TileBrush,
  layout: TileLayout,
): void {
  const { content } = brush;
  const opacity = clamp(brush.opacity, 0, 1);
  if (content && brush.tileMode === 'None')
    context.group({ ...shape.clip, opacity }, () => drawSingleTile(context, content, layout));
  else fillWithPattern(shape, tilePattern(context, brush, layout), opacity);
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
function drawContent(context: DrawingContext, content: DependencyObject): void {
  if (!(content instanceof BitmapSource)) context.drawNested(content as Drawable);
  else if (content.bitmap) drawBitmap(context, content.bitmap, content.bounds);
}

function drawBitmap(context: DrawingContext, bitmap: Bitmap, rect: Rect): void {
  if (bitmap.large?.drawSampled(context, rect)) return;
  context.countPattern?.(bitmap);
  const whole = premultipliedPixels(bitmap);
  const { matrix, nearestNeighbor } = context;
  const { width, height } = matrix.transformBounds(rect);
  context.paint(rect, (canvas) => {
    canvas.imageSmoothingEnabled = !nearestNeighbor;
    const pixels = nearestNeighbor ? whole : enlargedForCanvas(whole, Math.max(width, height));
    canvas.drawImage(imageOf(pixels), ...rect.toArray());
  });
}

/** Draws an untiled brush's content directly, so that the content stays sharp at any size. */
function drawSingleTile(context: DrawingContext, content: DependencyObject, layout: TileLayout): void {
  // In WPF, a shape's BitmapScalingMode reaches only a bitmap that is the brush's own texture.
  const nearestNeighbor = context.nearestNeighbor && content instanceof BitmapSource;
  context.group({ transform: layout.shapeFromTile, clip: Rect.unit, nearestNeighbor }, () =>
    context.group({ transform: layout.tileFromContent }, () => drawContent(context, content)),
  );
}

/** The pattern of a tiled brush: one tile, recorded at the size that the tile has in the picture. */
function tilePattern(context: DrawingContext, brush: TileBrush, layout: TileLayout): Pattern | undefined {
  const { content } = brush;
  if (!content || !layout.shapeFromTile.inverse) return undefined;
  const { m11, m12, m21, m22 } = layout.shapeFromTile.append(context.matrix);
  const [width, height] = [Math.hypot(m11, m12), Math.hypot(m21, m22)].map((side) =>
    clamp(Math.ceil(side - 1e-6) || 1, 1, LARGEST_SIDE),
  );
  context.countPattern?.({ width, height });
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
