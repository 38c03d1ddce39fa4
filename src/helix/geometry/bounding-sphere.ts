import { Point3D, type Point3DLike, Rect3D, type Rect3DLike, Vector3D } from '../../math/index.js';
import type { Ray3D } from '../../scene/hit-testing/ray.js';

/** A sphere for tests of distance and overlap. As in Helix, the constructor takes a diameter. */
export class BoundingSphere {
  center: Point3D;
  radius: number;

  constructor(center: Point3DLike = [0, 0, 0], diameter = 0) {
    this.center = Point3D.from(center);
    this.radius = diameter / 2;
  }

  /** A sphere around the points, centred on their bounding box. It need not be the smallest. */
  static createFromPoints(points: Iterable<Point3DLike>): BoundingSphere {
    const all = Array.from(points, (point) => Point3D.from(point));
    if (all.length === 0) return new BoundingSphere();
    const { center } = Rect3D.around(all.flatMap((point) => point.toArray()));
    return new BoundingSphere(
      center,
      2 * all.reduce((most, point) => Math.max(most, point.subtract(center).length), 0),
    );
  }

  /** The sphere through the corners of a box. */
  static createFromRect3D(box: Rect3DLike): BoundingSphere {
    const { center, size } = Rect3D.from(box);
    return new BoundingSphere(center, size.toVector3D().length);
  }

  /** The smallest sphere around two others. */
  static createMerged(first: BoundingSphere, second: BoundingSphere): BoundingSphere {
    const offset = second.center.subtract(first.center);
    if (first.radius >= offset.length + second.radius) return first;
    if (second.radius >= offset.length + first.radius) return second;
    const diameter = first.radius + offset.length + second.radius;
    return new BoundingSphere(
      first.center.add(offset.normalize().multiply(diameter / 2 - first.radius)),
      diameter,
    );
  }

  contains(point: Point3DLike): boolean {
    return this.distanceFrom(point) < 0;
  }

  /** The distance from the surface, which is negative inside. */
  distanceFrom(point: Point3DLike): number {
    return this.center.subtract(point).length - this.radius;
  }

  intersects(other: BoundingSphere): boolean {
    return this.distanceFrom(other.center) < other.radius;
  }

  /** The one or two points at which a ray meets the surface, nearest first, or null. */
  rayIntersection(ray: Ray3D): Point3D[] | null {
    const toCenter = this.center.subtract(ray.origin);
    const closest = Vector3D.dotProduct(toCenter, ray.direction);
    const halfChord = Math.sqrt(this.radius ** 2 - toCenter.lengthSquared + closest ** 2);
    const distances = [...new Set([closest - halfChord, closest + halfChord])].filter(
      (distance) => distance >= 0,
    );
    return distances.length ? distances.map((distance) => ray.pointAt(distance)) : null;
  }
}
