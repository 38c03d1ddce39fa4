import type { Bitmap } from '../brushes/index.js';
import { cached, type Changeable } from '../../properties/changeable.js';
import type { Texture } from '../pixels.js';
import type { BrushTarget } from './mapping.js';

/** Enough for a few viewports that share a brush. */
const ROUNDS_KEPT = 4;

/**
 * Keeps what the last few rounds asked for. Weak references would not do: they hold on until the event loop
 * turns, which a loop of renders need never let it.
 */
class TextureCache {
  private rounds: Map<string, Texture>[] = [];
  private round: unknown;

  get({ round }: BrushTarget, key: string, make: () => Texture): Texture {
    if (round !== this.round || this.rounds.length === 0)
      this.rounds = [new Map<string, Texture>(), ...this.rounds.slice(0, ROUNDS_KEPT - 1)];
    this.round = round;
    const [latest] = this.rounds;
    let texture = latest.get(key);
    if (texture === undefined)
      latest.set(key, (texture = this.rounds.find((older) => older.has(key))?.get(key) ?? make()));
    return texture;
  }
}

/** Keyed by what a brush shows and not by the brush, so that moving or fading the brush repaints nothing. */
export const texturesOf = cached<Changeable, TextureCache>(() => new TextureCache());

const bitmapCaches = new WeakMap<Bitmap, TextureCache>();

/** The same for pixels, which many images may share. */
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
