import type { Box } from '../../effects/deformation.js';
import type { EffectView } from '../../effects/effect-view.js';
import { Rect } from '../../math/index.js';
import { Presenter, type PresenterOptions } from '../presenter.js';
import { snapped } from './page-boxes.js';

export type OverlayOptions = Pick<PresenterOptions, 'backend' | 'aliased'>;

/** The elements that scroll or clip around one. A positioned canvas would escape those that are not positioned. */
function clippersOf(element: Element): Element[] {
  const clippers = [];
  for (let node = element.parentElement; node && node !== document.body; node = node.parentElement) {
    if (getComputedStyle(node).overflow !== 'visible') clippers.push(node);
  }
  return clippers;
}

/** A canvas that shows an effect's view exactly over a control, and lets the pointer through. */
export class Overlay {
  private readonly presenter: Presenter;
  private readonly clippers: readonly Element[];
  private area = Rect.empty;
  private offset = [0, 0];

  /** Given `after`, it stays with that element and under whatever covers it; otherwise it is above the whole page. */
  constructor(options: OverlayOptions, after?: Element) {
    this.presenter = new Presenter({ backend: options.backend, aliased: options.aliased });
    this.clippers = after ? clippersOf(after) : [];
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

  /** `area` is what the canvas is to cover, in the control's coordinates. Resolves when the picture is ready to reveal. */
  async show(view: EffectView, area: Box): Promise<void> {
    const [x, y, right, bottom] = [area.x, area.y, area.x + area.width, area.y + area.height].map(snapped);
    this.area = Rect.fromEdges(x, y, right, bottom);
    Object.assign(this.canvas.style, { width: `${right - x}px`, height: `${bottom - y}px` });
    view.viewport = new Rect(-x, -y, view.viewport.width, view.viewport.height);
    // A canvas that is off screen is drawn only when asked.
    await Promise.all([this.presenter.show(view), this.presenter.draw()]);
  }

  /** Puts the control's corner at that point of the window, whatever has scrolled or moved around the canvas. */
  moveTo({ x, y }: Pick<Box, 'x' | 'y'>): void {
    const now = this.canvas.getBoundingClientRect();
    const [right, down] = [x + this.area.x - now.x, y + this.area.y - now.y];
    if (this.clippers.length) this.clipAround(new Rect(now.x + right, now.y + down, now.width, now.height));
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
    const boxes = this.clippers.map((clipper) => clipper.getBoundingClientRect());
    const inset = (depth: (box: DOMRect) => number): string => `${Math.max(...boxes.map(depth))}px`;
    const sides = [
      inset(({ top }) => top - own.y),
      inset(({ right }) => own.right - right),
      inset(({ bottom }) => own.bottom - bottom),
      inset(({ left }) => left - own.x),
    ];
    this.canvas.style.clipPath = `inset(${sides.join(' ')} round ${getComputedStyle(this.clippers[0]).borderRadius})`;
  }
}
