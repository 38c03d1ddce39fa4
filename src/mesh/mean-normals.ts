import type { Floats } from '../properties/number-collections.js';
import { connectivityKernel } from './connectivity/kernel.js';
import { leastCosine } from './creases.js';
import { FACE_BYTES } from './kernel/layout.js';

/** The number of indices that go to the kernel at a time. */
const BLOCK = 3 * 1024;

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
  return connectivityKernel.run((kernel, memory) => {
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
