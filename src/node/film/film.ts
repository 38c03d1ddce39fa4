import { mkdir } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { InputError } from '../../diagnostics/index.js';
import type { Content } from '../files/output-file.js';
import { STANDARD_STREAM } from '../files/read-file.js';
import { attempting } from '../files/system-error.js';
import { encodePngAside } from '../images/png.js';
import type { Picture } from '../picture.js';
import { writeVideo } from './ffmpeg.js';
import type { FilmFormat } from './index.js';
import type { Frames } from './frames.js';
import { gifStream } from './gif.js';
import { convertAhead, takingTurns } from './look-ahead.js';

export { Frames } from './frames.js';

export interface FilmOutput {
  readonly path: string;
  readonly format: FilmFormat;
  readonly write: (path: string, content: Content) => Promise<void>;
  /** Hears of each frame as it is drawn. */
  readonly onFrame: (picture: Picture, done: number, total: number) => void;
}

export async function writeFilm(frames: Frames, output: FilmOutput): Promise<void> {
  const { path, format, write, onFrame } = output;
  // A GIF needs the last frame beside this one. The pipe to ffmpeg may hold any number.
  const bytesFor = format === 'gif' || format === 'png' ? takingTurns(2) : undefined;
  const pictures = (async function* () {
    let done = 0;
    for await (const picture of frames.draw(bytesFor)) {
      onFrame(picture, ++done, frames.numbers.length);
      yield picture;
    }
  })();
  if (format === 'png') return writeNumberedPngs(pictures, frames, output);
  if (frames.options.shard !== undefined) {
    throw new InputError(`one ${format.toUpperCase()} file cannot be made in shards`, {
      wayOut: 'Write numbered PNGs, such as frames/%04d.png, and join them afterwards.',
    });
  }
  await write(
    path,
    format === 'gif' ? gifStream(pictures, frames) : (file) => writeVideo(pictures, frames, format, file),
  );
}

async function writeNumberedPngs(
  pictures: AsyncIterable<Picture>,
  frames: Frames,
  output: FilmOutput,
): Promise<void> {
  const files = convertAhead(pictures, encodePngAside);
  if (output.path === STANDARD_STREAM) return output.write(output.path, files);
  let next = 0;
  for await (const bytes of files) {
    const path = numberedPath(output.path, frames.numbers[next++], frames.count);
    await attempting(`write ${path}`, () => mkdir(dirname(path), { recursive: true }));
    await output.write(path, bytes);
  }
}

/** Puts the number in place of %d or %04d, or else before the extension, wide enough to sort. */
function numberedPath(pattern: string, number: number, count: number): string {
  const placeholder = /%(0\d)?d(?!.*%(0\d)?d)/;
  const padded = (digits: number) => String(number).padStart(digits, '0');
  if (placeholder.test(pattern))
    return pattern.replace(placeholder, (_, digits?: string) => padded(Number(digits ?? 0)));
  const stem = pattern.slice(0, pattern.length - extname(pattern).length);
  return `${stem}-${padded(Math.max(4, String(count - 1).length))}${extname(pattern) || '.png'}`;
}
