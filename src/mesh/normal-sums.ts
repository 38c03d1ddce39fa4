import { FACE_BYTES } from './native/layout.js';
import { Scratch } from './native/scratch.js';
import type { Floats } from '../properties/number-collections.js';
import { leastCosine } from './creases.js';

const BLOCK = 3 * 1024;

export interface MeanNormals {
  /** Rounded to 32 bits, so that the corners of a flat face get exactly one normal. */
  readonly normals: Float32Array;
  /** 1 where a triangle has no area, or is further than the tolerance from the mean of those before it. */
  readonly uneven: Uint8Array;
}

/**
 * For each of `count` groups of corners, the mean of their triangles' normals, each by its angle there.
 * The tolerance is in degrees, up to 90.
 */
export function meanNormals(
  positions: Floats,
  places: Uint32Array,
  groups: Uint32Array,
  count: number,
  tolerance: number,
): MeanNormals {
  return Scratch.lend((scratch) => {
    const { loops } = scratch;
    const points = scratch.copy(Float64Array, positions);
    const sums = scratch.zeros(24 * count);
    const uneven = scratch.zeros(count);
    const faces = scratch.allocate((FACE_BYTES * BLOCK) / 3);
    const least = leastCosine(tolerance) ** 2;
    scratch.inBlocks(Uint32Array, places, BLOCK, (corners, length, start) => {
      const owners = scratch.copy(Uint32Array, groups.subarray(start, start + length));
      loops.measureFaces(points, corners, length / 3, faces);
      loops.addFaces(faces, owners, length / 3, sums, uneven, least);
    });
    for (let start = 0; start < count; start += BLOCK)
      loops.narrowToUnits(sums + 24 * start, Math.min(BLOCK, count - start), sums + 12 * start);
    return {
      normals: scratch.view(Float32Array, sums, 3 * count).slice(),
      uneven: scratch.view(Uint8Array, uneven, count).slice(),
    };
  });
}
