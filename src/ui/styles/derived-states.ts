import type { Watcher } from '../../properties/binding/watcher.js';
import type { DependencyObject } from '../../properties/index.js';

/** Reads a property of the tested element or of its parent, or gives undefined if it has none. */
type Read = (name: string, of?: 'parent') => unknown;

const has = (name: string) => (read: Read) => (read(name) ?? null) !== null;

const ALWAYS_FALSE = `
  AreAnyTouchesCaptured AreAnyTouchesCapturedWithin AreAnyTouchesDirectlyOver AreAnyTouchesOver HasDropShadow HasError
  HasOverflowItems IsActive IsGrouping IsMouseCaptured IsMouseCaptureWithin IsOverflowItem IsSelectionBoxHighlighted
  IsStylusCaptured IsStylusCaptureWithin IsStylusDirectlyOver IsStylusOver IsSuspendingPopupAnimation`;

/** WPF's read-only properties that triggers test and elements here do not declare. */
const STATES = new Map<string, (read: Read) => unknown>([
  ...ALWAYS_FALSE.trim()
    .split(/\s+/)
    .map((name) => [name, () => false] as const),
  ['HasContent', has('content')],
  ['HasHeader', has('header')],
  ['IsMouseDirectlyOver', (read) => read('isMouseOver')],
  ['IsVisible', (read) => read('visibility') === 'Visible'],
  ['IsSelectionActive', (read) => read('isKeyboardFocusWithin', 'parent')],
  ['TabStripPlacement', (read) => read('tabStripPlacement', 'parent')],
  [
    'Role',
    (read) =>
      (read('isSubmenuOpen', 'parent') === undefined ? 'TopLevel' : 'Submenu') +
      (read('hasItems') ? 'Header' : 'Item'),
  ],
]);

/** The value of one of those properties, named with or without its owner. Returns undefined for any other name. */
export function derivedState(element: DependencyObject, written: string, watcher: Watcher): unknown {
  const name = written.slice(written.lastIndexOf('.') + 1).trim();
  if (element.findProperty(name)) return undefined;
  return STATES.get(name)?.((wanted, of) => {
    if (of) watcher.context(element);
    const object = of ? element.parent : element;
    const property = object?.findProperty(wanted);
    return object && property && watcher.value(object, property);
  });
}
