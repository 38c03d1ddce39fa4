import { InputError, quote } from '../diagnostics/input-error.js';
import { toRadians } from '../math/scalars.js';

/** Checks that sizes are finite and not negative. True if all are above zero, so that there is something to build. */
export function hasSize(sizes: Record<string, number>): boolean {
  for (const [name, size] of Object.entries(sizes)) {
    if (!(size >= 0 && size < Infinity))
      throw new InputError(`${name} is ${quote(size)}`, { wayOut: 'Give a finite size of 0 or more.' });
  }
  return Object.values(sizes).every((size) => size > 0);
}

/** The limit for one shape. The scene's own limit cannot protect it, since a shape is built before it is counted. */
const MAX_TRIANGLES = 20_000_000;

/** Checks each number of divisions against its minimum, and the size of the grid that they make together. */
export function checkDivisions(divisions: Record<string, readonly [count: number, least: number]>): void {
  let quads = 1;
  for (const [name, [count, least]] of Object.entries(divisions)) {
    if (!Number.isInteger(count) || count < least)
      throw new InputError(`${name} is ${quote(count)}`, {
        wayOut: `Give a whole number of ${least} or more.`,
      });
    quads *= count;
  }
  if (2 * quads > MAX_TRIANGLES) {
    throw new InputError(
      `${Object.keys(divisions).join(' and ')} would make more than ${MAX_TRIANGLES.toLocaleString('en-US')} triangles in one shape`,
      { wayOut: 'Use fewer divisions.' },
    );
  }
}

/** Interpolates between two values, giving exactly the second when `share` is 1. */
export function between([from, to]: readonly [number, number], share: number): number {
  return share === 1 ? to : from + (to - from) * share;
}

/**
 * The cosine and sine of an angle in degrees. They are exact at multiples of 90 and repeat exactly every 360, so
 * that seams and poles close.
 */
export function cosSin(degrees: number): [number, number] {
  const turned = ((degrees % 360) + 360) % 360;
  const quarter = turned / 90;
  if (Number.isInteger(quarter)) return [[1, 0, -1, 0][quarter], [0, 1, 0, -1][quarter]];
  return [Math.cos(toRadians(turned)), Math.sin(toRadians(turned))];
}
