// Computes a triangle's colour at the centres of the pixels of listed quads.
import { TEXTURED } from './pass';
import { quadX, quadY, rampAt, upperX, upperY } from './quads';
import { box, cornerValue, rampThrough, style, triangle, weightB, weightC } from './setup';
import { floats, lane0, lane1, lane2, lane3, mad, roundToInts } from './simd';
import { applyTexture, prepareTexturing } from './texturing';
import { COLOR_UNIT, COLORS, VERTEX_COLOR, VERTEX_INVERSE_W, VERTEX_SIZE, workspace } from './workspace';

// Three ways to interpolate the vertices' colours, cheapest first.
const CONSTANT = 0;
/** In 16-bit integers, where perspective changes nothing visible. */
const LINEAR = 1;
const PERSPECTIVE = 2;

/** Linear colours have this many steps to a level. */
const LINEAR_SHIFT = 6;
/** Beyond this many levels a pixel, the colour just outside the triangle would overflow. */
const STEEPEST_LINEAR: f32 = 128;

let method = CONSTANT;
/** Whether every pixel gets `flatColor`, so that nothing needs shading. */
export let isFlat = false;
export let flatColor = i32x4(0, 0, 0, 0);

let linearStart = i16x8(0, 0, 0, 0, 0, 0, 0, 0);
let linearStepX = i16x8(0, 0, 0, 0, 0, 0, 0, 0);
let linearStepY = i16x8(0, 0, 0, 0, 0, 0, 0, 0);

// Ramps of each channel over w, and of 1/w.
let redRamp = f32x4(0, 0, 0, 0);
let greenRamp = f32x4(0, 0, 0, 0);
let blueRamp = f32x4(0, 0, 0, 0);
let alphaRamp = f32x4(0, 0, 0, 0);
let inverseWRamp = f32x4(0, 0, 0, 0);

/** RGBA in levels, plus the half that makes truncation round. */
// @inline
function cornerColor(corner: i32): v128 {
  const color = f32x4.convert_i32x4_s(v128.load16x4_u(triangle + corner * VERTEX_SIZE, VERTEX_COLOR));
  return mad(color, floats(1 / COLOR_UNIT), floats(0.5));
}

/** RGBA in levels, as fixed-point numbers for two pixels. */
// @inline
function toLinear(color: v128): v128 {
  const fixed = roundToInts(f32x4.mul(color, floats(<f32>(1 << LINEAR_SHIFT))));
  return i16x8.shuffle(fixed, fixed, 0, 2, 4, 6, 8, 10, 12, 14);
}

function preparePerspective(): void {
  const wa = cornerValue(0, VERTEX_INVERSE_W);
  const wb = cornerValue(1, VERTEX_INVERSE_W);
  const wc = cornerValue(2, VERTEX_INVERSE_W);
  const a = f32x4.mul(cornerColor(0), wa);
  const b = f32x4.mul(cornerColor(1), wb);
  const c = f32x4.mul(cornerColor(2), wc);
  method = PERSPECTIVE;
  redRamp = rampThrough(lane0(a), lane0(b), lane0(c));
  greenRamp = rampThrough(lane1(a), lane1(b), lane1(c));
  blueRamp = rampThrough(lane2(a), lane2(b), lane2(c));
  alphaRamp = rampThrough(lane3(a), lane3(b), lane3(c));
  inverseWRamp = rampThrough(wa, wb, wc);
}

// @inline
function prepareGradient(): void {
  const a = cornerColor(0);
  const toB = f32x4.sub(cornerColor(1), a);
  const toC = f32x4.sub(cornerColor(2), a);
  const stepX = mad(toB, lane0(weightB), f32x4.mul(toC, lane0(weightC)));
  const stepY = mad(toB, lane1(weightB), f32x4.mul(toC, lane1(weightC)));

  // Ignoring perspective errs by at most a quarter of the colours' range times the spread of w.
  const wa = cornerValue(0, VERTEX_INVERSE_W);
  const wb = cornerValue(1, VERTEX_INVERSE_W);
  const wc = cornerValue(2, VERTEX_INVERSE_W);
  const leastW = i32x4.min_s(wa, i32x4.min_s(wb, wc));
  const spreadW = f32x4.sub(i32x4.max_s(wa, i32x4.max_s(wb, wc)), leastW);
  const curved = f32x4.gt(f32x4.mul(f32x4.add(f32x4.abs(toB), f32x4.abs(toC)), spreadW), leastW);
  const steep = f32x4.gt(f32x4.add(f32x4.abs(stepX), f32x4.abs(stepY)), floats(STEEPEST_LINEAR));
  if (v128.any_true(v128.or(curved, steep))) {
    preparePerspective();
    return;
  }

  // The steps are rounded, so the colour is made exact at the middle of the box.
  const middle = i32x4.shr_s(i32x4.add(box, i32x4.shuffle(box, box, 2, 3, 4, 5)), 1);
  const at = f32x4.convert_i32x4_s(middle);
  const start = mad(toB, lane2(weightB), mad(toC, lane2(weightC), a));
  const color = toLinear(mad(stepX, lane0(at), mad(stepY, lane1(at), start)));
  const fixedX = toLinear(stepX);
  const fixedY = toLinear(stepY);
  const fromX = i16x8.mul(fixedX, i16x8.shuffle(middle, middle, 0, 0, 0, 0, 0, 0, 0, 0));
  const fromY = i16x8.mul(fixedY, i16x8.shuffle(middle, middle, 2, 2, 2, 2, 2, 2, 2, 2));
  method = LINEAR;
  linearStart = i16x8.sub(color, i16x8.add(fromX, fromY));
  linearStepX = fixedX;
  linearStepY = fixedY;
}

/** Call once for a triangle, before `shade`. */
// @inline
export function prepareShading(): void {
  const first = load<u64>(triangle, VERTEX_COLOR);
  const second = load<u64>(triangle, VERTEX_SIZE + VERTEX_COLOR);
  const third = load<u64>(triangle, 2 * VERTEX_SIZE + VERTEX_COLOR);
  const constant = ((first ^ second) | (first ^ third)) == 0;
  if (constant) {
    const levels = i16x8.q15mulr_sat_s(i64x2.splat(first), i16x8.splat(<i16>(32768 / <i32>COLOR_UNIT)));
    method = CONSTANT;
    flatColor = i8x16.narrow_i16x8_u(levels, levels);
  } else {
    prepareGradient();
  }
  isFlat = constant && !(style & TEXTURED);
  if (style & TEXTURED) prepareTexturing();
}

// @inline
function shadeLinear(quads: usize, count: i32): void {
  const start = linearStart;
  const stepX = linearStepX;
  const stepY = linearStepY;
  let colors = workspace + COLORS;
  const end = quads + (count << 2);
  do {
    const quad = load<usize>(quads);
    const upper = i16x8.add(start, i16x8.add(i16x8.mul(stepX, upperX(quad)), i16x8.mul(stepY, upperY(quad))));
    const lower = i16x8.add(upper, stepY);
    v128.store(
      colors,
      i8x16.narrow_i16x8_u(i16x8.shr_s(upper, LINEAR_SHIFT), i16x8.shr_s(lower, LINEAR_SHIFT)),
    );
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
  if (method == LINEAR) shadeLinear(quads, count);
  else if (method == PERSPECTIVE) shadePerspective(quads, count);
  else for (let index = 0; index < count; index++) v128.store(workspace + (index << 4), flatColor, COLORS);
  if (style & TEXTURED) applyTexture(quads, count);
}
