export { CameraController } from './camera-controller.js';
export type { CameraMode, CameraRotationMode } from './camera-properties.js';
export { HelixViewport3D, type HelixViewport3D as IHelixViewport3D } from './helix-viewport.js';
export {
  type CameraCommand,
  InputBinding,
  type InputBindingCollection,
  InputBindingX,
  KeyBinding,
  KeyGesture,
  MouseBinding,
  MouseGesture,
} from './input-bindings.js';
