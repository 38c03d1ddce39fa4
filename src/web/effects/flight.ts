import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import type { Box, Deformation } from '../../effects/deformation.js';
import { EffectView, frontLights } from '../../effects/effect-view.js';
import { Sheet } from '../../effects/sheet.js';
import { Rect } from '../../math/index.js';
import { capture } from './capture.js';
import { Overlay, type OverlayOptions } from './overlay.js';
import { boxOf } from './page-boxes.js';

/** What an effect does to the page. */
export interface Act {
  /** The element that is there at progress 0, and for a transition the one at 1. */
  readonly faces: readonly HTMLElement[];
  /** One for each face. `box` is where the effect takes place in the window. */
  deformations(box: Box): readonly Deformation[];
  /** Has that face laid out and visible, so that it can be captured. */
  present(face: number): void;
  /** Leaves the page as it is to be at that end. */
  settle(end: 0 | 1): void;
}

/** The time during which an overlay stands in for elements. */
export class Flight {
  private overlay: Overlay | undefined;
  private sheets: Sheet[] = [];
  private readonly hidings: Animation[] = [];
  private anchor: { element: HTMLElement; x: number; y: number } | undefined;
  private isOver = false;

  constructor(
    private readonly act: Act,
    private readonly options: OverlayOptions,
  ) {}

  /** Starts with the face that is showing, so that the overlay covers it before the other is touched. Rejects if it cannot. */
  async begin(from: 0 | 1, progress: () => number): Promise<void> {
    const { faces } = this.act;
    const order = faces.map((_, i) => i);
    if (from === 1) order.reverse();
    let stage: Box | undefined;
    for (const face of order) {
      const element = faces[face];
      const { opacity } = getComputedStyle(element);
      const isShowing = element.checkVisibility({ visibilityProperty: true });
      if (!isShowing && face === 0 && from === 0) throw new Error('the element is hidden');
      if (!isShowing) this.hide(element);
      this.act.present(face);
      const own = boxOf(element);
      if (!own) throw new Error('the element has no box');
      const { bitmap, box } = await capture(element, { shadow: true, opacity });
      if (this.isOver) return;
      stage ??= own;
      const [x, y] = [own.x - stage.x, own.y - stage.y];
      this.anchor = { element, x, y };
      const covered = { ...box, x: x + box.x, y: y + box.y };
      this.sheets.push(new Sheet(new ImageBrush(bitmap), covered, stage, this.act.deformations(stage)[face]));
      await this.cover(stage, face === order.at(-1) ? progress : () => from);
      this.hide(element);
    }
  }

  /** False if the element has gone. */
  async show(progress: number): Promise<boolean> {
    if (!this.follow(this.overlay)) return false;
    for (const sheet of this.sheets) sheet.show(progress);
    await this.overlay?.draw();
    return true;
  }

  end(): void {
    this.isOver = true;
    this.overlay?.remove();
    for (const hiding of this.hidings) hiding.cancel();
  }

  private follow(overlay: Overlay | undefined): boolean {
    const { anchor } = this;
    const box = anchor && boxOf(anchor.element);
    if (box) overlay?.moveTo({ x: box.x - anchor.x, y: box.y - anchor.y });
    return box !== undefined;
  }

  /** Puts up an overlay with the sheets made so far, in place of the last one. */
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
      if (this.isOver || !this.follow(overlay)) throw new Error('the effect has ended');
    } catch (error) {
      overlay.remove();
      throw error;
    }
    this.overlay?.remove();
    this.overlay = overlay;
    overlay.reveal();
  }

  /** An animation hides it without touching its styles or starting its transitions, and it keeps the focus. */
  private hide(element: HTMLElement): void {
    if (!this.isOver)
      this.hidings.push(element.animate({ opacity: [0, 0] }, { duration: 0, fill: 'forwards' }));
  }
}
