// The area and the bounds of a triangle on the screen.
import { DRAW_LAST_PIXEL, DRAW_SAMPLE_REACH } from '../records';
import { evenLanes, ints } from './simd';

/** Twice the area of a triangle, positive if it is clockwise. Each corner is an x and a y. */
// @inline
export function areaOf(a: i64, b: i64, c: i64): i64 {
  return <i64>(<i32>(b - a)) * ((c >> 32) - (a >> 32)) - <i64>(<i32>(c - a)) * ((b >> 32) - (a >> 32));
}

/** Twice the signed area of the triangle between two vertices and a point. */
// @inline
export function areaTo(a: usize, b: usize, x: i32, y: i32): i64 {
  return areaOf(load<i64>(a), load<i64>(b), (<i64>(<u32>x)) | ((<i64>y) << 32));
}

/** The first and last pixels that a triangle may touch, from 0, 0 to `last`: x, y, x, y in 16-bit lanes. */
// @inline
export function pixelsUnder(a: v128, b: v128, c: v128, last: v128): v128 {
  const reach = v128.load32_splat(DRAW_SAMPLE_REACH);
  const least = i32x4.add(i32x4.min_s(a, i32x4.min_s(b, c)), i32x4.sub(ints(255), reach));
  const most = i32x4.add(i32x4.max_s(a, i32x4.max_s(b, c)), reach);
  const pixels = i16x8.narrow_i32x4_s(
    i32x4.max_s(i32x4.shr_s(least, 8), ints(0)),
    i32x4.min_s(i32x4.shr_s(most, 8), last),
  );
  return evenLanes(pixels, pixels);
}

/** The pixels of the band that a triangle may touch. */
// @inline
export function boxOf(a: usize, b: usize, c: usize): i64 {
  const last = v128.load64_zero(DRAW_LAST_PIXEL);
  return i64x2.extract_lane(pixelsUnder(v128.load(a), v128.load(b), v128.load(c), last), 0);
}

// @inline
export function isEmptyBox(box: i64): bool {
  const last = <i32>(box >> 32);
  return ((last | (last - <i32>box)) & 0x80008000) != 0;
}
