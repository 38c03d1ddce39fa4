export { cameraRay } from './camera-rays.js';
export { hitTest, type HitTestOptions, nearestHit, takesInput } from './hit-test.js';
export type { RayHit } from './ray-hit.js';
export { Ray3D } from './ray.js';
