// The records of the triangles that are being drawn in a tile. setup.ts fills them four at a time, with a triangle
// in each lane, so each field is an array with a word for every triangle. A triangle is identified by the address
// of its word in the first array, and a group of four by the address of its first triangle.
import { ENTRY_A, ENTRY_B, ENTRY_C, ENTRY_STATE } from './bins';
import { mad, zipLow } from './simd';
import { TRIANGLES_AT_ONCE } from './workspace';

/** The bytes from one field to the next. */
export const FIELD = 4 * TRIANGLES_AT_ONCE;

export const TRIANGLE_ENTRY = 0;
/** A sum of the traits below. */
export const TRIANGLE_TRAITS = FIELD;
/** The box of quads that the triangle may touch, as `quadBoxes` makes it. */
export const TRIANGLE_BOX = 2 * FIELD;
// Interpolants, which take three fields each. The weights are the second and third vertices' barycentric weights.
export const TRIANGLE_DEPTH = 3 * FIELD;
export const TRIANGLE_WEIGHT_B = 6 * FIELD;
export const TRIANGLE_WEIGHT_C = 9 * FIELD;
/** Two fields: how much the depth changes from a pixel's centre to the first two samples. */
export const TRIANGLE_SAMPLE_DEPTHS = 12 * FIELD;
/** Six fields, which linear-color.ts describes. */
export const TRIANGLE_COLOR = 14 * FIELD;
/** Eight fields, which spans.ts describes. */
export const TRIANGLE_SPANS = 20 * FIELD;
// The three vertices.
export const CORNER_SIZE = 6 * FIELD;
export const CORNER_A = 28 * FIELD;
export const CORNER_B = CORNER_A + CORNER_SIZE;
export const CORNER_C = CORNER_B + CORNER_SIZE;
// The edges from the first vertex to the second, from the third to the first, and from the second to the third.
export const EDGE_SIZE = 11 * FIELD;
export const EDGE_A = CORNER_C + CORNER_SIZE;
export const EDGE_B = EDGE_A + EDGE_SIZE;
export const EDGE_C = EDGE_B + EDGE_SIZE;

// The fields of a corner, which are the first words of its vertex.
export const CORNER_X = 0;
export const CORNER_Y = FIELD;
export const CORNER_DEPTH = 2 * FIELD;
export const CORNER_INVERSE_W = 3 * FIELD;
export const CORNER_RED_GREEN = 4 * FIELD;
export const CORNER_BLUE_ALPHA = 5 * FIELD;

// The fields of an edge. The centre of pixel x, y is inside the edge where start + (x * right + y * down) / 2 is not
// negative, so `right` and `down` are the steps from one quad to the next. The test is exact, and follows the top-left
// rule.
export const EDGE_START = 0;
export const EDGE_RIGHT = FIELD;
export const EDGE_DOWN = 2 * FIELD;
/** The function was divided by 256 to fit in a word, and samples.ts needs the remainder. */
export const EDGE_REMAINDER = 3 * FIELD;
/** Four fields: the least value that the function may have at a pixel's centre for each sample to be inside. */
export const EDGE_LEAST = 4 * FIELD;
/** The function at the tile's first pixel, for the sample that is farthest inside. */
export const EDGE_BEST_START = 8 * FIELD;
/** Two fields, which spans.ts describes. */
export const EDGE_INSET = 9 * FIELD;

/** The triangle is at most 32 pixels wide and high. */
export const IS_SMALL = 1;
/** The triangle is too thin to cover whole blocks. Every small triangle counts as thin. */
export const IS_THIN = 2;
/** The vertices have the same colour. */
export const IS_CONSTANT = 4;
/** The colour can be interpolated without perspective correction. */
export const IS_LINEAR = 8;
/** The triangle's box is scanned whole, which is quicker than finding its spans. */
export const IS_TINY = 16;

/** Up to TRIANGLES_AT_ONCE triangles are set up together, as a queue. The queue ends before this address. */
export let queueEnd: usize = 0;
/** The flags of the current triangle's pass, which the whole queue shares. */
export let passFlags = 0;
/** The current triangle. */
export let triangle: usize = 0;

// These describe the current triangle only after `loadTriangle`.
export let currentEntry: usize = 0;
export let passState: usize = 0;
export let vertexA: usize = 0;
export let vertexB: usize = 0;
export let vertexC: usize = 0;
let weightB = f32x4(0, 0, 0, 0);
let weightC = f32x4(0, 0, 0, 0);

/** Starts a queue of the workspace's triangles before `end`. */
// @inline
export function useQueue(end: usize, flags: i32): void {
  queueEnd = end;
  passFlags = flags;
}

// @inline
export function useTriangle(address: usize): void {
  triangle = address;
}

/** Finds the current triangle's pass, vertices and weights, which only shading needs. */
// @inline
export function loadTriangle(): void {
  const entry = load<usize>(triangle + TRIANGLE_ENTRY);
  if (WITH_PHYSICAL) currentEntry = entry;
  passState = load<usize>(entry, ENTRY_STATE);
  vertexA = load<usize>(entry, ENTRY_A);
  vertexB = load<usize>(entry, ENTRY_B);
  vertexC = load<usize>(entry, ENTRY_C);
  weightB = interpolantAt(TRIANGLE_WEIGHT_B);
  weightC = interpolantAt(TRIANGLE_WEIGHT_C);
}

// @inline
export function hasTrait(trait: i32): bool {
  return (load<i32>(triangle + TRIANGLE_TRAITS) & trait) != 0;
}

/** Three fields of a triangle, `stride` bytes apart, in the first three lanes. The fourth lane is zero. */
// @inline
export function threeFields(first: usize, stride: usize): v128 {
  const outer = zipLow(v128.load32_splat(first), v128.load32_splat(first + 2 * stride));
  return zipLow(outer, v128.load32_zero(first + stride));
}

/** One of the current triangle's interpolants. */
// @inline
export function interpolantAt(field: usize): v128 {
  return threeFields(triangle + field, FIELD);
}

/** The interpolant through a value at each of the current triangle's vertices. Each argument holds its value in every lane. */
// @inline
export function interpolantThrough(a: v128, b: v128, c: v128): v128 {
  return mad(weightB, f32x4.sub(b, a), mad(weightC, f32x4.sub(c, a), v128.and(a, i32x4(0, 0, -1, -1))));
}
