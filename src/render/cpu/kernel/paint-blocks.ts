// Paints every pixel of the blocks that a large triangle wins outright.
import { OPAQUE } from '../../frame/layout';
import { blendBlock, blendWhole } from './blend';
import {
  dropColors,
  firstQuadOf,
  has,
  makePlain,
  plainColors,
  sampledColors,
  spreadColors,
  tile,
} from './blocks';
import { style } from './setup';
import { flatColor, isFlat, shade } from './shade';
import { ints } from './simd';
import { COLORS, PLANE, QUAD_ROW, QUADS, workspace } from './workspace';

/** Blocks are shaded this many at a time: enough to spread the cost of starting, and few enough for the cache. */
const BLOCKS_TOGETHER = 8;

/** `colors` holds sixteen quads for each block, unless the colour is `flat`. */
// @inline
function blendBlocks(blocks: u64, colors: usize, flat: bool): void {
  for (; blocks; blocks &= blocks - 1, colors += 16 * 16) {
    const block = <i32>ctz(blocks);
    let at = tile + firstQuadOf(block);
    const last = has(sampledColors, block) ? at + 3 * PLANE : at;
    do blendBlock(at, colors, flat);
    while ((at += PLANE) <= last);
  }
}

function paintShaded(blocks: u64): void {
  if (style & OPAQUE) dropColors(blocks);
  else spreadColors(blocks);
  const quads = workspace + QUADS;
  do {
    const before = blocks;
    let count = 0;
    for (; blocks && count < 16 * BLOCKS_TOGETHER; blocks &= blocks - 1, count += 16) {
      const row = i32x4.add(ints(<i32>firstQuadOf(<i32>ctz(blocks))), i32x4(0, 16, 32, 48));
      for (let y = 0; y < 4; y++) v128.store(quads + count * 4 + y * 16, i32x4.add(row, ints(y * QUAD_ROW)));
    }
    shade(quads, count);
    blendBlocks(before ^ blocks, workspace + COLORS, false);
  } while (blocks);
}

function blendFlat(blocks: u64): void {
  for (let plain = blocks & plainColors; plain; plain &= plain - 1) {
    blendWhole(tile + firstQuadOf(<i32>ctz(plain)), flatColor, false);
  }
  blendBlocks(blocks & ~plainColors, 0, true);
}

/** There is at least one block. */
export function paintBlocks(blocks: u64): void {
  if (!isFlat) paintShaded(blocks);
  else if (style & OPAQUE) makePlain(blocks, flatColor);
  else blendFlat(blocks);
}
