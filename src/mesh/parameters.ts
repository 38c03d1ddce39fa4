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

/** Fewer triangles than the scene's limit, since a shape is built before it can be counted. */
const MOST_TRIANGLES = 20_000_000;

/** Checks numbers of divisions, each given with the least that makes a shape, and the grid that they make together. */
export function checkDivisions(divisions: Record<string, readonly [count: number, least: number]>): void {
  let quads = 1;
  for (const [name, [count, least]] of Object.entries(divisions)) {
    if (!Number.isInteger(count) || count < least)
      throw new InputError(`${name} is ${quote(count)}`, {
        wayOut: `Give a whole number of ${least} or more.`,
      });
    quads *= count;
  }
  if (2 * quads > MOST_TRIANGLES) {
    throw new InputError(
      `${Object.keys(divisions).join(' and ')} would make more than ${MOST_TRIANGLES.toLocaleString('en-US')} triangles in one shape`,
      { wayOut: 'Use fewer divisions.' },
    );
  }
}

/** The value a share of the way between two others, and exactly the second at 1. */
export function between([from, to]: readonly [number, number], share: number): number {
  return share === 1 ? to : from + (to - from) * share;
}

/** Exact at quarter turns and equal for angles a whole turn apart, so that seams and poles close exactly. */
export function cosSin(degrees: number): [number, number] {
  const turned = ((degrees % 360) + 360) % 360;
  const quarter = [0, 90, 180, 270].indexOf(turned);
  if (quarter >= 0) return [[1, 0, -1, 0][quarter], [0, 1, 0, -1][quarter]];
  return [Math.cos(toRadians(turned)), Math.sin(toRadians(turned))];
}
