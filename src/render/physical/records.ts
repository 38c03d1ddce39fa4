// Packs a Frame's physically based parts into the records of layout.ts, which both back ends upload.
import { linearOf } from '../../math/color.js';
import { Matrix3D } from '../../math/index.js';
import { MAP_ROLES } from '../../scene/physical/surface.js';
import type { Frame, Surface } from '../frame/frame.js';
import * as layout from './layout.js';

/** The camera is the point that a projection takes infinitely far in front of the near plane. */
function eyeOf(projection: Float32Array): number[] {
  const inverse = Matrix3D.from(projection).inverse;
  return inverse ? Array.from(inverse.elements.slice(8, 12), (value) => -value) : [0, 0, 0, 1];
}

/** A Frame's view record. */
export function viewRecordOf(frame: Frame): Float32Array {
  const { environment, exposure = 1, physicalAmbient = frame.ambient } = frame;
  const record = new Float32Array(layout.VIEW_SIZE);
  const eye = eyeOf(frame.projection);
  const length = Math.hypot(...eye);
  record.set(
    eye.map((value) => value / length),
    layout.VIEW_EYE,
  );
  record.set(physicalAmbient.map(linearOf), layout.VIEW_AMBIENT);
  record[layout.VIEW_EXPOSURE] = exposure;
  if (!environment) return record;
  for (let index = 0; index < 9; index++)
    record[layout.VIEW_ROTATION + index + Math.floor(index / 3)] = environment.rotation[index];
  record.set(environment.color, layout.VIEW_ENVIRONMENT_COLOR);
  record[layout.VIEW_LAST_LEVEL] = environment.map.sizes.length - 1;
  return record;
}

/** A surface's value of SURFACE_FEATURES. */
export function featuresOf(surface: Surface): number {
  return (
    MAP_ROLES.reduce((sum, role, index) => (role in surface.roles ? sum | (1 << index) : sum), 0) |
    (surface.hasBackdrop ? 1 << layout.ROLE_BACKDROP : 0) |
    (surface.isUnlit ? layout.IS_UNLIT : 0) |
    (surface.alphaMode === 'Mask' ? layout.IS_MASKED : 0) |
    (surface.alphaMode === 'Blend' ? layout.IS_BLENDED : 0) |
    (surface.clearcoat > 0 ? layout.HAS_CLEARCOAT : 0) |
    (surface.sheenColor.some(Boolean) ? layout.HAS_SHEEN : 0) |
    (surface.emissive.some(Boolean) ? layout.HAS_EMISSION : 0) |
    (surface.hasBrushMap ? layout.HAS_BRUSH_MAP : 0)
  );
}

function writeSurface(record: Float32Array, surface: Surface): void {
  const reflectance = ((surface.ior - 1) / (surface.ior + 1)) ** 2;
  record.set([...surface.baseColor, surface.alpha], layout.SURFACE_BASE_COLOR);
  record.set(surface.emissive, layout.SURFACE_EMISSIVE);
  record[layout.SURFACE_ALPHA_CUTOFF] = surface.alphaCutoff;
  record.set(
    surface.specularColor.map((channel) => channel * reflectance),
    layout.SURFACE_REFLECTANCE,
  );
  record[layout.SURFACE_SPECULAR] = surface.specular;
  record.set(surface.sheenColor, layout.SURFACE_SHEEN_COLOR);
  record[layout.SURFACE_SHEEN_ROUGHNESS] = surface.sheenRoughness;
  record.set(surface.absorption, layout.SURFACE_ABSORPTION);
  record[layout.SURFACE_THICKNESS] = surface.thickness;
  record[layout.SURFACE_METALLIC] = surface.metallic;
  record[layout.SURFACE_ROUGHNESS] = surface.roughness;
  record[layout.SURFACE_NORMAL_SCALE] = surface.normalScale;
  record[layout.SURFACE_OCCLUSION_STRENGTH] = surface.occlusionStrength;
  record[layout.SURFACE_CLEARCOAT] = surface.clearcoat;
  record[layout.SURFACE_CLEARCOAT_ROUGHNESS] = surface.clearcoatRoughness;
  record[layout.SURFACE_CLEARCOAT_NORMAL_SCALE] = surface.clearcoatNormalScale;
  record[layout.SURFACE_TRANSMISSION] = surface.transmission;
  record[layout.SURFACE_IOR] = surface.ior;
  record[layout.SURFACE_FEATURES] = featuresOf(surface);
  MAP_ROLES.forEach((role, index) => (record[layout.SURFACE_ROLES + index] = surface.roles[role] ?? 0));
  record[layout.SURFACE_ROLES + layout.ROLE_BACKDROP] = surface.maps.length;
}

const packed = new WeakMap<Frame['surfaces'], Float32Array>();

/** A surface record for each of a Frame's paints. Frames with the same surfaces get the same array. */
export function surfaceRecordsOf({ surfaces }: Frame): Float32Array {
  const known = packed.get(surfaces);
  if (known) return known;
  const records = new Float32Array(layout.SURFACE_SIZE * surfaces.length);
  surfaces.forEach((surface, index) => {
    if (surface) writeSurface(records.subarray(layout.SURFACE_SIZE * index), surface);
  });
  packed.set(surfaces, records);
  return records;
}
