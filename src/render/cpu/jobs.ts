import { type FrameMesh, primitiveCount } from '../frame/frame.js';
import { PASS_MESH, PASS_SIZE } from '../frame/layout.js';
import { CHUNK_PRIMITIVES } from './records.js';

/** Starting a pass costs about as much as this many triangles. */
const PASS_WEIGHT = 8;

/** Divides a range of passes into jobs of at most CHUNK_PRIMITIVES, as the words that records.ts gives. */
export function planJobs(
  meshes: readonly FrameMesh[],
  passes: Int32Array,
  firstPass: number,
  endPass: number,
): number[] {
  const jobs: number[] = [];
  const counts = meshes.map(primitiveCount);
  let weight = Infinity;
  for (let pass = firstPass; pass < endPass; pass++) {
    const count = counts[passes[pass * PASS_SIZE + PASS_MESH]];
    for (let chunk = 0; chunk * CHUNK_PRIMITIVES < count; chunk++) {
      const chunkWeight = Math.min(CHUNK_PRIMITIVES, count - chunk * CHUNK_PRIMITIVES) + PASS_WEIGHT;
      if (weight + chunkWeight > CHUNK_PRIMITIVES) {
        jobs.push(pass, chunk, 0);
        weight = 0;
      }
      jobs[jobs.length - 1]++;
      weight += chunkWeight;
    }
  }
  return jobs;
}
