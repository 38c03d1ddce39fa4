import { InputError, quote, withArticle } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { numbersOf, parseNumbers } from '../math/number-list.js';
import type { MarkupContext } from './markup.js';

/** What a property holds. A class with static `typeName` and `from`, such as Point3D, is one as it stands. */
export interface ValueType<Value = unknown, Input = never> {
  readonly typeName: string;
  /** Takes a value, a shorthand or XAML text, and throws an InputError at anything else. */
  from(input: Input): Value;
  /** Reads XAML text in place of `from`, where it needs to know its place: a type's name, a URI. */
  fromMarkup?(text: string, context: MarkupContext): Value;
  /** The words that an enumeration allows. */
  readonly choices?: readonly string[];
}

export type ClassOf<Instance> = (abstract new (...args: never[]) => Instance) & { readonly typeName: string };

export function notA(typeName: string, input: unknown, wayOut?: string): InputError {
  return new InputError(`${quote(input)} is not ${withArticle(typeName)}`, { wayOut });
}

/** Tells an object with that method from data that merely has the key. */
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

/** Only what is plain is made text: arrays that share their items can be of any length as text. */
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

/** One of WPF's words, read in any letter case. */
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

export interface InstanceValueType<Instance, Input = Instance> extends ValueType<Instance, Input> {
  readonly instancesOf: ClassOf<Instance>;
}

/** An instance of a class, for classes that have no shorthand of their own. */
export function instanceOf<Instance>(type: ClassOf<Instance>): InstanceValueType<Instance> {
  return {
    typeName: type.typeName,
    instancesOf: type,
    from(input: unknown) {
      if (!(input instanceof type)) throw notA(type.typeName, input);
      return input;
    },
  };
}
