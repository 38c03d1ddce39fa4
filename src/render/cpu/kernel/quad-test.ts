// The inner step of both scans: finds the samples of a quad that a triangle covers and that pass the depth test. A
// flat or linear colour is written at once. Otherwise the quad is listed in QUADS, with its samples in MASKS, to be
// shaded afterwards.
import { WRITE_DEPTH } from '../../frame/layout';
import { tile } from './blocks';
import { transmittance, over } from './pixels';
import { sampleCovered, sampleDepth } from './samples';
import { passFlags } from './setup';
import { ints } from './simd';
import { MASKS, PLANE, QUADS, SOLID_TILE, TILE_DEPTHS, workspace } from './workspace';

// The actions that a scan can take with the samples that pass. The first three write a colour directly.
export const SOLID_FLAT = 0;
export const SOLID_LINEAR = 1;
export const BLEND_LINEAR = 2;
export const LIST = 3;
/** Lists quads, testing against the depths of the solid surfaces only, and writes no depth. */
export const LIST_SORTED = 4;
/** Lists quads, and writes no depth. */
export const LIST_UNWRITTEN = 5;

// @inline
export function writesDepth(action: i32): bool {
  return action <= LIST && (passFlags & WRITE_DEPTH) != 0;
}

/** The tile whose depths an action tests against. */
// @inline
export function testedTile(action: i32): usize {
  return action == LIST_SORTED ? workspace + SOLID_TILE : tile;
}

/** An edge function at the four pixels of a quad. */
// @inline
export function acrossQuad(start: v128, stepX: v128, stepY: v128): v128 {
  const upper = i32x4.shuffle(start, i32x4.add(start, stepX), 0, 4, 2, 6);
  return i32x4.add(upper, v128.and(stepY, i32x4(0, 0, -1, -1)));
}

/** Tests one sample of each of a quad's pixels, and returns the mask of the samples that pass. */
// @inline
function testSample(
  action: i32,
  at: usize,
  mask: usize,
  covered: v128,
  depth: v128,
  color: v128,
  writes: bool,
): v128 {
  const stored = v128.load(at + TILE_DEPTHS);
  const passed = v128.and(covered, f32x4.ge(depth, stored));
  if (writes) v128.store(at + TILE_DEPTHS, v128.bitselect(depth, stored, passed));
  if (action == LIST) {
    v128.store(mask, passed);
  } else {
    const beneath = v128.load(at);
    const painted = action == BLEND_LINEAR ? over(color, transmittance(color), beneath) : color;
    v128.store(at, v128.bitselect(painted, beneath, passed));
  }
  return passed;
}

/**
 * Tests a quad, at which the edge functions are `a`, `b` and `c`. Takes the number of quads listed so far, and
 * returns the new number.
 */
// @inline
// prettier-ignore
export function testQuad(
  action: i32, multisampled: bool, writes: bool, space: usize, planes: usize, at: usize, count: i32,
  a: v128, b: v128, c: v128, depth: v128, color: v128,
): i32 {
  const masks = space + MASKS + (count << 6);
  let passed: v128;
  if (multisampled) {
    const s0 = testSample(action, at, masks, sampleCovered(0, a, b, c), sampleDepth(0, depth), color, writes);
    const s1 = testSample(action, at + PLANE, masks + 16, sampleCovered(1, a, b, c), sampleDepth(1, depth), color, writes);
    const s2 = testSample(action, at + 2 * PLANE, masks + 32, sampleCovered(2, a, b, c), sampleDepth(2, depth), color, writes);
    const s3 = testSample(action, at + 3 * PLANE, masks + 48, sampleCovered(3, a, b, c), sampleDepth(3, depth), color, writes);
    passed = v128.or(v128.or(s0, s1), v128.or(s2, s3));
  } else {
    passed = testSample(action, at, masks, i32x4.ge_s(v128.or(a, v128.or(b, c)), ints(0)), depth, color, writes);
  }
  if (action != LIST) return count;
  store<usize>(space + QUADS + (count << 2), at - planes);
  return count + <i32>v128.any_true(passed);
}
