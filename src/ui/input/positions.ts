import { Point, Rect } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import { nearestHit, type RayHit, takesInput } from '../../scene/hit-testing/index.js';
import { Viewport2DVisual3D } from '../../scene/viewport-2d-visual-3d.js';
import { hitTestElements } from '../core/hit-test.js';
import { Window } from '../core/hosts.js';
import { UIElement } from '../core/ui-element.js';
import { Viewport3D } from '../core/viewport-3d.js';
import { viewportPoint, viewportRay } from '../core/viewport-picking.js';
import type { InputElement } from './events.js';
import { visualPathOf } from './route.js';
import { textureCoordinateAt, viewportPointsOf } from './surface-points.js';

/** The element under the pointer and, in a viewport, the triangle that was hit. */
export interface PointerTarget {
  readonly target?: DependencyObject;
  readonly hit?: RayHit;
}

export const isHitTestVisible = (element: UIElement): boolean => element.isHitTestVisible;

/**
 * Finds the topmost element at a point of the picture. The empty parts of a viewport do not block elements behind
 * them.
 */
export function pointerTargetAt(root: UIElement, at: Point): PointerTarget {
  for (const { element, point } of hitTestElements(root, at, isHitTestVisible)) {
    if (!(element instanceof Viewport3D)) return { target: element };
    const ray = viewportRay(element, point);
    const hit = ray && nearestHit(element, ray, { filter: takesInput });
    if (hit) return { target: hit.visualHit, hit, ...targetOnSurface(hit) };
    // Helix's viewport takes the pointer everywhere, even with no background.
    if ('createCameraHandler' in element) return { target: element };
  }
  return root instanceof Window ? { target: root } : {};
}

function targetOnSurface(hit: RayHit): PointerTarget {
  const surface = hit.visualHit;
  if (!(surface instanceof Viewport2DVisual3D && surface.visual instanceof UIElement)) return {};
  const point = surface.textureToVisual()?.transform(hit.textureCoordinate);
  return point ? pointerTargetAt(surface.visual, point) : {};
}

export function viewportOf(object: DependencyObject): Viewport3D | undefined {
  return visualPathOf(object).find((node) => node instanceof Viewport3D);
}

function hostOf(element: UIElement): { surface: Viewport2DVisual3D; viewport: Viewport3D } | undefined {
  const surface = visualPathOf(element).find((node) => node instanceof Viewport2DVisual3D);
  const viewport = surface && viewportOf(surface);
  return viewport && { surface, viewport };
}

/**
 * Converts a point from the picture's coordinates to an element's. A 3D element has the coordinates of its viewport.
 */
export function positionIn(element: InputElement, at: Point): Point | undefined {
  if (!(element instanceof UIElement)) {
    const viewport = viewportOf(element);
    return viewport && positionIn(viewport, at);
  }
  const host = hostOf(element);
  let outer: Point | undefined = at;
  if (host) {
    const inViewport = positionIn(host.viewport, at);
    const coordinate = inViewport && textureCoordinateAt(host.surface, host.viewport, inViewport);
    outer = coordinate && host.surface.textureToVisual()?.transform(coordinate);
  }
  return outer && element.transformToAncestor().inverse?.transform(outer);
}

/** Converts points from an element's coordinates to the picture's, and leaves out those that are not shown. */
export function pointsInPicture(element: UIElement, points: readonly Point[]): Point[] {
  const matrix = element.transformToAncestor();
  const outer = points.map((point) => matrix.transform(point));
  const host = hostOf(element);
  if (!host) return outer;
  const toTexture = host.surface.textureToVisual()?.inverse;
  const coordinates = toTexture ? outer.map((point) => toTexture.transform(point)) : [];
  return pointsInPicture(host.viewport, viewportPointsOf(host.surface, host.viewport, coordinates));
}

/** The bounding box of an element in the picture. */
export function boxInPicture(element: InputElement): Rect {
  const around = (points: Point[]) =>
    points.reduce((box, { x, y }) => box.union(new Rect(x, y, 0, 0)), Rect.empty);
  if (element instanceof UIElement) {
    const { width, height } = element.renderSize;
    const corners = [0, width].flatMap((x) => [0, height].map((y) => new Point(x, y)));
    return around(pointsInPicture(element, corners));
  }
  const viewport = viewportOf(element);
  const bounds = element.transformToAncestor().value.transformBounds(element.descendantBounds);
  if (!viewport || bounds.isEmpty) return Rect.empty;
  const seen = bounds.corners.flatMap((corner) => viewportPoint(viewport, corner) ?? []);
  const inFront = seen.filter(({ z }) => z >= 0 && z <= 1).map(({ x, y }) => new Point(x, y));
  return around(pointsInPicture(viewport, inFront));
}
