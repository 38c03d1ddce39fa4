// Correct transparency. Sorting a tile's translucent triangles by depth puts nearly every sample in order, so the
// triangles are drawn in the usual way. order-check.ts marks the samples that were out of order, and
// fragment-sort.ts redraws only their blocks.
import { DRAW_FIRST_SORTED_JOB, DRAW_JOB_COUNT, DRAW_LAST_BATCH, DRAW_MULTISAMPLED } from '../records';
import { binOf, ENTRY_DEPTH, ENTRY_NEXT } from './bins';
import { BLOCK_COUNT, copyTile, restoreDepths } from './blocks';
import { clearMisordered, isBlockMisordered } from './order-check';
import { redrawBlock } from './fragment-sort';
import { interpolate } from './quads';
import { drawEntries, SORTED } from './raster';
import { box, depthInterpolant, setUpOutOfLine, vertexA, vertexB, vertexC } from './setup';
import { floats, lane0, lane1, lane2, lane3 } from './simd';
import { SOLID_TILE, VERTEX_DEPTH, workspace } from './workspace';

/** The triangle's depth at the middle of its part of the tile. */
function typicalDepth(entry: usize): f32 {
  setUpOutOfLine(entry);
  const halves = f32x4.mul(f32x4.convert_i32x4_s(box), floats(0.5));
  const depth = interpolate(
    depthInterpolant,
    f32x4.add(lane0(halves), lane2(halves)),
    f32x4.add(lane1(halves), lane3(halves)),
  );
  const a = v128.load32_splat(vertexA + VERTEX_DEPTH);
  const b = v128.load32_splat(vertexB + VERTEX_DEPTH);
  const c = v128.load32_splat(vertexC + VERTEX_DEPTH);
  const bounded = f32x4.pmin(
    f32x4.pmax(f32x4.pmin(a, f32x4.pmin(b, c)), depth),
    f32x4.pmax(a, f32x4.pmax(b, c)),
  );
  return f32x4.extract_lane(bounded, 0);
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
    for (let entry = first; entry; entry = load<usize>(entry, ENTRY_NEXT), count++) {
      store<f32>(entry, typicalDepth(entry), ENTRY_DEPTH);
      last = entry;
    }
  }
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
