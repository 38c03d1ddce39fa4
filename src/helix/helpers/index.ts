export { CameraHelper, CameraSetting } from './camera-helper.js';
export type { RectangleHitResult, SelectionHitMode } from './rectangle-hits.js';
export { type HitResult, type NearestHit, Viewport3DHelper } from './viewport-helper.js';
export { AttachedProperties, type IBoundsIgnoredVisual3D, Visual3DHelper } from './visual-helper.js';
export {
  AnimationExtensions,
  RenderingEventListener,
  RenderingEventManager,
  RenderingModelVisual3D,
} from './rendering.js';
