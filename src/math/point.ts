import { numbersOf } from './number-list.js';
import { Tuple } from './tuple.js';

const PARTS = ['x', 'y'] as const;
export type PointLike = Point | readonly number[] | string;
export type VectorLike = Vector | readonly number[] | string;

abstract class Pair extends Tuple {
  static readonly parts = PARTS;

  constructor(
    readonly x = 0,
    readonly y = 0,
  ) {
    super();
    this.seal(x + y);
  }

  toArray(): [number, number] {
    return [this.x, this.y];
  }
}

/** A position in 2D, or a texture coordinate. */
export class Point extends Pair {
  static readonly typeName = 'Point';

  static from(input: PointLike): Point {
    if (input instanceof Point) return input;
    const parts = numbersOf(input, Point.typeName, PARTS);
    return new Point(parts[0], parts[1]);
  }

  add(vector: VectorLike): Point {
    const { x, y } = Vector.from(vector);
    return new Point(this.x + x, this.y + y);
  }

  /** Returns the vector from `other` to this point. Given a Vector, returns this point minus that vector. */
  subtract(other: Vector): Point;
  subtract(other: PointLike): Vector;
  subtract(other: Vector | PointLike): Point | Vector {
    if (other instanceof Vector) return this.add(other.multiply(-1));
    const { x, y } = Point.from(other);
    return new Vector(this.x - x, this.y - y);
  }
}

/** A displacement in 2D. */
export class Vector extends Pair {
  static readonly typeName = 'Vector';

  static from(input: VectorLike): Vector {
    if (input instanceof Vector) return input;
    const parts = numbersOf(input, Vector.typeName, PARTS);
    return new Vector(parts[0], parts[1]);
  }

  /** The dot product, which C# writes as `first * second`. */
  static dotProduct(first: Vector, second: Vector): number {
    return first.x * second.x + first.y * second.y;
  }

  /** The z component of the cross product. */
  static crossProduct(first: Vector, second: Vector): number {
    return first.x * second.y - first.y * second.x;
  }

  /** The signed angle from the first vector to the second, in degrees. */
  static angleBetween(first: Vector, second: Vector): number {
    return (Math.atan2(Vector.crossProduct(first, second), Vector.dotProduct(first, second)) * 180) / Math.PI;
  }

  get length(): number {
    return Math.hypot(this.x, this.y);
  }

  get lengthSquared(): number {
    return Vector.dotProduct(this, this);
  }

  add(other: VectorLike): Vector {
    const { x, y } = Vector.from(other);
    return new Vector(this.x + x, this.y + y);
  }

  subtract(other: VectorLike): Vector {
    return this.add(Vector.from(other).negate());
  }

  multiply(factor: number): Vector {
    return new Vector(this.x * factor, this.y * factor);
  }

  divide(divisor: number): Vector {
    return new Vector(this.x / divisor, this.y / divisor);
  }

  negate(): Vector {
    return this.multiply(-1);
  }

  /** Returns the vector of length 1 in the same direction. As in WPF, a zero vector gives NaN. */
  normalize(): Vector {
    return this.divide(this.length);
  }
}
