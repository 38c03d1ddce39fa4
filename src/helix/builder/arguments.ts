import { InputError, quote } from '../../diagnostics/input-error.js';
import { Point, Point3D, Vector3D } from '../../math/index.js';
import type { ValueType } from '../../properties/index.js';
import { notA } from '../../properties/value-types.js';

/** A type that accepts only the values that pass a test. */
function checked<Value>(typeName: string, isValid: (input: unknown) => boolean): ValueType<Value, unknown> {
  return {
    typeName,
    from(input) {
      if (!isValid(input)) throw notA(typeName, input);
      return input as Value;
    },
  };
}

const finiteNumber = checked<number>('finite number', Number.isFinite);
const wholeNumber = checked<number>('whole number', Number.isInteger);
const flag = checked<boolean>('Boolean', (input) => typeof input === 'boolean');
const iterable = checked<Iterable<never>>(
  'list',
  (input) => input instanceof Object && Symbol.iterator in input,
);

/** The type of a list, which becomes an array. */
export function listOf<Item>(type: Pick<ValueType<Item>, 'from'>): ValueType<Item[], unknown> {
  return { typeName: 'list', from: (input) => Array.from(iterable.from(input), (item) => type.from(item)) };
}

export const points2D = listOf(Point);
export const points3D = listOf(Point3D);
export const vectors3D = listOf(Vector3D);
export const numbers = listOf(finiteNumber);
export const integers = listOf(wholeNumber);

/** Reads the arguments of one of Helix's positional calls in order. An error names the method and the parameter. */
export class Arguments {
  private position = 0;

  constructor(
    private readonly method: string,
    private readonly given: readonly unknown[],
  ) {}

  /** The next argument. Without a `fallback` it is required. */
  next<Value>(name: string, type: Pick<ValueType<Value>, 'from'>, fallback?: Value): Value {
    const input = this.given[this.position++];
    if (input === undefined && fallback !== undefined) return fallback;
    if (input === undefined) throw this.error(name, 'it is missing');
    try {
      return type.from(input as never);
    } catch (error) {
      throw error instanceof InputError ? this.error(name, error.reason, error.wayOut) : error;
    }
  }

  /** The next argument, or undefined if it is null or absent. */
  optional<Value>(name: string, type: Pick<ValueType<Value>, 'from'>): Value | undefined {
    if ((this.given[this.position] ?? null) !== null) return this.next(name, type);
    this.position++;
    return undefined;
  }

  point(name: string): Point3D {
    return this.finite(name, this.next(name, Point3D));
  }

  vector(name: string): Vector3D {
    return this.finite(name, this.next(name, Vector3D));
  }

  number(name: string, fallback?: number): number {
    return this.next(name, finiteNumber, fallback);
  }

  /** A whole number with a minimum. */
  count(name: string, least: number, fallback?: number): number {
    const count = this.next(name, wholeNumber, fallback);
    if (count < least) throw this.error(name, `${count} is too few`, `Give ${least} or more.`);
    return count;
  }

  flag(name: string, fallback?: boolean): boolean {
    return this.next(name, flag, fallback);
  }

  /** Throws if any argument has not been read. */
  end(): void {
    const extra = this.given.findIndex((input, i) => i >= this.position && input !== undefined);
    if (extra < 0) return;
    throw new InputError(
      `argument ${extra + 1} of ${this.method}, ${quote(this.given[extra])}, is one too many`,
      {
        wayOut: `This form of ${this.method} takes ${this.position} at most.`,
      },
    );
  }

  private finite<Value extends Point3D | Vector3D>(name: string, value: Value): Value {
    if (Number.isFinite(value.x + value.y + value.z)) return value;
    throw this.error(name, `${value.toString()} is NaN or infinite`);
  }

  private error(name: string, reason: string, wayOut?: string): InputError {
    return new InputError(`argument ${this.position} of ${this.method}, ${name}, is wrong: ${reason}`, {
      wayOut,
    });
  }
}
