import { InputError } from '../../diagnostics/input-error.js';
import { Layer } from '../cell.js';
import type { DependencyObject } from '../dependency-object.js';
import type { Property } from '../property.js';
import type { BindingBase } from './binding-base.js';
import { BindingExpression, findExpression } from './binding-expression.js';
import { Binding } from './binding.js';

function propertyOf(object: DependencyObject, property: Property | string): Property {
  return typeof property === 'string' ? object.propertyNamed(property) : property;
}

/**
 * Binds a property, in place of its local value. A string is a path from the DataContext.
 * `clearValue` ends the binding, and so does an assignment unless the binding writes back.
 */
export function setBinding(
  object: DependencyObject,
  property: Property | string,
  binding: BindingBase | string,
): BindingExpression {
  if (object.isFrozen)
    throw new InputError(`this ${object.typeName} is frozen`, { wayOut: 'Bind a clone() of it.' });
  const source = typeof binding === 'string' ? new Binding(binding) : binding;
  return new BindingExpression(source, object, propertyOf(object, property), Layer.local);
}

export function getBindingExpression(
  object: DependencyObject,
  property: Property | string,
): BindingExpression | undefined {
  return findExpression(object, propertyOf(object, property));
}

/** Changes a value as a user's click or drag does: a binding on it stays, even a one-way one. */
export function setCurrentValue(object: DependencyObject, property: Property | string, value: unknown): void {
  const target = propertyOf(object, property);
  const expression = findExpression(object, target);
  if (expression) expression.overwrite(target.convert(value));
  else object.setValue(target, value);
}
