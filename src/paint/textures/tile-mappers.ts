import { boxFromUnit } from '../brushes/brush.js';
import { type Bitmap, BitmapSource } from '../brushes/images.js';
import type { TileBrush, TileLayout } from '../brushes/tile-brush.js';
import { Matrix, Rect } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import { createPixels, type Pixels, type Texture, type Wrap } from '../pixels.js';
import { bitmapTexture, placeBitmap, WRAPS } from './bitmap-textures.js';
import { bySpan, CLEAR, cutFor, density, faded, LARGEST_SIDE, type Mapper, NO_CUT } from './mapping.js';
import { powerOfTwoFrom } from '../brushes/resample.js';
import { keyOf, texturesOf, texturesOfBitmap } from './texture-cache.js';
import { rasterise2D } from '../painter/playback.js';
import type { DisplayList, ViewportTexture } from '../painter/display-list.js';

/** The mapper of an image, drawing or visual brush. */
export function tileMapper(brush: TileBrush, box: Rect, layout: TileLayout | undefined): Mapper {
  const { content, contentBounds } = brush;
  if (!content || contentBounds.isEmpty || brush.viewport.isEmpty || brush.viewbox.isEmpty)
    return () => CLEAR;
  const bitmap = content instanceof BitmapSource ? content.bitmap : undefined;
  const tileFromShape = layout?.shapeFromTile.inverse;
  if (!layout || !tileFromShape) return () => (bitmap ? undefined : CLEAR);
  const place = layout.tileFromContent.transformBounds(contentBounds);
  if (bitmap && (layout.fillsTile || brush.tileMode === 'None'))
    return bitmapMapper(brush, bitmap, box, place, tileFromShape);
  return intermediateMapper(brush, content, box, layout, tileFromShape);
}

/** A bitmap that is shown once, or that exactly fills its tile, is its own texture. */
function bitmapMapper(
  brush: TileBrush,
  bitmap: Bitmap,
  box: Rect,
  place: Rect,
  tileFromShape: Matrix,
): Mapper {
  const textureFromTile = boxFromUnit(place).inverse;
  const shown = textureFromTile?.transformBounds(Rect.unit).intersect(Rect.unit);
  if (!textureFromTile || !shown || shown.isEmpty) return () => CLEAR;
  const mapping = tileFromShape.append(textureFromTile);
  const cut = brush.tileMode === 'None' ? cutFor(shown, box, mapping) : NO_CUT;
  const paint = {
    tint: faded(brush.opacity),
    textured: { texture: bitmapTexture(bitmap, brush.tileMode), mapping, cut },
  };
  return () => paint;
}

/** Along one axis, the texels of a tile that a mesh uses. */
interface Crop {
  readonly count: number;
  /** Where those texels begin and how far they reach, in tiles. */
  readonly start: number;
  readonly extent: number;
  /** The offset in texels from the tile that the mesh uses to the same place in the wrapped texture. */
  readonly shift: number;
}

/** WPF paints only the part of a tile that the mesh uses: `from` to `to`, in tiles. `size` is the tile's size in texels. */
function cropTile(size: number, from: number, to: number, wrap: Wrap): Crop {
  const whole = Math.max(Math.ceil(size * (1 - 1e-6)), 1);
  const crop = (first: number, last: number, shift = 0): Crop => {
    const count = last - first + 1;
    return { count, start: first / whole, extent: count / whole, shift };
  };
  let [first, last] = [Math.floor(from * whole - 0.5), Math.floor(to * whole + 0.5)];
  if (wrap === 'clamp') return crop(Math.max(first, 0), Math.min(last, whole - 1));
  const tile = Math.floor(last / whole);
  const shift = -tile * whole;
  [first, last] = [first + shift, last + shift];
  // Across a mirrored seam both sides show the same texels, so the longer side serves for both.
  if (wrap === 'mirror' && first < 0 && -first < whole) [first, last] = [0, Math.max(last, -first)];
  if (first < 0) return crop(0, whole - 1);
  if (wrap === 'repeat' || tile % 2 === 0) return crop(first, last, shift);
  return crop(whole - 1 - last, whole - 1 - first, shift + whole - 2 * first);
}

function textureSide(count: number, otherCount: number, isTiled: boolean): number {
  if (isTiled) return powerOfTwoFrom(Math.min(count, LARGEST_SIDE));
  const unpadded = LARGEST_SIDE - 2;
  return count > unpadded && otherCount > unpadded ? LARGEST_SIDE : Math.min(count, unpadded);
}

/** Other content is painted into an intermediate texture, at the resolution that the view needs. */
function intermediateMapper(
  brush: TileBrush,
  content: DependencyObject,
  box: Rect,
  { tileFromContent, shapeFromTile: { m11, m12, m21, m22 } }: TileLayout,
  tileFromShape: Matrix,
): Mapper {
  const { tileMode, contentBounds } = brush;
  const { wrapU, wrapV } = WRAPS[tileMode];
  const isTiled = tileMode !== 'None';
  const used = tileFromShape.transformBounds(box);
  const bitmap = content instanceof BitmapSource ? content.bitmap : undefined;
  return bySpan((span, target) => {
    const { contentPainter } = target;
    if (contentPainter?.isBeingDrawn(content)) return CLEAR;
    const u = cropTile(Math.hypot(m11, m12) * density(span, box.width), used.x, used.right, wrapU);
    const v = cropTile(Math.hypot(m21, m22) * density(span, box.height), used.y, used.bottom, wrapV);
    if (!(u.count > 0 && v.count > 0)) return CLEAR;
    const [width, height] = [textureSide(u.count, v.count, isTiled), textureSide(v.count, u.count, isTiled)];
    const textureFromTile = new Matrix(1, 0, 0, 1, -u.start, -v.start).scale(1 / u.extent, 1 / v.extent);
    const pixelFromContent = tileFromContent.append(textureFromTile).scale(width, height);

    const key = [tileMode, contentPainter?.key, keyOf([width, height, ...pixelFromContent.toArray()])].join();
    const textures = bitmap ? texturesOfBitmap(bitmap) : texturesOf(content);
    const texture = textures.get(target, key, (): Texture => {
      const shape = { width, height, wrapU, wrapV, mipmapped: false };
      if (bitmap) {
        const place = pixelFromContent.transformBounds(contentBounds);
        return { ...shape, data: placeBitmap(bitmap, place, width, height, tileMode) };
      }
      if (!contentPainter) throw new Error(`a ${brush.typeName} needs a 2D painter`);
      return textureOfList(contentPainter.record(content, pixelFromContent, width, height), shape);
    });
    // WPF does not rescale the shift when it resizes the texture, so tiles other than the first are displaced.
    const mapping = tileFromShape.append(textureFromTile).translate(u.shift / width, v.shift / height);
    const cut = isTiled ? NO_CUT : cutFor(Rect.unit, box, mapping);
    return { tint: faded(brush.opacity), textured: { texture, mapping, cut } };
  });
}

/**
 * The texture that a display list draws. The texels are computed when `data` is first read, so that a picture
 * over the limit on pixels is refused before any memory is spent on it.
 */
function textureOfList(displayList: DisplayList, shape: Omit<Texture, 'data'>): Texture | ViewportTexture {
  if (displayList.hasViewports) return { ...shape, ...createPixels({ width: 1, height: 1 }), displayList };
  let pixels: Pixels | undefined;
  return {
    ...shape,
    get data() {
      return (pixels ??= rasterise2D(displayList)).data;
    },
  };
}
