// For each kind of control, the DOM control that stands for it.
import { setCurrentValue } from '../../../properties/binding/operations.js';
import { snapshotVersion } from '../../../properties/changeable.js';
import { templatedParentOf } from '../../../properties/markup.js';
import { AutomationProperties } from '../../../ui/controls/automation.js';
import { MenuItem } from '../../../ui/controls/menus.js';
import { ButtonBase, ToggleButton } from '../../../ui/controls/buttons.js';
import { CheckBox, RadioButton } from '../../../ui/controls/check-boxes.js';
import { ComboBox } from '../../../ui/controls/combo-box.js';
import { Expander } from '../../../ui/controls/expander.js';
import { ListBox } from '../../../ui/controls/list-box.js';
import { ProgressBar } from '../../../ui/controls/progress-bar.js';
import { RangeBase } from '../../../ui/controls/range-base.js';
import { isSelectedProperty } from '../../../ui/controls/selector.js';
import { TabItem } from '../../../ui/controls/tabs.js';
import { TextField } from '../../../ui/controls/text-boxes.js';
import type { UIElement } from '../../../ui/core/ui-element.js';
import { chooseMenuItem } from '../../../ui/input/controls/buttons.js';
import { bringIntoView, canBeChosen, choose } from '../../../ui/input/controls/lists.js';
import { moveRange } from '../../../ui/input/controls/ranges.js';
import type { InputElement } from '../../../ui/input/events.js';
import type { InputRouter } from '../../../ui/input/router.js';
import { TextBlock } from '../../../ui/text/text-block.js';
import { nameOf, wordsIn } from './names.js';
import { textTwin } from './text-twin.js';
import { assign, type Twin } from './twin.js';

function buttonTwin(
  element: ButtonBase | TabItem | MenuItem,
  click: () => unknown,
  aria: () => object,
): Twin {
  const node = Object.assign(document.createElement('button'), { type: 'button', onclick: click });
  return { node, copy: () => assign(node, { ariaLabel: nameOf(element, wordsIn(element)), ...aria() }) };
}

function toggleState(button: ButtonBase): object {
  if (!(button instanceof ToggleButton)) return {};
  const state = String(button.isChecked ?? 'mixed');
  return templatedParentOf(button) instanceof Expander ? { ariaExpanded: state } : { ariaPressed: state };
}

/** The radio buttons of a group share a name, which gives them the arrow keys. */
const groupIds = new WeakMap<object, number>();
let groupCount = 0;

function optionTwin(option: CheckBox | RadioButton): Twin {
  const node = document.createElement('input');
  node.type = option instanceof CheckBox ? 'checkbox' : 'radio';
  if (option instanceof RadioButton) {
    const scope = option.parent ?? option;
    if (!groupIds.has(scope)) groupIds.set(scope, groupCount++);
    node.name = option.groupName ? `named ${option.groupName}` : String(groupIds.get(scope));
  }
  node.onclick = () => option.click();
  const copy = (): void => {
    const { isChecked } = option;
    const ariaLabel = nameOf(option, wordsIn(option));
    assign(node, { ariaLabel, checked: isChecked === true, indeterminate: isChecked === null });
  };
  return { node, copy };
}

function rangeTwin(range: RangeBase): Twin {
  const node = Object.assign(document.createElement('input'), { type: 'range', step: 'any' });
  node.oninput = () => moveRange(range, node.valueAsNumber, true);
  const copy = (): void => {
    const [min, max, value] = [range.minimum, range.maximum, range.value].map(String);
    const ariaOrientation = String(Reflect.get(range, 'orientation')).toLowerCase();
    assign(node, { ariaLabel: nameOf(range), ariaOrientation, min, max, value });
  };
  return { node, copy };
}

function progressTwin(bar: ProgressBar): Twin {
  const node = document.createElement('progress');
  const copy = (): void =>
    assign(node, {
      ariaLabel: nameOf(bar),
      max: bar.maximum - bar.minimum || 1,
      value: bar.value - bar.minimum,
    });
  return { node, copy };
}

/** The items of a closed combo box have never been laid out, and so have no look to read. */
function itemWords(list: ListBox | ComboBox, item: UIElement): string {
  if (list instanceof ComboBox) item.measure(list.renderSize);
  return wordsIn(item);
}

function listTwin(list: ListBox | ComboBox): Twin {
  const node = document.createElement('select');
  node.oninput = () => {
    const { containers } = list;
    if (!node.multiple) choose(list, containers[node.selectedIndex]);
    else
      for (const { index, selected } of node.options)
        setCurrentValue(containers[index], isSelectedProperty, selected);
    if (list instanceof ListBox && node.selectedIndex >= 0) bringIntoView(containers[node.selectedIndex]);
  };
  let copiedAt = -1;
  const copy = (): void => {
    if (list instanceof ListBox) assign(node, { size: 2, multiple: list.selectionMode !== 'Single' });
    assign(node, { ariaLabel: nameOf(list) });
    if (list.version > copiedAt) {
      const { containers } = list;
      node.length = containers.length;
      for (const [i, item] of containers.entries()) {
        const selected = item.getValue(isSelectedProperty);
        assign(node.options[i], {
          textContent: itemWords(list, item),
          disabled: !canBeChosen(item),
          selected,
        });
      }
      copiedAt = snapshotVersion();
    }
    if (!node.multiple) assign(node, { selectedIndex: list.selectedIndex });
  };
  const afterClick = (): void => {
    if (!(list instanceof ComboBox && list.isDropDownOpen)) return;
    // The list is the browser's own, which opens only in answer to the user and does not tell when it closes.
    setCurrentValue(list, 'isDropDownOpen', false);
    if (navigator.userActivation.isActive) (node as Partial<HTMLSelectElement>).showPicker?.();
  };
  return { node, copy, afterClick, hasParts: list instanceof ComboBox && list.isEditable };
}

function plainTwin(element: InputElement, takesFocus: boolean): Twin {
  const node = document.createElement('div');
  if (element instanceof TextBlock && !takesFocus)
    return { node, copy: () => assign(node, { textContent: wordsIn(element) }) };
  Object.assign(node, takesFocus ? { role: 'group', tabIndex: 0 } : { role: 'img' });
  return { node, copy: () => assign(node, { ariaLabel: nameOf(element) }), hasParts: true };
}

/** Undefined for an element that means nothing to a screen reader. */
export function twinOf(element: InputElement, input: InputRouter): Twin | undefined {
  if (element instanceof TextField) return textTwin(element, input);
  if (element instanceof CheckBox || element instanceof RadioButton) return optionTwin(element);
  if (element instanceof ButtonBase)
    return buttonTwin(
      element,
      () => element.click(),
      () => toggleState(element),
    );
  if (element instanceof ProgressBar) return progressTwin(element);
  if (element instanceof RangeBase) return rangeTwin(element);
  if (element instanceof ListBox || element instanceof ComboBox) return listTwin(element);
  if (element instanceof MenuItem) {
    const state = () => ({ ariaPressed: element.isCheckable ? String(element.isChecked) : null });
    return buttonTwin(element, () => chooseMenuItem(element), state);
  }
  if (element instanceof TabItem) {
    const state = () => ({
      role: 'tab',
      ariaSelected: String(element.isSelected),
      tabIndex: element.isSelected ? 0 : -1,
    });
    return buttonTwin(element, () => setCurrentValue(element, isSelectedProperty, true), state);
  }
  const takesFocus = input.takesFocus(element);
  const isNamed = element.getValue(AutomationProperties.nameProperty) !== '';
  return takesFocus || isNamed || element instanceof TextBlock ? plainTwin(element, takesFocus) : undefined;
}
