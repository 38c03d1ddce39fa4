// A line sweeps up the polygon, and stops only where a ring turns back and where a diagonal is wanted. Between the
// walls on either side of it, the last corner that it passed and the next one always see each other.
import { turnOf } from './rings.js';

/** A polygon's corners by number. The inside is left of the way from each to its next. */
export interface Corners {
  readonly points: readonly number[];
  readonly next: Int32Array;
  readonly previous: Int32Array;
}

/** A stretch of the line that is inside. Its walls are the edges that rise from two corners. */
interface Span {
  left: number;
  right: number;
  /** The last corner at which it began, or was made of two. */
  readonly origin: number;
  /** If the origin wants a diagonal: where the first of its walls ended then. */
  reach?: number;
}

/** Each so many corners, one tries for a diagonal. It is prime, so as not to keep step with a pattern. */
const STRIDE = 61;

class Sweep {
  /** For each corner that has diagonals, their other ends. */
  readonly diagonals = new Map<number, number[]>();
  /** From left to right. */
  private readonly spans: Span[] = [];

  constructor(private readonly corners: Corners) {}

  /** Negative if the line meets `a` first. */
  order(a: number, b: number): number {
    const { points } = this.corners;
    return points[2 * a + 1] - points[2 * b + 1] || points[2 * a] - points[2 * b];
  }

  /** 1 if both its neighbours are still to come, -1 if both are behind, else 0. */
  turnsBack(corner: number): number {
    const { next, previous } = this.corners;
    return Number(this.order(corner, next[corner]) < 0) - Number(this.order(previous[corner], corner) < 0);
  }

  /** False if the rings turn out to cross. */
  stopAt(corner: number, wantsDiagonal: boolean): boolean {
    const { spans, corners } = this;
    const at = this.placeOf(corner);
    const way = this.turnsBack(corner);
    const isConvex = this.side(corners.previous[corner], corner, corners.next[corner]) > 0;
    if (way > 0 && isConvex) {
      spans.splice(at, 0, { left: corner, right: corner, origin: corner });
      return true;
    }
    const met = spans.slice(at, at + (way < 0 && !isConvex ? 2 : 1));
    if (met.length === 0) return false;
    for (const span of met) this.settle(span, corner);
    const [{ left, origin }, { right }] = [met[0], met[met.length - 1]];
    if (way >= 0 && wantsDiagonal) this.join(corner, this.later(origin, this.later(left, right)));
    if (way > 0)
      spans.splice(at, 1, { left, right: corner, origin: corner }, { left: corner, right, origin: corner });
    else if (way < 0 && isConvex) spans.splice(at, 1);
    else if (way < 0) {
      const reach = wantsDiagonal ? this.earlier(corners.previous[left], corners.next[right]) : undefined;
      spans.splice(at, 2, { left, right, origin: corner, reach });
    }
    return true;
  }

  /** The first span whose right wall is not left of the corner. */
  private placeOf(corner: number): number {
    const { spans, corners } = this;
    let low = 0;
    for (let high = spans.length; low < high;) {
      const middle = (low + high) >> 1;
      const wall = (spans[middle].right = this.climb(spans[middle].right, corners.next, corner));
      if (this.side(wall, corners.next[wall], corner) >= 0) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Brings its walls up to the line, and gives its origin the diagonal that it has waited for. */
  private settle(span: Span, corner: number): void {
    span.left = this.climb(span.left, this.corners.previous, corner);
    span.right = this.climb(span.right, this.corners.next, corner);
    if (span.reach !== undefined) this.join(span.origin, this.earlier(span.reach, corner));
    span.reach = undefined;
  }

  private climb(wall: number, up: Int32Array, corner: number): number {
    while (this.order(up[wall], corner) < 0 && this.order(wall, up[wall]) < 0) wall = up[wall];
    return wall;
  }

  private join(a: number, b: number): void {
    const { diagonals, corners } = this;
    if (corners.next[a] === b || corners.next[b] === a || diagonals.get(a)?.includes(b)) return;
    if (!diagonals.get(a)?.push(b)) diagonals.set(a, [b]);
    if (!diagonals.get(b)?.push(a)) diagonals.set(b, [a]);
  }

  private side(from: number, to: number, corner: number): number {
    const { points: p } = this.corners;
    return turnOf(p[2 * from], p[2 * from + 1], p[2 * to], p[2 * to + 1], p[2 * corner], p[2 * corner + 1]);
  }

  earlier(a: number, b: number): number {
    return this.order(a, b) < 0 ? a : b;
  }

  later(a: number, b: number): number {
    return this.order(a, b) < 0 ? b : a;
  }
}

/**
 * Diagonals that do not cross, and that leave small pieces with no holes: for each corner that has any, their other
 * ends. `ringStarts` ends with the number of corners.
 */
export function findDiagonals(corners: Corners, ringStarts: readonly number[]): Map<number, number[]> {
  const sweep = new Sweep(corners);
  const holeEnds = new Set<number>();
  for (let ring = 1; ring + 1 < ringStarts.length; ring++) {
    let [bottom, top] = [ringStarts[ring], ringStarts[ring]];
    for (let corner = bottom; corner < ringStarts[ring + 1]; corner++) {
      bottom = sweep.earlier(bottom, corner);
      top = sweep.later(top, corner);
    }
    holeEnds.add(bottom).add(top);
  }
  const stops: number[] = [];
  for (let corner = 0; corner < corners.next.length; corner++)
    if (corner % STRIDE === 0 || sweep.turnsBack(corner)) stops.push(corner);
  stops.sort((a, b) => sweep.order(a, b));
  const isSound = stops.every((corner) =>
    sweep.stopAt(corner, corner % STRIDE === 0 || holeEnds.has(corner)),
  );
  return isSound ? sweep.diagonals : new Map<number, number[]>();
}
