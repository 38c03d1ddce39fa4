import { floats, ints, mad } from './simd';

/** Computes log2 of positive numbers. The error is smallest near 1, where a high exponent would magnify it most. */
// @inline
function log2(value: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(value, floats(<f32>Math.SQRT1_2)), 23);
  const mantissa = i32x4.sub(value, i32x4.shl(exponent, 23));
  const t = f32x4.div(f32x4.sub(mantissa, floats(1)), f32x4.add(mantissa, floats(1)));
  const square = f32x4.mul(t, t);
  // The series of 2 atanh(t) / ln 2.
  const series = mad(mad(floats(0.577078), square, floats(0.9617967)), square, floats(2.8853901));
  return mad(series, t, f32x4.convert_i32x4_s(exponent));
}

// @inline
function exp2(value: v128): v128 {
  // The clamp keeps the result large enough that no product with it is a slow denormal number.
  const bounded = f32x4.pmin(floats(60), f32x4.pmax(floats(-60), value));
  const whole = f32x4.nearest(bounded);
  const t = f32x4.sub(bounded, whole);
  const tail = mad(mad(floats(0.0096181), t, floats(0.0555041)), t, floats(0.2402265));
  const series = mad(mad(tail, t, floats(0.6931472)), t, floats(1));
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
}

/** Computes max(0, base) to the power of `exponent`, to about four digits. */
// @inline
export function power(base: v128, exponent: v128): v128 {
  return exp2(f32x4.mul(log2(i32x4.max_s(base, ints(0x00800000))), exponent));
}
