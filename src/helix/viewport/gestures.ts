import {
  anything,
  boolean,
  double,
  enumeration,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { point } from '../visuals/value-types.js';

function setting<Value, Input>(type: ValueType<Value, Input>, value: NoInfer<Input>): Property<Value, Input> {
  return property(type, value, { affects: 'nothing', link: 'none' });
}

const on = () => setting(boolean, true);
const off = () => setting(boolean, false);
const sensitivity = () => setting(double, 1);
const words = (text: string | null) => setting(nullable(string), text);

export const cameraRotationMode = enumeration('CameraRotationMode', ['Turntable', 'Turnball', 'Trackball']);

/** How a HelixViewport3D answers the mouse, touch and keys. None of them changes a picture. */
export const gestureProperties = {
  cameraMode: setting(enumeration('CameraMode', ['Inspect', 'WalkAround', 'FixedPosition']), 'Inspect'),
  cameraRotationMode: setting(cameraRotationMode, 'Turntable'),
  cameraInertiaFactor: setting(double, 0.93),
  minimumFieldOfView: setting(double, 5),
  maximumFieldOfView: setting(double, 140),
  fixedRotationPoint: setting(point, [0, 0, 0]),
  fixedRotationPointEnabled: off(),
  infiniteSpin: off(),
  rotateAroundMouseDownPoint: off(),
  zoomAroundMouseDownPoint: off(),
  snapMouseDownPoint: on(),
  showCameraTarget: on(),
  limitFPS: on(),
  enableCursorPosition: off(),
  calculateCursorPosition: off(),
  constructionPlane: setting(anything, null),
  cursorPosition: setting(nullable(point), null),

  isChangeFieldOfViewEnabled: on(),
  isInertiaEnabled: on(),
  isMoveEnabled: on(),
  isPanEnabled: on(),
  isRotationEnabled: on(),
  isTouchZoomEnabled: on(),
  isZoomEnabled: on(),
  isViewCubeEdgeClicksEnabled: off(),

  rotationSensitivity: sensitivity(),
  zoomSensitivity: sensitivity(),
  leftRightPanSensitivity: sensitivity(),
  leftRightRotationSensitivity: sensitivity(),
  upDownPanSensitivity: sensitivity(),
  upDownRotationSensitivity: sensitivity(),
  pageUpDownZoomSensitivity: sensitivity(),

  rotateGesture: words('RightClick'),
  rotateGesture2: words(null),
  panGesture: words('Shift+RightClick'),
  panGesture2: words('MiddleClick'),
  zoomGesture: words('Ctrl+RightClick'),
  zoomGesture2: words(null),
  zoomRectangleGesture: words('Ctrl+Shift+RightClick'),
  zoomExtentsGesture: words('Ctrl+Shift+E'),
  changeFieldOfViewGesture: words('Alt+RightClick'),
  changeLookAtGesture: words('RightDoubleClick'),
  resetCameraGesture: words('MiddleDoubleClick'),
  resetCameraKeyGesture: words('Home'),
  orthographicToggleGesture: words('Ctrl+Shift+O'),
  frontViewGesture: words('Ctrl+F'),
  backViewGesture: words('Ctrl+B'),
  leftViewGesture: words('Ctrl+L'),
  rightViewGesture: words('Ctrl+R'),
  topViewGesture: words('Ctrl+U'),
  bottomViewGesture: words('Ctrl+D'),

  rotateCursor: words('SizeAll'),
  panCursor: words('Hand'),
  zoomCursor: words('SizeNS'),
  zoomRectangleCursor: words('ScrollSE'),
  changeFieldOfViewCursor: words('ScrollNS'),
};

/** The readouts of a running application, which no picture shows. */
export const readoutProperties = {
  showFrameRate: off(),
  showCameraInfo: off(),
  showFieldOfView: off(),
  showTriangleCountInfo: off(),
  frameRate: setting(double, 0),
  frameRateText: words(null),
  cameraInfo: words(null),
  fieldOfViewText: words(null),
  triangleCountInfo: words(null),
};
