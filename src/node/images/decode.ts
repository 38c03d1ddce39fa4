import type { Bitmap } from '../../paint/brushes/images.js';
import { describeDamage } from '../../diagnostics/damage.js';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { skia } from '../canvas.js';
import { checkFileLimit } from '../../diagnostics/limits.js';
import {
  bmpResolution,
  jfifResolution,
  pngResolution,
  type Resolution,
} from '../../pipeline/image-resolution.js';
import type { DecodeOptions } from '../../xaml/file-access.js';
import { openImage } from './raw-pixels.js';
import { SceneImages } from './scene-images.js';

type Options = DecodeOptions & { readonly images?: SceneImages };
type CheckSize = (width: number, height: number) => void;
type Decoder = (bytes: Buffer, checkSize: CheckSize, options?: Options) => Promise<Bitmap>;

function withSharp(resolutionOf?: (bytes: Uint8Array) => Resolution | undefined): Decoder {
  return async (bytes, checkSize, options) => {
    const file = { bytes, ignoresProfile: options?.ignoresProfile ?? false };
    const image = openImage(file);
    const { width, height, density, resolutionUnit, format, isProgressive, hasAlpha } =
      await image.metadata();
    checkSize(width, height);
    // sharp reports 72 dpi for a file that states none, and then gives no unit.
    const stated = resolutionOf?.(bytes) ?? (resolutionUnit && { dpiX: density, dpiY: density });
    const isStreamed = (format === 'jpeg' || format === 'png') && !isProgressive;
    const spend = (more: number) => options?.account?.spend(more);
    const images = options?.images ?? new SceneImages();
    return Object.assign(
      await images.decode({ ...file, width, height, isStreamed, spend }, hasAlpha),
      stated,
    );
  };
}

/** Decodes the formats that sharp does not read. Skia decodes as it opens a file, so the size must be checked first. */
async function withSkia(bytes: Buffer): Promise<Bitmap> {
  const { createCanvas, loadImage } = skia();
  const image = await loadImage(bytes);
  const { width, height } = image;
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

/**
 * Reads the width and height from a BMP header, whose oldest form has 16-bit sides. A negative height means top row
 * first.
 */
function bitmapSides(header: Buffer): [number, number] {
  if (header.readUInt32LE(0) === 12) return [header.readUInt16LE(4), header.readUInt16LE(6)];
  return [header.readInt32LE(4), Math.abs(header.readInt32LE(8))];
}

const decodePng = withSharp(pngResolution);

const decodeBmp: Decoder = async (bytes, checkSize) => {
  checkSize(...bitmapSides(bytes.subarray(14)));
  return { ...(await withSkia(bytes)), ...bmpResolution(bytes) };
};

/** WPF shows an icon's first image, where Skia would choose the largest. */
const decodeIco: Decoder = (bytes, checkSize) => {
  const first = bytes.subarray(bytes.readUInt32LE(18));
  if (first.toString('latin1', 1, 4) === 'PNG') return decodePng(first, checkSize);
  const [width, heightWithMask] = bitmapSides(first);
  checkSize(width, heightWithMask / 2);
  const firstOnly = Buffer.from(bytes);
  firstOnly.writeUInt16LE(1, 4);
  return withSkia(firstOnly);
};

// The decoders, by a file's first bytes in hexadecimal. Other formats are refused, because an SVG, for example, could
// name other files.
const DECODERS: readonly (readonly [RegExp, Decoder])[] = [
  [/^89504e47/, decodePng],
  [/^ffd8ff/, withSharp(jfifResolution)],
  [/^47494638/, withSharp()], // GIF
  [/^52494646.{8}57454250/, withSharp()], // WebP
  [/^(49492a00|4d4d002a)/, withSharp()], // TIFF
  [/^424d/, decodeBmp],
  [/^00000100/, decodeIco],
];

/** Decodes an image. The format is found from the content, not the name, and the size is checked before decoding. */
export async function decodeImage(
  bytes: Buffer,
  name: string,
  limits: Limits,
  options?: Options,
): Promise<Bitmap> {
  const refusal = (cause: string) =>
    new InputError(`cannot read ${name} as an image: ${cause}`, {
      wayOut: 'Save it again as PNG, JPEG, GIF, WebP, TIFF, BMP or ICO.',
    });
  const [, decode] = DECODERS.find(([start]) => start.test(bytes.toString('hex', 0, 12))) ?? [];
  if (!decode) throw refusal(bytes.length ? 'its format is unknown' : 'it is empty');
  try {
    const bitmap = await decode(
      bytes,
      (width, height) => {
        checkFileLimit(limits, 'pictureSide', Math.max(width, height), name);
        options?.account?.checkPixels(width * height);
      },
      options,
    );
    return Object.assign(bitmap, { encoded: bytes });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refusal(describeDamage(error));
  }
}
