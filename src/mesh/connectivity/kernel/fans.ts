// The loops of ../../fans.ts. edges.ts describes the arguments that they have in common.
import { get, nextCorner, put } from './edges';

/**
 * Of `count` triangles, numbered from `first`, takes those with a vertex whose byte in `marks` is set. Appends their
 * numbers to `numbers` and their corners to `selected`, after the `total` so far, and returns the new total.
 */
export function selectTriangles(
  corners: usize,
  count: i32,
  first: i32,
  marks: usize,
  numbers: usize,
  selected: usize,
  total: i32,
): i32 {
  for (let triangle = first; triangle < first + count; triangle++, corners += 12) {
    if (
      !(
        load<u8>(marks + get(corners, 0)) |
        load<u8>(marks + get(corners, 1)) |
        load<u8>(marks + get(corners, 2))
      )
    )
      continue;
    for (let corner = 0; corner < 3; corner++) put(selected, 3 * total + corner, get(corners, corner));
    put(numbers, total++, triangle);
  }
  return total;
}

/**
 * Numbers the vertices that the corners use from 0, after the `total` so far, and returns the new total. `used` gets
 * each new number's old vertex, and `renumbered` each old vertex's new number plus one.
 */
export function renumberCorners(
  start: i32,
  end: i32,
  corners: usize,
  renumbered: usize,
  used: usize,
  total: i32,
): i32 {
  for (let corner = start; corner < end; corner++) {
    const vertex = get(corners, corner);
    if (get(renumbered, vertex) == 0) {
      put(used, total++, vertex);
      put(renumbered, vertex, total);
    }
    put(corners, corner, get(renumbered, vertex) - 1);
  }
  return total;
}

/** Copies a corner's fan number to the other corners at its vertex that smooth edges connect to it. */
// @inline
function spreadFan(first: i32, corners: usize, neighbours: usize, smooth: usize, fans: usize): void {
  // The walk goes around the vertex in both directions: first across the edge that leaves the corner, then across
  // the edge that arrives.
  for (let way = 0; way < 2; way++) {
    for (let corner = first, leaves = way == 0; ; put(fans, corner, get(fans, first))) {
      const edge = leaves ? corner : nextCorner(nextCorner(corner));
      if (!load<u8>(smooth + edge)) break;
      const other = get(neighbours, edge);
      leaves = leaves != (get(corners, edge) == get(corners, other));
      corner = leaves ? nextCorner(other) : other;
      if (get(fans, corner) != 0) break;
    }
  }
}

/**
 * Writes to `fans` a number from 1 for the fan of each corner whose vertex, `used[corners[corner]]`, has its byte in
 * `marks` set. `vertices` gets each fan's vertex. Returns the number of fans, which starts at `total`.
 */
export function numberFans(
  start: i32,
  end: i32,
  corners: usize,
  used: usize,
  marks: usize,
  neighbours: usize,
  smooth: usize,
  fans: usize,
  vertices: usize,
  total: i32,
): i32 {
  for (let corner = start; corner < end; corner++) {
    const vertex = get(used, get(corners, corner));
    if (get(fans, corner) != 0 || !load<u8>(marks + vertex)) continue;
    put(vertices, total++, vertex);
    put(fans, corner, total);
    spreadFan(corner, corners, neighbours, smooth, fans);
  }
  return total;
}
