// A picture's one shadow is made before V8 has optimised anything. Each loop then costs some milliseconds, and
// each fraction an allocation, so there are few loops, and darkness is counted in whole numbers.
import type { Matrix3D } from '../../math/index.js';

export const CELLS = 128;

/** Heights, as shares of the model's size, below which a surface casts a darker, sharper shadow. */
const [NEAR, MIDDLE] = [0.02, 0.15];

/** Darkness is in 64ths of a level of alpha. */
const FRACTION_BITS = 6;
const SHARE_BITS = 14;

/**
 * Box blurs, along rows and columns in turn, with radii in cells. After some, the cells deeper than a layer
 * gain darkness. The highest layer comes first, and so is blurred most.
 */
const PASSES: readonly { radius: number; layer?: number; darkness?: number }[] = [
  { radius: 0, layer: 0, darkness: 0.16 },
  { radius: 9 },
  { radius: 9, layer: 1, darkness: 0.15 },
  ...[4, 4, 3].map((radius) => ({ radius })),
  { radius: 3, layer: 2, darkness: 0.2 },
  ...[1, 1, 1, 1].map((radius) => ({ radius })),
];

/** What stands over each cell of a square of ground. */
export class Footprint {
  /** How many of the layers the lowest surface reaches. */
  private readonly depths = new Uint8Array(CELLS * CELLS);
  private corners = new Float32Array(0);
  private cells = new Int32Array(0);

  /** `toMap` leads to x and z in cells, and y as a share of the model's size. */
  add(positions: Float64Array, indices: Uint32Array, toMap: Matrix3D): void {
    if (this.corners.length < positions.length) {
      this.corners = new Float32Array(positions.length);
      this.cells = new Int32Array(positions.length / 3);
    }
    place(positions, toMap.elements, this.corners, this.cells);
    const { cells } = this;
    for (let i = 0; i < indices.length; i += 3) {
      const first = cells[indices[i]];
      const spans = (first ^ cells[indices[i + 1]]) | (first ^ cells[indices[i + 2]]);
      // Most triangles of a fine mesh lie between two rows or two columns.
      if (spans >> 16 && spans << 16)
        this.addTriangle(3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]);
    }
  }

  /** RGBA: black, with the shadow as alpha. */
  shade(): Uint8Array {
    let [from, to] = [new Uint16Array(CELLS * CELLS), new Uint16Array(CELLS * CELLS)];
    for (const { radius, layer = 0, darkness = 0 } of PASSES) {
      const added = Math.round(255 * darkness) << FRACTION_BITS;
      for (let row = 0; row < CELLS; row++) blurRow(from, row, radius, to, this.depths, layer, added);
      [from, to] = [to, from];
    }
    const data = new Uint8Array(4 * from.length);
    for (let i = 0; i < from.length; i++) data[4 * i + 3] = ((from[i] >> (FRACTION_BITS - 1)) + 1) >> 1;
    return data;
  }

  private addTriangle(a: number, b: number, c: number): void {
    const p = this.corners;
    const top = Math.max(Math.min(p[a + 2], p[b + 2], p[c + 2]), 0);
    const bottom = Math.min(Math.max(p[a + 2], p[b + 2], p[c + 2]), CELLS - 1);
    for (let row = Math.ceil(top); row < bottom; row++) {
      // Two of the three edges cross the row; take them from the corner that is alone on its side.
      const aAbove = p[a + 2] <= row;
      const apex = aAbove === p[b + 2] <= row ? c : aAbove === p[c + 2] <= row ? b : a;
      const first = apex === a ? b : a;
      const second = apex === c ? b : c;
      const firstShare = (row - p[apex + 2]) / (p[first + 2] - p[apex + 2]);
      const secondShare = (row - p[apex + 2]) / (p[second + 2] - p[apex + 2]);
      const firstX = p[apex] + firstShare * (p[first] - p[apex]);
      const secondX = p[apex] + secondShare * (p[second] - p[apex]);
      const firstY = p[apex + 1] + firstShare * (p[first + 1] - p[apex + 1]);
      const secondY = p[apex + 1] + secondShare * (p[second + 1] - p[apex + 1]);
      const right = Math.min(Math.max(firstX, secondX), CELLS - 1);
      for (let x = Math.ceil(Math.max(Math.min(firstX, secondX), 0)); x < right; x++) {
        const height = firstY + ((secondY - firstY) * (x - firstX)) / (secondX - firstX);
        const depth = height < NEAR ? 3 : height < MIDDLE ? 2 : 1;
        if (depth > this.depths[row * CELLS + x]) this.depths[row * CELLS + x] = depth;
      }
    }
  }
}

/** Writes the positions after a matrix, and for each the row and the column that follow it, in one number. */
function place(
  positions: Float64Array,
  m: Matrix3D['elements'],
  corners: Float32Array,
  cells: Int32Array,
): void {
  const [xx, xy, xz, xw, yx, yy, yz, yw, zx, zy, zz, zw, wx, wy, wz, ww] = m;
  for (let at = 0, vertex = 0; at < positions.length; at += 3, vertex++) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const scale = 1 / (x * xw + y * yw + z * zw + ww);
    const across = (corners[at] = Math.fround((x * xx + y * yx + z * zx + wx) * scale));
    corners[at + 1] = (x * xy + y * yy + z * zy + wy) * scale;
    const down = (corners[at + 2] = Math.fround((x * xz + y * yz + z * zz + wz) * scale));
    cells[vertex] = (Math.ceil(down) << 16) | Math.ceil(across);
  }
}

/** A box blur along a row, which becomes a column. Cells that are deeper than `layer` then get `added`. */
function blurRow(
  from: Uint16Array,
  row: number,
  radius: number,
  to: Uint16Array,
  depths: Uint8Array,
  layer: number,
  added: number,
): void {
  const start = row * CELLS;
  const share = Math.round((1 << SHARE_BITS) / (2 * radius + 1));
  let sum = 0;
  for (let x = -radius; x < CELLS; x++) {
    if (x + radius < CELLS) sum += from[start + x + radius];
    if (x > radius) sum -= from[start + x - radius - 1];
    const at = x * CELLS + row;
    if (x >= 0) to[at] = ((sum * share) >> SHARE_BITS) + (depths[at] > layer ? added : 0);
  }
}
