import { InputError } from '../../diagnostics/input-error.js';
import { collectionOf } from '../collection.js';
import { declareClass } from '../declare-class.js';
import { collectionProperty } from '../property.js';
import { instanceOf } from '../value-types.js';
import { BindingBase, type BindingSite, type SourceValue } from './binding-base.js';
import { Binding } from './binding.js';
import { doNothing } from './converters.js';
import { Missing } from './path-walk.js';
import type { Watcher } from './watcher.js';

class BindingCollection extends collectionOf('BindingCollection', instanceOf(Binding), 'nothing') {}

/**
 * Returns the value of one binding in a MultiBinding, after applying that binding's FallbackValue and TargetNullValue.
 */
export function valueOfPart(binding: BindingBase, { value }: SourceValue): unknown {
  const { fallbackValue, targetNullValue } = binding;
  if (value instanceof Missing) return fallbackValue === undefined ? value : fallbackValue;
  return value === null && targetNullValue !== undefined ? targetNullValue : value;
}

abstract class BindingGroup extends declareClass(
  'BindingGroup',
  BindingBase,
  { bindings: collectionProperty(BindingCollection, { keepsExpressions: true }) },
  { content: 'bindings', abstract: true, affects: 'nothing' },
) {}

/** Combines the values of several bindings, through its converter or its StringFormat. */
export class MultiBinding extends declareClass(
  'MultiBinding',
  BindingGroup,
  {},
  { positional: ['bindings', 'converter'] },
) {
  read(site: BindingSite, watcher: Watcher): SourceValue {
    const { items } = this.bindings;
    const readings = items.map((binding) => binding.read(site, watcher));
    const values = items.map((binding, i) => valueOfPart(binding, readings[i]));
    const missing = values.filter((value) => value instanceof Missing);
    const failure = missing.find(({ problem }) => problem) ?? (this.converter ? undefined : missing.at(0));
    if (failure) return { value: failure };
    if (!this.converter) return { value: values, parts: values };
    const write = (sent: unknown): void => {
      if (!Array.isArray(sent)) throw new InputError('convertBack must return an array');
      for (const [i, value] of sent.slice(0, items.length).entries()) {
        const isOneWay = items[i].mode === 'OneWay' || items[i].mode === 'OneTime';
        if (value !== undefined && value !== doNothing && !isOneWay) readings[i].write?.(value);
      }
    };
    return this.converted(
      { value: values.map((value) => (value instanceof Missing ? undefined : value)), write },
      site,
    );
  }
}

/** Takes the first of its bindings that has a value. */
export class PriorityBinding extends declareClass(
  'PriorityBinding',
  BindingGroup,
  {},
  { positional: ['bindings'] },
) {
  read(site: BindingSite, watcher: Watcher): SourceValue {
    let reading: SourceValue = { value: new Missing() };
    for (const binding of this.bindings) {
      reading = binding.read(site, watcher);
      if (!(reading.value instanceof Missing)) break;
    }
    return reading;
  }
}
