// The DOM queries that the effects share.
import type { Box } from '../../effects/deformation.js';
import { Rect } from '../../math/index.js';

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

/** Rounds each edge of a box to the browser's grid. */
export function snappedRect({ x, y, width, height }: Box): Rect {
  return Rect.fromEdges(snapped(x), snapped(y), snapped(x + width), snapped(y + height));
}

/** Whether two boxes differ in size by more than rounding. */
export function isResized(before: Box, after: Box): boolean {
  return Math.abs(after.width - before.width) + Math.abs(after.height - before.height) > 0.5;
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

/** Overrides an element's style until the result is cancelled, and leaves its own styles and transitions alone. */
export function overrideStyle(element: Element, style: Keyframe): Animation {
  return element.animate([style, style], { duration: 0, fill: 'forwards' });
}

/** Makes a change to some elements take effect at once, by finishing the CSS transitions and animations it starts. */
export function withoutTransitions(elements: readonly Element[], change: () => void): void {
  const animations = (): Animation[] => elements.flatMap((each) => each.getAnimations({ subtree: true }));
  const known = new Set(animations());
  change();
  // When a transition of an inherited property finishes, the children start transitions of their own.
  for (let started; (started = animations().filter((each) => !known.has(each))).length;) {
    for (const animation of started) {
      known.add(animation);
      const end = animation.effect?.getComputedTiming().endTime;
      if (Number.isFinite(end) && animation.playState === 'running') animation.finish();
    }
  }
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
