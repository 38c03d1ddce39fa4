// The DOM proxy for each kind of control.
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
import { TextBlock } from '../../../ui/text/text-block.js';
import { visibleText } from './names.js';
import { textProxy } from './text-proxy.js';
import { assign, type DomProxy, type ProxyContext } from './dom-proxy.js';

function buttonProxy(
  element: ButtonBase | TabItem | MenuItem,
  { names }: ProxyContext,
  click: () => unknown,
  aria: () => object,
): DomProxy {
  const node = Object.assign(document.createElement('button'), { type: 'button', onclick: click });
  return {
    node,
    sync: () => assign(node, { ariaLabel: names.of(element, visibleText(element)), ...aria() }),
  };
}

function toggleState(button: ButtonBase): object {
  if (!(button instanceof ToggleButton)) return {};
  const state = String(button.isChecked ?? 'mixed');
  return templatedParentOf(button) instanceof Expander ? { ariaExpanded: state } : { ariaPressed: state };
}

function optionProxy(option: CheckBox | RadioButton, { names, radioGroups }: ProxyContext): DomProxy {
  const node = document.createElement('input');
  node.type = option instanceof CheckBox ? 'checkbox' : 'radio';
  if (option instanceof RadioButton) {
    // Radio buttons that share a name form a group, within which the browser handles the arrow keys.
    const scope = option.parent ?? option;
    if (!radioGroups.has(scope)) radioGroups.set(scope, radioGroups.size);
    node.name = option.groupName ? `named ${option.groupName}` : String(radioGroups.get(scope));
  }
  node.onclick = () => option.click();
  const sync = (): void => {
    const { isChecked } = option;
    const ariaLabel = names.of(option, visibleText(option));
    assign(node, { ariaLabel, checked: isChecked === true, indeterminate: isChecked === null });
  };
  return { node, sync };
}

function rangeProxy(range: RangeBase, { names }: ProxyContext): DomProxy {
  const node = Object.assign(document.createElement('input'), { type: 'range', step: 'any' });
  node.oninput = () => moveRange(range, node.valueAsNumber, true);
  const sync = (): void => {
    const [min, max, value] = [range.minimum, range.maximum, range.value].map(String);
    const ariaOrientation = String(Reflect.get(range, 'orientation')).toLowerCase();
    assign(node, { ariaLabel: names.of(range), ariaOrientation, min, max, value });
  };
  return { node, sync };
}

function progressProxy(bar: ProgressBar, { names }: ProxyContext): DomProxy {
  const node = document.createElement('progress');
  const sync = (): void =>
    assign(node, {
      ariaLabel: names.of(bar),
      max: bar.maximum - bar.minimum || 1,
      value: bar.value - bar.minimum,
    });
  return { node, sync };
}

/** The items of a closed combo box have not been laid out, so their templates must be expanded first. */
function itemText(list: ListBox | ComboBox, item: UIElement): string {
  if (list instanceof ComboBox) item.measure(list.renderSize);
  return visibleText(item);
}

function listProxy(list: ListBox | ComboBox, { names }: ProxyContext): DomProxy {
  const node = document.createElement('select');
  node.oninput = () => {
    const { containers } = list;
    if (!node.multiple) choose(list, containers[node.selectedIndex]);
    else
      for (const { index, selected } of node.options)
        setCurrentValue(containers[index], isSelectedProperty, selected);
    if (list instanceof ListBox && node.selectedIndex >= 0) bringIntoView(containers[node.selectedIndex]);
  };
  let syncedAt = -1;
  const sync = (): void => {
    if (list instanceof ListBox) assign(node, { size: 2, multiple: list.selectionMode !== 'Single' });
    assign(node, { ariaLabel: names.of(list) });
    if (list.version > syncedAt) {
      const { containers } = list;
      node.length = containers.length;
      for (const [i, item] of containers.entries()) {
        const selected = item.getValue(isSelectedProperty);
        assign(node.options[i], {
          textContent: itemText(list, item),
          disabled: !canBeChosen(item),
          selected,
        });
      }
      syncedAt = snapshotVersion();
    }
    if (!node.multiple) assign(node, { selectedIndex: list.selectedIndex });
  };
  const afterClick = (): void => {
    if (!(list instanceof ComboBox && list.isDropDownOpen)) return;
    // The browser's own list is shown instead. It opens only after a user's gesture, and fires no event when it
    // closes.
    setCurrentValue(list, 'isDropDownOpen', false);
    if (navigator.userActivation.isActive) (node as Partial<HTMLSelectElement>).showPicker?.();
  };
  return { node, sync, afterClick, exposesChildren: list instanceof ComboBox && list.isEditable };
}

function plainProxy(element: InputElement, { names }: ProxyContext, takesFocus: boolean): DomProxy {
  const node = document.createElement('div');
  if (element instanceof TextBlock && !takesFocus)
    return { node, sync: () => assign(node, { textContent: visibleText(element) }) };
  Object.assign(node, takesFocus ? { role: 'group', tabIndex: 0 } : { role: 'img' });
  return { node, sync: () => assign(node, { ariaLabel: names.of(element) }), exposesChildren: true };
}

/** Creates the proxy for an element, or returns undefined if the element means nothing to a screen reader. */
export function createProxy(element: InputElement, context: ProxyContext): DomProxy | undefined {
  if (element instanceof TextField) return textProxy(element, context);
  if (element instanceof CheckBox || element instanceof RadioButton) return optionProxy(element, context);
  if (element instanceof ButtonBase)
    return buttonProxy(
      element,
      context,
      () => element.click(),
      () => toggleState(element),
    );
  if (element instanceof ProgressBar) return progressProxy(element, context);
  if (element instanceof RangeBase) return rangeProxy(element, context);
  if (element instanceof ListBox || element instanceof ComboBox) return listProxy(element, context);
  if (element instanceof MenuItem) {
    const state = () => ({ ariaPressed: element.isCheckable ? String(element.isChecked) : null });
    return buttonProxy(element, context, () => chooseMenuItem(element), state);
  }
  if (element instanceof TabItem) {
    const state = () => ({
      role: 'tab',
      ariaSelected: String(element.isSelected),
      tabIndex: element.isSelected ? 0 : -1,
    });
    return buttonProxy(element, context, () => setCurrentValue(element, isSelectedProperty, true), state);
  }
  const takesFocus = context.input.takesFocus(element);
  const isNamed = element.getValue(AutomationProperties.nameProperty) !== '';
  return takesFocus || isNamed || element instanceof TextBlock
    ? plainProxy(element, context, takesFocus)
    : undefined;
}
