import { Size } from '../math/index.js';

/** Follows a canvas's CSS size, the screen's density, and whether the canvas can be seen. */
export class CanvasWatcher {
  isOnScreen = false;
  #size: Size | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #observers: (ResizeObserver | IntersectionObserver)[];
  readonly #stopped = new AbortController();

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.#canvas = canvas;
    this.#observers = [
      new ResizeObserver(([{ contentRect }]) => {
        this.#size = new Size(contentRect.width, contentRect.height);
        onChange();
      }),
      new IntersectionObserver((entries) => {
        this.isOnScreen = entries[entries.length - 1].isIntersecting;
        onChange();
      }),
    ];
    for (const observer of this.#observers) observer.observe(canvas);
    const watchDensity = () => {
      const listener = () => {
        watchDensity();
        onChange();
      };
      const options = { once: true, signal: this.#stopped.signal };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', listener, options);
    };
    watchDensity();
  }

  /** In CSS pixels, as last observed. */
  get size(): Size {
    return this.#size ?? this.measure();
  }

  /** The size now, which may cost the page a layout. */
  measure(): Size {
    const { width, height } = getComputedStyle(this.#canvas);
    const isLaidOut = this.#canvas.getClientRects().length > 0;
    return (this.#size = isLaidOut ? new Size(parseFloat(width), parseFloat(height)) : new Size(0, 0));
  }

  stop(): void {
    for (const observer of this.#observers) observer.disconnect();
    this.#stopped.abort();
  }
}
