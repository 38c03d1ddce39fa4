import { InputError, quote } from '../../diagnostics/input-error.js';
import { Rect, Size, type Thickness } from '../../math/index.js';
import { parseLength } from '../../math/lengths.js';
import { enumeration, type ValueType } from '../../properties/index.js';
import { notA } from '../../properties/value-types.js';

/** A number of units, or text such as "9pt" or "Auto", which is NaN. */
export const length: ValueType<number, number | string> = {
  typeName: 'Double',
  from(input: unknown) {
    if (typeof input === 'string') return parseLength(input);
    if (typeof input !== 'number') throw notA('length', input);
    return input;
  },
};

/** A value type that accepts only some values of another type. */
export function restricted<Value, Input>(
  type: ValueType<Value, Input>,
  allows: (value: Value) => boolean,
  wanted: string,
): ValueType<Value, Input> {
  return {
    typeName: type.typeName,
    from(input) {
      const value = type.from(input);
      if (allows(value)) return value;
      throw new InputError(`${quote(input)} is out of range`, { wayOut: `Give ${wanted}.` });
    },
  };
}

export const lengthOrAuto = restricted(length, (n) => !(n < 0 || n === Infinity), '0 or more, or Auto');
export const leastLength = restricted(length, (n) => n >= 0 && n < Infinity, 'a length of 0 or more');
export const greatestLength = restricted(length, (n) => n >= 0, 'a length of 0 or more, or Infinity');

export const horizontalAlignment = enumeration('HorizontalAlignment', ['Left', 'Center', 'Right', 'Stretch']);
export const verticalAlignment = enumeration('VerticalAlignment', ['Top', 'Center', 'Bottom', 'Stretch']);
export const orientation = enumeration('Orientation', ['Horizontal', 'Vertical']);

export const NO_SIZE = new Size();
export const ANY_SIZE = new Size(Infinity, Infinity);

/** A size less a thickness, never below zero. */
export function shrink({ width, height }: Size, { horizontal, vertical }: Thickness): Size {
  return new Size(Math.max(0, width - horizontal), Math.max(0, height - vertical));
}

/** A size plus a thickness, never below zero. */
export function grow({ width, height }: Size, { horizontal, vertical }: Thickness): Size {
  return new Size(Math.max(0, width + horizontal), Math.max(0, height + vertical));
}

/** The rectangle of that size at the origin, less an `inset`. */
export function rectOf(size: Size, inset?: Thickness): Rect {
  const { width, height } = inset ? shrink(size, inset) : size;
  return new Rect(inset?.left, inset?.top, width, height);
}

/** A rectangle's size, which is zero for an empty rectangle. */
export function sizeOf({ width, height }: Rect): Size {
  return new Size(Math.max(0, width), Math.max(0, height));
}

/** The smaller width and the smaller height. */
export function smallerSides(a: Size, b: Size): Size {
  return new Size(Math.min(a.width, b.width), Math.min(a.height, b.height));
}

/** The larger width and the larger height. */
export function largerSides(a: Size, b: Size): Size {
  return new Size(Math.max(a.width, b.width), Math.max(a.height, b.height));
}

/** Whether `a` is less than `b` by more than a rounding error. */
export function isLess(a: number, b: number): boolean {
  return b === Infinity ? a < b : b - a > (Math.abs(a) + Math.abs(b) + 10) * Number.EPSILON;
}
