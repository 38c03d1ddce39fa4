import { clamp } from '../../../math/scalars.js';
import { setCurrentValue } from '../../../properties/binding/operations.js';
import { ComboBox } from '../../controls/combo-box.js';
import { Separator } from '../../controls/labels.js';
import { ListBox, ListBoxItem } from '../../controls/list-box.js';
import { ScrollViewer } from '../../controls/scroll-viewer.js';
import { isSelectedProperty, markSelected, type Selector } from '../../controls/selector.js';
import { TabControl, TabItem } from '../../controls/tabs.js';
import { rectOf } from '../../core/layout-values.js';
import type { UIElement } from '../../core/ui-element.js';
import type { Behaviour, KeyEventArgs, Modifiers } from '../events.js';
import { visualPathOf } from '../route.js';
import { scrollBy } from './scrolling.js';

export function canBeChosen(container: UIElement): boolean {
  return container.isEnabled && container.visibility === 'Visible' && !(container instanceof Separator);
}

/** Scrolls the nearest ScrollViewer until it shows an element. */
export function bringIntoView(element: UIElement): void {
  const viewer = visualPathOf(element.visualParent).find((node) => node instanceof ScrollViewer);
  if (!viewer || !(element.isVisible && viewer.isVisible) || !isIn2D(element, viewer)) return;
  const box = element.transformToAncestor(viewer).transformBounds(rectOf(element.renderSize));
  const { left, top } = viewer.padding;
  const excess = (start: number, end: number, room: number) => Math.min(start, Math.max(0, end - room));
  scrollBy(
    viewer,
    excess(box.x - left, box.right - left, viewer.viewportWidth),
    excess(box.y - top, box.bottom - top, viewer.viewportHeight),
  );
}

function isIn2D(element: UIElement | undefined, ancestor: UIElement): boolean {
  return element !== undefined && (element === ancestor || isIn2D(element.visualParent, ancestor));
}

/** Selects an item as a click with the given modifier keys does. */
export function choose(
  list: Selector,
  item: UIElement,
  { ctrlKey, metaKey, shiftKey }: Modifiers = {},
): true {
  const { containers } = list;
  const mode = list instanceof ListBox ? list.selectionMode : 'Single';
  const index = containers.indexOf(item);
  const anchor = shiftKey ? containers.indexOf(list.selectionAnchor ?? item) : index;
  if (!shiftKey) list.selectionAnchor = item;
  if (mode === 'Single') setCurrentValue(list, 'selectedIndex', index);
  else if (mode === 'Multiple' || ctrlKey || metaKey) markSelected(item, !item.getValue(isSelectedProperty));
  else {
    for (const [i, container] of containers.entries())
      markSelected(container, (i - anchor) * (i - index) <= 0 && canBeChosen(container));
  }
  return true;
}

const KEY_STEPS: Readonly<Record<string, number | undefined>> = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

/** Selects the item that a key leads to, and returns it. */
function chooseByKey(list: Selector, { key, altKey }: KeyEventArgs): UIElement | undefined {
  const step = KEY_STEPS[key];
  const items = list.containers.filter(canBeChosen);
  if (step === undefined || altKey || items.length === 0) return undefined;
  const item = items[clamp(items.indexOf(list.containers[list.selectedIndex]) + step, 0, items.length - 1)];
  choose(list, item);
  return item;
}

export const listBoxBehaviour: Behaviour<ListBox> = {
  type: ListBox,
  takesFocus: () => true,
  on: {
    KeyDown(list, event) {
      // In a page, a mirrored HTML list handles the keys that select several items.
      const isOurs = event.originalSource === list && list.selectionMode === 'Single';
      const item = isOurs ? chooseByKey(list, event) : undefined;
      if (item) bringIntoView(item);
      return item !== undefined;
    },
  },
};

export const listBoxItemBehaviour: Behaviour<ListBoxItem> = {
  type: ListBoxItem,
  on: {
    // A finger selects only when it lifts, because it may be beginning a swipe.
    MouseLeftButtonDown: (item, event) =>
      item.parent instanceof ListBox && (event.touchId !== undefined || choose(item.parent, item, event)),
    MouseLeftButtonUp: (item, event) =>
      item.parent instanceof ListBox && event.touchId !== undefined && choose(item.parent, item, event),
  },
};

export const tabItemBehaviour: Behaviour<TabItem> = {
  type: TabItem,
  on: {
    MouseLeftButtonDown: (tab) => tab.parent instanceof TabControl && choose(tab.parent, tab),
    KeyDown(tab, event) {
      if (!(tab.parent instanceof TabControl) || event.originalSource !== tab) return false;
      const next = chooseByKey(tab.parent, event);
      if (next) event.input.focus(next);
      return next !== undefined;
    },
  },
};

/** The platform shows the list while IsDropDownOpen is set. */
export const comboBoxBehaviour: Behaviour<ComboBox> = {
  type: ComboBox,
  on: {
    MouseLeftButtonDown: () => true,
    MouseLeftButtonUp(box, { input }) {
      if (input.focused === box) setCurrentValue(box, 'isDropDownOpen', true);
      return true;
    },
    KeyDown: (box, event) =>
      (event.originalSource === box || /Up|Down/.test(event.key)) && chooseByKey(box, event) !== undefined,
  },
};
