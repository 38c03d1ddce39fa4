// Transforms between 2D and 3D: from a 3D visual to the elements around its viewport, and from an element on a surface
// to 3D.
import { InputError } from '../diagnostics/input-error.js';
import {
  type Matrix,
  type Matrix3D,
  Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  Rect,
  type Rect3D,
} from '../math/index.js';
import type { DependencyObject } from '../properties/index.js';
import { viewRectMatrix } from './viewport-matrix.js';
import type { Geometry3D } from '../mesh/mesh-geometry.js';
import { projectedBounds } from './projected-box.js';
import { positionsAt } from './texture-positions.js';
import type { Viewport2DVisual3D } from './viewport-2d-visual-3d.js';
import { notAnAncestor, selfAndVisualAncestors, type Visual2D } from './visual-tree.js';
import type { ViewportContent, Visual3D } from './visuals.js';

/** From a 3D visual's space to a 2D element's, through the camera. `transformToAncestor` makes one. */
export class GeneralTransform3DTo2D {
  /** @internal */
  constructor(
    private readonly toViewport: Matrix3D | undefined,
    private readonly toAncestor: Matrix,
  ) {}

  /** Returns undefined if the viewport shows nothing, or if the point is in the plane of a perspective camera's eye. */
  tryTransform(point: Point3DLike): Point | undefined {
    const seen = this.toViewport?.transform(Point3D.from(point));
    return seen && Number.isFinite(seen.x + seen.y)
      ? this.toAncestor.transform(new Point(seen.x, seen.y))
      : undefined;
  }

  /** Throws where `tryTransform` returns undefined. */
  transform(point: Point3DLike): Point {
    return (
      this.tryTransform(point) ?? refuse(point, 'the viewport does not show it, or has not been laid out')
    );
  }

  /** The rectangle around the part of the box that is between the camera's planes. */
  transformBounds(box: Rect3D): Rect {
    return this.toViewport
      ? this.toAncestor.transformBounds(projectedBounds(box, this.toViewport))
      : Rect.empty;
  }
}

/** From an element on a Viewport2DVisual3D to a 3D visual's space. `transformToAncestor` makes one. */
export class GeneralTransform2DTo3D {
  /** @internal */
  constructor(
    private readonly toTexture: Matrix | undefined,
    private readonly geometry: Geometry3D | null,
    private readonly toAncestor: Matrix3D,
  ) {}

  /** Undefined if no triangle shows that point. */
  tryTransform(point: PointLike): Point3D | undefined {
    const coordinate = this.toTexture?.transform(Point.from(point));
    const position = coordinate && positionsAt(this.geometry, [coordinate]).at(0);
    return position && this.toAncestor.transform(position);
  }

  /** Throws where `tryTransform` returns undefined. */
  transform(point: PointLike): Point3D {
    return this.tryTransform(point) ?? refuse(point, 'no triangle shows it');
  }
}

function refuse(point: PointLike | Point3DLike, why: string): never {
  throw new InputError(`${String(point)} cannot be transformed: ${why}`, { wayOut: 'Use tryTransform.' });
}

export function transformTo2D(visual: Visual3D, ancestor: Visual2D): GeneralTransform3DTo2D {
  const viewport = selfAndVisualAncestors(visual).find((node) => 'viewRect' in node);
  if (!viewport) throw notAnAncestor(ancestor, visual);
  const { camera, viewRect } = viewport as ViewportContent & { viewRect: Rect };
  const toViewport = viewRectMatrix(camera, viewRect)?.prepend(visual.transformToAncestor().value);
  return new GeneralTransform3DTo2D(
    toViewport,
    (viewport as DependencyObject as Visual2D).transformToAncestor(ancestor as never),
  );
}

export function transformTo3D(element: Visual2D, ancestor: Visual3D): GeneralTransform2DTo3D {
  const surface = selfAndVisualAncestors(element).find((node) => 'textureToVisual' in node) as
    Viewport2DVisual3D | undefined;
  if (!surface) throw notAnAncestor(ancestor, element);
  const toTexture = surface.textureToVisual()?.inverse;
  return new GeneralTransform2DTo3D(
    toTexture && element.transformToAncestor().append(toTexture),
    surface.geometry,
    surface.transformToAncestor(ancestor).value,
  );
}
