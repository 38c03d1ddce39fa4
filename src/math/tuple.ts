import { InputError } from '../diagnostics/input-error.js';

/** An immutable value made of numbers. */
export abstract class Tuple {
  /** Reads text as XAML writes it. */
  static parse<Value>(this: { from(text: string): Value }, text: string): Value {
    return this.from(text);
  }

  static equals<Value extends Tuple>(first: Value, second: Value): boolean {
    return first.equals(second);
  }

  /** Returns the value's numbers, in the order in which XAML writes them. */
  abstract toArray(): number[];

  /** Whether `other` has the same type and numbers. NaN equals itself here. */
  equals(other: unknown): boolean {
    if (!(other instanceof Tuple) || other.constructor !== this.constructor) return false;
    const theirs = other.toArray();
    return this.toArray().every((part, i) => part === theirs[i] || Object.is(part, theirs[i]));
  }

  /** Returns the value as XAML writes it. */
  toString(): string {
    return this.toArray().join(',');
  }

  /**
   * Checks and freezes a new value. A constructor passes the sum of its arguments, which is a number only if all of
   * them are: adding an array, a point or a string gives a string.
   */
  protected seal(sum: unknown): void {
    if (typeof sum !== 'number') {
      const { typeName, parts } = this.constructor as unknown as { typeName: string; parts: string[] };
      throw new InputError(`new ${typeName}() takes the numbers ${parts.join(', ')}`, {
        wayOut: `For an array or text, use ${typeName}.from().`,
      });
    }
    Object.freeze(this);
  }
}
