// A very large layer or canvas is drawn in horizontal bands, so that its memory does not grow with the picture.
import type { PixelBox } from '../pixels.js';
import type { Step } from './display-list.js';
import { areaOf, hasPixels, intersectBoxes } from './pixel-box.js';

/** The most pixels in a band. */
export const BAND_PIXELS = 1 << 23;

/** A back end draws a viewport whole, so a step that has one cannot be cut. */
function hasViewport(step: Step): boolean {
  return (
    step.kind === 'viewport' ||
    (step.kind === 'layer' && [...step.steps, ...(step.mask ?? [])].some(hasViewport))
  );
}

/** Whether a step is drawn in bands. */
export function isBanded(step: Step): boolean {
  return (
    areaOf(step.box) > 2 * BAND_PIXELS &&
    (step.kind === 'canvas' || step.kind === 'layer') &&
    !hasViewport(step)
  );
}

/** The steps that draw the part of these steps that lies in a band. */
function within(steps: readonly Step[], band: PixelBox): Step[] {
  return steps.flatMap((step): Step[] => {
    const box = intersectBoxes(step.box, band);
    if (!hasPixels(box)) return [];
    if (step.kind !== 'layer') return [{ ...step, box }];
    return [{ ...step, box, steps: within(step.steps, band), mask: step.mask && within(step.mask, band) }];
  });
}

/** A step as one step for each of its bands. */
export function* bandsOf(step: Step): Generator<Step[]> {
  const { box } = step;
  const rows = Math.ceil(BAND_PIXELS / (box.right - box.left));
  for (let top = box.top; top < box.bottom; top += rows)
    yield within([step], { ...box, top, bottom: top + rows });
}
