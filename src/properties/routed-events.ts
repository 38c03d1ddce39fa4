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

/** What each event tells its handlers. Input adds its own events to this. */
export interface RoutedEvents {
  Click: RoutedEventArgs;
}

/** `sender` is the element at which it listens. */
export type RoutedEventHandler<Args = RoutedEventArgs> = (event: Args, sender: DependencyObject) => void;

/** Any name will do; those that are known tell a handler what it gets. */
export type EventName = keyof RoutedEvents | (string & {});
export type HandlerOf<Name> = RoutedEventHandler<
  Name extends keyof RoutedEvents ? RoutedEvents[Name] : RoutedEventArgs
>;

interface Listener {
  readonly handler: RoutedEventHandler;
  readonly handledEventsToo: boolean;
}

/** Events that stay on their element. Those named Preview... go down from the root, and the rest go up to it. */
const DIRECT = /^(Loaded|Unloaded|SizeChanged|(Mouse|Stylus|Touch)(Enter|Leave)|ToolTip(Opening|Closing))$/;

const handlers = new WeakMap<Changeable, Map<string, Set<Listener>>>();

/** One event goes by several owners: Button.Click is ButtonBase.Click. */
export function eventName(written: string): string {
  return written.slice(written.lastIndexOf('.') + 1).trim();
}

/** Listens for a routed event, such as 'Click' or 'MouseDown', at an element. Returns how to stop. */
export function addHandler<Name extends EventName>(
  element: DependencyObject,
  event: Name,
  handler: HandlerOf<Name>,
  handledEventsToo = false,
): () => void {
  const name = eventName(event);
  const listener = { handler: handler as RoutedEventHandler, handledEventsToo };
  const byName = handlers.get(element) ?? new Map<string, Set<Listener>>();
  const own = byName.get(name) ?? new Set();
  handlers.set(element, byName.set(name, own.add(listener)));
  return () => own.delete(listener);
}

/** The names of the events that have, or once had, handlers at an element. */
export function eventsHeardAt(element: Changeable): string[] {
  return [...(handlers.get(element)?.keys() ?? [])];
}

/** One stop on an event's route. */
export function callHandlers(element: Changeable, args: RoutedEventArgs): void {
  for (const { handler, handledEventsToo } of [...(handlers.get(element)?.get(args.name) ?? [])])
    if (handledEventsToo || !args.handled) handler(args, element as DependencyObject);
}

/** Sends an event along its route, to handlers and event triggers. */
export function raiseEvent(source: DependencyObject, event: string): RoutedEventArgs {
  const name = eventName(event);
  const args: RoutedEventArgs = { name, source, handled: false };
  const route = DIRECT.test(name) ? [source] : [...selfAndAncestors(source)];
  if (name.startsWith('Preview')) route.reverse();
  for (const element of route) callHandlers(element, args);
  return args;
}
