import { InputError } from '../diagnostics/input-error.js';
import { isKeyword, numbersOf } from './number-list.js';
import { Vector3D, type Vector3DLike } from './point-3d.js';
import { lengthOf, toDegrees, toRadians } from './scalars.js';
import { Tuple } from './tuple.js';

export type QuaternionLike = Quaternion | readonly number[] | string;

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
  /** A rotation in degrees, counter-clockwise as seen from the tip of the axis. */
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

  /** Interpolates between two rotations at a steady angular speed. */
  static slerp(
    from: QuaternionLike,
    to: QuaternionLike,
    progress: number,
    useShortestPath = true,
  ): Quaternion {
    return new Arc(Quaternion.from(from), Quaternion.from(to), useShortestPath).at(progress);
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
    const { x, y, z, w } = Quaternion.from(right);
    return new Quaternion(
      this.w * x + this.x * w + this.y * z - this.z * y,
      this.w * y + this.y * w + this.z * x - this.x * z,
      this.w * z + this.z * w + this.x * y - this.y * x,
      this.w * w - this.x * x - this.y * y - this.z * z,
    );
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.z, this.w];
  }
}

/** Spherical linear interpolation (slerp) between two quaternions, with the terms that depend only on its ends. */
export class Arc {
  /** The quaternion that the arc heads for, scaled to the length of `from`. */
  private readonly target: Quaternion;
  /** The angle between `from` and `target`, or 0 if they are so near that a straight line will do. */
  private readonly angle: number;
  private readonly sine: number;
  /** The angle that the whole arc covers. */
  private readonly sweep: number;
  /** The length of `to` divided by the length of `from`. */
  private readonly growth: number;

  constructor(
    readonly from: Quaternion,
    readonly to: Quaternion,
    useShortestPath: boolean,
  ) {
    const cosine =
      (from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w) / (from.length * to.length);
    const side = useShortestPath && cosine < 0 ? -1 : 1;
    // Any arc joins two opposite quaternions. This one passes through a perpendicular quaternion halfway.
    const isOpposite = side * cosine < -1 + 1e-10;
    this.growth = to.length / from.length;
    this.target = isOpposite
      ? new Quaternion(-from.y, from.x, -from.w, from.z)
      : scaled(to, side / this.growth);
    this.angle = isOpposite ? Math.PI / 2 : side * cosine > 1 - 1e-6 ? 0 : Math.acos(side * cosine);
    this.sine = Math.sin(this.angle);
    this.sweep = isOpposite ? Math.PI : this.angle;
  }

  at(progress: number): Quaternion {
    const { from, target, angle, sine, growth } = this;
    const swept = this.sweep * progress;
    // Unit quaternions differ in length by rounding alone, which is not worth the cost of a power.
    const scale = Math.abs(growth - 1) < 1e-9 ? 1 + (growth - 1) * progress : growth ** progress;
    const a = scale * (angle === 0 ? 1 - progress : Math.sin(angle - swept) / sine);
    const b = scale * (angle === 0 ? progress : Math.sin(swept) / sine);
    return new Quaternion(
      from.x * a + target.x * b,
      from.y * a + target.y * b,
      from.z * a + target.z * b,
      from.w * a + target.w * b,
    );
  }
}

function scaled({ x, y, z, w }: Quaternion, factor: number): Quaternion {
  return new Quaternion(x * factor, y * factor, z * factor, w * factor);
}
