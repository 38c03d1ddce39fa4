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
import { listQuads, placeSamples, testQuads } from './coverage';
import { checkOrder } from './disorder';
import { OPAQUE } from './pass';
import { box, depthRamp, edgeStart, edgeStepX, edgeStepY, setUp, style } from './setup';
import { isFlat, prepareShading, shade } from './shade';
import { ints } from './simd';
import { BLOCK_QUADS, PLANE, QUAD_ROW, QUADS, SOLID_TILE, workspace } from './workspace';

/** A triangle is small if its edges' extents, across plus down, all stay within this many pixels. */
const SMALL_EXTENT = 48;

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
function drawBlocks(multisampled: bool, sorted: bool): i32 {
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
  let shared: u64 = 0;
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
        shared |= (<u64>1) << block;
        if (multisampled) count = listQuads(x, y, x + BLOCK_SIZE - 1, y + BLOCK_SIZE - 1, count, true);
        else count = listQuads(x, y, x + BLOCK_SIZE - 1, y + BLOCK_SIZE - 1, count, false);
      }
    }
  }
  sampleBlocks(shared, multisampled);
  return count;
}

/**
 * A `sorted` triangle is hidden only by solid surfaces. The tile's depths then follow the nearest surface
 * so far, to show where the sorting was wrong.
 */
// @inline
export function drawTriangle(triangle: usize, multisampled: bool, sorted: bool): void {
  setUp(triangle);
  if (multisampled) placeSamples();
  const extents = i32x4.add(i32x4.abs(edgeStepX), i32x4.abs(edgeStepY));
  const large = v128.any_true(i32x4.gt_s(extents, ints(SMALL_EXTENT * 256)));
  let count: i32;
  if (large) {
    prepareShading();
    count = drawBlocks(multisampled, sorted);
  } else {
    const left = i32x4.extract_lane(box, 0) & ~1;
    const top = i32x4.extract_lane(box, 1) & ~1;
    const right = i32x4.extract_lane(box, 2);
    const bottom = i32x4.extract_lane(box, 3);
    sampleRectangle(left, top, right, bottom, multisampled);
    count = listQuads(left, top, right, bottom, 0, multisampled);
  }
  if (!count) return;
  if (sorted) count = testQuads(workspace + SOLID_TILE, count, multisampled, false);
  else count = testQuads(tile, count, multisampled, (style & WRITE_DEPTH) != 0);
  if (!count) return;
  if (sorted) checkOrder(tile, count, multisampled);
  if (!large) prepareShading();
  if (!isFlat) shade(workspace + QUADS, count);
  blendQuads(tile, count, multisampled);
}
