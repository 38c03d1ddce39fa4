import { InputError } from '../diagnostics/index.js';
import { Point3D, Vector3D } from '../math/index.js';
import { toRadians } from '../math/scalars.js';
import { lookAlong, OrthographicCamera, PerspectiveCamera } from './cameras.js';
import { Extent } from './extent.js';
import type { Node3D } from './placed-models.js';

export interface FitOptions {
  /** The viewport's width over its height. */
  readonly aspectRatio: number;
  /** The fraction of the width or height, whichever is tighter, to leave clear on each side. The default is 0.05. */
  readonly margin?: number;
}

const AXES = ['x', 'y'] as const;
type Axis = (typeof AXES)[number];

/**
 * Moves a camera, without turning it, until the models just fill its view. An orthographic camera's width is set too.
 * LookDirection is scaled to end at the models' centre. If there is nothing to show, the camera does not move.
 */
export function fitCamera(
  camera: PerspectiveCamera | OrthographicCamera,
  nodes: Iterable<Node3D>,
  { aspectRatio, margin = 0.05 }: FitOptions,
): void {
  if (!(aspectRatio > 0 && aspectRatio < Infinity && margin >= 0 && margin < 0.5)) {
    throw new InputError('fitting needs an aspect ratio above 0, and a margin from 0 to below 0.5');
  }
  const rotation = lookAlong(new Point3D(), camera.lookDirection, camera.upDirection);
  const extent = new Extent(nodes, camera.transformMatrix.inverse?.append(rotation));
  const { bounds } = extent;
  const inverseRotation = rotation.inverse;
  if (bounds.isEmpty || !inverseRotation) return;
  const { center, sizeX, sizeY, sizeZ } = bounds;
  const size = Math.hypot(sizeX, sizeY, sizeZ) || 1;
  const front = bounds.z + sizeZ;
  const filled = 1 - 2 * margin;

  let eye = new Point3D(center.x, center.y, front + size);
  if (camera instanceof OrthographicCamera)
    camera.width = Math.max(sizeX, sizeY * aspectRatio) / filled || size;
  else {
    const slope = filled * Math.tan(toRadians(camera.fieldOfView) / 2);
    eye = nearestEye(extent, { x: slope, y: slope / aspectRatio }, front + size / 100);
  }
  camera.position = inverseRotation.transform(eye);
  camera.lookDirection = camera.lookDirection.normalize().multiply(eye.z - center.z);
  camera.nearPlaneDistance = Math.min(camera.nearPlaneDistance, (eye.z - front) / 10);
  camera.farPlaneDistance = Math.max(camera.farPlaneDistance, 2 * (eye.z - bounds.z));
}

/** The two vertices that opposite sides of the view frustum touch first as the camera moves in. */
function outermostVertices(extent: Extent, axis: Axis, slope: number): Point3D[] {
  return [-1, 1].map((side) =>
    extent.farthest(axis === 'x' ? new Vector3D(side, 0, slope) : new Vector3D(0, side, slope)),
  );
}

/**
 * The nearest eye position that sees every vertex, in a space where the camera looks down -Z. Each slope is half the
 * view's width or height at distance 1. For each axis, the two frustum planes through the outermost vertices meet at
 * the nearest distance that axis allows; the eye takes the farther of the two distances.
 */
function nearestEye(extent: Extent, slopes: Record<Axis, number>, leastZ: number): Point3D {
  const pairs = AXES.map((axis) => outermostVertices(extent, axis, slopes[axis]));
  const apexes = AXES.map((axis, i) => {
    const [low, high] = pairs[i];
    return (high[axis] - low[axis]) / (2 * slopes[axis]) + (low.z + high.z) / 2;
  });
  const z = Math.max(...apexes, leastZ);
  // One axis has room to spare. Narrowing its planes until they also meet at distance z centres the models.
  const [x, y] = AXES.map((axis, i) => {
    for (
      let [low, high] = pairs[i], slope = slopes[axis];
      ;
      [low, high] = outermostVertices(extent, axis, slope)
    ) {
      const needed = (high[axis] - low[axis]) / (2 * z - low.z - high.z);
      if (!(Math.abs(needed - slope) > 1e-6 * slope)) return high[axis] - needed * (z - high.z);
      slope = needed;
    }
  });
  return new Point3D(x, y, z);
}

/**
 * Makes a camera on the Z axis whose view is exactly filled by a rectangle at z = 0 that is centred on the origin, one
 * unit high and `aspectRatio` wide.
 */
export function fullViewCamera(aspectRatio: number, fieldOfView = 60): PerspectiveCamera {
  const distance = aspectRatio / (2 * Math.tan(toRadians(fieldOfView) / 2));
  return new PerspectiveCamera({
    position: [0, 0, distance],
    fieldOfView,
    nearPlaneDistance: distance / 100,
  });
}
