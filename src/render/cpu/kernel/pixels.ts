// Arithmetic on four premultiplied RGBA pixels. To multiply them, they are split into two vectors of
// 16-bit lanes: red with blue, and green with alpha.
import { floats, ints } from './simd';

/** Channel number `index` of four RGBA colours, from 0 to 1. */
// @inline
export function channelOf(colors: v128, index: i32): v128 {
  return f32x4.mul(
    f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(colors, 8 * index), ints(255))),
    floats(1.0 / 255),
  );
}

// @inline
function redBlue(pixels: v128): v128 {
  return v128.and(pixels, i16x8.splat(255));
}

// @inline
function greenAlpha(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

/** Interleaves the low bytes of the 16-bit lanes of a and b. */
// @inline
function join(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 2, 18, 4, 20, 6, 22, 8, 24, 10, 26, 12, 28, 14, 30);
}

/** The low 16 bits of each 32-bit lane, in both of its halves. */
// @inline
function twice(values: v128): v128 {
  return i16x8.shuffle(values, values, 0, 8, 2, 10, 4, 12, 6, 14);
}

/** From 0..255 to the 0..32767 by which `q15mulr` multiplies. */
// @inline
function toFactor(channels: v128): v128 {
  return i16x8.shr_u(join(channels, channels), 1);
}

/** One minus alpha: the fraction of what is beneath that shows through each pixel, as a factor for `over`. */
// @inline
export function transmittance(pixels: v128): v128 {
  return toFactor(twice(i32x4.shr_u(v128.not(pixels), 24)));
}

/** Source-over. A source without alpha is simply added, which is how additive passes blend. */
// @inline
export function over(source: v128, sourceTransmittance: v128, beneath: v128): v128 {
  const kept = join(
    i16x8.q15mulr_sat_s(redBlue(beneath), sourceTransmittance),
    i16x8.q15mulr_sat_s(greenAlpha(beneath), sourceTransmittance),
  );
  return i8x16.add_sat_u(source, kept);
}

/** (a + b + c + d + 2) / 4 for each byte. Averaging twice rounds up twice, so the excess is subtracted. */
// @inline
export function average(a: v128, b: v128, c: v128, d: v128): v128 {
  const first = i8x16.avgr_u(a, b);
  const second = i8x16.avgr_u(c, d);
  const excess = v128.and(v128.or(v128.xor(a, b), v128.xor(c, d)), v128.xor(first, second));
  return i8x16.sub(i8x16.avgr_u(first, second), v128.and(excess, i8x16.splat(1)));
}
