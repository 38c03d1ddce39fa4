import { Outputs } from '../../node/files/outputs.js';
import { Frames, writeFilm } from '../../node/film/film.js';
import type { FrameOptions } from '../../node/film/frames.js';
import type { FilmFormat } from '../../node/film/index.js';
import { filesReadFor } from '../../node/load.js';
import { loadInput } from '../load-input.js';
import { withProgress } from '../messages.js';
import type { Outcome, Settings } from './picture.js';
import type { Job } from './plan.js';
import { type Blank, warningsOf, whyBlank } from './warnings.js';

/** Makes one film, and writes its files. No file among `filesRead` is replaced. */
export async function renderFilm(
  job: Job,
  settings: Settings,
  film: FrameOptions,
  filesRead: ReadonlySet<string | undefined>,
): Promise<Outcome> {
  const scene = await loadInput(job.input, settings);
  const outputs = new Outputs(filesRead);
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
  return {
    warnings: await warningsOf(job, scene, blank, { ...settings.draw, time }),
    filesRead: filesReadFor(scene),
  };
}
