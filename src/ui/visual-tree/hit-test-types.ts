import {
  Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import type { RayHit } from '../../scene/hit-testing/ray-hit.js';
import type { Visual3D } from '../../scene/visuals.js';
import type { UIElement } from '../core/ui-element.js';

/** Anything in the visual tree. */
export type Visual = UIElement | Visual3D;

/** Where a hit test from a 2D element starts: a point in its own coordinates. */
export class PointHitTestParameters {
  readonly hitPoint: Point;

  constructor(point: PointLike) {
    this.hitPoint = Point.from(point);
  }
}

/** Where a hit test from a 3D visual starts: a ray in the space of its children. */
export class RayHitTestParameters {
  readonly origin: Point3D;
  readonly direction: Vector3D;

  constructor(origin: Point3DLike, direction: Vector3DLike) {
    this.origin = Point3D.from(origin);
    this.direction = Vector3D.from(direction);
  }
}

/** A 2D element that was hit, and where in its own coordinates. */
export class PointHitTestResult {
  constructor(
    readonly visualHit: UIElement,
    readonly pointHit: Point,
  ) {}
}

/** A hit in 2D or 3D. `instanceof` tells which. */
export type HitTestResult = PointHitTestResult | RayHit;
/** Whether a hit test goes on after a result. */
export type HitTestResultBehavior = 'Stop' | 'Continue';
/** What a hit test does with a visual that it has come to. */
export type HitTestFilterBehavior =
  HitTestResultBehavior | 'ContinueSkipSelf' | 'ContinueSkipChildren' | 'ContinueSkipSelfAndChildren';
/** Called for each visual that is hit or has a descendant that is hit, parents first. */
export type HitTestFilterCallback = (visual: Visual) => HitTestFilterBehavior;
/** Called for each hit, topmost or nearest first. */
export type HitTestResultCallback = (result: HitTestResult) => HitTestResultBehavior;
