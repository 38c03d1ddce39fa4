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

/** Shows three sides, and no two edges of a box in line. */
const DEFAULT_VIEW: Angles = [32, 22];

/** NaN for anything that is not a view. */
export function anglesOf(view: unknown = DEFAULT_VIEW): Angles {
  const name = typeof view === 'string' ? view.trim().toLowerCase() : '';
  if (Object.hasOwn(NAMED_VIEWS, name)) return NAMED_VIEWS[name as keyof typeof NAMED_VIEWS];
  const parts: unknown = name ? name.split(/\s*,\s*|\s+/).map((part) => (part ? Number(part) : NaN)) : view;
  return Array.isArray(parts) && parts.length === 2 ? (parts as [number, number]) : [NaN, NaN];
}

/** For each up axis: the right and the up of the model. */
// prettier-ignore
const GROUNDS = {
  y: [[1, 0, 0], [0, 1, 0]], '-y': [[1, 0, 0], [0, -1, 0]],
  z: [[1, 0, 0], [0, 0, 1]], '-z': [[1, 0, 0], [0, 0, -1]],
  x: [[0, 1, 0], [1, 0, 0]], '-x': [[0, 1, 0], [-1, 0, 0]],
};
export type Up = keyof typeof GROUNDS;
export const UP_AXES = Object.keys(GROUNDS) as Up[];

/** Takes "+Z" for "z". */
export function upFrom(text: string): Up {
  return text.toLowerCase().replace(/^\+/, '') as Up;
}

export function upNearest(direction: Vector3D): Up {
  const closeness = (up: Up): number => Vector3D.dotProduct(GROUNDS[up][1], direction);
  return UP_AXES.reduce((best, up) => (closeness(up) > closeness(best) ? up : best));
}

/** From the studio's space, where Y is up and the front is +Z, to the model's. */
export function studioToModel(up: Up): Matrix3D {
  const [right, above] = GROUNDS[up];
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

/** In the studio's space. Looking straight down or up, the far side is at the top. */
export function directionsOf(angles: Angles): { look: Vector3D; up: Vector3D } {
  const [azimuth, elevation] = angles.map(toRadians);
  const tilted = (angle: number): Vector3D =>
    new Vector3D(Math.sin(azimuth) * Math.cos(angle), Math.sin(angle), Math.cos(azimuth) * Math.cos(angle));
  return {
    look: tilted(elevation).negate(),
    up: Math.abs(angles[1]) < 90 ? new Vector3D(0, 1, 0) : tilted(elevation + Math.PI / 2),
  };
}
