import { Changeable } from './changeable.js';
import { collectionOf } from './collection.js';
import { DependencyObject } from './dependency-object.js';
import { servicesOf } from './scene-services.js';
import { notA } from './value-types.js';

/** A dictionary entry with x:Shared="False", whose value is made anew for each use. */
export class UnsharedResource {
  constructor(readonly create: () => unknown) {}
}

/** The value of a dictionary's entry. An unshared resource is built anew. */
export function valueOfEntry(entry: unknown): unknown {
  return entry instanceof UnsharedResource ? entry.create() : entry;
}

/** A key such as SystemColors.ControlBrushKey, which has a value even if no dictionary holds it. */
export class SystemResourceKey {
  constructor(
    readonly name: string,
    readonly value: unknown,
  ) {}
}

/**
 * A dictionary of resources, whose keys are strings or classes. An object offers one to its descendants by declaring
 * `resources: collectionProperty(ResourceDictionary)`.
 */
export class ResourceDictionary extends Changeable {
  static override readonly typeName = 'ResourceDictionary';

  static from(input: ResourceDictionary | Readonly<Record<string, unknown>>): ResourceDictionary {
    if (input instanceof ResourceDictionary) return input;
    if ((input as object | null)?.constructor !== Object) throw notA(ResourceDictionary.typeName, input);
    return new ResourceDictionary(input);
  }

  /** Further dictionaries, which are searched after this one's own entries, from last to first. */
  readonly mergedDictionaries = new ResourceDictionaryCollection();
  private readonly entries = new Map<unknown, unknown>();

  constructor(entries: Readonly<Record<string, unknown>> = {}) {
    super();
    this.hold(this.mergedDictionaries, 'owns');
    for (const [key, value] of Object.entries(entries)) this.set(key, value);
  }

  /** Whether the key is among the dictionary's own entries, not counting merged dictionaries. */
  hasOwn(key: unknown): boolean {
    return this.entries.has(key);
  }

  /** The value for a key, or undefined if neither this dictionary nor a merged one has the key. */
  get(key: unknown): unknown {
    return valueOfEntry(this.entry(key));
  }

  /** @internal Like `get`, but an unshared resource is returned without being made. */
  entry(key: unknown): unknown {
    if (this.mergedDictionaries.count === 0) return this.entries.get(key);
    for (const { entries } of this.searchOrder()) if (entries.has(key)) return entries.get(key);
    return undefined;
  }

  /** Sets an entry, or removes it if `value` is undefined. Dynamic resources follow the change. */
  set(key: unknown, value: unknown): void {
    this.checkWritable();
    this.hold(value, 'shows');
    this.release(this.entries.get(key), 'shows');
    if (value === undefined) this.entries.delete(key);
    else this.entries.set(key, value);
    this.touch('values');
    this.entriesChanged();
  }

  /** The dictionary's own keys, and those of its merged dictionaries. */
  keys(): Set<unknown> {
    return new Set([...this.searchOrder()].flatMap(({ entries }) => [...entries.keys()]));
  }

  /** @internal */
  held(): Iterable<Changeable> {
    return [this.mergedDictionaries, ...this.entries.values()].filter((value) => value instanceof Changeable);
  }

  /** A copy that shares the values. */
  clone(): ResourceDictionary {
    const copy = new ResourceDictionary();
    copy.mergedDictionaries.add(...this.mergedDictionaries);
    for (const [key, value] of this.entries) copy.set(key, value);
    return copy;
  }

  /** @internal Makes everything below the dictionary's owners look up its resources again. */
  entriesChanged(): void {
    const holders = new Set<Changeable>([this]);
    for (const node of holders) {
      if (node instanceof DependencyObject) node.contextChanged();
      else for (const holder of node.holders()) holders.add(holder);
    }
  }

  /** Yields each dictionary once, however often it is merged. */
  private *searchOrder(seen = new Set<ResourceDictionary>()): Generator<ResourceDictionary> {
    if (seen.has(this)) return;
    seen.add(this);
    yield this;
    for (const merged of this.mergedDictionaries.items.toReversed()) yield* merged.searchOrder(seen);
  }
}

class ResourceDictionaryCollection extends collectionOf<ResourceDictionary, ResourceDictionary>(
  'ResourceDictionaryCollection',
  ResourceDictionary,
) {
  protected override splice(index: number, removed: number, added: readonly ResourceDictionary[]): void {
    super.splice(index, removed, added);
    (this.holder as ResourceDictionary).entriesChanged();
  }
}

/** The dictionary that an object offers, without making an empty one. */
export function resourcesOf(object: object): ResourceDictionary | undefined {
  if (object instanceof ResourceDictionary) return object;
  if (!(object instanceof DependencyObject)) return undefined;
  const { properties } = object.constructor as typeof DependencyObject;
  const value = 'resources' in properties ? object.slotValues[properties.resources.slot] : undefined;
  return value instanceof ResourceDictionary ? value : undefined;
}

/** Gives a tree the dictionary that is searched after all of its own: App.xaml's. */
export function setApplicationResources(root: Changeable, resources: ResourceDictionary): void {
  servicesOf(root).applicationResources = resources;
  root.contextChanged();
}

/**
 * The nearest resource with that key, from `start` upwards, or undefined. An implicit style's key is its class. If
 * `last` is given, the search skips from that object to the application's resources.
 */
export function findResource(start: Changeable, key: unknown, last?: Changeable): unknown {
  return valueOfEntry(findEntry(start, key, last));
}

/** Like `findResource`, but an unshared resource is returned without being made. */
export function findEntry(start: Changeable, key: unknown, last?: Changeable): unknown {
  let application: ResourceDictionary | undefined;
  let isPastLast = false;
  for (let node = start as Changeable | undefined; node; node = node.holder) {
    const value = isPastLast ? undefined : resourcesOf(node)?.entry(key);
    if (value !== undefined) return value;
    isPastLast ||= node === last;
    application ??= node.extras?.services?.applicationResources;
  }
  const value = application?.entry(key);
  return value === undefined && key instanceof SystemResourceKey ? key.value : value;
}
