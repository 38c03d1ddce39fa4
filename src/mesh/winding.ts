import type { Floats } from '../properties/number-collections.js';
import { edgeNeighbours, nextCorner } from './topology.js';

/** Six times the signed volume of the tetrahedron between a triangle and a vertex. */
function volumeUnder(p: Floats, welded: Uint32Array, triangle: number, apex: number): number {
  const a = 3 * welded[3 * triangle];
  const b = 3 * welded[3 * triangle + 1];
  const c = 3 * welded[3 * triangle + 2];
  let volume = 0;
  for (let x = 0, y = 1, z = 2; x < 3; x++, y = z, z = x - 1) {
    const across =
      (p[b + y] - p[a + y]) * (p[c + z] - p[a + z]) - (p[b + z] - p[a + z]) * (p[c + y] - p[a + y]);
    volume += (p[a + x] - p[3 * apex + x]) * across;
  }
  return volume;
}

/**
 * For each triangle, 1 to keep it or -1 to reverse it, so that each connected piece is wound consistently. A closed
 * piece faces outwards, and an open piece follows the majority of its triangles.
 */
export function windingSigns(positions: Floats, welded: Uint32Array): Int8Array {
  const neighbours = edgeNeighbours(welded, positions.length / 3);
  const signs = new Int8Array(welded.length / 3);
  const reached = new Uint32Array(signs.length);
  for (let seed = 0, count = 0; seed < signs.length; seed++) {
    if (signs[seed] !== 0) continue;
    const start = count;
    signs[seed] = 1;
    reached[count++] = seed;
    let [closed, volume, votes] = [true, 0, 0];
    for (let next = start; next < count; next++) {
      const triangle = reached[next];
      const sign = signs[triangle];
      if (closed) volume += sign * volumeUnder(positions, welded, triangle, welded[3 * seed]);
      votes += sign;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        // An edge of no length has no direction to compare.
        if (welded[edge] === welded[nextCorner(edge)]) continue;
        const other = Math.floor(neighbours[edge] / 3);
        if (other < 0) closed = false;
        else if (signs[other] === 0) {
          // Triangles that agree run along their common edge from opposite ends.
          signs[other] = welded[neighbours[edge]] === welded[edge] ? -sign : sign;
          reached[count++] = other;
        }
      }
    }
    if ((closed ? volume : votes) < 0) for (let i = start; i < count; i++) signs[reached[i]] *= -1;
  }
  return signs;
}

/** Reverses the triangles whose sign is negative, in place. Without `signs`, reverses every triangle. */
export function reverseTriangles(indices: Uint32Array, signs?: Int8Array): Uint32Array {
  for (let at = 0, triangle = 0; at < indices.length; at += 3, triangle++) {
    if (signs && signs[triangle] > 0) continue;
    const second = indices[at + 1];
    indices[at + 1] = indices[at + 2];
    indices[at + 2] = second;
  }
  return indices;
}
