import { InputError } from '../diagnostics/input-error.js';
import { isKeyword, numbersOf } from './number-list.js';
import { Vector3D, type Vector3DLike } from './point-3d.js';
import { lengthOf, toDegrees, toRadians } from './scalars.js';
import { Arc, followArc, multiplyTurns, planArc } from './quaternion-elements.js';
import { Tuple } from './tuple.js';

export type QuaternionLike = Quaternion | readonly number[] | string;

/** A result, and then what it is made from. */
const scratch = new Float64Array(4 + Arc.size);

/** A rotation. As in WPF, it is not normalised before use. */
export class Quaternion extends Tuple {
  static readonly typeName = 'Quaternion';
  static readonly parts = ['x', 'y', 'z', 'w'] as const;
  static readonly identity = new Quaternion();

  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;

  constructor(x?: number, y?: number, z?: number, w?: number);
  /** A turn in degrees, counter-clockwise as seen from the tip of the axis. */
  constructor(axis: Vector3DLike, angle: number);
  constructor(x: number | Vector3DLike = 0, y = 0, z = 0, w = 1) {
    super();
    if (typeof x !== 'number') {
      const axis = Vector3D.from(x);
      if (axis.length === 0) throw new InputError('a rotation needs an axis that is not zero');
      const half = toRadians(y % 360) / 2;
      ({ x, y, z } = axis.normalize().multiply(Math.sin(half)));
      w = Math.cos(half);
    }
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    this.seal(x + y + z + w);
  }

  static from(input: QuaternionLike): Quaternion {
    if (input instanceof Quaternion) return input;
    if (isKeyword(input, 'Identity')) return Quaternion.identity;
    const parts = numbersOf(input, Quaternion.typeName, Quaternion.parts);
    return new Quaternion(parts[0], parts[1], parts[2], parts[3]);
  }

  static add(first: QuaternionLike, second: QuaternionLike): Quaternion {
    return Quaternion.from(first).add(second);
  }

  static subtract(first: QuaternionLike, second: QuaternionLike): Quaternion {
    return Quaternion.from(first).subtract(second);
  }

  static multiply(left: QuaternionLike, right: QuaternionLike): Quaternion {
    return Quaternion.from(left).multiply(right);
  }

  /** Turns from one rotation to another at a steady rate. */
  static slerp(
    from: QuaternionLike,
    to: QuaternionLike,
    progress: number,
    useShortestPath = true,
  ): Quaternion {
    planArc(Quaternion.from(from), Quaternion.from(to), useShortestPath, scratch, 4);
    followArc(scratch, 4, progress, 0);
    return result();
  }

  get length(): number {
    return lengthOf(this.x, this.y, this.z, this.w);
  }

  /** A unit vector; 0,1,0 if there is no rotation. */
  get axis(): Vector3D {
    const axis = new Vector3D(this.x, this.y, this.z);
    return axis.length === 0 ? new Vector3D(0, 1, 0) : axis.normalize();
  }

  /** In degrees, from 0 to 360. */
  get angle(): number {
    return toDegrees(2 * Math.atan2(Math.hypot(this.x, this.y, this.z), this.w));
  }

  get isIdentity(): boolean {
    return this.equals(Quaternion.identity);
  }

  get isNormalized(): boolean {
    return Math.abs(this.length - 1) < 1e-14;
  }

  normalize(): Quaternion {
    return scaled(this, 1 / this.length);
  }

  conjugate(): Quaternion {
    return new Quaternion(0 - this.x, 0 - this.y, 0 - this.z, this.w);
  }

  invert(): Quaternion {
    return scaled(this.conjugate(), 1 / this.length ** 2);
  }

  add(other: QuaternionLike): Quaternion {
    const { x, y, z, w } = Quaternion.from(other);
    return new Quaternion(this.x + x, this.y + y, this.z + z, this.w + w);
  }

  subtract(other: QuaternionLike): Quaternion {
    return this.add(scaled(Quaternion.from(other), -1));
  }

  /** Hamilton's product: `right` acts first. */
  multiply(right: QuaternionLike): Quaternion {
    scratch.set(this.toArray(), 0);
    scratch.set(Quaternion.from(right).toArray(), 4);
    multiplyTurns(scratch, 0, 4, 0);
    return result();
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.z, this.w];
  }
}

function result(): Quaternion {
  return new Quaternion(scratch[0], scratch[1], scratch[2], scratch[3]);
}

function scaled({ x, y, z, w }: Quaternion, factor: number): Quaternion {
  return new Quaternion(x * factor, y * factor, z * factor, w * factor);
}
