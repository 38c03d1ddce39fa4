import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import { notA, nullable, type ValueType } from '../value-types.js';

/** A converter returns this to leave the other side as it is. */
export const doNothing = Symbol('doNothing');

/** WPF's IValueConverter and IMultiValueConverter. Returning undefined calls for the FallbackValue. */
export interface ValueConverter {
  /** A MultiBinding passes an array. `targetType` is a name such as 'Double'. */
  convert(value: never, targetType: string, parameter: unknown): unknown;
  /** For a MultiBinding, returns an array. */
  convertBack?(value: never, targetType: string, parameter: unknown): unknown;
}

/** A converter, or just its `convert`. */
export type ValueConverterLike = ValueConverter | ValueConverter['convert'];

export const optionalConverter: ValueType<ValueConverter | null, ValueConverterLike | null> = nullable({
  typeName: 'IValueConverter',
  from(input: unknown): ValueConverter {
    // A class, which is all that XAML can name, is no function to call.
    if (typeof input === 'function' && !('typeName' in input))
      return { convert: input as ValueConverter['convert'] };
    if (input instanceof Object && 'convert' in input && !('xamlName' in input))
      return input as ValueConverter;
    throw notA('converter', input, 'Give an object with a convert method.');
  },
});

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
