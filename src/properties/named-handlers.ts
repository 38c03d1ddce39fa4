import type { DependencyObject } from './dependency-object.js';
import { addHandler, type RoutedEventHandler } from './routed-events.js';
import { selfAndAncestors } from './tree.js';

/** Functions by the names that XAML gives them, as in `Click="save"`. Only the object's own properties count. */
export type NamedHandlers = Readonly<Record<string, RoutedEventHandler<never> | undefined>>;

/**
 * Adds a handler that calls the function with that name, from the nearest scene that supplies one when the event is
 * raised. Returns a function that removes the handler.
 */
export function addNamedHandler(
  element: DependencyObject,
  event: string,
  written: unknown,
  handledEventsToo = false,
): () => void {
  const name = String(written).trim();
  const call: RoutedEventHandler = (args) => {
    const tables = Array.from(selfAndAncestors(element), (node) => node.extras?.services?.handlers);
    // A file must not be able to call inherited members, such as `constructor`.
    const table = tables.find((handlers) => handlers && Object.hasOwn(handlers, name));
    table?.[name]?.(args as never, element);
  };
  return addHandler(element, event, call, handledEventsToo);
}
