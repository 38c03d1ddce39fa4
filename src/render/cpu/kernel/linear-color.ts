// Interpolates colours linearly on the screen, in 16-bit fixed point. This serves most small triangles, for which
// perspective correction changes nothing visible. A vector holds the RGBA of two pixels side by side.
//
// Without multisampling, a colour is only used inside its triangle, so it stays in range, and its level is its high
// byte. With multisampling, a pixel's centre may lie outside the triangle. The colour is then signed and has half the
// scale, which leaves room for values that must be clamped.
import { upperX, upperY } from './quads';
import {
  floats,
  greatestOf,
  highBytes,
  highHalves,
  ints,
  leastOf,
  lowHalves,
  mad,
  zipHigh,
  zipLow,
} from './simd';
import {
  CORNER_A,
  CORNER_B,
  CORNER_BLUE_ALPHA,
  CORNER_C,
  CORNER_INVERSE_W,
  CORNER_RED_GREEN,
  FIELD,
  IS_CONSTANT,
  IS_LINEAR,
  TRIANGLE_COLOR,
  TRIANGLE_WEIGHT_B,
  TRIANGLE_WEIGHT_C,
} from './triangles';
import { COLOR_UNIT } from './workspace';

/** A triangle is not linear if its colour may change by more colour steps than this in a pixel. */
const STEEPEST_LINEAR: f32 = 256;
/** Nor is it linear if ignoring perspective may move its colour by more colour steps than this. */
const GREATEST_ERROR: f32 = 0.5;
/** Added to a float, this leaves its nearest integer in the low bits. Half of it leaves twice that integer. */
const TO_INTEGER = <f32>(3 << 22);

// A colour takes two words, so these fields have two words for each triangle.
const COLOR_START = TRIANGLE_COLOR;
export const COLOR_STEP_X = TRIANGLE_COLOR + 2 * FIELD;
export const COLOR_STEP_Y = TRIANGLE_COLOR + 4 * FIELD;

// @inline
function colorAddress(at: usize, field: usize): usize {
  return at + (at & (FIELD - 1)) + field;
}

/** One of a triangle's colour fields, for two pixels. */
// @inline
export function colorField(at: usize, field: usize): v128 {
  return v128.load64_splat(colorAddress(at, field));
}

// @inline
function storeColors(group: usize, field: usize, redGreen: v128, blueAlpha: v128): void {
  v128.store(colorAddress(group, field), zipLow(redGreen, blueAlpha));
  v128.store(colorAddress(group, field + 16), zipHigh(redGreen, blueAlpha));
}

/** A vertex's colour as a linear colour, plus half a colour step so that truncation rounds. */
// @inline
function linearOf(color: v128, multisampled: bool): v128 {
  const rounding = i16x8.add(color, i16x8.splat(<i16>COLOR_UNIT / 2));
  return i16x8.add(rounding, multisampled ? i16x8.splat(-128 * <i16>COLOR_UNIT) : rounding);
}

/** Gives a triangle one colour, which is four bytes. */
// @inline
export function useConstantColor(at: usize, pixel: u32, multisampled: bool): void {
  const color = i16x8.mul(i16x8.extend_low_i8x16_u(ints(pixel)), i16x8.splat(<i16>COLOR_UNIT));
  v128.store64_lane(colorAddress(at, COLOR_START), linearOf(color, multisampled), 0);
  store<u64>(colorAddress(at, COLOR_STEP_X), 0);
  store<u64>(colorAddress(at, COLOR_STEP_Y), 0);
}

/** The differences between two vertices' colours in one channel, as floats. The channel is in the low or high halves. */
// @inline
function difference(from: v128, to: v128, high: bool): v128 {
  const exponent = i16x8.splat(0x4b00);
  if (high) return f32x4.sub(highHalves(to, exponent), highHalves(from, exponent));
  return f32x4.sub(lowHalves(to, exponent), lowHalves(from, exponent));
}

/** The change in two channels for a change in the weights, as linear colours. */
// @inline
// prettier-ignore
function changeOf(a: v128, b: v128, c: v128, ofB: v128, ofC: v128, toFixed: v128): v128 {
  const low = mad(difference(a, b, false), ofB, f32x4.mul(difference(a, c, false), ofC));
  const high = mad(difference(a, b, true), ofB, f32x4.mul(difference(a, c, true), ofC));
  return lowHalves(f32x4.add(low, toFixed), f32x4.add(high, toFixed));
}

// @inline
function rangeOf(a: v128, b: v128, c: v128): v128 {
  return i16x8.sub(i16x8.max_u(a, i16x8.max_u(b, c)), i16x8.min_u(a, i16x8.min_u(b, c)));
}

/**
 * Fills the colour fields for a group of triangles whose weights are set up, and returns their traits. The steps are
 * rounded, so the colours are made exact at pixel `x`, `y`, which should be the middle of the triangle.
 */
// @inline
export function setUpColors(group: usize, x: v128, y: v128, multisampled: bool): v128 {
  const rgA = v128.load(group + (CORNER_A + CORNER_RED_GREEN));
  const rgB = v128.load(group + (CORNER_B + CORNER_RED_GREEN));
  const rgC = v128.load(group + (CORNER_C + CORNER_RED_GREEN));
  const baA = v128.load(group + (CORNER_A + CORNER_BLUE_ALPHA));
  const baB = v128.load(group + (CORNER_B + CORNER_BLUE_ALPHA));
  const baC = v128.load(group + (CORNER_C + CORNER_BLUE_ALPHA));
  const ranges = i16x8.max_u(rangeOf(rgA, rgB, rgC), rangeOf(baA, baB, baC));
  const rgFirst = linearOf(rgA, multisampled);
  const baFirst = linearOf(baA, multisampled);
  if (!v128.any_true(ranges)) {
    storeColors(group, COLOR_START, rgFirst, baFirst);
    storeColors(group, COLOR_STEP_X, ranges, ranges);
    storeColors(group, COLOR_STEP_Y, ranges, ranges);
    return ints(IS_CONSTANT | IS_LINEAR);
  }

  const xOfB = v128.load(group + TRIANGLE_WEIGHT_B);
  const xOfC = v128.load(group + TRIANGLE_WEIGHT_C);
  const yOfB = v128.load(group + (TRIANGLE_WEIGHT_B + FIELD));
  const yOfC = v128.load(group + (TRIANGLE_WEIGHT_C + FIELD));
  const toFixed = floats(multisampled ? TO_INTEGER : TO_INTEGER / 2);
  const rgX = changeOf(rgA, rgB, rgC, xOfB, xOfC, toFixed);
  const baX = changeOf(baA, baB, baC, xOfB, xOfC, toFixed);
  const rgY = changeOf(rgA, rgB, rgC, yOfB, yOfC, toFixed);
  const baY = changeOf(baA, baB, baC, yOfB, yOfC, toFixed);
  storeColors(group, COLOR_STEP_X, rgX, baX);
  storeColors(group, COLOR_STEP_Y, rgY, baY);

  const floatX = f32x4.convert_i32x4_s(x);
  const floatY = f32x4.convert_i32x4_s(y);
  const ofB = mad(xOfB, floatX, mad(yOfB, floatY, v128.load(group + (TRIANGLE_WEIGHT_B + 2 * FIELD))));
  const ofC = mad(xOfC, floatX, mad(yOfC, floatY, v128.load(group + (TRIANGLE_WEIGHT_C + 2 * FIELD))));
  const xs = lowHalves(x, x);
  const ys = lowHalves(y, y);
  const rgMiddle = i16x8.add(rgFirst, changeOf(rgA, rgB, rgC, ofB, ofC, toFixed));
  const baMiddle = i16x8.add(baFirst, changeOf(baA, baB, baC, ofB, ofC, toFixed));
  storeColors(
    group,
    COLOR_START,
    i16x8.sub(i16x8.sub(rgMiddle, i16x8.mul(rgX, xs)), i16x8.mul(rgY, ys)),
    i16x8.sub(i16x8.sub(baMiddle, i16x8.mul(baX, xs)), i16x8.mul(baY, ys)),
  );

  // The error from ignoring perspective is at most a quarter of the colour's range times the relative range of 1/w.
  const range = f32x4.convert_i32x4_s(i32x4.shr_u(i16x8.max_u(ranges, lowHalves(ranges, ranges)), 16));
  const wa = v128.load(group + (CORNER_A + CORNER_INVERSE_W));
  const wb = v128.load(group + (CORNER_B + CORNER_INVERSE_W));
  const wc = v128.load(group + (CORNER_C + CORNER_INVERSE_W));
  const leastW = leastOf(wa, wb, wc);
  const bend = f32x4.mul(range, f32x4.sub(greatestOf(wa, wb, wc), leastW));
  const slope = f32x4.add(
    f32x4.add(f32x4.abs(xOfB), f32x4.abs(yOfB)),
    f32x4.add(f32x4.abs(xOfC), f32x4.abs(yOfC)),
  );
  const isLinear = v128.and(
    f32x4.le(bend, f32x4.mul(leastW, floats(4 * GREATEST_ERROR * COLOR_UNIT))),
    f32x4.le(f32x4.mul(range, slope), floats(STEEPEST_LINEAR * COLOR_UNIT)),
  );
  return v128.or(v128.and(isLinear, ints(IS_LINEAR)), v128.and(i32x4.eq(ranges, ints(0)), ints(IS_CONSTANT)));
}

/** A triangle's linear colours at a quad's upper two pixels, given its steps. */
// @inline
export function linearAt(at: usize, quad: usize, stepX: v128, stepY: v128): v128 {
  const start = i16x8.add(colorField(at, COLOR_START), i16x8.mul(stepX, upperX(quad)));
  return i16x8.add(start, i16x8.mul(stepY, upperY(quad)));
}

/** A quad's pixels, from the linear colours of its upper and lower rows. */
// @inline
export function linearPixels(upper: v128, lower: v128, multisampled: bool): v128 {
  if (!multisampled) return highBytes(upper, lower);
  return v128.xor(highBytes(i16x8.add_sat_s(upper, upper), i16x8.add_sat_s(lower, lower)), i8x16.splat(-128));
}

/** The pixels of a triangle whose colour is constant. */
// @inline
export function constantPixels(at: usize, multisampled: bool): v128 {
  const color = colorField(at, COLOR_START);
  return linearPixels(color, color, multisampled);
}
