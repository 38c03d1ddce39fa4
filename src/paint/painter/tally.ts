// What one picture has asked for in all. Recording is synchronous, so one tally serves a recording and
// all those that its brushes start.
import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import type { UIElement } from '../../ui/core/ui-element.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';

let tally: { models: number; pixels: number } | undefined;

/** Runs a recording of that many pixels, which count unless it is the picture's own. */
export function tallied(limits: Limits, pixels: number, record: () => void): void {
  const outer = tally;
  if (outer) checkLimit(limits, 'pixels', (outer.pixels += pixels));
  tally ??= { models: 0, pixels: 0 };
  try {
    record();
  } finally {
    tally = outer;
  }
}

function shownViewports(element: UIElement): Viewport3D[] {
  if (element.visibility !== 'Visible') return [];
  return element instanceof Viewport3D ? [element] : element.visualChildren.flatMap(shownViewports);
}

/** Refuses viewports that are too much together, before the work of any begins. Each has its own lights. */
export function checkViewportsTogether(root: UIElement, limits: Limits): void {
  const viewports = shownViewports(root);
  if (viewports.length < 2) return;
  const visuals = viewports.flatMap(({ children }) => children.items);
  checkSceneSize(visuals, { ...limits, lights: Infinity });
}

/** Counts the viewports in brushes too, and those that come after the first picture. */
export function tallyModels(limits: Limits, count: number): void {
  if (tally) checkLimit(limits, 'models', (tally.models += count));
}
