import { InputError, quote, withArticle } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { type Cell, ValueLayer } from '../properties/cell.js';
import { Changeable } from '../properties/changeable.js';
import { List } from '../properties/collection.js';
import { DependencyObject, type Property, type ValueType } from '../properties/index.js';
import type { MarkupContext } from '../properties/markup.js';
import { type PathStep, PropertyPath, type PropertyStep } from '../properties/property-path.js';
import { attachedPropertiesOf } from '../properties/property.js';
import { selfAndAncestors } from '../properties/tree.js';
import { Channel } from './channel.js';

/**
 * The property that the XAML reader found for a step's `(Owner.Name)`. It is null for a property that has no effect
 * here.
 */
const declared = new WeakMap<PathStep, Property | null>();
const writtenInXaml = new WeakMap<PropertyPath, MarkupContext>();

/** The type of Storyboard.TargetProperty: a path, or a property itself. */
export const targetPath: ValueType<PropertyPath, PropertyPath | Property | string> = {
  typeName: PropertyPath.typeName,
  from: (input) => PropertyPath.from(input),
  fromMarkup(text, context) {
    const path = new PropertyPath(text);
    writtenInXaml.set(path, context);
    for (const step of path.steps) {
      if (step.kind === 'property' && step.owner)
        declared.set(step, context.resolveProperty(`${step.owner}.${step.name}`) ?? null);
    }
    return path;
  },
};

/**
 * Whether an object is a 2D element, which is the only kind with `triggers`. WPF's rules for paths are looser for
 * elements.
 */
function isElement(object: DependencyObject): boolean {
  return object.findProperty('triggers') !== undefined;
}

/**
 * Finds an attached property for a path written in code, where no class names are known. Canvas.Left is found on a
 * Canvas ancestor.
 */
function attachedAbove(object: DependencyObject, { owner, name }: PropertyStep): Property | undefined {
  for (const node of selfAndAncestors(object)) {
    const properties = attachedPropertiesOf(node.constructor as typeof Changeable);
    const found = properties.find((property) => property.ownerName === owner && property.xamlName === name);
    if (found) return found;
  }
  return undefined;
}

function findProperty(
  object: DependencyObject,
  step: PropertyStep,
  path: PropertyPath,
): Property | undefined {
  const own = object.findProperty(step.name);
  const named = step.property ?? declared.get(step);
  if (named === undefined) {
    if (writtenInXaml.has(path)) return own?.xamlName === step.name ? own : undefined;
    return own ?? attachedAbove(object, step);
  }
  if (named === null) return undefined;
  if (named.slot < 0) return named;
  // Elements share properties across classes: Panel.Background is Border.Background.
  return own === named || isElement(object) || own?.ownerName === step.owner ? own : undefined;
}

/** Whether WPF has a property that this library lacks. The XAML reader throws if WPF lacks it too. */
function isOnlyInWpf(object: DependencyObject, step: PropertyStep, path: PropertyPath): boolean {
  const context = writtenInXaml.get(path);
  return (
    context !== undefined &&
    !context.resolveProperty(step.name, object.constructor as typeof DependencyObject)
  );
}

function missingPropertyError(value: unknown, step: PropertyStep): InputError {
  const name = step.owner ? `${step.owner}.${step.name}` : step.name;
  if (value instanceof DependencyObject) {
    const known = Object.values((value.constructor as typeof DependencyObject).properties);
    return new InputError(`${value.typeName} has no property ${name}`, {
      wayOut: suggestName(
        step.owner ? name : step.name,
        known.map((property) => property.xamlName),
      ),
    });
  }
  return new InputError(`${name} cannot be animated on ${quote(value)}`, {
    wayOut:
      value === null
        ? 'Give the property before it a value.'
        : value instanceof List
          ? 'Pick one of its items, as in Children[0].'
          : 'End the path before it, and animate the whole value.',
  });
}

function itemOf(value: unknown, step: PathStep): unknown {
  if (!(value instanceof List)) throw new InputError(`${quote(value)} is not a collection`);
  const key = step.kind === 'index' ? step.keys.join(',') : '0';
  if (/^\d+$/.test(key) && Number(key) < value.count) return value.get(Number(key));
  const items = Array.from(value, (item, index) => `[${index}] ${quote(item)}`);
  throw new InputError(`this ${value.typeName} has no item [${key}]`, {
    wayOut: suggestName('', items) ?? 'It is empty.',
  });
}

function frozenError(object: Changeable): InputError {
  return new InputError(`${withArticle(object.typeName)} on the way is frozen`, {
    wayOut: `Give its owner ${withArticle(object.typeName)} of its own, written as an element and not frozen.`,
  });
}

/** WPF freezes a Setter's value. Here the value stays changeable, but it is still shared by every user of the style. */
const SETTER_LAYERS = [
  ValueLayer.style,
  ValueLayer.styleTrigger,
  ValueLayer.templateTrigger,
  ValueLayer.parentTemplateTrigger,
];

/**
 * Returns the value of the path's first property. On an element, a frozen or shared value is first replaced by a copy
 * that can be animated.
 */
function firstValue(target: DependencyObject, property: Property): unknown {
  const value = target.getValue(property);
  if (!(value instanceof Changeable && isElement(target))) return value;
  const cell = target.findCell(property);
  if (!value.isFrozen && !SETTER_LAYERS.some((layer) => cell?.get(layer) === value)) return value;
  Channel.of(target.cell(property)).thaw(value);
  return target.getValue(property);
}

/** The result for a path that is valid but animates nothing. */
export interface NoEffect {
  readonly noEffect: InputError;
}

function follow(target: DependencyObject, path: PropertyPath): Cell | NoEffect {
  let value: unknown = target;
  for (const [i, step] of path.steps.entries()) {
    if (step.kind !== 'property') {
      value = itemOf(value, step);
      continue;
    }
    if (!(value instanceof DependencyObject)) throw missingPropertyError(value, step);
    const property = findProperty(value, step, path);
    const isLast = i === path.steps.length - 1;
    if (isLast && value.isFrozen) throw frozenError(value);
    if (!property) {
      // WPF lets a path name another class's property, and animates it to no effect. Exporters do write such paths.
      if (step.property || declared.has(step) || isOnlyInWpf(value, step, path))
        return { noEffect: missingPropertyError(value, step) };
      throw missingPropertyError(value, step);
    }
    if (isLast) return value.cell(property);
    value = i === 0 ? firstValue(value, property) : value.getValue(property);
  }
  throw new InputError('it does not end at a property', {
    wayOut: 'Add the name of the property to animate.',
  });
}

/** The property that a storyboard's path leads to from its target. */
export function resolveTarget(target: DependencyObject, path: PropertyPath): Cell | NoEffect {
  try {
    return follow(target, path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`cannot animate ${JSON.stringify(path.path)}: ${error.reason}`, {
      wayOut: error.wayOut,
    });
  }
}
