// Finds the span of quads that a triangle may cover in each row, so that a thin or slanting triangle costs in
// proportion to its area and not its bounding box. A span may include too many quads, but never too few.
import { LANE_PACKINGS, quadAt } from './quads';
import { leastOfAny } from './samples';
import { edgeStart, edgeStepX, edgeStepY } from './setup';
import {
  evenLanes,
  floats,
  greatestOfThree,
  ints,
  lane0,
  lane1,
  lane2,
  lane3,
  lowHalves,
  mad,
  keepOutOfLoop,
  zipLow,
} from './simd';

/** A span holds the offsets of its first and last quad, in 16 bits each. */
export const SPAN_SIZE = 4;

/** Added to a float, this leaves its nearest integer in the low bits. */
const TO_INTEGER = <f32>(3 << 22);
const NO_BOUND: f32 = 1e30;
/** An upper bound on the rounding error of the sums below, as a fraction of their terms. */
const ROUNDING: f32 = 2e-6;
/**
 * A row's first x is stored as BIAS - x, and its last x as BIAS + x. For both, the tightest limit is then the
 * smallest number.
 */
const BIAS: f32 = 127;

// Each lane holds an edge: the limit that it puts on the start or end of the tile's first row, and the change for
// each row.
let firstStart = f32x4(0, 0, 0, 0);
let firstEnd = f32x4(0, 0, 0, 0);
let slope = f32x4(0, 0, 0, 0);
/**
 * Whether a quad's two rows of pixels are limited separately, which leaves out the quads that a sliver passes
 * between.
 */
let byPixelRows = false;

/**
 * The reciprocal of an edge function's step. A tiny term keeps the result finite for a horizontal or vertical edge.
 */
// @inline
function perStep(step: v128): v128 {
  return f32x4.div(floats(1), f32x4.add(f32x4.convert_i32x4_s(step), floats(1e-9)));
}

/** The edge functions at the tile's first pixel, for the sample that is farthest inside each. */
// @inline
function bestStart(multisampled: bool): v128 {
  return multisampled ? i32x4.sub(edgeStart, leastOfAny) : edgeStart;
}

/** Narrows a box of pixels to the rows in which a long triangle crosses it. The result may have no rows. */
// @inline
export function narrowRows(box: v128, multisampled: bool): v128 {
  const across = i32x4.max_s(i32x4.mul(edgeStepX, lane0(box)), i32x4.mul(edgeStepX, lane2(box)));
  const best = f32x4.convert_i32x4_s(i32x4.add(bestStart(multisampled), across));
  const crossing = f32x4.mul(f32x4.neg(best), perStep(edgeStepY));
  const endsRows = i32x4.lt_s(edgeStepY, ints(0));
  const top = greatestOfThree(v128.andnot(i32x4.trunc_sat_f32x4_s(crossing), endsRows));
  const below = i32x4.trunc_sat_f32x4_s(f32x4.sub(floats(<f32>BIAS), crossing));
  const bottom = i32x4.sub(ints(<i32>BIAS), greatestOfThree(v128.and(below, endsRows)));
  return zipLow(evenLanes(box, box), zipLow(i32x4.max_s(lane1(box), top), i32x4.min_s(lane3(box), bottom)));
}

/** Call once for a triangle, before `listSpans`. */
// @inline
export function prepareSpans(multisampled: bool, isSliver: bool): void {
  byPixelRows = isSliver && !multisampled;
  const toBestRow = byPixelRows ? ints(0) : i32x4.max_s(edgeStepY, ints(0));
  const scale = perStep(edgeStepX);
  const before = f32x4.mul(f32x4.convert_i32x4_s(i32x4.add(bestStart(multisampled), toBestRow)), scale);
  const perRow = f32x4.mul(f32x4.convert_i32x4_s(edgeStepY), scale);
  const terms = mad(f32x4.abs(perRow), floats(64), f32x4.abs(before));
  // Subtracting a half turns the later rounding to nearest into rounding down.
  const bias = mad(terms, floats(ROUNDING), floats(BIAS - 0.499));
  const endsRows = i32x4.lt_s(edgeStepX, ints(0));
  firstStart = v128.bitselect(floats(NO_BOUND), f32x4.add(bias, before), endsRows);
  firstEnd = v128.bitselect(f32x4.sub(bias, before), floats(NO_BOUND), endsRows);
  slope = perRow;
}

/**
 * The minimum of four floats, compared as integers. Negative floats are misordered, but any negative limit means an
 * empty row.
 */
// @inline
function tightest(a: v128, b: v128, c: v128, limit: v128): v128 {
  return i32x4.min_s(i32x4.min_s(a, b), i32x4.min_s(c, limit));
}

/** The limits of four rows: start and end in 16 bits each, or 0 for an empty row. */
// @inline
function rowLimits(start: v128, end: v128, toInteger: v128, leastSum: v128): v128 {
  const wholeStart = f32x4.add(start, toInteger);
  const wholeEnd = f32x4.add(end, toInteger);
  return v128.and(
    lowHalves(wholeStart, wholeEnd),
    f32x4.ge(f32x4.sub(wholeStart, toInteger), f32x4.sub(leastSum, wholeEnd)),
  );
}

// @inline
function listFor(byPixels: bool, list: usize, left: i32, top: i32, right: i32, bottom: i32): usize {
  const leastStart = keepOutOfLoop(floats(BIAS - <f32>left));
  const leastEnd = keepOutOfLoop(floats(BIAS + <f32>right));
  const lastRow = keepOutOfLoop(i16x8.splat(<i16>quadAt(0, bottom & ~1)));
  const toInteger = keepOutOfLoop(floats(TO_INTEGER));
  const leastSum = keepOutOfLoop(floats(TO_INTEGER + 2 * BIAS));
  const startA = keepOutOfLoop(lane0(firstStart));
  const startB = keepOutOfLoop(lane1(firstStart));
  const startC = keepOutOfLoop(lane2(firstStart));
  const endA = keepOutOfLoop(lane0(firstEnd));
  const endB = keepOutOfLoop(lane1(firstEnd));
  const endC = keepOutOfLoop(lane2(firstEnd));
  const slopes = slope;
  const startsBackward = keepOutOfLoop(ints(0xffff));
  const evenColumns = keepOutOfLoop(i16x8.splat(62));
  let y = f32x4.add(floats(<f32>top), f32x4(0, 2, 4, 6));
  let rows = i16x8.add(i16x8.splat(<i16>quadAt(0, top)), i16x8.shl(i16x8(0, 0, 1, 1, 2, 2, 3, 3), 9));
  do {
    let a = f32x4.mul(y, lane0(slopes));
    let b = f32x4.mul(y, lane1(slopes));
    let c = f32x4.mul(y, lane2(slopes));
    let limits = rowLimits(
      tightest(f32x4.add(startA, a), f32x4.add(startB, b), f32x4.add(startC, c), leastStart),
      tightest(f32x4.sub(endA, a), f32x4.sub(endB, b), f32x4.sub(endC, c), leastEnd),
      toInteger,
      leastSum,
    );
    if (byPixels) {
      const below = f32x4.add(y, floats(1));
      a = f32x4.mul(below, lane0(slopes));
      b = f32x4.mul(below, lane1(slopes));
      c = f32x4.mul(below, lane2(slopes));
      const lower = rowLimits(
        tightest(f32x4.add(startA, a), f32x4.add(startB, b), f32x4.add(startC, c), leastStart),
        tightest(f32x4.sub(endA, a), f32x4.sub(endB, b), f32x4.sub(endC, c), leastEnd),
        toInteger,
        leastSum,
      );
      limits = i16x8.max_u(limits, lower);
    }
    // BIAS is one less than a power of two, so adding 1 to an end, or inverting a start's bits, leaves x in the low
    // bits.
    const xs = i16x8.add(v128.xor(limits, startsBackward), i32x4.shl(ints(1), 16));
    const spans = v128.or(i16x8.shl(v128.and(xs, evenColumns), 3), rows);
    const kept = i32x4.bitmask(v128.andnot(i16x8.le_s(rows, lastRow), i32x4.eq(limits, ints(0))));
    v128.store(list, i8x16.swizzle(spans, v128.load(kept << 4, LANE_PACKINGS)));
    list += <usize>(((<u64>0x4332_3221_3221_2110) >> (kept << 2)) & 7) * SPAN_SIZE;
    y = f32x4.add(y, floats(8));
    rows = i16x8.add(rows, i16x8.splat(<i16>quadAt(0, 8)));
  } while ((top += 8) <= bottom);
  return list;
}

/** Lists the spans within a box of pixels at `list`, and returns the list's end. */
export function listSpans(list: usize, left: i32, top: i32, right: i32, bottom: i32): usize {
  if (byPixelRows) return listFor(true, list, left, top & ~1, right, bottom);
  return listFor(false, list, left, top & ~1, right, bottom);
}
