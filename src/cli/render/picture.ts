import { encodePicture, type PictureFormat } from '../../node/images/encode.js';
import { filesReadFor, load, type LoadOptions } from '../../node/load.js';
import { render } from '../../node/render.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import type { Scene } from '../../xaml/index.js';
import { describeError } from '../messages.js';
import type { Job } from './plan.js';
import { warningsOf, whyBlank } from './warnings.js';

/** What all the jobs of one command share. */
export interface Settings {
  readonly load: LoadOptions;
  readonly draw: DrawOptions;
  readonly quality?: number;
}

export interface Task {
  readonly job: Job;
  readonly settings: Settings;
}

/** What came of one input, as plain data that can leave a worker thread. */
export interface Outcome {
  /** The file to write, unless it has been written or has failed. */
  readonly bytes?: Uint8Array;
  readonly error?: string;
  readonly warnings?: readonly string[];
  readonly filesRead?: ReadonlySet<string | undefined>;
}

export async function drawPicture({ job, settings }: Task): Promise<Outcome> {
  let scene: Scene | undefined;
  try {
    scene = await load(job.input, settings.load);
    const picture = await render(scene, settings.draw);
    const bytes = await encodePicture(picture, job.format as PictureFormat, settings.quality);
    const warnings = await warningsOf(job, scene, whyBlank(picture, settings.draw), settings.draw);
    return { bytes, warnings, filesRead: filesReadFor(scene) };
  } catch (error) {
    return { error: describeError(error, job.input), filesRead: scene && filesReadFor(scene) };
  }
}
