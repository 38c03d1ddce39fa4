import { type ActionContext, findNamed, TriggerBase } from '../../animation/triggers.js';
import { InputError } from '../../diagnostics/input-error.js';
import { Tuple } from '../../math/tuple.js';
import { BindingBase } from '../../properties/binding/binding-base.js';
import { warnOfBinding } from '../../properties/binding/binding-expression.js';
import { toSourceValue } from '../../properties/binding/conversions.js';
import { valueOfPart } from '../../properties/binding/multi-binding.js';
import { Missing } from '../../properties/binding/path-walk.js';
import { toText } from '../../properties/binding/string-format.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { derivedState } from './derived-states.js';
import { SetterBaseCollection } from './setters.js';
import { deferredValue, locatedAt, plainValue, propertyName, propertyOn, valueFor } from './deferred-text.js';

const expectedValue = () => ({ value: property(deferredValue, null, { link: 'none' }) });
const propertyTest = () => ({
  property: property(propertyName, null),
  /** In a template, the named part whose property is tested. */
  sourceName: property(nullable(string), null),
});
const dataTest = () => ({
  binding: property(nullable(instanceOf(BindingBase)), null, { keepsExpressions: true, link: 'none' }),
});

/** One test of a MultiTrigger, by Property, or of a MultiDataTrigger, by Binding. */
export class Condition extends declareClass(
  'Condition',
  DependencyObject,
  { ...propertyTest(), ...dataTest(), ...expectedValue() },
  { affects: 'nothing' },
) {
  /** @internal A condition whose property, binding or value has been left out never holds. */
  isIncomplete = false;

  /** @internal */
  onValueLeftOut(): void {
    this.isIncomplete = true;
  }
}

class ConditionCollection extends collectionOf('ConditionCollection', instanceOf(Condition), 'nothing') {}

/** A trigger whose setters are in force while its conditions hold. */
export abstract class ConditionalTrigger extends declareClass(
  'ConditionalTrigger',
  TriggerBase,
  { setters: collectionProperty(SetterBaseCollection) },
  { content: 'setters', abstract: true, affects: 'nothing' },
) {
  /** @internal A trigger whose property, binding or value has been left out never holds. */
  isIncomplete = false;

  /** @internal */
  onValueLeftOut(): void {
    this.isIncomplete = true;
  }

  abstract holds(context: ActionContext, watcher: Watcher): boolean;
}

/** Applies its setters while a property has a value. */
export class Trigger extends declareClass('Trigger', ConditionalTrigger, {
  ...propertyTest(),
  ...expectedValue(),
}) {
  holds(context: ActionContext, watcher: Watcher): boolean {
    return propertyMatches(this, context, watcher);
  }
}

/** Applies its setters while a binding has a value. */
export class DataTrigger extends declareClass('DataTrigger', ConditionalTrigger, {
  ...dataTest(),
  ...expectedValue(),
}) {
  holds(context: ActionContext, watcher: Watcher): boolean {
    return dataMatches(this, context, watcher);
  }
}

/** Applies its setters while several properties all have their values. */
export class MultiTrigger extends declareClass('MultiTrigger', ConditionalTrigger, {
  conditions: collectionProperty(ConditionCollection),
}) {
  holds(context: ActionContext, watcher: Watcher): boolean {
    return this.conditions.items.every((test) => propertyMatches(test, context, watcher));
  }
}

/** Applies its setters while several bindings all have their values. */
export class MultiDataTrigger extends declareClass('MultiDataTrigger', ConditionalTrigger, {
  conditions: collectionProperty(ConditionCollection),
}) {
  holds(context: ActionContext, watcher: Watcher): boolean {
    return this.conditions.items.every((test) => dataMatches(test, context, watcher));
  }
}

function areEqual(actual: unknown, expected: unknown): boolean {
  return actual instanceof Tuple
    ? actual.equals(expected)
    : actual === expected || Object.is(actual, expected);
}

function propertyMatches(test: Trigger | Condition, context: ActionContext, watcher: Watcher): boolean {
  if (test.isIncomplete) return false;
  const source = test.sourceName === null ? context.element : findNamed(test.sourceName, context, test);
  const name = plainValue(test.property);
  const state = typeof name === 'string' ? derivedState(source, name, watcher) : undefined;
  if (state !== undefined)
    return toText(state).toLowerCase() === toText(plainValue(test.value)).trim().toLowerCase();
  return locatedAt(test, () => {
    const tested = propertyOn(source, test.property, test);
    if (!tested) return false;
    return areEqual(watcher.value(source, tested), tested.convert(valueFor(test.value, tested)));
  });
}

function dataMatches(
  test: DataTrigger | Condition,
  { element, names }: ActionContext,
  watcher: Watcher,
): boolean {
  const { binding, location } = test;
  if (test.isIncomplete) return false;
  if (!binding) {
    throw new InputError(`this ${test.typeName} has no Binding`, {
      location,
      wayOut: 'Add Binding="{Binding Path}".',
    });
  }
  const actual = valueOfPart(binding, binding.read({ object: element, names }, watcher));
  warnOfBinding(
    element,
    test,
    binding,
    `a ${test.typeName}`,
    actual instanceof Missing ? actual.problem : undefined,
  );
  if (actual instanceof Missing) return false;
  const expected = plainValue(test.value);
  try {
    // Text is read as the kind of value that the data has.
    return areEqual(
      actual,
      typeof expected === 'string' ? toSourceValue(expected, undefined, actual) : expected,
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
