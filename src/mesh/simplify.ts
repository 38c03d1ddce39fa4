// Simplification by quadric error metrics (Garland and Heckbert, 1997). Each vertex has a quadric, which gives the sum
// of the squared distances from a point to the planes of the original triangles around the vertex. Collapsing an edge
// merges its ends and adds their quadrics. Each pass collapses the cheapest edges that do not touch one another, which
// needs no priority queue.
import { Vector3D } from '../math/index.js';
import { faceNormals } from './face-normals.js';
import { edgeNeighbours, groupBy, nextCorner } from './topology.js';

/** A quadric is a symmetric 4x4 matrix, which is stored whole. */
const QUADRIC = 16;

function quadricsOf(positions: Float64Array, indices: Uint32Array): Float64Array {
  const quadrics = new Float64Array((QUADRIC * positions.length) / 3);
  const normals = faceNormals(positions, indices);
  for (const [corner, vertex] of indices.entries()) {
    const [a, b, c] = normals.subarray(corner - (corner % 3));
    const [x, y, z] = positions.subarray(3 * vertex);
    const plane = [a, b, c, -(a * x + b * y + c * z)];
    for (let i = 0; i < QUADRIC; i++) quadrics[QUADRIC * vertex + i] += plane[i >> 2] * plane[i & 3];
  }
  return quadrics;
}

/**
 * The indices of a mesh with about `targetCount` triangles, or more if every further collapse has an error above
 * `maxError` or would fold the surface. No vertex moves, and the vertices of open edges stay, so seams do not open.
 */
export function simplify(
  positions: Float64Array,
  given: Uint32Array,
  targetCount: number,
  maxError: number,
): Uint32Array {
  const vertexCount = positions.length / 3;
  const quadrics = quadricsOf(positions, given);
  const pointOf = (vertex: number) =>
    new Vector3D(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
  const errorOf = (from: number, to: number): number => {
    const point = [positions[3 * to], positions[3 * to + 1], positions[3 * to + 2], 1];
    let error = 0;
    for (let i = 0; i < QUADRIC; i++)
      error += (quadrics[QUADRIC * from + i] + quadrics[QUADRIC * to + i]) * point[i >> 2] * point[i & 3];
    return error;
  };

  for (let indices = given; ;) {
    const { starts, members } = groupBy(indices, vertexCount);
    /** For each triangle at a vertex, its other two vertices in order. */
    const edgesAround = (vertex: number): number[][] =>
      Array.from(members.subarray(starts[vertex], starts[vertex + 1]), (corner) => [
        indices[nextCorner(corner)],
        indices[nextCorner(nextCorner(corner))],
      ]);
    const isLocked = new Uint8Array(vertexCount);
    for (const [edge, twin] of edgeNeighbours(indices, vertexCount).entries())
      if (twin < 0) isLocked[indices[edge]] = isLocked[indices[nextCorner(edge)]] = 1;
    const errors = Float64Array.from(indices, (from, edge) => errorOf(from, indices[nextCorner(edge)]));
    const candidates = [...errors.keys()]
      .filter((edge) => !isLocked[indices[edge]] && errors[edge] <= maxError)
      .sort((a, b) => errors[a] - errors[b]);

    const targets = Uint32Array.from(isLocked.keys());
    const isTouched = new Uint8Array(vertexCount);
    let count = indices.length / 3;
    for (const [rank, edge] of candidates.entries()) {
      // The costlier half of the edges waits for the next pass, in which cheaper edges may have become available.
      if (count <= targetCount || (count < indices.length / 3 && rank > candidates.length / 2)) break;
      const [from, to] = [indices[edge], indices[nextCorner(edge)]];
      if (isTouched[from] || isTouched[to]) continue;
      const [ring, others] = [edgesAround(from), new Set(edgesAround(to).flat())];
      const folds = ([b, c]: number[]): boolean => {
        const [before, after] = [from, to].map((a) =>
          Vector3D.crossProduct(pointOf(b).subtract(pointOf(a)), pointOf(c).subtract(pointOf(a))),
        );
        return (
          b !== to && c !== to && Vector3D.dotProduct(before, after) <= 0.2 * before.length * after.length
        );
      };
      // If the two ends have more than two neighbours in common, the collapse would pinch the surface.
      if (count <= 4 || ring.filter(([b]) => others.has(b)).length > 2 || ring.some(folds)) continue;
      targets[from] = to;
      count -= 2;
      for (const vertex of [from, ...ring.flat()]) isTouched[vertex] = 1;
      for (let i = 0; i < QUADRIC; i++) quadrics[QUADRIC * to + i] += quadrics[QUADRIC * from + i];
    }
    if (count === indices.length / 3) return indices;
    const merged = indices.map((vertex) => targets[vertex]);
    indices = merged.filter((_, corner) => {
      const face = corner - (corner % 3);
      return (
        merged[face] !== merged[face + 1] &&
        merged[face + 1] !== merged[face + 2] &&
        merged[face + 2] !== merged[face]
      );
    });
  }
}
