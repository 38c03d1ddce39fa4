// Draws one triangle into the tile: a small one quad by quad, a large one block by block.
import { WRITE_DEPTH } from '../../frame/layout';
import { blendBlock, blendQuads } from './blend';
import {
  BLOCK_SIZE,
  blocksUnder,
  dropColorSamples,
  firstQuadOf,
  has,
  replaceDepths,
  sampleBlocks,
  sampledColors,
  tile,
  unbound,
} from './blocks';
import { classifyBlocks, reached, won } from './classify';
import { checkOrder } from './disorder';
import { isSolid, OPAQUE, TEXTURED } from './pass';
import { placeSamples } from './samples';
import { BLEND_LINEAR, LIST, LIST_SORTED, scan, SOLID_FLAT, SOLID_LINEAR } from './scan';
import { box, depthRamp, isSmall, setUp, style } from './setup';
import { isFlat, isLinear, prepareShading, shade } from './shade';
import { ints } from './simd';
import { BLOCK_QUADS, PLANE, QUAD_ROW, QUADS, workspace } from './workspace';

/** Paints every pixel of some blocks. */
function paintBlocks(blocks: u64): void {
  if (style & OPAQUE) dropColorSamples(blocks);
  for (; blocks; blocks &= blocks - 1) {
    const block = <i32>ctz(blocks);
    const first = firstQuadOf(block);
    if (!isFlat) {
      const quads = workspace + BLOCK_QUADS;
      const row = i32x4.add(ints(<i32>first), i32x4(0, 16, 32, 48));
      for (let y = 0; y < 4; y++) v128.store(quads + y * 16, i32x4.add(row, ints(y * QUAD_ROW)));
      shade(quads, 16);
    }
    let at = tile + first;
    const last = has(sampledColors, block) ? at + 3 * PLANE : at;
    do blendBlock(at);
    while ((at += PLANE) <= last);
  }
}

/** Paints the blocks that a large triangle wins outright, and scans the others. Returns the quads listed. */
function drawBlocks(blocks: u64, action: i32, multisampled: bool): i32 {
  const hides = action != LIST_SORTED && (style & WRITE_DEPTH) != 0;
  const writes = hides || action == LIST_SORTED;
  classifyBlocks(writes, hides);
  if (writes) replaceDepths(won, depthRamp);
  paintBlocks(won);

  let count = 0;
  let shared = blocks & reached & ~won;
  sampleBlocks(shared, multisampled);
  for (; shared; shared &= shared - 1) {
    const x = ((<i32>ctz(shared)) & 7) * BLOCK_SIZE;
    const y = ((<i32>ctz(shared)) >> 3) * BLOCK_SIZE;
    count = scan(action, multisampled, x, y, x + BLOCK_SIZE - 1, y + BLOCK_SIZE - 1, count);
  }
  return count;
}

/**
 * A `sorted` triangle is hidden only by solid surfaces. The tile's depths then follow the nearest surface
 * so far, to show where the sorting was wrong.
 */
// @inline
export function drawTriangle(link: usize, multisampled: bool, sorted: bool): void {
  setUp(link);
  const pixels = box;
  const left = i32x4.extract_lane(pixels, 0);
  const top = i32x4.extract_lane(pixels, 1);
  const right = i32x4.extract_lane(pixels, 2);
  const bottom = i32x4.extract_lane(pixels, 3);
  const blocks = blocksUnder(left, top, right, bottom);
  if (multisampled) placeSamples();
  // A small triangle that will only be listed may well turn out hidden, so its shading can wait.
  const waits = isSmall && (sorted || (style & TEXTURED) != 0);
  if (!waits) prepareShading();
  const painting = !isSolid(style) ? BLEND_LINEAR : isFlat ? SOLID_FLAT : SOLID_LINEAR;
  const action = sorted ? LIST_SORTED : !waits && isLinear ? painting : LIST;
  let count: i32;
  if (isSmall) {
    unbound(blocks, multisampled);
    count = scan(action, multisampled, left, top, right, bottom, 0);
  } else {
    count = drawBlocks(blocks, action, multisampled);
  }
  if (!count) return;
  if (waits) prepareShading();
  if (sorted) checkOrder(tile, count, multisampled);
  if (!isFlat) shade(workspace + QUADS, count);
  blendQuads(tile, count, multisampled);
}
