// Models that the camera misses, whole or in part.
import { counted } from '../../../diagnostics/input-error.js';
import type { Matrix3D } from '../../../math/index.js';
import { prepareMesh } from '../../../render/frame/frame-mesh.js';
import { type Camera, PerspectiveCamera, ProjectionCamera } from '../../../scene/index.js';
import type { Shot, Side } from '../../shot.js';
import { short, shortAll } from '../../words.js';
import { seeEverything } from '../camera-fit.js';
import { type Case, firstWritten, type Telling, the } from '../case.js';
import { setAll, spelled } from '../edits.js';
import { ENOUGH_PIXELS, hasColor, NEAR_OPENING, type Plane, type Survey } from '../survey.js';
import { hasDefaultCamera } from './camera.js';

const EDGES = ['to the left of', 'to the right of', 'below', 'above'];

/** Where a model's box is, as the camera sees it. */
export interface Whereabouts {
  readonly nearest: number;
  readonly farthest: number;
  /** A bit for each of EDGES that all of it is beyond. */
  readonly beyond: number;
  /** Its larger side, in pixels. */
  readonly size: number;
}

export function whereIs(
  { geometry, matrix: m }: Side,
  { placement }: Shot,
  { elements: p }: Matrix3D,
): Whereabouts {
  const box = prepareMesh(geometry).bounds;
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

export function projectionOf({ camera, placement }: Shot): Matrix3D {
  return (camera as Camera).getProjectionMatrix(placement.width / placement.height);
}

type Miss = 'behind-camera' | 'off-screen' | 'too-small' | `${Plane}-plane`;

function missOf(
  camera: Camera,
  where: Whereabouts,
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
  readonly where: Whereabouts;
}

function tellPlane(
  camera: ProjectionCamera,
  plane: Plane,
  subject: string,
  missed: readonly Missed[],
): Telling {
  const nearest = missed.reduce((least, { where }) => Math.min(least, where.nearest), Infinity);
  const farthest = missed.reduce((most, { where }) => Math.max(most, where.farthest), -Infinity);
  const { nearPlaneDistance: near, farPlaneDistance: far } = camera;
  const [name, now, better] =
    plane === 'near'
      ? ['NearPlaneDistance', near, nearest > 0 ? nearest / 2 : near > 0 ? near / NEAR_OPENING : 2 * nearest]
      : ['FarPlaneDistance', far, 2 * farthest];
  const attributes = { [name]: short(better, 2, 0) };
  const span = [...new Set([nearest, farthest].map((distance) => short(distance, 3)))].join(' to ');
  return {
    cause: `the ${plane} plane, at ${short(now)}, cuts off ${subject}, at a distance of ${span}`,
    fix: `Set ${spelled(attributes)}.`,
    edits: setAll(camera, attributes),
  };
}

function tellMiss(shot: Shot, miss: Miss, missed: readonly Missed[]): Telling {
  const camera = shot.camera as ProjectionCamera;
  const [{ side, where }, ...others] = missed;
  const subject =
    the(shot.elementOf(side.instance)) +
    (others.length ? ` and ${counted(others.length, 'other model')}` : '');
  if (miss === 'near-plane' || miss === 'far-plane')
    return tellPlane(camera, miss === 'near-plane' ? 'near' : 'far', subject, missed);
  const [is, fix] = [others.length ? 'are' : 'is', seeEverything(shot)];
  if (miss === 'behind-camera') {
    const pose = `from ${shortAll(camera.position.toArray())} looks along ${shortAll(camera.lookDirection.toArray())}`;
    return { cause: `${subject} ${is} behind the camera, which ${pose}`, ...fix };
  }
  if (miss === 'off-screen') {
    const edge = others.length ? 'outside' : EDGES.find((_, bit) => where.beyond & (1 << bit));
    return { cause: `${subject} ${is} off screen, ${edge} what the camera takes in`, ...fix };
  }
  const cause = `${subject} ${is} smaller than a pixel: ${short(where.size, 2, 0)} of one across`;
  if (where.size === 0)
    return { cause, fix: 'Look for a scale of 0 above it, or Positions that are all the same.' };
  return missed.length === shot.tree.models.length
    ? { cause, ...fix }
    : { cause, fix: `Scale it up, by ${short(50 / where.size, 1)} to be about 50 pixels across.` };
}

export function* checkPlacement(shot: Shot, survey: Survey | undefined): Generator<Case> {
  const { camera, viewport, sides } = shot;
  if (!camera) return;
  const projection = projectionOf(shot);
  const misses = new Map<Miss, Missed[]>();
  const hasCuts = Object.keys(survey?.cut ?? {}).length > 0;
  for (let index = 0; index < sides.length; index += 2) {
    const side = sides[index];
    const pixelsIn = (counts: Uint32Array | undefined): number =>
      counts ? counts[index] + counts[index + 1] : 0;
    const isSeen = pixelsIn(survey?.seen) > 0;
    if ((isSeen && !hasCuts) || side.mesh.indices.length === 0 || side.mesh.primitive === 'points') continue;
    const where = whereIs(side, shot, projection);
    const miss = missOf(camera, where, isSeen, (plane) => pixelsIn(survey?.cut[plane]) >= ENOUGH_PIXELS);
    if (!miss || !Number.isFinite(where.nearest) || shot.isScenery(side.instance)) continue;
    const list = misses.get(miss) ?? [];
    misses.set(miss, list);
    list.push({ side, where });
  }
  const showsAny = survey?.seen.some(Boolean) ?? false;
  if (!showsAny && misses.size > 0 && hasDefaultCamera(shot)) {
    yield noCamera(shot);
    return;
  }
  for (const [rule, missed] of misses) {
    // Part of a scene is often out of view by design.
    const severity = rule.endsWith('plane') || !showsAny ? 'warning' : 'note';
    const isOwnFault = rule === 'too-small' && (showsAny || missed[0].where.size === 0);
    const at = isOwnFault ? shot.elementOf(missed[0].side.instance) : firstWritten(camera, viewport);
    yield { rule, at, severity, explains: 'empty', tell: () => tellMiss(shot, rule, missed) };
  }
}

function noCamera(shot: Shot): Case {
  const cause =
    'the viewport has no Camera, and the default one, at 0,0,0 and looking along 0,0,-1, sees nothing';
  return {
    rule: 'no-camera',
    at: shot.viewport,
    severity: 'warning',
    explains: 'empty',
    tell: () => ({ cause, ...seeEverything(shot, false) }),
  };
}

/** For an empty viewport that no other rule explains. */
export function nothingInView(shot: Shot): Case {
  const [first] = shot.painted;
  if (shot.painted.length > 0 && !shot.painted.some(hasColor)) {
    const { layer } = first.passes[0];
    const tell = () => ({
      cause: 'the brush paints nothing, so its model is invisible',
      fix: 'Give its content a size, and the brush a Viewport and a Viewbox that are not empty.',
    });
    const at = firstWritten(layer.brush ?? layer, shot.elementOf(first.instance));
    return { rule: 'invisible-material', at, severity: 'warning', explains: 'empty', tell };
  }
  if (hasDefaultCamera(shot)) return noCamera(shot);
  const cause =
    'no triangle covers a pixel: the models are seen edge-on, or lie around the camera or just out of its view';
  const at = firstWritten(shot.camera ?? shot.viewport, shot.viewport);
  return {
    rule: 'nothing-in-view',
    at,
    severity: 'warning',
    explains: 'empty',
    tell: () => ({ cause, ...seeEverything(shot) }),
  };
}
