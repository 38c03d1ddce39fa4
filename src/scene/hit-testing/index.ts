export { cameraRay } from './camera-rays.js';
export { hitTest, type HitTestOptions, nearestHit, takesInput } from './hit-test.js';
export { RayHit, RayHit as RayHitTestResult, RayHit as RayMeshGeometry3DHitTestResult } from './ray-hit.js';
export { Ray3D } from './ray.js';
