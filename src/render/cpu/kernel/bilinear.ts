// Takes one bilinear sample, or tap, from one mip level for each pixel in a run of quads.
import {
  LEVEL_HEIGHT,
  LEVEL_TEXELS,
  LEVEL_WIDTH,
  TEXTURE_WRAP_U,
  TEXTURE_WRAP_V,
  WRAP_CLAMP,
  WRAP_REPEAT,
} from '../records';
import { evenLanes, everyByte, floats, ints, lowHalves, mad, oddLanes } from './simd';

/** A lookup is a quad's working record: texture coordinates, the colour so far, and texel offsets and fractions. */
export const LOOKUP_SIZE = 96;
export const LOOKUP_U = 0;
export const LOOKUP_V = 16;
/** The RGBA of the upper two pixels and then the lower two, as 16-bit numbers with 128 units to a colour step. */
export const LOOKUP_SUM = 32;
const LOOKUP_OFFSETS = 64;
const LOOKUP_FRACTIONS = 80;

/** Added to a float, this leaves its nearest integer in the low bits. */
const TO_INTEGER: f32 = 8388608;

/** A texture coordinate, brought between 0 and 1 unless the texture clamps. */
// @inline
export function wrapped(coordinate: v128, wrap: i32): v128 {
  if (wrap == WRAP_CLAMP) return coordinate;
  if (wrap == WRAP_REPEAT) return f32x4.sub(coordinate, f32x4.floor(coordinate));
  const half = f32x4.nearest(f32x4.mul(coordinate, floats(0.5)));
  return f32x4.abs(f32x4.sub(coordinate, f32x4.add(half, half)));
}

/**
 * A coordinate in 1/256 texel from the centre of the border texel, added to TO_INTEGER. The clamping keeps even NaN
 * inside the texture.
 */
// @inline
export function toTexels(coordinate: v128, extent: v128): v128 {
  const least = floats(TO_INTEGER + 128);
  return i32x4.min_s(i32x4.max_s(mad(coordinate, extent, least), least), f32x4.add(extent, least));
}

/** Moves a result of `toTexels` to the centre of the texel that it lies in. */
// @inline
export function toNearestTexel(texels: v128, extent: v128): v128 {
  const last = f32x4.add(extent, floats(TO_INTEGER));
  return v128.andnot(i32x4.min_s(i32x4.add(texels, ints(128)), last), ints(255));
}

/** Two words from each of two addresses. */
// @inline
export function loadPairs(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** The weight of the lower right texel. It is raised where rounding it down would leave the first weight negative. */
// @inline
export function lastWeight(across: v128, down: v128): v128 {
  const both = i16x8.mul(v128.and(across, ints(255)), v128.and(down, ints(255)));
  return i8x16.max_u(
    i8x16.swizzle(i16x8.add(both, ints(128)), everyByte(1)),
    i8x16.sub_sat_u(down, v128.not(across)),
  );
}

// @inline
function product(texels: v128, weights: v128, lower: bool): v128 {
  return lower ? i16x8.extmul_high_i8x16_u(texels, weights) : i16x8.extmul_low_i8x16_u(texels, weights);
}

/**
 * Blends four texels for the upper or lower two pixels, in the units of LOOKUP_SUM. The weights add up to 255,
 * because 256 would not fit in a byte, so the first texel is added once more.
 */
// @inline
export function blended(
  lower: bool,
  a: v128,
  wa: v128,
  b: v128,
  wb: v128,
  c: v128,
  wc: v128,
  d: v128,
  wd: v128,
): v128 {
  let sum = lower
    ? i8x16.shuffle(a, ints(0), 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
    : i8x16.shuffle(a, ints(0), 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  sum = i16x8.add(sum, product(a, wa, lower));
  sum = i16x8.add(sum, product(b, wb, lower));
  sum = i16x8.add(sum, product(c, wc, lower));
  sum = i16x8.add(sum, product(d, wd, lower));
  return i16x8.avgr_u(sum, ints(0));
}

// @inline
function sampleLookups(
  texture: usize,
  level: usize,
  lookups: usize,
  end: usize,
  shiftU: v128,
  shiftV: v128,
  weight: v128,
  isOnlyTap: bool,
  nearest: bool,
): void {
  const wrapU = load<i32>(texture, TEXTURE_WRAP_U);
  const wrapV = load<i32>(texture, TEXTURE_WRAP_V);
  const columns = load<i32>(level, LEVEL_WIDTH) + 2;
  const width = floats(<f32>(load<i32>(level, LEVEL_WIDTH) << 8));
  const height = floats(<f32>(load<i32>(level, LEVEL_HEIGHT) << 8));
  // The rows and columns below still contain the exponent bits of TO_INTEGER. This base address cancels them.
  const upper = load<usize>(level, LEVEL_TEXELS) - (reinterpret<u32>(TO_INTEGER) >> 8) * (columns + 1) * 4;
  const lower = upper + columns * 4;
  // Addresses come first, in a loop of their own, so that the loads below need not wait for them.
  let lookup = lookups;
  do {
    const u = v128.load(lookup + LOOKUP_U);
    const v = v128.load(lookup + LOOKUP_V);
    let x = toTexels(wrapped(isOnlyTap ? u : f32x4.add(u, shiftU), wrapU), width);
    let y = toTexels(wrapped(isOnlyTap ? v : f32x4.add(v, shiftV), wrapV), height);
    if (nearest) {
      x = toNearestTexel(x, width);
      y = toNearestTexel(y, height);
    }
    const offsets = i32x4.add(i32x4.mul(i32x4.shr_u(y, 8), ints(columns)), i32x4.shr_u(x, 8));
    v128.store(lookup + LOOKUP_OFFSETS, offsets);
    v128.store(lookup + LOOKUP_FRACTIONS, lowHalves(x, y));
  } while ((lookup += LOOKUP_SIZE) < end);

  do {
    const upperOffsets = load<u64>(lookups + LOOKUP_OFFSETS);
    const lowerOffsets = load<u64>(lookups + LOOKUP_OFFSETS + 8);
    const first = (<usize>upperOffsets) << 2;
    const second = (<usize>(upperOffsets >> 32)) << 2;
    const third = (<usize>lowerOffsets) << 2;
    const fourth = (<usize>(lowerOffsets >> 32)) << 2;
    const upper01 = loadPairs(upper + first, upper + second);
    const upper23 = loadPairs(upper + third, upper + fourth);
    const lower01 = loadPairs(lower + first, lower + second);
    const lower23 = loadPairs(lower + third, lower + fourth);

    const fractions = v128.load(lookups + LOOKUP_FRACTIONS);
    const across = i8x16.swizzle(fractions, everyByte(0));
    const down = i8x16.swizzle(fractions, everyByte(2));
    const wd = lastWeight(across, down);
    const wb = i8x16.sub(across, wd);
    const wc = i8x16.sub(down, wd);
    const wa = i8x16.sub(v128.not(across), wc);
    const a = evenLanes(upper01, upper23);
    const b = oddLanes(upper01, upper23);
    const c = evenLanes(lower01, lower23);
    const d = oddLanes(lower01, lower23);
    let top = blended(false, a, wa, b, wb, c, wc, d, wd);
    let bottom = blended(true, a, wa, b, wb, c, wc, d, wd);
    if (!isOnlyTap) {
      top = i16x8.add(v128.load(lookups + LOOKUP_SUM), i16x8.q15mulr_sat_s(top, weight));
      bottom = i16x8.add(v128.load(lookups + LOOKUP_SUM + 16), i16x8.q15mulr_sat_s(bottom, weight));
    }
    v128.store(lookups + LOOKUP_SUM, top);
    v128.store(lookups + LOOKUP_SUM + 16, bottom);
  } while ((lookups += LOOKUP_SIZE) < end);
}

/** Sets the lookups' sums to the texture's colour at their coordinates, bilinear or from the nearest texel. */
export function sampleOnce(texture: usize, level: usize, lookups: usize, end: usize, nearest: bool): void {
  sampleLookups(texture, level, lookups, end, floats(0), floats(0), ints(0), true, nearest);
}

/**
 * Adds `fraction` of the texture's colour, at an offset of `u`, `v` from each lookup's coordinates, to the lookup's
 * sum.
 */
export function addTap(
  texture: usize,
  level: usize,
  lookups: usize,
  end: usize,
  u: f32,
  v: f32,
  fraction: f32,
): void {
  sampleLookups(
    texture,
    level,
    lookups,
    end,
    floats(u),
    floats(v),
    i16x8.splat(<i16>(<i32>(fraction * 32767))),
    false,
    false,
  );
}
