import { InputError } from '../diagnostics/input-error.js';
import {
  Color,
  type ColorLike,
  Point,
  type PointLike,
  Point3D,
  type Point3DLike,
  Vector3D,
  type Vector3DLike,
} from '../math/index.js';
import { parseNumbers } from '../math/number-list.js';
import type { Changeable } from './changeable.js';
import { List } from './collection.js';
import { double, int32, notA, type ValueType } from './value-types.js';

/** XAML text, flat numbers, or items. */
export type NumbersLike<Input> = string | Iterable<number> | Iterable<Input>;

interface Packing<Item, Input> {
  readonly itemType: ValueType<Item, Input>;
  /** How many numbers make an item. */
  readonly width: number;
  read(numbers: Float64Array, at: number): Item;
}

export type Floats = Float64Array | Float32Array;
export type StoredNumbers = Floats | Uint32Array;

const NO_NUMBERS = new Float64Array(0);
/** The count of numbers from which copying an array is worth avoiding. */
const LARGE = 2 ** 18;
/** The count of numbers below which allocating an array costs more than its size does. */
const SMALL = 64;

/**
 * How much room a full array gains. The pages of a large array take no memory until they are written, so a large array
 * grows in large steps, which saves copying and garbage collections.
 */
function spareFor(used: number): number {
  if (used < SMALL) return 3 * used;
  return used < LARGE ? used : Math.max(Math.min(7 * used, 2 ** 24), used >> 1);
}

/** Wraps numbers that a collection adopts without copying them. Nothing else may write to them afterwards. */
export class GivenNumbers implements Iterable<number> {
  constructor(readonly numbers: StoredNumbers) {}

  [Symbol.iterator](): Iterator<number> {
    return this.numbers.values();
  }
}

/** A list kept as doubles in one flat array, with no object for each item. */
export class NumberCollection<Item = unknown, Input = never> extends List<Item, Input> {
  static readonly packing: Packing<unknown, never> = {
    itemType: double,
    width: 1,
    read: (numbers, at) => numbers[at],
  };

  /** 32-bit numbers stay as they are until doubles are needed. Only doubles are ever modified. */
  private store: StoredNumbers = NO_NUMBERS;
  private used = 0;
  /** The store, once it is known to be doubles that no other collection shares. */
  private writable: Float64Array = NO_NUMBERS;
  private isShared = false;
  private readonly packing = (this.constructor as typeof NumberCollection).packing as Packing<Item, Input>;

  /** A number is accepted as a capacity, as in WPF, and has no effect. */
  constructor(input: NumbersLike<Input> | number = 0) {
    super();
    if (typeof input === 'number') return;
    const { width, itemType } = this.packing;
    if (input instanceof GivenNumbers) this.store = input.numbers;
    else if (typeof input === 'string') this.store = parseNumbers(input, itemType === (int32 as unknown));
    else if (input instanceof NumberCollection && input.packing.width === width)
      this.store = input.numbers.slice();
    else if (ArrayBuffer.isView(input)) this.store = new Float64Array(input as Iterable<number>);
    else if (!(Symbol.iterator in Object(input)))
      throw notA(this.typeName, input, 'Give its items, or nothing.');
    else {
      const items = Array.isArray(input) ? (input as unknown[]) : [...input];
      const isBare =
        itemType === (int32 as unknown) ? Number.isInteger : (item: unknown) => typeof item === 'number';
      if (!items.every(isBare)) {
        for (const item of items) this.add(item as Input);
        return;
      }
      this.store = new Float64Array(items as number[]);
    }
    this.used = this.store.length;
    if (this.used % width !== 0) {
      throw new InputError(`${this.used} numbers do not make a whole number of ${itemType.typeName}s`, {
        offset: typeof input === 'string' ? input.trimEnd().length - 1 : undefined,
        wayOut: `Each takes ${width}: add ${width - (this.used % width)} or remove ${this.used % width}.`,
      });
    }
  }

  private get doubles(): Float64Array {
    return this.store instanceof Float64Array ? this.store : (this.store = new Float64Array(this.store));
  }

  get itemType(): ValueType<Item, Input> {
    return this.packing.itemType;
  }

  get count(): number {
    return this.used / this.packing.width;
  }

  /** The flat numbers, not copied. To write to them, use `edit`. */
  get numbers(): Float64Array {
    return this.doubles.subarray(0, this.used);
  }

  /** @internal The flat numbers as they are stored, which for a model file may be in 32 bits. Do not write to them. */
  get stored(): StoredNumbers {
    return this.used < this.store.length ? this.store.subarray(0, this.used) : this.store;
  }

  get(index: number): Item {
    return this.packing.read(this.doubles, this.checkIndex(index) * this.packing.width);
  }

  /** Ported code builds meshes of millions of vertices one item at a time, so adding one item allocates nothing. */
  override add(item?: Input, ...others: Input[]): void {
    if (arguments.length !== 1) super.add(...(arguments.length ? [item as Input, ...others] : []));
    else if (!this.write(this.used, item as Input)) super.add(item as Input);
  }

  override set(index: number, item: Input): void {
    if (!this.write(this.checkIndex(index) * this.packing.width, item)) super.set(index, item);
  }

  /** @internal Adds an item of up to three numbers, without making an object for it or checking the numbers. */
  addNumbers(x: number, y = 0, z = 0): void {
    const { width } = this.packing;
    const at = this.used;
    const numbers = this.writableUpTo(at + width);
    numbers[at] = x;
    if (width > 1) numbers[at + 1] = y;
    if (width > 2) numbers[at + 2] = z;
    this.changed();
  }

  /** @internal Adds room for items, and returns the array whose numbers from `width * count` on the caller must fill. */
  extend(items: number): Float64Array {
    const numbers = this.writableUpTo(this.used + items * this.packing.width);
    this.changed();
    return numbers;
  }

  /** @internal A copy that shares a large array with this collection, until either changes one of its numbers. */
  lazyClone(): this {
    if (this.used < LARGE) return this.clone();
    const copy = new (this.constructor as new (input: GivenNumbers) => this)(new GivenNumbers(this.numbers));
    this.writable = NO_NUMBERS;
    this.isShared = copy.isShared = true;
    return copy;
  }

  /** @internal Removes the items from this index on. */
  truncate(count: number): void {
    if (count < this.count) this.splice(count, this.count - count, []);
  }

  /** Changes the flat numbers in place, and then notifies once. */
  edit(change: (numbers: Float64Array) => void): void {
    this.writableUpTo(this.used);
    try {
      change(this.numbers);
    } finally {
      this.touch('values');
    }
  }

  clone(): this {
    return new (this.constructor as new (input: Float64Array) => this)(this.numbers);
  }

  /** @internal */
  held(): Iterable<Changeable> {
    return [];
  }

  /** Returns the collection as XAML writes it. */
  override toString(): string {
    return Array.from(this, String).join(' ');
  }

  protected splice(index: number, removed: number, added: readonly Item[]): void {
    const { width } = this.packing;
    const used = this.used + (added.length - removed) * width;
    this.makeWritable(used);
    if (used !== this.used)
      this.doubles.copyWithin((index + added.length) * width, (index + removed) * width, this.used);
    this.used = used;
    for (const [i, item] of added.entries()) {
      if (typeof item === 'number') this.doubles[index + i] = item;
      else this.doubles.set((item as Point | Point3D).toArray(), (index + i) * width);
    }
    this.touch('values');
  }

  /** Stores a number, a point or a vector at an offset in the numbers, which may be their end. False for a colour. */
  private write(at: number, input: Input): boolean {
    const { itemType, width } = this.packing;
    if (width > 3) return false;
    // `from` is skipped for a value that needs no conversion, because V8 cannot inline a call that has so many targets.
    if (width === 1) {
      const value = (
        typeof input === 'number' && (input | 0) === input ? input : itemType.from(input)
      ) as number;
      this.writableUpTo(at + 1)[at] = value;
    } else {
      const value = (
        (input as object | undefined)?.constructor === (itemType as unknown) ? input : itemType.from(input)
      ) as Point3D;
      const numbers = this.writableUpTo(at + width);
      numbers[at] = value.x;
      numbers[at + 1] = value.y;
      if (width === 3) numbers[at + 2] = value.z;
    }
    this.changed();
    return true;
  }

  private changed(): void {
    this.touch('values');
    this.notifyObservers();
  }

  /** The store as doubles that may be modified, with at least `end` numbers in use. */
  private writableUpTo(end: number): Float64Array {
    this.checkWritable();
    if (end > this.writable.length) this.makeWritable(end);
    if (end > this.used) this.used = end;
    return this.writable;
  }

  private makeWritable(capacity: number): void {
    if (this.isShared || capacity > this.store.length) {
      const copy = new Float64Array(
        Math.max(capacity, this.used + (capacity > this.used ? spareFor(this.used) : 0)),
      );
      copy.set(this.stored);
      this.store = copy;
      this.isShared = false;
    }
    this.writable = this.doubles;
  }
}

export interface NumberCollectionClass<Item, Input> {
  new (input?: NumbersLike<Input> | number): NumberCollection<Item, Input>;
  readonly typeName: string;
  /** Null, with which WPF code empties a property, gives an empty collection. */
  from(input: NumbersLike<Input> | null): NumberCollection<Item, Input>;
  /** Reads text as XAML writes it. */
  parse(text: string): NumberCollection<Item, Input>;
}

function numberCollectionOf<Item, Input>(
  typeName: string,
  packing: Packing<Item, Input>,
): NumberCollectionClass<Item, Input> {
  return class Typed extends NumberCollection<Item, Input> {
    static override readonly typeName = typeName;
    static override readonly packing = packing;

    static parse(text: string): Typed {
      return new this(text);
    }

    static from(input: unknown): Typed {
      if (input instanceof Typed) return input as Typed;
      if (input === null) return new this();
      if (typeof input !== 'string' && !(input instanceof Object && Symbol.iterator in input))
        throw notA(typeName, input);
      return new this(input as NumbersLike<Input>);
    }
  };
}

/** A `NumberCollection` of points, as x, y, z. */
export class Point3DCollection extends numberCollectionOf<Point3D, Point3DLike>('Point3DCollection', {
  itemType: Point3D,
  width: 3,
  read: (numbers, at) => new Point3D(numbers[at], numbers[at + 1], numbers[at + 2]),
}) {}

/** A `NumberCollection` of vectors, as x, y, z. */
export class Vector3DCollection extends numberCollectionOf<Vector3D, Vector3DLike>('Vector3DCollection', {
  itemType: Vector3D,
  width: 3,
  read: (numbers, at) => new Vector3D(numbers[at], numbers[at + 1], numbers[at + 2]),
}) {}

/** A `NumberCollection` of 2D points, as x, y. */
export class PointCollection extends numberCollectionOf<Point, PointLike>('PointCollection', {
  itemType: Point,
  width: 2,
  read: (numbers, at) => new Point(numbers[at], numbers[at + 1]),
}) {}

/** A `NumberCollection` of whole numbers. */
export class Int32Collection extends numberCollectionOf('Int32Collection', {
  itemType: int32,
  width: 1,
  read: (numbers, at) => numbers[at],
}) {}

/** A `NumberCollection` of numbers. */
export class DoubleCollection extends numberCollectionOf(
  'DoubleCollection',
  NumberCollection.packing as Packing<number, number | string>,
) {}

/**
 * A `NumberCollection` of colours. The flat numbers are linear, with alpha first. In text, spaces separate the colours.
 */
export class ColorCollection extends numberCollectionOf<Color, ColorLike>('ColorCollection', {
  itemType: Color,
  width: 4,
  read: (numbers, at) => Color.fromScRgb(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]),
}) {
  constructor(input: NumbersLike<ColorLike> | number = []) {
    super(typeof input === 'string' ? (input.match(/\S+/g) ?? []) : input);
  }
}
