import type { Changeable } from './changeable.js';
import type { DependencyObject } from './dependency-object.js';
import { selfAndAncestors } from './tree.js';

export interface RoutedEventArgs {
  /** Without its owner: Click, not Button.Click. */
  readonly name: string;
  /** The element on which it was raised. */
  readonly source: DependencyObject;
  /** Set it to keep the event from the rest of its route. */
  handled: boolean;
}

export type RoutedEventHandler = (event: RoutedEventArgs) => void;

/** Events that stay on their element. Those named Preview... go down from the root, and the rest go up to it. */
const DIRECT = /^(Loaded|Unloaded|SizeChanged|(Mouse|Stylus|Touch)(Enter|Leave)|ToolTip(Opening|Closing))$/;

const handlers = new WeakMap<Changeable, Map<string, Set<RoutedEventHandler>>>();

/** One event goes by several owners: Button.Click is ButtonBase.Click. */
export function eventName(written: string): string {
  return written.slice(written.lastIndexOf('.') + 1).trim();
}

/** Listens for a routed event, such as 'Click', at an element. Returns how to stop. */
export function addHandler(
  element: DependencyObject,
  event: string,
  handler: RoutedEventHandler,
): () => void {
  const name = eventName(event);
  const byName = handlers.get(element) ?? new Map<string, Set<RoutedEventHandler>>();
  const own = byName.get(name) ?? new Set();
  handlers.set(element, byName.set(name, own.add(handler)));
  return () => own.delete(handler);
}

/** Sends an event along its route, to handlers and event triggers. */
export function raiseEvent(source: DependencyObject, event: string): RoutedEventArgs {
  const name = eventName(event);
  const args: RoutedEventArgs = { name, source, handled: false };
  const route = DIRECT.test(name) ? [source] : [...selfAndAncestors(source)];
  if (name.startsWith('Preview')) route.reverse();
  for (const element of route) {
    for (const handler of [...(handlers.get(element)?.get(name) ?? [])]) if (!args.handled) handler(args);
  }
  return args;
}
