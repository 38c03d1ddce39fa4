import type { Box, Direction } from '../../effects/deformation.js';
import { directionTowards, genieDeformation } from '../../effects/genie.js';
import { EffectAnimation, type TimingOptions } from './effect-animation.js';
import { focusIn } from './dom.js';

export interface GenieOptions extends TimingOptions {
  /** The default is the direction in which the target lies. */
  readonly direction?: Direction;
  /** Brings the element back out of the target. */
  readonly restore?: boolean;
}

/** The inline visibility and the focus that each minimised element had, for restoring them. */
const minimised = new WeakMap<HTMLElement, { visibility: string; focus: HTMLElement | null }>();
const genies = new WeakSet<EffectAnimation>();

function minimise(element: HTMLElement, target: Element | Box): void {
  const focus = focusIn(element);
  if (!minimised.has(element)) minimised.set(element, { visibility: element.style.visibility, focus });
  element.style.visibility = 'hidden';
  if (focus && target instanceof HTMLElement) target.focus({ preventScroll: true });
}

function reveal(element: HTMLElement): void {
  const { visibility = element.style.visibility } = minimised.get(element) ?? {};
  element.style.visibility = visibility;
  if (getComputedStyle(element).visibility === 'hidden') element.style.visibility = 'visible';
}

/**
 * Sucks an element into a target, or into a box in the window's coordinates, and leaves it with
 * `visibility: hidden`. If a genie is already running on the element, that genie is returned,
 * reversed if necessary.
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
  const effect = {
    faces: [element],
    deformations(box: Box) {
      const { x, y, width, height } = target instanceof Element ? target.getBoundingClientRect() : target;
      const local = { x: x - box.x, y: y - box.y, width, height };
      return [genieDeformation(local, direction ?? directionTowards(local, box))];
    },
    present: () => reveal(element),
    settle(end: 0 | 1) {
      if (end === 1) {
        minimise(element, target);
        return;
      }
      if (restore || minimised.has(element)) reveal(element);
      minimised.get(element)?.focus?.focus({ preventScroll: true });
      minimised.delete(element);
    },
  };
  const animation = new EffectAnimation(effect, { ...options, duration }, restore ? 1 : 0);
  genies.add(animation);
  return animation;
}
