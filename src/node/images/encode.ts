import { extname } from 'node:path';
import type { Sharp } from 'sharp';
import { InputError } from '../../diagnostics/index.js';
import { MARK } from '../files/marks.js';
import { encodePngAsync, type PrintedPixels } from './png.js';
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
const WEBP_XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="${MARK}"/></rdf:RDF></x:xmpmeta>`;

/** Optimising a JPEG's codes makes the file a little smaller, but holds six bytes for each pixel. */
const MOST_OPTIMISED_PIXELS = 1 << 26;

/** A JPEG's start-of-image marker, a JFIF segment if there is a density to record, and a comment segment. */
function jpegStart(dpi: number | undefined): Buffer {
  const density = dpi ? [dpi >> 8, dpi & 255] : undefined;
  // After the name come the version 1.2, the unit 1 for inches, both densities, and a thumbnail of 0 by 0 pixels.
  const jfif = density
    ? [0xff, 0xe0, 0, 16, ...Buffer.from('JFIF\0'), 1, 2, 1, ...density, ...density, 0, 0]
    : [];
  return Buffer.from([0xff, 0xd8, ...jfif, 0xff, 0xfe, 0, MARK.length + 2, ...Buffer.from(MARK)]);
}

/** The encoder for each format. Each returns a file's bytes, including viewport3d's mark (see ../files/marks.ts). */
const ENCODERS = {
  async jpeg(image: Sharp, quality = 90, dpi?: number): Promise<Buffer> {
    const { width, height } = await image.metadata();
    const optimiseCoding = width * height <= MOST_OPTIMISED_PIXELS;
    const jpeg = image
      .flatten({ background: 'white' })
      .jpeg({ quality, chromaSubsampling: '4:4:4', optimiseCoding });
    return Buffer.concat([jpegStart(dpi), (await jpeg.toBuffer()).subarray(2)]);
  },
  webp(image: Sharp, quality?: number, dpi?: number): Promise<Buffer> {
    // WebP holds a density only in its Exif data.
    return (dpi ? image.withDensity(dpi).withExif({}) : image)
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
  pixels: PrintedPixels,
  format: PictureFormat,
  quality?: number,
): Promise<Buffer> {
  if (format === 'png') return encodePngAsync(pixels);
  const { width, height, data, dpi } = pixels;
  const image = loadSharp()(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return ENCODERS[format](image, quality, dpi).catch((error: unknown) => {
    throw new InputError(`cannot encode ${width}x${height} pixels: ${(error as Error).message}`, {
      wayOut: 'Write a PNG, or a smaller picture.',
    });
  });
}
