import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import { Property } from '../property.js';
import { hasMethod, notA, nullable, type ValueType } from '../value-types.js';
import { isCode } from './data.js';

/** Users know this value as `Binding.doNothing`. */
export const doNothing = Symbol('doNothing');

/** WPF's IValueConverter and IMultiValueConverter. Returning undefined calls for the FallbackValue. */
export interface ValueConverter {
  /** A MultiBinding passes an array. `targetType` is a name such as 'Double'. */
  convert(value: never, targetType: string, parameter: unknown): unknown;
  /** For a MultiBinding, this returns an array. */
  convertBack?(value: never, targetType: string, parameter: unknown): unknown;
}

/** A converter, or just its `convert` function. */
export type ValueConverterLike = ValueConverter | ValueConverter['convert'];

export const optionalConverter: ValueType<ValueConverter | null, ValueConverterLike | null> = nullable({
  typeName: 'IValueConverter',
  from(input: unknown): ValueConverter {
    if (isCode(input)) return { convert: input };
    if (!(input instanceof Property) && hasMethod(input, 'convert')) return input as ValueConverter;
    throw notA('converter', input, 'Give an object with a convert method.');
  },
});

/** Turns true into Visible, and false into Collapsed. */
export class BooleanToVisibilityConverter
  extends declareClass('BooleanToVisibilityConverter', DependencyObject, {})
  implements ValueConverter
{
  convert(value: unknown): string {
    return value === true ? 'Visible' : 'Collapsed';
  }

  convertBack(value: unknown): boolean {
    return value === 'Visible';
  }
}
