import { extname } from 'node:path';
import type { Sharp } from 'sharp';
import { InputError } from '../../diagnostics/index.js';
import type { Pixels } from '../../render/frame/frame.js';
import { encodePngAside } from './png.js';
import { loadSharp } from './sharp.js';

export const PICTURE_FORMATS = ['png', 'jpeg', 'webp', 'gif'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

/** How a picture is to be written. */
export interface EncodeOptions {
  /** By default the one that the file's extension names, and PNG for standard output. */
  readonly format?: PictureFormat | 'jpg';
  /** 1 to 100. Without it JPEG has 90, and WebP is lossless. */
  readonly quality?: number;
}

/** The format that was asked for, or else the one that the extension names, or else `fallback`. */
export function chooseFormat<Format extends string>(
  path: string,
  asked: string | undefined,
  formats: readonly Format[],
  fallback: Format,
): Format {
  const name = asked ?? extname(path).slice(1).toLowerCase();
  const format = name ? formats.find((known) => known === (name === 'jpg' ? 'jpeg' : name)) : fallback;
  if (format) return format;
  throw new InputError(`cannot write ${path} as ${name.toUpperCase()}`, {
    wayOut: `Choose one of ${formats.map((known) => `.${known}`).join(', ')}.`,
  });
}

const ENCODERS = {
  jpeg: (image: Sharp, quality = 90) =>
    image.flatten({ background: 'white' }).jpeg({ quality, chromaSubsampling: '4:4:4' }),
  webp: (image: Sharp, quality?: number) => image.webp(quality ? { quality } : { lossless: true }),
  gif: (image: Sharp) => image.gif({ effort: 4 }),
};

/** `pixels` have straight alpha. */
export async function encodePicture(
  pixels: Pixels,
  format: PictureFormat,
  quality?: number,
): Promise<Buffer> {
  if (format === 'png') return encodePngAside(pixels);
  const { width, height, data } = pixels;
  const image = loadSharp()(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return ENCODERS[format](image, quality)
    .toBuffer()
    .catch((error: unknown) => {
      throw new InputError(`cannot encode ${width}x${height} pixels: ${(error as Error).message}`, {
        wayOut: 'Write a PNG, or a smaller picture.',
      });
    });
}
