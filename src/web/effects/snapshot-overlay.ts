import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import type { Box, Deformation } from '../../effects/deformation.js';
import { EffectView, frontLights } from '../../effects/effect-view.js';
import { Sheet } from '../../effects/sheet.js';
import { Rect } from '../../math/index.js';
import { capture } from './capture.js';
import { Overlay, type OverlayOptions } from './overlay.js';
import { boxOf } from './dom.js';

/** Describes an effect: which elements it deforms, how, and what it does to the page at each end. */
export interface EffectDefinition {
  /** The element that is shown at progress 0 and, for a transition, the element that is shown at 1. */
  readonly faces: readonly HTMLElement[];
  /** Returns a deformation for each face. `box` is where the effect takes place in the window. */
  deformations(box: Box): readonly Deformation[];
  /** Makes a face visible and laid out, so that it can be captured. */
  present(face: number): void;
  /** Puts the page into the state that it has at progress 0 or 1. */
  settle(end: 0 | 1): void;
}

/** For one run of an effect, hides the effect's elements and shows their deformed snapshots in an overlay. */
export class SnapshotOverlay {
  private overlay: Overlay | undefined;
  private sheets: Sheet[] = [];
  private readonly hidingAnimations: Animation[] = [];
  private anchor: { element: HTMLElement; x: number; y: number } | undefined;
  private hasEnded = false;

  constructor(
    private readonly effect: EffectDefinition,
    private readonly options: OverlayOptions,
  ) {}

  /**
   * Captures and covers each face. The visible face goes first, so that the user does not see the other being
   * prepared. Rejects if a face cannot be captured.
   */
  async begin(from: 0 | 1, progress: () => number): Promise<void> {
    const { faces } = this.effect;
    const order = faces.map((_, i) => i);
    if (from === 1) order.reverse();
    let stage: Box | undefined;
    for (const face of order) {
      const element = faces[face];
      const { opacity } = getComputedStyle(element);
      const isShowing = element.checkVisibility({ visibilityProperty: true });
      if (!isShowing && face === 0 && from === 0) throw new Error('the element is hidden');
      if (!isShowing) this.hide(element);
      this.effect.present(face);
      const own = boxOf(element);
      if (!own) throw new Error('the element has no box');
      const { bitmap, box } = await capture(element, { shadow: true, opacity });
      if (this.hasEnded) return;
      stage ??= own;
      const [x, y] = [own.x - stage.x, own.y - stage.y];
      this.anchor = { element, x, y };
      const covered = { ...box, x: x + box.x, y: y + box.y };
      this.sheets.push(
        new Sheet(new ImageBrush(bitmap), covered, stage, this.effect.deformations(stage)[face]),
      );
      await this.cover(stage, face === order.at(-1) ? progress : () => from);
      this.hide(element);
    }
  }

  /** Draws the effect at a progress. Returns false if the element has left the page. */
  async show(progress: number): Promise<boolean> {
    if (!this.moveToAnchor(this.overlay)) return false;
    for (const sheet of this.sheets) sheet.show(progress);
    await this.overlay?.draw();
    return true;
  }

  end(): void {
    this.hasEnded = true;
    this.overlay?.remove();
    for (const animation of this.hidingAnimations) animation.cancel();
  }

  private moveToAnchor(overlay: Overlay | undefined): boolean {
    const { anchor } = this;
    const box = anchor && boxOf(anchor.element);
    if (box) overlay?.moveTo({ x: box.x - anchor.x, y: box.y - anchor.y });
    return box !== undefined;
  }

  /** Replaces the overlay by a new one that shows all the sheets made so far. */
  private async cover(stage: Box, progress: () => number): Promise<void> {
    const near = new Rect(-stage.x, -stage.y, innerWidth, innerHeight).inflate(
      innerWidth / 2,
      innerHeight / 2,
    );
    const reach = this.sheets
      .reduce((all, sheet) => all.union(sheet.sweptBounds()), Rect.empty)
      .intersect(near);
    if (reach.isEmpty) throw new Error('the effect is far out of sight');
    for (const sheet of this.sheets) sheet.show(progress());
    const overlay = new Overlay(this.options);
    try {
      await overlay.show(
        new EffectView(stage, [...frontLights(), ...this.sheets.map(({ model }) => model)]),
        reach,
      );
      if (this.hasEnded || !this.moveToAnchor(overlay)) throw new Error('the effect has ended');
    } catch (error) {
      overlay.remove();
      throw error;
    }
    this.overlay?.remove();
    this.overlay = overlay;
    overlay.reveal();
  }

  /** Hides an element with a Web Animation, which leaves its styles, transitions and focus alone. */
  private hide(element: HTMLElement): void {
    if (!this.hasEnded)
      this.hidingAnimations.push(element.animate({ opacity: [0, 0] }, { duration: 0, fill: 'forwards' }));
  }
}
