import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import type { Box, Deformation } from '../../effects/deformation.js';
import { EffectView, frontLights } from '../../effects/effect-view.js';
import { BENT_AT } from '../../effects/genie.js';
import { Sheet } from '../../effects/sheet.js';
import { Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { capture } from './capture.js';
import { Overlay, type OverlayOptions } from './overlay.js';
import { boxOf, isResized, overrideStyle, withoutTransitions } from './dom.js';
import { areaInside, clippingAncestorsOf, rectOf } from './layout.js';

/** Describes an effect: which elements it deforms, how, and what it does to the page at each end. */
export interface EffectDefinition {
  /** The element that is shown at progress 0 and, for a transition, the element that is shown at 1. */
  readonly faces: readonly HTMLElement[];
  /** Where the picture travels to, if it leaves the element's place: an element, or a box in the window. */
  readonly target?: Element | Box;
  /** Returns a deformation for each face. `target` is given from the top left corner of the effect's box. */
  deformations(box: Box, target: Box): readonly Deformation[];
  /** Makes a face visible and laid out, so that it can be captured. */
  present(face: number): void;
  /** Puts the page into the state that it has at progress 0 or 1. */
  settle(end: 0 | 1): void;
}

/** A face's picture, and the area that it covers in the stage's coordinates. */
interface Picture {
  readonly face: number;
  readonly brush: ImageBrush;
  readonly box: Box;
}

/** The face that is laid out during the effect. The overlay follows this face when the page scrolls or reflows. */
interface Anchor {
  readonly element: HTMLElement;
  /** The face's box, and the box of the first face (the stage), both as they were in the window when captured. */
  readonly box: Box;
  readonly stage: Box;
  readonly clipping: readonly Element[];
}

const relativeTo = (origin: Box, { x, y, width, height }: Box): Rect =>
  new Rect(x - origin.x, y - origin.y, width, height);

/** For one run of an effect, hides the effect's elements and shows their deformed snapshots in an overlay. */
export class SnapshotOverlay {
  private overlay: Overlay | undefined;
  private pictures: Picture[] = [];
  private anchor!: Anchor;
  private sheets: Sheet[] = [];
  /** The target for which the sheets were made, and the area that the overlay covers, in the stage's coordinates. */
  private covered = { target: '', area: '' };
  private sweptBounds = Rect.empty;
  private readonly hidden = new Map<HTMLElement, Animation>();
  private opacities: string[] = [];
  private order: number[] = [];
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
    this.opacities = faces.map((element) => getComputedStyle(element).opacity);
    this.order = from ? [...faces.keys()].reverse() : [...faces.keys()];
    for (const face of this.order) {
      const isShowing = faces[face].checkVisibility({ visibilityProperty: true });
      if (!isShowing && face === 0 && from === 0) throw new Error('the element is hidden');
      if (!isShowing) this.hide(faces[face]);
      await this.captureFace(face);
      await this.draw(face === this.order.at(-1) ? progress() : from);
      this.hide(faces[face]);
    }
  }

  /** Draws the effect at a progress. Rejects if the element has left the page or the effect is out of sight. */
  async show(progress: number): Promise<void> {
    if (isResized(this.anchor.box, rectOf(this.anchor.element))) {
      this.pictures = [];
      for (const face of this.order) await this.captureFace(face);
    }
    await this.draw(progress);
  }

  end(): void {
    this.hasEnded = true;
    this.overlay?.remove();
    for (const animation of this.hidden.values()) animation.cancel();
  }

  private checkedBoxOf(element: Element): Box {
    const box = this.hasEnded ? undefined : boxOf(element);
    if (!box) throw new Error('the element has no box, or the effect has ended');
    return box;
  }

  /** The stage's present box in the window. */
  private get stage(): Box {
    const { element, box, stage } = this.anchor;
    const now = this.checkedBoxOf(element);
    return { ...stage, x: stage.x + now.x - box.x, y: stage.y + now.y - box.y };
  }

  /** The target's present box in the window. */
  private get target(): Rect | undefined {
    const { target } = this.effect;
    if (target instanceof Element) return rectOf(target);
    return target && new Rect(target.x, target.y, target.width, target.height);
  }

  private async captureFace(face: number): Promise<void> {
    if (this.hasEnded) throw new Error('the effect has ended');
    const { faces } = this.effect;
    const element = faces[face];
    const firstStage = this.pictures.length ? this.stage : undefined;
    withoutTransitions(faces, () => this.effect.present(face));
    const own = this.checkedBoxOf(element);
    const stage = firstStage ?? own;
    this.anchor = { element, box: own, stage, clipping: clippingAncestorsOf(element) };
    const { bitmap, box } = await capture(element, {
      overhang: true,
      style: { opacity: this.opacities[face] },
    });
    const inStage = new Rect(own.x - stage.x + box.x, own.y - stage.y + box.y, box.width, box.height);
    this.pictures.push({ face, brush: new ImageBrush(bitmap), box: inStage });
    this.covered = { target: '', area: '' };
  }

  /**
   * The part of the window in which the picture may show. Scrolling panels clip the picture as they clip the element,
   * but a panel's clip opens towards a target that lies outside the panel.
   */
  private clipAt(progress: number): Rect {
    const { target } = this;
    const closed = areaInside(this.anchor.clipping);
    if (!target || closed.isEmpty) return closed;
    const open = closed.union(target).intersect(areaInside([]));
    const share = clamp(progress / BENT_AT, 0, 1);
    const edge = (name: 'x' | 'y' | 'right' | 'bottom'): number =>
      closed[name] + share * (open[name] - closed[name]);
    return Rect.fromEdges(edge('x'), edge('y'), edge('right'), edge('bottom'));
  }

  /** Draws a frame. The sheets and the overlay are replaced if the target or the visible area has moved. */
  private async draw(progress: number): Promise<void> {
    const { stage } = this;
    const target = relativeTo(stage, this.target ?? stage);
    if (JSON.stringify(target) !== this.covered.target) {
      const deformations = this.effect.deformations(stage, target);
      this.sheets = this.pictures.map(
        ({ face, brush, box }) => new Sheet(brush, box, stage, deformations[face]),
      );
      this.sweptBounds = this.sheets.reduce((all, sheet) => all.union(sheet.sweptBounds()), Rect.empty);
      this.covered = { target: JSON.stringify(target), area: '' };
    }
    const clip = this.clipAt(1);
    const area = clip.isEmpty ? clip : this.sweptBounds.intersect(relativeTo(stage, clip));
    if (area.isEmpty) throw new Error('the effect is out of sight');
    for (const sheet of this.sheets) sheet.show(progress);
    if (this.overlay && JSON.stringify(area) === this.covered.area) {
      this.position(this.overlay, progress);
      await this.overlay.draw();
    } else await this.replaceOverlay(area, progress);
  }

  /** The old overlay stays until the new overlay has its picture, so that no frame is blank. */
  private async replaceOverlay(area: Rect, progress: number): Promise<void> {
    const { target } = this.effect;
    const destination = target instanceof Element ? target : target && document.documentElement;
    const overlay = new Overlay(this.options, {
      element: this.anchor.element,
      position: 'fixed',
      destination,
    });
    try {
      const models = [...frontLights(), ...this.sheets.map(({ model }) => model)];
      await overlay.show(new EffectView(this.anchor.stage, models), area);
      this.position(overlay, progress);
    } catch (error) {
      overlay.remove();
      throw error;
    }
    this.overlay?.remove();
    this.overlay = overlay;
    this.covered.area = JSON.stringify(area);
    overlay.reveal();
  }

  private position(overlay: Overlay, progress: number): void {
    overlay.moveTo(this.stage);
    const panel = this.anchor.clipping.at(0);
    if (panel) overlay.clipTo(this.clipAt(progress), getComputedStyle(panel).borderRadius);
  }

  private hide(element: HTMLElement): void {
    if (!this.hasEnded && !this.hidden.has(element))
      this.hidden.set(element, overrideStyle(element, { opacity: 0 }));
  }
}
