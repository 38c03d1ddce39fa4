// Prepares one triangle for one tile. Everything is measured from the tile's first pixel.
import { TILE_SIZE } from '../records';
import { LINK_A, LINK_B, LINK_C, LINK_LOOK, LOOK_STYLE } from './bins';
import { areaTo, pixelsUnder } from './extent';
import { floats, greatestOfThree, ints, lane0, lane1, lane2, mad, zipHigh, zipLow } from './simd';

export let vertexA: usize = 0;
export let vertexB: usize = 0;
export let vertexC: usize = 0;
export let look: usize = 0;
export let style = 0;
export let isSmall = false;
/** Too thin to cover whole blocks; and so thin that it misses most quads that it crosses. */
export let isThin = false;
export let isSliver = false;
/** In pixels. */
export let area: f32 = 0;
export let box = i32x4(0, 0, 0, 0);

// A lane for each edge: a to b, c to a, b to c. The centre of pixel x, y is inside an edge where
// edgeStart + x * edgeStepX + y * edgeStepY is not negative. That is exact, with the top-left rule:
// the edge function is divided by 256, and what the division left is kept for placing samples.
export let edgeStart = i32x4(0, 0, 0, 0);
export let edgeStepX = i32x4(0, 0, 0, 0);
export let edgeStepY = i32x4(0, 0, 0, 0);
export let edgeRemainder = i32x4(0, 0, 0, 0);

/** The ramps of the second and third vertex's barycentric weights. */
export let weightB = f32x4(0, 0, 0, 0);
export let weightC = f32x4(0, 0, 0, 0);
export let depthRamp = f32x4(0, 0, 0, 0);

/** The tile's first pixel in the slab, as a vertex's x and y. */
let origin = i32x4(0, 0, 0, 0);

/** A small triangle is at most this wide and high, in 1/256 pixel. Its edge functions fit in 32 bits. */
const SMALL_EXTENT = 32 * 256;
const THIN_PIXELS: f32 = 20;
const SLIVER_PIXELS: f32 = 3;
/** An edge function beyond this keeps its sign all over a tile. */
const FAR_FROM_EDGE = <f64>(1 << 30);

export function useOrigin(x: i32, y: i32): void {
  origin = i32x4(x << 8, y << 8, 0, 0);
}

// @inline
function weigh(ofB: v128, ofC: v128, a: v128, b: v128, c: v128): v128 {
  return mad(ofB, f32x4.sub(b, a), mad(ofC, f32x4.sub(c, a), v128.and(a, i32x4(0, 0, -1, -1))));
}

/** The ramp through a value at each vertex, given in every lane. */
// @inline
export function rampThrough(a: v128, b: v128, c: v128): v128 {
  return weigh(weightB, weightC, a, b, c);
}

/** The first half of a vertex, measured from the tile. */
// @inline
function inTile(vertex: usize): v128 {
  return i32x4.sub(v128.load(vertex), origin);
}

/** The first and last pixels of the tile that a triangle may touch: x, y, x, y. */
// @inline
function boxUnder(a: v128, b: v128, c: v128): v128 {
  return i32x4.extend_low_i16x8_s(pixelsUnder(a, b, c, ints(TILE_SIZE - 1)));
}

// @inline
export function boxOfLink(link: usize): v128 {
  return boxUnder(
    inTile(load<usize>(link, LINK_A)),
    inTile(load<usize>(link, LINK_B)),
    inTile(load<usize>(link, LINK_C)),
  );
}

// @inline
function startOfLongEdge(area: i64, bias: i32): i32 {
  return <i32>max(-FAR_FROM_EDGE, min(<f64>((area + bias) >> 8), FAR_FROM_EDGE));
}

// @inline
export function setUp(link: usize): void {
  const first = load<usize>(link, LINK_A);
  const second = load<usize>(link, LINK_B);
  const third = load<usize>(link, LINK_C);
  const shared = load<usize>(link, LINK_LOOK);
  vertexA = first;
  vertexB = second;
  vertexC = third;
  look = shared;
  style = load<i32>(shared, LOOK_STYLE);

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
  let whole: v128;
  const small = !v128.any_true(
    i32x4.gt_s(i32x4.max_s(i32x4.abs(stepX), i32x4.abs(stepY)), ints(SMALL_EXTENT)),
  );
  isSmall = small;
  isThin = true;
  isSliver = false;
  if (small) {
    edgeStart = i32x4.shr_s(biased, 8);
    weights = f32x4.convert_i32x4_s(areas);
    whole = f32x4.convert_i32x4_s(i32x4.add(lane0(areas), i32x4.add(lane1(areas), lane2(areas))));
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
    whole = floats(<f32>(onAB + onCA + onBC));
    const length = greatestOfThree(i32x4.max_s(i32x4.abs(stepX), i32x4.abs(stepY)));
    const thickness = f32x4.extract_lane(whole, 0) / (<f32>i32x4.extract_lane(length, 0) * 256);
    isThin = thickness < THIN_PIXELS;
    isSliver = thickness < SLIVER_PIXELS;
  }

  area = f32x4.extract_lane(whole, 0) * (0.5 / 65536);
  const share = f32x4.div(floats(1), whole);
  const xAndStart = zipLow(f32x4.convert_i32x4_s(i32x4.shl(stepX, 8)), weights);
  const yAndNothing = zipLow(f32x4.convert_i32x4_s(i32x4.shl(stepY, 8)), floats(0));
  const ofB = f32x4.mul(zipHigh(xAndStart, yAndNothing), share);
  const ofC = f32x4.mul(zipLow(xAndStart, yAndNothing), share);
  weightB = ofB;
  weightC = ofC;
  depthRamp = weigh(ofB, ofC, lane2(a), lane2(b), lane2(c));
}

/** For callers that can spare a call, so that the kernel holds fewer copies. */
export function setUpAside(link: usize): void {
  setUp(link);
}
