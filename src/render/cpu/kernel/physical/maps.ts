// Samples a surface's maps at four fragments. Unlike ../texturing.ts, each lane chooses its own mip levels, because
// the lanes may be in different triangles. Maps that have the same size, coordinates and sampler form a set, which
// shares all the arithmetic of finding texels and their weights.
import { ATTRIBUTE_COORDINATES, MAP_ATTRIBUTE, MAP_TRANSFORM } from '../../../frame/layout';
import { ROLE_BACKDROP, SURFACE_ROLES } from '../../../physical/layout';
import {
  LEVEL_HEIGHT,
  LEVEL_SIZE,
  LEVEL_TEXELS,
  LEVEL_WIDTH,
  TEXTURE_LEVEL_COUNT,
  TEXTURE_NEAREST,
  TEXTURE_SIZE,
  TEXTURE_WRAP_U,
  TEXTURE_WRAP_V,
} from '../../records';
import { blended, lastWeight, loadPairs, toNearestTexel, toTexels, wrapped } from '../bilinear';
import { levelOf } from '../mip-levels';
import { floatAt, mapCountOf, mapOf, textureOf, vectorAt } from '../pass';
import { evenLanes, everyByte, floats, ints, lane0, lane1, lowHalves, mad, oddLanes, splatAt } from '../simd';
import { MAP_SLOTS, workspace } from '../workspace';
import { add, clamped, div, greater, lesser, mul, oneMinus, square, sub, toLinear } from './math';
import { fieldOf, hasMap, hasSecondCoordinates, paint } from './surface';
import { VERTEX_COORDINATES, VERTEX_SECOND_COORDINATES } from './vertices';
import * as fragments from './fragments';

/** A slot is the working record of one of the paint's maps. */
const SLOT_SIZE = 64;
/** The colours that were sampled, in the form of a lookup's sum in ../bilinear.ts. */
const SLOT_SUM = 0;
const SLOT_TEXTURE = 32;
const SLOT_MAP = 36;
/** The slot of the next map in the same set, or 0. */
const SLOT_NEXT_IN_SET = 40;
/** In the first slot of a set, the first slot of the next set, or 0. */
const SLOT_NEXT_SET = 44;
const SUM_PER_UNIT: f32 = 255 * 128;

/** One mip level is used alone while the ideal level is within this fraction of it. */
const LEVEL_SLACK: f32 = 0.25;
/** A footprint that is more than this many taps long gets two taps. */
const ONE_TAP_REACH: f32 = 1.5;
/** The longest footprint that two taps may stand for, measured in taps. A longer one is blurred. */
const TWO_TAP_REACH: f32 = 3;

let firstSet: usize = 0;

// @inline
function slotAt(index: i32): usize {
  return workspace + MAP_SLOTS + index * SLOT_SIZE;
}

/** The slot of the current surface's map with this role. */
// @inline
export function slotOf(role: i32): usize {
  return slotAt(<i32>fieldOf(SURFACE_ROLES + role));
}

/** The address of the map record in a slot. */
// @inline
export function mapIn(slot: usize): usize {
  return load<usize>(slot, SLOT_MAP);
}

function areAlike(slot: usize, other: usize): bool {
  const texture = load<usize>(slot, SLOT_TEXTURE);
  const otherTexture = load<usize>(other, SLOT_TEXTURE);
  const map = mapIn(slot);
  const otherMap = mapIn(other);
  return (
    load<u64>(texture, TEXTURE_WRAP_U) == load<u64>(otherTexture, TEXTURE_WRAP_U) &&
    load<i32>(texture, TEXTURE_LEVEL_COUNT) == load<i32>(otherTexture, TEXTURE_LEVEL_COUNT) &&
    load<i32>(texture, TEXTURE_NEAREST) == load<i32>(otherTexture, TEXTURE_NEAREST) &&
    load<u64>(texture, TEXTURE_SIZE) == load<u64>(otherTexture, TEXTURE_SIZE) &&
    floatAt(map, MAP_ATTRIBUTE) == floatAt(otherMap, MAP_ATTRIBUTE) &&
    i32x4.all_true(f32x4.eq(vectorAt(map, MAP_TRANSFORM), vectorAt(otherMap, MAP_TRANSFORM))) &&
    i32x4.all_true(f32x4.eq(vectorAt(map, MAP_TRANSFORM + 2), vectorAt(otherMap, MAP_TRANSFORM + 2)))
  );
}

/** Fills the slots for the current paint, and groups its maps into sets. The backdrop is in no set. */
export function useMaps(): void {
  const count = mapCountOf(paint);
  firstSet = 0;
  for (let index = 0; index < count; index++) {
    const slot = slotAt(index);
    const texture = textureOf(mapOf(paint, index));
    levelOf(texture, load<i32>(texture, TEXTURE_LEVEL_COUNT) - 1);
    store<usize>(slot, texture, SLOT_TEXTURE);
    store<usize>(slot, mapOf(paint, index), SLOT_MAP);
    store<usize>(slot, 0, SLOT_NEXT_IN_SET);
    if (hasMap(ROLE_BACKDROP) && index == count - 1) break;
    let set = firstSet;
    while (set && !areAlike(set, slot)) set = load<usize>(set, SLOT_NEXT_SET);
    if (set) {
      store<usize>(slot, load<usize>(set, SLOT_NEXT_IN_SET), SLOT_NEXT_IN_SET);
      store<usize>(set, slot, SLOT_NEXT_IN_SET);
    } else {
      store<usize>(slot, firstSet, SLOT_NEXT_SET);
      firstSet = slot;
    }
  }
}

/**
 * Takes one bilinear tap in each map of a set, from each lane's mip level. It adds `share` of the tap to the slots'
 * sums, or with `isFirst` starts the sums from it. `sharp` selects the lanes that take the nearest texel.
 */
function addTap(set: usize, levels: v128, u: v128, v: v128, share: v128, sharp: v128, isFirst: bool): void {
  const texture = load<usize>(set, SLOT_TEXTURE);
  const sizes = v128.load(texture + TEXTURE_SIZE);
  // Halving floats gives each level's size sooner than reading it would.
  const scale = i32x4.sub(floats(1), i32x4.shl(levels, 23));
  const finest = f32x4.convert_i32x4_s(sizes);
  const columns = greater(f32x4.floor(mul(scale, lane0(finest))), floats(1));
  const width = mul(columns, floats(256));
  const height = mul(greater(f32x4.floor(mul(scale, lane1(finest))), floats(1)), floats(256));
  const pitch = i32x4.add(i32x4.shl(i32x4.trunc_sat_f32x4_s(columns), 2), ints(8));
  const records = i32x4.add(
    i32x4.mul(levels, ints(LEVEL_SIZE)),
    ints(<i32>texture + TEXTURE_SIZE + LEVEL_TEXELS),
  );
  let starts = v128.load32_splat(i32x4.extract_lane(records, 0));
  starts = v128.load32_lane(i32x4.extract_lane(records, 1), starts, 1);
  starts = v128.load32_lane(i32x4.extract_lane(records, 2), starts, 2);
  starts = v128.load32_lane(i32x4.extract_lane(records, 3), starts, 3);
  let x = toTexels(wrapped(u, load<i32>(texture, TEXTURE_WRAP_U)), width);
  let y = toTexels(wrapped(v, load<i32>(texture, TEXTURE_WRAP_V)), height);
  if (load<bool>(texture, TEXTURE_NEAREST)) {
    x = v128.bitselect(toNearestTexel(x, width), x, sharp);
    y = v128.bitselect(toNearestTexel(y, height), y, sharp);
  }
  // The shifts drop the fraction and the float's exponent. The textures of a set have the same layout, so an offset
  // from a texture's start serves for them all.
  const column = i32x4.shr_u(i32x4.shl(x, 9), 17);
  const row = i32x4.shr_u(i32x4.shl(y, 9), 17);
  const levelStart = i32x4.sub(starts, ints(<i32>texture));
  const upper = i32x4.add(i32x4.add(i32x4.mul(row, pitch), i32x4.shl(column, 2)), levelStart);
  const lower = i32x4.add(upper, pitch);

  const fractions = lowHalves(x, y);
  const across = i8x16.swizzle(fractions, everyByte(0));
  const down = i8x16.swizzle(fractions, everyByte(2));
  const wd = lastWeight(across, down);
  const wb = i8x16.sub(across, wd);
  const wc = i8x16.sub(down, wd);
  const wa = i8x16.sub(v128.not(across), wc);
  const shares = i32x4.trunc_sat_f32x4_s(mul(share, floats(32767)));
  const topShares = i8x16.swizzle(shares, i8x16(0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5));
  const bottomShares = i8x16.swizzle(shares, i8x16(8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13));

  let slot = set;
  do {
    const start = load<usize>(slot, SLOT_TEXTURE);
    const upper01 = loadPairs(start + i32x4.extract_lane(upper, 0), start + i32x4.extract_lane(upper, 1));
    const upper23 = loadPairs(start + i32x4.extract_lane(upper, 2), start + i32x4.extract_lane(upper, 3));
    const lower01 = loadPairs(start + i32x4.extract_lane(lower, 0), start + i32x4.extract_lane(lower, 1));
    const lower23 = loadPairs(start + i32x4.extract_lane(lower, 2), start + i32x4.extract_lane(lower, 3));
    const a = evenLanes(upper01, upper23);
    const b = oddLanes(upper01, upper23);
    const c = evenLanes(lower01, lower23);
    const d = oddLanes(lower01, lower23);
    let top = i16x8.q15mulr_sat_s(blended(false, a, wa, b, wb, c, wc, d, wd), topShares);
    let bottom = i16x8.q15mulr_sat_s(blended(true, a, wa, b, wb, c, wc, d, wd), bottomShares);
    if (!isFirst) {
      top = i16x8.add(top, v128.load(slot + SLOT_SUM));
      bottom = i16x8.add(bottom, v128.load(slot + SLOT_SUM + 16));
    }
    v128.store(slot + SLOT_SUM, top);
    v128.store(slot + SLOT_SUM + 16, bottom);
  } while ((slot = load<usize>(slot, SLOT_NEXT_IN_SET)));
}

/**
 * Samples a set with a filter that covers `tapArea` texels. In the lanes that `isLong` selects, it averages two
 * taps, which lie `stepU`, `stepV` to either side of `u`, `v`.
 */
// @inline
function filter(set: usize, u: v128, v: v128, tapArea: v128, isLong: v128, stepU: v128, stepV: v128): void {
  const lastLevel = load<i32>(load<usize>(set, SLOT_TEXTURE), TEXTURE_LEVEL_COUNT) - 1;
  // A float's bits approximate its base-2 logarithm, and half of that is the mip level.
  const bits = i32x4.min_s(
    i32x4.shr_s(i32x4.sub(greater(tapArea, floats(1)), floats(1)), 1),
    ints(lastLevel << 23),
  );
  const fine = i32x4.shr_s(bits, 23);
  const beyond = mul(f32x4.convert_i32x4_s(v128.and(bits, ints(0x7fffff))), floats(1.0 / 0x800000));
  const coarseShare = clamped(mul(sub(beyond, floats(LEVEL_SLACK)), floats(1 / (1 - 2 * LEVEL_SLACK))));
  const hasCoarse = f32x4.gt(coarseShare, floats(0));
  // A mask is -1 in the lanes that it selects. A lane that needs only the coarse level takes that level first.
  const needsBoth = v128.and(hasCoarse, f32x4.lt(coarseShare, floats(1)));
  const firstLevel = i32x4.sub(fine, v128.andnot(hasCoarse, needsBoth));
  const secondShare = v128.and(coarseShare, needsBoth);
  const sharp = i32x4.eq(bits, ints(0));

  let tapShare = v128.bitselect(floats(0.5), floats(1), isLong);
  let tapU = sub(u, stepU);
  let tapV = sub(v, stepV);
  for (let tap = 0; ; tap++) {
    addTap(set, firstLevel, tapU, tapV, mul(tapShare, oneMinus(secondShare)), sharp, tap == 0);
    if (v128.any_true(needsBoth))
      addTap(set, i32x4.sub(fine, hasCoarse), tapU, tapV, mul(tapShare, secondShare), sharp, false);
    if (tap == 1 || !v128.any_true(isLong)) break;
    tapShare = oneMinus(tapShare);
    tapU = add(u, stepU);
    tapV = add(v, stepV);
  }
}

/** Reads the texture coordinates that a map uses, with `readPairs`. */
// @inline
export function readCoordinates(map: usize): void {
  const isFirstSet = floatAt(map, MAP_ATTRIBUTE) == <f32>ATTRIBUTE_COORDINATES;
  // A mesh with no second set has its first set used instead.
  fragments.readPairs(
    isFirstSet || !hasSecondCoordinates ? VERTEX_COORDINATES : VERTEX_SECOND_COORDINATES,
    false,
  );
}

/** Component `axis` of a change in texture coordinates, after a map's transform. */
// @inline
export function mappedChange(map: usize, axis: i32, u: v128, v: v128): v128 {
  return mad(u, splatAt(map, MAP_TRANSFORM + axis), mul(v, splatAt(map, MAP_TRANSFORM + 2 + axis)));
}

// @inline
function mapped(map: usize, axis: i32, u: v128, v: v128): v128 {
  return add(mappedChange(map, axis, u, v), splatAt(map, MAP_TRANSFORM + 4 + axis));
}

/**
 * A pixel's footprint is the part of the texture that the pixel covers. The filter has the footprint's area, and a
 * long footprint gets two taps along its length.
 */
function sampleSet(set: usize): void {
  const map = mapIn(set);
  const texture = load<usize>(set, SLOT_TEXTURE);
  readCoordinates(map);
  const uToB = mappedChange(map, 0, fragments.firstToB, fragments.secondToB);
  const vToB = mappedChange(map, 1, fragments.firstToB, fragments.secondToB);
  const uToC = mappedChange(map, 0, fragments.firstToC, fragments.secondToC);
  const vToC = mappedChange(map, 1, fragments.firstToC, fragments.secondToC);
  const uAtA = mapped(map, 0, fragments.firstAtA, fragments.secondAtA);
  const vAtA = mapped(map, 1, fragments.firstAtA, fragments.secondAtA);
  const u = mad(uToB, fragments.weightB, mad(uToC, fragments.weightC, uAtA));
  const v = mad(vToB, fragments.weightB, mad(vToC, fragments.weightC, vAtA));
  if (load<i32>(texture, TEXTURE_LEVEL_COUNT) == 1) {
    addTap(set, ints(0), u, v, floats(1), ints(-1), true);
    return;
  }

  const uPerX = mad(uToB, fragments.weightBPerX, mul(uToC, fragments.weightCPerX));
  const vPerX = mad(vToB, fragments.weightBPerX, mul(vToC, fragments.weightCPerX));
  const uPerY = mad(uToB, fragments.weightBPerY, mul(uToC, fragments.weightCPerY));
  const vPerY = mad(vToB, fragments.weightBPerY, mul(vToC, fragments.weightCPerY));
  const width = floats(<f32>load<i32>(texture, TEXTURE_SIZE + LEVEL_WIDTH));
  const height = floats(<f32>load<i32>(texture, TEXTURE_SIZE + LEVEL_HEIGHT));
  // These sizes are squared.
  const alongX = add(square(mul(uPerX, width)), square(mul(vPerX, height)));
  const alongY = add(square(mul(uPerY, width)), square(mul(vPerY, height)));
  const length = greater(alongX, alongY);
  const area = mul(f32x4.abs(sub(mul(uPerX, vPerY), mul(uPerY, vPerX))), mul(width, height));
  const tapArea = greater(greater(area, mul(length, floats(1 / (TWO_TAP_REACH * TWO_TAP_REACH)))), floats(1));

  // The two taps move apart gradually as the footprint grows, so that no seam shows where the second one begins.
  const excess = oneMinus(div(mul(tapArea, floats(ONE_TAP_REACH * ONE_TAP_REACH)), length));
  const isLong = f32x4.gt(excess, floats(0));
  const step = v128.and(lesser(excess, floats(0.25)), isLong);
  const isAlongX = f32x4.gt(alongX, alongY);
  const stepU = mul(v128.bitselect(uPerX, uPerY, isAlongX), step);
  const stepV = mul(v128.bitselect(vPerX, vPerY, isAlongX), step);
  filter(set, u, v, tapArea, isLong, stepU, stepV);
}

/** Samples all the current paint's maps, except the backdrop. */
// @inline
export function sampleMaps(): void {
  for (let set = firstSet; set; set = load<usize>(set, SLOT_NEXT_SET)) sampleSet(set);
}

// @inline
export function hasMaps(): bool {
  return firstSet != 0;
}

/** Samples the backdrop at device pixels `x`, `y`, blurred over `blur` of its own height. */
export function sampleBackdrop(x: v128, y: v128, blur: v128): void {
  const slot = slotOf(ROLE_BACKDROP);
  const map = mapIn(slot);
  const height = floats(<f32>load<i32>(load<usize>(slot, SLOT_TEXTURE), TEXTURE_SIZE + LEVEL_HEIGHT));
  const zero = floats(0);
  filter(slot, mapped(map, 0, x, y), mapped(map, 1, x, y), square(mul(blur, height)), zero, zero, zero);
}

/** Channel number `channel` of what was sampled from the map with a role, from 0 to 1. */
// @inline
export function sampled(role: i32, channel: i32): v128 {
  const slot = slotOf(role);
  const top = v128.load(slot + SLOT_SUM);
  const bottom = v128.load(slot + SLOT_SUM + 16);
  const pairs = channel < 2 ? evenLanes(top, bottom) : oddLanes(top, bottom);
  const sums = channel & 1 ? i32x4.shr_u(pairs, 16) : v128.and(pairs, ints(0xffff));
  return mul(f32x4.convert_i32x4_s(sums), floats(1 / SUM_PER_UNIT));
}

/** Whether all four samples of the map with a role are black. */
// @inline
export function isBlack(role: i32): bool {
  const sums = v128.or(v128.load(slotOf(role) + SLOT_SUM), v128.load(slotOf(role) + SLOT_SUM + 16));
  return !v128.any_true(v128.and(sums, i64x2.splat(0xffff_ffff_ffff)));
}

/** `factor` times a channel of the map with a role, if the surface has that map. */
// @inline
export function timesMap(factor: v128, role: i32, channel: i32): v128 {
  return hasMap(role) ? mul(factor, sampled(role, channel)) : factor;
}

/** Multiplies `factor` by a channel of the sRGB map with a role, in linear light, if the surface has that map. */
// @inline
export function timesColorMap(factor: v128, role: i32, channel: i32): v128 {
  return hasMap(role) ? mul(factor, toLinear(sampled(role, channel))) : factor;
}
