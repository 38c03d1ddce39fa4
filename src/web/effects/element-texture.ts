import { BitmapSource } from '../../paint/brushes/images.js';
import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import { capture, isBareMedia } from './capture.js';

/** The events that change the look of a form without changing the DOM. */
const EVENTS = [
  'input',
  'change',
  'focusin',
  'focusout',
  'scroll',
  'load',
  'pointerover',
  'pointerout',
  'pointerup',
  'select',
];
/** After a capture, the next waits until this many times its duration has passed. */
const TIME_SHARE = 4;

/** The nearest opaque background colour behind an element. The element's picture is drawn on that colour. */
function backdropOf(element: Element): string | undefined {
  for (let node: Element | null = element; node; node = node.parentElement) {
    const { backgroundColor } = getComputedStyle(node);
    if (!/^rgba|\//.test(backgroundColor)) return backgroundColor;
  }
  return 'white';
}

/** A brush that shows an element's current look. Call `refresh` whenever `isDue` is true. */
export class ElementTexture {
  readonly brush = new ImageBrush();
  private readonly listening = new AbortController();
  private readonly observer = new MutationObserver(() => (this.isStale = true));
  private isStale = true;
  private busyUntil = 0;

  constructor(private readonly element: HTMLElement) {
    this.observer.observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
    const options = { capture: true, passive: true, signal: this.listening.signal };
    for (const type of EVENTS) element.addEventListener(type, () => (this.isStale = true), options);
  }

  get isDue(): boolean {
    return performance.now() >= this.busyUntil && (this.isStale || this.isAnimated());
  }

  async refresh(): Promise<void> {
    const start = performance.now();
    this.isStale = false;
    this.busyUntil = Infinity;
    const { bitmap } = await capture(this.element, { background: backdropOf(this.element) });
    this.brush.imageSource = BitmapSource.create({ ...bitmap, mipmapped: false });
    this.busyUntil = start + (isBareMedia(this.element) ? 1 : TIME_SHARE) * (performance.now() - start);
  }

  stop(): void {
    this.observer.disconnect();
    this.listening.abort();
  }

  private isAnimated(): boolean {
    const { element } = this;
    const isPlaying = (media: Element): boolean =>
      media instanceof HTMLCanvasElement || (media instanceof HTMLVideoElement && !media.paused);
    return (
      [element, ...element.querySelectorAll('canvas, video')].some(isPlaying) ||
      element.getAnimations({ subtree: true }).some(({ playState }) => playState === 'running')
    );
  }
}
