// Files triangles under the tiles that they touch. Each job has its own list for each tile, so the
// order of drawing does not depend on which thread took which job.
import { DRAW_BINS, DRAW_COLUMNS, DRAW_TILE_COUNT, TILE_SHIFT, TILE_SIZE } from '../records';
import { allocate, leavePage } from './arena';
import { areaOf, areaTo, boxOf, isEmptyBox } from './extent';
import { BIN_ENDS, VERTEX_DEPTH, VERTEX_SIZE, VERTEX_X, VERTEX_Y, workspace } from './workspace';

/** A link is one triangle in one bin. It points to the next link, three clockwise vertices and a look. */
export const LINK_NEXT = 0;
export const LINK_LOOK = 4;
export const LINK_A = 8;
export const LINK_B = 12;
export const LINK_C = 16;
/** For sorting. */
export const LINK_DEPTH = 20;
const LINK_SIZE = 24;

/** A look is what the triangles of a pass share. */
export const LOOK_STYLE = 0;
export const LOOK_PAINT = 4;

/** A bin's links are taken this many at a time, so that following them seldom misses the cache. */
const LINKS_TOGETHER = 8;

let look: usize = 0;

// @inline
export function binOf(job: i32, tile: i32): usize {
  return load<usize>(DRAW_BINS) + ((job * load<i32>(DRAW_TILE_COUNT) + tile) << 2);
}

export function openBins(job: i32): void {
  for (let tile = 0; tile < load<i32>(DRAW_TILE_COUNT); tile++) {
    const bin = binOf(job, tile);
    store<usize>(bin, 0);
    store<u64>(workspace + BIN_ENDS + (tile << 3), bin);
  }
  leavePage();
}

export function useLook(paint: usize, style: i32): void {
  // Allocations are multiples of a vertex's size, so that none straddles two cache lines.
  look = allocate(VERTEX_SIZE);
  store<i32>(look, style, LOOK_STYLE);
  store<usize>(look, paint, LOOK_PAINT);
}

// @inline
function link(a: usize, b: usize, c: usize, tile: i32): void {
  // A bin's end is its last link, and the number of spare ones after it.
  const end = workspace + BIN_ENDS + (tile << 3);
  const lastAndSpare = load<u64>(end);
  const last = <usize>lastAndSpare;
  let spare = lastAndSpare >> 32;
  let added = last + LINK_SIZE;
  if (!spare) {
    added = allocate(LINKS_TOGETHER * LINK_SIZE);
    spare = LINKS_TOGETHER;
  }
  store<u64>(added, (<u64>look) << 32);
  store<u64>(added, a | ((<u64>b) << 32), LINK_A);
  store<usize>(added, c, LINK_C);
  store<usize>(last, added, LINK_NEXT);
  store<u64>(end, added | ((spare - 1) << 32));
}

/** Whether any of a tile lies on the inner side of the edge from a to b. */
// @inline
function reaches(a: usize, b: usize, column: i32, row: i32): bool {
  const x = column + <i32>(load<i32>(a, VERTEX_Y) > load<i32>(b, VERTEX_Y));
  const y = row + <i32>(load<i32>(b, VERTEX_X) > load<i32>(a, VERTEX_X));
  return areaTo(a, b, x * TILE_SIZE * 256 - 128, y * TILE_SIZE * 256 - 128) >= 0;
}

/** The tile that holds coordinate number `index` of a box. */
// @inline
function tileAt(box: i64, index: i32): i32 {
  return ((<i32>(box >> (16 * index))) & 0xffff) >> TILE_SHIFT;
}

function binAcrossTiles(a: usize, b: usize, c: usize, box: i64): void {
  // Values are interpolated from the first vertex. From the farthest, small depths keep their precision.
  const farthest = min(load<f32>(b, VERTEX_DEPTH), load<f32>(c, VERTEX_DEPTH));
  while (farthest < load<f32>(a, VERTEX_DEPTH)) {
    const first = a;
    a = b;
    b = c;
    c = first;
  }
  const few = tileAt(box, 0) == tileAt(box, 2) || tileAt(box, 1) == tileAt(box, 3);
  for (let row = tileAt(box, 1); row <= tileAt(box, 3); row++) {
    for (let column = tileAt(box, 0); column <= tileAt(box, 2); column++) {
      if (few || (reaches(a, b, column, row) && reaches(b, c, column, row) && reaches(c, a, column, row))) {
        link(a, b, c, row * load<i32>(DRAW_COLUMNS) + column);
      }
    }
  }
}

/** Bins a clockwise triangle whose vertices are in the arena, given its box. */
// @inline
export function binBoxed(a: usize, b: usize, c: usize, box: i64): void {
  if ((<u32>(box ^ (box >> 32))) & ~((TILE_SIZE - 1) * 0x10001)) binAcrossTiles(a, b, c, box);
  else link(a, b, c, tileAt(box, 1) * load<i32>(DRAW_COLUMNS) + tileAt(box, 0));
}

/** Bins the clockwise triangles of a fan over `count` vertices that lie side by side in the workspace. */
export function binFan(vertices: usize, count: i32): void {
  let first: usize = 0;
  for (let index = 2; index < count; index++) {
    const third = vertices + index * VERTEX_SIZE;
    const second = third - VERTEX_SIZE;
    const box = boxOf(vertices, second, third);
    if (areaOf(load<i64>(vertices), load<i64>(second), load<i64>(third)) <= 0 || isEmptyBox(box)) continue;
    if (!first) {
      first = allocate(count * VERTEX_SIZE);
      for (let at = 0; at < count * VERTEX_SIZE; at += 16) v128.store(first + at, v128.load(vertices + at));
    }
    binBoxed(first, first + (index - 1) * VERTEX_SIZE, first + index * VERTEX_SIZE, box);
  }
}
