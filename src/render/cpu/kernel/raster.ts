// Draws triangles into the tile. A tiny triangle is scanned by its bounding box, a thin triangle by spans, and a
// large triangle block by block.
import { MASKED, TEXTURED } from '../../frame/layout';
import { DRAW_MULTISAMPLED } from '../records';
import { ENTRY_STATE, STATE_PASS, STATE_FLAGS } from './bins';
import { nextEntry } from './entries';
import { blendQuads } from './blend';
import { BLOCK_SIZE, blocksUnder, replaceDepths, expandBlocks, tile, stopTracking } from './blocks';
import { classifyBlocks, partlyVisible, fullyVisible } from './classify';
import { checkOrder } from './order-check';
import { isHidden, updateOccluders, nearestOccluder, noteDrawn, pixelsUntilUpdate } from './occlusion';
import { isDeferred, isSolid } from './pass';
import { setDeferring } from './physical/deferred';
import { drawMasked } from './physical/masked';
import { setUpSamples } from './samples';
import {
  BLEND_LINEAR,
  LIST,
  LIST_SORTED,
  LIST_UNWRITTEN,
  SOLID_FLAT,
  SOLID_LINEAR,
  writesDepth,
} from './quad-test';
import { scanBox } from './box-scan';
import { scanSpans } from './span-scan';
import { area, box, depthInterpolant, isSliver, isSmall, isThin, setUp, passFlags } from './setup';
import { isFlat, isLinear, prepareShading, shade } from './shade';
import { shadeBlocks } from './shade-blocks';
import { listSpans, narrowRows, prepareSpans } from './spans';
import { QUADS, SPANS, workspace } from './workspace';

/** A box of fewer pixels than this is scanned whole. */
const FEW_PIXELS = 100;
const FEW_FLAT_PIXELS = 260;

// The modes of `drawEntries`. Each has the value of the scan action that it uses.
export const IN_ORDER = LIST;
/** Only solid surfaces hide these triangles. The tile's depths record the last triangle drawn, for order-check.ts. */
export const SORTED = LIST_SORTED;
/** Nothing is drawn. The walk stops at the first triangle that would show. */
export const TEST_ONLY = LIST_UNWRITTEN;

/**
 * Shades the blocks in which a large triangle is fully visible, and scans the rest. Returns the number of quads
 * listed.
 */
function drawBlocks(blocks: u64, action: i32, multisampled: bool): i32 {
  const hides = writesDepth(action);
  const writes = hides || action == LIST_SORTED;
  classifyBlocks(writes, hides);
  if (fullyVisible && action == LIST_UNWRITTEN) return 1;
  if (writes) replaceDepths(fullyVisible, depthInterpolant);
  if (fullyVisible) shadeBlocks(fullyVisible);

  let partialBlocks = blocks & partlyVisible & ~fullyVisible;
  if (!partialBlocks) return 0;
  expandBlocks(partialBlocks, multisampled);
  prepareSpans(multisampled, false);
  let end = workspace + SPANS;
  while (partialBlocks) {
    const block = <i32>ctz(partialBlocks);
    const length = min(<i32>ctz(~(partialBlocks >> block)), 8 - (block & 7));
    const x = (block & 7) * BLOCK_SIZE;
    const y = (block >> 3) * BLOCK_SIZE;
    end = listSpans(end, x, y, x + length * BLOCK_SIZE - 1, y + BLOCK_SIZE - 1);
    partialBlocks &= ~((((<u64>1) << length) - 1) << block);
  }
  return scanSpans(action, multisampled, end);
}

/** Finds the visible samples of the triangle that is set up. Returns the number of quads listed. */
// @inline
function rasterize(action: i32, multisampled: bool): i32 {
  const pixels = isSmall ? box : narrowRows(box, multisampled);
  const left = i32x4.extract_lane(pixels, 0);
  const top = i32x4.extract_lane(pixels, 1);
  const right = i32x4.extract_lane(pixels, 2);
  const bottom = i32x4.extract_lane(pixels, 3);
  const boxArea = (right - left + 1) * (bottom - top + 1);
  const blocks = blocksUnder(left, top, right, bottom);
  if (isSmall && boxArea < (action == SOLID_FLAT && !multisampled ? FEW_FLAT_PIXELS : FEW_PIXELS)) {
    if (action <= SOLID_LINEAR || writesDepth(action)) noteDrawn(blocks, area);
    stopTracking(blocks, multisampled);
    return scanBox(action, multisampled, left, top, right, bottom);
  }
  if (top > bottom) return 0;
  if (writesDepth(action)) noteDrawn(blocks, min(area, <f32>boxArea));
  if (!isThin) return drawBlocks(blocks, action, multisampled);
  stopTracking(blocks, multisampled);
  prepareSpans(multisampled, isSliver);
  return scanSpans(action, multisampled, listSpans(workspace + SPANS, left, top, right, bottom));
}

/** Draws one triangle. Returns true only in TEST_ONLY mode, if the triangle would show. */
// @inline
function drawTriangle(entry: usize, mode: i32, multisampled: bool): bool {
  setUp(entry);
  if (multisampled) setUpSamples();
  if (WITH_PHYSICAL && mode == IN_ORDER) {
    setDeferring(isDeferred(passFlags));
    if (passFlags & MASKED) {
      drawMasked(entry, multisampled);
      return false;
    }
  }
  // A thin triangle is often hidden or misses every sample, so its shading is set up late if the scan does not need
  // it.
  const defersShading = mode == TEST_ONLY || (isThin && (mode == SORTED || (passFlags & TEXTURED) != 0));
  if (!defersShading) prepareShading();
  const directAction = !isSolid(passFlags) ? BLEND_LINEAR : isFlat ? SOLID_FLAT : SOLID_LINEAR;
  const count = rasterize(mode == IN_ORDER && !defersShading && isLinear ? directAction : mode, multisampled);
  if (!count) return false;
  if (mode == TEST_ONLY) return true;
  if (defersShading) prepareShading();
  if (mode == SORTED) checkOrder(tile, count, multisampled);
  if (!isFlat) shade(workspace + QUADS, count);
  blendQuads(tile, count, multisampled);
  return false;
}

/**
 * Draws entries from `entry` on. Stops at an entry whose pass is `endPass` or later, that has any of `endFlags`, or
 * that would show in TEST_ONLY mode. Returns that entry, or 0 at the end of the list.
 */
export function drawEntries(entry: usize, mode: i32, endPass: i32, endFlags: i32): usize {
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  do {
    const passState = load<usize>(entry, ENTRY_STATE);
    if (load<i32>(passState, STATE_PASS) >= endPass || load<i32>(passState, STATE_FLAGS) & endFlags) break;
    if (pixelsUntilUpdate < 0 && mode == IN_ORDER) updateOccluders(multisampled);
    if (nearestOccluder > 0 && isHidden(entry)) continue;
    if (drawTriangle(entry, mode, multisampled)) break;
  } while ((entry = nextEntry(entry)));
  return entry;
}
