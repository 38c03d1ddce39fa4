import type { Box } from '../../effects/deformation.js';
import { checkDrop, type Drop, Wake } from '../../effects/drops.js';
import type { WaterOptions } from '../../effects/water-settings.js';
import { type RefractionOptions, WaterSurface } from '../../effects/water-surface.js';
import { Water } from '../../effects/water.js';
import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import { ElementTexture } from './element-texture.js';
import { Overlay, type OverlayOptions } from './overlay.js';
import { boxOf, isResized, nextFrame, overrideStyle, snappedRect } from './dom.js';
import { areaInside, clippingAncestorsOf, linearTransformOf } from './layout.js';

export interface RippleOptions extends WaterOptions, RefractionOptions, Pick<OverlayOptions, 'backend'> {
  /** Whether the pointer disturbs the water. Default true. */
  readonly pointer?: boolean;
}

/** A longer gap between frames counts as a pause, and is not simulated. */
const LONGEST_FRAME_SECONDS = 0.25;

/** A mask that hides what an element paints inside its box. Its shadow and menus stay, and it still takes input. */
const HOLLOW_MASK = {
  maskImage: 'linear-gradient(red, red), linear-gradient(red, red)',
  maskSize: '100% 100%, 400vmax 400vmax',
  maskPosition: 'center',
  maskRepeat: 'no-repeat, repeat',
  maskOrigin: 'border-box',
  maskClip: 'no-clip',
  maskComposite: 'exclude',
};

/** The same mask for WebKit, which ignores `no-clip`: a wide solid border outside the box, with no middle. */
const HOLLOW_MASK_BORDER = {
  maskBorderSource: 'linear-gradient(red, red)',
  maskBorderSlice: '1',
  maskBorderWidth: '600px',
  maskBorderOutset: '600px',
};

/** Whether an element's picture hides the element completely when it is laid over it. */
function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  const { b, c } = linearTransformOf(element);
  const isUpright = b === 0 && c === 0;
  return isUpright && opacity === '1' && !/^rgba|\//.test(backgroundColor);
}

const ripples = new WeakMap<Element, RippleEffect>();

/** Water over an element. While it is calm or out of sight there is no overlay, and nothing runs. */
export class RippleEffect {
  private readonly element: HTMLElement;
  private readonly options: RippleOptions;
  private readonly listening = new AbortController();
  private readonly observer: IntersectionObserver;
  private readonly pendingDrops: Drop[] = [];
  private isOnScreen = true;
  private running: Promise<void> | undefined;
  private overlay: Overlay | undefined;
  private mask: Animation | undefined;

  constructor(element: HTMLElement, options: RippleOptions) {
    // This checks the options now, so that a mistake is not first reported at a drop.
    new WaterSurface(new Water(1, 1, options), new ImageBrush(), options).update();
    ripples.get(element)?.stop();
    ripples.set(element, this);
    this.element = element;
    this.options = options;
    if (options.pointer ?? true) this.followPointer();
    this.observer = new IntersectionObserver((entries) => {
      this.isOnScreen = entries[entries.length - 1].isIntersecting;
      this.start();
    });
    this.observer.observe(element);
  }

  /** Resolves when the water is next calm. */
  get calm(): Promise<void> {
    return this.running ?? Promise.resolve();
  }

  /** Lets a drop fall at a point, in CSS pixels from the element's top left corner. */
  drop(x: number, y: number, options: Omit<Drop, 'x' | 'y'> = {}): void {
    const drop = { ...options, x, y };
    checkDrop(drop);
    if (!this.canMove) return;
    this.pendingDrops.push(drop);
    this.start();
  }

  /** Removes the effect permanently. */
  stop(): void {
    this.listening.abort();
    this.observer.disconnect();
    this.uncover();
  }

  private uncover(): void {
    this.overlay?.remove();
    this.mask?.cancel();
    this.overlay = this.mask = undefined;
  }

  private get canMove(): boolean {
    const isVisible = this.isOnScreen && this.element.checkVisibility({ visibilityProperty: true });
    return isVisible && !this.listening.signal.aborted && !prefersReducedMotion();
  }

  private followPointer(): void {
    const wake = new Wake();
    const disturb = ({ type, clientX, clientY }: PointerEvent): void => {
      const { x, y } = this.element.getBoundingClientRect();
      const drop = wake.dropAt(clientX - x, clientY - y, type === 'pointerdown');
      if (drop) this.drop(drop.x, drop.y, drop);
    };
    for (const type of ['pointerdown', 'pointermove'] as const) {
      this.element.addEventListener(type, disturb, {
        capture: true,
        passive: true,
        signal: this.listening.signal,
      });
    }
  }

  private start(): void {
    const box = boxOf(this.element);
    if (this.running || !box || !this.canMove || !(this.pendingDrops.length || this.options.rain)) return;
    const { opacity, maskImage } = getComputedStyle(this.element);
    const texture = new ElementTexture(this.element, { opacity, maskImage, maskBorderSource: 'none' });
    // An element that cannot be captured shows no effect.
    const played = this.play(box, texture).catch(() => false);
    this.running = played.then((again) => {
      texture.stop();
      this.uncover();
      this.pendingDrops.length = 0;
      this.running = undefined;
      if (again) this.start();
    });
  }

  /** Runs until the water is calm or cannot be shown. Returns true if it stopped because the element was resized. */
  private async play(box: Box, texture: ElementTexture): Promise<boolean> {
    const [element, options] = [this.element, this.options];
    const { width, height } = snappedRect(element.getBoundingClientRect());
    const water = new Water(width, height, options);
    const surface = new WaterSurface(water, texture.brush, options);
    surface.update();
    await texture.refresh();
    if (!element.isConnected || this.listening.signal.aborted) return false;
    const { position, borderRadius, backdropFilter } = getComputedStyle(element);
    const overlay = (this.overlay = new Overlay(
      // The water fills the whole canvas, so there are no edges for multisampling to smooth.
      { backend: options.backend, aliased: true },
      { element, position: position === 'fixed' ? 'fixed' : 'absolute' },
    ));
    // A translucent element is masked, so that the page behind it shows through the water and its text shows once.
    const needsMask = !isOpaque(element);
    const mask = CSS.supports('mask-border', 'none') ? HOLLOW_MASK_BORDER : HOLLOW_MASK;
    if (!needsMask || backdropFilter !== 'none')
      Object.assign(overlay.canvas.style, { borderRadius, backdropFilter });
    const clipping = clippingAncestorsOf(element);
    await overlay.show(surface.view, { x: 0, y: 0, width: water.width, height: water.height });
    for (let last = performance.now(), time = 0; ;) {
      const now = boxOf(element);
      if (!now || !this.canMove) return false;
      if (isResized(box, now)) return true;
      overlay.moveTo(now);
      if (clipping.length) overlay.clipTo(areaInside(clipping), getComputedStyle(clipping[0]).borderRadius);
      overlay.reveal();
      if (needsMask) this.mask ??= overrideStyle(element, mask);
      await nextFrame();
      if (texture.isDue) texture.refresh().catch(() => this.stop());
      for (const drop of this.pendingDrops.splice(0)) water.splash(drop);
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
