export {
  type HitTestFilterBehavior,
  type HitTestFilterCallback,
  type HitTestResult,
  type HitTestResultBehavior,
  type HitTestResultCallback,
  PointHitTestParameters,
  PointHitTestResult,
  RayHitTestParameters,
  type Visual,
} from './hit-test-types.js';
export { VisualTreeHelper } from './visual-tree-helper.js';
