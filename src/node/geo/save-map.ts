import type { SolidMap } from '../../geo/map/solid-map.js';
import { namedSolids, printedSolids } from '../../geo/write/models.js';
import { Size } from '../../math/index.js';
import { pairFrom } from '../../pipeline/draw-options.js';
import { checkOptions, FILM_OPTIONS, ENCODE_OPTIONS, positive } from '../../pipeline/options.js';
import { pathFrom } from '../files/path-from.js';
import { type FilmFormat, type FilmOptions, renderFilm } from '../film/index.js';
import type { PictureFormat } from '../images/encode.js';
import { render } from '../render.js';
import { saveModel } from '../save-model.js';
import { type MapFormat, mapFormat } from './formats.js';
import { inLayoutUnits } from '../../pipeline/print-size.js';

/** Options for `saveMap`. */
export interface SaveMapOptions extends Omit<FilmOptions, 'format'> {
  /** The output format. By default the file's extension decides. */
  readonly format?: MapFormat;
  /** The quality of a JPEG or WebP picture, from 1 to 100. */
  readonly quality?: number;
  /** The longer side of an STL file's ground, in millimetres. Default 150. */
  readonly printSize?: number;
}

const OPTIONS = { ...FILM_OPTIONS, ...ENCODE_OPTIONS, printSize: positive };
const DEFAULT_SIZE = [1200, 900] as const;

/** Implements the `saveMap` of index.ts, which loads this file on first use. */
export async function saveMap(map: SolidMap, file: string | URL, options: SaveMapOptions): Promise<void> {
  const path = pathFrom(file);
  const format = mapFormat(path, checkOptions(options, OPTIONS));
  const {
    quality,
    printSize = 150,
    onProgress,
    size = DEFAULT_SIZE,
    limits,
    ...rest
  } = { ...options, format: undefined };
  // The map paints its own background. If that is translucent, the picture must be transparent behind it.
  const background = map.parts.captions.background.a === 255 ? 'white' : 'transparent';
  const draw = { background, size, limits, ...rest };
  if (options.turntable) await renderFilm(map, path, { ...draw, onProgress, format: format as FilmFormat });
  else if (format === 'glb') await saveModel(namedSolids(map), path, { format, limits });
  else if (format === 'stl') await saveModel(printedSolids(map, printSize), path, { format, limits });
  else if (format === 'xaml')
    await (
      await import('./documents.js')
    ).saveXaml(map, path, new Size(...pairFrom(inLayoutUnits(draw).size)));
  else if (format === 'html') await (await import('./documents.js')).saveHtml(map, path);
  else await (await render(map, draw)).save(path, { format: format as PictureFormat, quality });
}
