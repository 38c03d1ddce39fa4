// Finds the span of quads that a triangle may cover in each row, so that a thin or slanting triangle costs in
// proportion to its area and not its bounding box. A span may include too many quads, but never too few.
//
// An edge limits either the left or the right ends of the spans. Its inset is its distance from that side of the
// tile, in fixed point. The inset is linear in the row, so scan.ts steps it with the processor's integer units while
// the vector units are busy with pixels. Each side has at most two edges, and the greater inset counts.
import { TILE_SIZE } from '../records';
import { floats, ints, mad } from './simd';
import {
  EDGE_A,
  EDGE_B,
  EDGE_BEST_START,
  EDGE_C,
  EDGE_INSET,
  EDGE_SIZE,
  EDGE_START,
  EDGE_RIGHT,
  EDGE_DOWN,
  FIELD,
  TRIANGLE_SPANS,
} from './triangles';
import { QUAD_ROW } from './workspace';

/** An inset has this many bits below a pixel's width. */
const INSET_SHIFT = 12;
const INSET_PER_PIXEL = <f32>(1 << INSET_SHIFT);
/** More than the rounding errors of an inset, in pixels. */
const MARGIN: f32 = 1.0 / 64;
/** An edge that moves by more pixels than this in each row limits no span, and its inset would overflow. */
const FLATTEST: f32 = 128;
const FARTHEST_INSET: f32 = 2 * FLATTEST * <f32>TILE_SIZE * INSET_PER_PIXEL;

// Each of these is two fields: an inset in the tile's first row, and its change from one row of quads to the next.
/** The inset of one of the side's edges. */
export const LEFT_INSET = TRIANGLE_SPANS;
export const RIGHT_INSET = TRIANGLE_SPANS + 4 * FIELD;
/** Added to either of the above, this gives the other edge's inset minus the first edge's. */
export const EXCESS = 2 * FIELD;

/** An edge's function at the tile's first pixel, for the sample that is farthest inside. */
// @inline
function bestStart(edge: usize, multisampled: bool): v128 {
  return v128.load(edge + (multisampled ? EDGE_BEST_START : EDGE_START));
}

/**
 * The row of the tile that is nearest to where the inside of an edge begins or ends, between two columns.
 */
// @inline
export function crossingRow(edge: usize, left: v128, right: v128, multisampled: bool): v128 {
  const stepX = i32x4.shr_s(v128.load(edge + EDGE_RIGHT), 1);
  const stepY = i32x4.shr_s(v128.load(edge + EDGE_DOWN), 1);
  const across = i32x4.max_s(i32x4.mul(stepX, left), i32x4.mul(stepX, right));
  const best = f32x4.convert_i32x4_s(i32x4.add(bestStart(edge, multisampled), across));
  // A tiny term keeps the result finite for a horizontal edge.
  const row = f32x4.div(best, f32x4.sub(floats(-1e-9), f32x4.convert_i32x4_s(stepY)));
  const nearestRow = i32x4.trunc_sat_f32x4_s(f32x4.add(row, floats(0.5)));
  return i32x4.min_s(i32x4.max_s(nearestRow, ints(0)), ints(TILE_SIZE - 1));
}

/** Stores a field of a side, given the field for each edge, and whether the edge is on that side. */
// @inline
function storeSide(at: usize, a: v128, b: v128, c: v128, hasA: v128, hasB: v128, hasC: v128): void {
  const other = v128.and(b, hasB);
  const first = v128.bitselect(a, other, hasA);
  v128.store(at, first);
  v128.store(at + EXCESS, i32x4.sub(v128.bitselect(c, other, hasC), first));
}

/** Stores an edge's inset and its change, or zeros if the edge is too flat to limit the spans. */
// @inline
function findInset(edge: usize, multisampled: bool): void {
  const down = v128.load(edge + EDGE_DOWN);
  const stepX = i32x4.shr_s(v128.load(edge + EDGE_RIGHT), 1);
  const stepY = i32x4.shr_s(down, 1);
  const scale = f32x4.div(floats(-INSET_PER_PIXEL), f32x4.convert_i32x4_s(i32x4.abs(stepX)));
  // The function is taken in the better of a quad's two rows, and at the side of the tile that the edge faces.
  const toRightSide = i32x4.mul(i32x4.min_s(stepX, ints(0)), ints(TILE_SIZE - 1));
  const best = i32x4.add(i32x4.add(bestStart(edge, multisampled), i32x4.max_s(stepY, ints(0))), toRightSide);
  const inset = mad(f32x4.convert_i32x4_s(best), scale, floats((1 - MARGIN) * INSET_PER_PIXEL));
  const bounded = f32x4.min(f32x4.max(inset, floats(-FARTHEST_INSET)), floats(FARTHEST_INSET));
  const change = f32x4.mul(f32x4.convert_i32x4_s(down), scale);
  const limits = f32x4.lt(f32x4.abs(change), floats(2 * FLATTEST * INSET_PER_PIXEL));
  v128.store(edge + EDGE_INSET, v128.and(i32x4.trunc_sat_f32x4_s(bounded), limits));
  v128.store(edge + (EDGE_INSET + FIELD), v128.and(i32x4.trunc_sat_f32x4_s(change), limits));
}

/** Fills the sides' fields for a group of triangles whose edges are set up. */
// @inline
export function setUpSpans(group: usize, multisampled: bool): void {
  let edge = group + EDGE_A;
  do findInset(edge, multisampled);
  while ((edge += EDGE_SIZE) <= group + EDGE_C);
  const isLeftA = i32x4.gt_s(v128.load(group + (EDGE_A + EDGE_RIGHT)), ints(0));
  const isLeftB = i32x4.gt_s(v128.load(group + (EDGE_B + EDGE_RIGHT)), ints(0));
  const isLeftC = i32x4.gt_s(v128.load(group + (EDGE_C + EDGE_RIGHT)), ints(0));
  let at = group;
  do {
    const a = v128.load(at + (EDGE_A + EDGE_INSET));
    const b = v128.load(at + (EDGE_B + EDGE_INSET));
    const c = v128.load(at + (EDGE_C + EDGE_INSET));
    storeSide(at + LEFT_INSET, a, b, c, isLeftA, isLeftB, isLeftC);
    storeSide(at + RIGHT_INSET, a, b, c, v128.not(isLeftA), v128.not(isLeftB), v128.not(isLeftC));
  } while ((at += FIELD) <= group + FIELD);
}

/** Makes the spans of a group of triangles as wide as their boxes. */
// @inline
export function clearSpans(group: usize): void {
  for (let at = group + TRIANGLE_SPANS; at < group + TRIANGLE_SPANS + 8 * FIELD; at += 2 * FIELD) {
    v128.store(at, ints(0));
    v128.store(at + FIELD, ints(0));
  }
}

/** How much one of a triangle's insets changes from one row of quads to the next. */
// @inline
export function insetStep(record: usize, field: usize): i32 {
  return load<i32>(record + (field + FIELD));
}

/** One of a triangle's insets, in the row of a quad. */
// @inline
export function insetAt(record: usize, field: usize, step: i32, quad: usize): i32 {
  return load<i32>(record + field) + step * <i32>(quad / QUAD_ROW);
}

/** The inset that is as wide as this many bytes of a row of quads. */
// @inline
export function insetOf(bytes: i32): i32 {
  return bytes << (INSET_SHIFT - 3);
}

/** V8 compiles `max` to a branch, which the processor would often mispredict. */
// @inline
function atLeastZero(value: i32): i32 {
  return value & ~(value >> 31);
}

/** How many bytes of a row of quads a span leaves out at one side. */
// @inline
export function insetBytes(inset: i32, excess: i32): i32 {
  return (atLeastZero(inset + atLeastZero(excess)) >> (INSET_SHIFT + 1)) << 4;
}
