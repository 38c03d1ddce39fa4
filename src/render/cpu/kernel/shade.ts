// Computes a triangle's colour at the centres of the pixels of listed quads.
import { TEXTURED } from './pass';
import { quadX, quadY, rampAt, upperX, upperY } from './quads';
import { box, vertexA, vertexB, vertexC, rampThrough, style, weightB, weightC } from './setup';
import { floats, ints, lane0, lane1, lane2, lane3, mad } from './simd';
import { applyTexture, prepareTexturing } from './texturing';
import { COLOR_UNIT, COLORS, VERTEX_COLOR, VERTEX_INVERSE_W, workspace } from './workspace';

/** Linear colours have this many steps to a level. */
const LINEAR_SHIFT = 6;
/** Beyond this many levels a pixel, the colour just outside the triangle would overflow. */
const STEEPEST_LINEAR: f32 = 128;

/** Whether every pixel gets `flatColor`. */
export let isFlat = false;
export let flatColor = i32x4(0, 0, 0, 0);
/** Whether the linear colours below are the whole of the shading. */
export let isLinear = false;
let needsPerspective = false;

// Where perspective changes nothing visible, colours are interpolated in 16-bit integers.
let linearStart = i16x8(0, 0, 0, 0, 0, 0, 0, 0);
export let linearStepX = i16x8(0, 0, 0, 0, 0, 0, 0, 0);
export let linearStepY = i16x8(0, 0, 0, 0, 0, 0, 0, 0);

// Ramps of each channel over w, and of 1/w.
let redRamp = f32x4(0, 0, 0, 0);
let greenRamp = f32x4(0, 0, 0, 0);
let blueRamp = f32x4(0, 0, 0, 0);
let alphaRamp = f32x4(0, 0, 0, 0);
let inverseWRamp = f32x4(0, 0, 0, 0);

/** RGBA in levels, plus the half that makes truncation round. */
// @inline
function colorOf(vertex: usize): v128 {
  const color = f32x4.convert_i32x4_s(v128.load16x4_u(vertex, VERTEX_COLOR));
  return mad(color, floats(1 / COLOR_UNIT), floats(0.5));
}

/** From RGBA in the vertices' units to linear colours for two pixels. Adding this constant rounds a float. */
// @inline
function toLinear(color: v128): v128 {
  const fixed = f32x4.add(color, floats(<f32>(3 << 22) * 2));
  return i16x8.shuffle(fixed, fixed, 0, 2, 4, 6, 8, 10, 12, 14);
}

function preparePerspective(): void {
  const wa = v128.load32_splat(vertexA + VERTEX_INVERSE_W);
  const wb = v128.load32_splat(vertexB + VERTEX_INVERSE_W);
  const wc = v128.load32_splat(vertexC + VERTEX_INVERSE_W);
  const a = f32x4.mul(colorOf(vertexA), wa);
  const b = f32x4.mul(colorOf(vertexB), wb);
  const c = f32x4.mul(colorOf(vertexC), wc);
  redRamp = rampThrough(lane0(a), lane0(b), lane0(c));
  greenRamp = rampThrough(lane1(a), lane1(b), lane1(c));
  blueRamp = rampThrough(lane2(a), lane2(b), lane2(c));
  alphaRamp = rampThrough(lane3(a), lane3(b), lane3(c));
  inverseWRamp = rampThrough(wa, wb, wc);
}

/** Prepares linear colours, and tells whether they are good enough. */
// @inline
function prepareLinear(first: v128, second: v128, third: v128): bool {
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

  // Ignoring perspective errs by at most a quarter of the colours' range times the spread of w.
  const wa = v128.load32_splat(vertexA + VERTEX_INVERSE_W);
  const wb = v128.load32_splat(vertexB + VERTEX_INVERSE_W);
  const wc = v128.load32_splat(vertexC + VERTEX_INVERSE_W);
  const leastW = i32x4.min_s(wa, i32x4.min_s(wb, wc));
  const spreadW = f32x4.sub(i32x4.max_s(wa, i32x4.max_s(wb, wc)), leastW);
  const range = f32x4.add(f32x4.abs(toB), f32x4.abs(toC));
  const curved = f32x4.gt(f32x4.mul(range, spreadW), f32x4.mul(leastW, floats(COLOR_UNIT)));
  const steep = f32x4.gt(f32x4.add(f32x4.abs(stepX), f32x4.abs(stepY)), floats(STEEPEST_LINEAR * COLOR_UNIT));
  return !v128.any_true(v128.or(curved, steep));
}

/** A vertex's colour as a linear one, plus the half level that makes truncation round. */
// @inline
function linearOf(color: v128): v128 {
  return i16x8.avgr_u(color, i16x8.splat(<i16>COLOR_UNIT / 2 - 1));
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

/** Call once for a triangle, before painting with it. */
// @inline
export function prepareShading(): void {
  const first = load<u64>(vertexA + VERTEX_COLOR);
  const second = load<u64>(vertexB + VERTEX_COLOR);
  const third = load<u64>(vertexC + VERTEX_COLOR);
  const constant = ((first ^ second) | (first ^ third)) == 0;
  let linear = true;
  if (constant) {
    const start = linearOf(i64x2.splat(first));
    linearStart = start;
    linearStepX = linearStepY = ints(0);
    flatColor = linearColor(start, ints(0));
  } else {
    linear = prepareLinear(i64x2.splat(first), i64x2.splat(second), i64x2.splat(third));
    if (!linear) preparePerspective();
  }
  const textured = (style & TEXTURED) != 0;
  needsPerspective = !linear;
  isFlat = constant && !textured;
  isLinear = linear && !textured;
  if (textured) prepareTexturing();
}

function shadeLinear(quads: usize, count: i32): void {
  let colors = workspace + COLORS;
  const end = quads + (count << 2);
  do {
    v128.store(colors, linearColor(linearAt(load<usize>(quads)), linearStepY));
    colors += 16;
  } while ((quads += 4) < end);
}

// @inline
function levelsAt(ramp: v128, x: v128, y: v128, w: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(rampAt(ramp, x, y), w));
}

function shadePerspective(quads: usize, count: i32): void {
  const red = redRamp;
  const green = greenRamp;
  const blue = blueRamp;
  const alpha = alphaRamp;
  const inverseW = inverseWRamp;
  let colors = workspace + COLORS;
  const end = quads + (count << 2);
  do {
    const x = quadX(load<usize>(quads));
    const y = quadY(load<usize>(quads));
    const w = f32x4.div(floats(1), rampAt(inverseW, x, y));
    const channels = i8x16.narrow_i16x8_u(
      i16x8.narrow_i32x4_s(levelsAt(red, x, y, w), levelsAt(green, x, y, w)),
      i16x8.narrow_i32x4_s(levelsAt(blue, x, y, w), levelsAt(alpha, x, y, w)),
    );
    v128.store(colors, i8x16.swizzle(channels, i8x16(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)));
    colors += 16;
  } while ((quads += 4) < end);
}

/** Fills the workspace's colours for one or more quads. */
// @inline
export function shade(quads: usize, count: i32): void {
  if (needsPerspective) shadePerspective(quads, count);
  else shadeLinear(quads, count);
  if (style & TEXTURED) applyTexture(quads, count);
}
