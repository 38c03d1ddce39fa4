// The 2D elements of the effects that are driven by a Progress property. At rest, each draws its child directly.
import { Rect } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import { declareClass, double, enumeration, instanceOf, nullable, property } from '../properties/index.js';
import { Decorator, Grid, UIElement } from '../ui/core/index.js';
import { rectOf } from '../ui/core/layout-values.js';
import type { DrawingContext } from '../paint/painter/drawing-context.js';
import { type Deformation, DIRECTIONS } from './deformation.js';
import { EffectView, frontLights } from './effect-view.js';
import { directionTowards, genieDeformation } from './genie.js';
import { brushOf, Memo } from './hosting.js';
import { Sheet } from './sheet.js';
import { cubeDeformations, flipDeformations, type Transition } from './turns.js';

const direction = enumeration('Direction', DIRECTIONS);

type CachedView = Memo<{ view: EffectView; sheets: Sheet[] }>;

/** Draws the host's children on deformed meshes. The meshes are rebuilt when the `settings` text changes. */
function drawSheets(
  context: DrawingContext,
  host: UIElement & { progress: number },
  cachedView: CachedView,
  settings: string,
  deformations: readonly Deformation[],
): void {
  const box = rectOf(host.renderSize);
  if (box.width * box.height === 0) return;
  const faces = host.visualChildren.slice(0, deformations.length);
  const { view, sheets } = cachedView.get([`${String(box)} ${settings}`, ...faces], () => {
    const made = faces.map((face, i) => new Sheet(brushOf(host, face), box, box, deformations[i]));
    return { sheets: made, view: new EffectView(box, [...frontLights(), ...made.map(({ model }) => model)]) };
  });
  for (const sheet of sheets) sheet.show(clamp(host.progress, 0, 1));
  context.drawViewport(view, box);
}

/** Sucks its child into a target, as the Mac minimises a window. */
export class Genie extends declareClass('Genie', Decorator, {
  /** 0 is at rest, and 1 is gone. */
  progress: property(double, 0),
  /**
   * The element to go into. With neither this nor `targetRect`, the child goes to the bottom middle of the window.
   */
  target: property(nullable(instanceOf(UIElement)), null, { link: 'none' }),
  /** The area to go into, in this element's own coordinates. */
  targetRect: property(Rect, Rect.empty),
  /** The direction in which the child moves. By default it moves towards the target. */
  direction: property(nullable(direction), null),
}) {
  private readonly cachedView: CachedView = new Memo();

  override get drawnChildren(): readonly UIElement[] {
    return this.progress > 0 ? [] : this.visualChildren;
  }

  override onRenderAbove(context: DrawingContext): void {
    if (!(this.progress > 0 && this.progress < 1)) return;
    const target = this.targetBox();
    const towards = this.direction ?? directionTowards(target, this.renderSize);
    drawSheets(context, this, this.cachedView, `${String(target)} ${towards}`, [
      genieDeformation(target, towards),
    ]);
  }

  private targetBox(): Rect {
    if (!this.target && !this.targetRect.isEmpty) return this.targetRect;
    let root = this as UIElement;
    while (root.visualParent) root = root.visualParent;
    const { width, height } = root.renderSize;
    const inPicture = this.target
      ? this.target.transformToAncestor().transformBounds(rectOf(this.target.renderSize))
      : root.visualMatrix.transformBounds(new Rect(0.46 * width, height, 0.08 * width, 0));
    return this.transformToAncestor().inverse?.transformBounds(inPicture) ?? inPicture;
  }
}

/** Shows its first child at Progress 0 and its second at 1. */
abstract class Turn extends declareClass(
  'Turn',
  Grid,
  {
    progress: property(double, 0),
    /** The direction in which the visible face moves. */
    direction: property(direction, 'left'),
  },
  { abstract: true },
) {
  private readonly cachedView: CachedView = new Memo();

  protected abstract get transition(): Transition;

  override get drawnChildren(): readonly UIElement[] {
    const { progress, visualChildren } = this;
    return progress >= 1 ? visualChildren.slice(1, 2) : progress > 0 ? [] : visualChildren.slice(0, 1);
  }

  override onRenderAbove(context: DrawingContext): void {
    if (this.progress > 0 && this.progress < 1)
      drawSheets(context, this, this.cachedView, this.direction, this.transition);
  }
}

/** Turns over like a card, from its first child to its second. */
export class Flip extends declareClass('Flip', Turn, {}) {
  protected get transition(): Transition {
    return flipDeformations(this.direction);
  }
}

/** Turns like a box, from its first child to its second. */
export class CubeTurn extends declareClass('CubeTurn', Turn, {}) {
  protected get transition(): Transition {
    return cubeDeformations(this.direction);
  }
}
