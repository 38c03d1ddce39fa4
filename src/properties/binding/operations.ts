import { ValueLayer } from '../cell.js';
import type { DependencyObject } from '../dependency-object.js';
import type { Property } from '../property.js';
import type { BindingBase } from './binding-base.js';
import { type BindingExpression, findExpression } from './binding-expression.js';
import { Binding } from './binding.js';

/**
 * Binds a property, in place of its local value. A string is a path from the DataContext.
 * `clearValue` ends the binding, and so does an assignment unless the binding writes back.
 */
export function setBinding(
  object: DependencyObject,
  property: Property | string,
  binding: BindingBase | string,
): BindingExpression {
  return object.setBinding(property, typeof binding === 'string' ? new Binding(binding) : binding);
}

/** The active binding of a property, if there is one. */
export function getBindingExpression(
  object: DependencyObject,
  property: Property | string,
): BindingExpression | undefined {
  return findExpression(object, object.propertyFor(property));
}

function clearBinding(object: DependencyObject, property: Property | string): void {
  findExpression(object, object.propertyFor(property), ValueLayer.local)?.detach();
}

/** WPF's functions for bindings. */
export const BindingOperations = {
  setBinding,
  getBindingExpression,
  clearBinding,
  clearAllBindings(object: DependencyObject): void {
    for (const { property } of object.allCells()) clearBinding(object, property);
  },
  getBinding: (object: DependencyObject, property: Property | string): BindingBase | undefined =>
    getBindingExpression(object, property)?.binding,
  isDataBound: (object: DependencyObject, property: Property | string): boolean =>
    getBindingExpression(object, property) !== undefined,
} as const;

/** Changes a value as a user's click or drag does. A binding on the property stays, even if it is one-way. */
export function setCurrentValue(object: DependencyObject, property: Property | string, value: unknown): void {
  const target = object.propertyFor(property);
  const expression = findExpression(object, target);
  if (expression) expression.overwrite(target.convert(value));
  else object.setValue(target, value);
}
