import {
  type Matrix3D,
  Point,
  Point3D,
  Point4D,
  type PointLike,
  Size,
  type SizeLike,
  Vector3D,
} from '../../math/index.js';
import { type Camera, PerspectiveCamera, ProjectionCamera } from '../cameras.js';
import { Ray3D } from './ray.js';

/** Stands in for a near plane at minus infinity. */
const FARTHEST_BEHIND = -1e9;

function rayInView(
  camera: Camera,
  projection: Matrix3D,
  x: number,
  y: number,
): [Point3D, Vector3D] | undefined {
  if (camera instanceof ProjectionCamera) {
    const near = Math.max(camera.nearPlaneDistance, FARTHEST_BEHIND);
    const across = new Vector3D(x / projection.m11, y / projection.m22, -1);
    if (camera instanceof PerspectiveCamera) return [across.multiply(near).toPoint3D(), across];
    return [new Point3D(across.x, across.y, -near), new Vector3D(0, 0, -1)];
  }
  const { inverse } = projection;
  if (!inverse) return undefined;
  // The direction is how the unprojected point moves as depth grows.
  const start = inverse.transform(new Point4D(x, y, 0, 1));
  const origin = new Vector3D(start.x, start.y, start.z).divide(start.w);
  const direction = new Vector3D(inverse.m31, inverse.m32, inverse.m33).subtract(
    origin.multiply(inverse.m34),
  );
  return [origin.toPoint3D(), direction.divide(start.w)];
}

/** The ray through a point of a viewport, from the near plane to the far one; undefined if the camera shows nothing. */
export function cameraRay(camera: Camera, size: SizeLike, at: PointLike): Ray3D | undefined {
  const [{ width, height }, point] = [Size.from(size), Point.from(at)];
  const projection = camera.getProjectionMatrix(width / height);
  const toWorld = camera.getViewMatrix()?.inverse;
  const inView = rayInView(camera, projection, (2 * point.x) / width - 1, 1 - (2 * point.y) / height);
  if (!toWorld || !inView) return undefined;
  const [start, step] = inView;
  const [origin, direction] = [toWorld.transform(start), toWorld.transform(step)];
  if (!Number.isFinite(origin.toVector3D().length + direction.length + 1 / direction.length))
    return undefined;
  const first = projection.transform(new Point4D(start.x, start.y, start.z, 1));
  const change = projection.transform(new Point4D(step.x, step.y, step.z, 0));
  const steps = change.z > change.w ? (first.w - first.z) / (change.z - change.w) : Infinity;
  return new Ray3D(origin, direction, steps * direction.length);
}
