// The tools with which controls build their default looks out of ordinary elements.
import { LinearGradientBrush } from '../../paint/brushes/gradient-brushes.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { Layer } from '../../properties/cell.js';
import type { Changeable } from '../../properties/changeable.js';
import type { DependencyObject, Property } from '../../properties/index.js';
import { setTemplatedParent, templatedParentOf } from '../../properties/markup.js';
import { selfAndDescendants } from '../../properties/tree.js';
import { Border } from '../core/border.js';
import type { Control, ControlLook } from '../core/control.js';
import { fontProperties } from '../core/font-properties.js';
import { Grid } from '../core/grid.js';
import { Panel } from '../core/panel.js';
import type { UIElement } from '../core/ui-element.js';
import { DockPanel } from '../panels/dock-panel.js';

/** Property values by name. Undefined leaves a property to weaker layers. */
export type Values = Readonly<Record<string, unknown>>;

/** Gives a view of an object through which reading a property makes the reader depend on it. */
export type See = <Seen extends DependencyObject>(object: Seen) => Seen;

const ATTACHED: Readonly<Record<string, Property | undefined>> = {
  row: Grid.rowProperty,
  column: Grid.columnProperty,
  rowSpan: Grid.rowSpanProperty,
  columnSpan: Grid.columnSpanProperty,
  dock: DockPanel.dockProperty,
  zIndex: Panel.zIndexProperty,
  foreground: fontProperties.foreground,
};

const watchers = new WeakMap<DependencyObject, Watcher[]>();
const themeObjects = new Map<string, unknown>();

/** Runs `effect` now and whenever a property that it has seen changes, for as long as `owner` lives. */
export function keepDoing(owner: DependencyObject, effect: (see: See, watcher: Watcher) => void): Watcher {
  const see: See = (object) =>
    new Proxy(object, {
      get(_, name) {
        if (name === 'parent') watcher.context(object);
        const property = typeof name === 'string' && object.findProperty(name);
        return property ? watcher.value(object, property) : Reflect.get(object, name);
      },
    });
  const watcher: Watcher = new Watcher(() => effect(see, watcher));
  watchers.set(owner, [...(watchers.get(owner) ?? []), watcher]);
  return watcher.start();
}

/** The brushes and geometries that looks spell as text are made once, and shared. */
function converted(property: Property, input: unknown): unknown {
  if (typeof input !== 'string' || !['Brush', 'Geometry'].includes(property.type.typeName))
    return property.convert(input);
  if (!themeObjects.has(input)) themeObjects.set(input, (property.convert(input) as Changeable).freeze());
  return themeObjects.get(input);
}

/** Keeps one layer of an object's properties at what `compute` says. */
export function keepValues(object: DependencyObject, layer: Layer, compute: (see: See) => Values): Watcher {
  let last: Values = {};
  return keepDoing(object, (see) => {
    const [before, values] = [last, compute(see)];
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
  compute?: (state: Owner, see: See) => Values,
): Part {
  setTemplatedParent(element, control);
  if (compute) keepValues(element, Layer.parentTemplate, (see) => compute(see(control), see));
  return element;
}

/** The part that shows a control's background and border, or what `compute` puts in their place. */
export function frame<Owner extends Control>(
  control: Owner,
  child: UIElement | null,
  compute?: (state: Owner, see: See) => Values,
): Border {
  return part(control, new Border({ child, snapsToDevicePixels: true }), (state, see) => {
    const { background, borderBrush, borderThickness } = state;
    return { background, borderBrush, borderThickness, ...compute?.(state, see) };
  });
}

/** For a part that sits where the control's padding and content alignment say. */
export function contentPlace(state: Control): Values {
  return {
    margin: state.padding,
    horizontalAlignment: state.horizontalContentAlignment,
    verticalAlignment: state.verticalContentAlignment,
  };
}

/** Gives a control the values that WPF's theme does, and a colour for its text while it is disabled. */
export function applyTheme<Owner extends Control>(
  control: Owner,
  defaults: (state: Owner, see: See) => Values,
  disabledText: () => string | undefined = () => undefined,
): Watcher {
  keepValues(control, Layer.templateTrigger, (see) => {
    const { isEnabled, template } = see(control);
    return template || isEnabled ? {} : { foreground: disabledText() };
  });
  return keepValues(control, Layer.defaultStyle, (see) =>
    see(control).overridesDefaultStyle ? {} : defaults(see(control), see),
  );
}

/** What a control within a look needs to have a look of its own, whatever styles are around. */
export function ownLook(build: (control: never) => UIElement): { style: null; template: ControlLook } {
  return {
    style: null,
    template: { expand: (control) => ({ root: build(control as never), dispose: () => undefined }) },
  };
}

/** The elements of a control's look, without those of the controls within it. */
export function partsOf(control: Control): DependencyObject[] {
  const all = control.templateChild ? [...selfAndDescendants(control.templateChild)] : [];
  return (all as DependencyObject[]).filter((node) => templatedParentOf(node) === control);
}

/** A background and a border brush. */
export function colors(background: unknown, borderBrush: unknown): Values {
  return { background, borderBrush };
}

export function shownIf(isShown: boolean): Values {
  return { visibility: isShown ? 'Visible' : 'Collapsed' };
}

/** The faces of tabs and combo boxes. */
export const AT_REST = new LinearGradientBrush('#F0F0F0', '#E5E5E5', 90).freeze();
export const HOVERED = new LinearGradientBrush('#ECF4FC', '#DCECFC', 90).freeze();
export const TICK = 'M0,5.2 L1.3,3.5 4.25,6.1 8.3,0 9.975,1.2 4.6,9.098 Z';
export const GRAY_TEXT = '#6D6D6D';
export const greyed = (): string => GRAY_TEXT;
export const STRETCHED = { horizontalContentAlignment: 'Stretch', verticalContentAlignment: 'Stretch' };
