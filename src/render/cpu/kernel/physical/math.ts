// Short names for arithmetic on four floats, so that the shading formulas read as formulas, and sRGB's two curves.
import { dot, floats, mad } from '../simd';

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// @inline
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

// @inline
export function oneMinus(value: v128): v128 {
  return sub(floats(1), value);
}

// @inline
export function square(value: v128): v128 {
  return mul(value, value);
}

// @inline
export function mix(from: v128, to: v128, share: v128): v128 {
  return mad(sub(to, from), share, from);
}

/** The greater of two numbers, of which at least one is not negative. Such floats compare as integers, which is quicker. */
// @inline
export function greater(a: v128, b: v128): v128 {
  return i32x4.max_s(a, b);
}

/** The lesser of two numbers, of which at least one is not negative. */
// @inline
export function lesser(a: v128, b: v128): v128 {
  return i32x4.min_s(a, b);
}

/** Clamps to 0..1. */
// @inline
export function clamped(value: v128): v128 {
  return lesser(greater(value, floats(0)), floats(1));
}

/** `value`, negated in the lanes where `sign` is negative. */
// @inline
export function timesSign(value: v128, sign: v128): v128 {
  return v128.xor(value, v128.and(sign, floats(-0.0)));
}

/** One over a vector's length. The result is finite for a zero vector, which therefore normalises to zero. */
// @inline
export function inverseLength(x: v128, y: v128, z: v128): v128 {
  return div(floats(1), f32x4.sqrt(greater(dot(x, y, z, x, y, z), floats(1e-36))));
}

/** From sRGB to linear light. The polynomial is within 0.2 of a colour step. */
// @inline
export function toLinear(encoded: v128): v128 {
  const cubic = mad(mad(floats(-0.102514), encoded, floats(0.500975)), encoded, floats(0.574603));
  const curve = mad(mad(cubic, encoded, floats(0.025757)), encoded, floats(0.00117));
  return v128.bitselect(mul(encoded, floats(1 / 12.92)), curve, f32x4.le(encoded, floats(0.04045)));
}

/** From linear light to sRGB, from 0 to 1. The sum of roots is within 0.3 of a colour step. */
// @inline
export function toSrgb(light: v128): v128 {
  const linear = clamped(light);
  const root = f32x4.sqrt(linear);
  const roots = mad(root, floats(0.812097), mad(f32x4.sqrt(root), floats(0.315688), floats(-0.080551)));
  const curve = mad(linear, floats(-0.047271), roots);
  return v128.bitselect(mul(linear, floats(12.92)), curve, f32x4.le(linear, floats(0.0031308)));
}
