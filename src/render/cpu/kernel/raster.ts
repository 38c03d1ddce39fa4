// Draws one triangle into the tile: a small one quad by quad, a large one block by block.
import { WRITE_DEPTH } from '../../frame/layout';
import { blendBlock, blendQuads } from './blend';
import {
  BLOCK_SIZE,
  dropColorSamples,
  firstQuadOf,
  has,
  hideBeyond,
  isHidden,
  isInFront,
  raiseDepths,
  replaceDepths,
  sampleBlocks,
  sampledColors,
  sampleRectangle,
  tile,
} from './blocks';
import { checkOrder } from './disorder';
import { isSolid, OPAQUE } from './pass';
import { placeSamples } from './samples';
import { BLEND_LINEAR, LIST, LIST_SORTED, scan, SOLID_FLAT, SOLID_LINEAR } from './scan';
import { box, depthRamp, edgeStart, edgeStepX, edgeStepY, isSmall, setUp, style } from './setup';
import { isFlat, isLinear, prepareShading, shade } from './shade';
import { ints } from './simd';
import { BLOCK_QUADS, PLANE, QUAD_ROW, QUADS, workspace } from './workspace';

// @inline
function drawWholeBlock(block: i32): void {
  const first = firstQuadOf(block);
  if (!isFlat) {
    const quads = workspace + BLOCK_QUADS;
    const row = i32x4.add(ints(<i32>first), i32x4(0, 16, 32, 48));
    for (let index = 0; index < 4; index++)
      v128.store(quads + index * 16, i32x4.add(row, ints(index * QUAD_ROW)));
    shade(quads, 16);
  }
  if (style & OPAQUE) dropColorSamples(block);
  let at = tile + first;
  const last = has(sampledColors, block) ? at + 3 * PLANE : at;
  do blendBlock(at);
  while ((at += PLANE) <= last);
}

/** Draws the blocks that the triangle wins outright, and lists the quads of those that it shares. */
function drawBlocks(action: i32, multisampled: bool): i32 {
  const sorted = action == LIST_SORTED;
  // Bounds are taken over a block's whole square, from its middle.
  const half = BLOCK_SIZE / 2;
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  const steps = i32x4.add(stepX, stepY);
  const toMiddle = i32x4.sub(i32x4.mul(steps, ints(half)), i32x4.shr_s(steps, 1));
  const edgeSpread = i32x4.add(i32x4.mul(i32x4.add(i32x4.abs(stepX), i32x4.abs(stepY)), ints(half)), ints(2));
  const ramp = depthRamp;
  const depthStepX = f32x4.extract_lane(ramp, 0);
  const depthStepY = f32x4.extract_lane(ramp, 1);
  const depthSpread = (abs(depthStepX) + abs(depthStepY)) * <f32>half;
  const left = i32x4.extract_lane(box, 0);
  const top = i32x4.extract_lane(box, 1);
  const right = i32x4.extract_lane(box, 2);
  const bottom = i32x4.extract_lane(box, 3);
  const writes = sorted || (style & WRITE_DEPTH) != 0;

  let count = 0;
  for (let y = top & -BLOCK_SIZE; y <= bottom; y += BLOCK_SIZE) {
    const rowEdges = i32x4.add(i32x4.add(edgeStart, toMiddle), i32x4.mul(stepY, ints(y)));
    const rowDepth = f32x4.extract_lane(ramp, 2) + depthStepY * (<f32>(y + half) - 0.5);
    for (let x = left & -BLOCK_SIZE; x <= right; x += BLOCK_SIZE) {
      const edges = i32x4.add(rowEdges, i32x4.mul(stepX, ints(x)));
      if (v128.any_true(i32x4.lt_s(edges, i32x4.neg(edgeSpread)))) continue;
      const block = y + x / BLOCK_SIZE;
      const depth = rowDepth + depthStepX * (<f32>(x + half) - 0.5);
      const nearest = depth + depthSpread;
      const farthest = depth - depthSpread;
      if (isHidden(block, nearest)) continue;
      if (!v128.any_true(i32x4.lt_s(edges, edgeSpread)) && isInFront(block, ramp, farthest)) {
        if (writes) replaceDepths(block, ramp, nearest);
        if (writes && !sorted) hideBeyond(block, farthest);
        drawWholeBlock(block);
      } else {
        if (writes) raiseDepths(block, nearest);
        sampleBlocks((<u64>1) << block, multisampled);
        count = scan(action, multisampled, x, y, x + BLOCK_SIZE - 1, y + BLOCK_SIZE - 1, count);
      }
    }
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
  if (multisampled) placeSamples();
  prepareShading();
  const painting = !isSolid(style) ? BLEND_LINEAR : isFlat ? SOLID_FLAT : SOLID_LINEAR;
  const action = sorted ? LIST_SORTED : isLinear ? painting : LIST;
  let count: i32;
  if (isSmall) {
    const pixels = box;
    const left = i32x4.extract_lane(pixels, 0);
    const top = i32x4.extract_lane(pixels, 1);
    const right = i32x4.extract_lane(pixels, 2);
    const bottom = i32x4.extract_lane(pixels, 3);
    sampleRectangle(left, top, right, bottom, multisampled);
    count = scan(action, multisampled, left, top, right, bottom, 0);
  } else {
    count = drawBlocks(action, multisampled);
  }
  if (!count) return;
  if (sorted) checkOrder(tile, count, multisampled);
  if (!isFlat) shade(workspace + QUADS, count);
  blendQuads(tile, count, multisampled);
}
