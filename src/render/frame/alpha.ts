import type { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';

/** Red, green, blue and alpha from 0 to 1, premultiplied. */
export type Rgba = readonly [number, number, number, number];

export function premultiplied(color: Color, opacity = 1): Rgba {
  const alpha = clamp(color.scA * clamp(opacity, 0, 1), 0, 1);
  return [(color.r / 255) * alpha, (color.g / 255) * alpha, (color.b / 255) * alpha, alpha];
}

/** RGBA bytes as one number for each pixel, with alpha in the top byte. */
export const wordsOfPixels = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);

/** Most of most pictures is opaque or all zeros. This passes over such pixels after `first`, four at a time. */
export function lastOfRun(words: Int32Array, first: number): number {
  const end = words.length - 4;
  let i = first;
  while (i < end && (words[i + 1] & words[i + 2] & words[i + 3] & words[i + 4]) >> 24 === -1) i += 4;
  while (i < end && (words[i + 1] | words[i + 2] | words[i + 3] | words[i + 4]) === 0) i += 4;
  return i;
}

/** From straight to premultiplied alpha, in place. */
export function premultiply(data: Uint8Array): Uint8Array {
  const words = wordsOfPixels(data);
  for (let i = 0; i < words.length; i++) {
    const alpha = words[i] >>> 24;
    if (alpha === 255 || words[i] === 0) i = lastOfRun(words, i);
    // Black, as in a shadow, stays black.
    else if (words[i] << 8)
      for (let at = 4 * i; at < 4 * i + 3; at++) data[at] = (data[at] * alpha + 127) / 255;
  }
  return data;
}
