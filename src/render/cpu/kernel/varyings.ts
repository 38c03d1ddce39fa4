// Interpolates the current triangle's varyings with perspective correction. A varying divided by w is linear on
// the screen, and so is 1/w, so the value at a pixel is the quotient of two interpolants.
import { interpolate } from './quads';
import { floats } from './simd';
import { interpolantThrough, vertexA, vertexB, vertexC } from './triangles';
import { VARYING_INTERPOLANTS, VERTEX_INVERSE_W, VERTEX_VARYINGS, workspace } from './workspace';

export let inverseWInterpolant = f32x4(0, 0, 0, 0);

/** Call once for a triangle, before the functions below. */
export function prepareVaryings(count: i32): void {
  const a = v128.load32_splat(vertexA + VERTEX_INVERSE_W);
  const b = v128.load32_splat(vertexB + VERTEX_INVERSE_W);
  const c = v128.load32_splat(vertexC + VERTEX_INVERSE_W);
  inverseWInterpolant = interpolantThrough(a, b, c);
  for (let varying = 0; varying < count; varying++) {
    const field = VERTEX_VARYINGS + 4 * varying;
    const overW = interpolantThrough(
      f32x4.mul(v128.load32_splat(vertexA + field), a),
      f32x4.mul(v128.load32_splat(vertexB + field), b),
      f32x4.mul(v128.load32_splat(vertexC + field), c),
    );
    v128.store(workspace + VARYING_INTERPOLANTS + 16 * varying, overW);
  }
}

/** The interpolant of varying number `varying`, divided by w. */
// @inline
export function varyingOverW(varying: i32): v128 {
  return v128.load(workspace + VARYING_INTERPOLANTS + 16 * varying);
}

/** The w at four pixels. */
// @inline
export function wAt(inverseW: v128, x: v128, y: v128): v128 {
  return f32x4.div(floats(1), interpolate(inverseW, x, y));
}

/** A varying's value at four pixels, from `varyingOverW` and `wAt`. */
// @inline
export function varyingAt(overW: v128, x: v128, y: v128, w: v128): v128 {
  return f32x4.mul(interpolate(overW, x, y), w);
}
