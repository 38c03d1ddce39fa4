// Triangulates a polygon. Ear clipping takes more than linear time, and quadratic time with many holes, so a sweep
// first cuts a large polygon into small pieces. A sweep alone would make long slivers, which are slow to draw.
import { triangulate } from '../../mesh/triangulate.js';
import { type Corners, findDiagonals } from './diagonals.js';
import { areaOf, type Polygon } from '../../mesh/planar/rings.js';

/** A polygon cut into triangles. */
export interface Face {
  readonly points: readonly number[];
  readonly triangles: ArrayLike<number>;
}

/** Up to this many corners, ear clipping the whole polygon is quicker. */
const FEW_CORNERS = 2000;

function cornersOf(points: readonly number[], ringStarts: readonly number[]): Corners {
  const [next, previous] = [new Int32Array(points.length / 2), new Int32Array(points.length / 2)];
  for (let ring = 1; ring < ringStarts.length; ring++) {
    const [start, end] = [ringStarts[ring - 1], ringStarts[ring]];
    for (let corner = start, last = end - 1; corner < end; last = corner++) {
      next[last] = corner;
      previous[corner] = last;
    }
  }
  return { points, next, previous };
}

/** Puts a corner's diagonals in order, counter-clockwise from its edge. */
function sortAround(corner: number, ends: number[], { points, next }: Corners): void {
  const wayTo = (end: number) => [
    points[2 * end] - points[2 * corner],
    points[2 * end + 1] - points[2 * corner + 1],
  ];
  const [edgeX, edgeY] = wayTo(next[corner]);
  const angleOf = (end: number): number => {
    const [x, y] = wayTo(end);
    const angle = Math.atan2(edgeX * y - edgeY * x, edgeX * x + edgeY * y);
    return angle < 0 ? angle + 2 * Math.PI : angle;
  };
  ends.sort((a, b) => angleOf(a) - angleOf(b));
}

/** Yields the corners of each piece, found by turning left at every diagonal. */
function* piecesOf(corners: Corners, diagonals: ReadonlyMap<number, number[]>): Generator<number[]> {
  const { length } = corners.next;
  const hasDiagonal = new Uint8Array(length);
  for (const [corner, ends] of diagonals) {
    hasDiagonal[corner] = 1;
    if (ends.length > 1) sortAround(corner, ends, corners);
  }
  const walked = new Set<number>();
  for (const [start, ends] of diagonals) {
    for (const end of ends) {
      const piece: number[] = [];
      for (let from = start, to = end; !(hasDiagonal[from] && walked.has(from * length + to));) {
        if (hasDiagonal[from]) walked.add(from * length + to);
        piece.push(from);
        const ways = hasDiagonal[to] ? diagonals.get(to) : undefined;
        const arrival = ways?.indexOf(from) ?? 0;
        from = to;
        to = ways && arrival !== 0 ? ways[(arrival < 0 ? ways.length : arrival) - 1] : corners.next[to];
      }
      if (piece.length > 0) yield piece;
    }
  }
}

/** Returns undefined if the pieces do not add up to the polygon, which can happen if its rings still cross. */
function triangulateInPieces(
  points: readonly number[],
  ringStarts: readonly number[],
): Int32Array | undefined {
  const corners = cornersOf(points, ringStarts);
  const holes = ringStarts.length - 2;
  const triangles = new Int32Array(3 * (points.length / 2 + 2 * holes - 2));
  let written = 0;
  for (const piece of piecesOf(corners, findDiagonals(corners, ringStarts))) {
    const outline: number[] = [];
    for (const corner of piece) outline.push(points[2 * corner], points[2 * corner + 1]);
    if (areaOf(outline) < 0) return undefined;
    for (const place of triangulate(outline, [])) triangles[written++] = piece[place];
  }
  return written === triangles.length ? triangles : undefined;
}

/** Concatenates the rings, several times more quickly than `flat` does. */
function joined(rings: Polygon): number[] {
  const points: number[] = [];
  for (const ring of rings) for (const number of ring) points.push(number);
  return points;
}

/** Triangulates a polygon with its holes. */
export function faceOf(polygon: Polygon): Face {
  const points = polygon.length === 1 ? polygon[0] : joined(polygon);
  const ringStarts = [0];
  for (const ring of polygon) ringStarts.push(ringStarts[ringStarts.length - 1] + ring.length / 2);
  const inPieces = points.length > 2 * FEW_CORNERS ? triangulateInPieces(points, ringStarts) : undefined;
  return { points, triangles: inPieces ?? triangulate(points, ringStarts.slice(1, -1)) };
}
