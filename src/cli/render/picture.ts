import { encodePicture, type PictureFormat } from '../../node/images/encode.js';
import { filesReadFor } from '../../node/load.js';
import { render } from '../../node/render.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import type { Scene } from '../../xaml/index.js';
import { type Loading, loadInput } from '../load-input.js';
import { describeError } from '../messages.js';
import type { Job } from './plan.js';
import { warningsOf, whyBlank } from './warnings.js';

/** What all the jobs of one command share. */
export interface Settings extends Loading {
  readonly draw: DrawOptions;
  readonly quality?: number;
}

/** The result of one job, as plain data that a worker can send. */
export interface Outcome {
  /** The content to write. Absent if the job failed, or wrote its own files. */
  readonly bytes?: Uint8Array;
  readonly error?: string;
  readonly warnings?: readonly string[];
  readonly filesRead?: ReadonlySet<string | undefined>;
}

/** Loads, draws and encodes one input. An error is returned in the outcome, not thrown. */
export async function drawPicture(job: Job, settings: Settings): Promise<Outcome> {
  let scene: Scene | undefined;
  try {
    scene = await loadInput(job.input, settings);
    const picture = await render(scene, settings.draw);
    const bytes = await encodePicture(picture, job.format as PictureFormat, settings.quality);
    const warnings = await warningsOf(job, scene, whyBlank(picture, settings.draw), settings.draw);
    return { bytes, warnings, filesRead: filesReadFor(scene) };
  } catch (error) {
    return { error: describeError(error, job.input), filesRead: scene && filesReadFor(scene) };
  }
}
