// Occlusion culling: skips triangles that are behind the farthest depth of every block under them. Small and thin
// triangles do not update those depths, so the depths are measured again after enough pixels have been drawn.
import { TILE_SIZE } from '../records';
import { ENTRY_A, ENTRY_B, ENTRY_C, STATE_NEAREST } from './bins';
import { BLOCK_COUNT, FARTHEST, firstQuadOf, expandedDepths, tile } from './blocks';
import { boxOfEntry } from './setup';
import { floats, greatestOf, greatestOfFour, ints, lane0, lane2, leastOf, leastOfFour, mad } from './simd';
import { PLANE, QUAD_ROW, TILE_DEPTHS, VERTEX_DEPTH } from './workspace';

const TILE_AREA = <f32>TILE_SIZE * <f32>TILE_SIZE;
/** The number of pixels drawn before the first update, and between updates for as long as they hide something. */
const FIRST_INTERVAL: f32 = 1.5 * TILE_AREA;
const SHORTEST_INTERVAL: f32 = 0.5 * TILE_AREA;
/** Each queue allows two tests, and each hidden triangle allows this many more. */
const TESTS_EARNED = 8;

/** The nearest of the blocks' farthest depths. Nothing nearer can be culled. */
let nearestOccluder: f32 = 0;
/** The farthest of the blocks' farthest depths. Anything farther is hidden everywhere in the tile. */
let farthestOccluder: f32 = 0;
let changedBlocks: u64 = 0;
let interval: f32 = 0;
export let pixelsUntilUpdate: f32 = 0;
let hasHidden = false;
/** Testing a triangle costs a fraction of drawing it, so few triangles are tested while the tests keep failing. */
export let testsLeft = 0;

/** Starts a tile with no occluders. */
export function resetOcclusion(): void {
  nearestOccluder = farthestOccluder = 0;
  testsLeft = 0;
  changedBlocks = 0;
  pixelsUntilUpdate = interval = FIRST_INTERVAL;
  hasHidden = true;
}

/** Records which blocks a triangle changed, and counts its pixels towards the next update. */
// @inline
export function noteDrawn(blocks: u64, pixels: f32): void {
  changedBlocks |= blocks;
  pixelsUntilUpdate -= pixels;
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

/** Measures the farthest depth of each block that has changed. */
export function updateOccluders(multisampled: bool): void {
  for (let left = changedBlocks & expandedDepths; left; left &= left - 1)
    measureBlock(<i32>ctz(left), multisampled);
  let nearest = ints(0);
  let farthest = ints(i32.MAX_VALUE);
  for (let at = tile + FARTHEST; at < tile + FARTHEST + BLOCK_COUNT * 4; at += 16) {
    nearest = i32x4.max_s(nearest, v128.load(at));
    farthest = i32x4.min_s(farthest, v128.load(at));
  }
  nearestOccluder = f32x4.extract_lane(greatestOfFour(nearest), 0);
  farthestOccluder = f32x4.extract_lane(leastOfFour(farthest), 0);
  changedBlocks = 0;
  pixelsUntilUpdate = interval = hasHidden ? SHORTEST_INTERVAL : 4 * interval;
  hasHidden = false;
}

/** Call before each queue. */
// @inline
export function allowTests(): void {
  if (nearestOccluder > 0) testsLeft += 2;
}

function isOccluded(entry: usize, nearest: f32): bool {
  const box = i32x4.shr_s(boxOfEntry(entry), 3);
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

/** A bound on the depths of a triangle's samples, from the least and greatest depths of its vertices. */
// @inline
export function nearestSample(least: v128, most: v128): f32 {
  // Rounding can take a sample's depth a little beyond the vertices' depths, especially in a thin triangle.
  const range = f32x4.sub(most, least);
  return f32x4.extract_lane(mad(range, floats(1.0 / 16), f32x4.mul(most, floats(1 + 1.0 / 1048576))), 0);
}

/** True only if every triangle that shares a pass state is hidden everywhere in the tile. */
// @inline
export function isChunkHidden(passState: usize): bool {
  const hidden = load<f32>(passState, STATE_NEAREST) < farthestOccluder;
  if (hidden) hasHidden = true;
  return hidden;
}

/** True only if no sample of the triangle would pass the depth test. `testsLeft` must be above 0. */
// @inline
export function isHidden(entry: usize): bool {
  const a = v128.load32_splat(load<usize>(entry, ENTRY_A) + VERTEX_DEPTH);
  const b = v128.load32_splat(load<usize>(entry, ENTRY_B) + VERTEX_DEPTH);
  const c = v128.load32_splat(load<usize>(entry, ENTRY_C) + VERTEX_DEPTH);
  const nearest = nearestSample(leastOf(a, b, c), greatestOf(a, b, c));
  const hidden = nearest < nearestOccluder && (nearest < farthestOccluder || isOccluded(entry, nearest));
  if (hidden) hasHidden = true;
  testsLeft += hidden ? TESTS_EARNED : -1;
  return hidden;
}
