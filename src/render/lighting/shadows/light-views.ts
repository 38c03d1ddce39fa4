// Chooses the views from which a light's shadow maps are drawn.
//
// Each view is cropped to the visible surfaces, and its texels are as large as those surfaces' pixels, which makes
// the result independent of the scene's scale. Surfaces at very different distances need different texels, so they
// get nested views (cascades). A light with a position looks out through as many faces of a cube as it needs.
import { Point3D, Vector3D } from '../../../math/index.js';
import { clamp } from '../../../math/scalars.js';
import * as layout from '../../frame/layout.js';
import { FADE_TEXELS, FILTER_RADIUS } from './layout.js';
import type { Receiver } from './receivers.js';

/** Each cascade's texels are this many times wider than those of the one before. */
const CASCADE_RATIO = 3;
/** Cascade 0 suits the mean of the visible surfaces. */
const [FIRST_CASCADE, LAST_CASCADE] = [-1, 4];
const MAX_TEXELS_ACROSS = 2048;
/** The first face is wider than a cube's, since most lights then need no other. This is a tangent. */
const FIRST_FACE_REACH = 1.5;
/** Faces overlap up to this tangent. */
const FACE_REACH = 1.8;

/** The texels that a map has on each side, beyond its rectangle. */
export const MARGIN = FILTER_RADIUS + FADE_TEXELS + 1;

type Axes = readonly [right: Vector3D, down: Vector3D, forward: Vector3D];

/** A rectangle on the plane across `forward`. For a light with a position, that plane is one unit from the light. */
export interface LightView {
  /** The light's position, or undefined for a directional light. */
  readonly eye: Point3D | undefined;
  readonly axes: Axes;
  left: number;
  top: number;
  right: number;
  bottom: number;
  texel: number;
}

/** The views for a light's record, in the order in which a pixel should try them: the finest first. */
export function viewsOf(light: Float32Array, cells: readonly (readonly Receiver[])[]): LightView[] {
  const { eye, faces, reach } = facesOf(light, cells);
  const origin = eye ?? new Point3D();
  const ends = cells.map((cell) =>
    cell.map(({ point, radius, texel }) => {
      const offset = point.subtract(origin);
      const distance = eye ? Math.max(offset.length, texel) : 1;
      return { offset, radius, detail: Math.log(texel / distance), face: faceOf(offset, faces) };
    }),
  );
  const meanDetail = ends.reduce((sum, [near, far]) => sum + near.detail + far.detail, 0) / (2 * ends.length);

  const views = faces.map(() => [] as (LightView | undefined)[]);
  const include = (face: number, detail: number, { offset, radius }: (typeof ends)[0][0]): void => {
    const cascade = clamp(
      Math.round((detail - meanDetail) / Math.log(CASCADE_RATIO)),
      FIRST_CASCADE,
      LAST_CASCADE,
    );
    const axes = faces[face];
    const [x, y, z] = axes.map((axis) => Vector3D.dotProduct(axis, offset));
    const view = (views[face][cascade - FIRST_CASCADE] ??= emptyView(
      eye,
      axes,
      Math.exp(meanDetail) * CASCADE_RATIO ** cascade,
    ));
    for (const depth of eye ? [z - radius, z + radius].map((end) => Math.max(end, radius / 100)) : [1]) {
      const project = (along: number) => clamp(along / depth, -reach, reach);
      extend(view, project(x - radius), project(y - radius), project(x + radius), project(y + radius));
    }
  };
  for (const [near, far] of ends) {
    for (const end of [near, far]) include(end.face, end.detail, end);
    if (near.face === far.face) continue;
    // The surface between the two ends crosses from one face to the other, and both must reach the crossing.
    const coarser = Math.max(near.detail, far.detail);
    include(near.face, coarser, far);
    include(far.face, coarser, near);
  }
  return views
    .flatMap((cascades) => nested(cascades.filter((view) => view !== undefined)))
    .sort((a, b) => a.texel - b.texel);
}

function emptyView(eye: Point3D | undefined, axes: Axes, texel: number): LightView {
  return { eye, axes, texel, left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

function extend(view: LightView, left: number, top: number, right: number, bottom: number): void {
  view.left = Math.min(view.left, left);
  view.top = Math.min(view.top, top);
  view.right = Math.max(view.right, right);
  view.bottom = Math.max(view.bottom, bottom);
}

/** Makes each cascade hold the finer ones, so that there are no gaps, and drops those that add nothing. */
function nested(cascades: readonly LightView[]): LightView[] {
  const kept: LightView[] = [];
  const sideOf = (view: LightView) => Math.max(view.right - view.left, view.bottom - view.top);
  const areaOf = (view: LightView) => (view.right - view.left) * (view.bottom - view.top);
  for (const view of cascades) {
    const finer = kept.at(-1);
    if (finer) extend(view, finer.left, finer.top, finer.right, finer.bottom);
    view.texel = Math.max(view.texel, sideOf(view) / MAX_TEXELS_ACROSS, finer?.texel ?? 0);
    if (areaOf(view) > (finer ? areaOf(finer) : 0)) kept.push(view);
  }
  return kept;
}

/** The ways in which a light may look, and how far to each side. */
function facesOf(
  light: Float32Array,
  cells: readonly (readonly Receiver[])[],
): { eye?: Point3D; faces: Axes[]; reach: number } {
  const direction = new Vector3D(...light.subarray(layout.LIGHT_DIRECTION, layout.LIGHT_DIRECTION + 3));
  const kind = light[layout.LIGHT_KIND];
  if (kind === layout.LIGHT_DIRECTIONAL) return { faces: [axesAlong(direction)], reach: Infinity };
  const eye = new Point3D(...light.subarray(layout.LIGHT_POSITION, layout.LIGHT_POSITION + 3));
  const coneReach = Math.tan(Math.acos(light[layout.LIGHT_COS_OUTER]));
  if (kind === layout.LIGHT_SPOT && coneReach < FACE_REACH)
    return { eye, faces: [axesAlong(direction)], reach: coneReach };
  const towardsCells = cells.reduce(
    (sum, [{ point }]) => sum.add(point.subtract(eye).normalize()),
    new Vector3D(),
  );
  const [right, down, forward] = axesAlong(kind === layout.LIGHT_SPOT ? direction : towardsCells);
  const faces = [forward, right, down].flatMap((axis, index) =>
    [axis, axis.negate()].map((ahead): Axes => {
      const across = index === 0 ? right : forward;
      return [across, Vector3D.crossProduct(ahead, across), ahead];
    }),
  );
  return { eye, faces, reach: FACE_REACH };
}

function axesAlong(direction: Vector3D): Axes {
  const forward = direction.length > 0 ? direction.normalize() : new Vector3D(0, 0, -1);
  const right = Vector3D.crossProduct(
    forward,
    Math.abs(forward.y) < 0.99 ? [0, 1, 0] : [0, 0, 1],
  ).normalize();
  return [right, Vector3D.crossProduct(forward, right), forward];
}

/** The index of the face through which a light sees a point at this offset. */
function faceOf(offset: Vector3D, faces: readonly Axes[]): number {
  if (faces.length === 1) return 0;
  const ahead = faces.map(([, , forward]) => Vector3D.dotProduct(forward, offset));
  ahead[0] *= FIRST_FACE_REACH;
  return Math.max(0, ahead.indexOf(Math.max(...ahead)));
}
