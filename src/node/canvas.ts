import type * as Skia from '@napi-rs/canvas';
import { createRequire } from 'node:module';
import type { CanvasPlatform } from '../ui/painter/canvas-platform.js';

let loaded: typeof Skia | undefined;

export function skia(): typeof Skia {
  if (loaded) return loaded;
  // Without the machine's own fonts, text has the same pixels everywhere.
  process.env.DISABLE_SYSTEM_FONTS_LOAD ??= '1';
  return (loaded = createRequire(import.meta.url)('@napi-rs/canvas') as typeof Skia);
}

/** Skia's Canvas 2D, loaded on first use. */
export const nodeCanvas: CanvasPlatform = {
  createSurface(width, height) {
    const canvas = skia().createCanvas(width, height);
    return {
      context: canvas.getContext('2d') as unknown as CanvasRenderingContext2D,
      image: canvas as unknown as CanvasImageSource,
      read: () => new Uint8Array(canvas.data()),
    };
  },

  imageOf({ width, height, data }) {
    const { context, image } = this.createSurface(width, height);
    const straight = context.createImageData(width, height);
    for (let i = 0; i < data.length; i += 4) {
      const alpha = data[i + 3];
      for (let channel = i; channel < i + 3; channel++)
        straight.data[channel] = (data[channel] * 255) / alpha;
      straight.data[i + 3] = alpha;
    }
    context.putImageData(straight, 0, 0);
    return image;
  },
};
