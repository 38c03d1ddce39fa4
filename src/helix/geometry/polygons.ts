// Helix's polygons, segments and triangles. Helix has two triangulators, which share one implementation here.
import { InputError } from '../../diagnostics/input-error.js';
import {
  Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  Rect,
  type RectLike,
  Vector3D,
} from '../../math/index.js';
import { flatten, triangulatePolygon } from '../../mesh/polygon.js';
import { signedArea } from '../../mesh/profile.js';
import { Int32Collection, PointCollection } from '../../properties/index.js';

/**
 * Counter-clockwise triangles for a polygon that runs either way, or null if it has no area. The indices count through
 * the outline and then the holes.
 */
function triangulate(
  outline: Iterable<PointLike>,
  holes: Iterable<Iterable<PointLike>> | null = null,
): Int32Collection | null {
  const [first, ...others] = [outline, ...(holes ?? [])].map((ring) =>
    Array.from(ring, (point) => Point.from(point)),
  );
  const indices = triangulatePolygon(first, others);
  return indices.length ? new Int32Collection(indices) : null;
}

/** Triangulates a polygon, with holes if any are given. */
export const SweepLinePolygonTriangulator = { triangulate };

/** Triangulates a polygon, exactly as `SweepLinePolygonTriangulator` does. */
export const CuttingEarsTriangulator = { triangulate };

/** Helix's `Polygon`, renamed because WPF has a shape of that name. */
export class Polygon2D {
  points: PointCollection;

  constructor({ points = [] }: { points?: Iterable<PointLike> } = {}) {
    this.points = PointCollection.from(points);
  }

  /** Counter-clockwise triangles, or null if the polygon has no area. */
  triangulate(): Int32Collection | null {
    return triangulate(this.points);
  }
}

/** A polygon in space. */
export class Polygon3D {
  points: Point3D[];

  constructor(points: Iterable<Point3DLike> = []) {
    this.points = Array.from(points, (point) => Point3D.from(point));
  }

  /** The polygon in its own plane, where it runs counter-clockwise from the origin. */
  flatten(): Polygon2D {
    return new Polygon2D(flatten(this.points));
  }

  /** The unit normal on the side from which the polygon runs counter-clockwise. */
  getNormal(): Vector3D {
    if (this.points.length < 3) throw new InputError('a polygon of fewer than three points has no normal');
    return flatten(this.points).normal;
  }

  isPlanar(): boolean {
    const normal = this.getNormal();
    const spokes = this.points.map((point) => point.subtract(this.points[0]));
    return spokes.every((spoke) => Math.abs(Vector3D.dotProduct(spoke, normal)) <= 1e-8 * spoke.length);
  }
}

/** Helix's `LineSegment`, renamed because WPF has a path segment of that name. */
export class LineSegment2D {
  readonly p1: Point;
  readonly p2: Point;

  constructor(p1: PointLike, p2: PointLike) {
    this.p1 = Point.from(p1);
    this.p2 = Point.from(p2);
  }

  static areLineSegmentsIntersecting(a1: PointLike, a2: PointLike, b1: PointLike, b2: PointLike): boolean {
    return new LineSegment2D(a1, a2).intersectsWith(new LineSegment2D(b1, b2));
  }

  /** Whether two segments cross or touch. A segment of no length meets nothing. */
  intersectsWith(other: LineSegment2D): boolean {
    const boxOf = ({ p1, p2 }: LineSegment2D): Rect => new Rect(p1.x, p1.y).union(new Rect(p2.x, p2.y));
    const separates = ({ p1, p2 }: LineSegment2D, ends: LineSegment2D): boolean =>
      !p1.equals(p2) && signedArea([p1, p2, ends.p1]) * signedArea([p1, p2, ends.p2]) <= 0;
    return separates(this, other) && separates(other, this) && !boxOf(this).intersect(boxOf(other)).isEmpty;
  }
}

/** A triangle in 2D, for tests against rectangles. */
export class Triangle {
  readonly p1: Point;
  readonly p2: Point;
  readonly p3: Point;

  constructor(p1: PointLike, p2: PointLike, p3: PointLike) {
    this.p1 = Point.from(p1);
    this.p2 = Point.from(p2);
    this.p3 = Point.from(p3);
  }

  private get corners(): Point[] {
    return [this.p1, this.p2, this.p3];
  }

  isCompletelyInside(rect: RectLike): boolean {
    return this.corners.every((corner) => Rect.from(rect).contains(corner));
  }

  isRectCompletelyInside(rect: RectLike): boolean {
    return cornersOf(Rect.from(rect)).every((corner) => this.isPointInside(corner));
  }

  /** A point on an edge is not inside. */
  isPointInside(point: PointLike): boolean {
    const areas = edgesOf(this.corners).map(({ p1, p2 }) => signedArea([p1, p2, Point.from(point)]));
    return areas.every((area) => area > 0) || areas.every((area) => area < 0);
  }

  /** Whether an edge of the triangle meets an edge of the rectangle. */
  intersectsWith(rect: RectLike): boolean {
    const sides = edgesOf(cornersOf(Rect.from(rect)));
    return edgesOf(this.corners).some((edge) => sides.some((side) => side.intersectsWith(edge)));
  }
}

function cornersOf({ x, y, right, bottom }: Rect): Point[] {
  return [new Point(x, y), new Point(right, y), new Point(right, bottom), new Point(x, bottom)];
}

function edgesOf(ring: readonly Point[]): LineSegment2D[] {
  return ring.map((point, i) => new LineSegment2D(point, ring[(i + 1) % ring.length]));
}
