import { Matrix, Matrix3D } from '../../math/index.js';
import { type Camera, PerspectiveCamera, ProjectionCamera } from '../../scene/index.js';
import type { Placement } from './capture.js';
import { Frustum } from './frustum.js';

/**
 * The distances in front of the camera between which the models lie, and a bound on a back end's rounding of them.
 */
export interface DepthRange {
  readonly near: number;
  readonly far: number;
  readonly error: number;
}

/** The smallest distance between an orthographic camera's fitted planes. */
const THINNEST_RANGE = 1e-5;

/**
 * Moves the near and far planes in around the content, as WPF does. That improves depth precision, and never
 * changes what is clipped.
 */
function tightProjection(
  camera: ProjectionCamera,
  content: DepthRange,
  aspectRatio: number,
): Matrix3D | undefined {
  const { nearPlaneDistance, farPlaneDistance } = camera;
  const perspective = camera instanceof PerspectiveCamera;
  if (perspective && nearPlaneDistance < 0) return undefined;
  let near = Math.max(content.near, nearPlaneDistance);
  let far = Math.min(content.far, farPlaneDistance);
  if (!(near <= far)) return undefined;
  if (perspective) {
    // Halving and doubling leaves a margin that rounding cannot cross, at the price of one bit of depth.
    [near, far] = [near / 2, 2 * far + content.error || 1];
  } else {
    const margin = content.error + THINNEST_RANGE / 2;
    [near, far] = [near - margin, far + margin];
  }
  return camera.projectionBetween(
    aspectRatio,
    Math.max(near, nearPlaneDistance),
    Math.min(far, farPlaneDistance),
  );
}

/** From view space to device pixels and depth, or undefined if the camera shows nothing. */
export function deviceProjection(
  camera: Camera,
  content: DepthRange,
  placement: Placement,
): Matrix3D | undefined {
  const { width, height } = placement;
  if (!(width > 0 && height > 0)) return undefined;
  const projection =
    camera instanceof ProjectionCamera
      ? tightProjection(camera, content, width / height)
      : camera.getProjectionMatrix(width / height);
  return toPixels(projection, placement);
}

/** The sides of what the camera shows. Undefined if what is off screen is needed too. */
export function frustumOf(camera: Camera | null, placement: Placement): Frustum | undefined {
  const { width, height, clip, isWhole } = placement;
  const projection = !isWhole && toPixels(camera?.getProjectionMatrix(width / height), placement);
  return projection ? new Frustum(projection, clip) : undefined;
}

function toPixels(
  projection: Matrix3D | undefined,
  { width, height, toDevice }: Placement,
): Matrix3D | undefined {
  const { m11, m12, m21, m22, offsetX, offsetY } = new Matrix(
    width / 2,
    0,
    0,
    -height / 2,
    width / 2,
    height / 2,
  ).append(toDevice);
  const whole = projection?.append(
    new Matrix3D(m11, m12, 0, 0, m21, m22, 0, 0, 0, 0, 1, 0, offsetX, offsetY, 0, 1),
  );
  return whole?.elements.every(Number.isFinite) ? whole : undefined;
}

/** Whether front faces come out clockwise. An ordinary projection has a negative determinant. */
export function reversesWinding(camera: Camera, { toDevice }: Placement): boolean {
  const projectionMirrors =
    !(camera instanceof ProjectionCamera) && camera.getProjectionMatrix(1).determinant > 0;
  return projectionMirrors !== toDevice.determinant < 0;
}

/** The projection that puts the picture's point x, y at scale * x + dx, scale * y + dy. */
export function movedProjection(
  projection: Float32Array,
  scale: number,
  dx: number,
  dy: number,
): Float32Array {
  return projection.map((value, at) =>
    at % 4 < 2 ? scale * value + (at % 4 ? dy : dx) * projection[at | 3] : value,
  );
}
