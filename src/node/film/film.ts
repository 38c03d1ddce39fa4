import { InputError } from '../../diagnostics/index.js';
import { checkMemory } from '../../diagnostics/limits.js';
import { limitsFrom } from '../../pipeline/options.js';
import type { Destination, Outputs } from '../files/outputs.js';
import { STANDARD_STREAM } from '../files/read-file.js';
import { writeToStandardOutput } from '../files/standard-output.js';
import { encodePngAsync } from '../images/png.js';
import type { Picture } from '../picture.js';
import { writeVideo } from './ffmpeg.js';
import type { FilmFormat } from './index.js';
import type { Frames } from './frames.js';
import { gifStream } from './gif.js';
import { bufferRing, convertAhead } from './look-ahead.js';
import { writeNumberedPngs } from './numbered-pngs.js';

export { Frames } from './frames.js';

/** The peak memory of drawing and encoding a film, as a multiple of one frame's. */
const FRAMES_HELD = { png: 7, other: 22 };

/** Where and how a film is written. For numbered PNGs, `path` is the pattern of their names. */
export interface FilmOutput extends Destination {
  readonly format: FilmFormat;
  readonly outputs: Outputs;
  /** Called for each frame as it is drawn. */
  readonly onFrame: (picture: Picture, done: number, total: number) => void;
}

/** Draws the frames and streams them to their encoder. */
export async function writeFilm(frames: Frames, output: FilmOutput): Promise<void> {
  const { path, format, outputs, onFrame } = output;
  // A GIF compares each frame with the previous one. The pipe to ffmpeg may hold any number of frames.
  const reused = format === 'gif' || format === 'png' ? bufferRing(2) : undefined;
  const bytesFor = (length: number): Uint8Array => {
    checkMemory(
      limitsFrom(frames.options.limits),
      length * FRAMES_HELD[format === 'png' ? 'png' : 'other'],
      'the film',
    );
    return reused?.(length) ?? new Uint8Array(length);
  };
  const pictures = (async function* () {
    let done = 0;
    for await (const picture of frames.draw(bytesFor)) {
      onFrame(picture, ++done, frames.numbers.length);
      yield picture;
    }
  })();
  if (format === 'png') {
    const files = convertAhead(pictures, (picture) => encodePngAsync(picture, 'frame'));
    return path === STANDARD_STREAM
      ? writeToStandardOutput(files)
      : writeNumberedPngs(files, frames, path, outputs);
  }
  if (frames.options.shard !== undefined) {
    throw new InputError(`one ${format.toUpperCase()} file cannot be made in shards`, {
      wayOut: 'Write numbered PNGs, such as frames/%04d.png, and join them afterwards.',
    });
  }
  await outputs.write(
    output,
    format === 'gif' ? gifStream(pictures, frames) : (file) => writeVideo(pictures, frames, format, file),
  );
}
