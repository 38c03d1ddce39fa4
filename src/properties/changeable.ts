import { InputError, type Problem, quote, type SourceLocation } from '../diagnostics/input-error.js';
import { type Affects, rearmChangeListeners, snapshotVersion, Versions } from './change-tracking.js';
import type { DependencyObject } from './dependency-object.js';
import type { Names } from './names.js';
import type { EventListener } from './routed-events.js';
import { type Attachment, updateClocks } from './scene-clock.js';
import type { SceneServices } from './scene-services.js';
import { markHolders, selfAndDescendants, Subtree } from './tree.js';

export { type Affects, rearmChangeListeners, snapshotVersion } from './change-tracking.js';

/**
 * How one object holds another.
 * - `owns`: the holder follows the object's changes, and becomes its parent if it has none.
 * - `shows`: the same, but the holder gives way to a later owner, as a VisualBrush does for its visual.
 * - `none`: a bare reference.
 */
export type Link = 'owns' | 'shows' | 'none';

/** How many more levels down a change of context is passed. It is finite only during `buildingTree`. */
let contextDepth = Infinity;
const CONTEXT_DEPTH_WHILE_BUILDING = 12;

/**
 * Building a tree from its leaves up would notify every leaf of each new ancestor, which takes quadratic time.
 * During `build`, a change of context goes only a few levels down, so call `contextChanged` on the root afterwards.
 */
export function buildingTree<Result>(build: () => Result): Result {
  const outer = contextDepth;
  contextDepth = CONTEXT_DEPTH_WHILE_BUILDING;
  try {
    return build();
  } finally {
    contextDepth = outer;
  }
}

/**
 * @internal The fields that few objects need. They are allocated on demand, so that all other objects stay small.
 * Later folders add fields of their own by merging with this declaration.
 */
export class Extras {
  /**
   * The holders other than the parent, with how many times each holds the object. The references are weak, or a
   * shared brush would keep alive every scene that used it.
   */
  sharers?: Map<WeakRef<Changeable>, number>;
  /** The number of sharers at which those that have been garbage-collected are next removed. */
  sweepAtSize = 16;
  /** True if the parent's link is 'shows'. */
  parentOnlyShows = false;
  frozen = false;
  /** True if the object or a descendant has, or once had, a context listener. */
  watchesContext = false;
  contextListeners?: Set<() => void>;
  changeListeners?: Set<() => void>;
  /** Routed event handlers, by event name. */
  eventListeners?: Map<string, Set<EventListener>>;
  /** Playbacks and triggers that follow the clock of any scene that holds the object. */
  attachments?: Set<Attachment>;
  /** By subject; see `setWarning`. */
  warnings?: Map<unknown, Problem>;
  /** Set on the root of a file, or of one use of a template. */
  nameScope?: Names;
  templatedParent?: DependencyObject;
  /** Set on the root of a scene. */
  services?: SceneServices;

  forwardChange(affects: Affects): void {
    if (this.sharers) for (const sharer of this.sharers.keys()) sharer.deref()?.touch(affects);
    if (this.changeListeners) for (const listener of this.changeListeners) listener();
  }
}

/** A node of the scene graph. A change to it counts as a change to everything that holds it. */
export abstract class Changeable {
  static readonly typeName: string = 'Changeable';

  /** @internal See change-tracking.ts. */
  readonly versions = new Versions();
  /** @internal The holder from which the object inherits values, names and resources. An item's is its collection. */
  holder: Changeable | undefined = undefined;
  /** Where XAML declared the object. */
  location: SourceLocation | undefined = undefined;
  /** @internal `Subtree` flags for what is, or once was, at or beneath the object. */
  subtree = 0;
  /** @internal To write to these fields, use `ownExtras`. */
  extras: Extras | undefined = undefined;
  private weakSelf: WeakRef<Changeable> | undefined = undefined;

  /** @internal The version of the latest change to the object or to anything it holds. */
  get version(): number {
    return this.versions.latest;
  }

  /** @internal The version of the latest change to which things are drawn. */
  get structureVersion(): number {
    return this.versions.structure;
  }

  /** @internal The version of the latest change to the sizes or places of 2D elements. */
  get layoutVersion(): number {
    return this.versions.layout;
  }

  /** @internal Whether an animation or a trigger is, or once was, attached at or beneath the object. */
  get holdsTimed(): boolean {
    return (this.subtree & Subtree.attachments) !== 0;
  }

  get typeName(): string {
    return (this.constructor as typeof Changeable).typeName;
  }

  get isFrozen(): boolean {
    return this.extras?.frozen ?? false;
  }

  /** False if the object holds a visual, or anything that is animated or bound. WPF refuses to freeze those. */
  get canFreeze(): boolean {
    return [...selfAndDescendants(this, (node) => !node.isFrozen)].every(
      (node) => !node.hasOneParent && !node.isDriven,
    );
  }

  /** @internal Whether an animation or a binding sets any of the object's properties. */
  protected get isDriven(): boolean {
    return false;
  }

  /** @internal True for visuals, which cannot be shared. */
  protected get hasOneParent(): boolean {
    return false;
  }

  /** @internal The changeable objects that this object holds. */
  abstract held(): Iterable<Changeable>;

  /** Returns a deep copy that is not frozen. */
  abstract clone(): Changeable;

  /** Like `clone`, but the copy has the current values, including those from animations and styles. */
  cloneCurrentValue(): this {
    const copy = this.clone() as this;
    this.passCurrentValues?.(copy);
    return copy;
  }

  /** @internal Gives a clone the current values, where they differ from the local values. */
  passCurrentValues?(copy: this): void;

  /** Returns the object itself if it is frozen, and otherwise a frozen clone. */
  getAsFrozen(): this {
    return this.isFrozen ? this : (this.clone().freeze() as this);
  }

  getCurrentValueAsFrozen(): this {
    return this.isFrozen ? this : this.cloneCurrentValue().freeze();
  }

  /** @internal */
  ownExtras(): Extras {
    return (this.extras ??= new Extras());
  }

  /** @internal Every object that holds this one. A shared object has several. */
  holders(): Changeable[] {
    const sharers = Array.from(this.extras?.sharers?.keys() ?? [], (sharer) => sharer.deref());
    return [this.holder, ...sharers].filter((holder) => holder !== undefined);
  }

  /** Makes the object and all that it holds read-only. */
  freeze(): this {
    if (this.isFrozen) return this;
    this.ownExtras().frozen = true;
    for (const item of this.held()) if (!item.hasOneParent) item.freeze();
    return this;
  }

  /** @internal Records a change here and in everything that holds the object. */
  touch(affects: Affects): void {
    this.versions.update(affects);
  }

  /**
   * Calls back at the first change after each picture, in this object or in anything it holds, and when an animation
   * begins there. The change is still under way, so the listener should only schedule work. Returns a function that
   * stops the calls.
   */
  onChange(listener: () => void): () => void {
    const extras = (this.versions.dependents = this.ownExtras());
    const listeners = (extras.changeListeners ??= new Set());
    listeners.add(listener);
    rearmChangeListeners();
    return () => listeners.delete(listener);
  }

  /**
   * @internal Calls back when the object's context changes: its place in the tree, or the values and resources that
   * it inherits. Returns a function that stops the calls.
   */
  onContextChange(listener: () => void): () => void {
    const listeners = (this.ownExtras().contextListeners ??= new Set());
    listeners.add(listener);
    this.watchContext();
    return () => listeners.delete(listener);
  }

  /** @internal Calls the context listeners at and below this object. */
  contextChanged(): void {
    if (!this.extras?.watchesContext) return;
    for (const listener of [...(this.extras.contextListeners ?? [])]) listener();
    if (contextDepth === 0) return;
    contextDepth--;
    try {
      for (const item of this.held()) if (item.holder === this) item.contextChanged();
    } finally {
      contextDepth++;
    }
  }

  /** @internal */
  protected checkWritable(): void {
    if (this.isFrozen)
      throw new InputError(`this ${this.typeName} is frozen`, { wayOut: 'Change a clone() of it.' });
  }

  /** @internal Starts to follow the changes in `value`, if it can change. An error leaves both objects as they were. */
  protected hold(value: unknown, link: Link): void {
    if (link === 'none' || !(value instanceof Changeable) || value.isFrozen) return;
    const isAncestor = this.isWithin(value);
    if (isAncestor && link === 'owns') throw new InputError(`${quote(value)} cannot contain itself`);
    const { holder } = value;
    const takesOver = link === 'owns' && value.extras?.parentOnlyShows;
    if (isAncestor || (holder && !takesOver)) {
      if (link === 'owns' && value.hasOneParent) {
        throw new InputError(`this ${value.typeName} already has a parent`, {
          wayOut:
            'Remove it from there first, or make another. Models, meshes and materials can be shared; visuals cannot.',
        });
      }
      value.addSharer(this);
      this.adoptSubtree(value);
      return;
    }
    if (holder) value.addSharer(holder);
    value.holder = this;
    value.versions.parent = this.versions;
    if (link === 'shows' || value.extras) value.ownExtras().parentOnlyShows = link === 'shows';
    if (value.extras?.watchesContext) this.watchContext();
    this.adoptSubtree(value);
    value.contextChanged();
  }

  /** @internal Undoes one `hold`. */
  protected release(value: unknown, link: Link): void {
    if (link === 'none' || !(value instanceof Changeable)) return;
    const sharers = value.extras?.sharers;
    const uses = this.weakSelf && sharers?.get(this.weakSelf);
    if (this.weakSelf && uses) {
      if (uses > 1) sharers?.set(this.weakSelf, uses - 1);
      else sharers?.delete(this.weakSelf);
    } else if (value.holder === this) {
      value.holder = value.versions.parent = undefined;
      value.contextChanged();
    }
    if (value.holdsTimed) updateClocks(this, value, 'recheck');
  }

  private adoptSubtree(value: Changeable): void {
    if (value.subtree & Subtree.waitingImages) markHolders(this, Subtree.waitingImages);
    if (value.holdsTimed) updateClocks(this, value, 'add');
  }

  private isWithin(other: Changeable): boolean {
    for (let node = this as Changeable | undefined; node; node = node.holder) if (node === other) return true;
    return false;
  }

  private addSharer(sharer: Changeable): void {
    const extras = (this.versions.dependents = this.ownExtras());
    const sharers = (extras.sharers ??= new Map<WeakRef<Changeable>, number>());
    const reference = (sharer.weakSelf ??= new WeakRef(sharer));
    sharers.set(reference, (sharers.get(reference) ?? 0) + 1);
    if (sharers.size < extras.sweepAtSize) return;
    for (const known of sharers.keys()) if (!known.deref()) sharers.delete(known);
    extras.sweepAtSize = 2 * sharers.size + 16;
  }

  private watchContext(): void {
    for (let node = this as Changeable | undefined; node && !node.extras?.watchesContext; node = node.holder)
      node.ownExtras().watchesContext = true;
  }
}

/** Wraps a function of one object, so that its result is reused until that object changes. */
export function cached<Source extends Changeable, Value>(
  make: (source: Source, previous: Value | undefined) => Value,
): (source: Source) => Value {
  const results = new WeakMap<Source, { value: Value; madeAt: number }>();
  return (source) => {
    const known = results.get(source);
    if (known && source.version <= known.madeAt) return known.value;
    const value = make(source, known?.value);
    results.set(source, { value, madeAt: snapshotVersion() });
    return value;
  };
}
