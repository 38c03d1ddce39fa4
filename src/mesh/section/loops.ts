// Joins the edges that a plane leaves open into closed loops.
import { indexBoxes } from '../planar/overlaps.js';
import { groupBy } from '../topology.js';

/**
 * Joins directed edges, from `starts[i]` to `ends[i]`, into loops of point numbers. No loop passes a point twice. `xy`
 * holds the points' coordinates in the plane. The arrays of edges are changed.
 */
export function loopsOf(
  starts: number[],
  ends: number[],
  xy: readonly number[],
  tolerance: number,
): number[][] {
  closeGaps(starts, ends, xy, tolerance);
  const count = xy.length / 2;
  const leaving = groupBy(Uint32Array.from(starts), count);
  const unused = leaving.starts.slice();
  const placeInPath = new Int32Array(count).fill(-1);
  const loops: number[][] = [];
  for (const first of starts) {
    const path: number[] = [];
    for (let point = first; ; point = ends[leaving.members[unused[point]++]]) {
      if (placeInPath[point] >= 0) {
        const loop = path.splice(placeInPath[point]);
        for (const passed of loop) placeInPath[passed] = -1;
        if (loop.length > 2) loops.push(loop);
      }
      if (unused[point] === leaving.starts[point + 1]) break;
      placeInPath[point] = path.push(point) - 1;
    }
  }
  return loops;
}

/**
 * Leads each edge that no other edge continues to the nearest edge that continues no other. A gap within `tolerance`
 * is a seam, and its ends become one point. A wider gap is a hole in the surface, and gets an edge of its own.
 */
function closeGaps(starts: number[], ends: number[], xy: readonly number[], tolerance: number): void {
  const surplus = new Int32Array(xy.length / 2);
  starts.forEach((start, edge) => {
    surplus[start]++;
    surplus[ends[edge]]--;
  });
  const looseStarts = starts.filter((point) => surplus[point] > 0);
  if (looseStarts.length === 0) return;
  const index = indexBoxes(looseStarts.flatMap((point) => [0, 1, 0, 1].map((axis) => xy[2 * point + axis])));
  for (const reach of [tolerance, Infinity]) {
    for (const [edge, end] of [...ends.entries()]) {
      if (surplus[end] >= 0) continue;
      const nearest = index
        .neighbors(xy[2 * end], xy[2 * end + 1], 1, reach, (i) => surplus[looseStarts[i]] > 0)
        .at(0);
      if (nearest === undefined) continue;
      const start = looseStarts[nearest];
      surplus[end]++;
      surplus[start]--;
      if (reach === tolerance) ends[edge] = start;
      else {
        starts.push(end);
        ends.push(start);
      }
    }
  }
}
