import { InputError } from '../diagnostics/input-error.js';
import type { Layer } from './cell.js';
import { Changeable } from './changeable.js';
import { collectionOf } from './collection.js';
import { declareClass } from './declare-class.js';
import { DependencyObject } from './dependency-object.js';
import type { Expression } from './markup.js';
import { type Property, property } from './property.js';
import { selfAndAncestors } from './tree.js';
import { anything, notA } from './value-types.js';
import { setWarning } from './warnings.js';

/** An entry that is made when it is asked for, as one with x:Shared="False" is for each use. */
export class UnsharedResource {
  constructor(readonly create: () => unknown) {}
}

function valueOf(entry: unknown): unknown {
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
 * Values by key; a key is a string or a class. An object offers one to its descendants by declaring
 * `resources: collectionProperty(ResourceDictionary)`.
 */
export class ResourceDictionary extends Changeable {
  static override readonly typeName = 'ResourceDictionary';

  static from(input: ResourceDictionary | Readonly<Record<string, unknown>>): ResourceDictionary {
    if (input instanceof ResourceDictionary) return input;
    if ((input as object | null)?.constructor !== Object) throw notA(ResourceDictionary.typeName, input);
    return new ResourceDictionary(input);
  }

  /** Searched after its own entries, the last one first. */
  readonly mergedDictionaries = new ResourceDictionaryCollection();
  private readonly entries = new Map<unknown, unknown>();

  constructor(entries: Readonly<Record<string, unknown>> = {}) {
    super();
    this.hold(this.mergedDictionaries, 'owns');
    for (const [key, value] of Object.entries(entries)) this.set(key, value);
  }

  /** Whether the key is among its own entries, merged ones aside. */
  hasOwn(key: unknown): boolean {
    return this.entries.has(key);
  }

  /** Undefined if neither it nor a merged dictionary has the key. */
  get(key: unknown): unknown {
    return valueOf(this.entry(key));
  }

  /** Like `get`, but it leaves an unshared resource unmade. */
  entry(key: unknown): unknown {
    if (this.mergedDictionaries.count === 0) return this.entries.get(key);
    for (const { entries } of this.searchOrder()) if (entries.has(key)) return entries.get(key);
    return undefined;
  }

  /** Undefined removes the entry. Dynamic resources follow the change. */
  set(key: unknown, value: unknown): void {
    this.checkWritable();
    this.hold(value, 'shows');
    this.release(this.entries.get(key), 'shows');
    if (value === undefined) this.entries.delete(key);
    else this.entries.set(key, value);
    this.touch('values');
    this.entriesChanged();
  }

  /** Its own keys and the merged ones. */
  keys(): Set<unknown> {
    return new Set([...this.searchOrder()].flatMap(({ entries }) => [...entries.keys()]));
  }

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

  /** Has everything below the dictionary's owners look its resources up again. */
  entriesChanged(): void {
    const holders = new Set<Changeable>([this]);
    for (const node of holders) {
      if (node instanceof DependencyObject) node.contextChanged();
      else for (const holder of node.holders()) holders.add(holder);
    }
  }

  /** Each dictionary once, however often it is merged. */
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
  const value = 'resources' in properties ? object.values[properties.resources.slot] : undefined;
  return value instanceof ResourceDictionary ? value : undefined;
}

const applicationResources = new WeakMap<Changeable, ResourceDictionary>();

/** Gives a tree the dictionary that is searched after all of its own: App.xaml's. */
export function setApplicationResources(root: Changeable, resources: ResourceDictionary): void {
  applicationResources.set(root, resources);
  root.contextChanged();
}

/**
 * The nearest resource with that key, from `start` upwards, or undefined. An implicit style's key is its class.
 * Above `last`, only the application's resources are searched.
 */
export function findResource(start: Changeable, key: unknown, last?: Changeable): unknown {
  return valueOf(findEntry(start, key, last));
}

function findEntry(start: Changeable, key: unknown, last?: Changeable): unknown {
  let application: ResourceDictionary | undefined;
  let isPastLast = false;
  for (let node = start as Changeable | undefined; node; node = node.holder) {
    const value = isPastLast ? undefined : resourcesOf(node)?.entry(key);
    if (value !== undefined) return value;
    isPastLast ||= node === last;
    application ??= applicationResources.get(node);
  }
  const value = application?.entry(key);
  return value === undefined && key instanceof SystemResourceKey ? key.value : value;
}

/** The entry from which each dynamic value came. A copy that took a copy of itself would never end. */
const origins = new WeakMap<Changeable, unknown>();

/** Follows a resource: as the object moves, and as dictionaries change. With none, the layer stays empty. */
export class DynamicResource
  extends declareClass(
    'DynamicResource',
    DependencyObject,
    { resourceKey: property(anything, null) },
    { positional: ['resourceKey'] },
  )
  implements Expression
{
  attachTo(object: DependencyObject, target: Property, layer: Layer): () => void {
    const cell = object.cell(target);
    let found: unknown;
    const update = (): void => {
      const entry = findEntry(object, this.resourceKey);
      if (entry === found) return;
      found = entry;
      if (
        entry instanceof UnsharedResource &&
        [...selfAndAncestors(object)].some((node) => origins.get(node) === entry)
      )
        return;
      const value = valueOf(entry);
      if (value instanceof Changeable) origins.set(value, entry);
      try {
        cell.set(layer, value === undefined ? undefined : target.convert(value));
        setWarning(object, this, undefined);
      } catch (error) {
        // An error with a place comes from deeper in, such as a limit that the value's own resources pass.
        if (!(error instanceof InputError) || error.location) throw error;
        cell.set(layer, undefined);
        setWarning(object, this, error.at(this.location));
      }
    };
    const stop = object.onContextChange(update);
    update();
    return () => {
      stop();
      cell.set(layer, undefined);
    };
  }
}
