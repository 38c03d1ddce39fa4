import { type Frame, type PixelBox, reverseDepth } from '../frame/frame.js';
import { LIGHT_SIZE, PASS_SIZE } from '../frame/layout.js';
import { drawOrderOf } from '../frame/draw-order.js';
import type { Heap } from './heap.js';
import { planJobs } from './jobs.js';
import * as at from './records.js';
import type { Uploads } from './uploads.js';

/** A frame's jobs, in the kernel's memory. */
export interface Jobs {
  readonly address: number;
  readonly count: number;
  /** The jobs from this one on are blended far to near. */
  readonly firstSorted: number;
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
  return {
    address: heap.hold(at.DRAW_JOBS, jobs),
    count: jobs.byteLength / at.JOB_SIZE,
    firstSorted: inOrder.byteLength / at.JOB_SIZE,
  };
}
