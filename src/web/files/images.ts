import { imageMeta } from 'image-meta';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit } from '../../diagnostics/limits.js';
import type { Bitmap } from '../../paint/brushes/images.js';
import {
  bmpResolution,
  jfifResolution,
  PNG_SIGNATURE_BYTES,
  pngChunks,
  pngResolution,
  type Resolution,
} from '../../pipeline/image-resolution.js';
import { hasFullAlpha } from '../../render/frame/opacity.js';
import type { DecodeOptions } from '../../xaml/file-access.js';
import { webCanvas } from '../platform/canvas.js';

const RESOLUTIONS: Partial<Record<string, (bytes: Uint8Array) => Resolution | undefined>> = {
  png: pngResolution,
  jpg: jfifResolution,
  bmp: bmpResolution,
};

/** A browser obeys these chunks. WPF, glTF and the decoder in Node ignore them. */
const IGNORED_PNG_CHUNKS = ['gAMA', 'cHRM', 'cICP', 'eXIf'];

/** The file without its gamma and EXIF orientation, which a browser cannot be told to ignore. */
function withoutIgnoredMetadata(bytes: Uint8Array, type: string): Uint8Array[] {
  if (type === 'png') {
    const kept = [...pngChunks(bytes)].filter(({ type }) => !IGNORED_PNG_CHUNKS.includes(type));
    return [bytes.subarray(0, PNG_SIGNATURE_BYTES), ...kept.map(({ chunk }) => chunk)];
  }
  if (type !== 'jpg') return [bytes];
  const exif = new TextDecoder('latin1').decode(bytes.subarray(0, 1 << 17)).indexOf('Exif\0\0');
  return [exif < 0 ? bytes : bytes.with(exif, 0)];
}

const hasProfile = (png: Uint8Array) => [...pngChunks(png)].some(({ type }) => type === 'iCCP');

/**
 * Decodes an image with the browser's decoder. The format is found from the content, and the size is checked first.
 */
export async function decodeImage(
  bytes: Uint8Array,
  name: string,
  limits: Limits,
  { ignoresProfile = false }: DecodeOptions = {},
): Promise<Bitmap> {
  try {
    const { type = '', images = [], ...size } = imageMeta(bytes);
    for (const { width, height } of [size, ...images])
      checkFileLimit(limits, 'pictureSide', Math.max(width, height), name);
    const bitmap = await createImageBitmap(new Blob(withoutIgnoredMetadata(bytes, type) as BlobPart[]), {
      colorSpaceConversion: ignoresProfile ? 'none' : 'default',
    });
    const { width, height } = bitmap;
    const { context } = webCanvas.createSurface(width, height);
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    const { data } = context.getImageData(0, 0, width, height);
    // Only the browser can apply a colour profile.
    const needsExact = type === 'png' && !hasFullAlpha(data) && (ignoresProfile || !hasProfile(bytes));
    const exact = needsExact ? (await import('./exact-png.js')).decodePngExactly(bytes) : undefined;
    return { width, height, data: exact ?? data, encoded: bytes, ...RESOLUTIONS[type]?.(bytes) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${name} as an image: it is damaged, or this browser lacks its format`, {
      wayOut: 'Save it again as PNG, JPEG, GIF or WebP.',
    });
  }
}
