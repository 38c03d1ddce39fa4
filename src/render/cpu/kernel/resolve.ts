// Copies between a tile's quads and the picture's rows, averaging each pixel's samples on the way out.
import { TILE_SIZE } from '../records';
import { BLOCK_SIZE, expandBlocks, expandedColors, tile, uniformColorOf, uniformColors } from './blocks';
import { average } from './pixels';
import { quadAt } from './quads';
import { ints } from './simd';
import { PLANE, QUAD_ROW, TILE_DEPTHS } from './workspace';

/** Converts two rows of four pixels into two quads, or the reverse, by swapping halves. */
// @inline
function storeSwapped(first: usize, second: usize, a: v128, b: v128): void {
  v128.store(first, i32x4.shuffle(i32x4.shuffle(a, a, 2, 3, 4, 5), b, 2, 3, 4, 5));
  v128.store(second, i32x4.shuffle(a, i32x4.shuffle(b, b, 2, 3, 4, 5), 2, 3, 4, 5));
}

/** Fills a tile-sized square of the picture with one colour. `pitch` is the bytes from one row to the next. */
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

/** Copies the picture's pixels into the tile's first colour plane. */
export function readRows(rows: usize, pitch: i32): void {
  for (let y = 0; y < TILE_SIZE; y += 2) {
    for (let x = 0; x < TILE_SIZE; x += 4) {
      const upper = rows + y * pitch + x * 4;
      const quad = tile + quadAt(x, y);
      storeSwapped(quad, quad + 16, v128.load(upper), v128.load(upper + pitch));
    }
  }
}

/** A quad's four pixels. In an `expanded` block, which stores each sample's colour, the samples are averaged. */
// @inline
function resolved(quad: usize, expanded: bool): v128 {
  if (!expanded) return v128.load(quad);
  return average(
    v128.load(quad),
    v128.load(quad, PLANE),
    v128.load(quad, 2 * PLANE),
    v128.load(quad, 3 * PLANE),
  );
}

/** Writes four quads as eight pixels in each of two rows. */
// @inline
function writeEight(quads: usize, upper: usize, lower: usize, expanded: bool): void {
  storeSwapped(upper, lower, resolved(quads, expanded), resolved(quads + 16, expanded));
  storeSwapped(upper + 16, lower + 16, resolved(quads + 32, expanded), resolved(quads + 48, expanded));
}

// @inline
function fillEight(upper: usize, lower: usize, color: v128): void {
  v128.store(upper, color);
  v128.store(upper + 16, color);
  v128.store(lower, color);
  v128.store(lower + 16, color);
}

/** Copies the tile's colours to the picture, decompressing each block and averaging its samples. */
export function writeRows(rows: usize, pitch: i32): void {
  let quads = tile;
  for (let y = 0; y < TILE_SIZE; y += 2) {
    let expanded = expandedColors >> (y & -BLOCK_SIZE);
    let uniform = uniformColors >> (y & -BLOCK_SIZE);
    let upper = rows + y * pitch;
    const end = quads + QUAD_ROW;
    let block = y & -BLOCK_SIZE;
    do {
      if (expanded & 1) writeEight(quads, upper, upper + pitch, true);
      else if (uniform & 1) fillEight(upper, upper + pitch, uniformColorOf(block));
      else writeEight(quads, upper, upper + pitch, false);
      expanded >>= 1;
      uniform >>= 1;
      block++;
      upper += BLOCK_SIZE * 4;
    } while ((quads += 64) < end);
  }
}

/** Writes the depths of a tile that has one sample a pixel into the picture's rows, as floats. */
export function writeDepthRows(rows: usize, pitch: i32): void {
  expandBlocks(u64.MAX_VALUE, false);
  for (let y = 0; y < TILE_SIZE; y += 2) {
    for (let x = 0; x < TILE_SIZE; x += 4) {
      const upper = rows + y * pitch + x * 4;
      const quad = tile + TILE_DEPTHS + quadAt(x, y);
      storeSwapped(upper, upper + pitch, v128.load(quad), v128.load(quad + 16));
    }
  }
}
