import { InputError, quote } from '../../diagnostics/input-error.js';
import { boolean, double, int32, string, type ValueType } from '../../properties/index.js';

function wholeNumbers(typeName: string, minValue: number, maxValue: number): ValueType<number, string> {
  const from = (input: string): number => {
    const value = /^\s*[+-]?\d+\s*$/.test(input) ? Number(input) : NaN;
    if (value >= minValue && value <= maxValue) return value;
    throw new InputError(`${quote(input)} is not a whole number from ${minValue} to ${maxValue}`);
  };
  return Object.assign({ typeName, from }, { minValue, maxValue });
}

const real = {
  ...double,
  naN: NaN,
  positiveInfinity: Infinity,
  negativeInfinity: -Infinity,
  maxValue: Number.MAX_VALUE,
  minValue: -Number.MAX_VALUE,
  epsilon: Number.MIN_VALUE,
};

/** The types of .NET's System namespace that XAML uses, with their constants. */
export const primitives = {
  Boolean: boolean,
  Byte: wholeNumbers('Byte', 0, 255),
  Char: { ...string, typeName: 'Char' },
  Decimal: { ...double, typeName: 'Decimal' },
  Double: real,
  Int16: wholeNumbers('Int16', -(2 ** 15), 2 ** 15 - 1),
  Int32: { ...int32, minValue: -(2 ** 31), maxValue: 2 ** 31 - 1 },
  Int64: wholeNumbers('Int64', -(2 ** 63), 2 ** 63),
  Math: { typeName: 'Math', pI: Math.PI, e: Math.E },
  Object: { typeName: 'Object', from: (): object => ({}) },
  Single: { ...real, typeName: 'Single' },
  String: { ...string, empty: '' },
  // These stay text until a property of that type reads them.
  DateTime: { ...string, typeName: 'DateTime' },
  TimeSpan: { ...string, typeName: 'TimeSpan', zero: '0:0:0' },
  Uri: { ...string, typeName: 'Uri' },
};
