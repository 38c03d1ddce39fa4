import { Point } from '../../math/index.js';
import type { RayHit } from '../../scene/hit-testing/index.js';
import type { GeometryModel3D } from '../../scene/models.js';
import type { UIElement } from '../../ui/core/ui-element.js';
import { pointerTargetAt } from '../../ui/input/positions.js';

/** The event `modelclick` or `modelhover` of `<viewport-3d>`. It tells what is under the pointer. */
export class ModelEvent extends MouseEvent {
  /** The ray is cast only when a listener asks, so that hovering costs nothing in a page that does not listen. */
  private result: RayHit | null | (() => RayHit | null);

  /** @internal `root` is undefined if the pointer has left the picture. */
  constructor(
    type: 'modelclick' | 'modelhover',
    cause: PointerEvent,
    root: UIElement | undefined,
    at: Point,
  ) {
    // The DOM takes the position, the buttons, the modifier keys and `bubbles` from the other event.
    super(type, cause);
    this.result = () => (root && pointerTargetAt(root, at).hit) ?? null;
  }

  /** The nearest triangle under the pointer, with its `worldPoint` and `normal`, or null. */
  get hit(): RayHit | null {
    if (typeof this.result === 'function') this.result = this.result();
    return this.result;
  }

  /** The model under the pointer, or null. */
  get model(): GeometryModel3D | null {
    return this.hit?.modelHit ?? null;
  }

  /** The name of the model, or else of the nearest group or visual around it that has a name, or null. */
  get name(): string | null {
    return this.hit?.path.find(({ name }) => name)?.name ?? null;
  }
}

/** Fires `modelclick` for a click on a model, and `modelhover` for any other pointer event. */
export function fireModelEvent(
  element: HTMLElement,
  root: UIElement,
  cause: PointerEvent,
  [x, y]: number[],
): void {
  const isClick = cause.type === 'pointerup';
  const shown = cause.type === 'pointerout' ? undefined : root;
  const event = new ModelEvent(isClick ? 'modelclick' : 'modelhover', cause, shown, new Point(x, y));
  if (!isClick || event.hit) element.dispatchEvent(event);
}
