import type { SourceLocation } from './input-error.js';
import { checkLimit, checkMemory, type Limits } from './limits.js';

/** What the account needs to know of an image. A large image keeps only a preview, and counts its own memory. */
interface CountedImage {
  readonly width: number;
  readonly height: number;
  readonly large?: object;
}

/**
 * Counts the pixels and the memory of all of one scene's files. A limit on each file is not enough, as a small file
 * can name many.
 */
export class SceneAccount {
  /** An estimate of the memory that the scene has taken. */
  bytes = 0;
  private pixels = 0;
  private readonly counted = new WeakSet<object>();
  /**
   * Subtracts an image once it is garbage, since templates and bindings keep replacing images while a scene
   * lives.
   */
  private readonly released = new FinalizationRegistry<[number, number]>(([pixels, bytes]) => {
    this.pixels -= pixels;
    this.bytes -= bytes;
  });

  constructor(readonly limits: Limits) {}

  /** Throws unless there is room for this many more bytes. `subject` names the file that needs them. */
  check(bytes: number, subject?: string): void {
    checkMemory(this.limits, this.bytes + bytes, subject);
  }

  /** Like `check`, and counts the bytes for as long as the scene lives. */
  spend(bytes: number, subject?: string): void {
    this.check(bytes, subject);
    this.bytes += bytes;
  }

  /** Throws unless there is room for an image of this many pixels. */
  checkPixels(pixels: number, location?: SourceLocation): void {
    checkLimit(this.limits, 'pixels', this.pixels + pixels, location);
  }

  /** Counts an image for as long as it is alive. Throws if a total would pass its limit. */
  add<Image extends CountedImage>(image: Image, location?: SourceLocation): Image {
    if (this.counted.has(image)) return image;
    const pixels = image.width * image.height;
    const bytes = image.large ? 0 : 4 * pixels;
    this.checkPixels(pixels, location);
    this.spend(bytes);
    this.pixels += pixels;
    this.counted.add(image);
    this.released.register(image, [pixels, bytes]);
    return image;
  }
}
