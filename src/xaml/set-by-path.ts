import { InputError, quote } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import type { Changeable } from '../properties/changeable.js';
import { List } from '../properties/collection.js';
import { DependencyObject, type Property } from '../properties/index.js';
import type { MarkupContext } from '../properties/markup.js';
import { LEFT_OUT, lookUpName, visibleNames } from '../properties/names.js';
import { type PathStep, PropertyPath } from '../properties/property-path.js';

/** The object with that x:Name. Throws an InputError if there is none. */
export function findNamed(root: Changeable, name: string): DependencyObject {
  const found = lookUpName(root, name);
  if (found === LEFT_OUT) throw new InputError(`${quote(name)} was left out, because its type is unknown`);
  if (found) return found;
  throw new InputError(`nothing in the scene is named ${quote(name)}`, {
    wayOut: suggestName(name, visibleNames(root)) ?? 'Give the object an x:Name, or in code a name.',
  });
}

/** What `Name.Property` refers to, or a longer path such as `box.Material.Brush`. */
export function findSetting(
  root: Changeable,
  path: string,
  context?: MarkupContext,
): [DependencyObject, Property] {
  const [first, ...steps] = new PropertyPath(path).steps as (PathStep | undefined)[];
  const last = steps.pop();
  if (first?.kind !== 'property' || last?.kind !== 'property')
    throw new InputError('that is not a name and a property', {
      wayOut: 'Write Name.Property, as in spin.Angle.',
    });
  let object: unknown = findNamed(root, first.name);
  for (const step of steps) object = follow(object, step, context);
  return propertyAt(object, last, context);
}

/** Sets the property at `path`. With a `context`, a text value may name files and types. */
export function setByPath(root: Changeable, path: string, value: unknown, context?: MarkupContext): void {
  try {
    const [object, property] = findSetting(root, path, context);
    const converted =
      context && typeof value === 'string' ? property.type.fromMarkup?.(value, context) : undefined;
    object.setValue(property, converted ?? value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`cannot set ${path}: ${error.reason}`, { wayOut: error.wayOut });
  }
}

function follow(object: unknown, step: PathStep | undefined, context: MarkupContext | undefined): unknown {
  if (step?.kind === 'index' && object instanceof List) return object.get(Number(step.keys[0]));
  const [owner, property] = propertyAt(object, step, context);
  return owner.getValue(property);
}

function propertyAt(
  object: unknown,
  step: PathStep | undefined,
  context: MarkupContext | undefined,
): [DependencyObject, Property] {
  if (step?.kind !== 'property') throw new InputError(`${quote(object)} is not a collection`);
  if (!(object instanceof DependencyObject))
    throw new InputError(`${quote(object)} has no property ${step.name} that can be set`);
  const attached =
    step.owner && !object.findProperty(step.name)
      ? context?.resolveProperty(`${step.owner}.${step.name}`)
      : undefined;
  return [object, attached && attached.slot < 0 ? attached : object.propertyNamed(step.name)];
}
