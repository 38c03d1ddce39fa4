// Helix's extension methods on WPF's value types. Each takes the value that C# writes before the dot first.
import {
  Matrix3D,
  type Matrix3DLike,
  Point3D,
  type Point3DLike,
  Rect3D,
  type Rect3DLike,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { anyPerpendicular } from '../../mesh/axes.js';

/** Which side of a plane a box is on. */
export type PlaneIntersectionType = 'Back' | 'Front' | 'Intersecting';

function distanceToPlane(point: Point3DLike, planePosition: Point3DLike, planeNormal: Vector3DLike): number {
  return Vector3D.dotProduct(Point3D.subtract(point, planePosition), Vector3D.from(planeNormal).normalize());
}

/** Helix's extension methods on points: `Point3DExtensions.distanceTo(a, b)`. */
export const Point3DExtensions = {
  /** The distance is positive in front of the plane. */
  distanceToPlane,
  distanceTo: (first: Point3DLike, second: Point3DLike): number => Point3D.subtract(first, second).length,
  distanceToSquared: (first: Point3DLike, second: Point3DLike): number =>
    Point3D.subtract(first, second).lengthSquared,
  projectOnPlane: (point: Point3DLike, planePosition: Point3DLike, planeNormal: Vector3DLike): Point3D =>
    Point3D.add(
      point,
      Vector3D.from(planeNormal)
        .normalize()
        .multiply(-distanceToPlane(point, planePosition, planeNormal)),
    ),
  toVector3D: (point: Point3DLike): Vector3D => Point3D.from(point).toVector3D(),
  multiply: (point: Point3DLike, factor: number): Point3D =>
    Point3D.from(point).toVector3D().multiply(factor).toPoint3D(),
  sum: (...points: Point3DLike[]): Point3D => sumOf(points),
};

function sumOf(points: readonly Point3DLike[]): Point3D {
  return points.reduce<Point3D>((sum, point) => sum.add(Point3D.from(point).toVector3D()), new Point3D());
}

/** The mean of some points, or the origin if there are none. */
export function centroidOf(points: readonly Point3DLike[]): Point3D {
  return sumOf(points)
    .toVector3D()
    .divide(points.length || 1)
    .toPoint3D();
}

/** Helix's extension methods on vectors. */
export const Vector3DExtensions = {
  /** The result is not a unit vector. */
  findAnyPerpendicular: (vector: Vector3DLike): Vector3D => anyPerpendicular(Vector3D.from(vector)),
  /** Whether all three parts are NaN, as they are after a zero vector is normalised. */
  isUndefined: (vector: Vector3DLike): boolean => Vector3D.from(vector).toArray().every(Number.isNaN),
  toPoint3D: (vector: Vector3DLike): Point3D => Vector3D.from(vector).toPoint3D(),
};

/** Helix's extension methods on boxes. */
export const Rect3DExtensions = {
  getCenter: (box: Rect3DLike): Point3D => Rect3D.from(box).center,
  /** Moves every side outwards. An empty box stays empty. */
  expand(given: Rect3DLike, margin: number): Rect3D {
    const box = Rect3D.from(given);
    if (box.isEmpty || !Number.isFinite(margin)) return box;
    return Rect3D.from(box.toArray().map((part, i) => (i < 3 ? part - margin : part + 2 * margin)));
  },
  merge: (boxes: Iterable<Rect3DLike>): Rect3D =>
    [...boxes].reduce<Rect3D>((all, box) => all.union(Rect3D.from(box)), Rect3D.empty),
  intersects(box: Rect3DLike, planePosition: Point3DLike, planeNormal: Vector3DLike): PlaneIntersectionType {
    const distances = Rect3D.from(box).corners.map((corner) =>
      distanceToPlane(corner, planePosition, planeNormal),
    );
    return Math.min(...distances) > 0 ? 'Front' : Math.max(...distances) < 0 ? 'Back' : 'Intersecting';
  },
};

/** The ends of a box's twelve edges, which join the corners that differ along one axis only. */
export function edgesOfBox(box: Rect3D): Point3D[][] {
  if (box.isEmpty) return [];
  const { corners } = box;
  return corners.flatMap((corner, i) =>
    [1, 2, 4].flatMap((bit) => (i & bit ? [] : [[corner, corners[i | bit]]])),
  );
}

function rowsOf(matrix: Matrix3DLike): number[][] {
  const elements = Matrix3D.from(matrix).toArray();
  return [0, 4, 8, 12].map((start) => elements.slice(start, start + 4));
}

/** Helix's extension methods on matrices. */
export const Matrix3DExtensions = {
  /** Throws if there is no inverse. */
  inverse: (matrix: Matrix3DLike): Matrix3D => Matrix3D.from(matrix).invert(),
  /** Four rows of four numbers. */
  toArray: rowsOf,
  /** The rows as lines of text. `format` is N or F with a number of decimals, such as `'N3'`, or that number alone. */
  toString(
    matrix: Matrix3DLike,
    ...args:
      | [decimals: number]
      | [format: string, columnWidth: number]
      | [
          format: string,
          columnSeparator: string,
          lineSeparator: string,
          columnWidth: number,
          culture?: unknown,
        ]
  ): string {
    const [format, columnSeparator, lineSeparator, width] =
      args.length === 1
        ? [`N${args[0]}`, '\t', '\n', 20]
        : args.length === 2
          ? [args[0], '\t', '\n', args[1]]
          : args;
    const decimals = Number(/\d+$/.exec(format)?.[0] ?? 2);
    const style = {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      useGrouping: /^n/i.test(format),
    };
    const cells = rowsOf(matrix).map((row) =>
      row.map((part) => (part + 0).toLocaleString('en-US', style).padStart(width)),
    );
    return cells.map((row) => row.join(columnSeparator)).join(lineSeparator);
  },
};
