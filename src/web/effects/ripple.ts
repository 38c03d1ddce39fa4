import type { Box } from '../../effects/deformation.js';
import { checkDrop, type Drop, Wake } from '../../effects/drops.js';
import type { WaterOptions } from '../../effects/water-settings.js';
import { type RefractionOptions, WaterSurface } from '../../effects/water-surface.js';
import { Water } from '../../effects/water.js';
import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import { LivePicture } from './live-picture.js';
import { nextFrame } from './next-frame.js';
import { Overlay, type OverlayOptions } from './overlay.js';
import { boxOf, snapped } from './page-boxes.js';

export interface RippleOptions extends WaterOptions, RefractionOptions, Pick<OverlayOptions, 'backend'> {
  /** Whether the pointer disturbs the water. Default true. */
  readonly pointer?: boolean;
}

/** A longer gap between frames is a pause, and is not caught up. */
const LONGEST_FRAME_SECONDS = 0.25;

const ripples = new WeakMap<Element, RippleEffect>();

/** Water over an element. While it is calm or out of sight there is no overlay, and nothing runs. */
export class RippleEffect {
  readonly #element: HTMLElement;
  readonly #options: RippleOptions;
  readonly #listening = new AbortController();
  readonly #watcher: IntersectionObserver;
  readonly #waiting: Drop[] = [];
  #isOnScreen = true;
  #awake: Promise<void> | undefined;
  #overlay: Overlay | undefined;

  constructor(element: HTMLElement, options: RippleOptions) {
    // Wrong settings are refused now, and not at the first drop.
    new WaterSurface(new Water(1, 1, options), new ImageBrush(), options).update();
    ripples.get(element)?.stop();
    ripples.set(element, this);
    this.#element = element;
    this.#options = options;
    if (options.pointer ?? true) this.#followPointer();
    this.#watcher = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.#wake();
    });
    this.#watcher.observe(element);
  }

  /** Resolves when the water is next calm. */
  get calm(): Promise<void> {
    return this.#awake ?? Promise.resolve();
  }

  /** In CSS pixels from the element's top left corner. */
  drop(x: number, y: number, options: Omit<Drop, 'x' | 'y'> = {}): void {
    const drop = { ...options, x, y };
    checkDrop(drop);
    if (!this.#canMove) return;
    this.#waiting.push(drop);
    this.#wake();
  }

  /** Takes the water away for good. */
  stop(): void {
    this.#listening.abort();
    this.#watcher.disconnect();
    this.#overlay?.remove();
  }

  get #canMove(): boolean {
    const isVisible = this.#isOnScreen && this.#element.checkVisibility({ visibilityProperty: true });
    return isVisible && !this.#listening.signal.aborted && !prefersReducedMotion();
  }

  #followPointer(): void {
    const wake = new Wake();
    const disturb = ({ type, clientX, clientY }: PointerEvent): void => {
      const { x, y } = this.#element.getBoundingClientRect();
      const drop = wake.dropAt(clientX - x, clientY - y, type === 'pointerdown');
      if (drop) this.drop(drop.x, drop.y, drop);
    };
    for (const type of ['pointerdown', 'pointermove'] as const) {
      this.#element.addEventListener(type, disturb, {
        capture: true,
        passive: true,
        signal: this.#listening.signal,
      });
    }
  }

  #wake(): void {
    const box = boxOf(this.#element);
    if (this.#awake || !box || !this.#canMove || !(this.#waiting.length || this.#options.rain)) return;
    const picture = new LivePicture(this.#element);
    // An element that cannot be captured is simply left dry.
    const isResized = this.#play(box, picture).catch(() => false);
    this.#awake = isResized.then((again) => {
      picture.stop();
      this.#overlay?.remove();
      this.#waiting.length = 0;
      this.#awake = this.#overlay = undefined;
      if (again) this.#wake();
    });
  }

  /** Runs until the water is calm or cannot be shown. True if that is because the element changed size. */
  async #play(box: Box, picture: LivePicture): Promise<boolean> {
    const [element, options] = [this.#element, this.#options];
    const water = new Water(snapped(box.width), snapped(box.height), options);
    const surface = new WaterSurface(water, picture.brush, options);
    surface.update();
    await picture.refresh();
    if (!element.isConnected || this.#listening.signal.aborted) return false;
    // Every edge is the canvas's own, so there is nothing for multisampling to smooth.
    const overlay = (this.#overlay = new Overlay({ backend: options.backend, aliased: true }, element));
    await overlay.show(surface.view, { x: 0, y: 0, width: water.width, height: water.height });
    for (let last = performance.now(), time = 0; ;) {
      const now = boxOf(element);
      if (!now || !this.#canMove) return false;
      if (Math.abs(now.width - box.width) + Math.abs(now.height - box.height) > 0.5) return true;
      overlay.moveTo(now);
      overlay.reveal();
      await nextFrame();
      if (picture.isDue) picture.refresh().catch(() => this.stop());
      for (const drop of this.#waiting.splice(0)) water.splash(drop);
      const moment = performance.now();
      time += Math.max(Math.min((moment - last) / 1000, LONGEST_FRAME_SECONDS), 0);
      last = moment;
      water.seek(time);
      if (water.isCalm && !options.rain) return false;
      surface.update();
      await overlay.draw();
    }
  }
}

/**
 * Puts an element under water, which the pointer, `drop(x, y)` and rain disturb. The element stays live.
 *
 * @example ripple(form, { rain: 2 }).drop(120, 80)
 */
export function ripple(element: HTMLElement, options: RippleOptions = {}): RippleEffect {
  return new RippleEffect(element, options);
}
