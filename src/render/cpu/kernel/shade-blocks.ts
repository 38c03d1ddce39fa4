// Shades and blends whole blocks, in which a large triangle is fully visible.
import { OPAQUE } from '../../frame/layout';
import { blendBlock } from './blend';
import {
  dropColors,
  expandedColors,
  expandUniform,
  firstFour,
  firstQuadOf,
  has,
  makeUniform,
  tile,
  UNIFORM_PIXELS,
  uniformColors,
} from './blocks';
import { over, transmittance } from './pixels';
import { flatColor, isFlat, prepareShading, shade } from './shade';
import { ints, keepOutOfLoop } from './simd';
import { passFlags } from './triangles';
import { COLORS, PLANE, QUAD_ROW, QUADS, workspace } from './workspace';

/** Blocks are shaded this many at a time: enough to spread the cost of starting, and few enough for the cache. */
const BLOCKS_AT_ONCE = 8;

/** `colors` holds sixteen quads for each block, unless the colour is `flat`. */
// @inline
function blendBlocks(blocks: u64, colors: usize, flat: bool): void {
  for (; blocks; blocks &= blocks - 1, colors += 16 * 16) {
    const block = <i32>ctz(blocks);
    let at = tile + firstQuadOf(block);
    const last = has(expandedColors, block) ? at + 3 * PLANE : at;
    do blendBlock(at, colors, flat);
    while ((at += PLANE) <= last);
  }
}

function shadeVaryingColor(blocks: u64): void {
  if (passFlags & OPAQUE) dropColors(blocks);
  else expandUniform(blocks);
  const quads = workspace + QUADS;
  do {
    const before = blocks;
    let count = 0;
    for (; blocks && count < 16 * BLOCKS_AT_ONCE; blocks &= blocks - 1, count += 16) {
      const row = i32x4.add(ints(<i32>firstQuadOf(<i32>ctz(blocks))), i32x4(0, 16, 32, 48));
      for (let y = 0; y < 4; y++) v128.store(quads + count * 4 + y * 16, i32x4.add(row, ints(y * QUAD_ROW)));
    }
    shade(quads, count);
    blendBlocks(before ^ blocks, workspace + COLORS, false);
  } while (blocks);
}

function blendFlat(blocks: u64): void {
  const color = flatColor;
  const transmitted = keepOutOfLoop(transmittance(color));
  for (let left = blocks & uniformColors, at = tile + UNIFORM_PIXELS; left; left >>= 4, at += 16) {
    const beneath = v128.load(at);
    v128.store(at, v128.bitselect(over(color, transmitted, beneath), beneath, firstFour(left)));
  }
  blendBlocks(blocks & ~uniformColors, 0, true);
}

/** Draws the current triangle over every pixel of these blocks. The set must not be empty. */
export function shadeBlocks(blocks: u64): void {
  prepareShading();
  if (!isFlat) shadeVaryingColor(blocks);
  else if (passFlags & OPAQUE) makeUniform(blocks, flatColor);
  else blendFlat(blocks);
}
