// The coordinates of quads. A quad is identified by its byte offset in a plane, and its lanes are its pixels in
// reading order.
import { TABLES, TILE_SIZE } from '../records';
import { ints, lane0, lane1, lane2, mad } from './simd';
import { QUAD_ROW } from './workspace';

const FLOAT_X = TABLES;
const FLOAT_Y = FLOAT_X + QUAD_ROW;
const SHORT_X = FLOAT_Y + QUAD_ROW;
const SHORT_Y = SHORT_X + QUAD_ROW;
const INT_X = SHORT_Y + QUAD_ROW;
const INT_Y = INT_X + QUAD_ROW;
const LANE_MASKS = INT_Y + QUAD_ROW;

/** Fills the constant tables of lane masks and pixel coordinates that this file reads. */
export function fillQuadTables(): void {
  for (let set = 0; set < 16; set++)
    v128.store(set << 4, i32x4.ne(v128.and(ints(set), i32x4(1, 2, 4, 8)), ints(0)), LANE_MASKS);
  for (let pixel = 0; pixel < TILE_SIZE; pixel += 2) {
    const entry = pixel * 8;
    const x = i32x4.add(ints(pixel), i32x4(0, 1, 0, 1));
    const y = i32x4.add(ints(pixel), i32x4(0, 0, 1, 1));
    v128.store(entry, x, INT_X);
    v128.store(entry, y, INT_Y);
    v128.store(entry, f32x4.convert_i32x4_s(x), FLOAT_X);
    v128.store(entry, f32x4.convert_i32x4_s(y), FLOAT_Y);
    v128.store(entry, i16x8.add(i16x8.splat(<i16>pixel), i16x8(0, 0, 0, 0, 1, 1, 1, 1)), SHORT_X);
    v128.store(entry, i16x8.splat(<i16>pixel), SHORT_Y);
  }
}

/** The mask of a set of lanes, which has a bit for each. */
// @inline
export function laneMask(set: i32): v128 {
  return v128.load(set << 4, LANE_MASKS);
}

/** The quad whose first pixel is at an even x and y of the tile. */
// @inline
export function quadAt(x: i32, y: i32): usize {
  return y * (QUAD_ROW / 2) + x * 8;
}

// @inline
export function leftOf(quad: usize): i32 {
  return (<i32>(quad & (QUAD_ROW - 1))) >> 3;
}

// @inline
export function topOf(quad: usize): i32 {
  return (<i32>(quad / QUAD_ROW)) << 1;
}

/** A box of quads holds its top left quad in the low 16 bits, and its bottom right quad in the high 16 bits. */
// @inline
export function quadBox(first: usize, last: usize): u32 {
  return <u32>(first | (last << 16));
}

/** The quad boxes over four boxes of pixels. Each lane has a box's first and last x, or y, in 16 bits each. */
// @inline
export function quadBoxes(xs: v128, ys: v128): v128 {
  const even = i16x8.splat(<i16>TILE_SIZE - 2);
  return v128.or(i16x8.shl(v128.and(xs, even), 3), i16x8.shl(v128.and(ys, even), 8));
}

/** The bits that two quads' offsets share if both lie in the same square of a grid. `side` is a power of two. */
// @inline
export function squareBits(side: i32): usize {
  return quadAt(TILE_SIZE - side, TILE_SIZE - side);
}

// @inline
function columnEntry(quad: usize): usize {
  return quad & (QUAD_ROW - 1);
}

// @inline
function rowEntry(quad: usize): usize {
  return (quad / (QUAD_ROW / 16)) & (QUAD_ROW - 16);
}

/** The x of a quad's four pixels in the tile, as floats. */
// @inline
export function quadX(quad: usize): v128 {
  return v128.load(columnEntry(quad), FLOAT_X);
}

/** The y of a quad's four pixels in the tile, as floats. */
// @inline
export function quadY(quad: usize): v128 {
  return v128.load(rowEntry(quad), FLOAT_Y);
}

/** `quadX` as integers. */
// @inline
export function wholeX(quad: usize): v128 {
  return v128.load(columnEntry(quad), INT_X);
}

// @inline
export function wholeY(quad: usize): v128 {
  return v128.load(rowEntry(quad), INT_Y);
}

/** The x of the upper two pixels, each in four 16-bit lanes. */
// @inline
export function upperX(quad: usize): v128 {
  return v128.load(columnEntry(quad), SHORT_X);
}

// @inline
export function upperY(quad: usize): v128 {
  return v128.load(rowEntry(quad), SHORT_Y);
}

/** An interpolant's value at four pixels. */
// @inline
export function interpolate(interpolant: v128, x: v128, y: v128): v128 {
  return mad(lane0(interpolant), x, mad(lane1(interpolant), y, lane2(interpolant)));
}

/** How much an interpolant changes from a pixel's centre to each of the pixel's four samples. */
// @inline
export function sampleOffsetsOf(interpolant: v128): v128 {
  const alongY = f32x4.mul(lane1(interpolant), f32x4(-0.375, -0.125, 0.125, 0.375));
  return mad(lane0(interpolant), f32x4(-0.125, 0.375, -0.375, 0.125), alongY);
}
