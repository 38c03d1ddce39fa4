// Chooses which of a scene's images are kept whole, and which are decoded on demand. A few images of a medium size
// are quickest to keep whole. Dozens would fill the memory, so a scene with that many has all of them decoded on
// demand, whatever the order in which they were read.
import type { Bitmap } from '../../paint/brushes/images.js';
import type { LargeFile } from './large-image.js';
import { openImage, rawPixels } from './raw-pixels.js';

/** An image with no more pixels than this is always kept whole. */
const SMALL_IMAGE_PIXELS = 512 * 512;
/** An image with more pixels than this is always decoded on demand. */
const LARGE_IMAGE_PIXELS = 6_000_000;
/** The most pixels of medium images that are kept whole. Eight 2k textures have this many, and take 450 MB. */
const MOST_MEDIUM_PIXELS = 1 << 25;
/** The most pixels in the coarsest level that is decoded. Each of many medium images covers little of the picture. */
const [LARGE_COARSEST_PIXELS, MEDIUM_COARSEST_PIXELS] = [1024 * 1024, 256 * 256];
/** A model often needs the finest level of a texture whose side is up to this many times the picture's. */
const TEXELS_PER_PIXEL = 4;
/** The most pixels that are decoded in full before a picture has asked for them. Five 4k textures have this many. */
const MOST_EARLY_PIXELS = 5 << 24;

/** The images that one scene has read. */
export class SceneImages {
  private mediumPixels = 0;
  private earlyPixels = 0;
  private readonly keptWhole: (readonly [LargeFile, Promise<Bitmap>])[] = [];

  /** `pictureSide` is the longer side of the picture that is expected. It affects speed, and never a picture. */
  constructor(private readonly pictureSide = 0) {}

  async decode(file: LargeFile, hasAlpha: boolean): Promise<Bitmap> {
    const pixels = file.width * file.height;
    if (pixels <= SMALL_IMAGE_PIXELS) return decodeWhole(file);
    if (pixels <= LARGE_IMAGE_PIXELS) return this.decodeMedium(file);
    const startsInFull =
      !hasAlpha &&
      Math.max(file.width, file.height) <= TEXELS_PER_PIXEL * this.pictureSide &&
      (this.earlyPixels += pixels) <= MOST_EARLY_PIXELS;
    const { decodeOnDemand } = await import('./large-image.js');
    return decodeOnDemand(file, LARGE_COARSEST_PIXELS, { startsInFull });
  }

  private async decodeMedium(file: LargeFile): Promise<Bitmap> {
    this.mediumPixels += file.width * file.height;
    if (this.mediumPixels <= MOST_MEDIUM_PIXELS) {
      const bitmap = decodeWhole(file);
      this.keptWhole.push([file, bitmap]);
      return bitmap;
    }
    const { decodeOnDemand } = await import('./large-image.js');
    for (const [earlier, decoding] of this.keptWhole.splice(0)) {
      // A damaged image has been reported to its own reader.
      const into = await decoding.catch(() => undefined);
      if (into) await decodeOnDemand(earlier, MEDIUM_COARSEST_PIXELS, { into });
    }
    return decodeOnDemand(file, MEDIUM_COARSEST_PIXELS);
  }
}

async function decodeWhole(file: LargeFile): Promise<Bitmap> {
  return { width: file.width, height: file.height, data: await rawPixels(openImage(file)) };
}
