import { Point, Point3D, type Point3DLike, Size } from '../../math/index.js';
import { cameraRay } from '../../scene/hit-testing/camera-rays.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import type { Ray3D } from '../../scene/hit-testing/ray.js';
import { hitTestElements } from './hit-test.js';
import type { UIElement } from './ui-element.js';
import { Viewport3D } from './viewport-3d.js';

/** The ray through a point in a laid-out viewport's own coordinates, or undefined if its camera shows nothing. */
export function viewportRay({ camera, viewRect }: Viewport3D, { x, y }: Point): Ray3D | undefined {
  const { width, height } = viewRect;
  if (!camera || !(width > 0 && height > 0)) return undefined;
  return cameraRay(camera, new Size(width, height), new Point(x - viewRect.x, y - viewRect.y));
}

/** Where a point of world space is in a laid-out viewport's own coordinates; z is its depth, 0 to 1 between the planes. */
export function viewportPoint({ camera, viewRect }: Viewport3D, point: Point3DLike): Point3D | undefined {
  const projected = viewRectMatrix(camera, viewRect)?.transform(Point3D.from(point));
  return projected && !Number.isNaN(projected.x) ? projected : undefined;
}

/** The viewports at a point in the picture's units, topmost first, each with the ray that the point makes in it. */
export function raysAt(root: UIElement, point: Point): { viewport: Viewport3D; ray: Ray3D }[] {
  return hitTestElements(root, point).flatMap(({ element, point: local }) => {
    const ray = element instanceof Viewport3D && viewportRay(element, local);
    return ray ? [{ viewport: element, ray }] : [];
  });
}
