// Places WPF's four samples against the current triangle. The results are globals, a vector for each
// sample and edge, because V8 would otherwise work them out again for every quad.
import { rampToSamples } from './quads';
import { depthRamp, edgeRemainder, edgeStepX, edgeStepY } from './setup';
import { ints, lane0, lane1, lane2, lane3 } from './simd';

// What each edge function must reach at a pixel's centre for a sample to be inside.
let least0A = i32x4(0, 0, 0, 0);
let least0B = i32x4(0, 0, 0, 0);
let least0C = i32x4(0, 0, 0, 0);
let least1A = i32x4(0, 0, 0, 0);
let least1B = i32x4(0, 0, 0, 0);
let least1C = i32x4(0, 0, 0, 0);
let least2A = i32x4(0, 0, 0, 0);
let least2B = i32x4(0, 0, 0, 0);
let least2C = i32x4(0, 0, 0, 0);
let least3A = i32x4(0, 0, 0, 0);
let least3B = i32x4(0, 0, 0, 0);
let least3C = i32x4(0, 0, 0, 0);
/** For each edge, the least of those. */
export let leastOfAny = i32x4(0, 0, 0, 0);

// What the depth gains from a pixel's centre to each sample.
let gain0 = f32x4(0, 0, 0, 0);
let gain1 = f32x4(0, 0, 0, 0);
let gain2 = f32x4(0, 0, 0, 0);
let gain3 = f32x4(0, 0, 0, 0);

/** `x` and `y` are from the pixel's centre, in 1/256 pixel. */
// @inline
function leastFor(x: i32, y: i32, stepX: v128, stepY: v128, remainder: v128): v128 {
  const along = i32x4.add(i32x4.mul(stepX, ints(x)), i32x4.mul(stepY, ints(y)));
  return i32x4.neg(i32x4.shr_s(i32x4.add(along, remainder), 8));
}

// @inline
export function placeSamples(): void {
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  const remainder = edgeRemainder;
  const first = leastFor(-32, -96, stepX, stepY, remainder);
  const second = leastFor(96, -32, stepX, stepY, remainder);
  const third = leastFor(-96, 32, stepX, stepY, remainder);
  const fourth = leastFor(32, 96, stepX, stepY, remainder);
  least0A = lane0(first);
  least0B = lane1(first);
  least0C = lane2(first);
  least1A = lane0(second);
  least1B = lane1(second);
  least1C = lane2(second);
  least2A = lane0(third);
  least2B = lane1(third);
  least2C = lane2(third);
  least3A = lane0(fourth);
  least3B = lane1(fourth);
  least3C = lane2(fourth);
  leastOfAny = i32x4.min_s(i32x4.min_s(first, second), i32x4.min_s(third, fourth));

  const gains = rampToSamples(depthRamp);
  gain0 = lane0(gains);
  gain1 = lane1(gains);
  gain2 = lane2(gains);
  gain3 = lane3(gains);
}

// @inline
function reaches(a: v128, b: v128, c: v128, leastA: v128, leastB: v128, leastC: v128): v128 {
  return v128.and(i32x4.ge_s(a, leastA), v128.and(i32x4.ge_s(b, leastB), i32x4.ge_s(c, leastC)));
}

/** The mask of the pixels in which a sample is covered, from the three edge functions at their centres. */
// @inline
export function sampleCovered(sample: i32, a: v128, b: v128, c: v128): v128 {
  if (sample == 0) return reaches(a, b, c, least0A, least0B, least0C);
  if (sample == 1) return reaches(a, b, c, least1A, least1B, least1C);
  if (sample == 2) return reaches(a, b, c, least2A, least2B, least2C);
  return reaches(a, b, c, least3A, least3B, least3C);
}

/** A sample's depths, from those at the pixels' centres. */
// @inline
export function sampleDepth(sample: i32, depth: v128): v128 {
  return f32x4.add(depth, sample == 0 ? gain0 : sample == 1 ? gain1 : sample == 2 ? gain2 : gain3);
}
