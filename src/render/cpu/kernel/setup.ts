// Prepares one triangle for one tile. Everything is measured from the tile's first pixel.
import { TILE_SIZE } from '../records';
import { areaTo, TRIANGLE_BOX, TRIANGLE_STYLE } from './bins';
import { floats, ints, lane0, lane1, lane2, mad, zipHigh, zipLow } from './simd';
import { VERTEX_DEPTH, VERTEX_SIZE } from './workspace';

export let triangle: usize = 0;
export let style = 0;
/** The first and last pixels of the tile that it may touch: x, y, x, y. */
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

/** The tile's first pixel in the slab: x, y, x, y. */
let origin = i32x4(0, 0, 0, 0);

/** Up to this extent, in 1/256 pixel, edge functions fit in 32 bits. */
const SHORT_EDGE = 64 * 256;
/** An edge function beyond this keeps its sign all over a tile. */
const FAR_FROM_EDGE = <f64>(1 << 30);

export function useOrigin(x: i32, y: i32): void {
  origin = zipLow(ints(x), ints(y));
}

/** The ramp through a value at each vertex, given in every lane. */
// @inline
export function rampThrough(a: v128, b: v128, c: v128): v128 {
  return mad(weightB, f32x4.sub(b, a), mad(weightC, f32x4.sub(c, a), v128.and(a, i32x4(0, 0, -1, 0))));
}

/** A float of vertex number `corner`, in every lane. */
// @inline
export function cornerValue(corner: i32, field: i32): v128 {
  return v128.load32_splat(triangle + corner * VERTEX_SIZE + field);
}

// @inline
export function boxInTile(record: usize): v128 {
  const pixels = i32x4.sub(v128.load16x4_s(record, TRIANGLE_BOX), origin);
  return i32x4.min_s(i32x4.max_s(pixels, ints(0)), ints(TILE_SIZE - 1));
}

// @inline
function startOfLongEdge(area: i64, bias: i32): i32 {
  return <i32>max(-FAR_FROM_EDGE, min(<f64>((area + bias) >> 8), FAR_FROM_EDGE));
}

// @inline
export function setUp(record: usize): void {
  triangle = record;
  style = load<i32>(record, TRIANGLE_STYLE);
  box = boxInTile(record);

  const corner = i32x4.shl(origin, 8);
  const a = i32x4.sub(v128.load(record), corner);
  const b = i32x4.sub(v128.load(record, VERTEX_SIZE), corner);
  const c = i32x4.sub(v128.load(record, 2 * VERTEX_SIZE), corner);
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
  if (!v128.any_true(i32x4.gt_s(i32x4.max_s(i32x4.abs(stepX), i32x4.abs(stepY)), ints(SHORT_EDGE)))) {
    edgeStart = i32x4.shr_s(biased, 8);
    weights = f32x4.convert_i32x4_s(areas);
    whole = f32x4.convert_i32x4_s(i32x4.add(lane0(areas), i32x4.add(lane1(areas), lane2(areas))));
  } else {
    const x = i32x4.extract_lane(corner, 0);
    const y = i32x4.extract_lane(corner, 1);
    const first = areaTo(record, record + VERTEX_SIZE, x, y);
    const second = areaTo(record + 2 * VERTEX_SIZE, record, x, y);
    const third = areaTo(record + VERTEX_SIZE, record + 2 * VERTEX_SIZE, x, y);
    const firstStart = startOfLongEdge(first, i32x4.extract_lane(bias, 0));
    const secondStart = startOfLongEdge(second, i32x4.extract_lane(bias, 1));
    const thirdStart = startOfLongEdge(third, i32x4.extract_lane(bias, 2));
    edgeStart = i32x4(firstStart, secondStart, thirdStart, firstStart);
    weights = f32x4(<f32>first, <f32>second, 0, 0);
    whole = floats(<f32>(first + second + third));
  }

  const share = f32x4.div(floats(1), whole);
  const alongX = f32x4.convert_i32x4_s(i32x4.shl(stepX, 8));
  const alongY = f32x4.convert_i32x4_s(i32x4.shl(stepY, 8));
  const xAndStart = zipLow(alongX, weights);
  const yAndNothing = zipLow(alongY, floats(0));
  weightC = f32x4.mul(zipLow(xAndStart, yAndNothing), share);
  weightB = f32x4.mul(zipHigh(xAndStart, yAndNothing), share);
  depthRamp = rampThrough(
    cornerValue(0, VERTEX_DEPTH),
    cornerValue(1, VERTEX_DEPTH),
    cornerValue(2, VERTEX_DEPTH),
  );
}
