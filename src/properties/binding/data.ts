import { Tuple } from '../../math/tuple.js';
import { Dispatcher } from '../dispatcher.js';
import { Changeable } from '../changeable.js';
import { Collection, List } from '../collection.js';
import { EventSource } from '../event-source.js';
import { typeHolders } from '../markup.js';
import { Property } from '../property.js';
import { SystemResourceKey } from '../resources.js';
import { batch, wakeWatchersOf } from './watcher.js';

const OWN_CLASSES = [Changeable, Tuple, Property, SystemResourceKey, EventSource, Dispatcher];

/** Whether a value is the application's own data, and not one of this library's objects. */
export function isData(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return !(typeHolders.has(value) || OWN_CLASSES.some((type) => value instanceof type));
}

/** Whether a value is a function but not a class. XAML may name classes, but must not reach code. */
export function isCode(value: unknown): value is (...args: never[]) => unknown {
  return (
    typeof value === 'function' && Object.getOwnPropertyDescriptor(value, 'prototype')?.writable !== false
  );
}

/** The items of an array, a typed array, a set or a collection; undefined for anything else. */
export function itemsOf(value: unknown): ArrayLike<unknown> | undefined {
  if (Array.isArray(value)) return value as unknown[];
  if (value instanceof Collection) return value.items as unknown[];
  if (value instanceof List || value instanceof Set) return [...(value as Iterable<unknown>)];
  return ArrayBuffer.isView(value) && 'length' in value
    ? (value as unknown as ArrayLike<unknown>)
    : undefined;
}

/**
 * Says that plain data has changed, anywhere within it, so that bindings and item lists read it again.
 * It takes as long as `data` is large: pass the part that changed, or `{ deep: false }` if only its own
 * members did, as when an array gains an item.
 *
 * @example
 * data.planets[2].radius = 3;
 * dataChanged(data.planets[2]);
 */
export function dataChanged(data: object, { deep = true }: { readonly deep?: boolean } = {}): void {
  batch(() => {
    const reached = new Set([data]);
    for (const object of reached) {
      wakeWatchersOf(object);
      if (!deep || !isData(object) || ArrayBuffer.isView(object)) continue;
      const parts = object instanceof Map || object instanceof Set ? object.values() : Object.values(object);
      for (const part of parts) if (isData(part)) reached.add(part);
    }
  });
}
