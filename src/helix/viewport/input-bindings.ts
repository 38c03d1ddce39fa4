// WPF's input bindings, which a HelixViewport3D and a CameraController take.
import {
  anything,
  collectionOf,
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { camelCase } from '../../properties/letter-case.js';
import { hasMethod } from '../../properties/value-types.js';
import { executeCommand } from '../../ui/controls/commands.js';
import type { UIElement } from '../../ui/core/ui-element.js';
import type { InputEventArgs, KeyEventArgs, MouseButtonEventArgs } from '../../ui/input/events.js';
import { gestureOf, normalisedGesture } from '../../ui/input/gestures.js';
import { addHandler } from '../../properties/routed-events.js';

const NOTHING = { affects: 'nothing' } as const;
const word = () => property(string, 'None');

/** A mouse action with modifier keys: `new MouseGesture('LeftClick', 'Control, Shift')`. */
export class MouseGesture extends declareClass(
  'MouseGesture',
  DependencyObject,
  { mouseAction: word(), modifiers: word() },
  { ...NOTHING, positional: ['mouseAction', 'modifiers'] },
) {
  override toString(): string {
    return `${this.modifiers}+${this.mouseAction}`;
  }
}

/** A key with modifier keys: `new KeyGesture('F', 'Control')`. */
export class KeyGesture extends declareClass(
  'KeyGesture',
  DependencyObject,
  { key: word(), modifiers: word() },
  { ...NOTHING, positional: ['key', 'modifiers'] },
) {
  override toString(): string {
    return `${this.modifiers}+${this.key}`;
  }
}

/** The type of a property that holds a gesture. The value is kept as text, such as "Ctrl+LeftClick". */
export const gesture: ValueType<string | null, string | MouseGesture | KeyGesture | null> = nullable({
  typeName: 'InputGesture',
  from: (input: string | MouseGesture | KeyGesture) =>
    input instanceof MouseGesture || input instanceof KeyGesture ? input.toString() : string.from(input),
});

/** In XAML, text such as "h:CameraController.PanCommand" names one of Helix's commands. Other text has no effect. */
const command: ValueType<unknown, unknown> = {
  ...anything,
  fromMarkup(text, context) {
    const [, type, name] =
      /^\s*(\w+:(?:CameraController|HelixViewport3D))\.(\w+Command)\s*$/.exec(text) ?? [];
    return type ? (Reflect.get(context.resolveType(type), camelCase(name)) as unknown) : text;
  },
};

const unlinked = { link: 'none' } as const;

/** Runs a command when the user makes a gesture. */
export class InputBinding extends declareClass(
  'InputBinding',
  DependencyObject,
  {
    command: property(command, null, unlinked),
    commandParameter: property(anything, null, unlinked),
    commandTarget: property(anything, null, unlinked),
    gesture: property(gesture, null),
  },
  { ...NOTHING, positional: ['command', 'gesture'] },
) {
  /** @internal */
  get gestureText(): string {
    return this.gesture ?? '';
  }
}

/** Runs a command when a mouse button goes down. */
export class MouseBinding extends declareClass(
  'MouseBinding',
  InputBinding,
  { mouseAction: word() },
  { ...NOTHING, positional: ['command', 'gesture'] },
) {
  /** @internal */
  override get gestureText(): string {
    return this.gesture ?? this.mouseAction;
  }
}

/** Runs a command when a key goes down. */
export class KeyBinding extends declareClass(
  'KeyBinding',
  InputBinding,
  { key: word(), modifiers: word() },
  { ...NOTHING, positional: ['command', 'key', 'modifiers'] },
) {
  /** @internal */
  override get gestureText(): string {
    return this.gesture ?? `${this.modifiers}+${this.key}`;
  }
}

/** Helix's input binding, whose gesture can be bound. `Gezture` is Helix's own spelling. */
export class InputBindingX extends declareClass(
  'InputBindingX',
  InputBinding,
  { gezture: property(gesture, null) },
  NOTHING,
) {
  /** @internal */
  override get gestureText(): string {
    return this.gezture ?? this.gesture ?? '';
  }
}

/** The bindings of an element. Of two with the same gesture, the later one counts. */
export class InputBindingCollection extends collectionOf(
  'InputBindingCollection',
  instanceOf(InputBinding),
  'nothing',
) {}

/** One of the camera's actions, for an input binding or a button. */
export class CameraCommand {
  /** @internal */
  constructor(readonly action: string) {}

  canExecute(): boolean {
    return true;
  }

  /** Runs the action on a HelixViewport3D or a CameraController, which is the target or else the parameter. */
  execute(parameter: unknown, target: unknown = parameter): void {
    if (hasMethod(target, 'runCameraAction'))
      (target as { runCameraAction(action: string): void }).runCameraAction(this.action);
  }
}

type Owner = UIElement & { readonly inputBindings: InputBindingCollection };

function runBinding(owner: Owner, event: InputEventArgs, gestures: readonly string[]): void {
  const { items } = owner.inputBindings;
  const binding = gestures
    .map((made) => items.findLast((each) => normalisedGesture(each.gestureText) === made))
    .find(Boolean);
  // The camera controls run the camera's commands, since most of those are drags.
  if (!binding || binding.command instanceof CameraCommand) return;
  // A selection command takes the event too, to follow the pointer from there.
  if (executeCommand(binding, event)) event.handled = true;
}

/**
 * Makes an element run its input bindings, for as long as the returned watcher is kept. A mouse handler makes a page
 * hit test at every move, so the handlers are added only while there are bindings.
 */
export function listenForBindings(owner: Owner): Watcher {
  let stops: (() => void)[] = [];
  const onMouseDown = (event: MouseButtonEventArgs): void => {
    const clicks = event.clickCount === 2 ? ['DoubleClick', 'Click'] : ['Click'];
    runBinding(
      owner,
      event,
      clicks.map((click) => gestureOf(event, event.button + click)),
    );
  };
  const onKeyDown = (event: KeyEventArgs): void => runBinding(owner, event, [gestureOf(event, event.key)]);
  return new Watcher((watcher) => {
    const bindings = watcher.value(owner, owner.propertyNamed('inputBindings')) as InputBindingCollection;
    watcher.data(bindings);
    for (const stop of stops) stop();
    stops =
      bindings.count > 0
        ? [addHandler(owner, 'MouseDown', onMouseDown), addHandler(owner, 'KeyDown', onKeyDown)]
        : [];
  }).start();
}

/** The classes of this file that XAML finds in WPF's namespace. */
export const wpfTypes = { KeyBinding, KeyGesture, MouseBinding, MouseGesture };
