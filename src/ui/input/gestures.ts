// A gesture is text, such as "Ctrl+Shift+RightClick" or "Ctrl+F". This file gives each gesture one spelling.
import type { Modifiers } from './events.js';

/** WPF's and the DOM's names for keys, in lower case, where the two differ. */
const SYNONYMS = new Map(
  Object.entries({
    control: 'ctrl',
    arrowleft: 'left',
    arrowright: 'right',
    arrowup: 'up',
    arrowdown: 'down',
    back: 'backspace',
    return: 'enter',
    esc: 'escape',
    del: 'delete',
    prior: 'pageup',
    next: 'pagedown',
    oemplus: 'add',
    oemminus: 'subtract',
    '-': 'subtract',
  }),
);

/** One spelling for "Ctrl+Shift+RightClick" and "shift, control + rightclick". */
export function normalisedGesture(gesture: string): string {
  const words = gesture
    .toLowerCase()
    .split(/[+,]/)
    .map((word) => word.trim().replace(/^(d|numpad)(?=\d$)/, ''));
  return words
    .filter((word) => word !== '' && word !== 'none')
    .map((word) => SYNONYMS.get(word) ?? word)
    .sort()
    .join('+');
}

const UNWRITABLE_KEYS: Readonly<Partial<Record<string, string>>> = {
  ' ': 'space',
  '+': 'add',
  ',': 'oemcomma',
};

/** The normalised gesture of an input. `last` is a key as the DOM names it, or a word such as LeftClick. */
export function gestureOf({ ctrlKey, metaKey, shiftKey, altKey }: Modifiers, last: string): string {
  const words = [
    (ctrlKey === true || metaKey) && 'ctrl',
    shiftKey && 'shift',
    altKey && 'alt',
    UNWRITABLE_KEYS[last] ?? last,
  ];
  return normalisedGesture(words.filter(Boolean).join('+'));
}
