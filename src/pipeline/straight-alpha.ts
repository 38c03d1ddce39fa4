import { lastOfRun, type Pixels, wordsOfPixels } from '../paint/pixels.js';

/**
 * From premultiplied to straight alpha, in place. Emissive glow leaves a channel above alpha, which
 * straight alpha cannot hold, so alpha is first raised to the brightest channel.
 */
export function straightenAlpha({ data }: Pixels): void {
  const words = wordsOfPixels(data);
  for (let i = 0; i < words.length; i++) {
    const pixel = words[i];
    if (pixel === 0 || pixel >> 24 === -1) {
      i = lastOfRun(words, i);
      continue;
    }
    const red = pixel & 255;
    const green = (pixel >> 8) & 255;
    const blue = (pixel >> 16) & 255;
    const alpha = Math.max(red, green, blue, pixel >>> 24);
    const gain = 255 / alpha;
    words[i] = (red * gain + 0.5) | ((green * gain + 0.5) << 8) | ((blue * gain + 0.5) << 16) | (alpha << 24);
  }
}
