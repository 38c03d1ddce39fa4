import { Color } from '../../math/index.js';
import { encodePicture, type PictureFormat } from '../../node/images/encode.js';
import { filesReadFor, load, type LoadOptions } from '../../node/load.js';
import type { Picture } from '../../node/picture.js';
import { render } from '../../node/render.js';
import type { DrawOptions } from '../../stage/look.js';
import type { Scene } from '../../xaml/index.js';
import { describeError, describeWarning } from '../messages.js';
import type { Job } from './plan.js';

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
    const warnings = warningsOf(job, scene, whyBlank(picture, settings.draw));
    return { bytes, warnings, filesRead: filesReadFor(scene) };
  } catch (error) {
    return { error: describeError(error, job.input), filesRead: scene && filesReadFor(scene) };
  }
}

export function warningsOf(job: Job, scene: Scene, blank: string | undefined): string[] {
  const wayOut =
    'Check that the camera faces the model, that its triangles run counter-clockwise, and that it has a material and a light.';
  const problems = [...scene.warnings, ...(blank ? [{ reason: blank, wayOut }] : [])];
  return problems.map((problem) => describeWarning(problem, job.input));
}

/** What to say of a picture that is one colour throughout. */
export function whyBlank({ data }: Picture, { background = 'White' }: DrawOptions): string | undefined {
  if (Buffer.compare(data.subarray(4), data.subarray(0, -4)) !== 0) return undefined;
  const color = Color.fromArgb(data[3], data[0], data[1], data[2]).toString();
  return data[3] === 0 || color === Color.from(background).toString()
    ? 'nothing was drawn: the picture is all background'
    : `every pixel is ${color}: either nothing was drawn on that colour, or one flat surface fills the picture`;
}
