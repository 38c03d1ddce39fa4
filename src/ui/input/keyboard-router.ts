import { callHandlers } from '../../properties/routed-events.js';
import { dispatcherOf } from '../../properties/scene-clock.js';
import { CommandManager } from '../controls/commands.js';
import type { UIElement } from '../core/ui-element.js';
import type { Behaviour, InputElement, InputEvents, KeyInput } from './events.js';
import { canReceiveInput, routeFrom, setState, sourceFor } from './route.js';

type EventName = keyof InputEvents;

/** Sends events along their routes, and keeps the keyboard's focus. */
export class KeyboardRouter {
  /** The built-in reactions of controls to input. */
  behaviours: readonly Behaviour[] = [];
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
    return this.sendPair(this.keyRoute(), ['KeyDown'], key);
  }

  keyUp(key: KeyInput): boolean {
    return this.sendPair(this.keyRoute(), ['KeyUp'], key);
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
    dispatcherOf(this.root)?.makeCurrent();
    for (const element of route) {
      const source = sourceFor(element, originalSource);
      for (const name of names) {
        const args = { ...details, name, source, originalSource, input: this, handled };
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

  private keyRoute(): InputElement[] {
    return routeFrom(this.focused ?? this.root);
  }
}
