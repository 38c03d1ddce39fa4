import type { Box } from '../../effects/deformation.js';

let grid = { ratio: NaN, step: 1 };

/** The browser puts boxes on a grid as fine as its thinnest border: device pixels, or CSS pixels on an emulated device. */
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
