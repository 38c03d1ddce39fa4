// Saves maps as XAML and HTML.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type BitmapSource, ImageBrush } from '../../paint/brushes/index.js';
import { counted, InputError } from '../../diagnostics/input-error.js';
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

/** A page builds the map again in the browser, and XAML spells out every triangle, so neither suits more than this. */
const MAX_FEATURES = { HTML: 200_000, XAML: 50_000 };

function checkFeatureCount({ parts }: SolidMap, format: keyof typeof MAX_FEATURES): void {
  const count = parts.solidLayers.reduce((sum, solidLayer) => sum + solidLayer.count, 0);
  if (count > MAX_FEATURES[format])
    throw new InputError(
      `the map has ${counted(count, 'feature')}, and ${format} takes at most ${MAX_FEATURES[format].toLocaleString('en-US')}`,
      { wayOut: 'Gather points with --bins, keep fewer features with --where, or write a picture or GLB.' },
    );
}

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
  checkFeatureCount(map, 'XAML');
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
  checkFeatureCount(map, 'HTML');
  const script = await readFile(packageFile('dist/browser/map-page.js'), 'utf8');
  const images = imagesOf(map).map((png) => png && `data:image/png;base64,${png.toString('base64')}`);
  await writeOutput(path, Buffer.from(htmlOf(map, script, images) + MARK_COMMENT));
}
