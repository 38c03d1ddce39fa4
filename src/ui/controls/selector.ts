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
import { keepDoing } from './look.js';

export const isSelectedProperty = attached(
  'Selector',
  'isSelected',
  property(boolean, false, { twoWay: true, affects: 'layout' }),
);

export function markSelected(container: UIElement, isSelected: boolean): void {
  if (container.getValue(isSelectedProperty) !== isSelected)
    setCurrentValue(container, isSelectedProperty, isSelected);
}

const VIEWS = ['selectedIndex', 'selectedItem', 'selectedValue'] as const;
type View = (typeof VIEWS)[number];
const NONE = { selectedIndex: -1, selectedItem: null, selectedValue: null };

/** A list with a selected item. Setting any of the views of the selection updates the rest. It raises SelectionChanged. */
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
  private selected: Entry | undefined = undefined;
  private readonly known: Record<View, unknown> = { ...NONE };
  /** A view that names an item which is not there yet, as an attribute does before the children are read. */
  private awaited: View | undefined = undefined;
  /** The containers whose IsSelected has changed since the last look. */
  private readonly toggled = new Set<UIElement>();
  private readonly observed = new WeakSet<UIElement>();
  protected readonly synchroniser = keepDoing(this, (see, watcher) => {
    const state = see(this);
    // Woken when the items, or their IsSelected, change.
    watcher.data(this);
    const changed = VIEWS.filter((view) => !Object.is(state[view], this.known[view]));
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

  protected override onEntries(): void {
    wakeWatchersOf(this);
  }

  /** Null where the path leads nowhere. */
  protected partOfItem(item: unknown, path: string, watcher: Watcher): unknown {
    if (!path) return item;
    const { value } = new Binding({ source: item ?? null, path }).read({ object: this }, watcher);
    return value instanceof Missing ? null : value;
  }

  private synchronise(changed: View | undefined, needsOne: boolean, watcher: Watcher): void {
    const { entries } = this;
    for (const { container } of entries) this.observe(container);
    const before = this.selected;
    let next =
      before && entries.includes(before)
        ? before
        : entries.find(({ item }) => before && item === before.item);
    if (changed) this.awaited = changed;
    if (this.awaited) next = this.find(this.awaited, watcher);
    for (const container of this.toggled) {
      if (container.getValue(isSelectedProperty))
        next = entries.find((entry) => entry.container === container) ?? next;
      else if (container === next?.container) next = undefined;
    }
    if (this.awaited && (next || this[this.awaited] === NONE[this.awaited])) this.awaited = undefined;
    if (!next && !this.awaited && needsOne) next = entries.at(0);

    this.selected = next;
    if (before && before !== next && !this.allowsSeveral) markSelected(before.container, false);
    if (next) markSelected(next.container, true);
    for (const other of this.allowsSeveral ? [] : [...this.toggled])
      if (other !== next?.container) markSelected(other, false);
    this.toggled.clear();
    const views = next
      ? {
          selectedIndex: entries.indexOf(next),
          selectedItem: next.item,
          selectedValue: this.valueOfItem(next.item, watcher),
        }
      : NONE;
    for (const view of VIEWS) {
      if (view !== this.awaited && !Object.is(this[view], views[view]))
        setCurrentValue(this, view, views[view]);
      this.known[view] = this[view];
    }
    if (before !== next) raiseEvent(this, 'SelectionChanged');
  }

  private find(view: View, watcher: Watcher): Entry | undefined {
    if (view === 'selectedIndex') return this.entries[this.selectedIndex];
    const wanted = this[view];
    if (wanted === null) return undefined;
    if (view === 'selectedItem') return this.entries.find(({ item }) => item === wanted);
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
