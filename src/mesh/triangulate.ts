import earcut from 'earcut';
import { nextCorner } from './topology.js';

/**
 * Counter-clockwise triangles for a polygon given as flat x, y pairs: a counter-clockwise outline, then
 * clockwise holes. Every edge of a ring is an edge of a triangle, so walls meet the face without a crack.
 */
export function triangulate(coordinates: ArrayLike<number>, holeStarts: readonly number[]): number[] {
  const triangles = earcut(coordinates, holeStarts);
  const count = coordinates.length / 2;
  // A triangulation that uses every point has exactly this many.
  if (triangles.length / 3 < count + 2 * holeStarts.length - 2)
    splitAtSkippedPoints(triangles, coordinates, [0, ...holeStarts, count]);
  return triangles;
}

/**
 * Earcut skips points that are collinear with their neighbours. This splits the triangles whose edges pass through
 * such points.
 */
function splitAtSkippedPoints(
  triangles: number[],
  xy: ArrayLike<number>,
  ringStarts: readonly number[],
): void {
  const count = xy.length / 2;
  const unmatched = new Set<number>();
  const toggle = (from: number, to: number): void => {
    if (!unmatched.delete(to * count + from)) unmatched.add(from * count + to);
  };
  for (let ring = 1; ring < ringStarts.length; ring++) {
    for (let i = ringStarts[ring - 1]; i < ringStarts[ring]; i++)
      toggle(i + 1 < ringStarts[ring] ? i + 1 : ringStarts[ring - 1], i);
  }
  for (let corner = 0; corner < triangles.length; corner++)
    toggle(triangles[corner], triangles[nextCorner(corner)]);

  // The unmatched edges now form loops with no area: a triangle's long edge, and the ring's short edges along it.
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const edge of unmatched) {
    neighbours[edge % count].push(Math.floor(edge / count));
    neighbours[Math.floor(edge / count)].push(edge % count);
  }

  for (let corner = 0; corner < triangles.length; corner++) {
    const [from, to] = [triangles[corner], triangles[nextCorner(corner)]];
    if (!unmatched.has(from * count + to)) continue;
    const passed = pointsAlong(from, to, xy, neighbours);
    if (passed.length === 0) continue;
    const apex = triangles[nextCorner(nextCorner(corner))];
    // The rest of the triangle becomes new triangles at the end of the list, which this loop will also visit.
    triangles[nextCorner(corner)] = passed[0];
    passed.forEach((point, i) => triangles.push(point, passed.at(i + 1) ?? to, apex));
  }
}

/** The points strictly between two others that a walk over `neighbours` meets, in order. */
function pointsAlong(
  from: number,
  to: number,
  xy: ArrayLike<number>,
  neighbours: readonly number[][],
): number[] {
  const [dx, dy] = [xy[2 * to] - xy[2 * from], xy[2 * to + 1] - xy[2 * from + 1]];
  const squared = dx * dx + dy * dy;
  const shares = new Map<number, number>([
    [from, 0],
    [to, 1],
  ]);
  for (const reached of shares.keys()) {
    for (const point of neighbours[reached]) {
      const [x, y] = [xy[2 * point] - xy[2 * from], xy[2 * point + 1] - xy[2 * from + 1]];
      const share = (x * dx + y * dy) / squared;
      if (share > 0 && share < 1 && Math.abs(x * dy - y * dx) <= 1e-12 * squared) shares.set(point, share);
    }
  }
  return [...shares]
    .sort((a, b) => a[1] - b[1])
    .slice(1, -1)
    .map(([point]) => point);
}
