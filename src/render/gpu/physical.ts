// What the GPU back end needs for physically based paints, light at each pixel and shadows. It loads on first use.
import { MAP_ROLES } from '../../scene/physical/surface.js';
import type { Frame, Surface } from '../frame/frame.js';
import { KEEPS_VERTEX_LIGHT, LIT_PER_PIXEL, PHYSICAL } from '../frame/layout.js';
import { VIEW_SIZE } from '../physical/layout.js';
import { featuresOf, surfaceRecordsOf, viewRecordOf } from '../physical/records.js';
import { MAX_LEVELS, physicalShader } from './physical-shader.js';
import { pixelLightingShader } from './pixel-lighting-shader.js';

/**
 * The WGSL constants that a pass's shader is specialised with. They let the compiler drop the features that the pass
 * lacks. `paint` is the paint's index, and `flags` include the derived ones.
 */
export function variantOf(frame: Frame, paint: number, flags: number): string {
  const shadows = `const HAS_SHADOWS = ${frame.shading !== undefined};`;
  if (flags & LIT_PER_PIXEL)
    return `${shadows} const KEEPS_VERTEX_LIGHT = ${(flags & KEEPS_VERTEX_LIGHT) !== 0};`;
  if (!(flags & PHYSICAL)) return '';
  const surface = frame.surfaces[paint] as Surface;
  const roles = MAP_ROLES.map((role) => surface.roles[role] ?? 0);
  return `${shadows} const FEATURES = ${featuresOf(surface)}u; const ROLES = array<u32, ${roles.length}>(${roles.join()});`;
}

/** The shader for a variant that is not empty. */
export function shaderOf(variant: string, mapCount: number): string {
  return variant + (variant.includes('KEEPS_VERTEX_LIGHT') ? pixelLightingShader : physicalShader)(mapCount);
}

/** The contents of the four buffers that the shader binds after a Frame's own. */
export function physicalArrays(frame: Frame): Float32Array[] {
  const view = new Float32Array(VIEW_SIZE + 16 + 4 * MAX_LEVELS);
  view.set(viewRecordOf(frame));
  view.set(frame.projection, VIEW_SIZE);
  let start = 0;
  frame.environment?.map.sizes.forEach((size, level) => {
    view.set([size, start], VIEW_SIZE + 16 + 4 * level);
    start += size * size;
  });
  const none = new Float32Array(0);
  return [view, surfaceRecordsOf(frame), frame.environment?.map.texels ?? none, frame.shadows ?? none];
}
