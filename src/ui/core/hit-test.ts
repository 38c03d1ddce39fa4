import { Point, type PointLike } from '../../math/index.js';
import type { UIElement } from './ui-element.js';

/** A 2D element under a point. */
export interface ElementHit {
  readonly element: UIElement;
  /** In the element's own coordinates. */
  readonly point: Point;
}

function isClippedAway({ layoutClips, clip }: UIElement, point: Point): boolean {
  if (clip && !clip.fillContains(point)) return true;
  return layoutClips.some(({ rect, toLocal }) => !rect.contains(toLocal?.inverse?.transform(point) ?? point));
}

/**
 * The visible elements that draw something at a point, topmost first. A viewport counts wherever its scene
 * could be. The point is in the coordinates of `root`'s parent: for the root of a picture, in the picture's units.
 * An element for which `filter` is false is left out, with its descendants.
 */
export function hitTestElements(
  root: UIElement,
  at: PointLike,
  filter: (element: UIElement) => boolean = () => true,
): ElementHit[] {
  const hits: ElementHit[] = [];
  const visit = (element: UIElement, outer: Point): void => {
    if (element.visibility !== 'Visible' || !filter(element)) return;
    const point = element.visualMatrix.inverse?.transform(outer);
    if (!point || isClippedAway(element, point)) return;
    const inner = element.childrenMatrix.inverse?.transform(point);
    if (inner) for (const child of element.hitChildren.toReversed()) visit(child, inner);
    if (element.containsPoint?.(point)) hits.push({ element, point });
  };
  visit(root, Point.from(at));
  return hits;
}
