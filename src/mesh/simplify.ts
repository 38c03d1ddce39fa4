// Simplification by quadric error metrics (Garland and Heckbert, 1997). Each vertex has a quadric, which gives the sum
// of the squared distances from a point to the planes of the original triangles around the vertex. Collapsing an edge
// merges its ends and adds their quadrics. Each pass collapses the cheapest edges that do not touch one another, which
// needs no priority queue.
import { lengthOf } from '../math/scalars.js';
import { faceNormals } from './face-normals.js';
import { edgeNeighbours, groupBy, nextCorner } from './topology.js';
import { inOrder } from './vertex-arrays.js';

/** A quadric is a symmetric 4x4 matrix, which is stored whole. */
const QUADRIC = 16;

function quadricsOf(positions: Float64Array, indices: Uint32Array): Float64Array {
  const quadrics = new Float64Array((QUADRIC * positions.length) / 3);
  const normals = faceNormals(positions, indices);
  for (let corner = 0; corner < indices.length; corner++) {
    const [vertex, face] = [indices[corner], corner - (corner % 3)];
    const [a, b, c] = [normals[face], normals[face + 1], normals[face + 2]];
    const [x, y, z] = [positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]];
    const plane = [a, b, c, -(a * x + b * y + c * z)];
    for (let i = 0; i < QUADRIC; i++) quadrics[QUADRIC * vertex + i] += plane[i >> 2] * plane[i & 3];
  }
  return quadrics;
}

/** The cross product of the edges from the vertex `a` to the vertices `b` and `c`. */
function crossAt(p: Float64Array, a: number, b: number, c: number): [number, number, number] {
  const [ux, uy, uz] = [p[3 * b] - p[3 * a], p[3 * b + 1] - p[3 * a + 1], p[3 * b + 2] - p[3 * a + 2]];
  const [vx, vy, vz] = [p[3 * c] - p[3 * a], p[3 * c + 1] - p[3 * a + 1], p[3 * c + 2] - p[3 * a + 2]];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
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
    const edgesAround = (vertex: number): number[][] => {
      const edges: number[][] = [];
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++)
        edges.push([indices[nextCorner(members[at])], indices[nextCorner(nextCorner(members[at]))]]);
      return edges;
    };
    const isLocked = new Uint8Array(vertexCount);
    const twins = edgeNeighbours(indices, vertexCount);
    for (let edge = 0; edge < twins.length; edge++)
      if (twins[edge] < 0) isLocked[indices[edge]] = isLocked[indices[nextCorner(edge)]] = 1;
    const errors = new Float64Array(indices.length);
    const candidates: number[] = [];
    for (let edge = 0; edge < errors.length; edge++) {
      errors[edge] = errorOf(indices[edge], indices[nextCorner(edge)]);
      if (!isLocked[indices[edge]] && errors[edge] <= maxError) candidates.push(edge);
    }
    // A difference of doubles would be allocated for each comparison.
    candidates.sort((a, b) => (errors[a] < errors[b] ? -1 : errors[a] > errors[b] ? 1 : 0));

    const targets = inOrder(vertexCount);
    const isTouched = new Uint8Array(vertexCount);
    let count = indices.length / 3;
    for (const [rank, edge] of candidates.entries()) {
      // The costlier half of the edges waits for the next pass, in which cheaper edges may have become available.
      if (count <= targetCount || (count < indices.length / 3 && rank > candidates.length / 2)) break;
      const [from, to] = [indices[edge], indices[nextCorner(edge)]];
      if (isTouched[from] || isTouched[to]) continue;
      const [ring, others] = [edgesAround(from), new Set<number>()];
      for (const [b, c] of edgesAround(to)) others.add(b).add(c);
      const folds = ([b, c]: number[]): boolean => {
        if (b === to || c === to) return false;
        const [before, after] = [crossAt(positions, from, b, c), crossAt(positions, to, b, c)];
        const dot = before[0] * after[0] + before[1] * after[1] + before[2] * after[2];
        return dot <= 0.2 * lengthOf(...before) * lengthOf(...after);
      };
      // If the two ends have more than two neighbours in common, the collapse would pinch the surface.
      if (count <= 4 || ring.filter(([b]) => others.has(b)).length > 2 || ring.some(folds)) continue;
      targets[from] = to;
      count -= 2;
      for (const [b, c] of ring) isTouched[from] = isTouched[b] = isTouched[c] = 1;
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
