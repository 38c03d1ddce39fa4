// Passes over triangles that are behind what a tile already shows. Small and thin triangles do not keep
// the blocks' farthest depths, so those are measured anew once the tile has been drawn over enough.
import { TILE_SIZE } from '../records';
import { LINK_A, LINK_B, LINK_C } from './bins';
import { BLOCK_COUNT, FARTHEST, firstQuadOf, sampledDepths, tile } from './blocks';
import { boxOfLink } from './setup';
import { floats, greatestOfFour, ints, lane0, lane2, leastOfFour, mad } from './simd';
import { PLANE, QUAD_ROW, TILE_DEPTHS, VERTEX_DEPTH } from './workspace';

const TILE_AREA = <f32>TILE_SIZE * <f32>TILE_SIZE;
/** How many pixels are drawn before the first measuring, and between those that hide something. */
const FIRST_WAIT: f32 = 1.5 * TILE_AREA;
const SHORTEST_WAIT: f32 = 0.5 * TILE_AREA;

/** No block hides what is nearer than this. It is 0 until the first measuring. */
export let nearestCover: f32 = 0;
/** Every block hides what is farther than this. */
let farthestCover: f32 = 0;
let changedBlocks: u64 = 0;
let wait: f32 = 0;
export let pixelsToWait: f32 = 0;
let hasHidden = false;

export function resetOcclusion(): void {
  nearestCover = 0;
  changedBlocks = 0;
  pixelsToWait = wait = FIRST_WAIT;
  hasHidden = true;
}

// @inline
export function noteDrawn(blocks: u64, pixels: f32): void {
  changedBlocks |= blocks;
  pixelsToWait -= pixels;
}

/** Depths are never negative, so they can be compared as integers. */
// @inline
function farthestInRow(quads: usize): v128 {
  const left = i32x4.min_s(v128.load(quads), v128.load(quads, 16));
  return i32x4.min_s(left, i32x4.min_s(v128.load(quads, 32), v128.load(quads, 48)));
}

function measureBlock(block: i32, multisampled: bool): void {
  const known = load<i32>(tile + FARTHEST + block * 4);
  let quads = tile + TILE_DEPTHS + firstQuadOf(block);
  const end = quads + (multisampled ? 4 : 1) * PLANE;
  let farthest = i32.MAX_VALUE;
  do {
    const upper = i32x4.min_s(farthestInRow(quads), farthestInRow(quads + QUAD_ROW));
    const lower = i32x4.min_s(farthestInRow(quads + 2 * QUAD_ROW), farthestInRow(quads + 3 * QUAD_ROW));
    farthest = min(farthest, i32x4.extract_lane(leastOfFour(i32x4.min_s(upper, lower)), 0));
    if (farthest <= known) return;
  } while ((quads += PLANE) < end);
  store<i32>(tile + FARTHEST + block * 4, farthest);
}

export function measureCover(multisampled: bool): void {
  for (let left = changedBlocks & sampledDepths; left; left &= left - 1)
    measureBlock(<i32>ctz(left), multisampled);
  let nearest = ints(0);
  let farthest = ints(i32.MAX_VALUE);
  for (let at = tile + FARTHEST; at < tile + FARTHEST + BLOCK_COUNT * 4; at += 16) {
    nearest = i32x4.max_s(nearest, v128.load(at));
    farthest = i32x4.min_s(farthest, v128.load(at));
  }
  nearestCover = f32x4.extract_lane(greatestOfFour(nearest), 0);
  farthestCover = f32x4.extract_lane(leastOfFour(farthest), 0);
  changedBlocks = 0;
  pixelsToWait = wait = hasHidden ? SHORTEST_WAIT : 4 * wait;
  hasHidden = false;
}

function isCovered(link: usize, nearest: f32): bool {
  const box = i32x4.shr_s(boxOfLink(link), 3);
  let row = tile + FARTHEST + i32x4.extract_lane(box, 1) * 32;
  const last = tile + FARTHEST + i32x4.extract_lane(box, 3) * 32;
  let left = ints(i32.MAX_VALUE);
  let right = left;
  do {
    left = i32x4.min_s(left, v128.load(row));
    right = i32x4.min_s(right, v128.load(row, 16));
  } while ((row += 32) <= last);
  const isOpen = i16x8.narrow_i32x4_s(f32x4.le(left, floats(nearest)), f32x4.le(right, floats(nearest)));
  const columns = i16x8(0, 1, 2, 3, 4, 5, 6, 7);
  const firstColumn = i16x8.narrow_i32x4_s(lane0(box), lane0(box));
  const lastColumn = i16x8.narrow_i32x4_s(lane2(box), lane2(box));
  return !v128.any_true(
    v128.and(isOpen, v128.and(i16x8.ge_s(columns, firstColumn), i16x8.le_s(columns, lastColumn))),
  );
}

/** True only if no sample of the triangle would pass the depth test. Ask only if `nearestCover` is above 0. */
// @inline
export function isHidden(link: usize): bool {
  const a = v128.load32_splat(load<usize>(link, LINK_A) + VERTEX_DEPTH);
  const b = v128.load32_splat(load<usize>(link, LINK_B) + VERTEX_DEPTH);
  const c = v128.load32_splat(load<usize>(link, LINK_C) + VERTEX_DEPTH);
  const most = i32x4.max_s(a, i32x4.max_s(b, c));
  const range = f32x4.sub(most, i32x4.min_s(a, i32x4.min_s(b, c)));
  // Rounding takes a sample's depth a little beyond the vertices', and the more so the thinner the triangle.
  const nearest = f32x4.extract_lane(
    mad(range, floats(1.0 / 16), f32x4.mul(most, floats(1 + 1.0 / 1048576))),
    0,
  );
  const hidden = nearest < nearestCover && (nearest < farthestCover || isCovered(link, nearest));
  if (hidden) hasHidden = true;
  return hidden;
}
