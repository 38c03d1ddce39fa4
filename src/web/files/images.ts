import { imageMeta } from 'image-meta';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit } from '../../diagnostics/limits.js';
import type { DecodedImage } from '../../properties/markup.js';
import {
  bmpResolution,
  jfifResolution,
  pngResolution,
  type Resolution,
} from '../../pipeline/image-resolution.js';
import type { DecodeOptions } from '../../xaml/file-access.js';
import { webCanvas } from '../platform/canvas.js';

const RESOLUTIONS: Partial<Record<string, (bytes: Uint8Array) => Resolution | undefined>> = {
  png: pngResolution,
  jpg: jfifResolution,
  bmp: bmpResolution,
};

/** WPF ignores EXIF orientation. A browser does so only if it finds no EXIF. */
function withoutExif(jpeg: Uint8Array): Uint8Array {
  const at = new TextDecoder('latin1').decode(jpeg.subarray(0, 1 << 17)).indexOf('Exif\0\0');
  return at < 0 ? jpeg : jpeg.with(at, 0);
}

/** Goes by the content, not the name, and checks the size before decoding. */
export async function decodeImage(
  bytes: Uint8Array,
  name: string,
  limits: Limits,
  { ignoresProfile }: DecodeOptions = {},
): Promise<DecodedImage> {
  try {
    const { type = '', images = [], ...size } = imageMeta(bytes);
    for (const { width, height } of [size, ...images])
      checkFileLimit(limits, 'pictureSide', Math.max(width, height), name);
    const bitmap = await createImageBitmap(
      new Blob([(type === 'jpg' ? withoutExif(bytes) : bytes) as BlobPart]),
      { colorSpaceConversion: ignoresProfile ? 'none' : 'default' },
    );
    const { width, height } = bitmap;
    const { context } = webCanvas.createSurface(width, height);
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return {
      width,
      height,
      data: context.getImageData(0, 0, width, height).data,
      ...RESOLUTIONS[type]?.(bytes),
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${name} as an image: it is damaged, or this browser lacks its format`, {
      wayOut: 'Save it again as PNG, JPEG, GIF or WebP.',
    });
  }
}
