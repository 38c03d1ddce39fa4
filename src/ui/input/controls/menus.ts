import { setCurrentValue } from '../../../properties/binding/operations.js';
import { raiseEvent } from '../../../properties/routed-events.js';
import { MenuItem } from '../../controls/menus.js';
import type { Behaviour } from '../events.js';
import { setState } from '../route.js';

/** Does what choosing an item of a menu bar does. */
export function chooseMenuItem(item: MenuItem): true {
  if (item.isCheckable) setCurrentValue(item, 'isChecked', !item.isChecked);
  raiseEvent(item, 'Click');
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
