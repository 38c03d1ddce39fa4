import { Vector3D } from '../../math/index.js';
import { fitCamera } from '../../scene/fit.js';
import {
  MeshGeometry3D,
  OrthographicCamera,
  PerspectiveCamera,
  ProjectionCamera,
} from '../../scene/index.js';
import { forEachPlacedModel } from '../../scene/placed-models.js';
import { boundsOfVisuals } from '../../scene/visuals.js';
import type { Shot } from '../shot.js';
import { short, shortAll } from '../words.js';
import type { Telling } from './case.js';
import { type Attributes, edit, setAll, spelled } from './edits.js';
import { factsOf } from './mesh-facts.js';

/** An UpDirection that goes with a LookDirection. */
export function upFor(look: Vector3D): Vector3D {
  const { y } = look.normalize();
  return Math.abs(y) > 0.999 ? new Vector3D(0, 0, Math.sign(y)) : new Vector3D(0, 1, 0);
}

/** The ways that would face the first model, if it is a sheet. A solid can be seen from anywhere. */
function waysToFace({ viewport, tree }: Shot): Vector3D[] {
  const ways: Vector3D[] = [];
  if (tree.models.length > 1) return ways;
  forEachPlacedModel(viewport.children.items, ({ material, backMaterial }, geometry, matrix) => {
    if (!(geometry instanceof MeshGeometry3D) || factsOf(geometry).facing.length < 0.5) return;
    const normal = matrix.transformNormal(factsOf(geometry).facing);
    ways.push(...(material ? [normal.negate()] : []), ...(backMaterial ? [normal] : []));
  });
  return ways.filter(({ length }) => length > 0);
}

/** The camera's own direction if that will do; else towards the models; else square on to them. */
export function bestLook(shot: Shot, camera: ProjectionCamera): Vector3D {
  const toCamera = camera.transformMatrix.inverse ?? camera.transformMatrix;
  const ways = waysToFace(shot).map((way) => toCamera.transform(way));
  const towards = toCamera
    .transform(boundsOfVisuals(shot.viewport.children).center)
    .subtract(camera.position);
  const willDo = (look: Vector3D): boolean =>
    look.length > 0 && (ways.length === 0 || ways.some((way) => Vector3D.angleBetween(way, look) < 75));
  return [camera.lookDirection, towards, ...ways].find(willDo) ?? new Vector3D(0, 0, -1);
}

function fitted(shot: Shot, original: ProjectionCamera): Attributes {
  const camera = original.cloneCurrentValue() as PerspectiveCamera | OrthographicCamera;
  camera.lookDirection = bestLook(shot, original);
  if (!(Vector3D.crossProduct(camera.lookDirection.normalize(), camera.upDirection).length > 1e-3))
    camera.upDirection = upFor(camera.lookDirection);
  const { width, height } = shot.placement;
  fitCamera(camera, shot.viewport.children.items, { aspectRatio: width / height, margin: 0.1 });
  // Far from the origin, a position needs more digits to be as good.
  const remoteness = camera.position.toVector3D().length / camera.lookDirection.length;
  const digits = 3 + Math.min(14, Math.max(0, Math.ceil(Math.log10(remoteness) || 0)));
  const valuesOf = (each: ProjectionCamera): Attributes => ({
    Position: shortAll(each.position.toArray(), digits),
    LookDirection: shortAll(each.lookDirection.normalize().toArray()),
    UpDirection: shortAll(each.upDirection.toArray()),
    NearPlaneDistance: short(each.nearPlaneDistance, 3, 0),
    FarPlaneDistance: short(each.farPlaneDistance, 3, 0),
    Width: each instanceof OrthographicCamera ? short(each.width, 3, 0) : '',
  });
  const before = valuesOf(original);
  return Object.fromEntries(
    Object.entries(valuesOf(camera)).filter(([name, value]) => value !== before[name] || name === 'Position'),
  );
}

/** The fix that makes the camera, or a new one, see every model. */
export function seeEverything(shot: Shot, keepsCamera = true): Omit<Telling, 'cause'> {
  const { camera, viewport } = shot;
  if (keepsCamera && camera instanceof ProjectionCamera) {
    const attributes = fitted(shot, camera);
    return {
      fix: `To see everything, give the camera ${spelled(attributes)}.`,
      edits: setAll(camera, attributes),
    };
  }
  const markup = `<PerspectiveCamera ${spelled(fitted(shot, new PerspectiveCamera()))} />`;
  return {
    fix: `To see everything, put ${markup} in <${viewport.typeName}.Camera>.`,
    edits: [edit(viewport, { action: 'put', property: 'Camera', markup })],
  };
}
