import { extname } from 'node:path';
import type { Sharp } from 'sharp';
import { InputError } from '../../diagnostics/index.js';
import type { Pixels } from '../../render/frame/frame.js';
import { MARK } from '../files/marks.js';
import { encodePngAsync } from './png.js';
import { loadSharp } from './sharp.js';

/** The formats of single pictures. */
export const PICTURE_FORMATS = ['png', 'jpeg', 'webp', 'gif'] as const;
/** The format of a picture. */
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

/** A GIF's comment extension and its trailer, which ends the file. */
export const GIF_ENDING = Buffer.from([0x21, 0xfe, MARK.length, ...Buffer.from(MARK), 0, 0x3b]);
/** A JPEG's start-of-image marker and a comment segment. */
const JPEG_START = Buffer.from([0xff, 0xd8, 0xff, 0xfe, 0, MARK.length + 2, ...Buffer.from(MARK)]);
const WEBP_XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="${MARK}"/></rdf:RDF></x:xmpmeta>`;

/** Optimising a JPEG's codes makes the file a little smaller, but holds six bytes for each pixel. */
const MOST_OPTIMISED_PIXELS = 1 << 26;

/** The encoder for each format. Each returns a file's bytes, including viewport3d's mark (see ../files/marks.ts). */
const ENCODERS = {
  async jpeg(image: Sharp, quality = 90): Promise<Buffer> {
    const { width, height } = await image.metadata();
    const optimiseCoding = width * height <= MOST_OPTIMISED_PIXELS;
    const jpeg = image
      .flatten({ background: 'white' })
      .jpeg({ quality, chromaSubsampling: '4:4:4', optimiseCoding });
    return Buffer.concat([JPEG_START, (await jpeg.toBuffer()).subarray(2)]);
  },
  webp(image: Sharp, quality?: number): Promise<Buffer> {
    return image
      .withXmp(WEBP_XMP)
      .webp(quality ? { quality } : { lossless: true })
      .toBuffer();
  },
  async gif(image: Sharp): Promise<Buffer> {
    return Buffer.concat([(await image.gif({ effort: 4 }).toBuffer()).subarray(0, -1), GIF_ENDING]);
  },
};

/** The bytes of an image file. `pixels` have straight alpha. */
export async function encodePicture(
  pixels: Pixels,
  format: PictureFormat,
  quality?: number,
): Promise<Buffer> {
  if (format === 'png') return encodePngAsync(pixels);
  const { width, height, data } = pixels;
  const image = loadSharp()(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return ENCODERS[format](image, quality).catch((error: unknown) => {
    throw new InputError(`cannot encode ${width}x${height} pixels: ${(error as Error).message}`, {
      wayOut: 'Write a PNG, or a smaller picture.',
    });
  });
}
