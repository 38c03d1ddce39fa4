// Interpolates colours with perspective correction, in floats.
import { quadX, quadY, interpolate } from './quads';
import { floats, lane0, lane1, lane2, lane3, mad } from './simd';
import { interpolantThrough, vertexA, vertexB, vertexC } from './triangles';
import { COLOR_UNIT, COLORS, VERTEX_COLOR, VERTEX_INVERSE_W, workspace } from './workspace';

// The interpolants of each channel divided by w, and of 1/w.
let redInterpolant = f32x4(0, 0, 0, 0);
let greenInterpolant = f32x4(0, 0, 0, 0);
let blueInterpolant = f32x4(0, 0, 0, 0);
let alphaInterpolant = f32x4(0, 0, 0, 0);
let inverseWInterpolant = f32x4(0, 0, 0, 0);

/** A vertex's RGBA from 0 to 255, plus a half so that truncation rounds. */
// @inline
function colorOf(vertex: usize): v128 {
  const color = f32x4.convert_i32x4_s(v128.load16x4_u(vertex, VERTEX_COLOR));
  return mad(color, floats(1 / COLOR_UNIT), floats(0.5));
}

/** Computes the current triangle's colour interpolants. Call it once before `shadePerspective`. */
export function preparePerspective(): void {
  const wa = v128.load32_splat(vertexA + VERTEX_INVERSE_W);
  const wb = v128.load32_splat(vertexB + VERTEX_INVERSE_W);
  const wc = v128.load32_splat(vertexC + VERTEX_INVERSE_W);
  const a = f32x4.mul(colorOf(vertexA), wa);
  const b = f32x4.mul(colorOf(vertexB), wb);
  const c = f32x4.mul(colorOf(vertexC), wc);
  redInterpolant = interpolantThrough(lane0(a), lane0(b), lane0(c));
  greenInterpolant = interpolantThrough(lane1(a), lane1(b), lane1(c));
  blueInterpolant = interpolantThrough(lane2(a), lane2(b), lane2(c));
  alphaInterpolant = interpolantThrough(lane3(a), lane3(b), lane3(c));
  inverseWInterpolant = interpolantThrough(wa, wb, wc);
}

// @inline
function levelsAt(interpolant: v128, x: v128, y: v128, w: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(interpolate(interpolant, x, y), w));
}

/** Writes a colour to COLORS for each listed quad. */
export function shadePerspective(quads: usize, count: i32): void {
  const red = redInterpolant;
  const green = greenInterpolant;
  const blue = blueInterpolant;
  const alpha = alphaInterpolant;
  const inverseW = inverseWInterpolant;
  let colors = workspace + COLORS;
  const end = quads + (count << 2);
  do {
    const x = quadX(load<usize>(quads));
    const y = quadY(load<usize>(quads));
    const w = f32x4.div(floats(1), interpolate(inverseW, x, y));
    const channels = i8x16.narrow_i16x8_u(
      i16x8.narrow_i32x4_s(levelsAt(red, x, y, w), levelsAt(green, x, y, w)),
      i16x8.narrow_i32x4_s(levelsAt(blue, x, y, w), levelsAt(alpha, x, y, w)),
    );
    v128.store(colors, i8x16.swizzle(channels, i8x16(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)));
    colors += 16;
  } while ((quads += 4) < end);
}
