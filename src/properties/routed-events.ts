import type { Size } from '../math/index.js';
import type { Changeable } from './changeable.js';
import type { DependencyObject } from './dependency-object.js';
import { attach, detach, dispatcherOf } from './scene-clock.js';
import { selfAndAncestors } from './tree.js';

export interface RoutedEventArgs {
  /** The event's name without its owner: Click, not Button.Click. */
  readonly name: string;
  /** The element on which the event was raised. */
  readonly source: DependencyObject;
  /** Set this to true to stop the event from reaching further handlers. */
  handled: boolean;
}

/** The argument type of each event. The input module adds its own events to this interface. */
export interface RoutedEvents {
  Click: RoutedEventArgs;
  Closing: RoutedEventArgs & { cancel: boolean };
  ValueChanged: ValueChangedEventArgs;
  SelectionChanged: SelectionChangedEventArgs;
  SizeChanged: SizeChangedEventArgs;
}

/** The arguments of a slider's or scroll bar's ValueChanged. */
export interface ValueChangedEventArgs extends RoutedEventArgs {
  readonly oldValue: number;
  readonly newValue: number;
}

/** The arguments of a list's SelectionChanged. Each array holds one item at most. */
export interface SelectionChangedEventArgs extends RoutedEventArgs {
  readonly addedItems: readonly unknown[];
  readonly removedItems: readonly unknown[];
}

/** The arguments of SizeChanged, which is raised at the end of a layout pass. */
export interface SizeChangedEventArgs extends RoutedEventArgs {
  readonly previousSize: Size;
  readonly newSize: Size;
}

/** An event handler. `sender` is the element to which the handler was added. */
export type RoutedEventHandler<Args = RoutedEventArgs> = (event: Args, sender: DependencyObject) => void;

/** Any name is allowed. A known name gives its handler a more exact argument type. */
export type EventName = keyof RoutedEvents | (string & {});
export type HandlerOf<Name> = RoutedEventHandler<
  Name extends keyof RoutedEvents ? RoutedEvents[Name] : RoutedEventArgs
>;

export interface EventListener {
  readonly handler: RoutedEventHandler;
  readonly handledEventsToo: boolean;
}

/** Direct events stay on their element. Events named Preview... tunnel down from the root, and the rest bubble up. */
const DIRECT = /^(Loaded|Unloaded|SizeChanged|(Mouse|Stylus|Touch)(Enter|Leave)|ToolTip(Opening|Closing))$/;

/** Drops the owner from an event's name, since one event has several: Button.Click is ButtonBase.Click. */
export function eventName(written: string): string {
  return written.slice(written.lastIndexOf('.') + 1).trim();
}

/**
 * Listens for a routed event, such as 'Click' or 'MouseDown', at an element. Returns a function that stops listening.
 */
export function addHandler<Name extends EventName>(
  element: DependencyObject,
  event: Name,
  handler: HandlerOf<Name>,
  handledEventsToo = false,
): () => void {
  const stop = addListener(element, event, handler, handledEventsToo);
  if (eventName(event) !== 'Loaded') return stop;
  // An element is loaded when the clock of a scene that holds it next starts.
  const raiseLoaded = (): void =>
    (handler as RoutedEventHandler)({ name: 'Loaded', source: element, handled: false }, element);
  attach(element, raiseLoaded);
  return () => {
    detach(element, raiseLoaded);
    stop();
  };
}

/** Like `addHandler`, but a handler for Loaded is called only by `raiseEvent`. */
export function addListener<Name extends EventName>(
  element: DependencyObject,
  event: Name,
  handler: HandlerOf<Name>,
  handledEventsToo = false,
): () => void {
  const name = eventName(event);
  const listener = { handler: handler as RoutedEventHandler, handledEventsToo };
  const byName = (element.ownExtras().eventListeners ??= new Map<string, Set<EventListener>>());
  const own = byName.get(name) ?? new Set();
  // A page searches the scene for handlers whenever the structure has changed.
  if (!byName.has(name)) element.touch('structure');
  byName.set(name, own.add(listener));
  return () => own.delete(listener);
}

/** The names of the events that have, or once had, handlers on an element. */
export function eventsHeardAt(element: Changeable): string[] {
  return [...(element.extras?.eventListeners?.keys() ?? [])];
}

/** Calls the handlers of one element on an event's route. */
export function callHandlers(element: Changeable, args: RoutedEventArgs): void {
  for (const { handler, handledEventsToo } of [...(element.extras?.eventListeners?.get(args.name) ?? [])])
    if (handledEventsToo || !args.handled) handler(args, element as DependencyObject);
}

/** Sends an event along its route, to handlers and event triggers. `details` adds to the event's arguments. */
export function raiseEvent(source: DependencyObject, event: string, details?: object): RoutedEventArgs {
  const name = eventName(event);
  const args: RoutedEventArgs = { ...details, name, source, handled: false };
  const route = DIRECT.test(name) ? [source] : [...selfAndAncestors(source)];
  if (name.startsWith('Preview')) route.reverse();
  dispatcherOf(source)?.makeCurrent();
  for (const element of route) callHandlers(element, args);
  return args;
}
