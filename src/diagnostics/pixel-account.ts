import type { SourceLocation } from './input-error.js';
import { checkLimit, type Limits } from './limits.js';

const accounts = new WeakMap<object, PixelAccount>();

/** The pixels in one scene's images. Each image is within a limit, but a few bytes can ask for another. */
export class PixelAccount {
  private held = 0;
  private readonly counted = new WeakSet<object>();
  /** Templates and bindings make new images for as long as a scene lives, in place of old ones. */
  private readonly released = new FinalizationRegistry<number>((pixels) => (this.held -= pixels));

  private constructor(private readonly limits: Limits) {}

  /** The one for all that is read through `files`: a scene, and the models that it names. */
  static of(files: object, limits: Limits): PixelAccount {
    const account = accounts.get(files) ?? new PixelAccount(limits);
    accounts.set(files, account);
    return account;
  }

  /** Counts an image for as long as something keeps it. Throws if there are too many pixels with it. */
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
