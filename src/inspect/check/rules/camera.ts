import { Vector3D } from '../../../math/index.js';
import { OrthographicCamera, PerspectiveCamera, ProjectionCamera } from '../../../scene/index.js';
import type { Shot } from '../../shot.js';
import { short, shortAll } from '../../words.js';
import { bestLook, seeEverything, upFor } from '../camera-fit.js';
import { type Case, firstWritten, type Telling } from '../case.js';
import { type Attributes, setAll, spelled } from '../edits.js';

function faultOf(
  shot: Shot,
  camera: ProjectionCamera,
): [rule: string, cause: string, fix: Attributes] | undefined {
  const { lookDirection: look, upDirection: up, nearPlaneDistance: near, farPlaneDistance: far } = camera;
  const text = (vector: Vector3D): string => shortAll(vector.toArray());
  if (!(look.length > 0))
    return [
      'camera-direction',
      `LookDirection is ${text(look)}, so the camera looks nowhere`,
      { LookDirection: text(bestLook(shot, camera)) },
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
      `NearPlaneDistance is ${short(near)}, and below 0 a perspective camera shows nothing`,
      { NearPlaneDistance: '0.125' },
    ];
  if (!(near < far)) {
    const cause = `NearPlaneDistance ${short(near)} is not less than FarPlaneDistance ${short(far)}, so nothing lies between the planes`;
    return ['camera-planes', cause, { NearPlaneDistance: '0.125', FarPlaneDistance: 'Infinity' }];
  }
  if (camera instanceof PerspectiveCamera && !(Math.abs(camera.fieldOfView % 180) > 0))
    return [
      'camera-lens',
      `FieldOfView is ${short(camera.fieldOfView)}, but it has to be between 0 and 180 degrees`,
      { FieldOfView: '45' },
    ];
  if (camera instanceof OrthographicCamera && !(Math.abs(camera.width) > 0))
    return ['camera-lens', `Width is ${short(camera.width)}, so the camera takes in nothing`, { Width: '2' }];
  return undefined;
}

/** True for the camera that a viewport has until it is given one. */
export function hasDefaultCamera({ viewport, camera }: Shot): boolean {
  const property = viewport.propertyNamed('camera');
  return (
    !!camera &&
    !camera.location &&
    viewport.readLocalValue(property) === undefined &&
    [...camera.setProperties()].length === 0
  );
}

/** Why the camera can show nothing, wherever the models are. */
export function checkCamera(shot: Shot): Case | undefined {
  const { camera, viewport } = shot;
  const fault = (rule: string, tell: () => Telling): Case => ({
    rule,
    at: firstWritten(camera ?? viewport, viewport),
    severity: 'warning',
    explains: 'empty',
    tell,
  });
  if (!camera)
    return fault('no-camera', () => ({
      cause: 'the Camera is null, so nothing is drawn',
      ...seeEverything(shot),
    }));
  const found = camera instanceof ProjectionCamera ? faultOf(shot, camera) : undefined;
  if (found) {
    const [rule, cause, attributes] = found;
    return fault(rule, () => ({
      cause,
      fix: `Set ${spelled(attributes)}.`,
      edits: setAll(camera, attributes),
    }));
  }
  if (camera.getViewMatrix()?.elements.every(Number.isFinite)) return undefined;
  return fault('camera-transform', () => ({
    cause: "the camera's position or Transform flattens space or is not a number, so it shows nothing",
    ...seeEverything(shot, false),
  }));
}
