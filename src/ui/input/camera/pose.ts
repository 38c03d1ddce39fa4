import { Matrix3D, type Point3D, Quaternion, Vector3D } from '../../../math/index.js';
import { clamp, toDegrees } from '../../../math/scalars.js';

/** The position and orientation of a camera, before its Transform is applied. */
export interface Pose {
  readonly position: Point3D;
  /** The vector from the camera to the target that it orbits. */
  readonly look: Vector3D;
  /** A unit vector at right angles to `look`. */
  readonly up: Vector3D;
  /** How wide the view is at the end of `look`. */
  readonly width: number;
}

export function rightOf({ look, up }: Pick<Pose, 'look' | 'up'>): Vector3D {
  return Vector3D.crossProduct(look, up).normalize();
}

/** The part of `up` that is at right angles to `look`. */
export function uprightTo(look: Vector3D, up: Vector3D): Vector3D {
  return Vector3D.crossProduct(rightOf({ look, up }), look).normalize();
}

export function targetOf({ position, look }: Pose): Point3D {
  return position.add(look);
}

export function rotated(pose: Pose, axis: Vector3D, degrees: number, about: Point3D): Pose {
  if (!(axis.length > 0) || degrees === 0) return pose;
  const matrix = Matrix3D.identity.rotateAt(new Quaternion(axis, degrees), about);
  const { position, look, up, width } = pose;
  return {
    position: matrix.transform(position),
    look: matrix.transform(look),
    up: matrix.transform(up),
    width,
  };
}

/**
 * Rotates the scene right and down by degrees. With `upAxis` the rotation is a turntable's, which stops at the poles;
 * without it the rotation is a trackball's.
 */
export function orbited(pose: Pose, right: number, down: number, about: Point3D, upAxis?: Vector3D): Pose {
  if (!upAxis) {
    const axis = pose.up.multiply(right).add(rightOf(pose).multiply(down));
    return rotated(pose, axis, -Math.hypot(right, down), about);
  }
  const elevation = toDegrees(
    Math.atan2(-Vector3D.dotProduct(pose.look.normalize(), upAxis), Vector3D.dotProduct(pose.up, upAxis)),
  );
  const rise = clamp(elevation + down, Math.min(-90, elevation), Math.max(90, elevation)) - elevation;
  return rotated(rotated(pose, rightOf(pose), -rise, about), upAxis, -right, about);
}

/** Scales the distance to `anchor` by `factor`. The anchor keeps its place in the picture. */
export function zoomed(pose: Pose, factor: number, anchor: Point3D, isOrthographic: boolean): Pose {
  const width = pose.width * factor;
  let shift = anchor.subtract(pose.position);
  if (isOrthographic)
    shift = shift.subtract(
      pose.look.multiply(Vector3D.dotProduct(shift, pose.look) / pose.look.lengthSquared),
    );
  const position = pose.position.add(shift.multiply(1 - factor));
  return { position, look: isOrthographic ? pose.look : pose.look.multiply(factor), up: pose.up, width };
}

/** Interpolates two poses. The camera swings around the target instead of moving through it. */
export function interpolate(from: Pose, to: Pose, fraction: number): Pose {
  const target = targetOf(from);
  const normal = Vector3D.crossProduct(from.look.normalize(), to.look.normalize());
  const swing = (part: number) =>
    rotated(
      from,
      normal.length > 1e-9 ? normal : from.up,
      part * Vector3D.angleBetween(from.look, to.look),
      target,
    );
  const { up: swungUp } = swing(1);
  const roll = toDegrees(
    Math.atan2(
      Vector3D.dotProduct(Vector3D.crossProduct(swungUp, to.up), to.look.normalize()),
      Vector3D.dotProduct(swungUp, to.up),
    ),
  );
  const swung = swing(fraction);
  const look = swung.look.multiply((to.look.length / from.look.length) ** fraction);
  return {
    position: target.add(targetOf(to).subtract(target).multiply(fraction)).add(look.negate()),
    look,
    up: rotated(swung, look, fraction * roll, target).up,
    width: from.width * (to.width / from.width) ** fraction,
  };
}
