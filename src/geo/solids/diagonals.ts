// Cuts a polygon into small pieces with no holes, by a variant of the plane sweep for monotone decomposition.
// A horizontal line sweeps upwards, and keeps the spans along which it is inside the polygon. Within a span, the last
// corner that the line passed and the next corner always see each other, so a diagonal may join them. To save time,
// the line stops only at local extremes of y and at the corners that are to get a diagonal.
import { orient2d } from '../../mesh/planar/rings.js';

/** A polygon's corners by number. The inside is to the left of the edge from each corner to the next. */
export interface Corners {
  readonly points: readonly number[];
  readonly next: Int32Array;
  readonly previous: Int32Array;
}

/** An interval of the sweep line inside the polygon. Its walls are the edges that rise from the corners `left` and `right`. */
interface Span {
  left: number;
  right: number;
  /** The latest corner at which the span started, split or merged. */
  readonly origin: number;
  /** If the origin is waiting for a diagonal, this is the lower of the corners at which the walls then ended. */
  reach?: number;
}

/** One corner in this many gets a diagonal. The number is prime, so that it does not follow a regular outline's period. */
const STRIDE = 61;

class Sweep {
  /** For each corner that has diagonals, their other ends. */
  readonly diagonals = new Map<number, number[]>();
  /** The spans are kept in order from left to right. */
  private readonly spans: Span[] = [];

  constructor(private readonly corners: Corners) {}

  /** Returns a negative number if the sweep line meets `a` before `b`. */
  order(a: number, b: number): number {
    const { points } = this.corners;
    return points[2 * a + 1] - points[2 * b + 1] || points[2 * a] - points[2 * b];
  }

  /** Returns 1 for a local minimum of y, -1 for a local maximum, and otherwise 0. */
  extremeAt(corner: number): number {
    const { next, previous } = this.corners;
    return Number(this.order(corner, next[corner]) < 0) - Number(this.order(previous[corner], corner) < 0);
  }

  /** Handles the event at a corner. Returns false if the rings turn out to cross. */
  stopAt(corner: number, wantsDiagonal: boolean): boolean {
    const { spans, corners } = this;
    const at = this.spanIndexAt(corner);
    const way = this.extremeAt(corner);
    const isConvex = this.side(corners.previous[corner], corner, corners.next[corner]) > 0;
    if (way > 0 && isConvex) {
      spans.splice(at, 0, { left: corner, right: corner, origin: corner });
      return true;
    }
    const met = spans.slice(at, at + (way < 0 && !isConvex ? 2 : 1));
    if (met.length === 0) return false;
    for (const span of met) this.advanceSpan(span, corner);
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

  /** Finds the first span whose right wall is not left of the corner. */
  private spanIndexAt(corner: number): number {
    const { spans, corners } = this;
    let low = 0;
    for (let high = spans.length; low < high;) {
      const middle = (low + high) >> 1;
      const wall = (spans[middle].right = this.advanceWall(spans[middle].right, corners.next, corner));
      if (this.side(wall, corners.next[wall], corner) >= 0) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Advances a span's walls to the sweep line, and adds the diagonal that its origin is waiting for. */
  private advanceSpan(span: Span, corner: number): void {
    span.left = this.advanceWall(span.left, this.corners.previous, corner);
    span.right = this.advanceWall(span.right, this.corners.next, corner);
    if (span.reach !== undefined) this.join(span.origin, this.earlier(span.reach, corner));
    span.reach = undefined;
  }

  private advanceWall(wall: number, up: Int32Array, corner: number): number {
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
    return orient2d(p[2 * from], p[2 * from + 1], p[2 * to], p[2 * to + 1], p[2 * corner], p[2 * corner + 1]);
  }

  earlier(a: number, b: number): number {
    return this.order(a, b) < 0 ? a : b;
  }

  later(a: number, b: number): number {
    return this.order(a, b) < 0 ? b : a;
  }
}

/**
 * Finds diagonals that do not cross and that leave small pieces with no holes. The result maps each corner to the other
 * ends of its diagonals. `ringStarts` ends with the number of corners.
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
    if (corner % STRIDE === 0 || sweep.extremeAt(corner)) stops.push(corner);
  stops.sort((a, b) => sweep.order(a, b));
  const isSimple = stops.every((corner) =>
    sweep.stopAt(corner, corner % STRIDE === 0 || holeEnds.has(corner)),
  );
  return isSimple ? sweep.diagonals : new Map<number, number[]>();
}
