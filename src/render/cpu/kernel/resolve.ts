// Moves a tile's colours between its quads and the rows of the picture.
import { TILE_SIZE } from '../records';
import { BLOCK_COUNT, BLOCK_SIZE, firstQuadOf, has, sampledColors, tile } from './blocks';
import { average } from './pixels';
import { quadAt } from './quads';
import { ints } from './simd';
import { PLANE, QUAD_ROW } from './workspace';

/** Two rows of four pixels and two quads turn into each other by swapping halves. */
// @inline
function storeSwapped(first: usize, second: usize, a: v128, b: v128): void {
  v128.store(first, a);
  v128.store(second, b);
  v128.store64_lane(first, b, 0, 8);
  v128.store64_lane(second, a, 1);
}

export function fillRows(rows: usize, pitch: i32, color: i32): void {
  const pixels = ints(color);
  for (let y = 0; y < TILE_SIZE; y++) {
    let at = rows + y * pitch;
    const end = at + TILE_SIZE * 4;
    do {
      v128.store(at, pixels);
      v128.store(at, pixels, 16);
      v128.store(at, pixels, 32);
      v128.store(at, pixels, 48);
    } while ((at += 64) < end);
  }
}

export function readRows(rows: usize, pitch: i32): void {
  for (let y = 0; y < TILE_SIZE; y += 2) {
    for (let x = 0; x < TILE_SIZE; x += 4) {
      const upper = rows + y * pitch + x * 4;
      const quad = tile + quadAt(x, y);
      storeSwapped(quad, quad + 16, v128.load(upper), v128.load(upper + pitch));
    }
  }
}

// @inline
function resolved(quad: usize, sampled: bool): v128 {
  if (!sampled) return v128.load(quad);
  return average(
    v128.load(quad),
    v128.load(quad, PLANE),
    v128.load(quad, 2 * PLANE),
    v128.load(quad, 3 * PLANE),
  );
}

// @inline
function writeBlock(quads: usize, rows: usize, pitch: i32, sampled: bool): void {
  const end = quads + 4 * QUAD_ROW;
  do {
    storeSwapped(rows, rows + pitch, resolved(quads, sampled), resolved(quads + 16, sampled));
    storeSwapped(rows + 16, rows + pitch + 16, resolved(quads + 32, sampled), resolved(quads + 48, sampled));
    rows += 2 * pitch;
  } while ((quads += QUAD_ROW) < end);
}

export function writeRows(rows: usize, pitch: i32): void {
  for (let block = 0; block < BLOCK_COUNT; block++) {
    const corner = rows + (block >> 3) * BLOCK_SIZE * pitch + (block & 7) * BLOCK_SIZE * 4;
    if (has(sampledColors, block)) writeBlock(tile + firstQuadOf(block), corner, pitch, true);
    else writeBlock(tile + firstQuadOf(block), corner, pitch, false);
  }
}
