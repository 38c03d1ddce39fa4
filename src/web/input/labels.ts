import { InputError } from '../../diagnostics/input-error.js';
import { Point, Point3D, Vector3D } from '../../math/index.js';
import { nearestHit, takesInput } from '../../scene/hit-testing/index.js';
import { Visual3D } from '../../scene/visuals.js';
import type { UIElement } from '../../ui/core/ui-element.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import { viewportPoint, viewportRay } from '../../ui/core/viewport-picking.js';
import { pointsInPicture, viewportOf } from '../../ui/input/positions.js';
import { Scene } from '../../xaml/scene.js';
import type { Presenter } from '../presenter.js';
import { someVisual } from './input-needs.js';

/**
 * A label is not occluded by a surface within this share of its distance, so that a rounded position on a surface is
 * visible.
 */
const DEPTH_TOLERANCE = 0.01;

interface Placement {
  readonly at?: Point;
  readonly state: 'visible' | 'occluded' | 'hidden';
}

function firstViewportIn(root: UIElement | undefined): Viewport3D | undefined {
  let found: Viewport3D | undefined;
  someVisual(root, (node) => node instanceof Viewport3D && Boolean((found = node)));
  return found;
}

function anchorNamed(name: string, { source }: Presenter): Visual3D | Viewport3D {
  const found = source instanceof Scene ? source.findName(name) : undefined;
  if (found instanceof Visual3D || found instanceof Viewport3D) return found;
  throw new InputError(`${name} is not a Visual3D or a Viewport3D`);
}

function placementOf(
  { position = '', normal, anchor: name }: DOMStringMap,
  presenter: Presenter,
  first: Viewport3D | undefined,
): Placement {
  const anchor = name ? anchorNamed(name, presenter) : first;
  const viewport = anchor && viewportOf(anchor);
  const toWorld = anchor instanceof Visual3D ? anchor.transformToAncestor().value : undefined;
  const point = toWorld?.transform(Point3D.from(position)) ?? Point3D.from(position);
  const seen = viewport?.isVisible ? viewportPoint(viewport, point) : undefined;
  const local = seen && new Point(seen.x, seen.y);
  const ray =
    viewport && local && viewport.viewRect.contains(local) ? viewportRay(viewport, local) : undefined;
  const distance = ray ? Vector3D.dotProduct(point.subtract(ray.origin), ray.direction) : -1;
  if (!viewport || !local || !ray || distance < 0 || distance > ray.length) return { state: 'hidden' };
  const facing = normal
    ? (toWorld?.transformNormal(Vector3D.from(normal)) ?? Vector3D.from(normal))
    : undefined;
  const isOccluded = facing
    ? Vector3D.dotProduct(facing, ray.direction) > 0
    : (nearestHit(viewport, ray, { filter: takesInput })?.distance ?? Infinity) <
      distance * (1 - DEPTH_TOLERANCE);
  const at = pointsInPicture(viewport, [local]).at(0);
  return { at, state: !at ? 'hidden' : isOccluded ? 'occluded' : 'visible' };
}

/** Keeps the children that have a `data-position` over those points of the scene. */
export class Labels {
  /** The last error of each label, so that an error is reported once and not for every picture. */
  private readonly reported = new WeakMap<Element, string>();

  constructor(
    private readonly host: HTMLElement,
    private readonly presenter: Presenter,
  ) {
    const attributeFilter = ['data-position', 'data-normal', 'data-anchor'];
    new MutationObserver(() => this.place()).observe(host, { subtree: true, attributeFilter });
  }

  place(): void {
    if (!this.presenter.root) return;
    const labels = this.host.querySelectorAll<HTMLElement>(':scope > [data-position]');
    const first = labels.length > 0 ? firstViewportIn(this.presenter.root) : undefined;
    for (const label of labels) {
      const { at, state } = this.tryToPlace(label, first);
      if (label.dataset.state !== state) label.dataset.state = state;
      if (at) Object.assign(label.style, { left: `${at.x}px`, top: `${at.y}px` });
    }
  }

  private tryToPlace(label: HTMLElement, first: Viewport3D | undefined): Placement {
    try {
      return placementOf(label.dataset, this.presenter, first);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = `a label cannot be pinned: ${error.reason}`;
      if (this.reported.get(label) !== message)
        this.host.dispatchEvent(new ErrorEvent('error', { error, message }));
      this.reported.set(label, message);
      return { state: 'hidden' };
    }
  }
}
