// What the pointer and the keys do to each kind of viewport. Helix's and 3DTools's classes are known by
// their names and properties, so that their code is not loaded for scenes without them.
import { Point3D } from '../../../math/index.js';
import type { Viewport3D } from '../../core/viewport-3d.js';
import type { Modifiers } from '../events.js';
import { visualPathOf } from '../route.js';

export type Action = 'rotate' | 'pan' | 'zoom' | 'fit' | 'reset' | 'lookAt';

export interface Settings {
  /** The action for each gesture, keyed by the text that `gestureOf` returns. */
  readonly actions: ReadonlyMap<string, Action>;
  readonly rotates: boolean;
  readonly pans: boolean;
  readonly zooms: boolean;
  readonly hasInertia: boolean;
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

/** One spelling for "Ctrl+Shift+RightClick" and "shift + control + rightclick". */
function normalised(gesture: string): string {
  const words = gesture.toLowerCase().replace('control', 'ctrl').split('+');
  return words
    .map((word) => word.trim())
    .sort()
    .join('+');
}

/** The normalised text of a gesture. `last` is a key, or a word such as LeftClick. */
export function gestureOf({ ctrlKey, metaKey, shiftKey, altKey }: Modifiers, last: string): string {
  const words = [(ctrlKey === true || metaKey) && 'ctrl', shiftKey && 'shift', altKey && 'alt', last];
  return normalised(words.filter(Boolean).join('+'));
}

function actionsFrom(entries: readonly (readonly [gesture: unknown, action: Action])[]): Map<string, Action> {
  return new Map(
    entries.flatMap(([gesture, action]) =>
      typeof gesture === 'string' ? [[normalised(gesture), action]] : [],
    ),
  );
}

const ORBIT: Settings = {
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
  hasInertia: true,
  isTrackball: false,
  zoomsToPointer: true,
  rotationSensitivity: 1,
  zoomSensitivity: 1,
};

const TRACKBALL: Settings = {
  ...ORBIT,
  actions: new Map([...ORBIT.actions, ...actionsFrom([['RightClick', 'zoom']])]),
  hasInertia: false,
  isTrackball: true,
  rotationCenter: new Point3D(),
  zoomsToPointer: false,
};

const HELIX_GESTURES = {
  rotateGesture: 'rotate',
  rotateGesture2: 'rotate',
  panGesture: 'pan',
  panGesture2: 'pan',
  zoomGesture: 'zoom',
  zoomGesture2: 'zoom',
  changeLookAtGesture: 'lookAt',
  zoomExtentsGesture: 'fit',
  resetCameraGesture: 'reset',
  resetCameraKeyGesture: 'reset',
} as const;

function helixSettings(viewport: Viewport3D, orbits: boolean): Settings {
  const read = (name: string): unknown => Reflect.get(viewport, name);
  const own = actionsFrom(Object.entries(HELIX_GESTURES).map(([name, action]) => [read(name), action]));
  const underPointer = read('rotateAroundMouseDownPoint') ? 'pointer' : undefined;
  return {
    actions: new Map([...(orbits ? ORBIT.actions : []), ...own]),
    rotates: read('isRotationEnabled') === true,
    pans: read('isPanEnabled') === true,
    zooms: read('isZoomEnabled') === true,
    hasInertia: read('isInertiaEnabled') === true,
    isTrackball: read('cameraRotationMode') !== 'Turntable',
    rotationCenter: read('fixedRotationPointEnabled')
      ? (read('fixedRotationPoint') as Point3D)
      : underPointer,
    zoomsToPointer: orbits || read('zoomAroundMouseDownPoint') === true,
    rotationSensitivity: Number(read('rotationSensitivity')),
    zoomSensitivity: Number(read('zoomSensitivity')),
  };
}

/**
 * A viewport's settings, or undefined if the user may not move its camera. `orbits` gives the orbit gestures to
 * viewports that have none of their own.
 */
export function settingsFor(viewport: Viewport3D, orbits: boolean): Settings | undefined {
  if (!viewport.isEnabled) return undefined;
  if (viewport.findProperty('rotateGesture')) return helixSettings(viewport, orbits);
  if (visualPathOf(viewport).some(({ typeName }) => typeName === 'TrackballDecorator')) return TRACKBALL;
  return orbits ? ORBIT : undefined;
}
