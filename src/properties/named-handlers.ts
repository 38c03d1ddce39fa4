import type { DependencyObject } from './dependency-object.js';
import { addHandler, type RoutedEventHandler } from './routed-events.js';
import { selfAndAncestors } from './tree.js';

/** Functions by the names that XAML gives them, as in `Click="save"`. Only the object's own properties count. */
export type NamedHandlers = Readonly<Record<string, RoutedEventHandler<never> | undefined>>;

/** Calls the function of that name, if one has been supplied at or above the element by then. Returns how to stop. */
export function addNamedHandler(
  element: DependencyObject,
  event: string,
  written: unknown,
  handledEventsToo = false,
): () => void {
  const name = String(written).trim();
  const call: RoutedEventHandler = (args) => {
    const tables = Array.from(selfAndAncestors(element), (node) => node.services?.handlers);
    // What an object inherits, such as `constructor`, is not the page's to be called by a file.
    const table = tables.find((handlers) => handlers && Object.hasOwn(handlers, name));
    table?.[name]?.(args as never, element);
  };
  return addHandler(element, event, call, handledEventsToo);
}
