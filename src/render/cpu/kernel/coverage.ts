// Finds the samples that a triangle covers and that pass the depth test.
import { quadAt, quadX, quadY, rampAt, rampToSamples } from './quads';
import { depthRamp, edgeRemainder, edgeStart, edgeStepX, edgeStepY } from './setup';
import { ints, lane0, lane1, lane2, lane3 } from './simd';
import { MASKS, PLANE, QUAD_ROW, QUADS, TILE_DEPTHS, workspace } from './workspace';

/** What each edge function gains from a pixel's centre to a sample, given in 1/256 pixel. */
// @inline
function gainTo(x: i32, y: i32): v128 {
  const along = i32x4.add(i32x4.mul(edgeStepX, ints(x)), i32x4.mul(edgeStepY, ints(y)));
  return i32x4.shr_s(i32x4.add(along, edgeRemainder), 8);
}

/** The most that each edge function gains at any sample. Listed quads include it in their values. */
export let edgeReach = i32x4(0, 0, 0, 0);
// What a listed value must reach for each sample to be inside.
let threshold0 = i32x4(0, 0, 0, 0);
let threshold1 = i32x4(0, 0, 0, 0);
let threshold2 = i32x4(0, 0, 0, 0);
let threshold3 = i32x4(0, 0, 0, 0);

/** Places WPF's four samples against the triangle's edges. */
// @inline
export function placeSamples(): void {
  const gain0 = gainTo(-32, -96);
  const gain1 = gainTo(96, -32);
  const gain2 = gainTo(-96, 32);
  const gain3 = gainTo(32, 96);
  const reach = i32x4.max_s(i32x4.max_s(gain0, gain1), i32x4.max_s(gain2, gain3));
  edgeReach = reach;
  threshold0 = i32x4.sub(reach, gain0);
  threshold1 = i32x4.sub(reach, gain1);
  threshold2 = i32x4.sub(reach, gain2);
  threshold3 = i32x4.sub(reach, gain3);
}

/** An edge function at the four pixels of a quad. */
// @inline
function acrossQuad(start: v128, stepX: v128, stepY: v128): v128 {
  return i32x4.add(
    start,
    i32x4.add(v128.and(stepX, i32x4(0, -1, 0, -1)), v128.and(stepY, i32x4(0, 0, -1, -1))),
  );
}

/**
 * Appends the quads of a rectangle that the triangle may touch to the `count` already listed, each
 * with its edge functions in place of its masks, and returns the new count. `left` and `top` are even.
 */
// @inline
export function listQuads(left: i32, top: i32, right: i32, bottom: i32, count: i32, multisampled: bool): i32 {
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  let start = i32x4.add(edgeStart, i32x4.add(i32x4.mul(stepX, ints(left)), i32x4.mul(stepY, ints(top))));
  if (multisampled) start = i32x4.add(start, edgeReach);
  let rowA = acrossQuad(lane0(start), lane0(stepX), lane0(stepY));
  let rowB = acrossQuad(lane1(start), lane1(stepX), lane1(stepY));
  let rowC = acrossQuad(lane2(start), lane2(stepX), lane2(stepY));
  const rightward = i32x4.add(stepX, stepX);
  const downward = i32x4.add(stepY, stepY);
  const space = workspace;
  const width = quadAt(right - left, 0);
  const lastRow = quadAt(left, bottom & ~1);
  let row = quadAt(left, top);
  do {
    let a = rowA;
    let b = rowB;
    let c = rowC;
    let quad = row;
    do {
      const inside = i32x4.ge_s(v128.or(a, v128.or(b, c)), ints(0));
      const masks = space + (count << 6);
      store<usize>(space + (count << 2), quad, QUADS);
      v128.store(masks, multisampled ? a : inside, MASKS);
      if (multisampled) {
        v128.store(masks, b, MASKS + 16);
        v128.store(masks, c, MASKS + 32);
      }
      count += <i32>v128.any_true(inside);
      a = i32x4.add(a, lane0(rightward));
      b = i32x4.add(b, lane1(rightward));
      c = i32x4.add(c, lane2(rightward));
      quad += 16;
    } while (quad <= row + width);
    rowA = i32x4.add(rowA, lane0(downward));
    rowB = i32x4.add(rowB, lane1(downward));
    rowC = i32x4.add(rowC, lane2(downward));
    row += QUAD_ROW;
  } while (row <= lastRow);
  return count;
}

// @inline
function coveredAt(threshold: v128, a: v128, b: v128, c: v128): v128 {
  const others = v128.and(i32x4.ge_s(b, lane1(threshold)), i32x4.ge_s(c, lane2(threshold)));
  return v128.and(i32x4.ge_s(a, lane0(threshold)), others);
}

/** Tests one sample of a quad's pixels, and stores and returns the mask of those that pass. */
// @inline
function testSample(sample: i32, at: usize, masks: usize, covered: v128, depth: v128, writes: bool): v128 {
  const stored = v128.load(at + TILE_DEPTHS + sample * PLANE);
  const passed = v128.and(covered, f32x4.ge(depth, stored));
  if (writes) v128.store(at + TILE_DEPTHS + sample * PLANE, v128.bitselect(depth, stored, passed));
  v128.store(masks + MASKS + sample * 16, passed);
  return passed;
}

// @inline
function testListed(tile: usize, count: i32, multisampled: bool, writes: bool): i32 {
  const ramp = depthRamp;
  const gains = rampToSamples(ramp);
  const first = threshold0;
  const second = threshold1;
  const third = threshold2;
  const fourth = threshold3;
  const space = workspace;
  let kept = 0;
  let index = 0;
  do {
    const quad = load<usize>(space + (index << 2), QUADS);
    const at = tile + quad;
    const listed = space + (index << 6);
    const masks = space + (kept << 6);
    const depth = rampAt(ramp, quadX(quad), quadY(quad));
    const a = v128.load(listed, MASKS);
    let passed: v128;
    if (multisampled) {
      const b = v128.load(listed, MASKS + 16);
      const c = v128.load(listed, MASKS + 32);
      passed = v128.or(
        v128.or(
          testSample(0, at, masks, coveredAt(first, a, b, c), f32x4.add(depth, lane0(gains)), writes),
          testSample(1, at, masks, coveredAt(second, a, b, c), f32x4.add(depth, lane1(gains)), writes),
        ),
        v128.or(
          testSample(2, at, masks, coveredAt(third, a, b, c), f32x4.add(depth, lane2(gains)), writes),
          testSample(3, at, masks, coveredAt(fourth, a, b, c), f32x4.add(depth, lane3(gains)), writes),
        ),
      );
    } else {
      passed = testSample(0, at, masks, a, depth, writes);
    }
    store<usize>(space + (kept << 2), quad, QUADS);
    kept += <i32>v128.any_true(passed);
  } while (++index < count);
  return kept;
}

/** Keeps the listed quads in which any sample passes, with their masks, and returns their number. */
// @inline
export function testQuads(tile: usize, count: i32, multisampled: bool, writes: bool): i32 {
  if (writes) return testListed(tile, count, multisampled, true);
  return testListed(tile, count, multisampled, false);
}
