import { type Point, type PointLike, Rect } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import type { Axes } from './axes.js';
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
    this.addFaceAt(data, ({ x, y }) => axes.point(x, y, z), axes.vector(0, 0, facing), facing);
  }

  /** Adds the polygon with each point where `place` puts it. A `facing` of -1 reverses the winding. */
  addFaceAt(
    data: MeshData,
    place: (point: Point) => readonly number[],
    normal: readonly number[],
    facing: 1 | -1,
  ): void {
    const { bounds, triangles } = this;
    const first = data.vertexCount;
    for (const point of this.points) {
      data.addVertex(
        place(point),
        normal,
        clamp((point.x - bounds.x) / bounds.width, 0, 1),
        clamp((bounds.bottom - point.y) / bounds.height, 0, 1),
      );
    }
    for (let i = 1; i < triangles.length; i += 3) {
      data.addTriangle(first + triangles[i - facing], first + triangles[i], first + triangles[i + facing]);
    }
  }
}
