// Hierarchical rasterisation: tests a large triangle's edges and depth against whole blocks, four blocks at a time.
import { BLOCK_COUNT, BLOCK_SIZE, blocksWithDepths, FARTHEST, NEAREST, tile, untracked } from './blocks';
import { floats, ints, keepOutOfLoop, lane0, lane1, lane2, mad } from './simd';
import {
  EDGE_A,
  EDGE_SIZE,
  EDGE_START,
  EDGE_RIGHT,
  EDGE_DOWN,
  interpolantAt,
  threeFields,
  triangle,
  TRIANGLE_DEPTH,
} from './triangles';

/** The blocks in which some of the triangle may show. */
export let partlyVisible: u64 = 0;
/** The blocks in which every sample is covered and passes the depth test. */
export let fullyVisible: u64 = 0;

const HALF = BLOCK_SIZE / 2;

/** An edge function at the middles of four blocks in a row, from its value at the first. */
// @inline
function acrossBlocks(first: v128, stepX: v128): v128 {
  return i32x4.add(first, i32x4.mul(stepX, i32x4(0, BLOCK_SIZE, 2 * BLOCK_SIZE, 3 * BLOCK_SIZE)));
}

/** The bitwise OR of a vector's lanes. */
// @inline
function combineLanes(bits: v128): u64 {
  const pairs = v128.or(bits, i32x4.shuffle(bits, bits, 2, 3, 4, 5));
  return <u32>(i32x4.extract_lane(pairs, 0) | i32x4.extract_lane(pairs, 1));
}

/**
 * Sets `partlyVisible` and `fullyVisible`, given the blocks under the triangle's box. It also updates the blocks' depth bounds for the triangle: the nearest
 * bound if the triangle `writes` depth, and the farthest bound if it also `hides` what is behind it.
 */
export function classifyBlocks(blocks: u64, writes: bool, hides: bool): void {
  // Each function is bounded over a block by its value at the block's centre and its largest variation from there.
  const stepX = i32x4.shr_s(threeFields(triangle + (EDGE_A + EDGE_RIGHT), EDGE_SIZE), 1);
  const stepY = i32x4.shr_s(threeFields(triangle + (EDGE_A + EDGE_DOWN), EDGE_SIZE), 1);
  const edgeStart = threeFields(triangle + (EDGE_A + EDGE_START), EDGE_SIZE);
  const steps = i32x4.add(stepX, stepY);
  const middle = i32x4.add(edgeStart, i32x4.sub(i32x4.mul(steps, ints(HALF)), i32x4.shr_s(steps, 1)));
  const variation = i32x4.add(i32x4.mul(i32x4.add(i32x4.abs(stepX), i32x4.abs(stepY)), ints(HALF)), ints(2));
  const interpolant = interpolantAt(TRIANGLE_DEPTH);
  const depthVariation = keepOutOfLoop(
    f32x4.mul(f32x4.add(f32x4.abs(lane0(interpolant)), f32x4.abs(lane1(interpolant))), floats(<f32>HALF)),
  );
  const firstX = f32x4.add(f32x4(0, 8, 16, 24), floats(<f32>HALF - 0.5));
  const best = i32x4.add(middle, variation);
  const range = i32x4.add(variation, variation);
  const rangeA = keepOutOfLoop(lane0(range));
  const rangeB = keepOutOfLoop(lane1(range));
  const rangeC = keepOutOfLoop(lane2(range));
  const downward = i32x4.shl(stepY, 3);
  const downA = keepOutOfLoop(lane0(downward));
  const downB = keepOutOfLoop(lane1(downward));
  const downC = keepOutOfLoop(lane2(downward));
  const depthStart = keepOutOfLoop(lane2(interpolant));
  const blockSize = keepOutOfLoop(floats(<f32>BLOCK_SIZE));

  let reachedSet: u64 = 0;
  let coveredSet: u64 = 0;
  let aheadSet: u64 = 0;
  // The tile is done a quarter at a time, because the bits of a quarter's sixteen blocks fit in a lane.
  for (let quarter = 0; quarter < 4; quarter++) {
    const left = (quarter & 1) * 4 * BLOCK_SIZE;
    const top = (quarter >> 1) * 4 * BLOCK_SIZE;
    const firstBlock = top + left / BLOCK_SIZE;
    if (!((blocks >> firstBlock) & 0x0f0f0f0f)) continue;
    const start = i32x4.add(best, i32x4.add(i32x4.mul(stepX, ints(left)), i32x4.mul(stepY, ints(top))));
    const depthAcross = keepOutOfLoop(f32x4.mul(lane0(interpolant), f32x4.add(firstX, floats(<f32>left))));
    let y = floats(<f32>(top + HALF) - 0.5);
    let a = acrossBlocks(lane0(start), lane0(stepX));
    let b = acrossBlocks(lane1(start), lane1(stepX));
    let c = acrossBlocks(lane2(start), lane2(stepX));
    let bits = i32x4(1, 2, 4, 8);
    let reachedBits = ints(0);
    let coveredBits = ints(0);
    let aheadBits = ints(0);
    let bounds = tile + firstBlock * 4;
    const end = bounds + (BLOCK_COUNT / 2) * 4;
    do {
      const isInside = v128.and(
        i32x4.ge_s(a, rangeA),
        v128.and(i32x4.ge_s(b, rangeB), i32x4.ge_s(c, rangeC)),
      );
      const depth = f32x4.add(depthAcross, mad(lane1(interpolant), y, depthStart));
      const nearest = f32x4.add(depth, depthVariation);
      const farthest = f32x4.sub(depth, depthVariation);
      const oldNearest = v128.load(bounds + NEAREST);
      const oldFarthest = v128.load(bounds + FARTHEST);
      const isReached = v128.and(
        i32x4.ge_s(v128.or(a, v128.or(b, c)), ints(0)),
        f32x4.ge(nearest, oldFarthest),
      );
      const isCovered = v128.and(isInside, isReached);
      // Bounds are never negative, so they can be compared as integers.
      if (writes) v128.store(bounds + NEAREST, i32x4.max_s(oldNearest, v128.and(nearest, isReached)));
      if (hides) v128.store(bounds + FARTHEST, i32x4.max_s(oldFarthest, v128.and(farthest, isCovered)));
      reachedBits = v128.or(reachedBits, v128.and(bits, isReached));
      coveredBits = v128.or(coveredBits, v128.and(bits, isCovered));
      aheadBits = v128.or(aheadBits, v128.and(bits, f32x4.ge(farthest, oldNearest)));
      a = i32x4.add(a, downA);
      b = i32x4.add(b, downB);
      c = i32x4.add(c, downC);
      y = f32x4.add(y, blockSize);
      bits = i32x4.shl(bits, 8);
    } while ((bounds += 32) < end);
    reachedSet |= combineLanes(reachedBits) << firstBlock;
    coveredSet |= combineLanes(coveredBits) << firstBlock;
    aheadSet |= combineLanes(aheadBits) << firstBlock;
  }
  partlyVisible = reachedSet & blocks;
  fullyVisible = coveredSet & aheadSet & ~untracked;
  fullyVisible |= blocksWithDepths(coveredSet & ~fullyVisible, interpolant);
}
