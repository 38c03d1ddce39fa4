// The loops that draw and blur the studio's ground shadow, in AssemblyScript. ../footprint.ts calls them.
import { CELLS, CORNER_BYTES, FRACTION_BITS } from './layout';

/** Heights, as shares of the model's size, below which a surface casts a darker, sharper shadow. */
const NEAR = 0.02;
const MIDDLE = 0.15;
const SHARE_BITS = 14;

/** Two columns of a matrix, applied to a point. */
// @inline
function project(columns: usize, x: v128, y: v128, z: v128): v128 {
  const flat = f64x2.add(f64x2.mul(x, v128.load(columns)), f64x2.mul(y, v128.load(columns, 32)));
  return f64x2.add(f64x2.add(flat, f64x2.mul(z, v128.load(columns, 64))), v128.load(columns, 96));
}

/** Transforms each position by a matrix, and writes a record of CORNER_BYTES for it. */
export function placeOnMap(positions: usize, count: usize, matrix: usize, corners: usize): void {
  for (const end = positions + 24 * count; positions < end; positions += 24, corners += CORNER_BYTES) {
    const x = v128.load64_splat(positions);
    const y = v128.load64_splat(positions, 8);
    const z = v128.load64_splat(positions, 16);
    const xy = project(matrix, x, y, z);
    const zw = project(matrix + 16, x, y, z);
    const scale = 1 / f64x2.extract_lane(zw, 1);
    const across = <f32>(f64x2.extract_lane(xy, 0) * scale);
    const down = <f32>(f64x2.extract_lane(zw, 0) * scale);
    store<f32>(corners, across);
    store<f32>(corners, <f32>(f64x2.extract_lane(xy, 1) * scale), 4);
    store<f32>(corners, down, 8);
    store<i32>(corners, ((<i32>ceil(down)) << 16) | (<i32>ceil(across)), 12);
  }
}

/**
 * Rasterises triangles from above. Each cell of `depths` keeps the number of height layers, 1 to 3, that its lowest
 * triangle reaches down through.
 */
export function coverCells(indices: usize, count: usize, corners: usize, depths: usize): void {
  for (const end = indices + 4 * count; indices < end; indices += 12) {
    const a = corners + CORNER_BYTES * load<u32>(indices);
    const b = corners + CORNER_BYTES * load<u32>(indices, 4);
    const c = corners + CORNER_BYTES * load<u32>(indices, 8);
    const spans = (load<i32>(a, 12) ^ load<i32>(b, 12)) | (load<i32>(a, 12) ^ load<i32>(c, 12));
    // Most triangles of a fine mesh lie between two rows or two columns.
    if (spans >> 16 && spans << 16) coverTriangle(a, b, c, depths);
  }
}

// @inline
function downOf(corner: usize): f64 {
  return load<f32>(corner, 8);
}

/** Interpolates between the floats at two addresses. */
// @inline
function between(from: usize, to: usize, share: f64): f64 {
  const start: f64 = load<f32>(from);
  return start + share * (<f64>load<f32>(to) - start);
}

function coverTriangle(a: usize, b: usize, c: usize, depths: usize): void {
  const top = max(min(downOf(a), min(downOf(b), downOf(c))), 0);
  const bottom = min(max(downOf(a), max(downOf(b), downOf(c))), CELLS - 1);
  for (let row = ceil(top); row < bottom; row++) {
    // Two of the three edges cross the row; take them from the corner that is alone on its side.
    const aAbove = downOf(a) <= row;
    const apex = aAbove == downOf(b) <= row ? c : aAbove == downOf(c) <= row ? b : a;
    const first = apex == a ? b : a;
    const second = apex == c ? b : c;
    const firstShare = (row - downOf(apex)) / (downOf(first) - downOf(apex));
    const secondShare = (row - downOf(apex)) / (downOf(second) - downOf(apex));
    const firstX = between(apex, first, firstShare);
    const secondX = between(apex, second, secondShare);
    const firstY = between(apex + 4, first + 4, firstShare);
    const secondY = between(apex + 4, second + 4, secondShare);
    const right = min(max(firstX, secondX), CELLS - 1);
    for (let x = ceil(max(min(firstX, secondX), 0)); x < right; x++) {
      const height = firstY + ((secondY - firstY) * (x - firstX)) / (secondX - firstX);
      const depth: u8 = height < NEAR ? 3 : height < MIDDLE ? 2 : 1;
      const cell = depths + <usize>(row * CELLS + x);
      store<u8>(cell, max(depth, load<u8>(cell)));
    }
  }
}

/**
 * Box-blurs each row of 16-bit cells and writes it as a column. Then adds `added` to the cells whose depth exceeds
 * `layer`.
 */
export function blurRows(from: usize, radius: i32, to: usize, depths: usize, layer: i32, added: i32): void {
  const share = <i32>nearest(<f64>(1 << SHARE_BITS) / (2 * radius + 1));
  for (let row = 0; row < CELLS; row++, from += 2 * CELLS) {
    let sum = 0;
    for (let x = -radius; x < CELLS; x++) {
      if (x + radius < CELLS) sum += load<u16>(from + 2 * (x + radius));
      if (x > radius) sum -= load<u16>(from + 2 * (x - radius - 1));
      if (x < 0) continue;
      const cell = x * CELLS + row;
      store<u16>(
        to + 2 * cell,
        ((sum * share) >> SHARE_BITS) + (<i32>load<u8>(depths + cell) > layer ? added : 0),
      );
    }
  }
}

/** Writes black RGBA pixels, with each cell's darkness as alpha. */
export function shadowPixels(darkness: usize, pixels: usize): void {
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const halves = (<u32>load<u16>(darkness + 2 * cell)) >> (FRACTION_BITS - 1);
    store<u32>(pixels + 4 * cell, ((halves + 1) >> 1) << 24);
  }
}
