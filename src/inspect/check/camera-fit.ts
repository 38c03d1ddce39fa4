import { Vector3D } from '../../math/index.js';
import { toDegrees } from '../../math/scalars.js';
import { fitCamera } from '../../scene/fit.js';
import {
  MeshGeometry3D,
  OrthographicCamera,
  PerspectiveCamera,
  ProjectionCamera,
} from '../../scene/index.js';
import { forEachPlacedModel } from '../../scene/placed-models.js';
import { boundsOfVisuals } from '../../scene/visuals.js';
import { Studio } from '../../studio/studio.js';
import { studioToModel, upNearest } from '../../scene/views.js';
import { formatNumber, formatVector } from '../format.js';
import type { ViewportSnapshot } from '../snapshot.js';
import { type Attributes, edit, formatAttributes, setAll } from './edits.js';
import { normalStatsOf } from './normal-stats.js';
import type { Explanation } from './violation.js';

/** An UpDirection that goes with a LookDirection. */
export function upFor(look: Vector3D): Vector3D {
  const { y } = look.normalize();
  return Math.abs(y) > 0.999 ? new Vector3D(0, 0, Math.sign(y)) : new Vector3D(0, 1, 0);
}

/** The look directions that face the viewport's only model, if it is flat. A solid needs none: it shows from any side. */
function facingDirections({ viewport, tree }: ViewportSnapshot): Vector3D[] {
  const ways: Vector3D[] = [];
  if (tree.models.length > 1) return ways;
  forEachPlacedModel(viewport.children.items, ({ material, backMaterial }, geometry, matrix) => {
    if (!(geometry instanceof MeshGeometry3D) || normalStatsOf(geometry).facing.length < 0.5) return;
    const normal = matrix.transformNormal(normalStatsOf(geometry).facing);
    ways.push(...(material ? [normal.negate()] : []), ...(backMaterial ? [normal] : []));
  });
  return ways.filter(({ length }) => length > 0);
}

/** The first usable look direction of these: the camera's own, towards the models, or perpendicular to a flat model. */
export function bestLook(snapshot: ViewportSnapshot, camera: ProjectionCamera): Vector3D {
  const toCamera = camera.transformMatrix.inverse ?? camera.transformMatrix;
  const ways = facingDirections(snapshot).map((way) => toCamera.transform(way));
  const towards = toCamera
    .transform(boundsOfVisuals(snapshot.viewport.children).center)
    .subtract(camera.position);
  const isUsable = (look: Vector3D): boolean =>
    look.length > 0 && (ways.length === 0 || ways.some((way) => Vector3D.angleBetween(way, look) < 75));
  return [camera.lookDirection, towards, ...ways].find(isUsable) ?? new Vector3D(0, 0, -1);
}

function fitted(snapshot: ViewportSnapshot, original: ProjectionCamera): Attributes {
  const camera = original.cloneCurrentValue() as PerspectiveCamera | OrthographicCamera;
  camera.lookDirection = bestLook(snapshot, original);
  if (!(Vector3D.crossProduct(camera.lookDirection.normalize(), camera.upDirection).length > 1e-3))
    camera.upDirection = upFor(camera.lookDirection);
  const { width, height } = snapshot.placement;
  fitCamera(camera, snapshot.viewport.children.items, { aspectRatio: width / height, margin: 0.1, width });
  // Far from the origin, a position needs more digits to keep its precision.
  const remoteness = camera.position.toVector3D().length / camera.lookDirection.length;
  const digits = 3 + Math.min(14, Math.max(0, Math.ceil(Math.log10(remoteness) || 0)));
  const valuesOf = (each: ProjectionCamera): Attributes => ({
    Position: formatVector(each.position.toArray(), digits),
    LookDirection: formatVector(each.lookDirection.normalize().toArray()),
    UpDirection: formatVector(each.upDirection.toArray()),
    NearPlaneDistance: formatNumber(each.nearPlaneDistance, 3, 0),
    FarPlaneDistance: formatNumber(each.farPlaneDistance, 3, 0),
    Width: each instanceof OrthographicCamera ? formatNumber(each.width, 3, 0) : '',
  });
  const before = valuesOf(original);
  return Object.fromEntries(
    Object.entries(valuesOf(camera)).filter(([name, value]) => value !== before[name]),
  );
}

/** The studio's camera is in no file. This is the value of the option `view` that faces the model. */
function viewFacing(snapshot: ViewportSnapshot, studio: Studio): string {
  const look = facingDirections(snapshot).at(0);
  if (!look) return 'iso';
  const { x, y, z } = studioToModel(upNearest(studio.modelUpDirection))
    .invert()
    .transform(look.normalize().negate());
  return [Math.atan2(x, z), Math.asin(y)].map((angle) => Math.round(toDegrees(angle))).join();
}

/** The fix that makes the camera, or a new one, see every model. */
export function fitCameraFix(snapshot: ViewportSnapshot, keepsCamera = true): Omit<Explanation, 'cause'> {
  const { camera, viewport } = snapshot;
  if (viewport instanceof Studio)
    return { fix: `Look from another side, such as --view ${viewFacing(snapshot, viewport)}.` };
  if (keepsCamera && camera instanceof ProjectionCamera) {
    const attributes = fitted(snapshot, camera);
    if (Object.keys(attributes).length === 0)
      return {
        fix: 'The camera already faces the models. Look from another side, or check their Positions.',
      };
    return {
      fix: `To see everything, give the camera ${formatAttributes(attributes)}.`,
      edits: setAll(camera, attributes),
    };
  }
  const markup = `<PerspectiveCamera ${formatAttributes(fitted(snapshot, new PerspectiveCamera()))} />`;
  return {
    fix: `To see everything, put ${markup} in <${viewport.typeName}.Camera>.`,
    edits: [edit(viewport, { action: 'put', property: 'Camera', markup })],
  };
}
