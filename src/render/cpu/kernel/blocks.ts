// A tile is 8x8 blocks of 8x8 pixels. While one triangle covers a block, its depth is kept as that
// triangle's ramp and its colour as one value a pixel, or one in all; samples are written out only when needed.
import { quadAt, quadX, quadY, rampAt, rampToSamples } from './quads';
import { floats, lane0, lane1, lane2, lane3 } from './simd';
import { PLANE, QUAD_ROW, TILE_BLOCKS, TILE_BYTES, TILE_DEPTHS } from './workspace';

export const BLOCK_SIZE = 8;
export const BLOCK_COUNT = 64;

/** A set of blocks has a bit for each, in reading order. */
const FIRST_COLUMN = u64.MAX_VALUE / 255;

/** Bounds on each block's depths, as floats. */
export const NEAREST = TILE_BLOCKS;
export const FARTHEST = NEAREST + BLOCK_COUNT * 4;
const RAMPS = FARTHEST + BLOCK_COUNT * 4;
/** Where the sets below wait between batches. */
const KEPT_SETS = RAMPS + BLOCK_COUNT * 16;

/** The tile being drawn. */
export let tile: usize = 0;
// Sets of blocks.
export let sampledDepths: u64 = 0;
export let sampledColors: u64 = 0;
/** Those of one colour, which only their first quad holds. */
export let plainColors: u64 = 0;
/** Those drawn by small triangles, which do not keep the nearest bound. They are fully sampled. */
export let unbounded: u64 = 0;

// @inline
function rampOf(block: i32): usize {
  return tile + RAMPS + block * 16;
}

// @inline
export function has(blocks: u64, block: i32): bool {
  return <bool>((blocks >> block) & 1);
}

// @inline
export function firstQuadOf(block: i32): usize {
  return quadAt((block & 7) * BLOCK_SIZE, (block >> 3) * BLOCK_SIZE);
}

/** Starts a tile whose every depth is as far as can be. */
export function resetBlocks(address: usize): void {
  tile = address;
  sampledDepths = sampledColors = plainColors = unbounded = 0;
  for (let at = address + NEAREST; at < address + KEPT_SETS; at += 16) v128.store(at, floats(0));
}

export function suspendBlocks(): void {
  store<u64>(tile, sampledDepths, KEPT_SETS);
  store<u64>(tile, sampledColors, KEPT_SETS + 8);
  store<u64>(tile, unbounded, KEPT_SETS + 16);
  store<u64>(tile, plainColors, KEPT_SETS + 24);
}

export function resumeBlocks(address: usize): void {
  tile = address;
  sampledDepths = load<u64>(tile, KEPT_SETS);
  sampledColors = load<u64>(tile, KEPT_SETS + 8);
  unbounded = load<u64>(tile, KEPT_SETS + 16);
  plainColors = load<u64>(tile, KEPT_SETS + 24);
}

/** Gives exactly the depths that drawing the block's triangle sample by sample would have given. */
// @inline
function writeDepths(block: i32, multisampled: bool): void {
  const ramp = v128.load(rampOf(block));
  const gains = rampToSamples(ramp);
  const first = firstQuadOf(block);
  const depths = tile + TILE_DEPTHS;
  let row = first;
  do {
    const y = quadY(row);
    let quad = row;
    do {
      const depth = rampAt(ramp, quadX(quad), y);
      v128.store(depths + quad, multisampled ? f32x4.add(depth, lane0(gains)) : depth);
      if (multisampled) {
        v128.store(depths + quad, f32x4.add(depth, lane1(gains)), PLANE);
        v128.store(depths + quad, f32x4.add(depth, lane2(gains)), 2 * PLANE);
        v128.store(depths + quad, f32x4.add(depth, lane3(gains)), 3 * PLANE);
      }
    } while ((quad += 16) < row + 64);
  } while ((row += QUAD_ROW) < first + 4 * QUAD_ROW);
}

// @inline
function copyToSamples(quad: usize): void {
  const color = v128.load(quad);
  v128.store(quad, color, PLANE);
  v128.store(quad, color, 2 * PLANE);
  v128.store(quad, color, 3 * PLANE);
}

function writeColors(block: i32): void {
  const first = tile + firstQuadOf(block);
  for (let row = first; row < first + 4 * QUAD_ROW; row += QUAD_ROW) {
    copyToSamples(row);
    copyToSamples(row + 16);
    copyToSamples(row + 32);
    copyToSamples(row + 48);
  }
}

/** Gives blocks one colour, whatever they had. */
export function makePlain(blocks: u64, color: v128): void {
  for (let left = blocks; left; left &= left - 1) v128.store(tile + firstQuadOf(<i32>ctz(left)), color);
  plainColors |= blocks;
  sampledColors &= ~blocks;
}

// @inline
function fillRow(quads: usize, value: v128): void {
  v128.store(quads, value);
  v128.store(quads + 16, value);
  v128.store(quads + 32, value);
  v128.store(quads + 48, value);
}

/** Gives all of a block one value, in so many planes. */
// @inline
function fillBlock(first: usize, value: v128, planes: i32): void {
  const end = first + planes * PLANE;
  do {
    fillRow(first, value);
    fillRow(first + QUAD_ROW, value);
    fillRow(first + 2 * QUAD_ROW, value);
    fillRow(first + 3 * QUAD_ROW, value);
  } while ((first += PLANE) < end);
}

function spreadToPlanes(blocks: u64, planes: i32): void {
  for (let left = blocks & plainColors; left; left &= left - 1) {
    const first = tile + firstQuadOf(<i32>ctz(left));
    fillBlock(first, v128.load(first), planes);
  }
  plainColors &= ~blocks;
}

/** Writes out the pixels of the blocks that are plain. */
// @inline
export function spreadColors(blocks: u64): void {
  spreadToPlanes(blocks, 1);
}

/** Writes out the samples of the blocks that lack them. */
export function sampleBlocks(blocks: u64, multisampled: bool): void {
  const planes = multisampled ? 4 : 1;
  const plain = blocks & plainColors;
  if (plain) spreadToPlanes(plain, planes);
  for (let left = blocks & ~sampledDepths; left; left &= left - 1) {
    const block = <i32>ctz(left);
    if (!v128.any_true(v128.load(rampOf(block))))
      fillBlock(tile + TILE_DEPTHS + firstQuadOf(block), floats(0), planes);
    else if (multisampled) writeDepths(block, true);
    else writeDepths(block, false);
  }
  sampledDepths |= blocks;
  if (!multisampled) return;
  for (let left = blocks & ~sampledColors & ~plain; left; left &= left - 1) writeColors(<i32>ctz(left));
  sampledColors |= blocks;
}

/** The blocks under a box of pixels. */
// @inline
export function blocksUnder(left: i32, top: i32, right: i32, bottom: i32): u64 {
  const columns = ((<u64>2) << (right >> 3)) - ((<u64>1) << (left >> 3));
  const rows = ((<u64>256) << (bottom & ~7)) - ((<u64>1) << (top & ~7));
  return (columns * FIRST_COLUMN) & rows;
}

/** Readies blocks for a small triangle. */
// @inline
export function unbound(blocks: u64, multisampled: bool): void {
  if (!(blocks & ~unbounded)) return;
  sampleBlocks(blocks, multisampled);
  unbounded |= blocks;
}

/** Those of the blocks whose depths are exactly this ramp's. */
export function blocksOnRamp(blocks: u64, ramp: v128): u64 {
  for (let left = (blocks &= ~sampledDepths); left; left &= left - 1) {
    if (!i32x4.all_true(f32x4.eq(ramp, v128.load(rampOf(<i32>ctz(left)))))) blocks ^= left & -left;
  }
  return blocks;
}

export function replaceDepths(blocks: u64, ramp: v128): void {
  for (let left = blocks; left; left &= left - 1) v128.store(rampOf(<i32>ctz(left)), ramp);
  sampledDepths &= ~blocks;
}

/** For blocks whose every pixel is about to be replaced. */
// @inline
export function dropColors(blocks: u64): void {
  plainColors &= ~blocks;
  sampledColors &= ~blocks;
}

/** Makes a copy of the tile with every sample written out, and goes on with the original. */
export function copyTile(copy: usize, multisampled: bool): void {
  const original = tile;
  suspendBlocks();
  memory.copy(copy, original, (multisampled && sampledColors ? 4 : 1) * PLANE);
  if (sampledDepths) memory.copy(copy + TILE_DEPTHS, original + TILE_DEPTHS, (multisampled ? 4 : 1) * PLANE);
  memory.copy(copy + TILE_BLOCKS, original + TILE_BLOCKS, TILE_BYTES - TILE_BLOCKS);
  resumeBlocks(copy);
  sampleBlocks(u64.MAX_VALUE, multisampled);
  resumeBlocks(original);
}

/** Takes the depths of such a copy back. */
export function restoreDepths(copy: usize, multisampled: bool): void {
  unbound(u64.MAX_VALUE, multisampled);
  memory.copy(tile + TILE_DEPTHS, copy + TILE_DEPTHS, 4 * PLANE);
}
