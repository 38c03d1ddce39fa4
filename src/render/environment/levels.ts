import type { PrefilteredEnvironment } from '../frame/frame.js';

/** A black environment whose levels have these sizes. */
export function createMap(sizes: readonly number[]): PrefilteredEnvironment {
  return { sizes, texels: new Float32Array(sizes.reduce((sum, size) => sum + 4 * size * size, 0)) };
}

/** A view of each level's texels. */
export function levelsOf({ sizes, texels }: PrefilteredEnvironment): Float32Array[] {
  let end = 0;
  return sizes.map((size) => texels.subarray(end, (end += 4 * size * size)));
}
