import type { Box } from '../../effects/deformation.js';
import type { EffectView } from '../../effects/effect-view.js';
import { Rect } from '../../math/index.js';
import { Presenter, type PresenterOptions } from '../presenter.js';
import { snappedRect } from './dom.js';
import { linearTransformOf } from './layout.js';
import { insertAtLevelOf } from './placement.js';

export type OverlayOptions = Pick<PresenterOptions, 'backend' | 'aliased'>;

interface Placement {
  /** The element whose place in the painting order the canvas takes. */
  readonly element: Element;
  /** An absolute canvas scrolls with the page without lag. A fixed canvas can leave a scrolling panel. */
  readonly position: 'absolute' | 'fixed';
  /** An element that the canvas must be able to reach. */
  readonly destination?: Element;
}

/** A canvas that shows an effect's view exactly over an element, and lets the pointer through. */
export class Overlay {
  private readonly presenter: Presenter;
  /** Converts a distance in the window to the canvas's own coordinates, which its ancestors may have transformed. */
  private readonly fromWindow: DOMMatrix;
  private area = Rect.empty;
  private offset = [0, 0];

  constructor(options: OverlayOptions, { element, position, destination }: Placement) {
    this.presenter = new Presenter({ backend: options.backend, aliased: options.aliased });
    const { canvas } = this;
    canvas.dataset.viewport3dOverlay = '';
    canvas.ariaHidden = 'true';
    canvas.style.cssText = `all:initial;display:block;overflow:clip;contain:size;pointer-events:none;opacity:0;left:0;top:0;width:0;height:0;transform-origin:0 0;position:${position}`;
    insertAtLevelOf(canvas, element, destination);
    this.fromWindow = linearTransformOf(canvas).inverse();
    if (!this.fromWindow.isIdentity) canvas.style.transform = String(this.fromWindow);
  }

  get canvas(): HTMLCanvasElement {
    return this.presenter.canvas;
  }

  /** `area` is what the canvas is to cover, in the element's coordinates. Resolves when the picture is ready to reveal. */
  async show(view: EffectView, area: Box): Promise<void> {
    const { x, y, width, height } = (this.area = snappedRect(area));
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    view.viewport = new Rect(-x, -y, view.viewport.width, view.viewport.height);
    // A canvas that is off screen is drawn only when asked.
    await Promise.all([this.presenter.show(view), this.presenter.draw()]);
  }

  /** Moves the canvas so that the element's top left corner is at a point of the window. */
  moveTo({ x, y }: Pick<Box, 'x' | 'y'>): void {
    const now = this.canvas.getBoundingClientRect();
    const step = this.fromWindow.transformPoint({ x: x + this.area.x - now.x, y: y + this.area.y - now.y });
    if (Math.abs(step.x) + Math.abs(step.y) < 0.02) return;
    this.offset = [this.offset[0] + step.x, this.offset[1] + step.y];
    const [left, top] = this.offset.map((length) => `${length}px`);
    // A browser rounds `left` and `top` before it applies an ancestor's scale, which would blur the canvas.
    Object.assign(
      this.canvas.style,
      this.fromWindow.isIdentity ? { left, top } : { translate: `${left} ${top}` },
    );
  }

  /** Shows only the part of the canvas that is inside an area of the window. */
  clipTo(area: Rect, borderRadius = '0'): void {
    const { top, right, bottom, left } = this.canvas.getBoundingClientRect();
    const insets = [area.y - top, right - area.right, bottom - area.bottom, area.x - left];
    this.canvas.style.clipPath = area.isEmpty
      ? 'inset(50%)'
      : `inset(${insets.join('px ')}px round ${borderRadius})`;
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
}
