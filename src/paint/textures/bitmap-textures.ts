import type { Bitmap, TileBrush } from '../brushes/index.js';
import { filter, linearTaps, powerOfTwoFrom, resize, type Taps, wrapIndex } from '../brushes/resample.js';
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
  const { width, height, mipmapped = true, filter } = bitmap;
  const pixels = (): Pixels => {
    if (tileMode === 'None') return { width, height, data: premultiply(new Uint8Array(bitmap.data)) };
    return filter === 'nearest' ? bitmapTexture(bitmap) : inPowersOfTwo(bitmapTexture(bitmap));
  };
  return (known[tileMode] ??= { ...pixels(), ...WRAPS[tileMode], mipmapped, filter });
}

function inPowersOfTwo(pixels: Pixels): Pixels {
  const [width, height] = [pixels.width, pixels.height].map(powerOfTwoFrom);
  if (width === pixels.width && height === pixels.height) return pixels;
  return { width, height, data: resize(pixels, width, height) };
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
  return filter(
    bitmapTexture(bitmap),
    placedTaps(width, place.x, place.right, bitmap.width, wrapU),
    placedTaps(height, place.y, place.bottom, bitmap.height, wrapV),
  );
}
