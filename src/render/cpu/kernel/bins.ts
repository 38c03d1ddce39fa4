// Files triangles under the tiles that they touch. Each job has its own list for each tile, so the
// order of drawing does not depend on which thread took which job.
import {
  ARENA_PAGE,
  ARENA_PAGES,
  DRAW_ARENA,
  DRAW_BINS,
  DRAW_COLUMNS,
  DRAW_MULTISAMPLED,
  DRAW_PAGES_TAKEN,
  DRAW_TILE_COUNT,
  DRAW_WIDTH,
  MAX_TILES,
  TILE_SHIFT,
  TILE_SIZE,
} from '../records';
import { ints } from './simd';
import { BIN_ENDS, VERTEX_DEPTH, VERTEX_SIZE, VERTEX_X, VERTEX_Y, workspace } from './workspace';

/** A triangle is its three vertices, clockwise, and then these. */
export const TRIANGLE_BOX = 3 * VERTEX_SIZE;
export const TRIANGLE_PAINT = TRIANGLE_BOX + 8;
export const TRIANGLE_STYLE = TRIANGLE_PAINT + 4;
const TRIANGLE_SIZE = TRIANGLE_STYLE + 4;

export const LINK_NEXT = 0;
export const LINK_TRIANGLE = 4;
/** For sorting. */
export const LINK_DEPTH = 8;
const LINK_SIZE = 12;

/** The most that a triangle and its links can take. */
const MOST_BYTES = TRIANGLE_SIZE + MAX_TILES * LINK_SIZE;
/** How far a sample lies from its pixel's centre, along either axis, in 1/256 pixel. */
const SAMPLE_REACH = 96;

let cursor: usize = 0;
/** The last place in the page at which any triangle still fits. */
let pageLimit: usize = 0;
let currentPaint: usize = 0;
let currentStyle = 0;
let roundUp = i32x4(0, 0, 0, 0);
let roundDown = i32x4(0, 0, 0, 0);
let lastPixel = i32x4(0, 0, 0, 0);

// @inline
export function binOf(job: i32, tile: i32): usize {
  return load<usize>(DRAW_BINS) + ((job * load<i32>(DRAW_TILE_COUNT) + tile) << 2);
}

export function openBins(job: i32): void {
  for (let tile = 0; tile < load<i32>(DRAW_TILE_COUNT); tile++) {
    const bin = binOf(job, tile);
    store<usize>(bin, 0);
    store<usize>(workspace + (tile << 2), bin, BIN_ENDS);
  }
  cursor = pageLimit = 0;
  const reach = load<bool>(DRAW_MULTISAMPLED) ? SAMPLE_REACH : 0;
  roundUp = ints(255 - reach);
  roundDown = ints(reach);
  lastPixel = i32x4.sub(v128.load64_splat(DRAW_WIDTH), ints(1));
}

export function useStyle(paint: usize, style: i32): void {
  currentPaint = paint;
  currentStyle = style;
}

// @inline
export function isArenaFull(): bool {
  return atomic.load<i32>(DRAW_PAGES_TAKEN) > ARENA_PAGES;
}

function takePage(): bool {
  if (isArenaFull()) return false;
  const page = atomic.add<i32>(DRAW_PAGES_TAKEN, 1);
  if (page >= ARENA_PAGES) return false;
  cursor = load<usize>(DRAW_ARENA) + page * ARENA_PAGE;
  pageLimit = cursor + ARENA_PAGE - MOST_BYTES;
  return true;
}

/** Twice the area from the edge a to b to the point; positive if they run clockwise. */
// @inline
export function areaTo(a: usize, b: usize, x: i32, y: i32): i64 {
  const ax = load<i32>(a, VERTEX_X);
  const ay = load<i32>(a, VERTEX_Y);
  return <i64>(load<i32>(b, VERTEX_X) - ax) * (y - ay) - <i64>(load<i32>(b, VERTEX_Y) - ay) * (x - ax);
}

// @inline
export function isClockwise(a: usize, b: usize, c: usize): bool {
  return areaTo(a, b, load<i32>(c, VERTEX_X), load<i32>(c, VERTEX_Y)) > 0;
}

export const NO_BOX: i64 = -1;

/** The first and last pixels of the slab that a triangle may touch, as 16-bit x, y, x, y; or NO_BOX. */
// @inline
export function boxOf(a: usize, b: usize, c: usize): i64 {
  const first = v128.load(a);
  const second = v128.load(b);
  const third = v128.load(c);
  const least = i32x4.add(i32x4.min_s(first, i32x4.min_s(second, third)), roundUp);
  const most = i32x4.add(i32x4.max_s(first, i32x4.max_s(second, third)), roundDown);
  const from = i32x4.max_s(i32x4.shr_s(least, 8), ints(0));
  const to = i32x4.min_s(i32x4.shr_s(most, 8), lastPixel);
  const pixels = i16x8.narrow_i32x4_s(from, to);
  const box = i64x2.extract_lane(i32x4.shuffle(pixels, pixels, 0, 2, 4, 6), 0);
  return select<i64>(NO_BOX, box, i64x2.extract_lane(i32x4.gt_s(from, to), 0) != 0);
}

// @inline
function link(triangle: usize, tile: i32, at: usize): void {
  const end = workspace + (tile << 2);
  store<usize>(at, 0, LINK_NEXT);
  store<usize>(at, triangle, LINK_TRIANGLE);
  store<usize>(load<usize>(end, BIN_ENDS), at, LINK_NEXT);
  store<usize>(end, at, BIN_ENDS);
}

/** Whether any of a tile lies on the inner side of the edge from a to b. */
// @inline
function reaches(a: usize, b: usize, column: i32, row: i32): bool {
  const x = column + <i32>(load<i32>(a, VERTEX_Y) > load<i32>(b, VERTEX_Y));
  const y = row + <i32>(load<i32>(b, VERTEX_X) > load<i32>(a, VERTEX_X));
  return areaTo(a, b, x * TILE_SIZE * 256 - 128, y * TILE_SIZE * 256 - 128) >= 0;
}

// @inline
function copyVertex(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

// @inline
function writeTriangle(triangle: usize, a: usize, b: usize, c: usize, box: i64): void {
  copyVertex(triangle, a);
  copyVertex(triangle + VERTEX_SIZE, b);
  copyVertex(triangle + 2 * VERTEX_SIZE, c);
  store<i64>(triangle, box, TRIANGLE_BOX);
  store<usize>(triangle, currentPaint, TRIANGLE_PAINT);
  store<i32>(triangle, currentStyle, TRIANGLE_STYLE);
}

/** The tile that holds coordinate number `index` of a box. */
// @inline
function tileAt(box: i64, index: i32): i32 {
  return ((<i32>(box >> (16 * index))) & 0xffff) >> TILE_SHIFT;
}

function binAcrossTiles(a: usize, b: usize, c: usize, box: i64): void {
  // Values are interpolated from the first vertex. From the farthest, small depths keep their precision.
  const farthest = min(load<f32>(b, VERTEX_DEPTH), load<f32>(c, VERTEX_DEPTH));
  const triangle = cursor;
  if (!(farthest < load<f32>(a, VERTEX_DEPTH))) writeTriangle(triangle, a, b, c, box);
  else if (farthest == load<f32>(b, VERTEX_DEPTH)) writeTriangle(triangle, b, c, a, box);
  else writeTriangle(triangle, c, a, b, box);

  let at = triangle + TRIANGLE_SIZE;
  for (let row = tileAt(box, 1); row <= tileAt(box, 3); row++) {
    for (let column = tileAt(box, 0); column <= tileAt(box, 2); column++) {
      if (!reaches(a, b, column, row) || !reaches(b, c, column, row) || !reaches(c, a, column, row)) continue;
      link(triangle, row * load<i32>(DRAW_COLUMNS) + column, at);
      at += LINK_SIZE;
    }
  }
  cursor = at;
}

/** Bins a clockwise triangle, given its box. */
// @inline
export function binBoxed(a: usize, b: usize, c: usize, box: i64): void {
  if (cursor >= pageLimit && !takePage()) return;
  if ((<u32>(box ^ (box >> 32))) & ~((TILE_SIZE - 1) * 0x10001)) {
    binAcrossTiles(a, b, c, box);
  } else {
    const triangle = cursor;
    writeTriangle(triangle, a, b, c, box);
    link(triangle, tileAt(box, 1) * load<i32>(DRAW_COLUMNS) + tileAt(box, 0), triangle + TRIANGLE_SIZE);
    cursor = triangle + TRIANGLE_SIZE + LINK_SIZE;
  }
}

/** Bins the clockwise triangles of a fan over `count` vertices that lie side by side. */
export function binFan(vertices: usize, count: i32): void {
  for (let index = 2; index < count; index++) {
    const third = vertices + index * VERTEX_SIZE;
    const second = third - VERTEX_SIZE;
    const box = boxOf(vertices, second, third);
    if (box != NO_BOX && isClockwise(vertices, second, third)) binBoxed(vertices, second, third, box);
  }
}
