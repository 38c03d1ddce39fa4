import { InputError } from '../diagnostics/index.js';
import { Point3D, type Point3DLike, Vector3D, type Vector3DLike } from '../math/index.js';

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

/** Right-handed unit axes at an origin. */
export class Axes {
  readonly origin: Point3D;
  readonly x: Vector3D;
  readonly y: Vector3D;
  readonly z: Vector3D;

  constructor({ origin = [0, 0, 0], axis = [0, 0, 1], xAxis = [1, 0, 0] }: Placing) {
    this.origin = Point3D.from(origin);
    this.z = Vector3D.from(axis).normalize();
    const across = this.across(xAxis) ?? this.across([1, 0, 0]) ?? this.across([0, 1, 0]);
    if (!across)
      throw new InputError(`${String(axis)} is not a direction`, {
        wayOut: 'Give an axis that is finite and not zero.',
      });
    this.y = across.normalize();
    this.x = Vector3D.crossProduct(this.y, this.z);
  }

  vector(x: number, y: number, z: number): number[] {
    const { x: a, y: b, z: c } = this;
    return [x * a.x + y * b.x + z * c.x, x * a.y + y * b.y + z * c.y, x * a.z + y * b.z + z * c.z];
  }

  point(x: number, y: number, z: number): number[] {
    const offset = this.vector(x, y, z);
    return [this.origin.x + offset[0], this.origin.y + offset[1], this.origin.z + offset[2]];
  }

  private across(wanted: Vector3DLike): Vector3D | undefined {
    const across = Vector3D.crossProduct(this.z, Vector3D.from(wanted).normalize());
    return across.lengthSquared > 1e-12 ? across : undefined;
  }
}
