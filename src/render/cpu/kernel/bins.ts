// Binning: lists each triangle under the tiles that it touches. Each job has its own bin for each tile, so the
// order of drawing does not depend on which thread took which job.
import {
  DRAW_BINS,
  DRAW_COLUMNS,
  DRAW_JOBS,
  DRAW_TILE_COUNT,
  JOB_SIZE,
  TILE_SHIFT,
  TILE_SIZE,
} from '../records';
import { allocate, startNewPage } from './arena';
import { areaOf, boxOf, isEmptyBox } from './triangle-bounds';
import { BEFORE_FRONT } from './pass';
import { floats, greatestOfThree, ints, mad, zipHigh, zipLow } from './simd';
import { BASIC_VERTEX_SIZE, BIN_ENDS, VERTEX_DEPTH, vertexSize, workspace } from './workspace';

/**
 * A bin is a linked list of entries. An entry is one triangle: pointers to its pass state and its three clockwise
 * vertices.
 */
export const ENTRY_NEXT = 0;
export const ENTRY_STATE = 4;
export const ENTRY_A = 8;
export const ENTRY_B = 12;
export const ENTRY_C = 16;
/** The depth by which correct transparency sorts the entry. */
export const ENTRY_DEPTH = 20;
export const ENTRY_SIZE = 24;

/** A pass state is the record that the triangles of one chunk share in one pass. */
export const STATE_FLAGS = 0;
export const STATE_PASS = 4;
export const STATE_PAINT = 8;
/** The pass that draws the front side, if the flags include BEFORE_FRONT. */
export const STATE_FRONT_PASS = 12;
export const STATE_JOB = 16;
/** No sample of the triangles is nearer than this depth. */
export const STATE_NEAREST = 20;

/** A bin's entries are allocated this many at a time, so that following the list seldom misses the cache. */
export const ENTRIES_AT_ONCE = 8;

let openJob = 0;
let passState: usize = 0;

/** The record of one of the batch's jobs. */
// @inline
export function jobAt(index: i32): usize {
  return load<usize>(DRAW_JOBS) + index * JOB_SIZE;
}

/** The address that holds the first entry of a job's bin for a tile. */
// @inline
export function binOf(job: i32, tile: i32): usize {
  return load<usize>(DRAW_BINS) + ((job * load<i32>(DRAW_TILE_COUNT) + tile) << 2);
}

/** Empties a job's bins, and makes them the bins that triangles go to. */
export function openBins(job: i32): void {
  for (let tile = 0; tile < load<i32>(DRAW_TILE_COUNT); tile++) {
    const bin = binOf(job, tile);
    store<usize>(bin, 0);
    store<u64>(workspace + BIN_ENDS + (tile << 3), bin);
  }
  openJob = job;
  startNewPage();
}

/** Makes the pass state for the triangles that are binned next. */
export function beginPass(pass: i32, paint: usize, passFlags: i32, frontPass: i32, nearest: f32): void {
  // Allocations are multiples of a vertex's size, so that none straddles two cache lines.
  passState = allocate(BASIC_VERTEX_SIZE);
  store<i32>(passState, frontPass ? passFlags | BEFORE_FRONT : passFlags, STATE_FLAGS);
  store<i32>(passState, pass, STATE_PASS);
  store<usize>(passState, paint, STATE_PAINT);
  store<i32>(passState, frontPass, STATE_FRONT_PASS);
  store<i32>(passState, openJob, STATE_JOB);
  store<f32>(passState, nearest, STATE_NEAREST);
}

// @inline
function addEntry(a: usize, b: usize, c: usize, tile: i32): void {
  // BIN_ENDS holds each bin's last entry, and the number of spare entries after it.
  const end = workspace + BIN_ENDS + (tile << 3);
  const lastAndSpare = load<u64>(end);
  const last = <usize>lastAndSpare;
  let spare = lastAndSpare >> 32;
  let added = last + ENTRY_SIZE;
  if (!spare) {
    added = allocate(ENTRIES_AT_ONCE * ENTRY_SIZE);
    spare = ENTRIES_AT_ONCE;
  }
  store<u64>(added, (<u64>passState) << 32);
  store<u64>(added, a | ((<u64>b) << 32), ENTRY_A);
  store<usize>(added, c, ENTRY_C);
  store<usize>(last, added, ENTRY_NEXT);
  store<u64>(end, added | ((spare - 1) << 32));
}

/** The column or row of the tile that holds coordinate number `index` of a box. */
// @inline
function tileAt(box: i64, index: i32): i32 {
  return ((<i32>(box >> (16 * index))) & 0xffff) >> TILE_SHIFT;
}

// @inline
function inTiles(subpixels: v128): v128 {
  return f32x4.mul(
    f32x4.convert_i32x4_s(i32x4.add(subpixels, ints(128))),
    floats(1 / (256 * <f32>TILE_SIZE)),
  );
}

// @inline
function addToRow(a: usize, b: usize, c: usize, row: i32, first: i32, last: i32): void {
  for (let column = first; column <= last; column++)
    addEntry(a, b, c, row * load<i32>(DRAW_COLUMNS) + column);
}

/** Bins a triangle only in the tiles of each row that lie between its edges. */
function binBetweenEdges(a: usize, b: usize, c: usize, box: i64): void {
  // Each lane holds an edge, measured in tiles from the band's corner. No sample is near enough to a tile's border
  // for rounding to matter.
  const ab = inTiles(zipLow(v128.load(a), v128.load(b)));
  const bc = inTiles(zipLow(v128.load(b), v128.load(c)));
  const ca = inTiles(zipLow(v128.load(c), v128.load(a)));
  const fromX = zipLow(ab, ca);
  const fromY = zipHigh(ab, ca);
  const across = f32x4.sub(zipLow(bc, ab), fromX);
  const down = f32x4.sub(zipHigh(bc, ab), fromY);
  const slope = f32x4.div(across, f32x4.sub(down, floats(1e-12)));
  const endsRows = f32x4.gt(down, floats(0));
  const toBestSide = f32x4.sub(v128.and(floats(1), f32x4.gt(across, floats(0))), fromY);
  for (let row = tileAt(box, 1); row <= tileAt(box, 3); row++) {
    const columns = i32x4.trunc_sat_f32x4_s(mad(f32x4.add(floats(<f32>row), toBestSide), slope, fromX));
    const first = greatestOfThree(v128.andnot(columns, endsRows));
    const beforeLast = greatestOfThree(v128.bitselect(v128.not(columns), ints(i32.MIN_VALUE), endsRows));
    addToRow(
      a,
      b,
      c,
      row,
      max(i32x4.extract_lane(first, 0), tileAt(box, 0)),
      min(~i32x4.extract_lane(beforeLast, 0), tileAt(box, 2)),
    );
  }
}

function binAcrossTiles(a: usize, b: usize, c: usize, box: i64): void {
  // Values are interpolated from the first vertex. Starting from the farthest vertex keeps small depths precise.
  const farthest = min(load<f32>(b, VERTEX_DEPTH), load<f32>(c, VERTEX_DEPTH));
  while (farthest < load<f32>(a, VERTEX_DEPTH)) {
    const first = a;
    a = b;
    b = c;
    c = first;
  }
  if (tileAt(box, 0) != tileAt(box, 2) && tileAt(box, 1) != tileAt(box, 3)) {
    binBetweenEdges(a, b, c, box);
    return;
  }
  for (let row = tileAt(box, 1); row <= tileAt(box, 3); row++)
    addToRow(a, b, c, row, tileAt(box, 0), tileAt(box, 2));
}

/** Bins a clockwise triangle whose vertices are in the arena, given its box. */
// @inline
export function binBoxed(a: usize, b: usize, c: usize, box: i64): void {
  if ((<u32>(box ^ (box >> 32))) & ~((TILE_SIZE - 1) * 0x10001)) binAcrossTiles(a, b, c, box);
  else addEntry(a, b, c, tileAt(box, 1) * load<i32>(DRAW_COLUMNS) + tileAt(box, 0));
}

/** Bins the clockwise triangles of a fan over `count` vertices that lie side by side in the workspace. */
export function binFan(vertices: usize, count: i32): void {
  let first: usize = 0;
  for (let index = 2; index < count; index++) {
    const third = vertices + index * vertexSize;
    const second = third - vertexSize;
    const box = boxOf(vertices, second, third);
    if (areaOf(load<i64>(vertices), load<i64>(second), load<i64>(third)) <= 0 || isEmptyBox(box)) continue;
    if (!first) {
      first = allocate(count * vertexSize);
      for (let at = 0; at < count * vertexSize; at += 16) v128.store(first + at, v128.load(vertices + at));
    }
    binBoxed(first, first + (index - 1) * vertexSize, first + index * vertexSize, box);
  }
}
