// Interpolates colours linearly on the screen, in 16-bit fixed point. This serves most small triangles, for which
// perspective correction changes nothing visible. A vector holds the RGBA of two pixels side by side.
import { upperX, upperY } from './quads';
import { box, vertexA, vertexB, vertexC, weightB, weightC } from './setup';
import { floats, ints, lane0, lane1, lane2, mad } from './simd';
import { COLOR_UNIT, VERTEX_INVERSE_W } from './workspace';

/**
 * A linear colour has 64 units to a colour step. That is half of COLOR_UNIT, which leaves room for values beyond
 * the triangle.
 */
const LINEAR_SHIFT = 6;
/** If the colour changed by more colour steps than this in a pixel, it would overflow just outside the triangle. */
const STEEPEST_LINEAR: f32 = 128;
/** Added to a float, this leaves half of it, rounded, in the low bits. */
const TO_HALF_INTEGER = <f32>(3 << 23);

export let linearStart = i16x8(0, 0, 0, 0, 0, 0, 0, 0);
export let linearStepX = i16x8(0, 0, 0, 0, 0, 0, 0, 0);
export let linearStepY = i16x8(0, 0, 0, 0, 0, 0, 0, 0);

/** Converts RGBA floats, in the vertices' units, to a linear colour. */
// @inline
function toLinear(color: v128): v128 {
  const fixed = f32x4.add(color, floats(TO_HALF_INTEGER));
  return i16x8.shuffle(fixed, fixed, 0, 2, 4, 6, 8, 10, 12, 14);
}

/** A vertex's colour as a linear colour, plus half a colour step so that truncation rounds. */
// @inline
function linearOf(color: v128): v128 {
  return i16x8.avgr_u(color, i16x8.splat(<i16>COLOR_UNIT / 2 - 1));
}

/** Sets up a linear colour that is the same at every pixel. */
// @inline
export function prepareConstant(color: v128): void {
  linearStart = linearOf(color);
  linearStepX = linearStepY = ints(0);
}

/** Sets up linear interpolation between the vertices' colours. Returns false if that would be visibly wrong. */
// @inline
export function prepareLinear(first: v128, second: v128, third: v128): bool {
  const toB = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(i16x8.sub(second, first)));
  const toC = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(i16x8.sub(third, first)));
  const ofB = weightB;
  const ofC = weightC;
  const stepX = mad(toB, lane0(ofB), f32x4.mul(toC, lane0(ofC)));
  const stepY = mad(toB, lane1(ofB), f32x4.mul(toC, lane1(ofC)));
  const fixedX = toLinear(stepX);
  const fixedY = toLinear(stepY);
  linearStepX = fixedX;
  linearStepY = fixedY;

  // The steps are rounded, so the colour is made exact at the middle of the box.
  const pixels = box;
  const middle = i16x8.avgr_u(pixels, i32x4.shuffle(pixels, pixels, 2, 3, 4, 5));
  const at = f32x4.convert_i32x4_s(middle);
  const toStart = mad(toB, lane2(ofB), f32x4.mul(toC, lane2(ofC)));
  const toMiddle = toLinear(mad(stepX, lane0(at), mad(stepY, lane1(at), toStart)));
  const fromX = i16x8.mul(fixedX, i16x8.shuffle(middle, middle, 0, 0, 0, 0, 0, 0, 0, 0));
  const fromY = i16x8.mul(fixedY, i16x8.shuffle(middle, middle, 2, 2, 2, 2, 2, 2, 2, 2));
  linearStart = i16x8.sub(i16x8.add(linearOf(first), toMiddle), i16x8.add(fromX, fromY));

  // The error from ignoring perspective is at most a quarter of a sum over the edges: the change in colour times
  // the relative change in 1/w.
  const wa = v128.load32_splat(vertexA + VERTEX_INVERSE_W);
  const wb = v128.load32_splat(vertexB + VERTEX_INVERSE_W);
  const wc = v128.load32_splat(vertexC + VERTEX_INVERSE_W);
  const leastW = i32x4.min_s(wa, i32x4.min_s(wb, wc));
  const bend = f32x4.add(
    f32x4.add(f32x4.abs(f32x4.mul(toB, f32x4.sub(wb, wa))), f32x4.abs(f32x4.mul(toC, f32x4.sub(wc, wa)))),
    f32x4.abs(f32x4.mul(f32x4.sub(toC, toB), f32x4.sub(wc, wb))),
  );
  const curved = f32x4.gt(bend, f32x4.mul(leastW, floats(2 * COLOR_UNIT)));
  const steep = f32x4.gt(f32x4.add(f32x4.abs(stepX), f32x4.abs(stepY)), floats(STEEPEST_LINEAR * COLOR_UNIT));
  return !v128.any_true(v128.or(curved, steep));
}

/** The linear colours of a quad's upper two pixels. */
// @inline
export function linearAt(quad: usize): v128 {
  const along = i16x8.add(i16x8.mul(linearStepX, upperX(quad)), i16x8.mul(linearStepY, upperY(quad)));
  return i16x8.add(linearStart, along);
}

/** A quad's pixels, from the linear colours of the upper two. */
// @inline
export function linearColor(upper: v128, stepY: v128): v128 {
  const lower = i16x8.add(upper, stepY);
  return i8x16.narrow_i16x8_u(i16x8.shr_s(upper, LINEAR_SHIFT), i16x8.shr_s(lower, LINEAR_SHIFT));
}
