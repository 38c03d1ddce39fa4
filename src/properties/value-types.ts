import { InputError, quote, withArticle } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { numbersOf, parseNumbers } from '../math/number-list.js';
import type { MarkupContext } from './markup.js';

/**
 * The type of a property's value. A class with a static `typeName` and `from`, such as Point3D, is already a ValueType.
 */
export interface ValueType<Value = unknown, Input = never> {
  readonly typeName: string;
  /** Takes a value, a shorthand or XAML text, and throws an InputError at anything else. */
  from(input: Input): Value;
  /**
   * Reads XAML text instead of `from`, for a value that depends on where it is written, such as a type's name or a URI.
   */
  fromMarkup?(text: string, context: MarkupContext): Value;
  /** The words that an enumeration allows. */
  readonly choices?: readonly string[];
}

export type ClassOf<Instance> = (abstract new (...args: never[]) => Instance) & { readonly typeName: string };

/** The error for an input that cannot be converted to the type with this name. */
export function notA(typeName: string, input: unknown, wayOut?: string): InputError {
  return new InputError(`${quote(input)} is not ${withArticle(typeName)}`, { wayOut });
}

/** Whether a value has a method of that name. Data that merely has the key does not count. */
export function hasMethod(value: unknown, name: string): value is object {
  return value instanceof Object && typeof Reflect.get(value, name) === 'function';
}

/** The type of a property that holds a number. */
export const double: ValueType<number, number | string> = {
  typeName: 'Double',
  from: (input) => (typeof input === 'number' ? input : numbersOf(input, 'number', ['value'])[0]),
};

/** The type of a property that holds a whole number of 32 bits. */
export const int32: ValueType<number, number | string> = {
  typeName: 'Int32',
  from(input) {
    const numbers = typeof input === 'string' ? parseNumbers(input, true) : [input];
    if (numbers.length !== 1 || numbers[0] !== (numbers[0] | 0)) throw notA('whole number', input);
    return numbers[0];
  },
};

/**
 * The input as a lower-case word. Objects are not converted, because nested shared arrays can make enormous strings.
 */
function wordOf(input: unknown): string {
  return input instanceof Object ? '' : String(input).trim().toLowerCase();
}

/** The type of a property that is true or false. */
export const boolean: ValueType<boolean, boolean | string> = {
  typeName: 'Boolean',
  choices: ['True', 'False'],
  from(input) {
    const word = wordOf(input);
    if (word !== 'true' && word !== 'false') throw notA('Boolean', input, 'Write True or False.');
    return word === 'true';
  },
};

/** The type of a property that holds text. */
export const string: ValueType<string, string | number> = {
  typeName: 'String',
  from(input) {
    if (typeof input !== 'string' && typeof input !== 'number') throw notA('String', input);
    return String(input);
  },
};

/** The type of a property that takes any value. */
export const anything: ValueType<unknown, unknown> = { typeName: 'Object', from: (input) => input };

/** The type of a property that holds one of a list of words. The words are read in any letter case. */
export function enumeration<const Word extends string>(
  typeName: string,
  choices: readonly Word[],
): ValueType<Word, Word> {
  const byLowerCase = new Map(choices.map((word) => [word.toLowerCase(), word]));
  return {
    typeName,
    choices,
    from(input: unknown) {
      const word = byLowerCase.get(wordOf(input));
      if (word === undefined) throw notA(typeName, input, suggestName(wordOf(input), choices));
      return word;
    },
  };
}

/** The same type, but null is allowed. */
export function nullable<Value, Input>(type: ValueType<Value, Input>): ValueType<Value | null, Input | null> {
  return {
    ...type,
    typeName: type.typeName,
    fromMarkup: type.fromMarkup?.bind(type),
    from: (input) => (input === null ? null : type.from(input)),
  };
}

/** A class such as Float32Array. */
export interface TypedArrayClass<Value> {
  new (numbers: Iterable<number>): Value;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** The type of a property that holds a typed array. Other lists of numbers, and XAML text, are converted. */
export function typedArray<Value extends object>(
  type: TypedArrayClass<Value>,
): ValueType<Value, Iterable<number> | string> {
  return {
    typeName: type.name,
    from(input: unknown) {
      if (input instanceof type) return input;
      if (typeof input === 'string') return new type(parseNumbers(input, /int/i.test(type.name)));
      const numbers =
        input instanceof Object && Symbol.iterator in input ? [...(input as Iterable<unknown>)] : undefined;
      if (!numbers?.every((item) => typeof item === 'number'))
        throw notA(type.name, input, 'Give a list of numbers.');
      return new type(numbers);
    },
  };
}

export interface InstanceValueType<Instance, Input = Instance> extends ValueType<Instance, Input> {
  readonly instancesOf: ClassOf<Instance>;
}

/** The type of a property that holds an instance of a class, with no shorthand. */
export function instanceOf<Instance>(
  type: abstract new (...args: never[]) => Instance,
): InstanceValueType<Instance> {
  const { typeName = type.name } = type as { typeName?: string };
  return {
    typeName,
    instancesOf: type as ClassOf<Instance>,
    from(input: unknown) {
      if (!(input instanceof type)) throw notA(typeName, input);
      return input;
    },
  };
}
