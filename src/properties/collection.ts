import { InputError } from '../diagnostics/input-error.js';
import { Tuple } from '../math/tuple.js';
import { type Affects, Changeable } from './changeable.js';
import { anything, notA, type ValueType } from './value-types.js';

/** The base of collections, both of objects and of numbers. */
export abstract class List<Item = unknown, Input = never> extends Changeable implements Iterable<Item> {
  private listeners: Set<() => void> | undefined = undefined;

  abstract get count(): number;
  abstract get itemType(): ValueType<Item, Input>;
  abstract get(index: number): Item;
  /** Removes `removed` items at `index`, and puts `added` there. */
  protected abstract splice(index: number, removed: number, added: readonly Item[]): void;

  get length(): number {
    return this.count;
  }

  add(...items: Input[]): void {
    this.change(this.count, 0, items);
  }

  insert(index: number, item: Input): void {
    this.change(index === this.count ? index : this.checkIndex(index), 0, [item]);
  }

  set(index: number, item: Input): void {
    this.change(this.checkIndex(index), 1, [item]);
  }

  removeAt(index: number): void {
    this.change(this.checkIndex(index), 1, []);
  }

  clear(): void {
    this.change(0, this.count, []);
  }

  /** The item's index, or -1 if it is absent. Points and other values are compared by their numbers. */
  indexOf(item: Input): number {
    const wanted = this.itemType.from(item);
    for (let i = 0; i < this.count; i++)
      if (wanted instanceof Tuple ? wanted.equals(this.get(i)) : wanted === this.get(i)) return i;
    return -1;
  }

  contains(item: Input): boolean {
    return this.indexOf(item) >= 0;
  }

  /** Removes an item. Returns false if the item was absent. */
  remove(item: Input): boolean {
    const index = this.indexOf(item);
    if (index >= 0) this.removeAt(index);
    return index >= 0;
  }

  /** Writes the items into an array, from that index on. */
  copyTo(array: Record<number, Item>, index = 0): void {
    for (let i = 0; i < this.count; i++) array[index + i] = this.get(i);
  }

  /** Calls back after items are added, replaced or removed. Returns a function that stops the calls. */
  observe(listener: () => void): () => void {
    const listeners = (this.listeners ??= new Set());
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let i = 0; i < this.count; i++) yield this.get(i);
  }

  protected checkIndex(index: number): number {
    if (Number.isInteger(index) && index >= 0 && index < this.count) return index;
    throw new InputError(`this ${this.typeName} has ${this.count} items, so none at index ${index}`);
  }

  private change(index: number, removed: number, added: readonly Input[]): void {
    this.checkWritable();
    this.splice(
      index,
      removed,
      added.map((item) => this.itemType.from(item)),
    );
    this.notifyObservers();
  }

  /** @internal */
  protected notifyObservers(): void {
    if (this.listeners) for (const listener of [...this.listeners]) listener();
  }
}

/** A list of objects. A change to an item counts as a change to the list. */
export class Collection<Item = unknown, Input = Item> extends List<Item, Input> {
  static override readonly typeName: string = 'Collection';
  static readonly itemType: ValueType = anything;
  /** What adding or removing an item invalidates. */
  static readonly affects: Affects = 'structure';

  /** @internal Counts the changes other than additions at the end. */
  rewriteCount = 0;
  private readonly stored: Item[] = [];

  /** A number is accepted as a capacity, as in WPF, and has no effect. */
  constructor(items: Iterable<Input> | number = []) {
    super();
    if (typeof items !== 'number') for (const item of items) this.add(item);
  }

  get itemType(): ValueType<Item, Input> {
    return (this.constructor as typeof Collection).itemType as ValueType<Item, Input>;
  }

  /** The items themselves, for reading without a copy. */
  get items(): readonly Item[] {
    return this.stored;
  }

  get count(): number {
    return this.stored.length;
  }

  get(index: number): Item {
    return this.stored[this.checkIndex(index)];
  }

  override indexOf(item: Input): number {
    return this.stored.indexOf(item as unknown as Item);
  }

  clone(): this {
    const items = this.stored.map((item) => (item instanceof Changeable ? item.clone() : item));
    return new (this.constructor as new (items: unknown[]) => this)(items);
  }

  /** @internal */
  override passCurrentValues(copy: this): void {
    for (const [i, item] of this.stored.entries())
      if (item instanceof Changeable) item.passCurrentValues?.(copy.stored[i] as typeof item);
  }

  /** @internal */
  held(): Iterable<Changeable> {
    return this.stored.filter((item) => item instanceof Changeable);
  }

  protected splice(index: number, removed: number, added: readonly Item[]): void {
    if (removed === 1 && added.length === 1 && added[0] === this.stored[index]) return;
    if (index < this.stored.length) this.rewriteCount++;
    const { affects } = this.constructor as typeof Collection;
    // Items are added one at a time, so that the list stays consistent if one is refused.
    for (const [i, item] of added.entries()) {
      this.hold(item, 'owns');
      this.stored.splice(index + removed + i, 0, item);
      this.touch(affects);
    }
    if (removed === 0) return;
    for (const item of this.stored.splice(index, removed)) this.release(item, 'owns');
    this.touch(affects);
  }
}

export interface CollectionClass<Item, Input> {
  new (items?: Iterable<Input> | number): Collection<Item, Input>;
  readonly typeName: string;
  readonly itemType: ValueType<Item, Input>;
  from(input: Iterable<Input>): Collection<Item, Input>;
}

/** Makes the base class of a named collection. The class also serves as a property's type. */
export function collectionOf<Item, Input>(
  typeName: string,
  itemType: ValueType<Item, Input>,
  affects: Affects = 'structure',
): CollectionClass<Item, Input> {
  return class Typed extends Collection<Item, Input> {
    static override readonly typeName = typeName;
    static override readonly itemType = itemType;
    static override readonly affects = affects;

    static from(input: unknown): Typed {
      if (input instanceof Typed) return input as Typed;
      if (!(input instanceof Object && Symbol.iterator in input)) throw notA(typeName, input);
      return new this(input as Iterable<Input>);
    }
  };
}
