// Samples the prefiltered environment, whose layout ../../../frame/frame.ts describes.
import { VIEW_ENVIRONMENT_COLOR, VIEW_LAST_LEVEL, VIEW_ROTATION } from '../../../physical/layout';
import { DRAW_ENVIRONMENT_LEVELS, DRAW_PHYSICAL_VIEW } from '../../records';
import { floatAt, vectorAt } from '../pass';
import { dot, floats, ints, lane0, lane1, lane2, lane3, mad, splatAt, zipHigh, zipLow } from '../simd';
import { add, div, greater, lesser, mul, sub, timesSign } from './math';

// What `sampleEnvironment` found: the light from the mirror direction, and what a white matte surface reflects.
export let radianceRed = f32x4(0, 0, 0, 0);
export let radianceGreen = f32x4(0, 0, 0, 0);
export let radianceBlue = f32x4(0, 0, 0, 0);
export let irradianceRed = f32x4(0, 0, 0, 0);
export let irradianceGreen = f32x4(0, 0, 0, 0);
export let irradianceBlue = f32x4(0, 0, 0, 0);

const ALMOST_ONE: f32 = 0.99999;

// @inline
export function hasEnvironment(): bool {
  return floatAt(DRAW_PHYSICAL_VIEW, VIEW_LAST_LEVEL) > 0;
}

// @inline
function laneOf(vector: v128, lane: i32): v128 {
  return lane == 0 ? lane0(vector) : lane == 1 ? lane1(vector) : lane == 2 ? lane2(vector) : lane3(vector);
}

// @inline
function addressIn(addresses: v128, lane: i32): usize {
  if (lane == 0) return i32x4.extract_lane(addresses, 0);
  if (lane == 1) return i32x4.extract_lane(addresses, 1);
  return lane == 2 ? i32x4.extract_lane(addresses, 2) : i32x4.extract_lane(addresses, 3);
}

/** Coordinate number `axis` of directions in view space, in the environment's space. */
// @inline
function rotated(x: v128, y: v128, z: v128, axis: i32): v128 {
  const fromX = laneOf(vectorAt(DRAW_PHYSICAL_VIEW, VIEW_ROTATION), axis);
  const fromY = laneOf(vectorAt(DRAW_PHYSICAL_VIEW, VIEW_ROTATION + 4), axis);
  return dot(x, y, z, fromX, fromY, laneOf(vectorAt(DRAW_PHYSICAL_VIEW, VIEW_ROTATION + 8), axis));
}

/** Where directions lie along the octahedral map's x or z, from 0 to just under 1. `other` is the remaining one of those. */
// @inline
function unfolded(along: v128, y: v128, other: v128): v128 {
  const scale = div(floats(0.5), add(add(f32x4.abs(along), f32x4.abs(other)), f32x4.abs(y)));
  // The lower half of the octahedron folds outwards, into the map's corners.
  const folded = add(along, timesSign(greater(f32x4.neg(y), floats(0)), along));
  return lesser(greater(mad(folded, scale, floats(0.5)), floats(0)), floats(ALMOST_ONE));
}

// The weighted sum of texels for each of the four lanes, as RGB.
let color0 = f32x4(0, 0, 0, 0);
let color1 = f32x4(0, 0, 0, 0);
let color2 = f32x4(0, 0, 0, 0);
let color3 = f32x4(0, 0, 0, 0);

// @inline
function weighted(lane: i32, upper: v128, lower: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const above = addressIn(upper, lane);
  const below = addressIn(lower, lane);
  const top = mad(v128.load(above), laneOf(a, lane), mul(v128.load(above + 16), laneOf(b, lane)));
  return add(top, mad(v128.load(below), laneOf(c, lane), mul(v128.load(below + 16), laneOf(d, lane))));
}

/** Takes `share` of a bilinear sample from each lane's level, given its size and address. */
// @inline
function sampleLevels(
  mapX: v128,
  mapY: v128,
  sizes: v128,
  addresses: v128,
  share: v128,
  isFirst: bool,
): void {
  const last = f32x4.convert_i32x4_s(i32x4.sub(sizes, ints(1)));
  const x = mul(mapX, last);
  const y = mul(mapY, last);
  const column = i32x4.trunc_sat_f32x4_s(x);
  const row = i32x4.trunc_sat_f32x4_s(y);
  const pitch = i32x4.shl(sizes, 4);
  const upper = i32x4.add(i32x4.mul(row, pitch), i32x4.add(addresses, i32x4.shl(column, 4)));
  const lower = i32x4.add(upper, pitch);
  const across = sub(x, f32x4.convert_i32x4_s(column));
  const below = mul(sub(y, f32x4.convert_i32x4_s(row)), share);
  const above = sub(share, below);
  const b = mul(above, across);
  const a = sub(above, b);
  const d = mul(below, across);
  const c = sub(below, d);
  const first = weighted(0, upper, lower, a, b, c, d);
  const second = weighted(1, upper, lower, a, b, c, d);
  const third = weighted(2, upper, lower, a, b, c, d);
  const fourth = weighted(3, upper, lower, a, b, c, d);
  color0 = isFirst ? first : add(color0, first);
  color1 = isFirst ? second : add(color1, second);
  color2 = isFirst ? third : add(color2, third);
  color3 = isFirst ? fourth : add(color3, fourth);
}

/** Channel number `channel` of the four lanes' colours, times the environment's colour. */
// @inline
function channelOfColors(channel: i32): v128 {
  const even = channel < 2 ? zipLow(color0, color2) : zipHigh(color0, color2);
  const odd = channel < 2 ? zipLow(color1, color3) : zipHigh(color1, color3);
  const tint = laneOf(vectorAt(DRAW_PHYSICAL_VIEW, VIEW_ENVIRONMENT_COLOR), channel);
  return mul(channel & 1 ? zipHigh(even, odd) : zipLow(even, odd), tint);
}

// The places in the map of the mirror directions and of the normals. They are all found before any is used, so that
// the processor can overlap their divisions.
let mirrorX = f32x4(0, 0, 0, 0);
let mirrorY = f32x4(0, 0, 0, 0);
let normalX = f32x4(0, 0, 0, 0);
let normalY = f32x4(0, 0, 0, 0);

/** Samples the light from directions of any length, blurred for a roughness, and if `isMatte` the light around normals. */
// @inline
export function sampleEnvironment(
  x: v128,
  y: v128,
  z: v128,
  roughness: v128,
  isMatte: bool,
  nx: v128,
  ny: v128,
  nz: v128,
): void {
  const turnedX = rotated(x, y, z, 0);
  const turnedY = rotated(x, y, z, 1);
  const turnedZ = rotated(x, y, z, 2);
  mirrorX = unfolded(turnedX, turnedY, turnedZ);
  mirrorY = unfolded(turnedZ, turnedY, turnedX);
  if (isMatte) {
    const facingX = rotated(nx, ny, nz, 0);
    const facingY = rotated(nx, ny, nz, 1);
    const facingZ = rotated(nx, ny, nz, 2);
    normalX = unfolded(facingX, facingY, facingZ);
    normalY = unfolded(facingZ, facingY, facingX);
  }

  const lastLevel = splatAt(DRAW_PHYSICAL_VIEW, VIEW_LAST_LEVEL);
  const level = mul(lesser(greater(roughness, floats(0)), floats(ALMOST_ONE)), lastLevel);
  const sharper = i32x4.trunc_sat_f32x4_s(level);
  const share = sub(level, f32x4.convert_i32x4_s(sharper));
  // Each vector holds the size and address of a lane's sharper level, and then of the next level.
  const records = i32x4.add(i32x4.shl(sharper, 3), ints(DRAW_ENVIRONMENT_LEVELS));
  const first = v128.load(addressIn(records, 0));
  const second = v128.load(addressIn(records, 1));
  const third = v128.load(addressIn(records, 2));
  const fourth = v128.load(addressIn(records, 3));
  const lowEven = zipLow(first, third);
  const lowOdd = zipLow(second, fourth);
  const highEven = zipHigh(first, third);
  const highOdd = zipHigh(second, fourth);
  sampleLevels(
    mirrorX,
    mirrorY,
    zipLow(lowEven, lowOdd),
    zipHigh(lowEven, lowOdd),
    sub(floats(1), share),
    true,
  );
  sampleLevels(mirrorX, mirrorY, zipLow(highEven, highOdd), zipHigh(highEven, highOdd), share, false);
  radianceRed = channelOfColors(0);
  radianceGreen = channelOfColors(1);
  radianceBlue = channelOfColors(2);
  if (!isMatte) return;

  const record = v128.load64_zero(DRAW_ENVIRONMENT_LEVELS + 8 * <i32>f32x4.extract_lane(lastLevel, 0));
  sampleLevels(normalX, normalY, lane0(record), lane1(record), floats(1), true);
  irradianceRed = channelOfColors(0);
  irradianceGreen = channelOfColors(1);
  irradianceBlue = channelOfColors(2);
}
