// The inner step of a scan: finds the samples of a quad that a triangle covers and that pass the depth test. A
// flat or linear colour is written at once. Otherwise the quad is listed in QUADS, with its samples in MASKS, to be
// shaded afterwards.
import { WRITE_DEPTH } from '../../frame/layout';
import { tile } from './blocks';
import { transmittance, over } from './pixels';
import { passFlags } from './triangles';
import { PLANE, SOLID_TILE, TILE_DEPTHS, workspace } from './workspace';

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

/**
 * Tests one sample of each of a quad's pixels, and returns the mask of the samples that pass. `outside` is the mask of
 * those that the triangle misses.
 */
// @inline
// prettier-ignore
export function testSample(
  action: i32, writes: bool, sample: i32, quad: usize, masks: usize, outside: v128, depth: v128, color: v128,
): v128 {
  const at = quad + sample * PLANE;
  // Stored depths are never negative, so they can be compared as integers, and a depth with all its bits set fails.
  const stored = v128.load(at + TILE_DEPTHS);
  const beneath = action == LIST ? color : v128.load(at);
  const offered = v128.or(depth, outside);
  const passed = i32x4.ge_s(offered, stored);
  if (writes) v128.store(at + TILE_DEPTHS, i32x4.max_s(offered, stored));
  if (action == LIST) {
    v128.store(masks + sample * 16, passed);
  } else {
    const painted = action == BLEND_LINEAR ? over(color, transmittance(color), beneath) : color;
    v128.store(at, v128.bitselect(painted, beneath, passed));
  }
  return passed;
}
