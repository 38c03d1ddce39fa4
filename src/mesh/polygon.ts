import { Point, type Point3D, type PointLike, Rect, Vector3D } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import { Axes } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { distinctPoints, signedArea } from './profile.js';
import { triangulate } from './triangulate.js';

/** A flat shape with y up. The rings may run either way and need not repeat their first point. */
export interface Outline {
  readonly outline: Iterable<PointLike>;
  readonly holes?: Iterable<Iterable<PointLike>>;
}

/** A triangulated polygon whose inside is to the left of every ring. */
export class FlatPolygon {
  readonly rings: readonly (readonly Point[])[];
  private readonly points: readonly Point[];
  private readonly triangles: readonly number[];
  private readonly bounds: Rect;

  constructor({ outline, holes = [] }: Outline) {
    const [shell, ...others] = [outline, ...holes].map((line, i) => {
      const ring = distinctPoints(line, true);
      const area = signedArea(ring);
      return area === 0 ? [] : area > 0 === (i === 0) ? ring : ring.reverse();
    });
    this.rings = shell.length ? [shell, ...others.filter((ring) => ring.length)] : [];
    this.points = this.rings.flat();
    this.bounds = shell.reduce((box, { x, y }) => box.union(new Rect(x, y)), Rect.empty);
    let start = 0;
    const holeStarts = this.rings.slice(0, -1).map((ring) => (start += ring.length));
    this.triangles = triangulate(
      this.points.flatMap((point) => point.toArray()),
      holeStarts,
    );
  }

  /**
   * Adds the polygon at height `z`, facing along the axis or against it. A brush fills its bounding box, upright
   * from the front.
   */
  addFace(data: MeshData, axes: Axes, z: number, facing: 1 | -1): void {
    const { bounds, triangles } = this;
    const first = data.vertexCount;
    for (const point of this.points) {
      data.addVertex(
        axes.point(point.x, point.y, z),
        axes.vector(0, 0, facing),
        clamp((point.x - bounds.x) / bounds.width, 0, 1),
        clamp((bounds.bottom - point.y) / bounds.height, 0, 1),
      );
    }
    for (let i = 1; i < triangles.length; i += 3) {
      data.addTriangle(first + triangles[i - facing], first + triangles[i], first + triangles[i + facing]);
    }
  }
}

/**
 * Projects a polygon in space onto its own plane, in which it runs counter-clockwise from the origin. The normal is
 * the unit sum of the cross products around the polygon (Newell's method), which is right for concave polygons too.
 * A polygon with no area has a zero normal, and all its points at the origin.
 */
export function flatten(corners: readonly Point3D[]): { normal: Vector3D; points: Point[] } {
  const spokes = corners.map((corner) => corner.subtract(corners[0]));
  const axis = spokes.reduce(
    (sum, spoke, i) => sum.add(Vector3D.crossProduct(spokes.at(i - 1) ?? spoke, spoke)),
    new Vector3D(),
  );
  if (!(axis.length > 0 && axis.length < Infinity))
    return { normal: new Vector3D(), points: corners.map(() => new Point()) };
  const { x, y, z } = new Axes({ axis, xAxis: spokes[1] });
  return {
    normal: z,
    points: spokes.map((spoke) => new Point(Vector3D.dotProduct(spoke, x), Vector3D.dotProduct(spoke, y))),
  };
}

/**
 * Counter-clockwise triangles for a polygon whose rings run either way. The indices count through the outline and
 * then the holes. A last point that repeats its ring's first point is not counted.
 */
export function triangulatePolygon(
  outline: readonly Point[],
  holes: readonly (readonly Point[])[] = [],
): number[] {
  const points: Point[] = [];
  const starts: number[] = [];
  const order = [outline, ...holes].flatMap((given, i) => {
    const ring = given.at(0)?.equals(given.at(-1)) ? given.slice(0, -1) : given;
    starts.push(points.length);
    const indices = ring.map((point) => points.push(point) - 1);
    return signedArea(ring) > 0 === (i === 0) ? indices : indices.reverse();
  });
  if (outline.length < 3) return [];
  return triangulate(
    order.flatMap((index) => points[index].toArray()),
    starts.slice(1),
  ).map((corner) => order[corner]);
}
