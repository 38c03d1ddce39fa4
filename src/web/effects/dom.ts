// The DOM queries that the effects share.
import type { Box } from '../../effects/deformation.js';

/** A cache of the grid's step for one device pixel ratio. */
let grid = { ratio: NaN, step: 1 };

/**
 * Rounds a length to the grid on which the browser places boxes. The grid's step is the width of the thinnest
 * border: a device pixel, or a CSS pixel on an emulated device.
 */
export function snapped(length: number): number {
  if (grid.ratio !== devicePixelRatio) {
    const probe = document.documentElement.appendChild(document.createElement('div'));
    probe.style.cssText = 'all:initial;position:fixed;border-left:0.01px solid';
    grid = { ratio: devicePixelRatio, step: probe.getBoundingClientRect().width || 1 };
    probe.remove();
  }
  return Math.round(length / grid.step) * grid.step;
}

/** An element's box in the window, or undefined if it is detached, not rendered or of no size. */
export function boxOf(element: Element): Box | undefined {
  const { x, y, width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 ? { x: snapped(x), y: snapped(y), width, height } : undefined;
}

/** The focused element, if that is `element` or one of its descendants. */
export function focusIn(element: HTMLElement): HTMLElement | null {
  return element.matches(':focus') ? element : element.querySelector<HTMLElement>(':focus');
}

/** Waits for the next animation frame. A hidden tab gets no frames, so a timer ends the wait there. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      cancelAnimationFrame(request);
      resolve();
    };
    const [timer, request] = [setTimeout(done, 250), requestAnimationFrame(done)];
  });
}
