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

/** A place in 2D, or a texture coordinate. */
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

  /** The vector from `other` to this point; or, given a Vector, this point moved back by it. */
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

  get length(): number {
    return Math.hypot(this.x, this.y);
  }

  add(other: VectorLike): Vector {
    const { x, y } = Vector.from(other);
    return new Vector(this.x + x, this.y + y);
  }

  multiply(factor: number): Vector {
    return new Vector(this.x * factor, this.y * factor);
  }
}
