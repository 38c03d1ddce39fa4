import { type Frame, type FrameMesh, type PixelBox, primitiveCount, reverseDepth } from '../frame/frame.js';
import { LIGHT_SIZE, PASS_MATRIX, PASS_MESH, PASS_SIZE } from '../frame/layout.js';
import { drawOrderOf } from '../frame/draw-order.js';
import type { Heap } from './heap.js';
import * as at from './records.js';
import type { Uploads } from './uploads.js';

/** A frame's jobs in the kernel's memory. A job is a run of mesh chunks that one thread bins. */
export interface Jobs {
  readonly address: number;
  readonly count: number;
  /** The jobs from this index on are blended far to near. */
  readonly firstSorted: number;
  /** About how much of the arena the lines, points and repeated shapes of the jobs before those need, if all are in view. */
  readonly expectedBytes: number;
}

/** Copies a frame into the kernel's memory, to be drawn inside `box`, and divides it into jobs. */
export function loadFrame(heap: Heap, uploads: Uploads, frame: Frame, box: PixelBox): Jobs {
  const { meshes, textures } = uploads.addressesFor(frame);
  heap.copyIn(at.DRAW_PROJECTION, reverseDepth(frame.projection));
  heap.copyIn(at.DRAW_AMBIENT, frame.ambient);
  heap.copyIn(at.DRAW_CLIP, Float32Array.of(box.left, box.top, box.right, box.bottom));
  heap.write(at.DRAW_MULTISAMPLED, frame.multisampled);
  heap.write(at.DRAW_OUTPUTS_DEPTH, frame.output === 'depth');
  heap.write(at.DRAW_SAMPLE_REACH, frame.multisampled ? 96 : 0);
  heap.write(at.DRAW_LIGHT_COUNT, frame.lights.length / LIGHT_SIZE);
  heap.hold(at.DRAW_MESHES, meshes);
  heap.hold(at.DRAW_TEXTURES, textures);
  heap.hold(at.DRAW_LIGHTS, frame.lights);
  heap.hold(at.DRAW_MATRICES, frame.matrices);
  heap.hold(at.DRAW_PAINTS, frame.paints);
  heap.hold(at.DRAW_NORMAL_MATRICES, frame.normalMatrices);
  heap.hold(at.DRAW_MAPS, frame.maps);

  const { passes, firstSorted } = drawOrderOf(frame);
  heap.hold(at.DRAW_PASSES, passes);
  heap.write(at.DRAW_PASS_COUNT, passes.length / PASS_SIZE);
  const inOrder = Uint32Array.from(planJobs(frame.meshes, passes, 0, firstSorted));
  const sorted = planJobs(frame.meshes, passes, firstSorted, passes.length / PASS_SIZE);
  const jobs = Uint32Array.from([...inOrder, ...sorted]);
  linkJobs(jobs, passes);
  return {
    address: heap.hold(at.DRAW_JOBS, jobs),
    count: jobs.byteLength / at.JOB_SIZE,
    firstSorted: inOrder.byteLength / at.JOB_SIZE,
    expectedBytes: expectedBytes(frame.meshes, passes.subarray(0, firstSorted * PASS_SIZE)),
  };
}

/** A line or point is binned as a rectangle with four vertices of its own, so it takes five times a triangle's room. */
const STROKE_BYTES = 220;

/** A shaded vertex, and half of a bin's entry, because half of a solid's triangles face away. */
const [VERTEX_BYTES, TRIANGLE_BYTES] = [32, 12];

/**
 * Meshes that share their indices hold many copies of a small shape, such as the markers of a map. Other meshes are not
 * counted, because most triangles of a large mesh are too small to be binned.
 */
function expectedBytes(meshes: readonly FrameMesh[], passes: Int32Array): number {
  const counts = meshes.map((mesh, i) => {
    if (mesh.primitive !== 'triangles') return STROKE_BYTES * primitiveCount(mesh);
    const isRepeat = i > 0 && mesh.indices.buffer === meshes[i - 1].indices.buffer;
    return isRepeat ? (VERTEX_BYTES * mesh.positions.length) / 3 + TRIANGLE_BYTES * primitiveCount(mesh) : 0;
  });
  let sum = 0;
  for (let word = PASS_MESH; word < passes.length; word += PASS_SIZE) sum += counts[passes[word]];
  return sum;
}

/** Starting a pass costs about as much as this many triangles. */
const PASS_WEIGHT = 8;

/**
 * Divides a range of passes into jobs of at most CHUNK_PRIMITIVES primitives. Returns the words of their JOB_
 * records.
 */
function planJobs(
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
    for (let chunk = 0; chunk * at.CHUNK_PRIMITIVES < count; chunk++) {
      const chunkWeight = Math.min(at.CHUNK_PRIMITIVES, count - chunk * at.CHUNK_PRIMITIVES) + PASS_WEIGHT;
      if (weight + chunkWeight > at.CHUNK_PRIMITIVES) {
        jobs.push(pass, chunk, 0, 0);
        weight = 0;
      }
      jobs[jobs.length - 2]++;
      weight += chunkWeight;
    }
  }
  return jobs;
}

/** Links each job of a single chunk to the last such job that has the same chunk, mesh and matrix. */
function linkJobs(jobs: Uint32Array, passes: Int32Array): void {
  const links = new Uint16Array(jobs.buffer);
  const lastJobs = new Map<string, number>();
  for (let job = 0; job < jobs.byteLength; job += at.JOB_SIZE) {
    const [pass, chunk, chunkCount] = jobs.subarray(job / 4);
    if (chunkCount > 1) continue;
    const key = [chunk, passes[pass * PASS_SIZE + PASS_MESH], passes[pass * PASS_SIZE + PASS_MATRIX]].join();
    const last = lastJobs.get(key) ?? job;
    const distance = (job - last) / at.JOB_SIZE;
    if (distance <= 0xffff)
      links[(last + at.JOB_TO_NEXT) / 2] = links[(job + at.JOB_TO_PREVIOUS) / 2] = distance;
    lastJobs.set(key, job);
  }
}
