// The warnings that `render` prints about a picture.
import { describeFinding } from '../../inspect/check/finding.js';
import { Color } from '../../math/index.js';
import { check } from '../../node/inspect.js';
import type { Picture } from '../../node/picture.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import type { Scene } from '../../xaml/index.js';
import { describeWarning } from '../messages.js';
import type { Job } from './plan.js';

export interface Blank {
  readonly reason: string;
  /**
   * A picture that may be meant to look this way is reported only if `check` finds an error or a viewport with no
   * models.
   */
  readonly mayBeMeant?: boolean;
}

/** Whether a pixel is the first pixel's colour, black, or an anti-aliased mix of the two. */
function isDimmed(data: Uint8Array, at: number): boolean {
  return [0, 1, 2, 3, 4].some((quarters) =>
    [0, 1, 2].every((channel) => Math.abs(data[at + channel] - (quarters * data[channel]) / 4) < 1),
  );
}

function isOnlyBlack({ data, width }: Pick<Picture, 'data' | 'width'>): boolean {
  const words = new Int32Array(data.buffer, data.byteOffset, data.length / 4);
  const rowAt = (start: number) => data.subarray(4 * start, 4 * (start + width));
  for (let start = 0; start < words.length; start += width) {
    if (start > 0 && Buffer.compare(rowAt(start), rowAt(start - width)) === 0) continue;
    for (let i = Math.max(start, 1); i < start + width; i++)
      if (words[i] !== words[i - 1] && !isDimmed(data, 4 * i)) return false;
  }
  return true;
}

/** A window may have a title or Helix's view cube at its edges, so the middle third of the rows is judged too. */
function whyNearlyBlank(picture: Picture): Blank | undefined {
  const { data, width, height } = picture;
  const [top, bottom] = [Math.floor(height / 3), Math.ceil((2 * height) / 3)];
  if (!isOnlyBlack({ width, data: data.subarray(4 * width * top, 4 * width * bottom) })) return undefined;
  const reason = isOnlyBlack(picture)
    ? 'all that was drawn is black'
    : 'the middle of the picture is blank or black';
  return { reason, mayBeMeant: true };
}

/** Returns the warning for a picture that is one colour throughout, or shows only black on its background. */
export function whyBlank(picture: Picture, { background = 'White' }: DrawOptions): Blank | undefined {
  const { data } = picture;
  if (Buffer.compare(data.subarray(4), data.subarray(0, -4)) !== 0) return whyNearlyBlank(picture);
  const color = Color.fromArgb(data[3], data[0], data[1], data[2]).toString();
  const isBackground = data[3] === 0 || color === Color.from(background).toString();
  return {
    reason: isBackground
      ? 'nothing was drawn: the picture is all background'
      : `every pixel is ${color}: either nothing was drawn on that colour, or one flat surface fills the picture`,
  };
}

/** The scene's own warnings, and for a blank picture the top finding of `check`. */
export async function warningsOf(
  job: Job,
  scene: Scene,
  blank: Blank | undefined,
  options: DrawOptions,
): Promise<string[]> {
  const warnings = scene.warnings.map((problem) => describeWarning(problem, job.input));
  if (!blank) return warnings;
  const findings = await check(scene, { ...options, overlay: undefined });
  const top = findings.find(({ rule, severity }) => rule !== 'passed-over' && severity !== 'note');
  if (blank.mayBeMeant && top?.severity !== 'error' && top?.rule !== 'no-models') return warnings;
  return [...warnings, describeWarning(blank, job.input), ...(top ? [describeFinding(top)] : [])];
}
