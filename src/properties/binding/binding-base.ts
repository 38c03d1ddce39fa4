import { InputError } from '../../diagnostics/input-error.js';
import { ValueLayer } from '../cell.js';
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

/** The target of a binding. */
export interface BindingSite {
  readonly object: DependencyObject;
  /** The target property. A trigger's condition has none. */
  readonly property?: Property;
  /** Names that take precedence over those the object sees. A template passes its own names to its triggers. */
  readonly names?: Names;
}

/** The result of reading a binding's source. */
export interface SourceValue {
  /** The value after the converter, or a Missing if there is none. */
  readonly value: unknown;
  /** For a MultiBinding, the values that StringFormat refers to as {0}, {1} and so on. */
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

/** The base of bindings, which keep a property equal to a value from elsewhere. One binding can serve many objects. */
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
      /** The value to use while the path leads nowhere. */
      fallbackValue: property(anything, undefined, { link: 'none' }),
      /** The value to use while the source's value is null. */
      targetNullValue: property(anything, undefined, { link: 'none' }),
    },
    { abstract: true, affects: 'nothing' },
  )
  implements Expression
{
  /** @internal Reads the source, and makes `watcher` depend on what was read. */
  abstract read(site: BindingSite, watcher: Watcher): SourceValue;

  /** @internal The binding's mode, with Default replaced by the target property's default mode. */
  modeFor(target: Property): BindingBase['mode'] {
    return this.mode !== 'Default' ? this.mode : target.options.twoWay ? 'TwoWay' : 'OneWay';
  }

  /** @internal Names the source in messages, as in " to Planet.Radius". */
  describeSource(): string {
    return '';
  }

  /** Binds a property of an object. `setBinding` calls this method. */
  bindOn(object: DependencyObject, target: Property): BindingExpression {
    return new BindingExpression(this, object, target, ValueLayer.local);
  }

  attachTo(object: DependencyObject, target: Property, layer: ValueLayer): () => void {
    const expression = new BindingExpression(this, object, target, layer);
    return () => expression.detach();
  }

  /** @internal Applies the converter, if there is one, in both directions. */
  protected converted(reading: SourceValue, site: BindingSite): SourceValue {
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
