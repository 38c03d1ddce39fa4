// Samples the current triangle's maps at the listed quads, and multiplies the quads' colours by them.
import { CUT, MAP_CUT } from '../../frame/layout';
import { TEXTURE_LEVEL_COUNT, TEXTURE_NEAREST, TILE_SIZE } from '../records';
import { sampleAnisotropic } from './anisotropic';
import { LOOKUP_SIZE, LOOKUP_SUM, LOOKUP_U, LOOKUP_V, sampleOnce } from './bilinear';
import { STATE_PAINT } from './bins';
import { levelOf } from './mip-levels';
import { mapCountOf, mapOf, textureOf } from './pass';
import { quadX, quadY, interpolate, squareBits } from './quads';
import { ints, splatAt } from './simd';
import { hasTrait, IS_SMALL, passFlags, passState } from './triangles';
import { inverseWInterpolant, varyingAt, varyingOverW, wAt } from './varyings';
import { COLORS, LOOKUPS, workspace } from './workspace';

/**
 * Neighbouring quads share their choice of mip levels and taps while w changes by less than this fraction among
 * them.
 */
const MAX_W_CHANGE: f32 = 0.1;

function findCoordinates(varying: i32, quads: usize, count: i32): void {
  const uOverW = varyingOverW(varying);
  const vOverW = varyingOverW(varying + 1);
  const inverseW = inverseWInterpolant;
  let lookup = workspace + LOOKUPS;
  const end = quads + (count << 2);
  do {
    const quad = load<usize>(quads);
    const x = quadX(quad);
    const y = quadY(quad);
    const w = wAt(inverseW, x, y);
    v128.store(lookup + LOOKUP_U, varyingAt(uOverW, x, y, w));
    v128.store(lookup + LOOKUP_V, varyingAt(vOverW, x, y, w));
    v128.store(lookup + LOOKUP_SUM, ints(0));
    v128.store(lookup + LOOKUP_SUM + 16, ints(0));
    lookup += LOOKUP_SIZE;
  } while ((quads += 4) < end);
}

/** The side of the largest square of pixels around a quad in which w changes by less than MAX_W_CHANGE. */
// @inline
function sharedFootprintSide(quad: usize): i32 {
  const interpolant = inverseWInterpolant;
  const change = abs(f32x4.extract_lane(interpolant, 0)) + abs(f32x4.extract_lane(interpolant, 1));
  const reach =
    (MAX_W_CHANGE * f32x4.extract_lane(interpolate(interpolant, quadX(quad), quadY(quad)), 0)) / change;
  return 1 << (31 - clz(min(max(<i32>reach, 2), TILE_SIZE)));
}

/** Samples runs of neighbouring quads, each run with the footprint of its middle quad. */
function filterRuns(texture: usize, quads: usize, count: i32): void {
  const lookups = workspace + LOOKUPS;
  for (let start = 0; start < count;) {
    const quad = load<usize>(quads + (start << 2));
    const side = sharedFootprintSide(quad);
    let end = side >= (hasTrait(IS_SMALL) ? 8 : TILE_SIZE) ? count : start + 1;
    while (end < count && !((quad ^ load<usize>(quads + (end << 2))) & squareBits(side))) end++;
    const middle = lookups + ((start + end) >> 1) * LOOKUP_SIZE;
    const u = load<f32>(middle, LOOKUP_U);
    const v = load<f32>(middle, LOOKUP_V);
    const ux = load<f32>(middle, LOOKUP_U + 4) - u;
    const vx = load<f32>(middle, LOOKUP_V + 4) - v;
    const uy = load<f32>(middle, LOOKUP_U + 8) - u;
    const vy = load<f32>(middle, LOOKUP_V + 8) - v;
    sampleAnisotropic(texture, lookups + start * LOOKUP_SIZE, lookups + end * LOOKUP_SIZE, ux, vx, uy, vy);
    start = end;
  }
}

// @inline
function insideCut(map: usize, u: v128, v: v128): v128 {
  return v128.and(
    v128.and(f32x4.ge(u, splatAt(map, MAP_CUT)), f32x4.ge(v, splatAt(map, MAP_CUT + 1))),
    v128.and(f32x4.le(u, splatAt(map, MAP_CUT + 2)), f32x4.le(v, splatAt(map, MAP_CUT + 3))),
  );
}

/**
 * Multiplies two pixels' texture colours by their shaded colours. `doubled` repeats each byte, which scales 255 to
 * 65535.
 */
// @inline
function modulated(sum: v128, doubled: v128): v128 {
  const levels = i16x8.q15mulr_sat_s(sum, i16x8.shr_u(doubled, 1));
  return i16x8.q15mulr_sat_s(levels, i16x8.splat(256));
}

/**
 * Samples a map at the listed quads, with the two varyings from number `varying` on as its coordinates. The
 * workspace's lookups receive the coordinates and the colours.
 */
// @inline
export function sampleMap(map: usize, varying: i32, quads: usize, count: i32): void {
  const texture = textureOf(map);
  const lookups = workspace + LOOKUPS;
  const nearest = load<bool>(texture, TEXTURE_NEAREST);
  findCoordinates(varying, quads, count);
  if (load<i32>(texture, TEXTURE_LEVEL_COUNT) > 1) filterRuns(texture, quads, count);
  else sampleOnce(texture, levelOf(texture, 0), lookups, lookups + count * LOOKUP_SIZE, nearest);
}

/** Multiplies the workspace's colours by the colours that `sampleMap` found. */
// @inline
function multiplyColors(map: usize, count: i32): void {
  const cut = (passFlags & CUT) != 0;
  let lookup = workspace + LOOKUPS;
  let colors = workspace + COLORS;
  const end = lookup + count * LOOKUP_SIZE;
  do {
    const color = v128.load(colors);
    const upper = i8x16.shuffle(color, color, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const lower = i8x16.shuffle(color, color, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    const top = modulated(v128.load(lookup + LOOKUP_SUM), upper);
    const bottom = modulated(v128.load(lookup + LOOKUP_SUM + 16), lower);
    let result = i8x16.shuffle(top, bottom, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    if (cut)
      result = v128.and(result, insideCut(map, v128.load(lookup + LOOKUP_U), v128.load(lookup + LOOKUP_V)));
    v128.store(colors, result);
    colors += 16;
  } while ((lookup += LOOKUP_SIZE) < end);
}

/** Multiplies the workspace's colours for the listed quads by each of the current paint's maps. */
export function applyMaps(quads: usize, count: i32): void {
  const paint = load<usize>(passState, STATE_PAINT);
  for (let index = 0; index < mapCountOf(paint); index++) {
    const map = mapOf(paint, index);
    sampleMap(map, 2 * index, quads, count);
    multiplyColors(map, count);
  }
}
