// Samples the prefiltered environment, whose layout ../../../frame/frame.ts describes.
import { VIEW_ENVIRONMENT_COLOR, VIEW_LAST_LEVEL, VIEW_ROTATION } from '../../../physical/layout';
import { DRAW_ENVIRONMENT_LEVELS, DRAW_PHYSICAL_VIEW } from '../../records';
import { loadPairs } from '../bilinear';
import { floatAt, vectorAt } from '../pass';
import {
  dot,
  evenLanes,
  floats,
  ints,
  lane0,
  lane1,
  lane2,
  lane3,
  mad,
  oddLanes,
  saturate,
  splatAt,
} from '../simd';
import { unzip } from './fragments';
import { add, div, greater, lesser, mix, mul, sub, timesSign } from './math';

// The place of four directions in the octahedral map, from 0 to just under 1.
let mapX = f32x4(0, 0, 0, 0);
let mapY = f32x4(0, 0, 0, 0);
// The RGB so far, for each of the four lanes.
let color0 = f32x4(0, 0, 0, 0);
let color1 = f32x4(0, 0, 0, 0);
let color2 = f32x4(0, 0, 0, 0);
let color3 = f32x4(0, 0, 0, 0);

// @inline
export function hasEnvironment(): bool {
  return floatAt(DRAW_PHYSICAL_VIEW, VIEW_LAST_LEVEL) > 0;
}

// @inline
function rotated(x: v128, y: v128, z: v128, axis: i32): v128 {
  const rotation = DRAW_PHYSICAL_VIEW + 4 * VIEW_ROTATION;
  return dot(x, y, z, splatAt(rotation, axis), splatAt(rotation, 4 + axis), splatAt(rotation, 8 + axis));
}

// @inline
function toMap(coordinate: v128): v128 {
  return lesser(saturate(mad(coordinate, floats(0.5), floats(0.5))), floats(0.99999));
}

/** Finds where directions in view space, of any length, lie in the map. */
// @inline
function aim(viewX: v128, viewY: v128, viewZ: v128): void {
  const x = rotated(viewX, viewY, viewZ, 0);
  const y = rotated(viewX, viewY, viewZ, 1);
  const z = rotated(viewX, viewY, viewZ, 2);
  const scale = div(floats(1), add(add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z)));
  // The lower half of the octahedron folds outwards, into the map's corners.
  const fold = greater(f32x4.neg(y), floats(0));
  mapX = toMap(mul(add(x, timesSign(fold, x)), scale));
  mapY = toMap(mul(add(z, timesSign(fold, z)), scale));
}

// @inline
function bilinear(upper: usize, lower: usize, across: v128, down: v128): v128 {
  const top = mix(v128.load(upper), v128.load(upper + 16), across);
  return mix(top, mix(v128.load(lower), v128.load(lower + 16), across), down);
}

/** Samples each lane's level, given its size and address. The result replaces the colours, or is mixed into them. */
// @inline
function sampleLevels(sizes: v128, addresses: v128, isFirst: bool, share: v128): void {
  const last = f32x4.convert_i32x4_s(i32x4.sub(sizes, ints(1)));
  const x = mul(mapX, last);
  const y = mul(mapY, last);
  const column = i32x4.trunc_sat_f32x4_s(x);
  const row = i32x4.trunc_sat_f32x4_s(y);
  const across = sub(x, f32x4.convert_i32x4_s(column));
  const down = sub(y, f32x4.convert_i32x4_s(row));
  const upper = i32x4.add(addresses, i32x4.shl(i32x4.add(i32x4.mul(row, sizes), column), 4));
  const lower = i32x4.add(upper, i32x4.shl(sizes, 4));
  const first = bilinear(
    i32x4.extract_lane(upper, 0),
    i32x4.extract_lane(lower, 0),
    lane0(across),
    lane0(down),
  );
  const second = bilinear(
    i32x4.extract_lane(upper, 1),
    i32x4.extract_lane(lower, 1),
    lane1(across),
    lane1(down),
  );
  const third = bilinear(
    i32x4.extract_lane(upper, 2),
    i32x4.extract_lane(lower, 2),
    lane2(across),
    lane2(down),
  );
  const fourth = bilinear(
    i32x4.extract_lane(upper, 3),
    i32x4.extract_lane(lower, 3),
    lane3(across),
    lane3(down),
  );
  color0 = isFirst ? first : mix(color0, first, lane0(share));
  color1 = isFirst ? second : mix(color1, second, lane1(share));
  color2 = isFirst ? third : mix(color2, third, lane2(share));
  color3 = isFirst ? fourth : mix(color3, fourth, lane3(share));
}

// @inline
function findChannels(): void {
  const tint = vectorAt(DRAW_PHYSICAL_VIEW, VIEW_ENVIRONMENT_COLOR);
  unzip(mul(color0, tint), mul(color1, tint), mul(color2, tint), mul(color3, tint));
}

// @inline
function sampleLevelsAt(records: v128, isFirst: bool, share: v128): void {
  const low = loadPairs(i32x4.extract_lane(records, 0), i32x4.extract_lane(records, 1));
  const high = loadPairs(i32x4.extract_lane(records, 2), i32x4.extract_lane(records, 3));
  sampleLevels(evenLanes(low, high), oddLanes(low, high), isFirst, share);
}

/** Finds the light from four directions, blurred for a roughness. Red, green and blue are left as by `interpolate`. */
export function findRadiance(x: v128, y: v128, z: v128, roughness: v128): void {
  aim(x, y, z);
  const lastLevel = splatAt(DRAW_PHYSICAL_VIEW, VIEW_LAST_LEVEL);
  const level = mul(lesser(saturate(roughness), floats(0.99999)), lastLevel);
  const sharper = i32x4.trunc_sat_f32x4_s(level);
  const records = i32x4.add(i32x4.shl(sharper, 3), ints(DRAW_ENVIRONMENT_LEVELS));
  const share = sub(level, f32x4.convert_i32x4_s(sharper));
  sampleLevelsAt(records, true, share);
  sampleLevelsAt(i32x4.add(records, ints(8)), false, share);
  findChannels();
}

/** Finds in the same way the light that a white matte surface with these normals reflects. */
export function findIrradiance(x: v128, y: v128, z: v128): void {
  aim(x, y, z);
  const record = DRAW_ENVIRONMENT_LEVELS + 8 * <i32>floatAt(DRAW_PHYSICAL_VIEW, VIEW_LAST_LEVEL);
  sampleLevels(splatAt(record, 0), splatAt(record, 1), true, floats(0));
  findChannels();
}
