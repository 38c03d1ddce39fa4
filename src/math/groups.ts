// Helpers for Maps.

/** Returns the value that a Map or WeakMap holds for a key. If the key is absent, stores the result of `create` first. */
export function getOrInsert<Key, Value>(
  map: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: NoInfer<Key>,
  create: () => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}

/** Groups items by a key. The groups are in the order in which their keys first appear. */
export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** An item's index, counting items in the order in which they are first given. */
export function indexIn<Item>(indices: Map<Item, number>, item: Item): number {
  const index = indices.get(item) ?? indices.size;
  indices.set(item, index);
  return index;
}
