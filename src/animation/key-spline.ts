import { InputError } from '../diagnostics/input-error.js';
import { Point, type PointLike } from '../math/index.js';
import { numbersOf } from '../math/number-list.js';
import { declareClass, DependencyObject, property, type ValueType } from '../properties/index.js';
import { type Curve, linear } from './easing.js';

export type KeySplineLike = KeySpline | readonly number[] | string;

/**
 * WPF stops solving once the curve's parameter is about this close. Its values show the error, so it is matched here.
 */
const ACCURACY = 1e-3;
const NEGLIGIBLE = 1e-6;

const controlPoint: ValueType<Point, PointLike> = {
  typeName: Point.typeName,
  from(input) {
    const point = Point.from(input);
    if (point.x >= 0 && point.x <= 1) return point;
    throw new InputError(`a KeySpline cannot have a control point at x = ${point.x}`, {
      wayOut: 'Give an x from 0 to 1.',
    });
  },
};

/** One coordinate of the cubic Bézier curve 0, first, second, 1. */
function bezier(first: number, second: number, t: number): number {
  const s = 1 - t;
  return t * (3 * s * (first * s + second * t) + t * t);
}

/**
 * Solves for the parameter at x by Newton's method, with bisection as a safeguard. It always starts from 0, so that the
 * result does not depend on earlier frames.
 */
function parameterAt(first: number, second: number, x: number): number {
  if (x <= 0 || x >= 1) return x;
  let t = 0;
  for (let low = 0, high = 1; high - low > NEGLIGIBLE;) {
    const miss = bezier(first, second, t) - x;
    const s = 1 - t;
    const slope = 3 * (first * s * s + 2 * (second - first) * s * t + (1 - second) * t * t);
    if (Math.abs(miss) < ACCURACY * slope) break;
    if (miss > 0) high = t;
    else low = t;
    const next = slope > NEGLIGIBLE ? t - miss / slope : NaN;
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return t;
}

/** A cubic Bézier curve from 0,0 to 1,1 that gives progress (y) for time (x). */
export class KeySpline extends declareClass(
  'KeySpline',
  DependencyObject,
  { controlPoint1: property(controlPoint, [0, 0]), controlPoint2: property(controlPoint, [1, 1]) },
  { positional: ['controlPoint1', 'controlPoint2'], affects: 'nothing' },
) {
  static from(input: KeySplineLike): KeySpline {
    if (input instanceof KeySpline) return input;
    const parts = numbersOf(input, KeySpline.typeName, ['x1', 'y1', 'x2', 'y2']);
    return new KeySpline([parts[0], parts[1]], [parts[2], parts[3]]);
  }

  /** Returns the curve for the current control points. */
  toCurve(): Curve {
    const { controlPoint1: first, controlPoint2: second } = this;
    if (first.x === 0 && first.y === 0 && second.x === 1 && second.y === 1) return linear;
    return (p) => bezier(first.y, second.y, parameterAt(first.x, second.x, p));
  }

  getSplineProgress(progress: number): number {
    return this.toCurve()(progress);
  }
}
