import { InputError } from '../../diagnostics/index.js';
import { Point3D, type Point3DLike, Vector3D, type Vector3DLike } from '../../math/index.js';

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

  /** @internal Transforms the ray by an affine matrix. */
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

/** Like `type.from`, but allocates nothing for a plain array, because a caller may make millions of rays. */
function partsOf(
  input: Point3DLike | Vector3DLike,
  type: typeof Point3D | typeof Vector3D,
): ArrayLike<number> {
  return Array.isArray(input) && input.length === 3
    ? (input as number[])
    : type.from(input as string).toArray();
}

/** A ray for hit testing, with an origin, a direction or a second Point3D, and an optional length. */
export class Ray3D extends LocalRay {
  constructor(
    origin: Point3DLike,
    direction: Vector3DLike | Point3D,
    readonly length = Infinity,
  ) {
    const from = partsOf(origin, Point3D);
    const along = partsOf(direction instanceof Point3D ? direction.subtract(origin) : direction, Vector3D);
    const scale = 1 / Math.sqrt(along[0] * along[0] + along[1] * along[1] + along[2] * along[2]);
    if (!(scale > 0 && scale < Infinity))
      throw new InputError('a ray needs a direction that is finite and not zero');
    super(from[0], from[1], from[2], along[0] * scale, along[1] * scale, along[2] * scale);
  }

  get origin(): Point3D {
    return new Point3D(this.x, this.y, this.z);
  }

  /** A unit vector. */
  get direction(): Vector3D {
    return new Vector3D(this.dx, this.dy, this.dz);
  }

  pointAt(distance: number): Point3D {
    return this.origin.add(this.direction.multiply(distance));
  }

  /** The nearest point of the endless line through the ray. */
  getNearest(point: Point3DLike): Point3D {
    return this.pointAt(Vector3D.dotProduct(Point3D.subtract(point, this.origin), this.direction));
  }

  /** Where the ray meets a plane, or null if the plane is parallel to the ray or behind its origin. */
  planeIntersection(position: Point3DLike, normal: Vector3DLike): Point3D | null {
    const distance =
      Vector3D.dotProduct(normal, Point3D.subtract(position, this.origin)) /
      Vector3D.dotProduct(normal, this.direction);
    return distance >= 0 && distance < Infinity ? this.pointAt(distance) : null;
  }
}
