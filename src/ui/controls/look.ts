// A control without a template builds its default look from ordinary elements, called parts. The functions here keep
// the parts' properties in step with the control's state, as template bindings and triggers do in WPF's theme.
import { LinearGradientBrush } from '../../paint/brushes/gradient-brushes.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import type { Changeable } from '../../properties/changeable.js';
import type { DependencyObject, Property } from '../../properties/index.js';
import { setTemplatedParent, templatedParentOf } from '../../properties/markup.js';
import { selfAndDescendants } from '../../properties/tree.js';
import { Border } from '../core/border.js';
import type { Control, ControlTemplateSource } from '../core/control.js';
import { fontProperties } from '../core/font-properties.js';
import { Grid } from '../core/grid.js';
import { Panel } from '../core/panel.js';
import type { UIElement } from '../core/ui-element.js';
import { DockPanel } from '../panels/dock-panel.js';

/** Property values by name. An undefined value leaves the property to the layers of lower precedence. */
export type Values = Readonly<Record<string, unknown>>;

/**
 * Wraps an object so that reading one of its properties makes the current effect run again when that property
 * changes.
 */
export type Tracker = <Seen extends DependencyObject>(object: Seen) => Seen;

const ATTACHED: Readonly<Record<string, Property | undefined>> = {
  row: Grid.rowProperty,
  column: Grid.columnProperty,
  rowSpan: Grid.rowSpanProperty,
  columnSpan: Grid.columnSpanProperty,
  dock: DockPanel.dockProperty,
  zIndex: Panel.zIndexProperty,
  foreground: fontProperties.foreground,
};

/** @internal */
declare module '../../properties/changeable.js' {
  interface Extras {
    /** Sources refer to watchers weakly, so only this array keeps the object's effects alive. */
    watchers?: Watcher[];
  }
}

const themeObjects = new Map<string, unknown>();

/**
 * Runs `effect` now, and again whenever a property that it read through `tracked` changes, for as long as `owner`
 * lives.
 */
export function watchEffect(
  owner: DependencyObject,
  effect: (tracked: Tracker, watcher: Watcher) => void,
): Watcher {
  const tracked: Tracker = (object) =>
    new Proxy(object, {
      get(_, name) {
        if (name === 'parent') watcher.context(object);
        const property = typeof name === 'string' && object.findProperty(name);
        return property ? watcher.value(object, property) : Reflect.get(object, name);
      },
    });
  const watcher: Watcher = new Watcher(() => effect(tracked, watcher));
  (owner.ownExtras().watchers ??= []).push(watcher);
  return watcher.start();
}

/** Converts a value for a property. A brush or geometry given as text is parsed once, frozen and shared. */
function converted(property: Property, input: unknown): unknown {
  if (typeof input !== 'string' || !['Brush', 'Geometry'].includes(property.type.typeName))
    return property.convert(input);
  if (!themeObjects.has(input)) themeObjects.set(input, (property.convert(input) as Changeable).freeze());
  return themeObjects.get(input);
}

/** Keeps one precedence layer of an object's properties equal to the result of `compute`. */
export function bindValues(
  object: DependencyObject,
  layer: ValueLayer,
  compute: (tracked: Tracker) => Values,
): Watcher {
  let last: Values = {};
  return watchEffect(object, (tracked) => {
    const [before, values] = [last, compute(tracked)];
    last = values;
    for (const name of Object.keys({ ...before, ...values })) {
      if (Object.is(values[name], before[name])) continue;
      const property = object.findProperty(name) ?? ATTACHED[name] ?? object.propertyNamed(name);
      object
        .cell(property)
        .set(layer, values[name] === undefined ? undefined : converted(property, values[name]));
    }
  });
}

/** Makes an element a part of a control's look, with values that follow the control's state. */
export function part<Owner extends DependencyObject, Part extends DependencyObject>(
  control: Owner,
  element: Part,
  compute?: (state: Owner, tracked: Tracker) => Values,
): Part {
  setTemplatedParent(element, control);
  if (compute)
    bindValues(element, ValueLayer.parentTemplate, (tracked) => compute(tracked(control), tracked));
  return element;
}

/** Creates the part that draws a control's background and border. `compute` may override its values. */
export function borderPart<Owner extends Control>(
  control: Owner,
  child: UIElement | null,
  compute?: (state: Owner, tracked: Tracker) => Values,
): Border {
  return part(control, new Border({ child, snapsToDevicePixels: true }), (state, tracked) => {
    const { background, borderBrush, borderThickness } = state;
    return { background, borderBrush, borderThickness, ...compute?.(state, tracked) };
  });
}

/** The values that place a part according to the control's padding and content alignment. */
export function contentPlacement(state: Control): Values {
  return {
    margin: state.padding,
    horizontalAlignment: state.horizontalContentAlignment,
    verticalAlignment: state.verticalContentAlignment,
  };
}

/** Gives a control the default values of WPF's theme, and a colour for its text while it is disabled. */
export function applyTheme<Owner extends Control>(
  control: Owner,
  defaults: (state: Owner, tracked: Tracker) => Values,
  disabledText: () => string | undefined = () => undefined,
): Watcher {
  bindValues(control, ValueLayer.templateTrigger, (tracked) => {
    const { isEnabled, template } = tracked(control);
    return template || isEnabled ? {} : { foreground: disabledText() };
  });
  return bindValues(control, ValueLayer.defaultStyle, (tracked) =>
    tracked(control).overridesDefaultStyle ? {} : defaults(tracked(control), tracked),
  );
}

/** Constructor options that give a nested control the look that `build` creates, whatever implicit styles exist. */
export function ownLook(build: (control: never) => UIElement): {
  style: null;
  template: ControlTemplateSource;
} {
  return {
    style: null,
    template: { expand: (control) => ({ root: build(control as never), dispose: () => undefined }) },
  };
}

/** The parts of a control's look, without the parts of nested controls. */
export function partsOf(control: Control): DependencyObject[] {
  const all = control.templateChild ? [...selfAndDescendants(control.templateChild)] : [];
  return (all as DependencyObject[]).filter((node) => templatedParentOf(node) === control);
}

/** A background and a border brush. */
export function colors(background: unknown, borderBrush: unknown): Values {
  return { background, borderBrush };
}

/** The values that show or collapse a part. */
export function shownIf(isShown: boolean): Values {
  return { visibility: isShown ? 'Visible' : 'Collapsed' };
}

/** The backgrounds of tabs and combo boxes. */
export const NORMAL_FILL = new LinearGradientBrush('#F0F0F0', '#E5E5E5', 90).freeze();
export const HOVER_FILL = new LinearGradientBrush('#ECF4FC', '#DCECFC', 90).freeze();
export const CHECK_MARK = 'M0,5.2 L1.3,3.5 4.25,6.1 8.3,0 9.975,1.2 4.6,9.098 Z';
export const GRAY_TEXT = '#6D6D6D';
export const greyed = (): string => GRAY_TEXT;
export const STRETCHED = { horizontalContentAlignment: 'Stretch', verticalContentAlignment: 'Stretch' };
