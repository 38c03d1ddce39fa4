import type { Box, Direction } from '../../effects/deformation.js';
import { directionTowards, genieDeformation } from '../../effects/genie.js';
import { EffectAnimation, type TimingOptions } from './effect-animation.js';
import { focusIn, withoutTransitions } from './dom.js';

export interface GenieOptions extends TimingOptions {
  /** The default is the direction in which the target lies. */
  readonly direction?: Direction;
  /** Brings the element back out of the target. */
  readonly restore?: boolean;
}

/** The inline visibility and the focus that each minimised element had, for restoring them. */
const minimised = new WeakMap<HTMLElement, { visibility: string; focus: HTMLElement | null }>();
const genies = new WeakSet<EffectAnimation>();

const MINIMISED = 'data-viewport3d-minimised';
/** Hides the descendants that set their own `visibility`. The rule stops matching if the page shows the element. */
const HIDING_RULE = `[${MINIMISED}][style*="visibility: hidden"] { &, & *, &::before, &::after, & ::before, & ::after {
  visibility: hidden !important } }`;
const hidingSheets = new WeakMap<Node, CSSStyleSheet>();

/** Adds the hiding rule to the document or shadow root that holds an element. */
function adoptHidingRule(element: Element): void {
  const root = element.getRootNode();
  if (!(root === document || root instanceof ShadowRoot)) return;
  const { adoptedStyleSheets } = root as Document | ShadowRoot;
  const sheet = hidingSheets.get(root) ?? new CSSStyleSheet();
  if (adoptedStyleSheets.includes(sheet)) return;
  sheet.replaceSync(HIDING_RULE);
  hidingSheets.set(root, sheet);
  adoptedStyleSheets.push(sheet);
}

function minimise(element: HTMLElement, target: Element | Box): void {
  const focus = focusIn(element);
  if (!minimised.has(element)) minimised.set(element, { visibility: element.style.visibility, focus });
  adoptHidingRule(element);
  element.setAttribute(MINIMISED, '');
  element.style.visibility = 'hidden';
  if (focus && target instanceof HTMLElement) target.focus({ preventScroll: true });
}

function reveal(element: HTMLElement): void {
  const { visibility = element.style.visibility } = minimised.get(element) ?? {};
  // The computed visibility is read next, and a transition would still report the old value.
  withoutTransitions([element], () => {
    element.removeAttribute(MINIMISED);
    element.style.visibility = visibility;
  });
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
    target,
    deformations: (box: Box, local: Box) => [
      genieDeformation(local, direction ?? directionTowards(local, box)),
    ],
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
