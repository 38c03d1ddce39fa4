// Correct transparency. Sorting a tile's translucent triangles by depth puts nearly every sample in order, so the
// triangles are drawn in the usual way. order-check.ts marks the samples that were out of order, and
// fragment-sort.ts redraws only their blocks.
import { DRAW_FIRST_SORTED_JOB, DRAW_JOB_COUNT, DRAW_LAST_BATCH, DRAW_MULTISAMPLED } from '../records';
import { binOf, ENTRY_DEPTH, ENTRY_NEXT } from './bins';
import { BLOCK_COUNT, copyTile, restoreDepths } from './blocks';
import { redrawBlock } from './fragment-sort';
import { clearMisordered, isBlockMisordered } from './order-check';
import { leftOf, topOf } from './quads';
import { drawEntries, SORTED } from './raster';
import { setUpTriangles } from './setup';
import {
  CORNER_A,
  CORNER_B,
  CORNER_C,
  CORNER_DEPTH,
  FIELD,
  TRIANGLE_BOX,
  TRIANGLE_DEPTH,
  TRIANGLE_ENTRY,
} from './triangles';
import { SOLID_TILE, TRIANGLES, workspace } from './workspace';

/** A triangle's depth at the middle of its part of the tile. */
// @inline
function typicalDepth(triangle: usize): f32 {
  const box = load<u32>(triangle + TRIANGLE_BOX);
  const x = <f32>(leftOf(box) + leftOf(box >> 16) + 1) / 2;
  const y = <f32>(topOf(box & 0xffff) + topOf(box >> 16) + 1) / 2;
  const terms = triangle + TRIANGLE_DEPTH;
  const depth = load<f32>(terms) * x + load<f32>(terms + FIELD) * y + load<f32>(terms + 2 * FIELD);
  const a = load<f32>(triangle + (CORNER_A + CORNER_DEPTH));
  const b = load<f32>(triangle + (CORNER_B + CORNER_DEPTH));
  const c = load<f32>(triangle + (CORNER_C + CORNER_DEPTH));
  return min(max(min(a, min(b, c)), depth), max(a, max(b, c)));
}

/** Gives each entry of a list the depth by which it is sorted. */
function findDepths(entry: usize): void {
  const first = workspace + TRIANGLES;
  while (entry) {
    let end = first;
    for (; entry && end < first + FIELD; entry = load<usize>(entry, ENTRY_NEXT), end += 4)
      store<usize>(end + TRIANGLE_ENTRY, entry);
    setUpTriangles(end, false);
    for (let at = first; at < end; at += 4)
      store<f32>(load<usize>(at + TRIANGLE_ENTRY), typicalDepth(at), ENTRY_DEPTH);
  }
}

// @inline
function isFarther(entry: usize, other: usize): bool {
  return load<f32>(entry, ENTRY_DEPTH) < load<f32>(other, ENTRY_DEPTH);
}

function merge(earlier: usize, later: usize): usize {
  let first: usize = 0;
  let last: usize = 0;
  while (earlier && later) {
    const next = isFarther(later, earlier) ? later : earlier;
    if (next == later) later = load<usize>(later, ENTRY_NEXT);
    else earlier = load<usize>(earlier, ENTRY_NEXT);
    if (last) store<usize>(last, next, ENTRY_NEXT);
    else first = next;
    last = next;
  }
  store<usize>(last, earlier | later, ENTRY_NEXT);
  return first;
}

let unsorted: usize = 0;

/**
 * A merge sort. Takes `count` entries off the unsorted list, and returns them far to near. Equal depths keep their
 * order.
 */
function takeSorted(count: i32): usize {
  if (count > 1) {
    const earlier = takeSorted(count >> 1);
    return merge(earlier, takeSorted(count - (count >> 1)));
  }
  const entry = unsorted;
  unsorted = load<usize>(entry, ENTRY_NEXT);
  store<usize>(entry, 0, ENTRY_NEXT);
  return entry;
}

function sortedEntries(tile: i32): usize {
  let count = 0;
  let last: usize = 0;
  for (let job = load<i32>(DRAW_FIRST_SORTED_JOB); job < load<i32>(DRAW_JOB_COUNT); job++) {
    const first = load<usize>(binOf(job, tile));
    if (last) store<usize>(last, first, ENTRY_NEXT);
    else unsorted = first;
    for (let entry = first; entry; entry = load<usize>(entry, ENTRY_NEXT), count++) last = entry;
  }
  findDepths(unsorted);
  return count ? takeSorted(count) : 0;
}

/** Blends the batch's sorted jobs into a tile whose solid surfaces are all drawn. */
export function drawSorted(tile: i32): void {
  const entries = sortedEntries(tile);
  if (!entries) return;
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  copyTile(workspace + SOLID_TILE, multisampled);
  clearMisordered();
  drawEntries(entries, SORTED, i32.MAX_VALUE, 0);
  for (let block = 0; block < BLOCK_COUNT; block++) {
    if (isBlockMisordered(block)) redrawBlock(block, entries, multisampled);
  }
  // Translucent triangles must not hide those of the next batch.
  if (!load<bool>(DRAW_LAST_BATCH)) restoreDepths(workspace + SOLID_TILE, multisampled);
}
