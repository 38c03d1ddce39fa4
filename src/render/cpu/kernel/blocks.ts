// Depth and colour compression, as on graphics cards. A tile has 8x8 blocks. While one triangle covers a block, the
// block's depth is stored as that triangle's interpolant, and its colour as one value for each pixel, or as a
// single value if the colour is uniform. A block is expanded to separate samples only when an edge crosses it.
import { interpolate, laneMask, leftOf, quadAt, quadBox, quadX, quadY, sampleOffsetsOf } from './quads';
import { everyByte, floats, ints, lane0, lane1, lane2, lane3, zipHigh, zipLow } from './simd';
import { PLANE, QUAD_ROW, TILE_BLOCKS, TILE_BYTES, TILE_DEPTHS } from './workspace';

export const BLOCK_SIZE = 8;
export const BLOCK_COUNT = 64;

/** A set of blocks is a u64 with a bit for each block, in reading order. */
const FIRST_COLUMN = u64.MAX_VALUE / 255;

/** The nearest and farthest depth that each block can hold, as floats. */
export const NEAREST = TILE_BLOCKS;
export const FARTHEST = NEAREST + BLOCK_COUNT * 4;
const INTERPOLANTS = FARTHEST + BLOCK_COUNT * 4;
/** The pixel of each block that has a single colour. */
export const UNIFORM_PIXELS = INTERPOLANTS + BLOCK_COUNT * 16;
/** Where the sets below are saved between batches. */
const SAVED_SETS = UNIFORM_PIXELS + BLOCK_COUNT * 4;

/** The tile being drawn. */
export let tile: usize = 0;
// The blocks whose depths, and whose colours, are stored for each sample.
export let expandedDepths: u64 = 0;
export let expandedColors: u64 = 0;
/** The blocks of a single colour, which is stored only in UNIFORM_PIXELS. */
export let uniformColors: u64 = 0;
/**
 * The blocks that small triangles have drawn in. They are fully expanded, and their NEAREST bound is no longer
 * updated.
 */
export let untracked: u64 = 0;

// @inline
function interpolantOf(block: i32): usize {
  return tile + INTERPOLANTS + block * 16;
}

/** Whether a set of blocks contains a block. */
// @inline
export function has(blocks: u64, block: i32): bool {
  return <bool>((blocks >> block) & 1);
}

/** The offset in a plane of a block's top left quad. */
// @inline
export function firstQuadOf(block: i32): usize {
  return quadAt((block & 7) * BLOCK_SIZE, (block >> 3) * BLOCK_SIZE);
}

/** Starts a tile with every depth at the far plane. */
export function resetBlocks(address: usize): void {
  tile = address;
  expandedDepths = expandedColors = uniformColors = untracked = 0;
  for (let at = address + NEAREST; at < address + UNIFORM_PIXELS; at += 16) v128.store(at, floats(0));
}

/** Saves the sets of blocks in the tile's memory, for the next batch. */
export function suspendBlocks(): void {
  store<u64>(tile, expandedDepths, SAVED_SETS);
  store<u64>(tile, expandedColors, SAVED_SETS + 8);
  store<u64>(tile, untracked, SAVED_SETS + 16);
  store<u64>(tile, uniformColors, SAVED_SETS + 24);
}

/** Continues a tile that `suspendBlocks` saved. */
export function resumeBlocks(address: usize): void {
  tile = address;
  expandedDepths = load<u64>(tile, SAVED_SETS);
  expandedColors = load<u64>(tile, SAVED_SETS + 8);
  untracked = load<u64>(tile, SAVED_SETS + 16);
  uniformColors = load<u64>(tile, SAVED_SETS + 24);
}

/** Expands a block's depths to exactly the values that drawing its triangle sample by sample would give. */
// @inline
function writeDepths(block: i32, multisampled: bool): void {
  const interpolant = v128.load(interpolantOf(block));
  const offsets = sampleOffsetsOf(interpolant);
  const first = firstQuadOf(block);
  const depths = tile + TILE_DEPTHS;
  let row = first;
  do {
    const y = quadY(row);
    let quad = row;
    do {
      const depth = interpolate(interpolant, quadX(quad), y);
      v128.store(depths + quad, multisampled ? f32x4.add(depth, lane0(offsets)) : depth);
      if (multisampled) {
        v128.store(depths + quad, f32x4.add(depth, lane1(offsets)), PLANE);
        v128.store(depths + quad, f32x4.add(depth, lane2(offsets)), 2 * PLANE);
        v128.store(depths + quad, f32x4.add(depth, lane3(offsets)), 3 * PLANE);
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

/** The colour of a uniform block, in every lane. */
// @inline
export function uniformColorOf(block: i32): v128 {
  return v128.load32_splat(tile + UNIFORM_PIXELS + 4 * block);
}

/** The mask of those of the first four blocks that a set contains. */
// @inline
export function firstFour(blocks: u64): v128 {
  return laneMask((<i32>blocks) & 15);
}

/** Fills blocks with a single colour. */
export function makeUniform(blocks: u64, color: v128): void {
  for (let left = blocks, at = tile + UNIFORM_PIXELS; left; left >>= 4, at += 16)
    v128.store(at, v128.bitselect(color, v128.load(at), firstFour(left)));
  uniformColors |= blocks;
  expandedColors &= ~blocks;
}

// @inline
function fillRow(quads: usize, value: v128): void {
  v128.store(quads, value);
  v128.store(quads + 16, value);
  v128.store(quads + 32, value);
  v128.store(quads + 48, value);
}

/** Fills a block with one value in each of `planes` planes. */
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

function expandUniformTo(blocks: u64, planes: i32): void {
  for (let left = blocks & uniformColors; left; left &= left - 1) {
    const block = <i32>ctz(left);
    fillBlock(tile + firstQuadOf(block), uniformColorOf(block), planes);
  }
  uniformColors &= ~blocks;
}

/** Expands those of the blocks that are uniform to a colour for each pixel. */
// @inline
export function expandUniform(blocks: u64): void {
  expandUniformTo(blocks, 1);
}

/** Expands blocks to a depth and a colour for each sample. */
export function expandBlocks(blocks: u64, multisampled: bool): void {
  const planes = multisampled ? 4 : 1;
  const uniform = blocks & uniformColors;
  if (uniform) expandUniformTo(uniform, planes);
  for (let left = blocks & ~expandedDepths; left; left &= left - 1) {
    const block = <i32>ctz(left);
    if (!v128.any_true(v128.load(interpolantOf(block))))
      fillBlock(tile + TILE_DEPTHS + firstQuadOf(block), floats(0), planes);
    else writeDepths(block, multisampled);
  }
  expandedDepths |= blocks;
  if (!multisampled) return;
  for (let left = blocks & ~expandedColors & ~uniform; left; left &= left - 1) writeColors(<i32>ctz(left));
  expandedColors |= blocks;
}

// @inline
function differencesInRow(quads: usize, color: v128): v128 {
  const left = v128.or(v128.xor(v128.load(quads), color), v128.xor(v128.load(quads + 16), color));
  return v128.or(
    left,
    v128.or(v128.xor(v128.load(quads + 32), color), v128.xor(v128.load(quads + 48), color)),
  );
}

/**
 * Makes those of the expanded blocks uniform whose samples all have the same colour. That happens along the edges
 * between the triangles of a flat face, once both have been drawn.
 */
export function compressColors(blocks: u64, multisampled: bool): void {
  for (let left = blocks & ~untracked; left; left &= left - 1) {
    const block = <i32>ctz(left);
    const first = tile + firstQuadOf(block);
    // An edge through a block nearly always separates two of its corners.
    const pixel = load<u32>(first);
    const lower = first + 3 * QUAD_ROW;
    if ((pixel ^ load<u32>(first + 52)) | (pixel ^ load<u32>(lower + 8)) | (pixel ^ load<u32>(lower + 60)))
      continue;
    let differences = ints(0);
    for (let plane = first; plane < first + (multisampled ? 4 : 1) * PLANE; plane += PLANE) {
      for (let row = plane; row < plane + 4 * QUAD_ROW; row += QUAD_ROW)
        differences = v128.or(differences, differencesInRow(row, ints(pixel)));
    }
    if (v128.any_true(differences)) continue;
    store<u32>(tile + UNIFORM_PIXELS + 4 * block, pixel);
    uniformColors |= left & -left;
    expandedColors &= ~(left & -left);
  }
}

/** The blocks under a box of quads. */
// @inline
export function blocksUnder(box: u32): u64 {
  const columns = ((<u64>2) << (leftOf(box >> 16) >> 3)) - ((<u64>1) << (leftOf(box) >> 3));
  const rows = ((<u64>256) << ((box >> 24) & 56)) - ((<u64>1) << ((box >> 8) & 56));
  return (columns * FIRST_COLUMN) & rows;
}

/**
 * The blocks under those of four boxes that `chosen` selects, as two sets. Each lane has a box's first and last x, or
 * y, in 16 bits each.
 */
// @inline
export function blocksUnderBoxes(xs: v128, ys: v128, chosen: v128): v128 {
  // Each lane makes half a set, with a byte for each row of blocks.
  const columns = i16x8.shr_u(xs, 3);
  const from = i8x16.swizzle(i8x16(-1, -2, -4, -8, -16, -32, -64, -128, 0, 0, 0, 0, 0, 0, 0, 0), columns);
  const to = i8x16.swizzle(i8x16(1, 3, 7, 15, 31, 63, 127, -1, 0, 0, 0, 0, 0, 0, 0, 0), columns);
  const across = v128.and(
    v128.and(i8x16.swizzle(from, everyByte(0)), i8x16.swizzle(to, everyByte(2))),
    chosen,
  );
  const top = i8x16.swizzle(ys, everyByte(0));
  const bottom = i8x16.swizzle(ys, everyByte(2));
  const upper = v128.and(i8x16.le_u(top, ints(0x1f170f07)), i8x16.ge_u(bottom, ints(0x18100800)));
  const lower = v128.and(i8x16.le_u(top, ints(0x3f372f27)), i8x16.ge_u(bottom, ints(0x38302820)));
  const upperHalves = v128.and(upper, across);
  const lowerHalves = v128.and(lower, across);
  return v128.or(zipLow(upperHalves, lowerHalves), zipHigh(upperHalves, lowerHalves));
}

/** The box of quads over a block and the blocks to its right, which are `length` blocks in all. */
// @inline
export function boxOfBlocks(block: i32, length: i32): u32 {
  const first = firstQuadOf(block);
  return quadBox(first, first + quadAt(length * BLOCK_SIZE - 2, BLOCK_SIZE - 2));
}

/** Expands blocks for a small or thin triangle, which does not update their bounds. */
// @inline
export function stopTracking(blocks: u64, multisampled: bool): void {
  if (!(blocks & ~untracked)) return;
  expandBlocks(blocks, multisampled);
  untracked |= blocks;
}

/** Those of the blocks whose depths are stored as exactly this interpolant. */
export function blocksWithDepths(blocks: u64, interpolant: v128): u64 {
  for (let left = (blocks &= ~expandedDepths); left; left &= left - 1) {
    if (!i32x4.all_true(f32x4.eq(interpolant, v128.load(interpolantOf(<i32>ctz(left))))))
      blocks ^= left & -left;
  }
  return blocks;
}

/** Stores one interpolant as the compressed depths of these blocks. */
export function replaceDepths(blocks: u64, interpolant: v128): void {
  for (let left = blocks; left; left &= left - 1) v128.store(interpolantOf(<i32>ctz(left)), interpolant);
  expandedDepths &= ~blocks;
}

/** Forgets the colours of blocks whose every pixel is about to be replaced. */
// @inline
export function dropColors(blocks: u64): void {
  uniformColors &= ~blocks;
  expandedColors &= ~blocks;
}

/** Makes a fully expanded copy of the tile. Drawing continues in the original. */
export function copyTile(copy: usize, multisampled: bool): void {
  const original = tile;
  suspendBlocks();
  memory.copy(copy, original, (multisampled && expandedColors ? 4 : 1) * PLANE);
  if (expandedDepths) memory.copy(copy + TILE_DEPTHS, original + TILE_DEPTHS, (multisampled ? 4 : 1) * PLANE);
  memory.copy(copy + TILE_BLOCKS, original + TILE_BLOCKS, TILE_BYTES - TILE_BLOCKS);
  resumeBlocks(copy);
  expandBlocks(u64.MAX_VALUE, multisampled);
  resumeBlocks(original);
}

/** Copies the depths back from a copy that `copyTile` made. */
export function restoreDepths(copy: usize, multisampled: bool): void {
  stopTracking(u64.MAX_VALUE, multisampled);
  memory.copy(tile + TILE_DEPTHS, copy + TILE_DEPTHS, 4 * PLANE);
}
