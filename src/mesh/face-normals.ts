import { FACE_BYTES } from './kernel/layout.js';
import { meshKernel } from './kernel.js';
import type { Floats } from '../properties/number-collections.js';
import { toRadians } from '../math/scalars.js';

/** The number of indices that go to the kernel at a time. */
const BLOCK = 3 * 1024;

/** The smallest dot product of two unit normals that are within an angle, allowing for their rounding to 32 bits. */
export function leastCosine(degrees: number): number {
  return Math.cos(toRadians(degrees)) - 3e-7;
}

/** Each triangle's unit normal, or zero if the triangle has no area. */
export function faceNormals(positions: Floats, indices: Uint32Array): Float32Array {
  if (indices.length === 0) return new Float32Array(0);
  return meshKernel.run((kernel, memory) => {
    const points = memory.copy(Float64Array, positions);
    const faces = memory.allocate((FACE_BYTES * BLOCK) / 3);
    const normals = memory.allocate(4 * indices.length);
    memory.inBlocks(Uint32Array, indices, BLOCK, (corners, length, start) => {
      kernel.measureFaces(points, corners, length / 3, faces);
      kernel.copyFaceNormals(faces, length / 3, normals + 4 * start);
    });
    return memory.view(Float32Array, normals, indices.length).slice();
  });
}

/** The result of `meanNormals`, with an entry for each group. */
export interface MeanNormals {
  /** Rounded to 32 bits, so that the corners of a flat face get exactly one normal. */
  readonly normals: Float32Array;
  /**
   * 1 for a group in which a triangle has no area, or is further than the tolerance from the mean of the earlier
   * triangles.
   */
  readonly mayBeCreased: Uint8Array;
}

/**
 * For each of `count` groups of corners, averages their triangles' normals, weighted by the corners' angles.
 * `welded` gives each corner's position and `groups` its group. The tolerance is in degrees, up to 90.
 */
export function meanNormals(
  positions: Floats,
  welded: Uint32Array,
  groups: Uint32Array,
  count: number,
  tolerance: number,
): MeanNormals {
  return meshKernel.run((kernel, memory) => {
    const points = memory.copy(Float64Array, positions);
    const sums = memory.zeros(24 * count);
    const mayBeCreased = memory.zeros(count);
    const faces = memory.allocate((FACE_BYTES * BLOCK) / 3);
    const least = leastCosine(tolerance) ** 2;
    memory.inBlocks(Uint32Array, welded, BLOCK, (corners, length, start) => {
      const owners = memory.copy(Uint32Array, groups.subarray(start, start + length));
      kernel.measureFaces(points, corners, length / 3, faces);
      kernel.addFaces(faces, owners, length / 3, sums, mayBeCreased, least);
    });
    for (let start = 0; start < count; start += BLOCK)
      kernel.narrowToUnits(sums + 24 * start, Math.min(BLOCK, count - start), sums + 12 * start);
    return {
      normals: memory.view(Float32Array, sums, 3 * count).slice(),
      mayBeCreased: memory.view(Uint8Array, mayBeCreased, count).slice(),
    };
  });
}
