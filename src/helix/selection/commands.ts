import { InputError } from '../../diagnostics/index.js';
import type { Point, Rect } from '../../math/index.js';
import type { Brush } from '../../paint/brushes/brush.js';
import type { Model3D, Visual3D } from '../../scene/index.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import type { PointerEventArgs } from '../../ui/input/events.js';
import { followDrag } from '../helpers/drag.js';
import type { RectangleHitResult, SelectionHitMode } from '../helpers/rectangle-hits.js';
import { Viewport3DHelper } from '../helpers/viewport-helper.js';
import { adorn, rectangleMark, rectBetween } from '../viewport/adorners.js';

/**
 * The result of a selection. The two lists are parallel, so a visual is listed once for each of its selected models.
 */
export class SelectedEventArgs {
  readonly selectedModels: Model3D[];
  readonly selectedVisuals: Visual3D[];

  /** @internal */
  constructor(
    hits: readonly RectangleHitResult[],
    readonly areSortedByDistanceAscending: boolean,
  ) {
    this.selectedModels = hits.map(({ model }) => model);
    this.selectedVisuals = hits.map(({ visual }) => visual);
  }
}

/** What lies under a point, nearest first. */
export class SelectedByPointEventArgs extends SelectedEventArgs {
  readonly position: Point;

  /** @internal */
  constructor(viewport: Viewport3D, position: Point) {
    super(Viewport3DHelper.findHits(viewport, position), true);
    this.position = position;
  }
}

/** What lies in a rectangle. */
export class SelectedByRectangleEventArgs extends SelectedEventArgs {
  readonly rectangle: Rect;

  /** @internal */
  constructor(viewport: Viewport3D, rectangle: Rect, mode: SelectionHitMode) {
    super(Viewport3DHelper.findHits(viewport, rectangle, mode), false);
    this.rectangle = rectangle;
  }
}

type SelectionHandler = (sender: Viewport3D, args: SelectedEventArgs) => unknown;

/**
 * A command that selects with the mouse, and tells its handlers what was selected.
 * @example
 * const view = new HelixViewport3D();
 * const select = new PointSelectionCommand(view, (sender, e) => console.log(e.selectedModels));
 * view.inputBindings.add(new MouseBinding(select, 'LeftClick'));
 */
export abstract class SelectionCommand {
  /** Whether a rectangle selects the models that it touches, or only the models wholly inside it. */
  selectionHitMode: SelectionHitMode = 'Touch';
  private readonly handlers: readonly (SelectionHandler | null)[];

  constructor(
    protected readonly viewport: Viewport3D,
    ...handlers: (SelectionHandler | null)[]
  ) {
    this.handlers = handlers;
  }

  canExecute(): boolean {
    return true;
  }

  /** Starts a selection. A MouseBinding passes the MouseDown event; a handler of your own must pass it too. */
  execute(_parameter?: unknown, event?: PointerEventArgs): void {
    if (!event?.getPosition)
      throw new InputError('a selection command needs a mouse event', {
        wayOut: 'Put the command in a MouseBinding, or call execute(null, event) in a MouseDown handler.',
      });
    this.start(event);
  }

  protected abstract start(event: PointerEventArgs): void;

  protected report(args: SelectedEventArgs): void {
    for (const handler of this.handlers) handler?.(this.viewport, args);
  }
}

/** Selects everything under the pointer when the button goes down. */
export class PointSelectionCommand extends SelectionCommand {
  protected start(event: PointerEventArgs): void {
    this.report(new SelectedByPointEventArgs(this.viewport, event.getPosition(this.viewport)));
  }
}

/** Selects what is in the rectangle that the user drags. */
export class RectangleSelectionCommand extends SelectionCommand {
  fillRectangleBrush: Brush | null = null;

  protected start(event: PointerEventArgs): void {
    const { viewport } = this;
    const start = event.getPosition(viewport);
    followDrag(viewport, event, {
      move: (at) => adorn(viewport, rectangleMark(rectBetween(start, at), this.fillRectangleBrush)),
      end: (at) => {
        adorn(viewport);
        if (at) this.complete(start, at);
      },
    });
  }

  /** As in Helix, a click on a model is left to a PointSelectionCommand, and a click on nothing selects nothing. */
  protected complete(start: Point, end: Point): void {
    const args = new SelectedByRectangleEventArgs(
      this.viewport,
      rectBetween(start, end),
      this.selectionHitMode,
    );
    if (!start.equals(end) || args.selectedModels.length === 0) this.report(args);
  }
}

/** Selects by point on a click, and by rectangle on a drag. */
export class CombinedSelectionCommand extends RectangleSelectionCommand {
  /** Makes a drag to the right select what is inside, and a drag to the left what is touched. */
  allowAutoSetSelectionHitMode = true;

  protected override complete(start: Point, end: Point): void {
    if (this.allowAutoSetSelectionHitMode) this.selectionHitMode = start.x < end.x ? 'Inside' : 'Touch';
    if (start.equals(end)) this.report(new SelectedByPointEventArgs(this.viewport, start));
    else super.complete(start, end);
  }
}
