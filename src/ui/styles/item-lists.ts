import { itemsOf } from '../../properties/binding/data.js';
import type { Watcher } from '../../properties/binding/watcher.js';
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

/**
 * Returns one generated object for each item, in linear time. An item that was there before keeps its object, and
 * unused objects are disposed of. If `make` throws, `previous` is left as it was.
 */
export function reconcile<Made extends Generated>(
  previous: readonly Made[],
  items: ArrayLike<unknown>,
  make: (item: unknown) => Made,
): Made[] {
  // Most changes add at the end.
  let same = 0;
  while (same < previous.length && same < items.length && previous[same].item === items[same]) same++;
  const rest = Array.from({ length: items.length - same }, (_, i) => items[same + i]);
  return previous.slice(0, same).concat(match(previous.slice(same), rest, make));
}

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
