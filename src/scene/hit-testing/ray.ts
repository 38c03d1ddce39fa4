import { InputError } from '../../diagnostics/index.js';
import { Point3D, type Point3DLike, Vector3D, type Vector3DLike } from '../../math/index.js';

/** Where a hit test starts, which way it goes, and how far. */
export class Ray3D {
  readonly origin: Point3D;
  /** A unit vector. */
  readonly direction: Vector3D;

  constructor(
    origin: Point3DLike,
    direction: Vector3DLike,
    readonly length = Infinity,
  ) {
    this.origin = Point3D.from(origin);
    this.direction = Vector3D.from(direction).normalize();
    if (!Number.isFinite(this.direction.x + this.direction.y + this.direction.z)) {
      throw new InputError('a ray needs a direction that is finite and not zero');
    }
  }

  pointAt(distance: number): Point3D {
    return this.origin.add(this.direction.multiply(distance));
  }
}

/** A ray in some model's space. Its direction is not rescaled, so a distance along it is the same in every space. */
export class LocalRay {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
    readonly dx: number,
    readonly dy: number,
    readonly dz: number,
  ) {}

  /** By an affine matrix. */
  transform(m: readonly number[]): LocalRay {
    const { x, y, z, dx, dy, dz } = this;
    return new LocalRay(
      x * m[0] + y * m[4] + z * m[8] + m[12],
      x * m[1] + y * m[5] + z * m[9] + m[13],
      x * m[2] + y * m[6] + z * m[10] + m[14],
      dx * m[0] + dy * m[4] + dz * m[8],
      dx * m[1] + dy * m[5] + dz * m[9],
      dx * m[2] + dy * m[6] + dz * m[10],
    );
  }
}
