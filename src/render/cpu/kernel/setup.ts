// Triangle setup: finds the edge functions and interpolants of four triangles at a time, measured from the tile's
// first pixel. A triangle's pixels do not depend on the other triangles in its group.
import { DRAW_MULTISAMPLED, DRAW_SAMPLE_REACH, TILE_SIZE } from '../records';
import { ENTRY_A, ENTRY_B, ENTRY_C } from './bins';
import { blocksUnderBoxes } from './blocks';
import { setUpColors } from './linear-color';
import { quadBoxes } from './quads';
import { setUpSamples } from './samples';
import {
  floats,
  greatestOf,
  ints,
  lane0,
  lane1,
  leastOf,
  lowHalves,
  mad,
  storeTransposed,
  sumOfThree,
  zipHigh,
  zipLow,
} from './simd';
import { clearSpans, crossingRow, setUpSpans } from './spans';
import { pixelsUnder } from './triangle-bounds';
import {
  CORNER_A,
  CORNER_B,
  CORNER_BLUE_ALPHA,
  CORNER_C,
  CORNER_DEPTH,
  CORNER_RED_GREEN,
  CORNER_SIZE,
  CORNER_X,
  CORNER_Y,
  EDGE_A,
  EDGE_B,
  EDGE_C,
  EDGE_DOWN,
  EDGE_REMAINDER,
  EDGE_RIGHT,
  EDGE_SIZE,
  EDGE_START,
  FIELD,
  IS_SMALL,
  IS_THIN,
  IS_TINY,
  TRIANGLE_BOX,
  TRIANGLE_DEPTH,
  TRIANGLE_ENTRY,
  TRIANGLE_TRAITS,
  TRIANGLE_WEIGHT_B,
  TRIANGLE_WEIGHT_C,
} from './triangles';
import { TRIANGLES, VERTEX_COLOR, workspace } from './workspace';

/** The tile's first pixel in the band, in the units of a vertex's x and y. */
export let origin = i32x4(0, 0, 0, 0);

/** A small triangle is at most this wide and high, in 1/256 pixel. Its edge functions fit in 32 bits. */
const SMALL_EXTENT = 32 * 256;
/** Without multisampling, a group of triangles up to this size is scanned by boxes. */
const TINY_EXTENT = 8 * 256;
/** A thin triangle is less than this many pixels thick. */
const THIN_PIXELS: f32 = 20;
/** An edge function beyond this keeps its sign all over a tile. */
const FAR_FROM_EDGE = 1 << 30;

// Sums over the queue, which are still divided among the lanes.
let areas = f32x4(0, 0, 0, 0);
let thinBlocks = i64x2(0, 0);

/** About how many of the tile's pixels the queue covers. */
// @inline
export function queueArea(): f32 {
  return sumOfThree(areas) + f32x4.extract_lane(areas, 3);
}

/** The blocks that the queue's thin triangles may touch. */
// @inline
export function blocksUnderThin(): u64 {
  return i64x2.extract_lane(thinBlocks, 0) | i64x2.extract_lane(thinBlocks, 1);
}

/** Sets the position in the band of the tile's first pixel. */
export function useOrigin(x: i32, y: i32): void {
  origin = i32x4(x << 8, y << 8, 0, 0);
}

/** The low 32 bits of a * b - c * d. */
// @inline
function crossProduct(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.sub(i32x4.mul(a, b), i32x4.mul(c, d));
}

/**
 * (a * b - c * d) >> 16, for products that overflow 32 bits. Floats give an estimate, and the exact `low` bits then
 * correct it.
 */
// @inline
function highBits(a: v128, b: v128, c: v128, d: v128, low: v128): v128 {
  const product = f32x4.sub(
    f32x4.mul(f32x4.convert_i32x4_s(a), f32x4.convert_i32x4_s(b)),
    f32x4.mul(f32x4.convert_i32x4_s(c), f32x4.convert_i32x4_s(d)),
  );
  const estimate = i32x4.trunc_sat_f32x4_s(f32x4.mul(product, floats(1.0 / 65536)));
  return i32x4.add(estimate, i32x4.shr_s(i32x4.sub(low, i32x4.shl(estimate, 16)), 16));
}

// @inline
function lowBits(value: v128): v128 {
  return v128.and(value, ints(0xffff));
}

// @inline
function joinAsFloat(high: v128, low: v128): v128 {
  return mad(f32x4.convert_i32x4_s(high), floats(65536), f32x4.convert_i32x4_s(lowBits(low)));
}

/**
 * Stores the function of the edge that starts at `x`, `y`. Returns twice the area of the triangle between the edge
 * and the tile's first pixel, as floats.
 */
// @inline
function setUpEdge(edge: usize, x: v128, y: v128, stepX: v128, stepY: v128, allSmall: bool): v128 {
  // Only left edges, and top edges, own the points that lie exactly on them.
  const bias = i32x4.le_s(i32x4.sub(stepX, i32x4.gt_s(stepY, ints(0))), ints(0));
  const backX = i32x4.neg(stepX);
  const low = crossProduct(backX, x, stepY, y);
  const biased = i32x4.add(low, bias);
  v128.store(edge + EDGE_RIGHT, i32x4.add(stepX, stepX));
  v128.store(edge + EDGE_DOWN, i32x4.add(stepY, stepY));
  v128.store(edge + EDGE_REMAINDER, biased);
  if (allSmall) {
    v128.store(edge + EDGE_START, i32x4.shr_s(biased, 8));
    return f32x4.convert_i32x4_s(low);
  }
  const high = highBits(backX, x, stepY, y, low);
  const near = i32x4.max_s(i32x4.min_s(high, ints(FAR_FROM_EDGE >> 8)), ints(-FAR_FROM_EDGE >> 8));
  v128.store(edge + EDGE_START, i32x4.add(i32x4.shl(near, 8), i32x4.shr_s(i32x4.add(lowBits(low), bias), 8)));
  return joinAsFloat(high, low);
}

/** Stores one term of the weights' interpolants, and the same term of the depth's. */
// @inline
function storeTerm(at: usize, ofB: v128, ofC: v128, depth: v128): void {
  v128.store(at + TRIANGLE_WEIGHT_B, ofB);
  v128.store(at + TRIANGLE_WEIGHT_C, ofC);
  v128.store(at + TRIANGLE_DEPTH, depth);
}

/** Stores the edges, weights and depths of a group with these vertices. Returns twice the triangles' areas. */
// @inline
// prettier-ignore
function setUpEdges(group: usize, ax: v128, ay: v128, bx: v128, by: v128, cx: v128, cy: v128, allSmall: bool): v128 {
  const stepXA = i32x4.sub(ay, by);
  const stepYA = i32x4.sub(bx, ax);
  const stepXB = i32x4.sub(cy, ay);
  const stepYB = i32x4.sub(ax, cx);
  const areaA = setUpEdge(group + EDGE_A, ax, ay, stepXA, stepYA, allSmall);
  const areaB = setUpEdge(group + EDGE_B, cx, cy, stepXB, stepYB, allSmall);
  setUpEdge(group + EDGE_C, bx, by, i32x4.sub(by, cy), i32x4.sub(cx, bx), allSmall);
  const low = crossProduct(stepXB, stepYA, stepXA, stepYB);
  const doubleArea = allSmall
    ? f32x4.convert_i32x4_s(low)
    : joinAsFloat(highBits(stepXB, stepYA, stepXA, stepYB, low), low);

  // A vertex's weight is the function of the opposite edge, divided by the area.
  const perArea = f32x4.div(floats(1), doubleArea);
  const perStep = f32x4.mul(perArea, floats(256));
  const xOfB = f32x4.mul(f32x4.convert_i32x4_s(stepXB), perStep);
  const xOfC = f32x4.mul(f32x4.convert_i32x4_s(stepXA), perStep);
  const yOfB = f32x4.mul(f32x4.convert_i32x4_s(stepYB), perStep);
  const yOfC = f32x4.mul(f32x4.convert_i32x4_s(stepYA), perStep);
  const startOfB = f32x4.mul(areaB, perArea);
  const startOfC = f32x4.mul(areaA, perArea);
  const depth = v128.load(group + (CORNER_A + CORNER_DEPTH));
  const toB = f32x4.sub(v128.load(group + (CORNER_B + CORNER_DEPTH)), depth);
  const toC = f32x4.sub(v128.load(group + (CORNER_C + CORNER_DEPTH)), depth);
  storeTerm(group, xOfB, xOfC, mad(xOfB, toB, f32x4.mul(xOfC, toC)));
  storeTerm(group + FIELD, yOfB, yOfC, mad(yOfB, toB, f32x4.mul(yOfC, toC)));
  storeTerm(group + 2 * FIELD, startOfB, startOfC, mad(startOfB, toB, mad(startOfC, toC, depth)));
  return doubleArea;
}

// @inline
function firstPixel(least: v128, reach: v128): v128 {
  return i32x4.max_s(i32x4.shr_s(i32x4.add(least, i32x4.sub(ints(255), reach)), 8), ints(0));
}

// @inline
function lastPixel(most: v128, reach: v128): v128 {
  return i32x4.min_s(i32x4.shr_s(i32x4.add(most, reach), 8), ints(TILE_SIZE - 1));
}

/** Copies one vertex from each of four bin entries. `pointer` is the vertex's field in an entry. */
// @inline
function loadCorner(
  corner: usize,
  pointer: usize,
  first: usize,
  second: usize,
  third: usize,
  fourth: usize,
): void {
  const a = load<usize>(first + pointer);
  const b = load<usize>(second + pointer);
  const c = load<usize>(third + pointer);
  const d = load<usize>(fourth + pointer);
  storeTransposed(corner, FIELD, v128.load(a), v128.load(b), v128.load(c), v128.load(d));
  const even = zipLow(v128.load(a + VERTEX_COLOR), v128.load(c + VERTEX_COLOR));
  const odd = zipLow(v128.load(b + VERTEX_COLOR), v128.load(d + VERTEX_COLOR));
  v128.store(corner + CORNER_RED_GREEN, zipLow(even, odd));
  v128.store(corner + CORNER_BLUE_ALPHA, zipHigh(even, odd));
}

// @inline
function loadCorners(group: usize, end: usize): void {
  // The spare lanes of the last group repeat its first triangle.
  const first = load<usize>(group + TRIANGLE_ENTRY);
  const second = group + 4 < end ? load<usize>(group + TRIANGLE_ENTRY + 4) : first;
  const third = group + 8 < end ? load<usize>(group + TRIANGLE_ENTRY + 8) : first;
  const fourth = group + 12 < end ? load<usize>(group + TRIANGLE_ENTRY + 12) : first;
  let pointer = ENTRY_A;
  for (let corner = group + CORNER_A; corner <= group + CORNER_C; corner += CORNER_SIZE, pointer += 4)
    loadCorner(corner, pointer, first, second, third, fourth);
}

// @inline
function setUpGroup(group: usize, multisampled: bool, withColors: bool): void {
  const originX = lane0(origin);
  const originY = lane1(origin);
  const ax = i32x4.sub(v128.load(group + (CORNER_A + CORNER_X)), originX);
  const ay = i32x4.sub(v128.load(group + (CORNER_A + CORNER_Y)), originY);
  const bx = i32x4.sub(v128.load(group + (CORNER_B + CORNER_X)), originX);
  const by = i32x4.sub(v128.load(group + (CORNER_B + CORNER_Y)), originY);
  const cx = i32x4.sub(v128.load(group + (CORNER_C + CORNER_X)), originX);
  const cy = i32x4.sub(v128.load(group + (CORNER_C + CORNER_Y)), originY);
  const leastX = leastOf(ax, bx, cx);
  const leastY = leastOf(ay, by, cy);
  const mostX = greatestOf(ax, bx, cx);
  const mostY = greatestOf(ay, by, cy);
  const extent = i32x4.max_s(i32x4.sub(mostX, leastX), i32x4.sub(mostY, leastY));
  const isSmall = i32x4.le_s(extent, ints(SMALL_EXTENT));
  const allSmall = i32x4.all_true(isSmall);
  const reach = v128.load32_splat(DRAW_SAMPLE_REACH);
  const left = firstPixel(leastX, reach);
  const right = lastPixel(mostX, reach);
  let top = firstPixel(leastY, reach);
  let bottom = lastPixel(mostY, reach);

  const doubleArea = setUpEdges(group, ax, ay, bx, by, cx, cy, allSmall);
  if (multisampled) setUpSamples(group);

  let traits = v128.and(isSmall, ints(IS_SMALL | IS_THIN));
  let area = f32x4.mul(doubleArea, floats(0.5 / 65536));
  if (!allSmall) {
    // The box of a long triangle is narrowed to the rows in which the triangle crosses it.
    for (let edge = group + EDGE_A; edge <= group + EDGE_C; edge += EDGE_SIZE) {
      const endsRows = i32x4.lt_s(v128.load(edge + EDGE_DOWN), ints(0));
      const row = crossingRow(edge, left, right, multisampled);
      top = i32x4.max_s(top, v128.andnot(row, v128.or(endsRows, isSmall)));
      bottom = i32x4.min_s(bottom, v128.bitselect(row, bottom, v128.andnot(endsRows, isSmall)));
    }
    bottom = i32x4.max_s(bottom, top);
    const isThin = f32x4.lt(doubleArea, f32x4.mul(f32x4.convert_i32x4_s(extent), floats(256 * THIN_PIXELS)));
    traits = v128.or(traits, v128.and(isThin, ints(IS_THIN)));
    const boxArea = i32x4.mul(i32x4.sub(right, left), i32x4.sub(bottom, top));
    area = f32x4.pmin(area, f32x4.convert_i32x4_s(boxArea));
  }
  const xs = lowHalves(left, right);
  const ys = lowHalves(top, bottom);
  v128.store(group + TRIANGLE_BOX, quadBoxes(xs, ys));
  areas = f32x4.add(areas, area);
  const thin = i32x4.ne(v128.and(traits, ints(IS_THIN)), ints(0));
  thinBlocks = v128.or(thinBlocks, blocksUnderBoxes(xs, ys, thin));
  if (!multisampled && i32x4.all_true(i32x4.le_s(extent, ints(TINY_EXTENT)))) {
    clearSpans(group);
    traits = v128.or(traits, ints(IS_TINY));
  } else {
    setUpSpans(group, multisampled);
  }
  const middleX = i16x8.avgr_u(left, right);
  const middleY = i16x8.avgr_u(top, bottom);
  if (withColors) traits = v128.or(traits, setUpColors(group, middleX, middleY, multisampled));
  v128.store(group + TRIANGLE_TRAITS, traits);
}

/**
 * Sets up the workspace's triangles before `end`, whose bin entries must have been stored. Without `withColors`, none
 * of them counts as constant or linear.
 */
export function setUpTriangles(end: usize, withColors: bool): void {
  areas = thinBlocks = ints(0);
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  let group = workspace + TRIANGLES;
  do loadCorners(group, end);
  while ((group += 16) < end);
  group = workspace + TRIANGLES;
  do setUpGroup(group, multisampled, withColors);
  while ((group += 16) < end);
}

/** A vertex's x, y, depth and 1/w, with x and y measured from the tile. */
// @inline
function inTile(vertex: usize): v128 {
  return i32x4.sub(v128.load(vertex), origin);
}

/** The first and last pixels of the tile that a bin entry's triangle may touch: x, y, x, y. It needs no setup. */
// @inline
export function boxOfEntry(entry: usize): v128 {
  const a = inTile(load<usize>(entry, ENTRY_A));
  const b = inTile(load<usize>(entry, ENTRY_B));
  const c = inTile(load<usize>(entry, ENTRY_C));
  return i32x4.extend_low_i16x8_s(pixelsUnder(a, b, c, ints(TILE_SIZE - 1)));
}
