import type { Point } from '../../math/index.js';
import { hitTest, type Ray3D, type RayHit } from '../../scene/hit-testing/index.js';
import { Viewport2DVisual3D } from '../../scene/viewport-2d-visual-3d.js';
import { selfAndVisualAncestors } from '../../scene/visual-tree.js';
import { Visual3D } from '../../scene/visuals.js';
import { hitTestElements } from '../core/hit-test.js';
import { UIElement } from '../core/ui-element.js';
import { Viewport3D } from '../core/viewport-3d.js';
import { viewportRay } from '../core/viewport-picking.js';
import {
  type HitTestFilterCallback,
  type HitTestResultCallback,
  PointHitTestResult,
  type Visual,
} from './hit-test-types.js';

function withAncestors(visuals: Iterable<Visual>): Set<unknown> {
  return new Set([...new Set(visuals)].flatMap(selfAndVisualAncestors));
}

/**
 * A hit test with WPF's callbacks. It finds all the hits first, and then calls the filter only along the branches
 * that have hits. Each method returns false once a callback has returned Stop.
 */
export class CallbackSearch {
  constructor(
    private readonly filter: HitTestFilterCallback | null,
    private readonly report: HitTestResultCallback,
  ) {}

  /** The point is in the coordinates of the element's parent. */
  fromElement(start: UIElement, at: Point): boolean {
    const points = new Map(hitTestElements(start, at).map(({ element, point }) => [element, point]));
    const branches = withAncestors(points.keys());
    const visitChildren = (element: UIElement): boolean => {
      if (!element.hitChildren.toReversed().every(visit)) return false;
      const point = points.get(element);
      const ray = point && element instanceof Viewport3D && viewportRay(element, point);
      return !ray || this.alongRay(element, ray);
    };
    const visitSelf = (element: UIElement): boolean => {
      const point = points.get(element);
      return (
        !point ||
        element instanceof Viewport3D ||
        this.report(new PointHitTestResult(element, point)) !== 'Stop'
      );
    };
    const visit = (element: UIElement): boolean =>
      !branches.has(element) || this.visitFiltered(element, visitChildren, visitSelf);
    return visit(start);
  }

  /** As in WPF, what was found before the filter said Stop is still reported. */
  alongRay(start: Viewport3D | Visual3D, ray: Ray3D): boolean {
    const hits = hitTest(start, ray);
    const branches = withAncestors(hits.map(({ visualHit }) => visualHit));
    const admitted = new Set<Visual3D>();
    const visitAll = (visuals: readonly Visual3D[]): boolean =>
      visuals
        .filter((visual) => branches.has(visual))
        .reverse()
        .every((visual) =>
          this.visitFiltered(
            visual,
            ({ visual3DChildren }) => visitAll(visual3DChildren),
            () => admitted.add(visual).size > 0,
          ),
        );
    const goesOn = visitAll(start instanceof Visual3D ? [start] : start.children.items);
    return hits.every((hit) => !admitted.has(hit.visualHit) || this.reportRayHit(hit)) && goesOn;
  }

  /** Reports a hit. The 2D content of a Viewport2DVisual3D is reported before the surface itself. */
  private reportRayHit(hit: RayHit): boolean {
    const surface = hit.visualHit;
    if (surface instanceof Viewport2DVisual3D && surface.visual instanceof UIElement) {
      const point = surface.textureToVisual()?.transform(hit.textureCoordinate);
      if (point && !this.fromElement(surface.visual, point)) return false;
    }
    return this.report(hit) !== 'Stop';
  }

  private visitFiltered<Node extends Visual>(
    visual: Node,
    visitChildren: (visual: Node) => boolean,
    visitSelf: (visual: Node) => boolean,
  ): boolean {
    const verdict = this.filter?.(visual) ?? 'Continue';
    if (verdict === 'Stop') return false;
    return (
      (verdict.endsWith('Children') || visitChildren(visual)) &&
      (verdict.includes('Self') || visitSelf(visual))
    );
  }
}
