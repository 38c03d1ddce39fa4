import { InputError } from '../../diagnostics/input-error.js';
import { Layer } from '../cell.js';
import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import type { Expression } from '../markup.js';
import type { Names } from '../names.js';
import { type Property, property } from '../property.js';
import { anything, enumeration, nullable, string } from '../value-types.js';
import { BindingExpression } from './binding-expression.js';
import { doNothing, optionalConverter } from './converters.js';
import { Missing } from './path-walk.js';
import type { Watcher } from './watcher.js';

/** Where a binding is at work. */
export interface BindingSite {
  readonly object: DependencyObject;
  /** Absent in a trigger's condition. */
  readonly property?: Property;
  /** Looked in before the names that the object sees: a template's, for its triggers. */
  readonly names?: Names;
}

/** What a binding found at its source. */
export interface Reading {
  /** After the converter; a Missing if there is none. */
  readonly value: unknown;
  /** The values that StringFormat numbers, if not just `value`. */
  readonly parts?: readonly unknown[];
  /** The object on which the path ends. */
  readonly holder?: unknown;
  /** Sends a value back. Throws an InputError if it cannot. */
  readonly write?: (value: unknown) => void;
}

const bindingMode = enumeration('BindingMode', ['Default', 'OneWay', 'TwoWay', 'OneTime', 'OneWayToSource']);
const updateTrigger = enumeration('UpdateSourceTrigger', [
  'Default',
  'PropertyChanged',
  'LostFocus',
  'Explicit',
]);

/** Keeps a property equal to something else. One binding can serve any number of objects. */
export abstract class BindingBase
  extends declareClass(
    'BindingBase',
    DependencyObject,
    {
      mode: property(bindingMode, 'Default'),
      updateSourceTrigger: property(updateTrigger, 'Default'),
      converter: property(optionalConverter, null, { link: 'none' }),
      converterParameter: property(anything, null, { link: 'none' }),
      /** Applies only if the target property is a string. */
      stringFormat: property(nullable(string), null),
      /** Used while there is no value to be had. */
      fallbackValue: property(anything, undefined, { link: 'none' }),
      /** Used while the source's value is null. */
      targetNullValue: property(anything, undefined, { link: 'none' }),
    },
    { abstract: true, affects: 'nothing' },
  )
  implements Expression
{
  /** @internal Looks at the source, so that `watcher` runs again when that changes. */
  abstract read(site: BindingSite, watcher: Watcher): Reading;

  /** @internal Its mode, with Default settled by the property. */
  modeFor(target: Property): BindingBase['mode'] {
    return this.mode !== 'Default' ? this.mode : target.options.twoWay ? 'TwoWay' : 'OneWay';
  }

  /** For messages, such as " to Planet.Radius". */
  describeSource(): string {
    return '';
  }

  /** For `setBinding`. */
  bindOn(object: DependencyObject, target: Property): BindingExpression {
    return new BindingExpression(this, object, target, Layer.local);
  }

  attachTo(object: DependencyObject, target: Property, layer: Layer): () => void {
    const expression = new BindingExpression(this, object, target, layer);
    return () => expression.detach();
  }

  /** Puts the converter, if there is one, between a source's value and the target. */
  protected converted(reading: Reading, site: BindingSite): Reading {
    const { converter, converterParameter } = this;
    const { value, write } = reading;
    if (!converter || value instanceof Missing) return reading;
    const targetType = site.property?.type.typeName ?? 'Object';
    const result = converter.convert(value as never, targetType, converterParameter);
    const writeBack = (back: unknown): void => {
      if (!converter.convertBack) throw new InputError('the converter has no convertBack');
      const sent = converter.convertBack(back as never, 'Object', converterParameter);
      if (sent !== undefined && sent !== doNothing) write?.(sent);
    };
    return {
      holder: reading.holder,
      value: result === undefined ? new Missing() : result,
      write: write && writeBack,
    };
  }
}
