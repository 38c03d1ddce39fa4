// The properties that say how a camera answers the mouse, touch and keys. None of them changes a picture.
import {
  boolean,
  collectionProperty,
  double,
  enumeration,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { point } from '../visuals/value-types.js';
import { gesture, type InputBinding, InputBindingCollection } from './input-bindings.js';

/** Declares a property that no picture depends on. */
export function setting<Value, Input>(
  type: ValueType<Value, Input>,
  value: NoInfer<Input>,
): Property<Value, Input> {
  return property(type, value, { affects: 'nothing', link: 'none' });
}

/** Whether the camera orbits its target, walks, or stays in place and only turns. */
export type CameraMode = 'Inspect' | 'WalkAround' | 'FixedPosition';
/** Whether a drag turns about the model's up axis, about the camera's own axes, or as if rolling a ball. */
export type CameraRotationMode = 'Turntable' | 'Turnball' | 'Trackball';

export const cameraMode = enumeration<CameraMode>('CameraMode', ['Inspect', 'WalkAround', 'FixedPosition']);
export const cameraRotationMode = enumeration<CameraRotationMode>('CameraRotationMode', [
  'Turntable',
  'Turnball',
  'Trackball',
]);

const flag = (value: boolean) => setting(boolean, value);
const sensitivity = () => setting(double, 1);
const cursor = (name: string) => setting(nullable(string), name);

/** The properties that a HelixViewport3D passes on to its CameraController under the same names. */
// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- the type would repeat every line.
export const sharedCameraProperties = () => ({
  cameraMode: setting(cameraMode, 'Inspect'),
  cameraRotationMode: setting(cameraRotationMode, 'Turntable'),
  minimumFieldOfView: setting(double, 5),
  fixedRotationPoint: setting(point, [0, 0, 0]),
  fixedRotationPointEnabled: flag(false),
  infiniteSpin: flag(false),
  rotateAroundMouseDownPoint: flag(false),
  zoomAroundMouseDownPoint: flag(false),
  snapMouseDownPoint: flag(true),
  showCameraTarget: flag(true),
  limitFPS: flag(true),

  isChangeFieldOfViewEnabled: flag(true),
  isInertiaEnabled: flag(true),
  isMoveEnabled: flag(true),
  isPanEnabled: flag(true),
  isRotationEnabled: flag(true),
  isTouchZoomEnabled: flag(true),
  isZoomEnabled: flag(true),

  rotationSensitivity: sensitivity(),
  zoomSensitivity: sensitivity(),
  leftRightPanSensitivity: sensitivity(),
  leftRightRotationSensitivity: sensitivity(),
  upDownPanSensitivity: sensitivity(),
  upDownRotationSensitivity: sensitivity(),
  pageUpDownZoomSensitivity: sensitivity(),

  rotateCursor: cursor('SizeAll'),
  panCursor: cursor('Hand'),
  zoomCursor: cursor('SizeNS'),
  zoomRectangleCursor: cursor('ScrollSE'),
  changeFieldOfViewCursor: cursor('ScrollNS'),
});

export const inputBindingsProperty = (): Property<InputBindingCollection, Iterable<InputBinding>> =>
  collectionProperty(InputBindingCollection, { affects: 'nothing' });

/** A HelixViewport3D's gesture properties, each with its default and its action. */
export const GESTURES = {
  rotateGesture: ['RightClick', 'rotate'],
  rotateGesture2: [null, 'rotate'],
  panGesture: ['Shift+RightClick', 'pan'],
  panGesture2: ['MiddleClick', 'pan'],
  zoomGesture: ['Ctrl+RightClick', 'zoom'],
  zoomGesture2: [null, 'zoom'],
  zoomRectangleGesture: ['Ctrl+Shift+RightClick', 'zoomRectangle'],
  zoomExtentsGesture: ['Ctrl+Shift+E', 'fit'],
  changeFieldOfViewGesture: ['Alt+RightClick', 'fieldOfView'],
  changeLookAtGesture: ['RightDoubleClick', 'lookAt'],
  resetCameraGesture: ['MiddleDoubleClick', 'reset'],
  resetCameraKeyGesture: ['Home', 'reset'],
  orthographicToggleGesture: ['Ctrl+Shift+O', 'toggleOrthographic'],
  frontViewGesture: ['Ctrl+F', 'front'],
  backViewGesture: ['Ctrl+B', 'back'],
  leftViewGesture: ['Ctrl+L', 'left'],
  rightViewGesture: ['Ctrl+R', 'right'],
  topViewGesture: ['Ctrl+U', 'top'],
  bottomViewGesture: ['Ctrl+D', 'bottom'],
} as const;

export const gestureProperties = Object.fromEntries(
  Object.entries(GESTURES).map(([name, [text]]) => [name, setting(gesture, text)]),
) as Record<keyof typeof GESTURES, Property<string | null, Parameters<typeof gesture.from>[0]>>;
