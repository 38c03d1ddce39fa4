import { Point, Size } from '../../math/index.js';
import {
  boolean,
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  enumeration,
  instanceOf,
  PointCollection,
  property,
} from '../../properties/index.js';
import { arcPieces, cubicFromQuadratic } from './curves.js';
import { segmentsOf } from './outline.js';

type Numbers = readonly number[];

const affects = 'layout';
const point = () => property(Point, [0, 0]);

/** A line or curve that goes on from where the last one in its figure ended. */
export abstract class PathSegment extends declareClass(
  'PathSegment',
  DependencyObject,
  { isStroked: property(boolean, true), isSmoothJoin: property(boolean, false) },
  { abstract: true, affects },
) {
  /** Converts the segment to straight lines and cubic curves, and returns the points of each. */
  abstract piecesFrom(start: Numbers): Numbers[];
}

export class PathSegmentCollection extends collectionOf(
  'PathSegmentCollection',
  instanceOf(PathSegment),
  affects,
) {}

/** A straight line to a point. */
export class LineSegment extends declareClass(
  'LineSegment',
  PathSegment,
  { point: point() },
  { positional: ['point', 'isStroked'], affects },
) {
  piecesFrom(): Numbers[] {
    return [this.point.toArray()];
  }
}

/** A cubic Bézier curve. */
export class BezierSegment extends declareClass(
  'BezierSegment',
  PathSegment,
  { point1: point(), point2: point(), point3: point() },
  { positional: ['point1', 'point2', 'point3', 'isStroked'], affects },
) {
  piecesFrom(): Numbers[] {
    return [[this.point1, this.point2, this.point3].flatMap((each) => each.toArray())];
  }
}

/** A quadratic Bézier curve. */
export class QuadraticBezierSegment extends declareClass(
  'QuadraticBezierSegment',
  PathSegment,
  { point1: point(), point2: point() },
  { positional: ['point1', 'point2', 'isStroked'], affects },
) {
  piecesFrom(start: Numbers): Numbers[] {
    return [cubicFromQuadratic(start, this.point1.toArray(), this.point2.toArray())];
  }
}

/** Part of an ellipse, up to a point. */
export class ArcSegment extends declareClass(
  'ArcSegment',
  PathSegment,
  {
    point: point(),
    /** The radii of the ellipse. */
    size: property(Size, [0, 0]),
    rotationAngle: property(double, 0),
    isLargeArc: property(boolean, false),
    sweepDirection: property(
      enumeration('SweepDirection', ['Counterclockwise', 'Clockwise']),
      'Counterclockwise',
    ),
  },
  { positional: ['point', 'size', 'rotationAngle', 'isLargeArc', 'sweepDirection', 'isStroked'], affects },
) {
  piecesFrom(start: Numbers): Numbers[] {
    return arcPieces(start, this.point.toArray(), {
      radii: this.size.toArray(),
      rotation: this.rotationAngle,
      isLarge: this.isLargeArc,
      isClockwise: this.sweepDirection === 'Clockwise',
    });
  }
}

function polySegment(typeName: string) {
  const own = { points: collectionProperty(PointCollection) };
  return declareClass(typeName, PathSegment, own, { positional: ['points', 'isStroked'], affects });
}

/** Straight lines through points. */
export class PolyLineSegment extends polySegment('PolyLineSegment') {
  piecesFrom(): Numbers[] {
    return segmentsOf(this.points.numbers, 2).map(({ points }) => points);
  }
}

/** Cubic Bézier curves, three points for each. */
export class PolyBezierSegment extends polySegment('PolyBezierSegment') {
  piecesFrom(): Numbers[] {
    return segmentsOf(this.points.numbers, 6).map(({ points }) => points);
  }
}

/** Quadratic Bézier curves, two points for each. */
export class PolyQuadraticBezierSegment extends polySegment('PolyQuadraticBezierSegment') {
  piecesFrom(start: Numbers): Numbers[] {
    const points = [start, ...Array.from(this.points, (each) => each.toArray())];
    return Array.from({ length: this.points.count >> 1 }, (_, i) =>
      cubicFromQuadratic(points[2 * i], points[2 * i + 1], points[2 * i + 2]),
    );
  }
}
