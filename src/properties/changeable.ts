import { InputError, quote, type SourceLocation } from '../diagnostics/input-error.js';
import type { Pulse } from './live-number.js';
import { updateClocks } from './scene-clock.js';
import type { SceneServices } from './scene-services.js';
import { selfAndDescendants } from './tree.js';

/**
 * What a change invalidates, each implying those before it: numbers in the picture (a matrix, a colour,
 * a vertex); which things are drawn; the sizes and places of 2D elements.
 */
export type Affects = 'nothing' | 'values' | 'structure' | 'layout';

/**
 * How one object holds another. 'owns' makes it the parent if it is the first. 'shows' hears of changes
 * but gives way to a real parent, as a VisualBrush does with its visual. 'none' is a bare reference.
 */
export type Link = 'owns' | 'shows' | 'none';

let moment = 1;

/** A moment to compare `version` with: everything changed from now on has a later one. */
export function snapshotVersion(): number {
  return moment++;
}

/**
 * A change listener is called only for the first change of each version, so that a thousand changes cost one call.
 * Call this function after drawing, to have the listeners called again at the next change.
 */
export function rearmChangeListeners(): void {
  moment++;
}

/** The moment that a change made now has. */
export function presentMoment(): number {
  return moment;
}

/** How many more levels down a change of context is passed. */
let contextReach = Infinity;
const REACH_WHILE_BUILDING = 12;

/**
 * A tree that is built from its leaves up would tell each leaf of every new ancestor. Within `build` the news
 * goes only a few levels down, so call `contextChanged` on the root afterwards.
 */
export function buildingTree<Result>(build: () => Result): Result {
  const outer = contextReach;
  contextReach = REACH_WHILE_BUILDING;
  try {
    return build();
  } finally {
    contextReach = outer;
  }
}

/** What few objects need, kept apart so that the rest stay small. */
class Rare {
  /** Holders other than the parent, with how often each holds it. Weak, or a shared brush would keep every scene alive. */
  readonly sharers = new Map<WeakRef<Changeable>, number>();
  sweepAtSize = 16;
  parentOnlyShows = false;
  frozen = false;
  watchesContext = false;
  contextListeners?: Set<() => void>;
  changeListeners?: Set<() => void>;
}

/** A node of the scene graph, whose changes reach everything that holds it. */
export abstract class Changeable {
  static readonly typeName: string = 'Changeable';

  /** @internal Like `version`, but without the changes of live numbers. */
  touchedAt = 0;
  /** @internal Set if there are, or once were, live numbers at or beneath it. */
  pulse: Pulse | undefined = undefined;
  /** @internal */
  structureVersion = 0;
  /** @internal */
  layoutVersion = 0;
  /** @internal The holder from which it inherits values, names and resources. An item's is its collection. */
  holder: Changeable | undefined = undefined;
  /** Where XAML declared it. */
  location: SourceLocation | undefined = undefined;
  /** @internal An animation or trigger is, or once was, attached at or beneath it. */
  holdsTimed = false;
  /** @internal Set on the root of a scene. */
  services: SceneServices | undefined = undefined;
  private rare: Rare | undefined = undefined;
  private weakSelf: WeakRef<Changeable> | undefined = undefined;

  /** @internal When it, or anything it holds, last changed. */
  get version(): number {
    return this.pulse ? Math.max(this.touchedAt, this.pulse.version) : this.touchedAt;
  }

  get typeName(): string {
    return (this.constructor as typeof Changeable).typeName;
  }

  get isFrozen(): boolean {
    return this.rare?.frozen ?? false;
  }

  /** False if it holds a visual, or anything that is animated or bound, which WPF would refuse to freeze. */
  get canFreeze(): boolean {
    return [...selfAndDescendants(this, (node) => !node.isFrozen)].every(
      (node) => !node.hasOneParent && !node.isDriven,
    );
  }

  /** Whether an animation or a binding sets any of its properties. */
  protected get isDriven(): boolean {
    return false;
  }

  /** True for visuals, which stand at one place in the tree. */
  protected get hasOneParent(): boolean {
    return false;
  }

  /** @internal The changeable objects that it holds. */
  abstract held(): Iterable<Changeable>;

  /** A deep copy that is not frozen. */
  abstract clone(): Changeable;

  /** Like `clone`, but with the values that animations and styles give just now. */
  cloneCurrentValue(): this {
    const copy = this.clone() as this;
    this.passCurrentValues?.(copy);
    return copy;
  }

  /** @internal Gives its clone the present values, where those are not the local ones. */
  passCurrentValues?(copy: this): void;

  /** Itself if it is frozen, else a frozen clone. */
  getAsFrozen(): this {
    return this.isFrozen ? this : (this.clone().freeze() as this);
  }

  getCurrentValueAsFrozen(): this {
    return this.isFrozen ? this : this.cloneCurrentValue().freeze();
  }

  /** @internal Every object that holds it: more than one if it is shared. */
  holders(): Changeable[] {
    const sharers = Array.from(this.rare?.sharers.keys() ?? [], (sharer) => sharer.deref());
    return [this.holder, ...sharers].filter((holder) => holder !== undefined);
  }

  /** Makes it and all that it holds read-only. */
  freeze(): this {
    if (this.isFrozen) return this;
    (this.rare ??= new Rare()).frozen = true;
    for (const item of this.held()) if (!item.hasOneParent) item.freeze();
    return this;
  }

  /** @internal Records a change here and in everything that holds it. */
  touch(affects: Affects): void {
    if (affects === 'nothing') return;
    for (let node = this as Changeable | undefined; node; node = node.holder) {
      if (affects === 'values') {
        if (node.touchedAt === moment) return;
      } else {
        if ((affects === 'layout' ? node.layoutVersion : node.structureVersion) === moment) return;
        if (affects === 'layout') node.layoutVersion = moment;
        node.structureVersion = moment;
      }
      node.touchedAt = moment;
      if (!node.rare) continue;
      for (const sharer of node.rare.sharers.keys()) sharer.deref()?.touch(affects);
      if (node.rare.changeListeners) for (const listener of node.rare.changeListeners) listener();
    }
  }

  /**
   * Calls back at the first change after each picture, here or in anything it holds, and when an animation is
   * begun there. The change is still under way, so the listener should only plan work. Returns how to stop.
   */
  onChange(listener: () => void): () => void {
    const listeners = ((this.rare ??= new Rare()).changeListeners ??= new Set());
    listeners.add(listener);
    this.pulse?.listeners.add(listener);
    snapshotVersion();
    return () => {
      listeners.delete(listener);
      this.pulse?.listeners.delete(listener);
    };
  }

  /** @internal For pulses and clocks, whose changes don't go through `touch`. */
  get changeListeners(): ReadonlySet<() => void> | undefined {
    return this.rare?.changeListeners;
  }

  /** @internal Calls back when it moves in the tree or an inherited value may have changed. Returns how to stop. */
  onContextChange(listener: () => void): () => void {
    const listeners = ((this.rare ??= new Rare()).contextListeners ??= new Set());
    listeners.add(listener);
    this.watchContext();
    return () => listeners.delete(listener);
  }

  /** @internal Tells the listeners at and below this object. */
  contextChanged(): void {
    if (!this.rare?.watchesContext) return;
    for (const listener of [...(this.rare.contextListeners ?? [])]) listener();
    if (contextReach === 0) return;
    contextReach--;
    try {
      for (const item of this.held()) if (item.holder === this) item.contextChanged();
    } finally {
      contextReach++;
    }
  }

  protected checkWritable(): void {
    if (this.isFrozen)
      throw new InputError(`this ${this.typeName} is frozen`, { wayOut: 'Change a clone() of it.' });
  }

  /** Starts to hear of the changes in `value`, if it has any. Throws before changing anything. */
  protected hold(value: unknown, link: Link): void {
    if (link === 'none' || !(value instanceof Changeable) || value.isFrozen) return;
    const isAncestor = this.isWithin(value);
    if (isAncestor && link === 'owns') throw new InputError(`${quote(value)} cannot contain itself`);
    const { holder } = value;
    const takesOver = link === 'owns' && value.rare?.parentOnlyShows;
    if (isAncestor || (holder && !takesOver)) {
      if (link === 'owns' && value.hasOneParent) {
        throw new InputError(`this ${value.typeName} already has a parent`, {
          wayOut:
            'Remove it from there first, or make another. Models, meshes and materials can be shared; visuals cannot.',
        });
      }
      value.addSharer(this);
      this.takeUpTime(value);
      return;
    }
    if (holder) value.addSharer(holder);
    value.holder = this;
    if (link === 'shows' || value.rare) (value.rare ??= new Rare()).parentOnlyShows = link === 'shows';
    if (value.rare?.watchesContext) this.watchContext();
    this.takeUpTime(value);
    value.contextChanged();
  }

  protected release(value: unknown, link: Link): void {
    if (link === 'none' || !(value instanceof Changeable)) return;
    const sharers = value.rare?.sharers;
    const uses = this.weakSelf && sharers?.get(this.weakSelf);
    if (this.weakSelf && uses) {
      if (uses > 1) sharers?.set(this.weakSelf, uses - 1);
      else sharers?.delete(this.weakSelf);
    } else if (value.holder === this) {
      value.holder = undefined;
      value.contextChanged();
    }
    if (value.holdsTimed) updateClocks(this, value, 'recheck');
  }

  private takeUpTime(value: Changeable): void {
    value.pulse?.spreadFrom(this);
    if (value.holdsTimed) updateClocks(this, value, 'add');
  }

  private isWithin(other: Changeable): boolean {
    for (let node = this as Changeable | undefined; node; node = node.holder) if (node === other) return true;
    return false;
  }

  private addSharer(sharer: Changeable): void {
    const rare = (this.rare ??= new Rare());
    const reference = (sharer.weakSelf ??= new WeakRef(sharer));
    rare.sharers.set(reference, (rare.sharers.get(reference) ?? 0) + 1);
    if (rare.sharers.size < rare.sweepAtSize) return;
    for (const known of rare.sharers.keys()) if (!known.deref()) rare.sharers.delete(known);
    rare.sweepAtSize = 2 * rare.sharers.size + 16;
  }

  private watchContext(): void {
    for (let node = this as Changeable | undefined; node && !node.rare?.watchesContext; node = node.holder) {
      (node.rare ??= new Rare()).watchesContext = true;
    }
  }
}

/** A value worked out from one object, and again only after that has changed. */
class Derived<Value> {
  private madeAt = -1;
  private value!: Value;

  constructor(
    private readonly source: Changeable,
    private readonly make: (previous: Value | undefined) => Value,
  ) {}

  get(): Value {
    if (this.source.version > this.madeAt) {
      this.value = this.make(this.value);
      this.madeAt = snapshotVersion();
    }
    return this.value;
  }
}

/** Wraps a function of one object so that its result is kept until that object changes. */
export function cached<Source extends Changeable, Value>(
  make: (source: Source, previous: Value | undefined) => Value,
): (source: Source) => Value {
  const results = new WeakMap<Source, Derived<Value>>();
  return (source) => {
    let derived = results.get(source);
    if (!derived) results.set(source, (derived = new Derived(source, (previous) => make(source, previous))));
    return derived.get();
  };
}
