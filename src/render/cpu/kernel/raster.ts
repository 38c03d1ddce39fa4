// Draws triangles into the tile: a tiny one by its box, a thin one by spans, and a large one block by block.
import { TEXTURED } from '../../frame/layout';
import { DRAW_MULTISAMPLED } from '../records';
import { LINK_LOOK, LOOK_PASS, LOOK_STYLE } from './bins';
import { nextLink } from './links';
import { blendQuads } from './blend';
import { BLOCK_SIZE, blocksUnder, replaceDepths, sampleBlocks, tile, unbound } from './blocks';
import { classifyBlocks, reached, won } from './classify';
import { checkOrder } from './disorder';
import { isHidden, measureCover, nearestCover, noteDrawn, pixelsToWait } from './occlusion';
import { isSolid } from './pass';
import { placeSamples } from './samples';
import {
  BLEND_LINEAR,
  LIST,
  LIST_SORTED,
  LIST_UNWRITTEN,
  SOLID_FLAT,
  SOLID_LINEAR,
  writesDepth,
} from './visit';
import { scanBox } from './box-scan';
import { scanSpans } from './span-scan';
import { area, box, depthRamp, isSliver, isSmall, isThin, setUp, style } from './setup';
import { isFlat, isLinear, prepareShading, shade } from './shade';
import { paintBlocks } from './paint-blocks';
import { listSpans, narrowRows, prepareSpans } from './spans';
import { QUADS, SPANS, workspace } from './workspace';

/** A box of fewer pixels than this is scanned whole. */
const FEW_PIXELS = 100;
const FEW_FLAT_PIXELS = 260;

// How links are drawn, each named by the scan that lists their quads.
export const IN_ORDER = LIST;
/** Hidden only by solid surfaces. The tile's depths follow the nearest surface so far, to show where the sorting was wrong. */
export const SORTED = LIST_SORTED;
export const TEST_ONLY = LIST_UNWRITTEN;

/** Paints the blocks that a large triangle wins outright, and scans the others. Returns the quads listed. */
function drawBlocks(blocks: u64, action: i32, multisampled: bool): i32 {
  const hides = writesDepth(action);
  const writes = hides || action == LIST_SORTED;
  classifyBlocks(writes, hides);
  if (won && action == LIST_UNWRITTEN) return 1;
  if (writes) replaceDepths(won, depthRamp);
  if (won) paintBlocks(won);

  let shared = blocks & reached & ~won;
  if (!shared) return 0;
  sampleBlocks(shared, multisampled);
  prepareSpans(multisampled, false);
  let end = workspace + SPANS;
  while (shared) {
    const block = <i32>ctz(shared);
    const length = min(<i32>ctz(~(shared >> block)), 8 - (block & 7));
    const x = (block & 7) * BLOCK_SIZE;
    const y = (block >> 3) * BLOCK_SIZE;
    end = listSpans(end, x, y, x + length * BLOCK_SIZE - 1, y + BLOCK_SIZE - 1);
    shared &= ~((((<u64>1) << length) - 1) << block);
  }
  return scanSpans(action, multisampled, end);
}

/** Takes the triangle that is set up through the depth test. Returns the quads listed. */
// @inline
function cover(action: i32, multisampled: bool): i32 {
  const pixels = isSmall ? box : narrowRows(box, multisampled);
  const left = i32x4.extract_lane(pixels, 0);
  const top = i32x4.extract_lane(pixels, 1);
  const right = i32x4.extract_lane(pixels, 2);
  const bottom = i32x4.extract_lane(pixels, 3);
  const boxArea = (right - left + 1) * (bottom - top + 1);
  const blocks = blocksUnder(left, top, right, bottom);
  if (isSmall && boxArea < (action == SOLID_FLAT && !multisampled ? FEW_FLAT_PIXELS : FEW_PIXELS)) {
    if (action <= SOLID_LINEAR || writesDepth(action)) noteDrawn(blocks, area);
    unbound(blocks, multisampled);
    return scanBox(action, multisampled, left, top, right, bottom);
  }
  if (top > bottom) return 0;
  if (writesDepth(action)) noteDrawn(blocks, min(area, <f32>boxArea));
  if (!isThin) return drawBlocks(blocks, action, multisampled);
  unbound(blocks, multisampled);
  prepareSpans(multisampled, isSliver);
  return scanSpans(action, multisampled, listSpans(workspace + SPANS, left, top, right, bottom));
}

/** Returns whether a triangle that is only tested would show. */
// @inline
function drawTriangle(link: usize, mode: i32, multisampled: bool): bool {
  setUp(link);
  if (multisampled) placeSamples();
  // A thin triangle that will only be listed may well turn out hidden, so its shading can wait.
  const waits = mode == TEST_ONLY || (isThin && (mode == SORTED || (style & TEXTURED) != 0));
  if (!waits) prepareShading();
  const painting = !isSolid(style) ? BLEND_LINEAR : isFlat ? SOLID_FLAT : SOLID_LINEAR;
  const count = cover(mode == IN_ORDER && !waits && isLinear ? painting : mode, multisampled);
  if (!count) return false;
  if (mode == TEST_ONLY) return true;
  if (waits) prepareShading();
  if (mode == SORTED) checkOrder(tile, count, multisampled);
  if (!isFlat) shade(workspace + QUADS, count);
  blendQuads(tile, count, multisampled);
  return false;
}

/**
 * Draws a link and those after it. Returns the first that is of `endPass` or later, has any of `endStyle`,
 * or is only tested and would show; or else 0.
 */
export function drawLinks(link: usize, mode: i32, endPass: i32, endStyle: i32): usize {
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  do {
    const look = load<usize>(link, LINK_LOOK);
    if (load<i32>(look, LOOK_PASS) >= endPass || load<i32>(look, LOOK_STYLE) & endStyle) break;
    if (pixelsToWait < 0 && mode == IN_ORDER) measureCover(multisampled);
    if (nearestCover > 0 && isHidden(link)) continue;
    if (drawTriangle(link, mode, multisampled)) break;
  } while ((link = nextLink(link)));
  return link;
}
