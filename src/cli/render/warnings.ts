// What `render` says besides writing the picture.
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
  /** Black may be meant, so it is spoken of only if `check` finds an error. */
  readonly isBlack?: boolean;
}

/** True if a pixel is the first one's colour, or black, or a mix of the two as an edge's samples make. */
function isDimmed(data: Uint8Array, at: number): boolean {
  return [0, 1, 2, 3, 4].some((quarters) =>
    [0, 1, 2].every((channel) => Math.abs(data[at + channel] - (quarters * data[channel]) / 4) < 1),
  );
}

function isOnlyBlack({ data, width }: Picture): boolean {
  const words = new Int32Array(data.buffer, data.byteOffset, data.length / 4);
  const rowAt = (start: number) => data.subarray(4 * start, 4 * (start + width));
  for (let start = 0; start < words.length; start += width) {
    if (start > 0 && Buffer.compare(rowAt(start), rowAt(start - width)) === 0) continue;
    for (let i = Math.max(start, 1); i < start + width; i++)
      if (words[i] !== words[i - 1] && !isDimmed(data, 4 * i)) return false;
  }
  return true;
}

/** What to say of a picture that is one colour throughout, or has only black on it. */
export function whyBlank(picture: Picture, { background = 'White' }: DrawOptions): Blank | undefined {
  const { data } = picture;
  if (Buffer.compare(data.subarray(4), data.subarray(0, -4)) !== 0)
    return isOnlyBlack(picture) ? { reason: 'all that was drawn is black', isBlack: true } : undefined;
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
  if (blank.isBlack && top?.severity !== 'error') return warnings;
  return [...warnings, describeWarning(blank, job.input), ...(top ? [describeFinding(top)] : [])];
}
