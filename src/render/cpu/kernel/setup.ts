// Triangle setup: the edge functions and interpolants of the current triangle, measured from the tile's first
// pixel.
import { TILE_SIZE } from '../records';
import { ENTRY_A, ENTRY_B, ENTRY_C, ENTRY_STATE, STATE_FLAGS } from './bins';
import { areaTo, pixelsUnder } from './triangle-bounds';
import { floats, greatestOfThree, ints, lane0, lane1, lane2, mad, zipHigh, zipLow } from './simd';

/** The triangle's bin entry. Only the physical kernel keeps it. */
export let currentEntry: usize = 0;
export let vertexA: usize = 0;
export let vertexB: usize = 0;
export let vertexC: usize = 0;
export let passState: usize = 0;
export let passFlags = 0;
export let isSmall = false;
/**
 * A thin triangle cannot cover whole blocks. A sliver is so thin that it covers no sample in most of the quads that
 * it crosses.
 */
export let isThin = false;
export let isSliver = false;
/** The triangle's area in pixels, and the pixels of the tile that it may touch. */
export let area: f32 = 0;
export let box = i32x4(0, 0, 0, 0);

// The edge functions, with a lane for each edge: a to b, c to a, b to c. The centre of pixel x, y is inside an edge
// where edgeStart + x * edgeStepX + y * edgeStepY is not negative. The test is exact, and follows the top-left
// rule. Each function is divided by 256, and the remainder is kept for samples.ts.
export let edgeStart = i32x4(0, 0, 0, 0);
export let edgeStepX = i32x4(0, 0, 0, 0);
export let edgeStepY = i32x4(0, 0, 0, 0);
export let edgeRemainder = i32x4(0, 0, 0, 0);

/** The interpolants of the second and third vertices' barycentric weights. */
export let weightB = f32x4(0, 0, 0, 0);
export let weightC = f32x4(0, 0, 0, 0);
export let depthInterpolant = f32x4(0, 0, 0, 0);

/** The tile's first pixel in the band, in the units of a vertex's x and y. */
export let origin = i32x4(0, 0, 0, 0);

/** A small triangle is at most this wide and high, in 1/256 pixel. Its edge functions fit in 32 bits. */
const SMALL_EXTENT = 32 * 256;
const THIN_PIXELS: f32 = 20;
const SLIVER_PIXELS: f32 = 3;
/** An edge function beyond this keeps its sign all over a tile. */
const FAR_FROM_EDGE = <f64>(1 << 30);

/** Sets the position in the band of the tile's first pixel. */
export function useOrigin(x: i32, y: i32): void {
  origin = i32x4(x << 8, y << 8, 0, 0);
}

// @inline
function combineWeights(ofB: v128, ofC: v128, a: v128, b: v128, c: v128): v128 {
  return mad(ofB, f32x4.sub(b, a), mad(ofC, f32x4.sub(c, a), v128.and(a, i32x4(0, 0, -1, -1))));
}

/** The interpolant through a value at each vertex. Each argument holds its value in every lane. */
// @inline
export function interpolantThrough(a: v128, b: v128, c: v128): v128 {
  return combineWeights(weightB, weightC, a, b, c);
}

/** A vertex's x, y, depth and 1/w, with x and y measured from the tile. */
// @inline
function inTile(vertex: usize): v128 {
  return i32x4.sub(v128.load(vertex), origin);
}

/** The first and last pixels of the tile that a triangle may touch: x, y, x, y. */
// @inline
function boxUnder(a: v128, b: v128, c: v128): v128 {
  return i32x4.extend_low_i16x8_s(pixelsUnder(a, b, c, ints(TILE_SIZE - 1)));
}

/** The pixels of the tile that a bin entry's triangle may touch, without setting the triangle up. */
// @inline
export function boxOfEntry(entry: usize): v128 {
  return boxUnder(
    inTile(load<usize>(entry, ENTRY_A)),
    inTile(load<usize>(entry, ENTRY_B)),
    inTile(load<usize>(entry, ENTRY_C)),
  );
}

// @inline
function startOfLongEdge(area: i64, bias: i32): i32 {
  return <i32>max(-FAR_FROM_EDGE, min(<f64>((area + bias) >> 8), FAR_FROM_EDGE));
}

/** Makes a bin entry the current triangle, and fills the globals above. */
// @inline
export function setUp(entry: usize): void {
  const first = load<usize>(entry, ENTRY_A);
  const second = load<usize>(entry, ENTRY_B);
  const third = load<usize>(entry, ENTRY_C);
  const state = load<usize>(entry, ENTRY_STATE);
  if (WITH_PHYSICAL) currentEntry = entry;
  vertexA = first;
  vertexB = second;
  vertexC = third;
  passState = state;
  passFlags = load<i32>(state, STATE_FLAGS);

  const a = inTile(first);
  const b = inTile(second);
  const c = inTile(third);
  box = boxUnder(a, b, c);
  const ab = zipLow(a, b);
  const ca = zipLow(c, a);
  const bc = zipLow(b, c);
  // The lanes hold a, c, b, a at the edges' starts and b, a, c, b at their ends.
  const fromX = zipLow(ab, ca);
  const fromY = zipHigh(ab, ca);
  const stepX = i32x4.sub(fromY, zipHigh(bc, ab));
  const stepY = i32x4.sub(zipLow(bc, ab), fromX);
  // Only left edges, and top edges, own the points that lie exactly on them.
  const bias = i32x4.le_s(i32x4.sub(stepX, i32x4.gt_s(stepY, ints(0))), ints(0));
  const areas = i32x4.neg(i32x4.add(i32x4.mul(stepX, fromX), i32x4.mul(stepY, fromY)));
  const biased = i32x4.add(areas, bias);
  edgeStepX = stepX;
  edgeStepY = stepY;
  edgeRemainder = v128.and(biased, ints(255));

  let weights: v128;
  let doubleArea: v128;
  const small = !v128.any_true(
    i32x4.gt_s(i32x4.max_s(i32x4.abs(stepX), i32x4.abs(stepY)), ints(SMALL_EXTENT)),
  );
  isSmall = small;
  isThin = true;
  isSliver = false;
  if (small) {
    edgeStart = i32x4.shr_s(biased, 8);
    weights = f32x4.convert_i32x4_s(areas);
    doubleArea = f32x4.convert_i32x4_s(i32x4.add(lane0(areas), i32x4.add(lane1(areas), lane2(areas))));
  } else {
    const x = i32x4.extract_lane(origin, 0);
    const y = i32x4.extract_lane(origin, 1);
    const onAB = areaTo(first, second, x, y);
    const onCA = areaTo(third, first, x, y);
    const onBC = areaTo(second, third, x, y);
    const startAB = startOfLongEdge(onAB, i32x4.extract_lane(bias, 0));
    const startCA = startOfLongEdge(onCA, i32x4.extract_lane(bias, 1));
    const startBC = startOfLongEdge(onBC, i32x4.extract_lane(bias, 2));
    edgeStart = i32x4(startAB, startCA, startBC, startAB);
    weights = f32x4(<f32>onAB, <f32>onCA, 0, 0);
    doubleArea = floats(<f32>(onAB + onCA + onBC));
    const length = greatestOfThree(i32x4.max_s(i32x4.abs(stepX), i32x4.abs(stepY)));
    const thickness = f32x4.extract_lane(doubleArea, 0) / (<f32>i32x4.extract_lane(length, 0) * 256);
    isThin = thickness < THIN_PIXELS;
    isSliver = thickness < SLIVER_PIXELS;
  }

  area = f32x4.extract_lane(doubleArea, 0) * (0.5 / 65536);
  const inverseArea = f32x4.div(floats(1), doubleArea);
  const xAndStart = zipLow(f32x4.convert_i32x4_s(i32x4.shl(stepX, 8)), weights);
  const yAndNothing = zipLow(f32x4.convert_i32x4_s(i32x4.shl(stepY, 8)), floats(0));
  const ofB = f32x4.mul(zipHigh(xAndStart, yAndNothing), inverseArea);
  const ofC = f32x4.mul(zipLow(xAndStart, yAndNothing), inverseArea);
  weightB = ofB;
  weightC = ofC;
  depthInterpolant = combineWeights(ofB, ofC, lane2(a), lane2(b), lane2(c));
}

/** `setUp` as a real call, for paths that are not hot, so that the kernel holds fewer inlined copies. */
export function setUpOutOfLine(entry: usize): void {
  setUp(entry);
}
