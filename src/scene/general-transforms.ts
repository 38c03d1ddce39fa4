import { Point3D, type Point3DLike, type Rect3D } from '../math/index.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  instanceOf,
} from '../properties/index.js';

/** Any mapping of points in 3D. Only a Transform3D, which is a matrix, can be given to a model or visual. */
export abstract class GeneralTransform3D extends declareClass(
  'GeneralTransform3D',
  DependencyObject,
  {},
  { abstract: true },
) {
  /** The mapping back, or null if there is none. */
  abstract get inverse(): GeneralTransform3D | null;

  abstract transform(point: Point3DLike): Point3D;

  /** The box around the transformed box. */
  abstract transformBounds(box: Rect3D): Rect3D;

  /** The same as `transform`, because these transforms can map every point. */
  tryTransform(point: Point3DLike): Point3D | undefined {
    return this.transform(point);
  }
}

/** The children of a GeneralTransform3DGroup. */
export class GeneralTransform3DCollection extends collectionOf(
  'GeneralTransform3DCollection',
  instanceOf(GeneralTransform3D),
  'values',
) {}

/** Applies its first child first. */
export class GeneralTransform3DGroup extends declareClass(
  'GeneralTransform3DGroup',
  GeneralTransform3D,
  { children: collectionProperty(GeneralTransform3DCollection) },
  { content: 'children', positional: ['children'] },
) {
  get inverse(): GeneralTransform3D | null {
    const inverses = this.children.items.map(({ inverse }) => inverse).reverse();
    return inverses.every((inverse) => inverse !== null) ? new GeneralTransform3DGroup(inverses) : null;
  }

  transform(point: Point3DLike): Point3D {
    return this.children.items.reduce((moved, child) => child.transform(moved), Point3D.from(point));
  }

  transformBounds(box: Rect3D): Rect3D {
    return this.children.items.reduce((moved, child) => child.transformBounds(moved), box);
  }
}
