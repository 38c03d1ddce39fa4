import { itemsOf } from '../../properties/binding/data.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import { Collection } from '../../properties/collection.js';
import type { ValueType } from '../../properties/index.js';
import { notA } from '../../properties/value-types.js';

export type ItemsSource = Iterable<unknown> | null;

/** The type of ItemsSource: an array, a set or a collection. */
export const itemsSource: ValueType<ItemsSource, ItemsSource> = {
  typeName: 'IEnumerable',
  from(input) {
    if (input === null || itemsOf(input)) return input;
    throw notA('list', input, 'Give an array.');
  },
};

/** Returns the current items, and makes `watcher` run again when they change. */
export function watchItems(source: ItemsSource, watcher: Watcher): ArrayLike<unknown> {
  if (source) watcher.data(source);
  return itemsOf(source) ?? [];
}

/** Something made for one item of a list. */
export interface Generated {
  readonly item: unknown;
  dispose(): void;
}

/** One generated object for each item of a list. An item that stays in the list keeps its object. */
export class GeneratedList<Made extends Generated> {
  private readonly made: Made[] = [];
  /** The source as it was at the last update, if it is a collection. */
  private seen: { readonly source: ItemsSource; readonly rewriteCount: number } | undefined = undefined;

  /** The objects, in the order of their items. An update changes this same array. */
  get all(): readonly Made[] {
    return this.made;
  }

  /**
   * Follows the list's items, and returns the index of the first object that may have changed. Unused objects are
   * disposed of. If `make` throws, nothing changes.
   */
  update(source: ItemsSource, watcher: Watcher, make: (item: unknown) => Made): number {
    const { made, seen } = this;
    const items = watchItems(source, watcher);
    const now = source instanceof Collection ? { source, rewriteCount: source.rewriteCount } : undefined;
    // Code often fills a collection one item at a time, and comparing all the items each time would be quadratic.
    let start =
      now && now.source === seen?.source && now.rewriteCount === seen.rewriteCount ? made.length : 0;
    let [oldEnd, end] = [made.length, items.length];
    while (start < oldEnd && start < end && made[start].item === items[start]) start++;
    for (; start < oldEnd && start < end && made[oldEnd - 1].item === items[end - 1]; end--) oldEnd--;
    const changed = Array.from({ length: end - start }, (_, i) => items[start + i]);
    const rest = match(made.slice(start, oldEnd), changed, make).concat(made.slice(oldEnd));
    made.length = start;
    for (const each of rest) made.push(each);
    this.seen = now;
    return start;
  }

  /** Disposes of the objects that `isStale` picks, so that the next update makes their items' objects again. */
  discard(isStale: (made: Made) => boolean = () => true): void {
    this.seen = undefined;
    for (const each of this.made.splice(0)) {
      if (isStale(each)) each.dispose();
      else this.made.push(each);
    }
  }
}

/** Gives each item its previous object or a new one, in linear time, and disposes of the others. */
function match<Made extends Generated>(
  previous: Made[],
  items: unknown[],
  make: (item: unknown) => Made,
): Made[] {
  const spare = new Map<unknown, Made[]>();
  for (const made of previous.toReversed()) {
    const same = spare.get(made.item);
    if (same) same.push(made);
    else spare.set(made.item, [made]);
  }
  const kept = items.map((item) => spare.get(item)?.pop());
  const next: Made[] = [];
  try {
    for (const [i, made] of kept.entries()) next.push(made ?? make(items[i]));
  } catch (error) {
    for (const [i, made] of next.entries()) if (!kept[i]) made.dispose();
    throw error;
  }
  for (const unused of spare.values()) for (const made of unused) made.dispose();
  return next;
}
