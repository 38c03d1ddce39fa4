import { templatedParentOf } from '../../../properties/markup.js';
import { ButtonBase, RepeatButton } from '../../controls/buttons.js';
import { CheckBox, RadioButton } from '../../controls/check-boxes.js';
import { ComboBox } from '../../controls/combo-box.js';
import { RangeBase } from '../../controls/range-base.js';
import type { Behaviour, InputElement } from '../events.js';
import { setState, shownWithin } from '../route.js';

const timers = new WeakMap<InputElement, ReturnType<typeof setTimeout>>();

/** Acts now, and again and again until the button is let go. */
export function repeatWhileHeld(button: RepeatButton, act: () => void, wait = button.delay): void {
  clearTimeout(timers.get(button));
  timers.set(
    button,
    setTimeout(() => repeatWhileHeld(button, act, button.interval), wait),
  );
  if (button.isPressed) act();
}

/** The slider or scroll bar of which an element is a part. */
function rangeAround(element: InputElement): RangeBase | undefined {
  return shownWithin(element).find((node) => node instanceof RangeBase);
}

function press(button: ButtonBase): void {
  setState(button, 'isPressed', true);
  if (button instanceof RepeatButton) repeatWhileHeld(button, () => button.click());
  else if (button.clickMode === 'Press') button.click();
}

function letGo(button: ButtonBase, mayClick = false): void {
  const clicks = mayClick && button.isPressed && button.clickMode === 'Release';
  clearTimeout(timers.get(button));
  setState(button, 'isPressed', false);
  if (clicks && !(button instanceof RepeatButton)) button.click();
}

/** A combo box's template has a toggle button, whose clicks are the box's. */
const isComboPart = (button: ButtonBase): boolean => templatedParentOf(button) instanceof ComboBox;

export const buttonBehaviour: Behaviour<ButtonBase> = {
  type: ButtonBase,
  takesFocus: (button) => button.focusable && !rangeAround(button) && !isComboPart(button),
  on: {
    MouseEnter(button) {
      if (button.clickMode === 'Hover') button.click();
    },
    MouseLeftButtonDown(button, { input }) {
      if (isComboPart(button)) return false;
      input.capture(button);
      if (rangeAround(button)) setState(button, 'isPressed', true);
      else press(button);
      // A range control moves its own value.
      return !rangeAround(button);
    },
    MouseMove(button, { input, elementsUnder }) {
      if (input.captured === button) setState(button, 'isPressed', elementsUnder.includes(button));
    },
    MouseLeftButtonUp(button, { input, elementsUnder }) {
      if (input.captured !== button) return false;
      try {
        letGo(button, elementsUnder.includes(button));
      } finally {
        if (input.captured === button) input.capture();
      }
      return true;
    },
    LostMouseCapture(button, { originalSource }) {
      if (originalSource === button) letGo(button);
    },
    LostFocus(button, { input }) {
      if (input.captured !== button) letGo(button);
    },
    KeyDown(button, { key, repeat, originalSource }) {
      if (originalSource !== button) return false;
      const isOption = button instanceof CheckBox || button instanceof RadioButton;
      if (key === 'Enter' && !isOption) button.click();
      else if (key !== ' ') return false;
      else if (!repeat) press(button);
      return true;
    },
    KeyUp(button, { key, originalSource }) {
      if (key !== ' ' || originalSource !== button) return false;
      letGo(button, true);
      return true;
    },
  },
};
