// A few images of a medium size are quickest to decode once and keep whole. Dozens would fill the memory, so a scene
// with that many has all of them decoded on demand. Which images those are never depends on the order of decoding.
import type { Bitmap } from '../../paint/brushes/images.js';
import type { LargeFile } from './large-image.js';
import { openImage, rawPixels } from './raw-pixels.js';

/** Eight 2k textures have this many pixels, and take about 450 MB when they are drawn whole. */
const MOST_PIXELS_KEPT = 1 << 25;
/** Each of many images usually covers a small part of the picture. */
const PREVIEW_PIXELS = 256 * 256;

/** The images of a medium size that one scene has read. */
export class MediumImages {
  private pixels = 0;
  private readonly keptWhole: (readonly [LargeFile, Promise<Bitmap>])[] = [];

  async decode(file: LargeFile): Promise<Bitmap> {
    const { width, height } = file;
    this.pixels += width * height;
    if (this.pixels <= MOST_PIXELS_KEPT) {
      const bitmap = rawPixels(openImage(file)).then((data) => ({ width, height, data }));
      this.keptWhole.push([file, bitmap]);
      return bitmap;
    }
    const { decodeOnDemand } = await import('./large-image.js');
    for (const [earlier, decoding] of this.keptWhole.splice(0)) {
      // A damaged image has been reported to its own reader.
      const bitmap = await decoding.catch(() => undefined);
      if (bitmap) await decodeOnDemand(earlier, PREVIEW_PIXELS, bitmap);
    }
    return decodeOnDemand(file, PREVIEW_PIXELS);
  }
}
