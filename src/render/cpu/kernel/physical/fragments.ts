// Interpolates varyings at four fragments. A fragment is a triangle at a pixel, and each of the four may have its own
// triangle. The triangles are read straight from their vertices, so a tiny triangle costs no setup.
import { ENTRY_A, ENTRY_B, ENTRY_C } from '../bins';
import { loadPairs } from '../bilinear';
import { origin } from '../setup';
import { evenLanes, floats, lane0, lane1, lane2, lane3, mad, oddLanes, zipHigh, zipLow } from '../simd';
import { VERTEX_INVERSE_W } from '../workspace';
import { add, div, greater, lesser, mul, sub } from './math';

// The addresses of vertices A, B and C of each lane's triangle.
let a0: usize = 0;
let a1: usize = 0;
let a2: usize = 0;
let a3: usize = 0;
let b0: usize = 0;
let b1: usize = 0;
let b2: usize = 0;
let b3: usize = 0;
let c0: usize = 0;
let c1: usize = 0;
let c2: usize = 0;
let c3: usize = 0;
/** Whether all four lanes have the same triangle, which then is read only once. */
let isOneTriangle = false;

// The weights of vertices B and C, with perspective correction, and how they change for a pixel along x and along y.
export let weightB = f32x4(0, 0, 0, 0);
export let weightC = f32x4(0, 0, 0, 0);
export let weightBPerX = f32x4(0, 0, 0, 0);
export let weightCPerX = f32x4(0, 0, 0, 0);
export let weightBPerY = f32x4(0, 0, 0, 0);
export let weightCPerY = f32x4(0, 0, 0, 0);

// The four components of the vector that `interpolate` or `combineEdges` found.
export let foundX = f32x4(0, 0, 0, 0);
export let foundY = f32x4(0, 0, 0, 0);
export let foundZ = f32x4(0, 0, 0, 0);
export let foundW = f32x4(0, 0, 0, 0);

// What `readPairs` found: two numbers at vertex A, and how they change from there to B and to C.
export let firstAtA = f32x4(0, 0, 0, 0);
export let firstToB = f32x4(0, 0, 0, 0);
export let firstToC = f32x4(0, 0, 0, 0);
export let secondAtA = f32x4(0, 0, 0, 0);
export let secondToB = f32x4(0, 0, 0, 0);
export let secondToC = f32x4(0, 0, 0, 0);

// @inline
function difference(to: v128, from: v128, areIntegers: bool): v128 {
  return areIntegers ? i32x4.sub(to, from) : sub(to, from);
}

/** Reads the two numbers at `offset` in each vertex. */
// @inline
export function readPairs(offset: usize, areIntegers: bool): void {
  const lowA = isOneTriangle ? v128.load64_splat(a0 + offset) : loadPairs(a0 + offset, a1 + offset);
  const lowB = isOneTriangle ? v128.load64_splat(b0 + offset) : loadPairs(b0 + offset, b1 + offset);
  const lowC = isOneTriangle ? v128.load64_splat(c0 + offset) : loadPairs(c0 + offset, c1 + offset);
  let highA = lowA;
  let highB = lowB;
  let highC = lowC;
  if (!isOneTriangle) {
    highA = loadPairs(a2 + offset, a3 + offset);
    highB = loadPairs(b2 + offset, b3 + offset);
    highC = loadPairs(c2 + offset, c3 + offset);
  }
  const first = evenLanes(lowA, highA);
  const second = oddLanes(lowA, highA);
  firstAtA = first;
  firstToB = difference(evenLanes(lowB, highB), first, areIntegers);
  firstToC = difference(evenLanes(lowC, highC), first, areIntegers);
  secondAtA = second;
  secondToB = difference(oddLanes(lowB, highB), second, areIntegers);
  secondToC = difference(oddLanes(lowC, highC), second, areIntegers);
}

// @inline
function inverseWOf(first: usize, second: usize, third: usize, fourth: usize): v128 {
  const same = v128.load32_splat(first + VERTEX_INVERSE_W);
  if (isOneTriangle) return same;
  const two = v128.load32_lane(second + VERTEX_INVERSE_W, same, 1);
  return v128.load32_lane(fourth + VERTEX_INVERSE_W, v128.load32_lane(third + VERTEX_INVERSE_W, two, 2), 3);
}

// @inline
function readEntries(entries: v128): void {
  const first = <usize>i32x4.extract_lane(entries, 0);
  a0 = load<usize>(first, ENTRY_A);
  b0 = load<usize>(first, ENTRY_B);
  c0 = load<usize>(first, ENTRY_C);
  isOneTriangle = i32x4.all_true(i32x4.eq(entries, lane0(entries)));
  if (isOneTriangle) return;
  const second = <usize>i32x4.extract_lane(entries, 1);
  const third = <usize>i32x4.extract_lane(entries, 2);
  const fourth = <usize>i32x4.extract_lane(entries, 3);
  a1 = load<usize>(second, ENTRY_A);
  b1 = load<usize>(second, ENTRY_B);
  c1 = load<usize>(second, ENTRY_C);
  a2 = load<usize>(third, ENTRY_A);
  b2 = load<usize>(third, ENTRY_B);
  c2 = load<usize>(third, ENTRY_C);
  a3 = load<usize>(fourth, ENTRY_A);
  b3 = load<usize>(fourth, ENTRY_B);
  c3 = load<usize>(fourth, ENTRY_C);
}

/**
 * A pixel's centre may lie outside the triangle that covers its samples. A weight stays within this range, so that a
 * sliver's values are not extrapolated far.
 */
// @inline
function bounded(weight: v128): v128 {
  // As unsigned integers, only floats below -1 are greater than -1.
  return lesser(i32x4.min_u(weight, floats(-1)), floats(2));
}

/** Finds the weights of four bin entries at the centres of the tile's pixels `x`, `y`. Call it before the functions below. */
export function locateFragments(entries: v128, x: v128, y: v128, needsSlopes: bool): void {
  readEntries(entries);
  readPairs(0, true);
  const subpixels = floats(256);
  const toBX = f32x4.convert_i32x4_s(firstToB);
  const toBY = f32x4.convert_i32x4_s(secondToB);
  const toCX = f32x4.convert_i32x4_s(firstToC);
  const toCY = f32x4.convert_i32x4_s(secondToC);
  const toX = mad(x, subpixels, f32x4.convert_i32x4_s(i32x4.sub(lane0(origin), firstAtA)));
  const toY = mad(y, subpixels, f32x4.convert_i32x4_s(i32x4.sub(lane1(origin), secondAtA)));
  const inverseArea = div(floats(1), greater(sub(mul(toBX, toCY), mul(toBY, toCX)), floats(1)));
  const onScreenB = bounded(mul(sub(mul(toX, toCY), mul(toY, toCX)), inverseArea));
  const onScreenC = bounded(mul(sub(mul(toY, toBX), mul(toX, toBY)), inverseArea));

  // Perspective correction multiplies each weight by its vertex's 1/w, and divides by the sum of the three.
  const ofA = inverseWOf(a0, a1, a2, a3);
  const ofB = inverseWOf(b0, b1, b2, b3);
  const ofC = inverseWOf(c0, c1, c2, c3);
  const gainB = sub(ofB, ofA);
  const gainC = sub(ofC, ofA);
  const w = div(floats(1), mad(onScreenB, gainB, mad(onScreenC, gainC, ofA)));
  const b = bounded(mul(mul(onScreenB, ofB), w));
  const c = bounded(mul(mul(onScreenC, ofC), w));
  weightB = b;
  weightC = c;
  if (!needsSlopes) return;

  // The quotient rule gives the weights' derivatives.
  const scale = mul(mul(subpixels, inverseArea), w);
  const sumPerX = sub(mul(toCY, gainB), mul(toBY, gainC));
  const sumPerY = sub(mul(toBX, gainC), mul(toCX, gainB));
  weightBPerX = mul(sub(mul(toCY, ofB), mul(b, sumPerX)), scale);
  weightCPerX = mul(f32x4.neg(mad(toBY, ofC, mul(c, sumPerX))), scale);
  weightBPerY = mul(f32x4.neg(mad(toCX, ofB, mul(b, sumPerY))), scale);
  weightCPerY = mul(sub(mul(toBX, ofC), mul(c, sumPerY)), scale);
}

// @inline
function combined(a: v128, b: v128, c: v128, ofB: v128, ofC: v128, fromA: bool): v128 {
  const alongC = mul(sub(c, a), ofC);
  return mad(sub(b, a), ofB, fromA ? add(alongC, a) : alongC);
}

// @inline
function combinedAt(a: usize, b: usize, c: usize, offset: usize, ofB: v128, ofC: v128, fromA: bool): v128 {
  return combined(v128.load(a + offset), v128.load(b + offset), v128.load(c + offset), ofB, ofC, fromA);
}

// @inline
function combine(offset: usize, ofB: v128, ofC: v128, fromA: bool, hasW: bool): void {
  if (isOneTriangle) {
    const a = v128.load(a0 + offset);
    const b = v128.load(b0 + offset);
    const c = v128.load(c0 + offset);
    foundX = combined(lane0(a), lane0(b), lane0(c), ofB, ofC, fromA);
    foundY = combined(lane1(a), lane1(b), lane1(c), ofB, ofC, fromA);
    foundZ = combined(lane2(a), lane2(b), lane2(c), ofB, ofC, fromA);
    if (hasW) foundW = combined(lane3(a), lane3(b), lane3(c), ofB, ofC, fromA);
    return;
  }
  unzip(
    combinedAt(a0, b0, c0, offset, lane0(ofB), lane0(ofC), fromA),
    combinedAt(a1, b1, c1, offset, lane1(ofB), lane1(ofC), fromA),
    combinedAt(a2, b2, c2, offset, lane2(ofB), lane2(ofC), fromA),
    combinedAt(a3, b3, c3, offset, lane3(ofB), lane3(ofC), fromA),
  );
}

/** Takes a vector for each lane, and finds their components. */
// @inline
function unzip(first: v128, second: v128, third: v128, fourth: v128): void {
  const lowEven = zipLow(first, third);
  const lowOdd = zipLow(second, fourth);
  const highEven = zipHigh(first, third);
  const highOdd = zipHigh(second, fourth);
  foundX = zipLow(lowEven, lowOdd);
  foundY = zipHigh(lowEven, lowOdd);
  foundZ = zipLow(highEven, highOdd);
  foundW = zipHigh(highEven, highOdd);
}

/** Interpolates the vector at `offset` in the vertices. */
export function interpolate(offset: usize): void {
  combine(offset, weightB, weightC, true, true);
}

/** Interpolates a vector of three components, as `interpolate` does for four. */
// @inline
export function interpolateTriple(offset: usize): void {
  combine(offset, weightB, weightC, true, false);
}

/** Adds `ofB` times the change from A to B, and `ofC` times the change from A to C, of the vector at `offset`. */
// @inline
export function combineEdges(offset: usize, ofB: v128, ofC: v128): void {
  combine(offset, ofB, ofC, false, false);
}
