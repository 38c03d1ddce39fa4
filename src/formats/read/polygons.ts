import earcut from 'earcut';
import type { ModelFile } from './model-file.js';

/** Ear clipping takes quadratic time at worst, so a larger polygon is fanned. */
const MAX_CLIPPED_CORNERS = 10_000;

function fanOf(count: number): number[] {
  const fan: number[] = [];
  for (let i = 2; i < count; i++) fan.push(0, i - 1, i);
  return fan;
}

const SMALL_FANS = [0, 1, 2, 3, 4].map(fanOf);

/** Twice the signed area, seen along an axis, of the fan triangle that ends at `corner`. */
function areaAt(p: Float64Array, vertices: readonly number[], corner: number, axis: number): number {
  const a = 3 * vertices[0];
  const b = 3 * vertices[corner - 1];
  const c = 3 * vertices[corner];
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  return (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
}

/** Cuts a polygon, concave or not, into triangles that keep its winding. Returns indices into `vertices`, in threes. */
export function cutPolygon(
  positions: Float64Array,
  vertices: readonly number[],
  file: ModelFile,
): readonly number[] {
  const count = vertices.length;
  const fan = count < SMALL_FANS.length ? SMALL_FANS[count] : fanOf(count);
  if (count < 3) file.leaveOut('faces with fewer than three corners');
  if (count <= 3) return fan;

  // The polygon is projected along the axis from which it looks largest.
  let axis = 0;
  let largest = 0;
  for (let tried = 0; tried < 3; tried++) {
    let sum = 0;
    for (let corner = 2; corner < count; corner++) sum += areaAt(positions, vertices, corner, tried);
    if (!(Math.abs(sum) > Math.abs(largest))) continue;
    axis = tried;
    largest = sum;
  }
  // A fan is right if all of its triangles face the same way as the polygon.
  let corner = 2;
  while (corner < count && areaAt(positions, vertices, corner, axis) * largest >= 0) corner++;
  if (corner === count) return fan;
  if (count <= MAX_CLIPPED_CORNERS) return earcut(flattened(positions, vertices, axis, Math.sign(largest)));
  file.warn(`a concave face has more than ${MAX_CLIPPED_CORNERS} corners, so its hollows may be filled in`);
  return fan;
}

function flattened(
  positions: Float64Array,
  vertices: readonly number[],
  axis: number,
  sign: number,
): number[] {
  const along = (vertex: number, step: number): number =>
    positions[3 * vertex + ((axis + step) % 3)] - positions[3 * vertices[0] + ((axis + step) % 3)];
  return vertices.flatMap((vertex) => [sign * along(vertex, 1), along(vertex, 2)]);
}

/** Triangles that were cut from faces. */
export interface Triangulation {
  readonly indices: Uint32Array;
  /** For each triangle, the number of its face. */
  readonly faces: Uint32Array;
}

/**
 * Triangulates a list in which each face is its count of corners and then their vertex numbers. `onCorner` is called
 * for each corner of each triangle, with the face's number and the corner's index in that face.
 */
export function triangulate(
  positions: Float64Array,
  lists: Float64Array,
  file: ModelFile,
  onCorner?: (face: number, corner: number) => void,
): Triangulation {
  let most = 0;
  for (let at = 0; at < lists.length; at += 1 + (lists[at] | 0)) if (lists[at] > 2) most += lists[at] - 2;
  file.checkLimit('triangles', most);
  const [indices, faces] = [new Uint32Array(3 * most), new Uint32Array(most)];
  let count = 0;
  for (let at = 0, face = 0; at < lists.length; face++) {
    const corners = lists[at++] | 0;
    if (corners === 3 && !onCorner) {
      for (let corner = 0; corner < 3; corner++) indices[3 * count + corner] = lists[at++];
      faces[count++] = face;
      continue;
    }
    const polygon: number[] = [];
    while (polygon.length < corners) polygon.push(lists[at++] | 0);
    const cut = cutPolygon(positions, polygon, file);
    for (let i = 0; i < cut.length; i++) {
      indices[3 * count + i] = polygon[cut[i]];
      onCorner?.(face, cut[i]);
    }
    for (const end = count + cut.length / 3; count < end;) faces[count++] = face;
  }
  return { indices: indices.subarray(0, 3 * count), faces: faces.subarray(0, count) };
}
