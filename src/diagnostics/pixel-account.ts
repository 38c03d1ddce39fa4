import type { SourceLocation } from './input-error.js';
import { checkLimit, type Limits } from './limits.js';

const accounts = new WeakMap<object, PixelAccount>();

/**
 * Counts the pixels in all of one scene's images. A limit on each image is not enough, as a small file can
 * name many.
 */
export class PixelAccount {
  private held = 0;
  private readonly counted = new WeakSet<object>();
  /**
   * Subtracts an image once it is garbage, since templates and bindings keep replacing images while a scene
   * lives.
   */
  private readonly released = new FinalizationRegistry<number>((pixels) => (this.held -= pixels));

  private constructor(private readonly limits: Limits) {}

  /** The count for everything that is read through `files`: a scene, and the models that it names. */
  static of(files: object, limits: Limits): PixelAccount {
    const account = accounts.get(files) ?? new PixelAccount(limits);
    accounts.set(files, account);
    return account;
  }

  /** Counts an image for as long as it is alive. Throws if the total would pass the limit. */
  add<Image extends { width: number; height: number }>(image: Image, location?: SourceLocation): Image {
    if (this.counted.has(image)) return image;
    const pixels = image.width * image.height;
    checkLimit(this.limits, 'pixels', this.held + pixels, location);
    this.held += pixels;
    this.counted.add(image);
    this.released.register(image, pixels);
    return image;
  }
}
