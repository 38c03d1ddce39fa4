// Perspective-correct colours, in floats.
import { quadX, quadY, rampAt } from './quads';
import { rampThrough, vertexA, vertexB, vertexC } from './setup';
import { floats, lane0, lane1, lane2, lane3, mad } from './simd';
import { COLOR_UNIT, COLORS, VERTEX_COLOR, VERTEX_INVERSE_W, workspace } from './workspace';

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

export function preparePerspective(): void {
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

// @inline
function levelsAt(ramp: v128, x: v128, y: v128, w: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(rampAt(ramp, x, y), w));
}

export function shadePerspective(quads: usize, count: i32): void {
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
