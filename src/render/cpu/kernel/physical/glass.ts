// Transmission: finds what shows through a surface. ../../../physical/backdrop.ts has drawn the scene without its
// glass, and each fragment reads that picture where its refracted ray leaves the glass.
import {
  ROLE_BACKDROP,
  ROLE_THICKNESS,
  SURFACE_ABSORPTION,
  SURFACE_IOR,
  SURFACE_THICKNESS,
} from '../../../physical/layout';
import { DRAW_PROJECTION } from '../../records';
import { power } from '../power';
import { dot, floats, mad, splatAt } from '../simd';
import * as at from './geometry';
import { sampleBackdrop, sampled, timesMap } from './maps';
import { add, clamped, div, mul, oneMinus, square, sub, toLinear } from './math';
import { determinant, factor } from './surface';

/** The blur behind fully rough glass, as a share of the picture's height. */
const MAX_BLUR: f32 = 0.2;

/** How far the refracted ray travels inside the glass, in view space. */
let thickness = f32x4(0, 0, 0, 0);

// @inline
function projected(x: v128, y: v128, z: v128, axis: i32): v128 {
  const column = DRAW_PROJECTION + 4 * axis;
  return add(dot(x, y, z, splatAt(column, 0), splatAt(column, 4), splatAt(column, 8)), splatAt(column, 12));
}

/** Samples the backdrop for the current normals. */
export function lookThrough(roughness: v128): void {
  const modelScale = power(floats(abs(determinant)), floats(1.0 / 3));
  thickness = mul(timesMap(factor(SURFACE_THICKNESS), ROLE_THICKNESS, 1), modelScale);
  // Snell's law gives the ray's direction, as a sum of the view vector and the normal.
  const ratio = div(floats(1), factor(SURFACE_IOR));
  const cosine = clamped(at.viewCosine);
  const insideCosine = f32x4.sqrt(oneMinus(mul(square(ratio), oneMinus(square(cosine)))));
  const ofNormal = mul(sub(mul(ratio, cosine), insideCosine), thickness);
  const ofView = f32x4.neg(mul(ratio, thickness));
  const x = mad(at.normalX, ofNormal, mad(at.viewX, ofView, at.positionX));
  const y = mad(at.normalY, ofNormal, mad(at.viewY, ofView, at.positionY));
  const z = mad(at.normalZ, ofNormal, mad(at.viewZ, ofView, at.positionZ));
  const w = projected(x, y, z, 3);
  // With an index of 1, even a rough surface scatters nothing.
  const scattering = clamped(mad(factor(SURFACE_IOR), floats(2), floats(-2)));
  const blur = mul(mul(square(roughness), scattering), floats(MAX_BLUR));
  sampleBackdrop(div(projected(x, y, z, 0), w), div(projected(x, y, z, 1), w), blur);
}

/** How transparent the backdrop is. */
// @inline
export function backdropClearness(): v128 {
  return clamped(oneMinus(sampled(ROLE_BACKDROP, 3)));
}

/** A channel of the light that comes through the glass. A transparent backdrop counts as white. */
// @inline
export function lightBehind(channel: i32): v128 {
  const kept = power(floats(0.5), mul(thickness, factor(SURFACE_ABSORPTION + channel)));
  return mul(kept, toLinear(add(sampled(ROLE_BACKDROP, channel), backdropClearness())));
}
