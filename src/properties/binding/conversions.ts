import { InputError } from '../../diagnostics/input-error.js';
import { Color } from '../../math/color.js';
import { roundToEven } from '../../math/scalars.js';
import { Tuple } from '../../math/tuple.js';
import { capitalized } from '../letter-case.js';
import type { Property } from '../property.js';
import { boolean, double, notA, type ValueType } from '../value-types.js';
import { memberKey } from '../application-members.js';
import { isData } from './data.js';
import { toText } from './string-format.js';

/** Converts a value for a binding that has no converter. Throws an InputError if the types do not fit. */
export function convertByDefault(value: unknown, type: ValueType): unknown {
  const from = (input: unknown): unknown => type.from(input as never);
  if (type.typeName === 'String') return from(toText(value));
  if (typeof value === 'number' && type.typeName === 'Boolean') return value !== 0;
  if (typeof value === 'number' && type.typeName === 'Int32') return from(roundToEven(value));
  if (typeof value === 'boolean' && ['Double', 'Int32'].includes(type.typeName)) return Number(value);
  if (value instanceof Color && type.typeName === 'Brush') {
    throw notA('Brush', value, 'Bind the Color of a SolidColorBrush instead.');
  }
  // JSON often has a point as { "x": 1, "y": 2, "z": 3 }.
  const { parts } = type as { parts?: readonly string[] };
  if (parts && isData(value)) {
    const keys = parts.map((part) => memberKey(value, capitalized(part)));
    if (keys.every((key) => key !== undefined)) return from(keys.map((key) => value[key]));
  }
  return from(value);
}

/**
 * Converts a target's value for the source: to the source property's type, or else to the type of its `present` value.
 */
export function toSourceValue(value: unknown, property: Property | undefined, present?: unknown): unknown {
  if (property) return convertByDefault(value, property.type);
  if (value === null) return null;
  if (typeof present === 'string') return toText(value);
  if (typeof present === 'number') return convertByDefault(value, double);
  if (typeof present === 'boolean') return convertByDefault(value, boolean);
  if (Array.isArray(present) && value instanceof Tuple) return value.toArray();
  if (present instanceof Tuple) return convertByDefault(value, present.constructor as unknown as ValueType);
  if (isData(present) && !isData(value))
    throw new InputError(`${toText(value)} cannot replace an object in the data`);
  return value;
}
