import { InputError } from '../../diagnostics/input-error.js';
import { type DependencyObject, Property, type ValueType } from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { notA } from '../../properties/value-types.js';

/** XAML text whose meaning depends on a property or a class that is known only later. */
class Written {
  // Truly private, because a binding's path can lead here and must go no further.
  readonly #values = new Map<Property, unknown>();
  readonly #context: MarkupContext;

  constructor(
    readonly text: string,
    context: MarkupContext,
  ) {
    this.#context = context;
    Object.freeze(this);
  }

  asProperty(owner: ObjectClass | undefined): Property | undefined {
    return this.#context.resolveProperty(this.text.trim(), owner);
  }

  /** Read once, so that all the elements with a style share one brush. */
  as(property: Property): unknown {
    if (!this.#values.has(property))
      this.#values.set(property, this.#context.convert(property.type, this.text));
    return this.#values.get(property);
  }
}

const keep = (text: string, context: MarkupContext): Written => new Written(text, context);

/** The type of Setter.Value and Trigger.Value. */
export const lateValue: ValueType<unknown, unknown> = {
  typeName: 'Object',
  from: (input) => input,
  fromMarkup: keep,
};

/** What a late value means for a property: XAML text is converted, and the rest left as it is. */
export function valueFor(value: unknown, property: Property): unknown {
  return value instanceof Written ? value.as(property) : value;
}

/** A late value with XAML text as a string. */
export function plainValue(value: unknown): unknown {
  return value instanceof Written ? value.text : value;
}

export type PropertyName = Property | string | Written;

/** The type of Setter.Property and Trigger.Property. */
export const propertyName: ValueType<PropertyName | null, PropertyName | null> = {
  typeName: 'DependencyProperty',
  from(input: unknown) {
    if (input === null || typeof input === 'string' || input instanceof Written) return input;
    if (input instanceof Property) return input as Property;
    throw notA('DependencyProperty', input);
  },
  fromMarkup: keep,
};

export type ObjectClass = typeof DependencyObject;

/** The property that `user` names on `target`. Undefined if it means nothing there. */
export function propertyOn(
  target: DependencyObject,
  name: PropertyName | null,
  user: DependencyObject,
): Property | undefined {
  const named =
    typeof name === 'string'
      ? target.propertyNamed(name)
      : propertyOf(target.constructor as ObjectClass, name, user);
  // Control.Background also serves a Border, which declares its own.
  return named && named.slot >= 0 ? target.findProperty(named.name) : named;
}

/** Like `propertyOn`, as far as a style's TargetType can tell. */
export function propertyOf(
  owner: ObjectClass | undefined,
  name: PropertyName | null,
  user: DependencyObject,
): Property | undefined {
  if (name instanceof Written) return name.asProperty(owner);
  if (name !== null) return typeof name === 'string' ? undefined : name;
  throw new InputError(`this ${user.typeName} has no Property`, {
    location: user.location,
    wayOut: 'Add one, such as Property="Background".',
  });
}

/** Gives the errors of `work` the place of `user`, unless they have one. */
export function locatedAt<Result>(user: DependencyObject, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.at(user.location) : error;
  }
}
