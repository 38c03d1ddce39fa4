import type { Sharp } from 'sharp';
import { loadSharp } from './sharp.js';

/** An image file that sharp reads. */
export interface ImageFile {
  readonly bytes: Uint8Array;
  readonly ignoresProfile: boolean;
}

/** Opens a file. Like WPF, sharp converts an embedded colour profile to sRGB, and ignores gamma and EXIF orientation. */
export function openImage({ bytes, ignoresProfile }: ImageFile): Sharp {
  const sharp = loadSharp();
  // libvips's cache would keep recent decoders alive, and that of a progressive 8k JPEG holds 200 MB.
  sharp.cache(false);
  return sharp(bytes, { limitInputPixels: false, failOn: 'error', ignoreIcc: ignoresProfile });
}

/** An image's RGBA bytes, with straight alpha. */
export async function rawPixels(image: Sharp): Promise<Uint8Array> {
  const { buffer, byteOffset, length } = await image.ensureAlpha().raw().toBuffer();
  return new Uint8Array(buffer, byteOffset, length);
}
