// Copies what only physically based shading reads into the kernel's memory.
import type { Frame } from '../frame/frame.js';
import { surfaceRecordsOf, viewRecordOf } from '../physical/records.js';
import type { Heap } from './heap.js';
import * as at from './records.js';

/** The bytes of an environment's texel. */
const TEXEL_BYTES = 16;

/** Loads a Frame's view record, surfaces, shadows and environment. */
export function loadPhysical(heap: Heap, frame: Frame): void {
  heap.copyIn(at.DRAW_PHYSICAL_VIEW, viewRecordOf(frame));
  heap.hold(at.DRAW_SURFACES, surfaceRecordsOf(frame));
  if (frame.shadows) heap.hold(at.DRAW_SHADOWS, frame.shadows);
  else heap.write(at.DRAW_SHADOWS, 0);
  if (!frame.environment) return;
  const { sizes, texels } = frame.environment.map;
  let address = heap.hold(at.DRAW_ENVIRONMENT, texels);
  sizes.forEach((size, level) => {
    heap.copyIn(at.DRAW_ENVIRONMENT_LEVELS + 8 * level, Uint32Array.of(size, address));
    address += TEXEL_BYTES * size * size;
  });
}
