// What the GPU back end needs for physically based paints. It loads when a Frame first has one.
import { MAP_ROLES } from '../../scene/physical/surface.js';
import type { Frame, Surface } from '../frame/frame.js';
import { VIEW_SIZE } from '../physical/layout.js';
import { featuresOf, surfaceRecordsOf, viewRecordOf } from '../physical/records.js';
import { MOST_LEVELS, physicalShader } from './physical-shader.js';

export { physicalShader };

/** The constants that `physicalShader` needs. They let the compiler drop the features that a surface lacks. */
export function variantOf(surface: Surface): string {
  const roles = MAP_ROLES.map((role) => surface.roles[role] ?? 0);
  return `const FEATURES = ${featuresOf(surface)}u; const ROLES = array<u32, ${roles.length}>(${roles.join()});`;
}

/** The contents of the three buffers that the shader binds after a Frame's own. */
export function physicalArrays(frame: Frame): Float32Array[] {
  const view = new Float32Array(VIEW_SIZE + 16 + 4 * MOST_LEVELS);
  view.set(viewRecordOf(frame));
  view.set(frame.projection, VIEW_SIZE);
  let start = 0;
  frame.environment?.map.sizes.forEach((size, level) => {
    view.set([size, start], VIEW_SIZE + 16 + 4 * level);
    start += size * size;
  });
  return [view, surfaceRecordsOf(frame), frame.environment?.map.texels ?? new Float32Array(0)];
}
