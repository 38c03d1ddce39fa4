// Pixels and colours as the painter and the back ends exchange them: RGBA with premultiplied alpha.
import type { Color } from '../math/index.js';
import { clamp } from '../math/scalars.js';

/** Premultiplied RGBA bytes, top row first. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export type Wrap = 'clamp' | 'repeat' | 'mirror';

/** A texture of any size. It never changes once drawn, so a back end may cache by its identity. */
export interface Texture extends Pixels {
  readonly wrapU: Wrap;
  readonly wrapV: Wrap;
  /** Whether the texture shrinks through mip-maps, with anisotropy up to 4. */
  readonly mipmapped: boolean;
  /** 'nearest' takes one texel instead of blending four, except where mip-maps shrink the texture. Default 'linear'. */
  readonly filter?: 'linear' | 'nearest';
  /** Set for a large image. The texture's own pixels are then only a preview, which `prepareFrame` replaces. */
  readonly levels?: TextureLevels;
}

/** The mip levels of a large image, which are decoded when a picture needs them. */
export interface TextureLevels {
  /** The image's full size. */
  readonly width: number;
  readonly height: number;
  /** The number of texels in the finest level. A tiled image is enlarged to powers of two. */
  readonly texels: number;
  /** The coarsest level that is decoded, beyond which little would be saved. */
  readonly coarsest: number;
  /** The texture without the levels that are finer than this one. A level always gives the same object. */
  from(level: number): Promise<Texture>;
}

/** Whole device pixels; right and bottom are exclusive. */
export interface PixelBox {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Red, green, blue and alpha from 0 to 1, premultiplied. */
export type Rgba = readonly [number, number, number, number];

/** A colour, faded by an opacity. */
export function premultiplied(color: Color, opacity = 1): Rgba {
  const alpha = clamp(color.scA * clamp(opacity, 0, 1), 0, 1);
  return [(color.r / 255) * alpha, (color.g / 255) * alpha, (color.b / 255) * alpha, alpha];
}

/** Transparent pixels of that size. */
export function createPixels({ width, height }: Omit<Pixels, 'data'>): Pixels {
  return { width, height, data: new Uint8Array(4 * width * height) };
}

/** Sets every pixel to a colour of four bytes. */
export function fillPixels({ data, width, height }: Pixels, color: Uint8Array): void {
  const length = 4 * width * height;
  data.set(color);
  for (let filled = 4; filled < length; filled *= 2)
    data.copyWithin(filled, 0, Math.min(filled, length - filled));
}

/** RGBA bytes as one number for each pixel, with alpha in the top byte. */
const wordsOfPixels = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);

/**
 * Skips the opaque or all-zero pixels after `first`, four at a time, and returns the index of the last pixel
 * skipped. Such pixels make up most pictures, and are the same with straight and with premultiplied alpha.
 */
function lastOfRun(words: Int32Array, first: number): number {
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

/** A colour as four bytes. */
export function bytesOf(color: Rgba): Uint8Array {
  return Uint8Array.from(color, (part) => Math.round(part * 255));
}

/** Source-over blending of one pixel, with the source multiplied by `weight`. */
export function blend(
  target: Uint8Array,
  to: number,
  source: Uint8Array,
  from: number,
  weight: number,
): void {
  const kept = 1 - (source[from + 3] * weight) / 255;
  for (let channel = 0; channel < 4; channel++) {
    target[to + channel] = Math.min(255, source[from + channel] * weight + target[to + channel] * kept + 0.5);
  }
}
