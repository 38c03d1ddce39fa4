import type { Bitmap } from '../brushes/index.js';
import { cached, type Changeable } from '../../properties/changeable.js';
import type { Texture } from '../pixels.js';
import type { BrushTarget } from './mapping.js';

/** How many Frame captures a texture survives unused. This is enough for a few viewports that share a brush. */
const CAPTURES_KEPT = 4;

/**
 * Keeps the textures that the last few captures used. Weak references would not work, because they are not
 * cleared until the event loop runs, and a loop of renders may never let it run.
 */
class TextureCache {
  private captures: Map<string, Texture>[] = [];
  private round: unknown;

  get({ round }: BrushTarget, key: string, make: () => Texture): Texture {
    if (round !== this.round || this.captures.length === 0)
      this.captures = [new Map<string, Texture>(), ...this.captures.slice(0, CAPTURES_KEPT - 1)];
    this.round = round;
    const [latest] = this.captures;
    let texture = latest.get(key);
    if (texture === undefined)
      latest.set(key, (texture = this.captures.find((older) => older.has(key))?.get(key) ?? make()));
    return texture;
  }
}

/** Keyed by what a brush shows and not by the brush, so that moving or fading the brush repaints nothing. */
export const texturesOf = cached<Changeable, TextureCache>(() => new TextureCache());

const bitmapCaches = new WeakMap<Bitmap, TextureCache>();

/** The cache for a bitmap, which many images may share. */
export function texturesOfBitmap(bitmap: Bitmap): TextureCache {
  const cache = bitmapCaches.get(bitmap) ?? new TextureCache();
  bitmapCaches.set(bitmap, cache);
  return cache;
}

/** A key that rounding noise does not change. */
export function keyOf(numbers: readonly number[]): string {
  return numbers
    .map((number) => Math.round(number * 2 ** 40) / 2 ** 40)
    .map(Math.fround)
    .join();
}
