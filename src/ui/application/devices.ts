// WPF's static views of the keyboard and the mouse. They read the input of the current scene.
import { Point } from '../../math/index.js';
import { currentDispatcher } from '../../properties/scene-clock.js';
import type { InputElement, MouseButton } from '../input/events.js';
import { wpfKeyOf } from '../input/key-names.js';
import type { InputRouter } from '../input/router.js';

/** The router of the current scene, or undefined before the scene has had any input. */
function input(): InputRouter | undefined {
  return currentDispatcher().input as InputRouter | undefined;
}

/** One spelling for WPF's name of a key and the DOM's, such as LeftCtrl and Control, or Up and ArrowUp. */
function normalisedKey(key: string): string {
  const name = wpfKeyOf(key)
    .toLowerCase()
    .replace(/^(left|right)(?=.)/, '');
  return name === 'return' ? 'enter' : name;
}

/** The state of the keyboard. */
export const Keyboard = {
  /** Whether a key is down. The name may be WPF's, such as 'LeftShift', or the DOM's. Left and right are not told apart. */
  isKeyDown: (key: string): boolean =>
    [...(input()?.keysDown ?? [])].some((down) => normalisedKey(down) === normalisedKey(key)),
  /** The modifier keys that are down, such as 'Control, Shift', or 'None'. */
  get modifiers(): string {
    return ['Alt', 'Control', 'Shift'].filter(Keyboard.isKeyDown).join(', ') || 'None';
  },
  get focusedElement(): InputElement | null {
    return input()?.focused ?? (currentDispatcher().initialFocus as InputElement | undefined) ?? null;
  },
  focus: (element: InputElement): void => currentDispatcher().focus(element),
};

const stateOf = (button: MouseButton) => input()?.stateOf(button) ?? 'Released';

/** The state of the mouse. */
export const Mouse = {
  /** The pointer's position in an element's own coordinates. It is NaN while the pointer is outside the picture. */
  getPosition: (relativeTo?: InputElement): Point =>
    input()?.mousePosition(relativeTo) ?? new Point(NaN, NaN),
  /** Sends all of the mouse's events to an element. Null releases the capture. */
  capture: (element: InputElement | null): void => input()?.capture(element ?? undefined),
  get captured(): InputElement | null {
    return input()?.captured ?? null;
  },
  get leftButton(): 'Pressed' | 'Released' {
    return stateOf('Left');
  },
  get middleButton(): 'Pressed' | 'Released' {
    return stateOf('Middle');
  },
  get rightButton(): 'Pressed' | 'Released' {
    return stateOf('Right');
  },
};
