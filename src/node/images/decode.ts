import { imageSize } from 'image-size';
import type { Bitmap } from '../../brushes/images.js';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit } from '../files/read-file.js';
import { bmpResolution, jfifResolution, pngResolution, type Resolution } from './resolution.js';

type Decoder = (bytes: Buffer) => Promise<Bitmap>;

/** Like WPF, it converts an embedded colour profile to sRGB, and ignores gamma and EXIF orientation. */
function withSharp(resolutionOf?: (bytes: Buffer) => Resolution | undefined): Decoder {
  return async (bytes) => {
    const { default: sharp } = await import('sharp');
    const image = sharp(bytes, { limitInputPixels: false, failOn: 'error' });
    const { density, resolutionUnit } = await image.metadata();
    const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    // sharp reports 72 dpi for a file that states none, and then gives no unit.
    const stated = resolutionOf?.(bytes) ?? (resolutionUnit && { dpiX: density, dpiY: density });
    return { width: info.width, height: info.height, data, ...stated };
  };
}

function withSkia(resolutionOf?: (bytes: Buffer) => Resolution | undefined): Decoder {
  return async (bytes) => {
    const { createCanvas, loadImage } = await import('@napi-rs/canvas');
    const image = await loadImage(bytes);
    const { width, height } = image;
    const context = createCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data, ...resolutionOf?.(bytes) };
  };
}

// Only these reach a decoder: an SVG, for one, could name other files.
const DECODERS: Readonly<Record<string, Decoder | undefined>> = {
  png: withSharp(pngResolution),
  jpg: withSharp(jfifResolution),
  gif: withSharp(),
  webp: withSharp(),
  tiff: withSharp(),
  bmp: withSkia(bmpResolution),
  ico: withSkia(),
};

/** Goes by the content, not the name, and checks the size before decoding. */
export async function decodeImage(bytes: Buffer, name: string, limits: Limits): Promise<Bitmap> {
  try {
    const { type = '', width, height } = imageSize(bytes);
    const decode = DECODERS[type];
    if (!decode) throw new Error(`it is in ${type.toUpperCase()} format`);
    checkFileLimit(limits, 'pictureSide', Math.max(width, height), name);
    return await decode(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = (error as Error).message.split('\n')[0].replace(/: undefined$/, '');
    throw new InputError(`cannot read ${name} as an image: ${cause}`, {
      wayOut: 'Save it again as PNG, JPEG, GIF, WebP, TIFF, BMP or ICO.',
    });
  }
}
