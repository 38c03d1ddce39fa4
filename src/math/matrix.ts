import { isKeyword, numbersOf } from './number-list.js';
import { Point, type PointLike, Vector } from './point.js';
import { Rect } from './rect.js';
import { toRadians } from './scalars.js';
import { Tuple } from './tuple.js';

export type MatrixLike = Matrix | readonly number[] | string;

/** A 2D affine matrix for row vectors. Its six numbers are in the order of Canvas 2D's. */
export class Matrix extends Tuple {
  static readonly typeName = 'Matrix';
  static readonly parts = ['m11', 'm12', 'm21', 'm22', 'offsetX', 'offsetY'] as const;
  static readonly identity = new Matrix();

  constructor(
    readonly m11 = 1,
    readonly m12 = 0,
    readonly m21 = 0,
    readonly m22 = 1,
    readonly offsetX = 0,
    readonly offsetY = 0,
  ) {
    super();
    this.seal(m11 + m12 + m21 + m22 + offsetX + offsetY);
  }

  static from(input: MatrixLike): Matrix {
    if (input instanceof Matrix) return input;
    if (isKeyword(input, 'Identity')) return Matrix.identity;
    return new Matrix(...Array.from(numbersOf(input, Matrix.typeName, Matrix.parts)));
  }

  get isIdentity(): boolean {
    return this.equals(Matrix.identity);
  }

  get determinant(): number {
    return this.m11 * this.m22 - this.m12 * this.m21;
  }

  /** Undefined if the matrix flattens the plane. */
  get inverse(): Matrix | undefined {
    const { m11, m12, m21, m22, offsetX, offsetY, determinant } = this;
    if (!Number.isFinite(1 / determinant)) return undefined;
    const adjugate = [m22, -m12, -m21, m11, m21 * offsetY - m22 * offsetX, m12 * offsetX - m11 * offsetY];
    return new Matrix(...adjugate.map((part) => part / determinant));
  }

  /** This matrix, then `next`. */
  append(next: Matrix): Matrix {
    return new Matrix(
      this.m11 * next.m11 + this.m12 * next.m21,
      this.m11 * next.m12 + this.m12 * next.m22,
      this.m21 * next.m11 + this.m22 * next.m21,
      this.m21 * next.m12 + this.m22 * next.m22,
      this.offsetX * next.m11 + this.offsetY * next.m21 + next.offsetX,
      this.offsetX * next.m12 + this.offsetY * next.m22 + next.offsetY,
    );
  }

  translate(x: number, y: number): Matrix {
    return this.append(new Matrix(1, 0, 0, 1, x, y));
  }

  scale(x: number, y = x): Matrix {
    return this.append(new Matrix(x, 0, 0, y));
  }

  /** Clockwise on screen, in degrees. */
  rotate(angle: number): Matrix {
    const radians = toRadians(angle % 360);
    return this.append(
      new Matrix(Math.cos(radians), Math.sin(radians), -Math.sin(radians), Math.cos(radians)),
    );
  }

  /** The same matrix acting about (x, y) instead of the origin. */
  about(x: number, y: number): Matrix {
    return new Matrix(1, 0, 0, 1, -x, -y).append(this).translate(x, y);
  }

  /** A vector ignores translation. Tuples and strings count as points. */
  transform(value: Vector): Vector;
  transform(value: PointLike): Point;
  transform(value: Vector | PointLike): Vector | Point {
    if (value instanceof Vector)
      return new Vector(value.x * this.m11 + value.y * this.m21, value.x * this.m12 + value.y * this.m22);
    const { x, y } = Point.from(value);
    return new Point(x * this.m11 + y * this.m21 + this.offsetX, x * this.m12 + y * this.m22 + this.offsetY);
  }

  transformBounds(rect: Rect): Rect {
    if (rect.isEmpty) return rect;
    const { x, y, right, bottom } = rect;
    const edge = (pick: typeof Math.min, ofX: number, ofY: number, offset: number) =>
      pick(x * ofX, right * ofX) + pick(y * ofY, bottom * ofY) + offset;
    return Rect.fromEdges(
      edge(Math.min, this.m11, this.m21, this.offsetX),
      edge(Math.min, this.m12, this.m22, this.offsetY),
      edge(Math.max, this.m11, this.m21, this.offsetX),
      edge(Math.max, this.m12, this.m22, this.offsetY),
    );
  }

  toArray(): [number, number, number, number, number, number] {
    return [this.m11, this.m12, this.m21, this.m22, this.offsetX, this.offsetY];
  }
}
