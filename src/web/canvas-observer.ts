import { Size } from '../math/index.js';

/** Observes a canvas's CSS size, the device pixel ratio, and whether the canvas is on screen. */
export class CanvasObserver {
  isOnScreen = false;
  private observedSize: Size | undefined;
  private readonly canvas: HTMLCanvasElement;
  private readonly observers: (ResizeObserver | IntersectionObserver)[];
  private readonly stopped = new AbortController();

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.canvas = canvas;
    this.observers = [
      new ResizeObserver(([{ contentRect }]) => {
        this.observedSize = new Size(contentRect.width, contentRect.height);
        onChange();
      }),
      new IntersectionObserver((entries) => {
        this.isOnScreen = entries[entries.length - 1].isIntersecting;
        onChange();
      }),
    ];
    for (const observer of this.observers) observer.observe(canvas);
    const watchDensity = () => {
      const listener = () => {
        watchDensity();
        onChange();
      };
      const options = { once: true, signal: this.stopped.signal };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', listener, options);
    };
    watchDensity();
  }

  /** In CSS pixels, as last observed. */
  get size(): Size {
    return this.observedSize ?? this.measure();
  }

  /** Measures the size now, which may force the browser to lay out the page. */
  measure(): Size {
    const { width, height } = getComputedStyle(this.canvas);
    const isLaidOut = this.canvas.getClientRects().length > 0;
    return (this.observedSize = isLaidOut ? new Size(parseFloat(width), parseFloat(height)) : new Size(0, 0));
  }

  stop(): void {
    for (const observer of this.observers) observer.disconnect();
    this.stopped.abort();
  }
}
