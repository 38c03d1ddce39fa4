import { InputError } from '../diagnostics/index.js';
import { Point3D, Rect, Vector3D } from '../math/index.js';
import { toRadians } from '../math/scalars.js';
import { billboardBoxesOf } from './billboard-boxes.js';
import { lookAlong, OrthographicCamera, PerspectiveCamera } from './cameras.js';
import { Extent } from './extent.js';
import type { Node3D } from './placed-models.js';
import type { BillboardBox } from './visuals.js';

export interface FitOptions {
  /** The viewport's width over its height. */
  readonly aspectRatio: number;
  /** The fraction of the width or height, whichever is tighter, to leave clear on each side. The default is 0.05. */
  readonly margin?: number;
  /** The viewport's width, which says how much of the view a billboard takes. The default is 800. */
  readonly width?: number;
}

const AXES = ['x', 'y'] as const;
type Axis = (typeof AXES)[number];

/**
 * Moves a camera, without turning it, until the models and billboards just fill its view. An orthographic camera's width
 * is set too. LookDirection is scaled to end at the models' centre. If there is nothing to show, the camera does not move.
 */
export function fitCamera(
  camera: PerspectiveCamera | OrthographicCamera,
  nodes: Iterable<Node3D>,
  { aspectRatio, margin = 0.05, width = 800 }: FitOptions,
): void {
  if (!(aspectRatio > 0 && aspectRatio < Infinity && margin >= 0 && margin < 0.5)) {
    throw new InputError('fitting needs an aspect ratio above 0, and a margin from 0 to below 0.5');
  }
  const rotation = lookAlong(new Point3D(), camera.lookDirection, camera.upDirection);
  const [shown, toView] = [[...nodes], camera.transformMatrix.inverse?.append(rotation)];
  const extent = new Extent(shown, toView);
  const billboards = billboardBoxesOf(shown, toView);
  extent.include(billboards.map(({ position }) => position));
  const { bounds } = extent;
  const inverseRotation = rotation.inverse;
  if (bounds.isEmpty || !inverseRotation) return;
  const { center, sizeX, sizeY, sizeZ } = bounds;
  const size = Math.hypot(sizeX, sizeY, sizeZ) || 1;
  const front = bounds.z + sizeZ;
  const filled = 1 - 2 * margin;

  let eye = new Point3D(center.x, center.y, front + size);
  const view = { size: { x: width, y: width / aspectRatio }, filled };
  if (camera instanceof OrthographicCamera) {
    const plain = Math.max(sizeX, sizeY * aspectRatio) / filled || size;
    const corners = billboards.length > 0 ? bounds.corners : [];
    const room = roomForBillboards(billboards, corners, view, eye, (zoom) => (zoom * plain) / width);
    camera.width = room.zoom * plain;
    eye = new Point3D(room.x, room.y, eye.z);
  } else {
    const slope = filled * Math.tan(toRadians(camera.fieldOfView) / 2);
    const slopes = { x: slope, y: slope / aspectRatio };
    const plain = nearestEye(extent, slopes, front + size / 100);
    const corners =
      billboards.length > 0 ? AXES.flatMap((axis) => outermostVertices(extent, axis, slopes[axis])) : [];
    const eyeZ = (zoom: number) => plain.z + (zoom - 1) * (plain.z - bounds.z);
    const unitAt = (zoom: number, z: number) => (2 * slope * (eyeZ(zoom) - z)) / (filled * width);
    const room = roomForBillboards(billboards, corners, view, plain, unitAt);
    eye = new Point3D(room.x, room.y, eyeZ(room.zoom));
  }
  camera.position = inverseRotation.transform(eye);
  camera.lookDirection = camera.lookDirection.normalize().multiply(eye.z - center.z);
  camera.nearPlaneDistance = Math.min(camera.nearPlaneDistance, (eye.z - front) / 10);
  camera.farPlaneDistance = Math.max(camera.farPlaneDistance, 2 * (eye.z - bounds.z));
}

/** The most that the models are shrunk to make room for billboards. */
const MAX_ZOOM = 6;
const BISECTIONS = 16;

/**
 * How many times further to zoom out from the fit `plain`, and where to centre the view, so that the billboards are in
 * view as well as the models' `corners`. `unitAt` gives the length in the scene of one of the viewport's units, at a
 * zoom and a z. Billboards use the margin if they must, and those that are larger than the viewport are ignored.
 */
function roomForBillboards(
  billboards: readonly BillboardBox[],
  corners: readonly Point3D[],
  { size, filled }: { size: Record<Axis, number>; filled: number },
  plain: Point3D,
  unitAt: (zoom: number, z: number) => number,
): { zoom: number; x: number; y: number } {
  const boxes = [
    ...billboards.filter(({ box }) => box.width < size.x && box.height < size.y),
    ...corners.map((position) => ({ position, box: new Rect() })),
  ];
  /** For each axis, the least and the greatest centre from which every box lies within a share of the viewport. */
  const centres = (zoom: number, share: number): number[][] =>
    AXES.map((axis) => {
      const half = (share * size[axis]) / 2;
      let [least, greatest] = [-Infinity, Infinity];
      for (const { position, box } of boxes) {
        const unit = unitAt(zoom, position.z);
        least = Math.max(least, position[axis] - (half - (axis === 'x' ? box.right : -box.y)) * unit);
        greatest = Math.min(greatest, position[axis] + (half + (axis === 'x' ? box.x : -box.bottom)) * unit);
      }
      return [least, greatest];
    });
  const fits = (zoom: number, share: number) =>
    centres(zoom, share).every(([least, greatest]) => least <= greatest);
  const share = billboards.length > 0 && [filled, 1].find((each) => fits(MAX_ZOOM, each));
  if (!share) return { zoom: 1, x: plain.x, y: plain.y };
  let [tooNear, zoom] = [1, MAX_ZOOM];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (tooNear + zoom) / 2;
    if (fits(middle, share)) zoom = middle;
    else tooNear = middle;
  }
  const [x, y] = centres(zoom, share).map(([least, greatest]) => (least + greatest) / 2);
  return { zoom, x, y };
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
