// The public functions for films. The rest of this folder loads when the first film is made.
import type { Renderable } from '../../pipeline/renderable.js';
import { checkOptions, FILM_OPTIONS, FRAME_OPTIONS } from '../../pipeline/options.js';
import { Outputs } from '../files/outputs.js';
import { pathFrom } from '../files/path-from.js';
import { chooseFormat } from '../images/encode.js';
import { filesReadFor } from '../load.js';
import type { Picture } from '../picture.js';
import type { FrameOptions } from './frames.js';

/** The formats of films. `png` means numbered PNGs. */
export const FILM_FORMATS = ['gif', 'png', 'mp4', 'webm'] as const;
/** The format of a film. */
export type FilmFormat = (typeof FILM_FORMATS)[number];

/** The options of `renderFilm`. */
export interface FilmOptions extends FrameOptions {
  /** By default the one that the file's extension names. */
  readonly format?: FilmFormat;
  /** Called after each frame is drawn. */
  readonly onProgress?: (done: number, total: number) => void;
}

/**
 * Writes a GIF, an MP4 or WebM (through ffmpeg), or numbered PNGs for a name such as "frames/%04d.png".
 * @example await renderFilm(scene, 'cube.gif', { turntable: true, size: '400x300' })
 */
export async function renderFilm(
  source: Renderable,
  file: string | URL,
  options: FilmOptions,
): Promise<void> {
  const { format, onProgress } = checkOptions(options, FILM_OPTIONS);
  const path = pathFrom(file);
  const { Frames, writeFilm } = await import('./film.js');
  await writeFilm(new Frames(source, options), {
    path,
    format: chooseFormat(path, format, FILM_FORMATS, 'gif'),
    outputs: new Outputs(filesReadFor(source)),
    onFrame: (_, done, total) => onProgress?.(done, total),
  });
}

/** The pictures of a film, each drawn when it is asked for. */
export async function* renderFrames(source: Renderable, options: FrameOptions): AsyncGenerator<Picture> {
  const { Frames } = await import('./film.js');
  yield* new Frames(source, checkOptions(options, FRAME_OPTIONS)).draw();
}
