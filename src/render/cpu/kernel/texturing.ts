// Multiplies the colours of listed quads by a triangle's texture.
import { PAINT_CUT, CUT } from '../../frame/layout';
import { TEXTURE_LEVEL_COUNT, TEXTURE_NEAREST, TILE_SIZE } from '../records';
import { LOOK_PAINT } from './bins';
import { LOOKUP_SIZE, LOOKUP_SUM, LOOKUP_U, LOOKUP_V, sampleOnce } from './filter';
import { filter } from './footprint';
import { textureOf } from './pass';
import { quadX, quadY, rampAt, squareBits } from './quads';
import { isSmall, look, rampThrough, style, vertexA, vertexB, vertexC } from './setup';
import { floats, ints, spread } from './simd';
import { levelOf } from './texels';
import { COLORS, LOOKUPS, VERTEX_INVERSE_W, VERTEX_U, VERTEX_V, workspace } from './workspace';

/** Quads share a footprint where w changes by less than this share among them. */
const GENTLE_CHANGE: f32 = 0.1;

// Ramps of u/w, v/w and 1/w.
let uRamp = f32x4(0, 0, 0, 0);
let vRamp = f32x4(0, 0, 0, 0);
let inverseWRamp = f32x4(0, 0, 0, 0);

// @inline
function rampOverW(field: i32, a: v128, b: v128, c: v128): v128 {
  return rampThrough(
    f32x4.mul(v128.load32_splat(vertexA + field), a),
    f32x4.mul(v128.load32_splat(vertexB + field), b),
    f32x4.mul(v128.load32_splat(vertexC + field), c),
  );
}

export function prepareTexturing(): void {
  const a = v128.load32_splat(vertexA + VERTEX_INVERSE_W);
  const b = v128.load32_splat(vertexB + VERTEX_INVERSE_W);
  const c = v128.load32_splat(vertexC + VERTEX_INVERSE_W);
  uRamp = rampOverW(VERTEX_U, a, b, c);
  vRamp = rampOverW(VERTEX_V, a, b, c);
  inverseWRamp = rampThrough(a, b, c);
}

function findCoordinates(quads: usize, count: i32): void {
  const uOverW = uRamp;
  const vOverW = vRamp;
  const inverseW = inverseWRamp;
  let lookup = workspace + LOOKUPS;
  const end = quads + (count << 2);
  do {
    const quad = load<usize>(quads);
    const x = quadX(quad);
    const y = quadY(quad);
    const w = f32x4.div(floats(1), rampAt(inverseW, x, y));
    v128.store(lookup + LOOKUP_U, f32x4.mul(rampAt(uOverW, x, y), w));
    v128.store(lookup + LOOKUP_V, f32x4.mul(rampAt(vOverW, x, y), w));
    v128.store(lookup + LOOKUP_SUM, ints(0));
    v128.store(lookup + LOOKUP_SUM + 16, ints(0));
    lookup += LOOKUP_SIZE;
  } while ((quads += 4) < end);
}

/** The side of the largest square around a quad that is gentle enough for one footprint. */
// @inline
function gentleSide(quad: usize): i32 {
  const ramp = inverseWRamp;
  const change = abs(f32x4.extract_lane(ramp, 0)) + abs(f32x4.extract_lane(ramp, 1));
  const reach = (GENTLE_CHANGE * f32x4.extract_lane(rampAt(ramp, quadX(quad), quadY(quad)), 0)) / change;
  return 1 << (31 - clz(min(max(<i32>reach, 2), TILE_SIZE)));
}

/** Filters runs of quads that lie close together, each with the footprint of its middle one. */
function filterRuns(texture: usize, quads: usize, count: i32): void {
  const lookups = workspace + LOOKUPS;
  for (let start = 0; start < count;) {
    const quad = load<usize>(quads + (start << 2));
    const side = gentleSide(quad);
    let end = side >= (isSmall ? 8 : TILE_SIZE) ? count : start + 1;
    while (end < count && !((quad ^ load<usize>(quads + (end << 2))) & squareBits(side))) end++;
    const middle = lookups + ((start + end) >> 1) * LOOKUP_SIZE;
    const u = load<f32>(middle, LOOKUP_U);
    const v = load<f32>(middle, LOOKUP_V);
    const ux = load<f32>(middle, LOOKUP_U + 4) - u;
    const vx = load<f32>(middle, LOOKUP_V + 4) - v;
    const uy = load<f32>(middle, LOOKUP_U + 8) - u;
    const vy = load<f32>(middle, LOOKUP_V + 8) - v;
    filter(texture, lookups + start * LOOKUP_SIZE, lookups + end * LOOKUP_SIZE, ux, vx, uy, vy);
    start = end;
  }
}

// @inline
function insideCut(paint: usize, u: v128, v: v128): v128 {
  return v128.and(
    v128.and(f32x4.ge(u, spread(paint, PAINT_CUT)), f32x4.ge(v, spread(paint, PAINT_CUT + 1))),
    v128.and(f32x4.le(u, spread(paint, PAINT_CUT + 2)), f32x4.le(v, spread(paint, PAINT_CUT + 3))),
  );
}

/** `doubled` has each byte of two colours twice, which makes 255 the largest 16-bit number. */
// @inline
function modulated(sum: v128, doubled: v128): v128 {
  const levels = i16x8.q15mulr_sat_s(sum, i16x8.shr_u(doubled, 1));
  return i16x8.q15mulr_sat_s(levels, i16x8.splat(256));
}

export function applyTexture(quads: usize, count: i32): void {
  const paint = load<usize>(look, LOOK_PAINT);
  const texture = textureOf(paint);
  const cut = (style & CUT) != 0;
  let lookup = workspace + LOOKUPS;
  let colors = workspace + COLORS;
  const end = lookup + count * LOOKUP_SIZE;
  findCoordinates(quads, count);
  if (load<i32>(texture, TEXTURE_LEVEL_COUNT) > 1) filterRuns(texture, quads, count);
  else sampleOnce(texture, levelOf(texture, 0), lookup, end, load<bool>(texture, TEXTURE_NEAREST));
  do {
    const color = v128.load(colors);
    const upper = i8x16.shuffle(color, color, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const lower = i8x16.shuffle(color, color, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    const top = modulated(v128.load(lookup + LOOKUP_SUM), upper);
    const bottom = modulated(v128.load(lookup + LOOKUP_SUM + 16), lower);
    let result = i8x16.shuffle(top, bottom, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    if (cut)
      result = v128.and(result, insideCut(paint, v128.load(lookup + LOOKUP_U), v128.load(lookup + LOOKUP_V)));
    v128.store(colors, result);
    colors += 16;
  } while ((lookup += LOOKUP_SIZE) < end);
}
