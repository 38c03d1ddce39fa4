import { InputError, quote } from '../../diagnostics/input-error.js';

/** A closed line as flat x, y pairs, with y up. Its first point is not repeated at its end. */
export type Ring = number[];

/** A counter-clockwise outline and then its clockwise holes, so that the inside is left of every edge. */
export type Polygon = Ring[];

/** Pairs, points, or flat numbers. */
export type RingLike = ArrayLike<number> | ArrayLike<ArrayLike<number>> | ArrayLike<XY>;

interface XY {
  readonly x: number;
  readonly y: number;
}

export type Box = [left: number, bottom: number, right: number, top: number];

/** Positive if c is to the left of the way from a to b. */
export function turnOf(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

function isStraight(ring: Ring, a: number, b: number, x: number, y: number): boolean {
  return turnOf(ring[a], ring[a + 1], ring[b], ring[b + 1], x, y) === 0;
}

/** Without points that bound no area: repeats, spikes, and those in line with their neighbours. Empty if nothing is left. */
export function ringFrom(given: RingLike): Ring {
  const ring: Ring = [];
  const isFlat = typeof given[0] === 'number';
  let end = 0;
  for (let i = 0; i < given.length; i += isFlat ? 2 : 1) {
    const point = given[i] as Partial<XY> & Partial<Record<number, number>>;
    const x = (isFlat ? point : (point[0] ?? point.x)) as number;
    const y = (isFlat ? given[i + 1] : (point[1] ?? point.y)) as number;
    if (!Number.isFinite(x) || !Number.isFinite(y))
      throw new InputError(`a ring has the point ${quote(x)}, ${quote(y)}, which is not two numbers`);
    while (end >= 4 && isStraight(ring, end - 4, end - 2, x, y)) end -= 2;
    if (end === 2 && ring[0] === x && ring[1] === y) continue;
    ring[end++] = x;
    ring[end++] = y;
  }
  let start = 0;
  while (end - start >= 6) {
    if (isStraight(ring, end - 4, end - 2, ring[start], ring[start + 1])) end -= 2;
    else if (isStraight(ring, end - 2, start, ring[start + 2], ring[start + 3])) start += 2;
    else return ring.slice(start, end);
  }
  return [];
}

/** Positive for a ring that runs counter-clockwise. */
export function areaOf(ring: Ring): number {
  let doubled = 0;
  for (let i = 4; i < ring.length; i += 2)
    doubled += turnOf(ring[0], ring[1], ring[i - 2], ring[i - 1], ring[i], ring[i + 1]);
  return doubled / 2;
}

export function coveredArea(rings: readonly Ring[]): number {
  return rings.reduce((sum, ring) => sum + areaOf(ring), 0);
}

export function boxOf(rings: readonly Ring[]): Box {
  let left = Infinity;
  let bottom = Infinity;
  let right = -Infinity;
  let top = -Infinity;
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      if (ring[i] < left) left = ring[i];
      if (ring[i] > right) right = ring[i];
      if (ring[i + 1] < bottom) bottom = ring[i + 1];
      if (ring[i + 1] > top) top = ring[i + 1];
    }
  }
  return [left, bottom, right, top];
}

export function longerSide([left, bottom, right, top]: Box): number {
  return Math.max(right - left, top - bottom);
}

export function encloses(ring: Ring, x: number, y: number): boolean {
  let isInside = false;
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    const rises = ring[i + 1] > y;
    if (rises !== ring[j + 1] > y && rises === turnOf(ring[j], ring[j + 1], ring[i], ring[i + 1], x, y) > 0)
      isInside = !isInside;
  }
  return isInside;
}

export function reversed(ring: Ring): Ring {
  const last = ring.length - 1;
  return ring.map((_, i) => ring[last - (i ^ 1)]);
}

export function pairsOf(ring: Ring): [number, number][] {
  return Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
}
