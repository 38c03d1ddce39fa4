import { smoothStep } from '../../math/scalars.js';
import type { Deformation, Direction } from '../../effects/deformation.js';
import { cubeDeformations, flipDeformations, type Transition } from '../../effects/turns.js';
import { EffectAnimation, type TimingOptions } from './effect-animation.js';
import { focusIn } from './dom.js';

export interface TransitionOptions extends TimingOptions {
  /** The way the face moves. Default 'left'. */
  readonly direction?: Direction;
}

const ownDisplays = new WeakMap<HTMLElement, string>();

/** A style sheet's `display` outranks the hidden attribute, so the style is set too. */
function setHidden(element: HTMLElement, hidden: boolean): void {
  element.hidden = hidden;
  const { style } = element;
  if (hidden === (style.display === 'none')) return;
  if (hidden) ownDisplays.set(element, style.display);
  style.display = hidden ? 'none' : (ownDisplays.get(element) ?? '');
}

function transition(
  faces: readonly HTMLElement[],
  deformations: Transition,
  options: TransitionOptions,
): EffectAnimation {
  /** For each face, the element that had the focus when the face was last shown. */
  const focused: (HTMLElement | null)[] = [];
  let hadFocus = false;
  /** The faces that this effect has made inert. */
  const inert = new Set<HTMLElement>();
  const show = (shown: number): void => {
    const focus = focusIn(faces[1 - shown]);
    if (focus) [focused[1 - shown], hadFocus] = [focus, true];
    faces.forEach((face, i) => setHidden(face, i !== shown));
  };
  const present = (shown: number): void => {
    show(shown);
    // The other face is laid out next, while the user cannot yet see it, so it must not take clicks or keys.
    const other = faces[1 - shown];
    if (!other.inert) inert.add(other);
    other.inert = true;
  };
  const settle = (end: 0 | 1): void => {
    for (const face of inert) face.inert = false;
    inert.clear();
    show(end);
    const isFocusLost =
      hadFocus &&
      (document.activeElement === document.body || faces[1 - end].contains(document.activeElement));
    const next =
      focused[end] ??
      faces[end].querySelector<HTMLElement>(
        '[autofocus], a[href], button, input, select, textarea, [tabindex]',
      );
    if (isFocusLost) (next ?? faces[end]).focus({ preventScroll: true });
    hadFocus = false;
  };
  const { duration = 600, easing = smoothStep } = options;
  return new EffectAnimation(
    { faces, deformations: () => deformations, present, settle },
    { ...options, duration, easing },
  );
}

/** Turns one element over like a card, to show another. It leaves `from` hidden, and `to` shown. */
export function flip(from: HTMLElement, to: HTMLElement, options: TransitionOptions = {}): EffectAnimation {
  return transition([from, to], flipDeformations(options.direction ?? 'left'), options);
}

/** Turns from one element to another like the faces of a box. It leaves `from` hidden, and `to` shown. */
export function cube(from: HTMLElement, to: HTMLElement, options: TransitionOptions = {}): EffectAnimation {
  return transition([from, to], cubeDeformations(options.direction ?? 'left'), options);
}

/**
 * Plays your own deformation on an element, which is as it was afterwards.
 *
 * @example
 * deform(card, { move: (point, progress) => (point.z = 40 * Math.sin(Math.PI * progress) * Math.sin(point.x / 50)) });
 */
export function deform(
  element: HTMLElement,
  deformation: Deformation,
  options: TimingOptions = {},
): EffectAnimation {
  const leave = (): void => undefined;
  return new EffectAnimation(
    { faces: [element], deformations: () => [deformation], present: leave, settle: leave },
    { ...options, duration: options.duration ?? 600 },
  );
}
