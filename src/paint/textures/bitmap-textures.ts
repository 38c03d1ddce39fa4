import { getOrInsert } from '../../math/groups.js';
import type { Bitmap, TileBrush } from '../brushes/index.js';
import { filter, linearTaps, powerOfTwoFrom, resized, type Taps, wrapIndex } from '../brushes/resample.js';
import type { Rect } from '../../math/index.js';
import { type Pixels, premultiply, type Texture, type Wrap } from '../pixels.js';

type TileMode = TileBrush['tileMode'];

/** The texture wrap modes for each TileMode. */
export const WRAPS: Readonly<Record<TileMode, { readonly wrapU: Wrap; readonly wrapV: Wrap }>> = {
  None: { wrapU: 'clamp', wrapV: 'clamp' },
  Tile: { wrapU: 'repeat', wrapV: 'repeat' },
  FlipX: { wrapU: 'mirror', wrapV: 'repeat' },
  FlipY: { wrapU: 'repeat', wrapV: 'mirror' },
  FlipXY: { wrapU: 'mirror', wrapV: 'mirror' },
};

const bitmapTextures = new WeakMap<Bitmap, Partial<Record<TileMode, Texture>>>();

/** A bitmap as a texture. WPF enlarges a tiled bitmap to powers of two, which would blur one that is to stay sharp. */
export function bitmapTexture(bitmap: Bitmap, tileMode: TileMode = 'None'): Texture {
  const known = bitmapTextures.get(bitmap) ?? {};
  bitmapTextures.set(bitmap, known);
  if (known[tileMode]) return known[tileMode];
  const { mipmapped = true, filter, large } = bitmap;
  const keepsSize = tileMode === 'None' || filter === 'nearest';
  const [width, height] = [bitmap.width, bitmap.height].map((side) =>
    keepsSize ? side : powerOfTwoFrom(side),
  );
  const shape = { width, height, ...WRAPS[tileMode], mipmapped, filter };
  return (known[tileMode] = large?.texture(shape, true) ?? {
    ...shape,
    data: resized(premultipliedPixels(bitmap), width, height),
  });
}

const premultipliedCopies = new WeakMap<Bitmap, Pixels>();

/** All of a bitmap's pixels, with premultiplied alpha. */
export function premultipliedPixels(bitmap: Bitmap): Pixels {
  const { width, height, data } = bitmap;
  return getOrInsert(premultipliedCopies, bitmap, () => ({
    width,
    height,
    data: premultiply(new Uint8Array(data)),
  }));
}

/**
 * Filter taps for `count` pixels along one axis, where `size` texels lie from `start` to `end`. The two ends are
 * anti-aliased.
 */
function placedTaps(count: number, start: number, end: number, size: number, wrap: Wrap): Taps {
  return Array.from({ length: count }, (_, pixel) => {
    const coverage = Math.min(pixel + 1, end) - Math.max(pixel, start);
    if (coverage <= 0) return [];
    const taps = linearTaps(((pixel + 0.5 - start) * size) / (end - start));
    return taps.map(([index, weight]) => [wrapIndex(index, size, wrap), weight * coverage] as const);
  });
}

/** The bytes of a transparent picture with a bitmap stretched over the rectangle `place`. */
export function placeBitmap(
  bitmap: Bitmap,
  place: Rect,
  width: number,
  height: number,
  tileMode: TileMode,
): Uint8Array {
  const { wrapU, wrapV } = WRAPS[tileMode];
  const across = placedTaps(width, place.x, place.right, bitmap.width, wrapU);
  const down = placedTaps(height, place.y, place.bottom, bitmap.height, wrapV);
  return bitmap.large?.filter(across, down, true) ?? filter(premultipliedPixels(bitmap), across, down);
}
