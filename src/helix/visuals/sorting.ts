import type { Matrix3D } from '../../math/index.js';
import { boolean, declareClass, double, enumeration, property } from '../../properties/index.js';
import { ModelVisual3D, type Visual3D } from '../../scene/index.js';
import type { View } from '../../scene/visuals.js';
import { isTransparent } from '../geometry/model-helpers.js';
import { REBUILDS } from './value-types.js';

export const sortingMethod = enumeration('SortingMethod', [
  'BoundingBoxCenter',
  'BoundingBoxCorners',
  'BoundingSphereSurface',
]);

/** Draws its children from far to near while `isSorting` is true. The order of `children` does not change. */
export class SortingVisual3D extends declareClass(
  'SortingVisual3D',
  ModelVisual3D,
  {
    isSorting: property(boolean, false),
    method: property(sortingMethod, 'BoundingBoxCorners'),
    /** Whether opaque children are drawn before all the others. */
    checkForOpaqueVisuals: property(boolean, false),
    /** Has no effect, because the children are sorted for every picture. */
    sortingFrequency: property(double, 60, { affects: 'nothing' }),
  },
  REBUILDS,
) {
  private distances = new Map<Visual3D, number>();

  override get visual3DChildren(): readonly Visual3D[] {
    const { items } = this.children;
    const distanceOf = (child: Visual3D): number => this.distances.get(child) ?? 0;
    return this.isSorting ? items.toSorted((a, b) => distanceOf(b) - distanceOf(a)) : items;
  }

  override followView({ camera, toWorld }: View): void {
    const view = camera.getViewMatrix();
    if (!this.isSorting || !view) return;
    const before = this.visual3DChildren;
    const toView = toWorld.append(view);
    this.distances = new Map(before.map((child) => [child, this.distanceTo(child, toView)]));
    if (this.visual3DChildren.some((child, i) => child !== before[i])) this.touch('structure');
  }

  private distanceTo(child: Visual3D, toView: Matrix3D): number {
    const box = child.descendantBounds;
    if (box.isEmpty || (this.checkForOpaqueVisuals && !isTransparent(child))) return Number.MAX_VALUE;
    const matrix = child.transformMatrix.append(toView);
    const [center, ...corners] = [box.center, ...box.corners].map((point) =>
      matrix.transform(point).toVector3D(),
    );
    if (this.method === 'BoundingBoxCorners') return Math.min(...corners.map(({ length }) => length));
    return center.length - (this.method === 'BoundingSphereSurface' ? corners[0].subtract(center).length : 0);
  }
}
