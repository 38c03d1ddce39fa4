import { InputError } from '../../diagnostics/input-error.js';
import { type DependencyObject, Property, type ValueType } from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { notA } from '../../properties/value-types.js';

/** XAML text whose meaning depends on a property or a class that is known only later. */
class DeferredText {
  /** Reads the text as the name of a property of `owner`. */
  readonly asProperty: (owner: ObjectClass | undefined) => Property | undefined;
  /** Converts the text for a property. The result is cached, so all the elements with a style share one brush. */
  readonly as: (property: Property) => unknown;

  constructor(
    readonly text: string,
    context: MarkupContext,
  ) {
    // Closures hold the context, because a binding's path can read the fields of this object but never a function.
    const values = new Map<Property, unknown>();
    this.asProperty = (owner) => context.resolveProperty(text.trim(), owner);
    this.as = (property) => {
      if (!values.has(property)) values.set(property, context.convert(property.type, text));
      return values.get(property);
    };
    Object.freeze(this);
  }
}

const defer = (text: string, context: MarkupContext): DeferredText => new DeferredText(text, context);

/** The type of Setter.Value and Trigger.Value. */
export const deferredValue: ValueType<unknown, unknown> = {
  typeName: 'Object',
  from: (input) => input,
  fromMarkup: defer,
};

/** Converts deferred XAML text for a property. Any other value is returned as it is. */
export function valueFor(value: unknown, property: Property): unknown {
  return value instanceof DeferredText ? value.as(property) : value;
}

/** Returns deferred XAML text as a string, and any other value as it is. */
export function plainValue(value: unknown): unknown {
  return value instanceof DeferredText ? value.text : value;
}

export type PropertyName = Property | string | DeferredText;

/** The type of Setter.Property and Trigger.Property. */
export const propertyName: ValueType<PropertyName | null, PropertyName | null> = {
  typeName: 'DependencyProperty',
  from(input: unknown) {
    if (input === null || typeof input === 'string' || input instanceof DeferredText) return input;
    if (input instanceof Property) return input as Property;
    throw notA('DependencyProperty', input);
  },
  fromMarkup: defer,
};

export type ObjectClass = typeof DependencyObject;

/** The property that a setter or trigger names on `target`, or undefined if the target has no such property. */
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

/** Like `propertyOn`, when only the class is known, as from a style's TargetType. */
export function propertyOf(
  owner: ObjectClass | undefined,
  name: PropertyName | null,
  user: DependencyObject,
): Property | undefined {
  if (name instanceof DeferredText) return name.asProperty(owner);
  if (name !== null) return typeof name === 'string' ? undefined : name;
  throw new InputError(`this ${user.typeName} has no Property`, {
    location: user.location,
    wayOut: 'Add one, such as Property="Background".',
  });
}

/** Runs `work`, and gives its errors the location of `user` unless they already have one. */
export function locatedAt<Result>(user: DependencyObject, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.at(user.location) : error;
  }
}
