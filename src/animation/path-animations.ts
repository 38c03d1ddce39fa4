import { fineTolerance, flattenSegment, type Outline } from '../paint/drawing/outline.js';
import { PathGeometry } from '../paint/drawing/path-geometry.js';
import { Matrix, Point } from '../math/index.js';
import { clamp, toDegrees } from '../math/scalars.js';
import {
  boolean,
  declareClass,
  double,
  enumeration,
  instanceOf,
  nullable,
  property,
} from '../properties/index.js';
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import { AnimationTimeline } from './animation-timeline.js';
import { additiveProperties } from './from-to-animation.js';
import { Track } from './clock.js';

/** What a DoubleAnimationUsingPath takes from its place on the path. */
export const PathAnimationSource = enumeration('PathAnimationSource', ['X', 'Y', 'Angle']);

/** A point on a path, and the path's heading there in degrees, from 0 to 360. */
type Pose = Record<'X' | 'Y' | 'Angle', number>;

/**
 * Returns a function that gives the pose at a fraction of the path's length. The jumps between figures have no length.
 */
function pathSampler(outline: Outline): (progress: number) => Pose {
  const tolerance = fineTolerance(outline);
  const steps: { x: number; y: number; dx: number; dy: number; length: number; before: number }[] = [];
  let total = 0;
  for (const { start, segments, isClosed } of outline.figures) {
    let [x, y] = start;
    for (const segment of isClosed ? [...segments, { points: start }] : segments) {
      const flat = flattenSegment(x, y, segment, tolerance);
      for (let at = 0; at < flat.length; at += 2) {
        const [dx, dy] = [flat[at] - x, flat[at + 1] - y];
        const length = Math.hypot(dx, dy);
        if (length > 0) steps.push({ x, y, dx, dy, length, before: total });
        total += length;
        [x, y] = [flat[at], flat[at + 1]];
      }
    }
  }
  return (progress) => {
    if (steps.length === 0) return { X: 0, Y: 0, Angle: 0 };
    const distance = clamp(progress, 0, 1) * total;
    const { x, y, dx, dy, length, before } = steps.findLast((step) => step.before < distance) ?? steps[0];
    const along = progress < 1 ? (distance - before) / length : 1;
    return { X: x + along * dx, Y: y + along * dy, Angle: (toDegrees(Math.atan2(dy, dx)) + 360) % 360 };
  };
}

/** How an animation makes its value from a pose. */
interface PoseMapping<Value> {
  /** The parts of the pose that carry on from where the last repetition ended. */
  readonly cumulative: readonly (keyof Pose | false)[];
  valueAt(pose: Pose): Value;
  addTo(origin: Value, value: Value): Value;
}

class PathTrack<Value> extends Track {
  private readonly poseAt: ((progress: number) => Pose) | null;
  private readonly isAdditive: boolean;

  constructor(
    animation: AnimationTimeline & { pathGeometry: PathGeometry | null; isAdditive: boolean },
    private readonly mapping: PoseMapping<Value>,
  ) {
    super(animation, TICKS_PER_SECOND);
    this.poseAt = animation.pathGeometry && pathSampler(animation.pathGeometry.outline);
    this.isAdditive = animation.isAdditive;
  }

  valueFrom(origin: Value, base: Value): Value {
    const { poseAt, mapping } = this;
    if (!poseAt) return base;
    const pose = poseAt(this.progress);
    for (const part of mapping.cumulative)
      if (part) pose[part] += this.repeats * (poseAt(1)[part] - poseAt(0)[part]);
    const value = mapping.valueAt(pose);
    return this.isAdditive ? mapping.addTo(origin, value) : value;
  }
}

const path = () => ({ pathGeometry: property(nullable(instanceOf(PathGeometry)), null) });

/** Follows the x, the y or the heading of a point that moves along a path at a steady speed. */
export class DoubleAnimationUsingPath extends declareClass(
  'DoubleAnimationUsingPath',
  AnimationTimeline,
  { ...path(), ...additiveProperties(), source: property(PathAnimationSource, 'X') },
  { affects: 'nothing' },
) {
  static readonly animated = { type: double, defaultValue: 0 };

  protected makeTrack(): Track {
    const { source } = this;
    return new PathTrack<number>(this, {
      cumulative: [this.isCumulative && source],
      valueAt: (pose) => pose[source],
      addTo: (origin, value) => origin + value,
    });
  }
}

/** Moves a point along a path at a steady speed. */
export class PointAnimationUsingPath extends declareClass(
  'PointAnimationUsingPath',
  AnimationTimeline,
  { ...path(), ...additiveProperties() },
  { affects: 'nothing' },
) {
  static readonly animated = { type: Point, defaultValue: new Point() };

  protected makeTrack(): Track {
    return new PathTrack<Point>(this, {
      cumulative: this.isCumulative ? ['X', 'Y'] : [],
      valueAt: ({ X, Y }) => new Point(X, Y),
      addTo: (origin, { x, y }) => new Point(origin.x + x, origin.y + y),
    });
  }
}

/** Moves a MatrixTransform along a path at a steady speed, and can rotate it to follow the tangent. */
export class MatrixAnimationUsingPath extends declareClass(
  'MatrixAnimationUsingPath',
  AnimationTimeline,
  {
    ...path(),
    isAdditive: additiveProperties().isAdditive,
    doesRotateWithTangent: property(boolean, false),
    isOffsetCumulative: property(boolean, false),
    isAngleCumulative: property(boolean, false),
  },
  { affects: 'nothing' },
) {
  static readonly animated = { type: Matrix, defaultValue: Matrix.identity };

  protected makeTrack(): Track {
    const { doesRotateWithTangent, isOffsetCumulative, isAngleCumulative } = this;
    return new PathTrack<Matrix>(this, {
      cumulative: [isOffsetCumulative && 'X', isOffsetCumulative && 'Y', isAngleCumulative && 'Angle'],
      valueAt: ({ X, Y, Angle }) => Matrix.identity.rotate(doesRotateWithTangent ? Angle : 0).translate(X, Y),
      addTo: (origin, value) => value.append(origin),
    });
  }
}
