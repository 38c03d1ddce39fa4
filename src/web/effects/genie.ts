import type { Box, Direction } from '../../effects/deformation.js';
import { directionTowards, genieDeformation } from '../../effects/genie.js';
import { EffectAnimation, type TimingOptions } from './effect-animation.js';
import { focusIn } from './focus.js';

export interface GenieOptions extends TimingOptions {
  /** By default, the way the target is. */
  readonly direction?: Direction;
  /** Brings the element back out of the target. */
  readonly restore?: boolean;
}

/** What minimising took from an element. */
const minimised = new WeakMap<HTMLElement, { visibility: string; focus: HTMLElement | null }>();
const genies = new WeakSet<EffectAnimation>();

function putAway(element: HTMLElement, target: Element | Box): void {
  const focus = focusIn(element);
  if (!minimised.has(element)) minimised.set(element, { visibility: element.style.visibility, focus });
  element.style.visibility = 'hidden';
  if (focus && target instanceof HTMLElement) target.focus({ preventScroll: true });
}

function bringOut(element: HTMLElement): void {
  const { visibility = element.style.visibility } = minimised.get(element) ?? {};
  element.style.visibility = visibility;
  if (getComputedStyle(element).visibility === 'hidden') element.style.visibility = 'visible';
}

/**
 * Sucks an element into a target, or into a box in the window's coordinates, and leaves it with
 * `visibility: hidden`. A call for an element that is already on its way turns it round if need be.
 *
 * @example
 * const minimising = genie(panel, dockIcon);
 * await minimising.finished;
 * minimising.reverse();
 */
export function genie(
  element: HTMLElement,
  target: Element | Box,
  options: GenieOptions = {},
): EffectAnimation {
  const { restore = false, duration = 550, direction } = options;
  const current = EffectAnimation.on(element);
  if (current && genies.has(current)) {
    if (current.playbackRate < 0 === restore) current.play();
    else current.reverse();
    return current;
  }
  const act = {
    faces: [element],
    deformations(box: Box) {
      const { x, y, width, height } = target instanceof Element ? target.getBoundingClientRect() : target;
      const local = { x: x - box.x, y: y - box.y, width, height };
      return [genieDeformation(local, direction ?? directionTowards(local, box))];
    },
    present: () => bringOut(element),
    settle(end: 0 | 1) {
      if (end === 1) {
        putAway(element, target);
        return;
      }
      if (restore || minimised.has(element)) bringOut(element);
      minimised.get(element)?.focus?.focus({ preventScroll: true });
      minimised.delete(element);
    },
  };
  const animation = new EffectAnimation(act, { ...options, duration }, restore ? 1 : 0);
  genies.add(animation);
  return animation;
}
