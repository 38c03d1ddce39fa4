import type { Pixels } from '../../render/frame/frame.js';
import { straightenAlpha } from '../../stage/straight-alpha.js';
import type { CanvasPlatform } from '../../ui/painter/canvas-platform.js';
import { addBundledFont, addFace, requestFont } from './fonts.js';

/** Takes the pixels' bytes for its own, and changes them. */
export function toImageData(pixels: Pixels): ImageData {
  const { width, height, data } = pixels;
  straightenAlpha(pixels);
  return new ImageData(
    new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length),
    width,
    height,
  );
}

function premultiply({ data, data: { buffer } }: ImageData): Uint8Array {
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = i; channel < i + 3; channel++) data[channel] *= alpha / 255;
  }
  return new Uint8Array(buffer);
}

/** The browser's Canvas 2D. */
export const webCanvas: CanvasPlatform = {
  createSurface(width, height) {
    const image = new OffscreenCanvas(width, height);
    const context = image.getContext('2d', {
      willReadFrequently: true,
    }) as unknown as CanvasRenderingContext2D;
    return { context, image, read: () => premultiply(context.getImageData(0, 0, width, height)) };
  },

  imageOf({ width, height, data }) {
    const { context, image } = this.createSurface(width, height);
    context.putImageData(toImageData({ width, height, data: data.slice() }), 0, 0);
    return image;
  },

  addBundledFont,
  requestFont,
  addFont: addFace,
};
