import type { Box } from '../../effects/deformation.js';
import type { EffectView } from '../../effects/effect-view.js';
import { Rect } from '../../math/index.js';
import { Presenter, type PresenterOptions } from '../presenter.js';
import { snapped } from './dom.js';

export type OverlayOptions = Pick<PresenterOptions, 'backend' | 'aliased'>;

/**
 * The ancestors that scroll or clip an element. An absolutely positioned canvas escapes their clip unless they are
 * positioned, so the overlay clips itself.
 */
function clippingAncestorsOf(element: Element): Element[] {
  const clippingAncestors = [];
  for (let node = element.parentElement; node && node !== document.body; node = node.parentElement) {
    if (getComputedStyle(node).overflow !== 'visible') clippingAncestors.push(node);
  }
  return clippingAncestors;
}

/** A canvas that shows an effect's view exactly over an element, and lets the pointer through. */
export class Overlay {
  private readonly presenter: Presenter;
  private readonly clippingAncestors: readonly Element[];
  private area = Rect.empty;
  private offset = [0, 0];

  /** With `after`, the canvas is stacked just above that element. Otherwise the canvas is above the whole page. */
  constructor(options: OverlayOptions, after?: Element) {
    this.presenter = new Presenter({ backend: options.backend, aliased: options.aliased });
    this.clippingAncestors = after ? clippingAncestorsOf(after) : [];
    const { canvas } = this;
    canvas.dataset.viewport3dOverlay = '';
    canvas.ariaHidden = 'true';
    canvas.style.cssText = `all:initial;display:block;overflow:clip;contain:size;pointer-events:none;opacity:0;left:0;top:0;position:${after ? 'absolute' : 'fixed'}`;
    if (after) {
      const { zIndex, position, borderRadius } = getComputedStyle(after);
      Object.assign(canvas.style, { zIndex, borderRadius }, position === 'fixed' && { position });
      after.after(canvas);
    } else {
      canvas.popover = 'manual';
      document.documentElement.append(canvas);
      canvas.showPopover();
    }
  }

  get canvas(): HTMLCanvasElement {
    return this.presenter.canvas;
  }

  /** `area` is what the canvas is to cover, in the element's coordinates. Resolves when the picture is ready to reveal. */
  async show(view: EffectView, area: Box): Promise<void> {
    const [x, y, right, bottom] = [area.x, area.y, area.x + area.width, area.y + area.height].map(snapped);
    this.area = Rect.fromEdges(x, y, right, bottom);
    Object.assign(this.canvas.style, { width: `${right - x}px`, height: `${bottom - y}px` });
    view.viewport = new Rect(-x, -y, view.viewport.width, view.viewport.height);
    // A canvas that is off screen is drawn only when asked.
    await Promise.all([this.presenter.show(view), this.presenter.draw()]);
  }

  /** Moves the canvas so that the element's top left corner is at a point of the window. */
  moveTo({ x, y }: Pick<Box, 'x' | 'y'>): void {
    const now = this.canvas.getBoundingClientRect();
    const [right, down] = [x + this.area.x - now.x, y + this.area.y - now.y];
    if (this.clippingAncestors.length)
      this.clipAround(new Rect(now.x + right, now.y + down, now.width, now.height));
    if (Math.abs(right) + Math.abs(down) < 0.02) return;
    this.offset = [this.offset[0] + right, this.offset[1] + down];
    Object.assign(this.canvas.style, { left: `${this.offset[0]}px`, top: `${this.offset[1]}px` });
  }

  reveal(): void {
    this.canvas.style.opacity = '1';
  }

  draw(): Promise<void> {
    return this.presenter.draw();
  }

  remove(): void {
    this.presenter.dispose();
    this.canvas.remove();
  }

  private clipAround(own: Rect): void {
    const boxes = this.clippingAncestors.map((clipper) => clipper.getBoundingClientRect());
    const inset = (depth: (box: DOMRect) => number): string => `${Math.max(...boxes.map(depth))}px`;
    const sides = [
      inset(({ top }) => top - own.y),
      inset(({ right }) => own.right - right),
      inset(({ bottom }) => own.bottom - bottom),
      inset(({ left }) => left - own.x),
    ];
    this.canvas.style.clipPath = `inset(${sides.join(' ')} round ${getComputedStyle(this.clippingAncestors[0]).borderRadius})`;
  }
}
