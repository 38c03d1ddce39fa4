import { setCurrentValue } from '../../../properties/binding/operations.js';
import { raiseEvent } from '../../../properties/routed-events.js';
import { templatedParentOf } from '../../../properties/markup.js';
import { ButtonBase, RepeatButton } from '../../controls/buttons.js';
import { CheckBox, RadioButton } from '../../controls/check-boxes.js';
import { ComboBox } from '../../controls/combo-box.js';
import { executeCommand } from '../../controls/commands.js';
import { MenuItem } from '../../controls/menus.js';
import { RangeBase } from '../../controls/range-base.js';
import type { Behaviour, InputElement } from '../events.js';
import { setState, visualPathOf } from '../route.js';

/** Calls `act` now, and repeatedly until the button is released. */
export function repeatWhileHeld(button: RepeatButton, act: () => void, wait = button.delay): void {
  clearTimeout(button.repeatTimer);
  button.repeatTimer = setTimeout(() => repeatWhileHeld(button, act, button.interval), wait);
  if (button.isPressed) act();
}

/** The slider or scroll bar of which an element is a part. */
function rangeAround(element: InputElement): RangeBase | undefined {
  return visualPathOf(element).find((node) => node instanceof RangeBase);
}

function press(button: ButtonBase): void {
  setState(button, 'isPressed', true);
  if (button instanceof RepeatButton) repeatWhileHeld(button, () => button.click());
  else if (button.clickMode === 'Press') button.click();
}

function release(button: ButtonBase, mayClick = false): void {
  const clicks = mayClick && button.isPressed && button.clickMode === 'Release';
  if (button instanceof RepeatButton) clearTimeout(button.repeatTimer);
  setState(button, 'isPressed', false);
  if (clicks && !(button instanceof RepeatButton)) button.click();
}

/** Whether a button is the toggle in a combo box's template. The combo box handles that button's clicks. */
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
      // The event must bubble to a slider or scroll bar, which changes its own value.
      return !rangeAround(button);
    },
    MouseMove(button, { input, elementsUnder }) {
      if (input.captured === button) setState(button, 'isPressed', elementsUnder.includes(button));
    },
    MouseLeftButtonUp(button, { input, elementsUnder }) {
      if (input.captured !== button) return false;
      try {
        release(button, elementsUnder.includes(button));
      } finally {
        if (input.captured === button) input.capture();
      }
      return true;
    },
    LostMouseCapture(button, { originalSource }) {
      if (originalSource === button) release(button);
    },
    LostFocus(button, { input }) {
      if (input.captured !== button) release(button);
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
      release(button, true);
      return true;
    },
  },
};

/** Does what choosing an item of a menu bar does. */
export function chooseMenuItem(item: MenuItem): true {
  if (item.isCheckable) setCurrentValue(item, 'isChecked', !item.isChecked);
  raiseEvent(item, 'Click');
  executeCommand(item);
  return true;
}

/** Submenus are not drawn, so only an item without one can be chosen. */
export const menuItemBehaviour: Behaviour<MenuItem> = {
  type: MenuItem,
  takesFocus: (item) => !item.hasItems,
  on: {
    MouseEnter: (item) => setState(item, 'isHighlighted', true),
    MouseLeave: (item) => setState(item, 'isHighlighted', false),
    MouseLeftButtonDown: () => true,
    MouseLeftButtonUp: (item) => !item.hasItems && chooseMenuItem(item),
    KeyDown: (item, { key }) => (key === 'Enter' || key === ' ') && chooseMenuItem(item),
  },
};
