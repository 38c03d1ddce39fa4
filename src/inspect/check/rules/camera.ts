import { Vector3D } from '../../../math/index.js';
import { OrthographicCamera, PerspectiveCamera, ProjectionCamera } from '../../../scene/index.js';
import { formatNumber, formatVector } from '../../format.js';
import type { ViewportSnapshot } from '../../snapshot.js';
import { bestLook, fitCameraFix, upFor } from '../camera-fit.js';
import { type Attributes, formatAttributes, setAll } from '../edits.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';

function faultOf(
  snapshot: ViewportSnapshot,
  camera: ProjectionCamera,
): [rule: string, cause: string, fix: Attributes] | undefined {
  const { lookDirection: look, upDirection: up, nearPlaneDistance: near, farPlaneDistance: far } = camera;
  const text = (vector: Vector3D): string => formatVector(vector.toArray());
  if (!(look.length > 0))
    return [
      'camera-direction',
      `LookDirection is ${text(look)}, so the camera has no direction`,
      { LookDirection: text(bestLook(snapshot, camera)) },
    ];
  if (!(Vector3D.crossProduct(up, look.normalize()).length > 0)) {
    const cause =
      up.length > 0
        ? `UpDirection ${text(up)} is parallel to LookDirection ${text(look)}`
        : `UpDirection is ${text(up)}`;
    return [
      'up-parallel-to-look',
      `${cause}, so the camera cannot tell which way is up and shows nothing`,
      { UpDirection: text(upFor(look)) },
    ];
  }
  if (camera instanceof PerspectiveCamera && !(near >= 0))
    return [
      'camera-planes',
      `NearPlaneDistance is ${formatNumber(near)}, and below 0 a perspective camera shows nothing`,
      { NearPlaneDistance: '0.125' },
    ];
  if (!(near < far)) {
    const cause = `NearPlaneDistance ${formatNumber(near)} is not less than FarPlaneDistance ${formatNumber(far)}, so nothing lies between the planes`;
    return ['camera-planes', cause, { NearPlaneDistance: '0.125', FarPlaneDistance: 'Infinity' }];
  }
  if (camera instanceof PerspectiveCamera && !(Math.abs(camera.fieldOfView % 180) > 0))
    return [
      'camera-lens',
      `FieldOfView is ${formatNumber(camera.fieldOfView)}, but it has to be between 0 and 180 degrees`,
      { FieldOfView: '45' },
    ];
  if (camera instanceof OrthographicCamera && !(Math.abs(camera.width) > 0))
    return [
      'camera-lens',
      `Width is ${formatNumber(camera.width)}, so the camera sees nothing`,
      { Width: '2' },
    ];
  return undefined;
}

/** True for the camera that a viewport has until it is given one. */
export function hasDefaultCamera({ viewport, camera }: ViewportSnapshot): boolean {
  const property = viewport.propertyNamed('camera');
  return (
    !!camera &&
    !camera.location &&
    viewport.readLocalValue(property) === undefined &&
    [...camera.setProperties()].length === 0
  );
}

/** Finds a fault that makes the camera show nothing, wherever the models are. */
export function checkCamera(snapshot: ViewportSnapshot): Violation | undefined {
  const { camera, viewport } = snapshot;
  const fault = (rule: string, explain: () => Explanation): Violation => ({
    rule,
    at: firstInSource(camera ?? viewport, viewport),
    severity: 'warning',
    explains: 'empty',
    explain,
  });
  if (!camera)
    return fault('no-camera', () => ({
      cause: 'the Camera is null, so nothing is drawn',
      ...fitCameraFix(snapshot),
    }));
  const found = camera instanceof ProjectionCamera ? faultOf(snapshot, camera) : undefined;
  if (found) {
    const [rule, cause, attributes] = found;
    return fault(rule, () => ({
      cause,
      fix: `Set ${formatAttributes(attributes)}.`,
      edits: setAll(camera, attributes),
    }));
  }
  if (camera.getViewMatrix()?.elements.every(Number.isFinite)) return undefined;
  return fault('camera-transform', () => ({
    cause: "the camera's position or Transform flattens space or is not a number, so it shows nothing",
    ...fitCameraFix(snapshot, false),
  }));
}
