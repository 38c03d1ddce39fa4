import type { Matrix3D } from './matrix-3d.js';
import { numbersOf } from './number-list.js';
import { lengthOf, toDegrees } from './scalars.js';
import { Tuple } from './tuple.js';

const PARTS = ['x', 'y', 'z'] as const;
export type Point3DLike = Point3D | readonly number[] | string;
export type Vector3DLike = Vector3D | readonly number[] | string;
export type Point4DLike = Point4D | readonly number[] | string;

abstract class Triple extends Tuple {
  static readonly parts = PARTS;

  constructor(
    readonly x = 0,
    readonly y = 0,
    readonly z = 0,
  ) {
    super();
    this.seal(x + y + z);
  }

  toArray(): [number, number, number] {
    return [this.x, this.y, this.z];
  }
}

/** A position in 3D. */
export class Point3D extends Triple {
  static readonly typeName = 'Point3D';

  static from(input: Point3DLike): Point3D {
    if (input instanceof Point3D) return input;
    const parts = numbersOf(input, Point3D.typeName, PARTS);
    return new Point3D(parts[0], parts[1], parts[2]);
  }

  static add(point: Point3DLike, vector: Vector3DLike): Point3D {
    return Point3D.from(point).add(vector);
  }

  static subtract(point: Point3DLike, vector: Vector3D): Point3D;
  static subtract(first: Point3DLike, second: Point3DLike): Vector3D;
  static subtract(point: Point3DLike, other: Vector3D | Point3DLike): Point3D | Vector3D {
    return Point3D.from(point).subtract(other as Point3D);
  }

  static multiply(point: Point3DLike, matrix: Matrix3D): Point3D {
    return Point3D.from(point).multiply(matrix);
  }

  add(vector: Vector3DLike): Point3D {
    const { x, y, z } = Vector3D.from(vector);
    return this.offset(x, y, z);
  }

  /** Returns the vector from `other` to this point. Given a Vector3D, returns this point minus that vector. */
  subtract(other: Vector3D): Point3D;
  subtract(other: Point3DLike): Vector3D;
  subtract(other: Vector3D | Point3DLike): Point3D | Vector3D {
    if (other instanceof Vector3D) return this.add(other.negate());
    const { x, y, z } = Point3D.from(other);
    return new Vector3D(this.x - x, this.y - y, this.z - z);
  }

  multiply(matrix: Matrix3D): Point3D {
    return matrix.transform(this as Point3D);
  }

  offset(x: number, y: number, z: number): Point3D {
    return new Point3D(this.x + x, this.y + y, this.z + z);
  }

  toVector3D(): Vector3D {
    return new Vector3D(this.x, this.y, this.z);
  }

  toPoint4D(): Point4D {
    return new Point4D(this.x, this.y, this.z, 1);
  }
}

/** A direction and length in 3D. */
export class Vector3D extends Triple {
  static readonly typeName = 'Vector3D';

  static from(input: Vector3DLike): Vector3D {
    if (input instanceof Vector3D) return input;
    const parts = numbersOf(input, Vector3D.typeName, PARTS);
    return new Vector3D(parts[0], parts[1], parts[2]);
  }

  static add(vector: Vector3DLike, point: Point3D): Point3D;
  static add(first: Vector3DLike, second: Vector3DLike): Vector3D;
  static add(vector: Vector3DLike, other: Point3D | Vector3DLike): Point3D | Vector3D {
    return Vector3D.from(vector).add(other as Vector3D);
  }

  static subtract(vector: Vector3DLike, point: Point3D): Point3D;
  static subtract(first: Vector3DLike, second: Vector3DLike): Vector3D;
  static subtract(vector: Vector3DLike, other: Point3D | Vector3DLike): Point3D | Vector3D {
    return Vector3D.from(vector).subtract(other as Vector3D);
  }

  /** Multiplies a vector by a matrix, or by a number given as either argument. */
  static multiply(vector: Vector3DLike, by: number | Matrix3D): Vector3D;
  static multiply(factor: number, vector: Vector3DLike): Vector3D;
  static multiply(first: Vector3DLike | number, second: Vector3DLike | number | Matrix3D): Vector3D {
    if (typeof first === 'number') return Vector3D.from(second as Vector3DLike).multiply(first);
    return Vector3D.from(first).multiply(second as number | Matrix3D);
  }

  static divide(vector: Vector3DLike, divisor: number): Vector3D {
    return Vector3D.from(vector).divide(divisor);
  }

  static dotProduct(first: Vector3DLike, second: Vector3DLike): number {
    const [a, b] = [Vector3D.from(first), Vector3D.from(second)];
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }

  static crossProduct(first: Vector3DLike, second: Vector3DLike): Vector3D {
    const [a, b] = [Vector3D.from(first), Vector3D.from(second)];
    return new Vector3D(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** In degrees, from 0 to 180. */
  static angleBetween(first: Vector3DLike, second: Vector3DLike): number {
    const [a, b] = [Vector3D.from(first).normalize(), Vector3D.from(second).normalize()];
    return toDegrees(2 * Math.atan2(a.subtract(b).length, a.add(b).length));
  }

  get length(): number {
    return lengthOf(this.x, this.y, this.z);
  }

  get lengthSquared(): number {
    return Vector3D.dotProduct(this, this);
  }

  /** The unit vector; NaN for a zero vector, as in WPF. */
  normalize(): Vector3D {
    return this.divide(this.length);
  }

  negate(): Vector3D {
    return new Vector3D(0 - this.x, 0 - this.y, 0 - this.z);
  }

  /** With a Point3D the result is a point, as in WPF. */
  add(point: Point3D): Point3D;
  add(other: Vector3DLike): Vector3D;
  add(other: Point3D | Vector3DLike): Point3D | Vector3D {
    if (other instanceof Point3D) return other.add(this);
    const { x, y, z } = Vector3D.from(other);
    return new Vector3D(this.x + x, this.y + y, this.z + z);
  }

  subtract(point: Point3D): Point3D;
  subtract(other: Vector3DLike): Vector3D;
  subtract(other: Point3D | Vector3DLike): Point3D | Vector3D {
    if (other instanceof Point3D) return this.subtract(other.toVector3D()).toPoint3D();
    return this.add(Vector3D.from(other).negate());
  }

  multiply(by: number | Matrix3D): Vector3D {
    if (typeof by === 'object') return by.transform(this as Vector3D);
    return new Vector3D(this.x * by, this.y * by, this.z * by);
  }

  divide(divisor: number): Vector3D {
    return new Vector3D(this.x / divisor, this.y / divisor, this.z / divisor);
  }

  toPoint3D(): Point3D {
    return new Point3D(this.x, this.y, this.z);
  }
}

/** A point in homogeneous coordinates. */
export class Point4D extends Tuple {
  static readonly typeName = 'Point4D';
  static readonly parts = [...PARTS, 'w'] as const;

  constructor(
    readonly x = 0,
    readonly y = 0,
    readonly z = 0,
    readonly w = 0,
  ) {
    super();
    this.seal(x + y + z + w);
  }

  static from(input: Point4DLike): Point4D {
    if (input instanceof Point4D) return input;
    return new Point4D(...Array.from(numbersOf(input, Point4D.typeName, Point4D.parts)));
  }

  static add(first: Point4DLike, second: Point4DLike): Point4D {
    return Point4D.from(first).add(second);
  }

  static subtract(first: Point4DLike, second: Point4DLike): Point4D {
    return Point4D.from(first).subtract(second);
  }

  static multiply(point: Point4DLike, matrix: Matrix3D): Point4D {
    return Point4D.from(point).multiply(matrix);
  }

  add(other: Point4DLike): Point4D {
    return this.offset(...Point4D.from(other).toArray());
  }

  subtract(other: Point4DLike): Point4D {
    const { x, y, z, w } = Point4D.from(other);
    return this.offset(-x, -y, -z, -w);
  }

  multiply(matrix: Matrix3D): Point4D {
    return matrix.transform(this as Point4D);
  }

  offset(x: number, y: number, z: number, w: number): Point4D {
    return new Point4D(this.x + x, this.y + y, this.z + z, this.w + w);
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.z, this.w];
  }
}
