import { InputError, quote } from '../../diagnostics/input-error.js';

/** A closed line as flat x, y pairs, with y up. Its first point is not repeated at its end. */
export type Ring = number[];

/** A counter-clockwise outline and then its clockwise holes, so that the inside is left of every edge. */
export type Polygon = Ring[];

/** A ring as a caller may give it: [x, y] pairs, points with x and y, or flat numbers. */
export type RingLike = ArrayLike<number> | ArrayLike<ArrayLike<number>> | ArrayLike<XY>;

interface XY {
  readonly x: number;
  readonly y: number;
}

/** An axis-aligned bounding box. */
export type Box = [left: number, bottom: number, right: number, top: number];

/** Given the index of a corner's x, returns the index of the next corner's x. */
export const after = (ring: Ring, at: number): number => (at + 2 < ring.length ? at + 2 : 0);
/** Given the index of a corner's x, returns the index of the previous corner's x. */
export const before = (ring: Ring, at: number): number => (at || ring.length) - 2;

/** Returns twice the signed area of the triangle abc, which is positive if c is left of the line from a to b. */
export function orient2d(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

function isStraight(ring: Ring, a: number, b: number, c: number): boolean {
  return orient2d(ring[a], ring[a + 1], ring[b], ring[b + 1], ring[c], ring[c + 1]) === 0;
}

/** Short rings are gathered here, so that each is allocated once, at its final length. */
const scratch: Ring = Array.from({ length: 1024 }, () => NaN);

/** Copies the points into `ring` as flat numbers, and returns how many numbers were written. */
function gather(given: RingLike, ring: Ring): number {
  const first = given[0];
  if (typeof first === 'number') {
    const numbers = given as ArrayLike<number>;
    for (let i = 0; i < numbers.length; i++) ring[i] = numbers[i];
    return numbers.length;
  }
  const pairs = (
    first instanceof Object && 'x' in first ? Array.from(given as ArrayLike<XY>, ({ x, y }) => [x, y]) : given
  ) as number[][];
  for (let i = 0; i < pairs.length; i++) {
    ring[2 * i] = pairs[i][0];
    ring[2 * i + 1] = pairs[i][1];
  }
  return 2 * pairs.length;
}

/** Makes a ring without repeated points, spikes or collinear points. The ring is empty if it encloses no area. */
export function ringFrom(given: RingLike): Ring {
  const ring: Ring = given.length > scratch.length / 2 ? [] : scratch;
  const length = gather(given, ring);
  let end = 0;
  for (let at = 0; at < length; at += 2) {
    if (at + 1 === length || !Number.isFinite(ring[at]) || !Number.isFinite(ring[at + 1])) {
      const point = ring
        .slice(at, Math.min(at + 2, length))
        .map(quote)
        .join(', ');
      throw new InputError(`a ring has the point ${point}, which is not two numbers`);
    }
    while (end >= 4 && isStraight(ring, end - 4, end - 2, at)) end -= 2;
    if (end === 2 && ring[0] === ring[at] && ring[1] === ring[at + 1]) continue;
    ring[end++] = ring[at];
    ring[end++] = ring[at + 1];
  }
  let start = 0;
  while (end - start >= 6) {
    if (isStraight(ring, end - 4, end - 2, start)) end -= 2;
    else if (isStraight(ring, end - 2, start, start + 2)) start += 2;
    else return ring.slice(start, end);
  }
  return [];
}

/** Returns the signed area, which is positive for a counter-clockwise ring. */
export function areaOf(ring: Ring): number {
  let doubled = 0;
  for (let i = 4; i < ring.length; i += 2)
    doubled += orient2d(ring[0], ring[1], ring[i - 2], ring[i - 1], ring[i], ring[i + 1]);
  return doubled / 2;
}

/** Returns the area of counter-clockwise outlines, less the area of their clockwise holes. */
export function coveredArea(rings: readonly Ring[]): number {
  return rings.reduce((sum, ring) => sum + areaOf(ring), 0);
}

function widen(box: Box, ring: ArrayLike<number>): void {
  for (let i = 0; i < ring.length; i += 2) {
    if (ring[i] < box[0]) box[0] = ring[i];
    if (ring[i] > box[2]) box[2] = ring[i];
    if (ring[i + 1] < box[1]) box[1] = ring[i + 1];
    if (ring[i + 1] > box[3]) box[3] = ring[i + 1];
  }
}

/** Returns the bounding box of the rings. */
export function boxOf(rings: readonly ArrayLike<number>[]): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const ring of rings) widen(box, ring);
  return box;
}

/** Returns the larger of a box's width and height. */
export function longerSide([left, bottom, right, top]: Box): number {
  return Math.max(right - left, top - bottom);
}

/** Reverses a ring in place, and returns it. */
export function reverse(ring: Ring): Ring {
  for (let i = 0, j = ring.length - 2; i < j; i += 2, j -= 2) {
    const x = ring[i];
    const y = ring[i + 1];
    ring[i] = ring[j];
    ring[i + 1] = ring[j + 1];
    ring[j] = x;
    ring[j + 1] = y;
  }
  return ring;
}

/** Returns a ring's corners as [x, y] pairs. */
export function pairsOf(ring: Ring): [number, number][] {
  return Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
}
