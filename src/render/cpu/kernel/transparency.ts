// Correct transparency. Sorting a tile's triangles puts nearly every sample in order, so they are drawn
// like any others; only the blocks where that proves wrong are drawn again, sample by sample.
import { DRAW_FIRST_SORTED_JOB, DRAW_JOB_COUNT, DRAW_LAST_BATCH, DRAW_MULTISAMPLED } from '../records';
import { binOf, LINK_DEPTH, LINK_NEXT } from './bins';
import { BLOCK_COUNT, copyTile, restoreDepths } from './blocks';
import { clearDisorder, isBlockDisordered } from './disorder';
import { redrawBlock } from './layers';
import { rampAt } from './quads';
import { drawLinks, SORTED } from './raster';
import { box, depthRamp, setUpAside, vertexA, vertexB, vertexC } from './setup';
import { floats, lane0, lane1, lane2, lane3 } from './simd';
import { SOLID_TILE, VERTEX_DEPTH, workspace } from './workspace';

/** The triangle's depth at the middle of its part of the tile. */
function typicalDepth(link: usize): f32 {
  setUpAside(link);
  const halves = f32x4.mul(f32x4.convert_i32x4_s(box), floats(0.5));
  const depth = rampAt(
    depthRamp,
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
function isFarther(link: usize, other: usize): bool {
  return load<f32>(link, LINK_DEPTH) < load<f32>(other, LINK_DEPTH);
}

function merge(earlier: usize, later: usize): usize {
  let first: usize = 0;
  let last: usize = 0;
  while (earlier && later) {
    const next = isFarther(later, earlier) ? later : earlier;
    if (next == later) later = load<usize>(later, LINK_NEXT);
    else earlier = load<usize>(earlier, LINK_NEXT);
    if (last) store<usize>(last, next, LINK_NEXT);
    else first = next;
    last = next;
  }
  store<usize>(last, earlier | later, LINK_NEXT);
  return first;
}

let unsorted: usize = 0;

/** Takes `count` links off the unsorted list, and returns them far to near. Equal ones keep their order. */
function takeSorted(count: i32): usize {
  if (count > 1) {
    const earlier = takeSorted(count >> 1);
    return merge(earlier, takeSorted(count - (count >> 1)));
  }
  const link = unsorted;
  unsorted = load<usize>(link, LINK_NEXT);
  store<usize>(link, 0, LINK_NEXT);
  return link;
}

function sortedLinks(tile: i32): usize {
  let count = 0;
  let last: usize = 0;
  for (let job = load<i32>(DRAW_FIRST_SORTED_JOB); job < load<i32>(DRAW_JOB_COUNT); job++) {
    const first = load<usize>(binOf(job, tile));
    if (last) store<usize>(last, first, LINK_NEXT);
    else unsorted = first;
    for (let link = first; link; link = load<usize>(link, LINK_NEXT), count++) {
      store<f32>(link, typicalDepth(link), LINK_DEPTH);
      last = link;
    }
  }
  return count ? takeSorted(count) : 0;
}

/** Blends the batch's sorted jobs into a tile whose solid surfaces are all drawn. */
export function drawSorted(tile: i32): void {
  const links = sortedLinks(tile);
  if (!links) return;
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  copyTile(workspace + SOLID_TILE, multisampled);
  clearDisorder();
  drawLinks(links, SORTED, i32.MAX_VALUE, 0);
  for (let block = 0; block < BLOCK_COUNT; block++) {
    if (isBlockDisordered(block)) redrawBlock(block, links, multisampled);
  }
  // What is translucent must not hide the next batch.
  if (!load<bool>(DRAW_LAST_BATCH)) restoreDepths(workspace + SOLID_TILE, multisampled);
}
