import { InputError } from '../diagnostics/index.js';
import { Matrix3D, Point3D, type Point3DLike, Vector3D, type Vector3DLike } from '../math/index.js';

/** The position and orientation of a shape. */
export interface Placing {
  /** Default 0,0,0. */
  readonly origin?: Point3DLike;
  /** The shape's own Z axis: the normal of a flat shape, or the axis of a round shape. Default 0,0,1. */
  readonly axis?: Vector3DLike;
  /**
   * The shape's own X axis. Only its component perpendicular to `axis` counts. Default 1,0,0, or 0,1,0 if `axis` is
   * parallel to 1,0,0.
   */
  readonly xAxis?: Vector3DLike;
}

/** Three vectors at an origin, which need not be perpendicular or of unit length. */
export class Basis {
  constructor(
    readonly origin: Point3D,
    readonly x: Vector3D,
    readonly y: Vector3D,
    readonly z: Vector3D,
  ) {}

  vector(x: number, y: number, z: number): number[] {
    const { x: a, y: b, z: c } = this;
    return [x * a.x + y * b.x + z * c.x, x * a.y + y * b.y + z * c.y, x * a.z + y * b.z + z * c.z];
  }

  point(x: number, y: number, z: number): number[] {
    const offset = this.vector(x, y, z);
    return [this.origin.x + offset[0], this.origin.y + offset[1], this.origin.z + offset[2]];
  }

  /** The matrix that scales along the basis's own vectors, and then leads out of its space. */
  toMatrix(scaleX = 1, scaleY = 1, scaleZ = 1): Matrix3D {
    const { origin, x, y, z } = this;
    // prettier-ignore
    return new Matrix3D(
      scaleX * x.x, scaleX * x.y, scaleX * x.z, 0,
      scaleY * y.x, scaleY * y.y, scaleY * y.z, 0,
      scaleZ * z.x, scaleZ * z.y, scaleZ * z.z, 0,
      origin.x, origin.y, origin.z, 1,
    );
  }
}

/** A right-handed basis of perpendicular unit vectors. */
export class Axes extends Basis {
  constructor({ origin = [0, 0, 0], axis = [0, 0, 1], xAxis = [1, 0, 0] }: Placing) {
    const z = Vector3D.from(axis).normalize();
    const y = unitCross(z, xAxis) ?? unitCross(z, [1, 0, 0]) ?? unitCross(z, [0, 1, 0]);
    if (!y)
      throw new InputError(`${String(axis)} is not a direction`, {
        wayOut: 'Give an axis that is finite and not zero.',
      });
    super(Point3D.from(origin), Vector3D.crossProduct(y, z), y, z);
  }
}

/** The unit vector that is perpendicular to a unit vector and another vector, unless the two are parallel. */
function unitCross(unit: Vector3D, other: Vector3DLike): Vector3D | undefined {
  const cross = Vector3D.crossProduct(unit, Vector3D.from(other).normalize());
  return cross.lengthSquared > 1e-12 ? cross.normalize() : undefined;
}

/** The perpendicular that Helix chooses, and from which its round shapes start. It is not a unit vector. */
export function anyPerpendicular(direction: Vector3D): Vector3D {
  const { x, y, z } = direction.normalize();
  return x * x + z * z < 1e-3 ? new Vector3D(0, -z, y) : new Vector3D(z, 0, -x);
}

/** The axes in which Helix revolves a profile about a direction. */
export function revolutionAxes(origin: Point3D, axis: Vector3D): Axes {
  return new Axes({ origin, axis, xAxis: Vector3D.crossProduct(axis, anyPerpendicular(axis)) });
}
