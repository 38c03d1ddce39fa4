// Saves maps as XAML and HTML.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type BitmapSource, ImageBrush } from '../../paint/brushes/index.js';
import { InputError } from '../../diagnostics/index.js';
import type { SolidMap } from '../../geo/map/solid-map.js';
import { htmlOf } from '../../geo/write/html.js';
import { xamlOf } from '../../geo/write/xaml.js';
import type { Size } from '../../math/index.js';
import { MARK } from '../files/marks.js';
import { writeOutput } from '../files/output-file.js';
import { Outputs } from '../files/outputs.js';
import { STANDARD_STREAM } from '../files/read-file.js';
import { encodePng } from '../images/png.js';
import { textureFileOf } from './formats.js';
import { packageFile } from '../package-files.js';

const MARK_COMMENT = `<!-- ${MARK} -->\n`;

function imagesOf({ parts }: SolidMap): (Buffer | undefined)[] {
  return parts.layers.map(({ image }) => {
    const bitmap = image
      ? (new ImageBrush({ imageSource: image }).imageSource as BitmapSource).bitmap
      : undefined;
    return bitmap ? encodePng({ ...bitmap, data: new Uint8Array(bitmap.data) }, 'companion') : undefined;
  });
}

/** Writes a XAML file, and any draped image as a PNG file beside it. */
export async function saveXaml(map: SolidMap, path: string, size: Size): Promise<void> {
  const images = imagesOf(map).filter((image) => image !== undefined);
  if (images.length > (path === STANDARD_STREAM ? 0 : 1))
    throw new InputError('XAML takes one draped image at most, as a file beside it', {
      wayOut: 'Write HTML or GLB.',
    });
  const imageFile = textureFileOf(path);
  const xaml = xamlOf(map, size, basename(imageFile));
  for (const image of images) await new Outputs().write({ path: imageFile, role: 'companion' }, image);
  await writeOutput(path, new Blob([xaml, MARK_COMMENT]).stream());
}

/** Writes a page that holds the map, its images and its script. */
export async function saveHtml(map: SolidMap, path: string): Promise<void> {
  const script = await readFile(packageFile('dist/browser/map-page.js'), 'utf8');
  const images = imagesOf(map).map((png) => png && `data:image/png;base64,${png.toString('base64')}`);
  await writeOutput(path, Buffer.from(htmlOf(map, script, images) + MARK_COMMENT));
}
