import type { Matrix3D, Rect3D } from '../../math/index.js';
import { isAffine } from '../../math/matrix-elements.js';
import type { PixelBox } from './frame.js';

/** A bounding box is stored as its centre and half its size along each axis. */
export const BOX_SIZE = 6;

/** A box in that form. An empty box has NaN for its centre. */
export function boxOf({ x, y, z, sizeX, sizeY, sizeZ }: Rect3D): number[] {
  return [x + sizeX / 2, y + sizeY / 2, z + sizeZ / 2, sizeX / 2, sizeY / 2, sizeZ / 2];
}

/** What lies this many pixels outside the picture still counts as in view, which allows for rounding. */
const MARGIN = 2;

/**
 * The four sides of what a viewport shows, in view space. The methods take the matrix at `m[at]`, which leads to view
 * space, and the box at `box[boxAt]`.
 */
export class Frustum {
  /** Four numbers for each side, whose dot product with a point is negative outside, and then the four that give w. */
  private readonly planes: Float64Array;
  /** The most pixels that a point in view moves when it moves by one unit, at w = 1. */
  private readonly magnification: number;

  /** `projection` leads to device pixels. `slack` widens each side by a share of the clip's size. */
  constructor(
    private readonly projection: Matrix3D,
    private readonly clip: PixelBox,
    slack = 0,
  ) {
    const p = projection.elements;
    const side = (axis: number, edge: number, sign: number) =>
      [0, 4, 8, 12].map((row) => sign * (p[row + axis] - edge * p[row + 3]));
    const { left, top, right, bottom } = clip;
    const [roomX, roomY] = [right - left, bottom - top].map((size) => MARGIN + slack * size);
    const upright = [side(0, left - roomX, 1), side(0, right + roomX, -1)];
    const level = [side(1, top - roomY, 1), side(1, bottom + roomY, -1)];
    this.planes = Float64Array.from([...upright, ...level, [p[3], p[7], p[11], p[15]]].flat());
    // The normals of two sides are the derivatives of x and y at the corner where they meet, where both are greatest.
    const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    const squares = upright.flatMap((a) =>
      level.map((b) => Math.max(dot(a, a), dot(b, b)) + Math.abs(dot(a, b))),
    );
    this.magnification = Math.sqrt(Math.max(...squares));
  }

  widened(slack: number): Frustum {
    return new Frustum(this.projection, this.clip, slack);
  }

  /** True only if all of the box is beyond one side. */
  misses(m: Float64Array, at: number, box: ArrayLike<number>, boxAt = 0): boolean {
    if (!isAffine(m, at)) return false;
    for (let plane = 0; plane < 16; plane += 4)
      if (this.extreme(plane, 1, m, at, box, boxAt) < 0) return true;
    return false;
  }

  /** The most pixels that one unit of view space spans within the box. It is Infinity if the box reaches the eye. */
  pixelsPerUnit(m: Float64Array, at: number, box: ArrayLike<number>): number {
    const w = this.extreme(16, -1, m, at, box, 0);
    return w > 0 && isAffine(m, at) ? this.magnification / w : Infinity;
  }

  /** The greatest (`sign` 1) or least (-1) dot product of a plane with a point of the box. */
  private extreme(
    plane: number,
    sign: number,
    m: Float64Array,
    at: number,
    box: ArrayLike<number>,
    boxAt: number,
  ): number {
    const { planes } = this;
    const a = planes[plane];
    const b = planes[plane + 1];
    const c = planes[plane + 2];
    let sum = a * m[at + 12] + b * m[at + 13] + c * m[at + 14] + planes[plane + 3];
    for (let axis = 0, row = at; axis < 3; axis++, row += 4) {
      const slope = a * m[row] + b * m[row + 1] + c * m[row + 2];
      sum += slope * box[boxAt + axis] + sign * Math.abs(slope) * box[boxAt + 3 + axis];
    }
    return sum;
  }
}
