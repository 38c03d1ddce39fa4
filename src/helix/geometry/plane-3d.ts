import { Point3D, type Point3DLike, type Rect3DLike, Vector3D } from '../../math/index.js';
import { declareClass, DependencyObject, property } from '../../properties/index.js';
import { point, vector } from '../visuals/value-types.js';
import { type PlaneIntersectionType, Point3DExtensions, Rect3DExtensions } from './extensions.js';

/** A plane through a point. The plane's front is the side to which the normal points. */
export class Plane3D extends declareClass(
  'Plane3D',
  DependencyObject,
  { position: property(point, [0, 0, 0]), normal: property(vector, [0, 0, 0]) },
  { positional: ['position', 'normal'] },
) {
  /** Where the endless line through two points meets the plane, or null if the line is parallel to the plane. */
  lineIntersection(first: Point3DLike, second: Point3DLike): Point3D | null {
    const direction = Point3D.subtract(second, first);
    const approach = Vector3D.dotProduct(direction, this.normal);
    if (approach === 0) return null;
    return Point3D.add(
      first,
      direction.multiply(Vector3D.dotProduct(this.position.subtract(first), this.normal) / approach),
    );
  }

  /** The distance is positive in front of the plane. */
  distanceTo(point: Point3DLike): number {
    return Point3DExtensions.distanceToPlane(point, this.position, this.normal);
  }

  /** The nearest point of the plane. */
  project(point: Point3DLike): Point3D {
    return Point3DExtensions.projectOnPlane(point, this.position, this.normal);
  }

  intersects(box: Rect3DLike): PlaneIntersectionType {
    return Rect3DExtensions.intersects(box, this.position, this.normal);
  }
}
