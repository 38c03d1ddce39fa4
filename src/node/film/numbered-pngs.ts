import { mkdir, rm } from 'node:fs/promises';
import { basename, dirname, extname } from 'node:path';
import { namesIn } from '../files/folder-names.js';
import type { Outputs } from '../files/outputs.js';
import { attempting } from '../files/system-error.js';
import type { Frames } from './frames.js';

/** The last %d or %04d in a path. */
const PLACEHOLDER = /%(0\d)?d(?!.*%(0\d)?d)/;
const MIN_DIGITS = 4;

/** A frame's path is `before`, its number padded to `digits`, and `after`. */
interface Numbering {
  readonly before: string;
  readonly digits: number;
  readonly after: string;
  /** Whether a longer film may have more digits in all of its names. */
  readonly widens?: boolean;
}

/** The number goes in place of the placeholder, or else before the extension, wide enough to sort. */
function numberingOf(pattern: string, count: number): Numbering {
  const match = PLACEHOLDER.exec(pattern);
  if (match) {
    const after = pattern.slice(match.index + match[0].length);
    return { before: pattern.slice(0, match.index), digits: Number(match.at(1) ?? 0), after };
  }
  const extension = extname(pattern);
  return {
    before: `${pattern.slice(0, pattern.length - extension.length)}-`,
    digits: Math.max(MIN_DIGITS, String(count - 1).length),
    after: extension || '.png',
    widens: true,
  };
}

function pathOf({ before, digits, after }: Numbering, number: number): string {
  return before + String(number).padStart(digits, '0') + after;
}

/** Writes `files`, the PNGs of this shard's frames in order, and removes what is left of a longer film. */
export async function writeNumberedPngs(
  files: AsyncIterable<Uint8Array>,
  frames: Frames,
  pattern: string,
  outputs: Outputs,
): Promise<void> {
  const numbering = numberingOf(pattern, frames.count);
  const paths = frames.numbers.map((number) => pathOf(numbering, number));
  // A refusal comes before any frame is drawn or replaced.
  for (const path of paths) outputs.check({ path, role: 'frame' });
  let next = 0;
  for await (const bytes of files) {
    const path = paths[next++];
    await attempting(`write ${path}`, () => mkdir(dirname(path), { recursive: true }));
    await outputs.write({ path, role: 'frame' }, bytes);
  }
  await removeLeftoverFrames(numbering, frames.count, outputs);
}

/** A video encoder that was given the same pattern would add the leftover frames to the end of the film. */
async function removeLeftoverFrames(numbering: Numbering, count: number, outputs: Outputs): Promise<void> {
  const { before, after } = numbering;
  // The number may be in a folder's name, so only the part of the path that has the number is compared.
  const start = basename(`${before}0`).slice(0, -1);
  const [end] = after.split(/[/\\]/);
  for (const name of await namesIn(dirname(`${before}0`))) {
    const digits = name.slice(start.length, name.length - end.length);
    if (name !== start + digits + end || !/^\d+$/.test(digits)) continue;
    const path = before + digits + after;
    const isLeftover =
      path === pathOf(numbering, Number(digits))
        ? Number(digits) >= count
        : numbering.widens && digits.length > numbering.digits;
    if (isLeftover && outputs.isEarlierOutput(path, 'frame'))
      await attempting(`remove the old frame ${path}`, () => rm(path, { force: true }));
  }
}
