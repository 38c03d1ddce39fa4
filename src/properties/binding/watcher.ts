import { type Changeable, snapshotVersion } from '../changeable.js';
import { List } from '../collection.js';
import type { DependencyObject } from '../dependency-object.js';
import type { Property } from '../property.js';

/** The watchers of one thing. Weak, or a shared source would keep every scene that read it alive. */
class Audience {
  private readonly members = new Set<WeakRef<Watcher>>();
  private sweepAtSize = 16;

  add(member: WeakRef<Watcher>): void {
    this.members.add(member);
    if (this.members.size < this.sweepAtSize) return;
    for (const known of this.members) if (!known.deref()) this.members.delete(known);
    this.sweepAtSize = 2 * this.members.size + 16;
  }

  remove(member: WeakRef<Watcher>): void {
    this.members.delete(member);
  }

  readonly wake = (): void => {
    for (const member of this.members) member.deref()?.enqueue();
    settle();
  };
}

const audiences = new WeakMap<object, Audience>();
const contextAudiences = new WeakMap<object, Audience>();

/** One run of a watcher, and the run whose effects called for it. */
interface Run {
  readonly watcher: Watcher;
  readonly cause: Run | undefined;
}

// A queue rather than recursion, so that a chain of any length leaves the stack alone.
const queue: Run[] = [];
let running: Run | undefined;
let openBatches = 0;
let round = 0;
let roundMoment: number | undefined;

function settle(): void {
  if (openBatches > 0) return;
  openBatches++;
  const failures: unknown[] = [];
  for (const run of queue) {
    try {
      run.watcher.perform(run);
    } catch (error) {
      failures.push(error);
    }
  }
  queue.length = 0;
  openBatches--;
  round++;
  roundMoment = undefined;
  if (failures.length) throw failures[0];
}

/** A moment that all the watchers run by one change share. */
export function momentOfRound(): number {
  return (roundMoment ??= snapshotVersion());
}

/** Makes several changes, and only then runs the watchers that they concern, each once. */
export function batch(change: () => void): void {
  openBatches++;
  try {
    change();
  } finally {
    openBatches--;
    settle();
  }
}

/** Runs again the watchers that named `object` to `Watcher.data`. */
export function wakeWatchersOf(object: object): void {
  audiences.get(object)?.wake();
}

/**
 * Runs a function, and again whenever something that it read through this watcher changes, unless that
 * change is its own doing: so cycles end. It lives only as long as its owner keeps it.
 */
export class Watcher {
  private readonly reference = new WeakRef(this);
  private watched: Audience[] = [];
  private state: 'idle' | 'queued' | 'stopped' = 'idle';
  private lastRound = -1;
  private runsThisRound = 0;

  constructor(private readonly effect: (watcher: Watcher) => void) {}

  /** Runs it now, or within a batch, when that ends. */
  start(): this {
    this.enqueue();
    settle();
    return this;
  }

  stop(): void {
    this.state = 'stopped';
    this.forget();
  }

  /** Reads a property. */
  value<Value>(object: DependencyObject, property: Property<Value>): Value {
    if (property.inherits) this.context(object);
    else if (!object.isFrozen) {
      const cell = object.cell(property);
      this.join(audiences, cell, (wake) => cell.observe(wake));
    }
    return object.getValue(property);
  }

  /** Depends on where `object` stands in the tree, and on what it inherits. */
  context(object: Changeable): void {
    this.join(contextAudiences, object, (wake) => object.onContextChange(wake));
  }

  /** Depends on plain data, or on which items a collection has. */
  data(object: object): void {
    this.join(audiences, object, (wake) => (object instanceof List ? object.observe(wake) : undefined));
  }

  enqueue(): void {
    if (this.state !== 'idle' || running?.watcher === this || this.isCircling()) return;
    this.state = 'queued';
    queue.push({ watcher: this, cause: running });
  }

  perform(run: Run): void {
    if (this.state === 'stopped') return;
    this.state = 'idle';
    this.runsThisRound = this.lastRound === round ? this.runsThisRound + 1 : 1;
    this.lastRound = round;
    this.forget();
    const outer = running;
    running = run;
    try {
      this.effect(this);
    } finally {
      running = outer;
    }
  }

  /** Coming round once can be innocent, as an inherited value wakes everything below it. Twice is a cycle. */
  private isCircling(): boolean {
    if (this.lastRound !== round || this.runsThisRound < 2) return false;
    let laps = 0;
    for (let run = running; run && laps < 2; run = run.cause) if (run.watcher === this) laps++;
    return laps === 2;
  }

  private forget(): void {
    for (const audience of this.watched) audience.remove(this.reference);
    this.watched = [];
  }

  private join(
    table: WeakMap<object, Audience>,
    key: object,
    subscribe: (wake: () => void) => unknown,
  ): void {
    let audience = table.get(key);
    if (!audience) {
      table.set(key, (audience = new Audience()));
      subscribe(audience.wake);
    }
    audience.add(this.reference);
    this.watched.push(audience);
  }
}
