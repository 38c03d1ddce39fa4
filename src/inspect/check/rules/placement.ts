// Models that the camera misses, whole or in part.
import { counted } from '../../../diagnostics/input-error.js';
import { getOrInsert } from '../../../math/groups.js';
import type { Matrix3D } from '../../../math/index.js';
import { selfAndDescendants } from '../../../properties/tree.js';
import { frameBounds } from '../../../render/frame/frame-mesh.js';
import { type Camera, PerspectiveCamera, ProjectionCamera, ScaleTransform3D } from '../../../scene/index.js';
import { formatNumber, formatVector, nameOf } from '../../format.js';
import type { Side, ViewportSnapshot } from '../../snapshot.js';
import { fitCameraFix } from '../camera-fit.js';
import { formatAttributes, setAll } from '../edits.js';
import { MIN_PIXELS } from '../test-renderer.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';
import { NEAR_PLANE_FACTOR, type Plane, type Visibility } from '../visibility.js';
import { hasDefaultCamera } from './camera.js';

const EDGES = ['to the left of', 'to the right of', 'below', 'above'];
/** The triangles of even a very fine mesh are longer than this many pixels, unless the mesh is mostly empty space. */
const SPECK_PIXELS = 0.01;

/** Where a model's box is, as the camera sees it. */
export interface ViewBounds {
  readonly nearest: number;
  readonly farthest: number;
  /** An outcode: a bit is set for each of EDGES that the whole box lies beyond. */
  readonly beyond: number;
  /** The larger side of the projected box, in pixels. */
  readonly size: number;
}

/** Projects the corners of a side's bounding box. */
export function viewBoundsOf(
  { geometry, matrix: m }: Side,
  { placement }: ViewportSnapshot,
  { elements: p }: Matrix3D,
): ViewBounds {
  const box = frameBounds(geometry);
  let [nearest, farthest, beyond] = [Infinity, -Infinity, 15];
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let corner = 0; corner < 8; corner++) {
    const a = box.x + (corner & 1) * box.sizeX;
    const b = box.y + ((corner >> 1) & 1) * box.sizeY;
    const c = box.z + (corner >> 2) * box.sizeZ;
    const inView = (part: number) =>
      (a * m[part] + b * m[4 + part] + c * m[8 + part] + m[12 + part]) /
      (a * m[3] + b * m[7] + c * m[11] + m[15]);
    const [vx, vy, vz] = [inView(0), inView(1), inView(2)];
    const projected = (part: number) => vx * p[part] + vy * p[4 + part] + vz * p[8 + part] + p[12 + part];
    const [x, y, w] = [projected(0), projected(1), projected(3)];
    nearest = Math.min(nearest, -vz);
    farthest = Math.max(farthest, -vz);
    beyond &= (x < -w ? 1 : 0) | (x > w ? 2 : 0) | (y < -w ? 4 : 0) | (y > w ? 8 : 0);
    left = Math.min(left, x / w);
    right = Math.max(right, w > 0 ? x / w : Infinity);
    bottom = Math.min(bottom, y / w);
    top = Math.max(top, y / w);
  }
  const pixels = Math.sqrt(Math.abs(placement.toDevice.determinant)) / 2;
  return {
    nearest,
    farthest,
    beyond,
    size: pixels * Math.max((right - left) * placement.width, (top - bottom) * placement.height),
  };
}

/** The camera's own projection, from view space to clip space. */
export function projectionOf({ camera, placement }: ViewportSnapshot): Matrix3D {
  return (camera as Camera).getProjectionMatrix(placement.width / placement.height);
}

type Miss = 'behind-camera' | 'off-screen' | 'too-small' | `${Plane}-plane`;

function missOf(
  camera: Camera,
  where: ViewBounds,
  isSeen: boolean,
  isCutBy: (plane: Plane) => boolean,
): Miss | undefined {
  const { nearest, farthest, beyond, size } = where;
  const planes = camera instanceof ProjectionCamera ? camera : undefined;
  if (
    !isSeen &&
    planes &&
    farthest <= 0 &&
    (camera instanceof PerspectiveCamera || farthest < planes.nearPlaneDistance)
  )
    return 'behind-camera';
  if (!isSeen && beyond) return 'off-screen';
  if (planes) {
    const { nearPlaneDistance: near, farPlaneDistance: far } = planes;
    if (farthest < near || (nearest < near && isCutBy('near'))) return 'near-plane';
    if (nearest > far || (farthest > far && isCutBy('far'))) return 'far-plane';
  }
  return size < 1 ? 'too-small' : undefined;
}

interface Missed {
  readonly side: Side;
  readonly where: ViewBounds;
}

function explainPlane(
  camera: ProjectionCamera,
  plane: Plane,
  subject: string,
  missed: readonly Missed[],
): Explanation {
  const nearest = missed.reduce((least, { where }) => Math.min(least, where.nearest), Infinity);
  const farthest = missed.reduce((most, { where }) => Math.max(most, where.farthest), -Infinity);
  const { nearPlaneDistance: near, farPlaneDistance: far } = camera;
  const [name, now, better] =
    plane === 'near'
      ? [
          'NearPlaneDistance',
          near,
          nearest > 0 ? nearest / 2 : near > 0 ? near / NEAR_PLANE_FACTOR : 2 * nearest,
        ]
      : ['FarPlaneDistance', far, 2 * farthest];
  const attributes = { [name]: formatNumber(better, 2, 0) };
  const span = [...new Set([nearest, farthest].map((distance) => formatNumber(distance, 3)))].join(' to ');
  return {
    cause: `the ${plane} plane, at ${formatNumber(now)}, cuts off ${subject}, at a distance of ${span}`,
    fix: `Set ${formatAttributes(attributes)}.`,
    edits: setAll(camera, attributes),
  };
}

function explainMiss(snapshot: ViewportSnapshot, miss: Miss, missed: readonly Missed[]): Explanation {
  const camera = snapshot.camera as ProjectionCamera;
  const [{ side, where }, ...others] = missed;
  const subject =
    nameOf(snapshot.elementOf(side.instance)) +
    (others.length ? ` and ${counted(others.length, 'other model')}` : '');
  if (miss === 'near-plane' || miss === 'far-plane')
    return explainPlane(camera, miss === 'near-plane' ? 'near' : 'far', subject, missed);
  const [is, fix] = [others.length ? 'are' : 'is', fitCameraFix(snapshot)];
  if (miss === 'behind-camera') {
    const pose = `from ${formatVector(camera.position.toArray())} looks along ${formatVector(camera.lookDirection.toArray())}`;
    return { cause: `${subject} ${is} behind the camera, which ${pose}`, ...fix };
  }
  if (miss === 'off-screen') {
    const edge = others.length ? 'outside' : EDGES.find((_, bit) => where.beyond & (1 << bit));
    return { cause: `${subject} ${is} off screen, ${edge} the camera's view`, ...fix };
  }
  const cause = `${subject} ${is} smaller than a pixel: ${formatNumber(where.size, 2, 0)} pixels across`;
  if (where.size === 0)
    return {
      cause,
      fix: 'Look for a scale of 0 in its transforms or those of its parents, or for Positions that are all the same.',
    };
  return missed.length === snapshot.tree.models.length
    ? { cause, ...fix }
    : { cause, fix: `Scale it up, by ${formatNumber(50 / where.size, 1)} to be about 50 pixels across.` };
}

/** One violation for each way in which the camera misses models. */
export function* checkPlacement(
  snapshot: ViewportSnapshot,
  visibility: Visibility | undefined,
): Generator<Violation> {
  const { camera, viewport, sides } = snapshot;
  if (!camera) return;
  const projection = projectionOf(snapshot);
  const misses = new Map<Miss, Missed[]>();
  const showsAny = visibility?.seen.some(Boolean) ?? false;
  const hasCuts = Object.keys(visibility?.cut ?? {}).length > 0;
  for (let index = 0; index < sides.length; index += 2) {
    const side = sides[index];
    const pixelsIn = (counts: Uint32Array | undefined): number =>
      counts ? counts[index] + counts[index + 1] : 0;
    const isSeen = pixelsIn(visibility?.seen) > 0;
    if (
      (isSeen && !hasCuts) ||
      side.mesh.indices.length === 0 ||
      (showsAny && side.mesh.primitive === 'points')
    )
      continue;
    const where = viewBoundsOf(side, snapshot, projection);
    const miss = missOf(camera, where, isSeen, (plane) => pixelsIn(visibility?.cut[plane]) >= MIN_PIXELS);
    // A point is drawn at its own size, however small its bounds are.
    if (miss === 'too-small' && side.mesh.primitive === 'points') continue;
    if (!miss || !Number.isFinite(where.nearest) || snapshot.isScenery(side.instance)) continue;
    const list = getOrInsert(misses, miss, () => []);
    list.push({ side, where });
  }
  if (!showsAny && misses.size > 0 && hasDefaultCamera(snapshot)) {
    yield noCamera(snapshot);
    return;
  }
  for (const [rule, missed] of misses) {
    // Part of a scene is often out of view by design.
    const severity = rule.endsWith('plane') || !showsAny ? 'warning' : 'note';
    const isOwnFault = rule === 'too-small' && (showsAny || missed[0].where.size === 0);
    const at = isOwnFault ? snapshot.elementOf(missed[0].side.instance) : firstInSource(camera, viewport);
    const instance = rule === 'too-small' ? missed[0].side.instance : undefined;
    yield {
      rule,
      at,
      instance,
      severity,
      explains: 'empty',
      explain: () => explainMiss(snapshot, rule, missed),
    };
  }
}

function noCamera(snapshot: ViewportSnapshot): Violation {
  const cause =
    'the viewport has no Camera, and the default one, at 0,0,0 and looking along 0,0,-1, sees nothing';
  return {
    rule: 'no-camera',
    at: snapshot.viewport,
    severity: 'warning',
    explains: 'empty',
    explain: () => ({ cause, ...fitCameraFix(snapshot, false) }),
  };
}

/** Finds a transform that squashes a model into a plane, a line or a point. */
function flatteningTransform(snapshot: ViewportSnapshot): Violation | undefined {
  for (const { instance } of snapshot.painted) {
    const node = snapshot.pathTo(instance).find(({ transformMatrix }) => transformMatrix.determinant === 0);
    if (!node?.transform) continue;
    const isFlat = (part: unknown) => part instanceof ScaleTransform3D && part.value.determinant === 0;
    const at = [...selfAndDescendants(node.transform)].find(isFlat) ?? node.transform;
    const axes = at instanceof ScaleTransform3D ? [at.scaleX, at.scaleY, at.scaleZ] : [];
    const attributes = Object.fromEntries(
      axes.flatMap((scale, axis) => (scale ? [] : [[`Scale${'XYZ'[axis]}`, '1']])),
    );
    const explain = () => ({
      cause: `this ${at.typeName} flattens ${nameOf(snapshot.elementOf(instance))}, which then covers no pixel`,
      fix: axes.length
        ? `Set ${formatAttributes(attributes)}.`
        : 'Give it a scale other than 0 along every axis.',
      edits: setAll(at, attributes),
    });
    return { rule: 'zero-scale', at, instance, severity: 'warning', explains: 'empty', explain };
  }
  return undefined;
}

/** The length of the longest edge of a mesh's triangles, as a fraction of the mesh's size. */
function longestEdgeShare({ geometry, mesh }: Side): number {
  const { sizeX, sizeY, sizeZ } = frameBounds(geometry);
  const { positions, indices } = mesh;
  let longest = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to] = [3 * indices[corner], 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
    for (let axis = 0; axis < 3; axis++)
      longest = Math.max(longest, Math.abs(positions[from + axis] - positions[to + axis]));
  }
  return longest / Math.max(sizeX, sizeY, sizeZ);
}

/** Finds a mesh that is large only because its parts are far apart, as in a scan with a stray fragment. */
function scatteredSpecks(snapshot: ViewportSnapshot): Violation | undefined {
  if (!snapshot.camera) return undefined;
  const projection = projectionOf(snapshot);
  const isScattered = (side: Side) =>
    side.mesh.primitive === 'triangles' &&
    longestEdgeShare(side) * viewBoundsOf(side, snapshot, projection).size < SPECK_PIXELS;
  const side = snapshot.painted.at(0);
  if (!side || !snapshot.painted.every(isScattered)) return undefined;
  const at = snapshot.elementOf(side.instance);
  const explain = () => ({
    cause: `the parts of ${nameOf(at)} lie so far apart that each is smaller than a pixel`,
    fix: 'Look for stray triangles far from the rest, and delete them.',
  });
  return { rule: 'too-small', at, severity: 'warning', explains: 'empty', explain };
}

/** For an empty viewport that no other rule explains. */
export function nothingInView(snapshot: ViewportSnapshot): Violation {
  const flattened = flatteningTransform(snapshot);
  if (flattened) return flattened;
  if (hasDefaultCamera(snapshot)) return noCamera(snapshot);
  const specks = scatteredSpecks(snapshot);
  if (specks) return specks;
  const cause =
    'no triangle covers a pixel: the models are seen edge-on, or lie around the camera or just out of its view';
  const at = firstInSource(snapshot.camera ?? snapshot.viewport, snapshot.viewport);
  return {
    rule: 'nothing-in-view',
    at,
    severity: 'warning',
    explains: 'empty',
    explain: () => ({ cause, ...fitCameraFix(snapshot) }),
  };
}
