// Sets up Direct3D's four sample positions for the current triangle. The results are globals, with a vector for
// each sample and edge, because V8 would otherwise compute them again for every quad.
import { sampleOffsetsOf } from './quads';
import { depthInterpolant, edgeRemainder, edgeStepX, edgeStepY } from './setup';
import { ints, lane0, lane1, lane2, lane3 } from './simd';

// For each sample and edge, the least value that the edge function may have at a pixel's centre for the sample to
// be inside.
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
/** For each edge, the least of those values over the four samples. */
export let leastOfAny = i32x4(0, 0, 0, 0);

// How much the depth changes from a pixel's centre to each sample.
let depthOffset0 = f32x4(0, 0, 0, 0);
let depthOffset1 = f32x4(0, 0, 0, 0);
let depthOffset2 = f32x4(0, 0, 0, 0);
let depthOffset3 = f32x4(0, 0, 0, 0);

/**
 * Returns, for each edge, the least value at a pixel's centre for which a sample is inside. `x` and `y` are the
 * sample's offset from the centre, in 1/256 pixel.
 */
// @inline
function leastFor(x: i32, y: i32, stepX: v128, stepY: v128, remainder: v128): v128 {
  const along = i32x4.add(i32x4.mul(stepX, ints(x)), i32x4.mul(stepY, ints(y)));
  return i32x4.neg(i32x4.shr_s(i32x4.add(along, remainder), 8));
}

/** Fills the globals above. Call it once for each triangle, before `sampleCovered` and `sampleDepth`. */
// @inline
export function setUpSamples(): void {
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

  const gains = sampleOffsetsOf(depthInterpolant);
  depthOffset0 = lane0(gains);
  depthOffset1 = lane1(gains);
  depthOffset2 = lane2(gains);
  depthOffset3 = lane3(gains);
}

// @inline
function isInside(a: v128, b: v128, c: v128, leastA: v128, leastB: v128, leastC: v128): v128 {
  return v128.and(i32x4.ge_s(a, leastA), v128.and(i32x4.ge_s(b, leastB), i32x4.ge_s(c, leastC)));
}

/** The mask of the pixels in which a sample is covered, from the three edge functions at their centres. */
// @inline
export function sampleCovered(sample: i32, a: v128, b: v128, c: v128): v128 {
  if (sample == 0) return isInside(a, b, c, least0A, least0B, least0C);
  if (sample == 1) return isInside(a, b, c, least1A, least1B, least1C);
  if (sample == 2) return isInside(a, b, c, least2A, least2B, least2C);
  return isInside(a, b, c, least3A, least3B, least3C);
}

/** A sample's depths, from those at the pixels' centres. */
// @inline
export function sampleDepth(sample: i32, depth: v128): v128 {
  return f32x4.add(
    depth,
    sample == 0 ? depthOffset0 : sample == 1 ? depthOffset1 : sample == 2 ? depthOffset2 : depthOffset3,
  );
}
