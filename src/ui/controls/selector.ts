import { Binding } from '../../properties/binding/binding.js';
import { setCurrentValue } from '../../properties/binding/operations.js';
import { Missing } from '../../properties/binding/path-walk.js';
import { toText } from '../../properties/binding/string-format.js';
import { wakeWatchersOf, type Watcher } from '../../properties/binding/watcher.js';
import {
  anything,
  attached,
  boolean,
  declareClass,
  int32,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { raiseEvent } from '../../properties/routed-events.js';
import type { UIElement } from '../core/ui-element.js';
import { type Entry, ItemsControl } from './items-control.js';
import { watchEffect } from './look.js';

export const isSelectedProperty = attached(
  'Selector',
  'isSelected',
  property(boolean, false, { twoWay: true, affects: 'layout' }),
);

/** Sets a container's IsSelected, and keeps any binding on that property. */
export function markSelected(container: UIElement, isSelected: boolean): void {
  if (container.getValue(isSelectedProperty) !== isSelected)
    setCurrentValue(container, isSelectedProperty, isSelected);
}

const SELECTION_PROPERTIES = ['selectedIndex', 'selectedItem', 'selectedValue'] as const;
type SelectionProperty = (typeof SELECTION_PROPERTIES)[number];
const NONE = { selectedIndex: -1, selectedItem: null, selectedValue: null };

/**
 * A list with a selected item. Setting SelectedIndex, SelectedItem or SelectedValue updates the other two, and raises
 * SelectionChanged.
 */
export abstract class Selector extends declareClass(
  'Selector',
  ItemsControl,
  {
    selectedIndex: property(int32, -1, { twoWay: true }),
    selectedItem: property(anything, null, { twoWay: true, link: 'none' }),
    /** The part of the selected item that SelectedValuePath names. */
    selectedValue: property(anything, null, { twoWay: true, link: 'none' }),
    selectedValuePath: property(string, ''),
    /** If true, the first item is selected when no other is. */
    isSynchronizedWithCurrentItem: property(nullable(boolean), null),
  },
  { abstract: true, affects: 'layout', attached: { isSelected: isSelectedProperty } },
) {
  /** @internal The item from which Shift+click selects a range. */
  selectionAnchor: UIElement | undefined = undefined;
  private selected: Entry | undefined = undefined;
  private readonly lastSeen: Record<SelectionProperty, unknown> = { ...NONE };
  /**
   * The property whose value names an item that is not there yet, as when a XAML attribute is read before the
   * children.
   */
  private pending: SelectionProperty | undefined = undefined;
  /** The containers whose IsSelected has changed since the last `synchronise`. */
  private readonly toggled = new Set<UIElement>();
  private readonly observed = new WeakSet<UIElement>();
  /** The containers of the entries before this index are all in `observed`. */
  private firstUnobserved = 0;
  protected readonly synchroniser = watchEffect(this, (tracked, watcher) => {
    const state = tracked(this);
    // This dependency makes the effect run again when the items, or their IsSelected, change.
    watcher.data(this);
    const changed = SELECTION_PROPERTIES.filter((name) => !Object.is(state[name], this.lastSeen[name]));
    this.synchronise(
      changed.at(0),
      state.isSynchronizedWithCurrentItem === true || this.needsSelection,
      watcher,
    );
  });

  /** Whether the first item is selected when no other is. */
  protected get needsSelection(): boolean {
    return false;
  }

  protected get allowsSeveral(): boolean {
    return false;
  }

  protected override onEntries(first: number): void {
    this.firstUnobserved = Math.min(this.firstUnobserved, first);
    wakeWatchersOf(this);
  }

  /** The member of an item that `path` names, or null if the item has no such member. */
  protected partOfItem(item: unknown, path: string, watcher: Watcher): unknown {
    if (!path) return item;
    const { value } = new Binding({ source: item ?? null, path }).read({ object: this }, watcher);
    return value instanceof Missing ? null : value;
  }

  private synchronise(changed: SelectionProperty | undefined, needsOne: boolean, watcher: Watcher): void {
    const { entries } = this;
    for (const { container } of entries.slice(this.firstUnobserved)) this.observe(container);
    this.firstUnobserved = entries.length;
    const before = this.selected;
    let next =
      before && entries.includes(before)
        ? before
        : entries.find(({ item }) => before && item === before.item);
    if (changed) this.pending = changed;
    if (this.pending) next = this.find(this.pending, watcher);
    for (const container of this.toggled) {
      if (container.getValue(isSelectedProperty))
        next = entries.find((entry) => entry.container === container) ?? next;
      else if (container === next?.container) next = undefined;
    }
    if (this.pending && (next || this[this.pending] === NONE[this.pending])) this.pending = undefined;
    if (!next && !this.pending && needsOne) next = entries.at(0);

    this.selected = next;
    if (before && before !== next && !this.allowsSeveral) markSelected(before.container, false);
    if (next) markSelected(next.container, true);
    for (const other of this.allowsSeveral ? [] : [...this.toggled])
      if (other !== next?.container) markSelected(other, false);
    this.toggled.clear();
    const values = next
      ? {
          selectedIndex: entries.indexOf(next),
          selectedItem: next.item,
          selectedValue: this.valueOfItem(next.item, watcher),
        }
      : NONE;
    for (const name of SELECTION_PROPERTIES) {
      if (name !== this.pending && !Object.is(this[name], values[name]))
        setCurrentValue(this, name, values[name]);
      this.lastSeen[name] = this[name];
    }
    const [removedItems, addedItems] = [before, next].map((entry) => (entry ? [entry.item] : []));
    if (before !== next) raiseEvent(this, 'SelectionChanged', { removedItems, addedItems });
  }

  private find(name: SelectionProperty, watcher: Watcher): Entry | undefined {
    if (name === 'selectedIndex') return this.entries[this.selectedIndex];
    const wanted = this[name];
    if (wanted === null) return undefined;
    if (name === 'selectedItem') return this.entries.find(({ item }) => item === wanted);
    return this.entries.find(({ item }) => {
      const value = this.valueOfItem(item, watcher);
      return (
        value === wanted ||
        (typeof wanted === 'string' && typeof value !== 'object' && toText(value) === wanted)
      );
    });
  }

  private valueOfItem(item: unknown, watcher: Watcher): unknown {
    return this.partOfItem(item, watcher.value(this, Selector.properties.selectedValuePath), watcher);
  }

  private observe(container: UIElement): void {
    if (this.observed.has(container)) return;
    this.observed.add(container);
    if (container.getValue(isSelectedProperty)) this.toggled.add(container);
    container.cell(isSelectedProperty).observe(() => {
      if (container.parent !== this) return;
      this.toggled.add(container);
      wakeWatchersOf(this);
    });
  }
}
