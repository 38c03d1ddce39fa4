import { Matrix3D, Vector3D } from '../math/index.js';
import { toDegrees, toRadians } from '../math/scalars.js';

/** Degrees round to the right from the front, and degrees above the ground. */
export type Angles = readonly [azimuth: number, elevation: number];

export const NAMED_VIEWS = {
  front: [0, 0],
  back: [180, 0],
  left: [-90, 0],
  right: [90, 0],
  top: [0, 90],
  bottom: [0, -90],
  iso: [45, toDegrees(Math.atan(Math.SQRT1_2))],
} as const satisfies Record<string, Angles>;

export type View = keyof typeof NAMED_VIEWS | Angles | `${number},${number}`;

/** This view shows three faces of a box, and none of its edges lines up with another. */
const DEFAULT_VIEW: Angles = [32, 22];

/** The angles of a view given by name, as text or as a pair. They are NaN for anything else. */
export function anglesOf(view: unknown = DEFAULT_VIEW): Angles {
  const name = typeof view === 'string' ? view.trim().toLowerCase() : '';
  if (Object.hasOwn(NAMED_VIEWS, name)) return NAMED_VIEWS[name as keyof typeof NAMED_VIEWS];
  const parts: unknown = name ? name.split(/\s*,\s*|\s+/).map((part) => (part ? Number(part) : NaN)) : view;
  return Array.isArray(parts) && parts.length === 2 ? (parts as [number, number]) : [NaN, NaN];
}

/** For each up axis, the model's right and up directions. */
// prettier-ignore
const MODEL_AXES = {
  y: [[1, 0, 0], [0, 1, 0]], '-y': [[1, 0, 0], [0, -1, 0]],
  z: [[1, 0, 0], [0, 0, 1]], '-z': [[1, 0, 0], [0, 0, -1]],
  x: [[0, 1, 0], [1, 0, 0]], '-x': [[0, 1, 0], [-1, 0, 0]],
};
export type Up = keyof typeof MODEL_AXES;
export const UP_AXES = Object.keys(MODEL_AXES) as Up[];

/** Normalises an axis's spelling, so that "+Z" becomes "z". */
export function upFrom(text: string): Up {
  return text.toLowerCase().replace(/^\+/, '') as Up;
}

/** The axis that is closest to a direction. */
export function upNearest(direction: Vector3D): Up {
  const closeness = (up: Up): number => Vector3D.dotProduct(MODEL_AXES[up][1], direction);
  return UP_AXES.reduce((best, up) => (closeness(up) > closeness(best) ? up : best));
}

/** From the studio's space, where Y is up and the front is +Z, to the model's. */
export function studioToModel(up: Up): Matrix3D {
  const [right, above] = MODEL_AXES[up];
  return new Matrix3D(
    ...right,
    0,
    ...above,
    0,
    ...Vector3D.crossProduct(right, above).toArray(),
    0,
    0,
    0,
    0,
    1,
  );
}

/** The camera's directions in studio space. From straight above, the model's back is at the top of the picture. */
export function directionsOf(angles: Angles): { look: Vector3D; up: Vector3D } {
  const [azimuth, elevation] = angles.map(toRadians);
  const tilted = (angle: number): Vector3D =>
    new Vector3D(Math.sin(azimuth) * Math.cos(angle), Math.sin(angle), Math.cos(azimuth) * Math.cos(angle));
  return {
    look: tilted(elevation).negate(),
    up: Math.abs(angles[1]) < 90 ? new Vector3D(0, 1, 0) : tilted(elevation + Math.PI / 2),
  };
}
