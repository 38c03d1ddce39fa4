import type { Outputs } from '../../node/files/outputs.js';
import { Frames, writeFilm } from '../../node/film/film.js';
import type { FrameOptions } from '../../node/film/frames.js';
import type { FilmFormat } from '../../node/film/index.js';
import { filesReadFor, load } from '../../node/load.js';
import { describeError, withProgress } from '../messages.js';
import type { Outcome, Settings } from './picture.js';
import type { Job } from './plan.js';
import type { Reporter } from './reporter.js';
import { type Blank, warningsOf, whyBlank } from './warnings.js';

/** Makes the films one after another, since one film already keeps every thread busy. */
export async function renderFilms(
  jobs: readonly Job[],
  settings: Settings,
  film: FrameOptions,
  reporter: Reporter,
): Promise<void> {
  for (const job of jobs) {
    const outcome = await renderFilm(job, settings, film, reporter.outputs).catch((error: unknown) => ({
      error: describeError(error, job.input),
    }));
    await reporter.deliver(job, outcome);
  }
}

async function renderFilm(
  job: Job,
  settings: Settings,
  film: FrameOptions,
  outputs: Outputs,
): Promise<Outcome> {
  const scene = await load(job.input, settings.load);
  outputs.protect(filesReadFor(scene));
  let blank: Blank | undefined;
  await withProgress('frames', (show) =>
    writeFilm(new Frames(scene, { ...settings.draw, ...film }), {
      ...job.output,
      format: job.format as FilmFormat,
      outputs,
      onFrame(picture, done, total) {
        if (done === 1 || blank) blank = whyBlank(picture, settings.draw);
        show(done, total);
      },
    }),
  );
  // The application's code leaves the scene at the last frame, and cannot go back to the first.
  const time = Math.max(settings.draw.time ?? 0, scene.time || -Infinity);
  return { warnings: await warningsOf(job, scene, blank, { ...settings.draw, time }) };
}
