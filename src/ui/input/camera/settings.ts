// What the pointer and the keys do to a viewport's camera. Helix's classes bring settings of their own. 3DTools's
// trackball is known by its name, so that its code is not loaded for scenes without it.
import { Point3D } from '../../../math/index.js';
import type { Viewport3D } from '../../core/viewport-3d.js';
import { normalisedGesture } from '../gestures.js';
import { visualPathOf } from '../route.js';

/** What a gesture does. A subclass of OrbitController may add actions. */
export type Action = 'rotate' | 'pan' | 'zoom' | 'fit' | 'reset' | 'lookAt' | (string & {});

export interface Settings {
  /** The action for each gesture, keyed by the text that `gestureOf` returns. */
  readonly actions: ReadonlyMap<string, Action>;
  readonly rotates: boolean;
  readonly pans: boolean;
  readonly zooms: boolean;
  /** Whether two fingers zoom. */
  readonly pinches: boolean;
  /** How long the camera keeps turning after a fling, in milliseconds. Infinity never slows down. */
  readonly coastTime: number;
  /** True for trackball rotation, and false for turntable rotation about the up axis. */
  readonly isTrackball: boolean;
  /**
   * The centre of rotation: a point in world space, or the surface under the pointer. The default is the camera's
   * target.
   */
  readonly rotationCenter?: Point3D | 'pointer';
  readonly zoomsToPointer: boolean;
  readonly rotationSensitivity: number;
  readonly zoomSensitivity: number;
}

/** Makes a table of actions by normalised gesture. Entries whose gesture is not text are skipped. */
export function actionsFrom(
  entries: readonly (readonly [gesture: unknown, action: Action])[],
): Map<string, Action> {
  return new Map(
    entries.flatMap(([gesture, action]) =>
      typeof gesture === 'string' ? [[normalisedGesture(gesture), action]] : [],
    ),
  );
}

export const ORBIT: Settings = {
  actions: actionsFrom([
    ['LeftClick', 'rotate'],
    ['RightClick', 'pan'],
    ['MiddleClick', 'pan'],
    ['Shift+LeftClick', 'pan'],
    ['Ctrl+LeftClick', 'pan'],
    ['LeftDoubleClick', 'fit'],
    ['F', 'fit'],
    ['Home', 'reset'],
  ]),
  rotates: true,
  pans: true,
  zooms: true,
  pinches: true,
  coastTime: 700,
  isTrackball: false,
  zoomsToPointer: true,
  rotationSensitivity: 1,
  zoomSensitivity: 1,
};

const TRACKBALL: Settings = {
  ...ORBIT,
  actions: new Map([...ORBIT.actions, ...actionsFrom([['RightClick', 'zoom']])]),
  coastTime: 0,
  isTrackball: true,
  rotationCenter: new Point3D(),
  zoomsToPointer: false,
};

/**
 * A viewport's settings, or undefined if the user may not move its camera. `orbits` gives the orbit gestures to
 * viewports that have none of their own.
 */
export function settingsFor(viewport: Viewport3D, orbits: boolean): Settings | undefined {
  if (visualPathOf(viewport).some(({ typeName }) => typeName === 'TrackballDecorator')) return TRACKBALL;
  return orbits ? ORBIT : undefined;
}
