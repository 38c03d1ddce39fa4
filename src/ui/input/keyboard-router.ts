import { libraryPartOf } from '../../properties/application-members.js';
import type { Dispatcher } from '../../properties/dispatcher.js';
import { callHandlers } from '../../properties/routed-events.js';
import { dispatcherOf } from '../../properties/scene-clock.js';
import { CommandManager } from '../controls/commands.js';
import type { UIElement } from '../core/ui-element.js';
import type { Behaviour, InputElement, InputEvents, KeyInput, Modifiers } from './events.js';
import { wpfKeyOf } from './key-names.js';
import { canReceiveInput, routeFrom, setState, sourceFor } from './route.js';

type EventName = keyof InputEvents;

/** A letter can go down as 'a' and come up as 'A', if Shift changes in between. */
const keyIdentity = ({ key }: KeyInput): string => key.toLowerCase();

/**
 * Calls a method such as `onMouseDown(e)` that an application's class has, as WPF calls OnMouseDown. A method with two
 * parameters is a handler that XAML names, and is left to that.
 */
function callOverride(element: InputElement, args: { readonly name: string }): void {
  const key = `on${args.name}`;
  const method: unknown = Reflect.get(element, key);
  if (typeof method === 'function' && method.length === 1 && !(key in (libraryPartOf(element) ?? element)))
    Reflect.apply(method, element, [args]);
}

/** Sends events along their routes, and keeps the keyboard's focus. */
export class KeyboardRouter {
  /** The built-in reactions of controls to input. */
  behaviours: readonly Behaviour[] = [];
  /** @internal The keys that are down, by the DOM's names in lower case. */
  readonly keysDown = new Set<string>();
  private focusRoute: readonly InputElement[] = [];

  constructor(readonly root: UIElement) {}

  get focused(): InputElement | undefined {
    return this.focusRoute.at(0);
  }

  /** Whether a click or the Tab key gives an element the focus. */
  takesFocus(element: InputElement): boolean {
    const behaviour = this.behaviours.find(({ type, takesFocus }) => takesFocus && element instanceof type);
    if (!behaviour?.takesFocus) return element.focusable;
    return (
      element.readLocalValue(element.propertyNamed('focusable')) !== false &&
      behaviour.takesFocus(element as never)
    );
  }

  /** Gives an element the keyboard focus. With no element, clears the focus. */
  focus(element?: InputElement): void {
    const [before, after] = [this.focusRoute, routeFrom(element)];
    if (before.at(0) === element || after.at(0) !== element) return;
    this.focusRoute = after;
    for (const each of new Set([...before, ...after])) {
      setState(each, 'isKeyboardFocusWithin', after.includes(each));
      for (const state of ['isFocused', 'isKeyboardFocused']) setState(each, state, each === element);
    }
    for (const name of ['LostKeyboardFocus', 'LostFocus'] as const) this.send(before, [name]);
    for (const name of ['GotKeyboardFocus', 'GotFocus'] as const) this.send(after, [name]);
  }

  /** Raises KeyDown. Like the other input methods, this returns whether the event was handled. */
  keyDown(key: KeyInput): boolean {
    this.noteModifiers(key);
    this.keysDown.add(keyIdentity(key));
    return this.sendPair(this.keyRoute(), ['KeyDown'], { ...key, wpfKey: wpfKeyOf(key.key) });
  }

  keyUp(key: KeyInput): boolean {
    this.noteModifiers(key);
    this.keysDown.delete(keyIdentity(key));
    return this.sendPair(this.keyRoute(), ['KeyUp'], { ...key, wpfKey: wpfKeyOf(key.key) });
  }

  /** Raises TextInput for text that is about to be entered. If the event is handled, the text must not be entered. */
  textInput(text: string): boolean {
    return this.sendPair(this.keyRoute(), ['TextInput'], { text });
  }

  /** Updates the input state after the scene has changed. */
  refresh(): void {
    if (this.focused && !canReceiveInput(this.focused, this.root)) this.focus();
  }

  /** Raises events at each element of a route in turn. The events share one `handled` flag, which is returned. */
  send(
    route: readonly InputElement[],
    names: readonly EventName[],
    details: object = {},
    { handled = false, originalSource = route[0] } = {},
  ): boolean {
    const dispatcher = this.joinDispatcher();
    for (const element of route) {
      const source = sourceFor(element, originalSource);
      for (const name of names) {
        const args = { ...details, name, source, originalSource, input: this, handled };
        if (dispatcher && !handled) callOverride(element, args);
        for (const { type, on } of this.behaviours) {
          if (!args.handled && element instanceof type)
            args.handled = on[name]?.(element as never, args as never) === true;
        }
        callHandlers(element, args);
        handled = args.handled;
      }
    }
    return handled;
  }

  /** Raises the tunnelling Preview events from the root down, and then the bubbling events up to the root. */
  protected sendPair(route: readonly InputElement[], names: readonly EventName[], details: object): boolean {
    const previews = names.map((name) => `Preview${name}` as EventName);
    const handled = this.send(route.toReversed(), previews, details, { originalSource: route[0] });
    const isHandled = this.send(route, names, details, { handled });
    if (names.some((name) => name.endsWith('Up'))) CommandManager.invalidateRequerySuggested();
    return isHandled;
  }

  /** Every event tells which modifier keys are down, even if they went down while the focus was elsewhere. */
  protected noteModifiers({ shiftKey, ctrlKey, altKey }: Modifiers): void {
    for (const [key, isDown] of Object.entries({ shift: shiftKey, control: ctrlKey, alt: altKey }))
      if (isDown) this.keysDown.add(key);
      else if (isDown === false) this.keysDown.delete(key);
  }

  /** Makes this router the one that the application's code sees, and applies a focus that the code set earlier. */
  private joinDispatcher(): Dispatcher | undefined {
    const dispatcher = dispatcherOf(this.root)?.makeCurrent();
    if (!dispatcher) return undefined;
    const { initialFocus } = dispatcher;
    [dispatcher.input, dispatcher.initialFocus] = [this, undefined];
    if (initialFocus) this.focus(initialFocus as InputElement);
    return dispatcher;
  }

  private keyRoute(): InputElement[] {
    this.joinDispatcher();
    return routeFrom(this.focused ?? this.root);
  }
}
