// Draws triangles into the tile, a queue at a time. A small or thin triangle is scanned quad by quad, and a large
// triangle is first classified block by block.
import { LIT_PER_PIXEL, MASKED, PHYSICAL, TEXTURED } from '../../frame/layout';
import { DRAW_MULTISAMPLED } from '../records';
import { ENTRY_STATE, STATE_FLAGS, STATE_PASS } from './bins';
import { blendQuads } from './blend';
import {
  blocksUnder,
  boxOfBlocks,
  compressColors,
  expandBlocks,
  replaceDepths,
  stopTracking,
  tile,
} from './blocks';
import { classifyBlocks, partlyVisible, fullyVisible } from './classify';
import { entryAfterChunk, flagsOfEntry, nextEntry, passOf } from './entries';
import {
  allowTests,
  isChunkHidden,
  isHidden,
  noteDrawn,
  pixelsUntilUpdate,
  testsLeft,
  updateOccluders,
} from './occlusion';
import { checkOrder } from './order-check';
import { isDeferred, isSolid } from './pass';
import { deferQueue } from './physical/deferred';
import { drawMasked } from './physical/masked';
import {
  BLEND_LINEAR,
  LIST,
  LIST_SORTED,
  LIST_UNWRITTEN,
  SOLID_FLAT,
  SOLID_LINEAR,
  writesDepth,
} from './quad-test';
import { ALONE, scan } from './scan';
import { queueArea, blocksUnderThin, setUpTriangles } from './setup';
import { isFlat, prepareShading, shade } from './shade';
import { shadeBlocks } from './shade-blocks';
import {
  queueEnd,
  FIELD,
  hasTrait,
  interpolantAt,
  IS_CONSTANT,
  IS_LINEAR,
  IS_SMALL,
  IS_THIN,
  passFlags,
  triangle,
  TRIANGLE_BOX,
  TRIANGLE_DEPTH,
  TRIANGLE_ENTRY,
  TRIANGLE_TRAITS,
  useQueue,
  useTriangle,
} from './triangles';
import { QUADS, TRIANGLES, workspace } from './workspace';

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
  // The queue's area already counts this triangle's pixels.
  if (hides) noteDrawn(blocks, 0);
  classifyBlocks(blocks, writes, hides);
  if (fullyVisible && action == LIST_UNWRITTEN) return 1;
  if (writes) replaceDepths(fullyVisible, interpolantAt(TRIANGLE_DEPTH));
  if (fullyVisible) shadeBlocks(fullyVisible);

  const partialBlocks = partlyVisible & ~fullyVisible;
  expandBlocks(partialBlocks, multisampled);
  let count = 0;
  for (let left = partialBlocks; left;) {
    const block = <i32>ctz(left);
    const length = min(<i32>ctz(~(left >> block)), 8 - (block & 7));
    count = scan(action, multisampled, ALONE, boxOfBlocks(block, length), count);
    left &= ~((((<u64>1) << length) - 1) << block);
  }
  if (action == BLEND_LINEAR && hasTrait(IS_CONSTANT)) compressColors(partialBlocks, multisampled);
  return count;
}

/** Shades and blends the quads that a scan has listed. */
function drawListed(count: i32, mode: i32, multisampled: bool): void {
  prepareShading();
  if (mode == SORTED) checkOrder(tile, count, multisampled);
  if (!isFlat) shade(workspace + QUADS, count);
  blendQuads(tile, count, multisampled);
}

/** The action by which the current triangle is scanned. */
// @inline
function actionFor(mode: i32, traits: i32): i32 {
  if (mode != IN_ORDER) return mode;
  if (isDeferred(passFlags)) return SOLID_FLAT;
  if (passFlags & (TEXTURED | PHYSICAL | LIT_PER_PIXEL) || !(traits & IS_LINEAR)) return LIST;
  return !isSolid(passFlags) ? BLEND_LINEAR : traits & IS_CONSTANT ? SOLID_FLAT : SOLID_LINEAR;
}

/** Draws the queue. In TEST_ONLY mode, returns the entry of the first triangle that would show. Otherwise returns 0. */
// @inline
function drawQueue(mode: i32, multisampled: bool): usize {
  const isPhysical = WITH_PHYSICAL != 0 && (passFlags & PHYSICAL) != 0;
  setUpTriangles(queueEnd, mode != TEST_ONLY && !isPhysical);
  if (WITH_PHYSICAL && mode == IN_ORDER) deferQueue(multisampled);
  stopTracking(blocksUnderThin(), multisampled);
  if (writesDepth(mode)) noteDrawn(blocksUnderThin(), queueArea());
  useTriangle(workspace + TRIANGLES);
  do {
    const box = load<u32>(triangle + TRIANGLE_BOX);
    const traits = load<i32>(triangle + TRIANGLE_TRAITS);
    const action = actionFor(mode, traits);
    let count = 0;
    if (WITH_PHYSICAL && mode == IN_ORDER && passFlags & MASKED) drawMasked(box, multisampled);
    else if (traits & IS_THIN) count = scan(action, multisampled, traits & ~IS_SMALL, box, 0);
    else count = drawBlocks(blocksUnder(box), action, multisampled);
    if (count && mode == TEST_ONLY) return load<usize>(triangle + TRIANGLE_ENTRY);
    if (count) drawListed(count, mode, multisampled);
    useTriangle(triangle + 4);
  } while (triangle < queueEnd);
  return 0;
}

/**
 * Draws entries from `entry` on. Stops at an entry whose pass is `endPass` or later, that has any of `endFlags`, or
 * that would show in TEST_ONLY mode. Returns that entry, or 0 at the end of the list.
 */
export function drawEntries(entry: usize, mode: i32, endPass: i32, endFlags: i32): usize {
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  const first = workspace + TRIANGLES;
  while (entry && passOf(entry) < endPass && !(flagsOfEntry(entry) & endFlags)) {
    if (pixelsUntilUpdate < 0 && mode == IN_ORDER) updateOccluders(multisampled);
    allowTests();
    const flags = flagsOfEntry(entry);
    let end = first;
    do {
      const passState = load<usize>(entry, ENTRY_STATE);
      if (load<i32>(passState, STATE_FLAGS) != flags || load<i32>(passState, STATE_PASS) >= endPass) break;
      if (isChunkHidden(passState)) {
        entry = mode == SORTED ? nextEntry(entry) : entryAfterChunk(entry);
        continue;
      }
      do {
        store<usize>(end + TRIANGLE_ENTRY, entry);
        if (!testsLeft || !isHidden(entry)) end += 4;
        entry = nextEntry(entry);
      } while (entry && end < first + FIELD && load<usize>(entry, ENTRY_STATE) == passState);
    } while (entry && end < first + FIELD);
    if (end == first) continue;
    useQueue(end, flags);
    const shown = drawQueue(mode, multisampled);
    if (shown) return shown;
  }
  return entry;
}
