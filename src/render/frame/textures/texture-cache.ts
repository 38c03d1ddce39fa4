import { cached, type Changeable } from '../../../properties/changeable.js';
import type { Texture } from '../frame.js';

/** The textures made from one object, for as long as some Frame still uses them. */
class TextureCache {
  private readonly textures = new Map<string, WeakRef<Texture>>();
  private sweepAtSize = 64;

  get(key: string, make: () => Texture): Texture {
    const known = this.textures.get(key)?.deref();
    if (known) return known;
    if (this.textures.size >= this.sweepAtSize) {
      for (const [old, texture] of this.textures) if (!texture.deref()) this.textures.delete(old);
      this.sweepAtSize = 2 * this.textures.size + 64;
    }
    const texture = make();
    this.textures.set(key, new WeakRef(texture));
    return texture;
  }
}

/** Keyed by what a brush shows and not by the brush, so that moving or fading the brush repaints nothing. */
export const texturesOf = cached<Changeable, TextureCache>(() => new TextureCache());

/** A key that rounding noise does not change. */
export function keyOf(numbers: readonly number[]): string {
  return numbers
    .map((number) => Math.round(number * 2 ** 40) / 2 ** 40)
    .map(Math.fround)
    .join();
}
