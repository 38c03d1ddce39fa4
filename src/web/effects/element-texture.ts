import { BitmapSource } from '../../paint/brushes/images.js';
import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import { capture, type CaptureOptions, isBareMedia } from './capture.js';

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
  'keyup',
];
/** After a capture, the next waits until this many times its duration has passed. */
const TIME_SHARE = 4;

/** The state of an element's form fields. A reset or a script changes that state with no event or mutation. */
function fieldStateOf(element: Element): string {
  const fields = [element, ...element.querySelectorAll('input, textarea, select')] as HTMLInputElement[];
  return JSON.stringify(fields.map(({ value, checked, indeterminate }) => [value, checked, indeterminate]));
}

/** A brush that shows an element's current look. Call `refresh` whenever `isDue` is true. */
export class ElementTexture {
  readonly brush = new ImageBrush();
  private readonly listening = new AbortController();
  private readonly observer = new MutationObserver(() => (this.isStale = true));
  private isStale = true;
  private busyUntil = 0;
  private fieldState = '';

  constructor(
    private readonly element: HTMLElement,
    private readonly style: CaptureOptions['style'],
  ) {
    this.observer.observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
    const options = { capture: true, passive: true, signal: this.listening.signal };
    for (const type of EVENTS) element.addEventListener(type, () => (this.isStale = true), options);
  }

  get isDue(): boolean {
    if (performance.now() < this.busyUntil) return false;
    return this.isStale || this.fieldState !== fieldStateOf(this.element) || this.isAnimated();
  }

  async refresh(): Promise<void> {
    const start = performance.now();
    this.isStale = false;
    this.fieldState = fieldStateOf(this.element);
    this.busyUntil = Infinity;
    const { bitmap } = await capture(this.element, { style: this.style });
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
