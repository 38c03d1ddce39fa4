import { optionalBrush } from '../../paint/brushes/brush.js';
import { optionalGeometry } from '../../paint/drawing/geometry.js';
import type { HostedVisual } from '../../paint/brushes/hosted-visual.js';
import { matrixOf, optionalTransform, Transform } from '../../paint/brushes/transforms.js';
import { Matrix, Point, Rect, Size, type SizeLike, Vector } from '../../math/index.js';
import { type Affects, snapshotVersion } from '../../properties/changeable.js';
import {
  attached,
  boolean,
  declareClass,
  DependencyObject,
  double,
  property,
} from '../../properties/index.js';
import { type GeneralTransform2DTo3D, transformTo3D } from '../../scene/space-transforms.js';
import { visibility } from '../../scene/ui-elements-3d.js';
import { notAnAncestor } from '../../scene/visual-tree.js';
import { Visual3D } from '../../scene/visuals.js';
import { boundsOf } from './drawn-bounds.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { hitTestElements } from './hit-test.js';
import { currentPass, DEEPEST, inNewPass, type LayoutPass, tooDeep } from './layout-pass.js';
import { ANY_SIZE, NO_SIZE, rectOf } from './layout-values.js';
import { recordElement } from './record-element.js';

/** A rectangle outside which an element is not drawn, in a space that `toLocal` takes to the element's own. */
export interface LayoutClip {
  readonly rect: Rect;
  readonly toLocal?: Matrix;
}

/** A binding to ActualWidth can change the layout that set it. Layout repeats until it settles, up to this many times. */
const MAX_PASSES = 12;

const inputState = () => property(boolean, false, { affects: 'nothing', readOnly: true });

/** Anything in the 2D tree. Layout has two stages, as in WPF: `measure` asks for a size, `arrange` gives a place. */
export abstract class UIElement
  extends declareClass(
    'UIElement',
    DependencyObject,
    {
      visibility: property(visibility, 'Visible', { affects: 'layout' }),
      opacity: property(double, 1),
      opacityMask: property(optionalBrush, null),
      clip: property(optionalGeometry, null),
      clipToBounds: property(boolean, false, { affects: 'layout' }),
      renderTransform: property(optionalTransform, Transform.identity),
      /** Where the render transform's origin is, as a share of the element's size. */
      renderTransformOrigin: property(Point, [0, 0]),
      snapsToDevicePixels: attached(
        'UIElement',
        'snapsToDevicePixels',
        property(boolean, false, { inherits: true }),
      ),
      isEnabled: attached('UIElement', 'isEnabled', property(boolean, true, { inherits: true })),
      isHitTestVisible: property(boolean, true, { affects: 'nothing' }),
      focusable: property(boolean, false, { affects: 'nothing' }),
      isMouseOver: inputState(),
      isFocused: inputState(),
      isKeyboardFocused: inputState(),
      isKeyboardFocusWithin: inputState(),
    },
    { abstract: true },
  )
  implements HostedVisual
{
  /** The size that the element asked for when it was last measured, margin included. */
  desiredSize = NO_SIZE;
  renderSize = NO_SIZE;
  /** Where layout put the element in its visual parent. */
  visualOffset = new Vector();
  layoutClips: readonly LayoutClip[] = [];
  /** The version of the latest change to the element itself, not counting changes to objects that it holds. */
  changedItselfAt = 0;
  private measured: { pass: LayoutPass; available: Size; by: UIElement | undefined } | undefined = undefined;
  private stopWatchingContext: (() => void) | undefined = undefined;
  private laidOut: { at: number; size: Size | undefined; scale: number } | undefined = undefined;

  /** The child elements in drawing order. */
  get visualChildren(): readonly UIElement[] {
    return [];
  }

  /** The visual children that are drawn normally. An effect such as Genie draws the others itself. */
  get drawnChildren(): readonly UIElement[] {
    return this.visualChildren;
  }

  get hitChildren(): readonly UIElement[] {
    return this.drawnChildren;
  }

  get visualParent(): UIElement | undefined {
    return [this.measured?.by, this.parent].find(
      (candidate): candidate is UIElement =>
        candidate instanceof UIElement && candidate.visualChildren.includes(this),
    );
  }

  get isVisible(): boolean {
    return this.visibility === 'Visible' && (this.visualParent?.isVisible ?? true);
  }

  /** The matrix from the element's coordinates to its visual parent's. */
  get visualMatrix(): Matrix {
    const { renderTransformOrigin: origin, renderSize, visualOffset } = this;
    const transform = matrixOf(this.renderTransform).about(
      origin.x * renderSize.width,
      origin.y * renderSize.height,
    );
    return this.layoutMatrix.append(transform).translate(visualOffset.x, visualOffset.y);
  }

  /** An extra transform from the children's coordinates to the element's own, such as a Viewbox's scale. */
  get childrenMatrix(): Matrix {
    return Matrix.identity;
  }

  protected get layoutMatrix(): Matrix {
    return Matrix.identity;
  }

  protected override get hasOneParent(): boolean {
    return true;
  }

  override touch(affects: Affects): void {
    super.touch(affects);
    if (affects !== 'nothing') this.changedItselfAt = this.version;
  }

  /**
   * The matrix from the element's coordinates to an ancestor's or, with no ancestor, to the picture's. Lay the tree out
   * first.
   */
  transformToAncestor(ancestor?: UIElement): Matrix;
  /** The transform from an element on a Viewport2DVisual3D to that visual, or to a visual that contains it. */
  transformToAncestor(ancestor: Visual3D): GeneralTransform2DTo3D;
  transformToAncestor(ancestor?: UIElement | Visual3D): Matrix | GeneralTransform2DTo3D {
    if (ancestor instanceof Visual3D) return transformTo3D(this, ancestor);
    let matrix = Matrix.identity;
    let element = this as UIElement | undefined;
    while (element && element !== ancestor) {
      matrix = matrix.append(element.visualMatrix);
      element = element.visualParent;
      if (element) matrix = matrix.append(element.childrenMatrix);
    }
    if (ancestor && !element) throw notAnAncestor(ancestor, this);
    return matrix;
  }

  /**
   * Lays the element out as a root, in the given size or else its desired size. If nothing has changed, this costs
   * nothing.
   */
  layOut(size?: SizeLike, scale = 1): void {
    const given = size === undefined ? undefined : Size.from(size);
    for (let round = 0; round < MAX_PASSES && !this.isLaidOut(given, scale); round++) {
      const at = snapshotVersion();
      inNewPass(scale, () => {
        this.measure(given ?? ANY_SIZE);
        this.arrange(rectOf(given ?? this.desiredSize));
      });
      this.laidOut = { at, size: given, scale };
    }
  }

  measure(available: Size): void {
    const pass = currentPass();
    if (!pass) {
      inNewPass(1, () => this.measure(available));
      return;
    }
    if (this.measured?.pass === pass && this.measured.available.equals(available)) return;
    this.measured = { pass, available, by: pass.path.at(-1) };
    if (pass.path.push(this) > DEEPEST) throw tooDeep(pass);
    this.prepare();
    this.desiredSize = this.visibility === 'Collapsed' ? NO_SIZE : this.measureCore(available);
    pass.path.pop();
  }

  arrange(slot: Rect): void {
    const pass = currentPass();
    if (!pass) {
      inNewPass(1, () => this.arrange(slot));
      return;
    }
    if (!this.measured) this.measure(new Size(slot.width, slot.height));
    const { renderSize, visualOffset } = this;
    pass.path.push(this);
    if (this.visibility === 'Collapsed') this.renderSize = NO_SIZE;
    else this.arrangeCore(slot);
    pass.path.pop();
    // A VisualBrush must repaint the element even if only its parent caused the new size or place.
    if (!renderSize.equals(this.renderSize) || !visualOffset.equals(this.visualOffset)) this.touch('values');
  }

  /** Draws the element and its descendants, in the visual parent's coordinates. */
  record(context: DrawingContext): void {
    recordElement(this, context);
  }

  /** Draws the content beneath the element's children, in the element's coordinates. */
  onRender?(context: DrawingContext): void;

  /** Draws the content above the element's children. */
  onRenderAbove?(context: DrawingContext): void;

  /** Whether `onRender` draws anything at that point. */
  containsPoint?(point: Point): boolean;

  hostedBounds(layOut: boolean): Rect {
    // Inherited values can change the element's look without a change to the element itself.
    this.stopWatchingContext ??= this.onContextChange(() => this.touch('layout'));
    if (layOut && !this.laidOut?.size && !this.visualParent) this.layOut();
    return boundsOf((context) => this.record(context));
  }

  hitTestHosted(point: Point): UIElement[] {
    return hitTestElements(this, point).map(({ element }) => element);
  }

  /** Called before each measure, even if the element is collapsed. */
  protected abstract prepare(): void;

  protected abstract measureCore(available: Size): Size;

  /** Sets `renderSize`, `visualOffset` and `layoutClips`. */
  protected abstract arrangeCore(slot: Rect): void;

  private isLaidOut(size: Size | undefined, scale: number): boolean {
    const last = this.laidOut;
    if (!last || last.scale !== scale || this.layoutVersion > last.at) return false;
    return size ? size.equals(last.size) : !last.size;
  }
}
