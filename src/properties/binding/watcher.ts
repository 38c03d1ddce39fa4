import type { Changeable } from '../changeable.js';
import { List } from '../collection.js';
import type { DependencyObject } from '../dependency-object.js';
import { EventSource } from '../event-source.js';
import { camelCase } from '../letter-case.js';
import { withNamesKnown } from '../names.js';
import type { Property } from '../property.js';

/** The watchers of one source. They are held weakly, or a shared source would keep alive every scene that read it. */
class Subscribers {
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

  readonly notify = (): void => {
    for (const member of this.members) member.deref()?.enqueue();
    queue.flush();
  };
}

const valueSubscribers = new WeakMap<object, Subscribers>();
const contextSubscribers = new WeakMap<object, Subscribers>();
/** For each `propertyChanged` event, the watchers of each property, by its name in camelCase. */
const propertySubscribers = new WeakMap<object, Map<string, Subscribers>>();

/** The watchers of each property of a view model, or undefined if the object has no `propertyChanged` event. */
function subscribersByName(object: object): Map<string, Subscribers> | undefined {
  const event: unknown = Reflect.get(object, 'propertyChanged');
  if (!(event instanceof EventSource)) return undefined;
  const known = propertySubscribers.get(event);
  if (known) return known;
  const byName = new Map<string, Subscribers>();
  propertySubscribers.set(event, byName);
  (event as EventSource<{ propertyName?: string | null }>).add((_, { propertyName }) => {
    if (propertyName) byName.get(camelCase(propertyName))?.notify();
    else batch(() => byName.forEach(({ notify }) => notify()));
  });
  return byName;
}

/** One run of a watcher, and the run that caused it. */
interface Run {
  readonly watcher: Watcher;
  readonly cause: Run | undefined;
}

/** Runs watchers in turn. A queue is used instead of recursion, so that a long chain cannot overflow the stack. */
class RunQueue {
  /** The run that is in progress. */
  running: Run | undefined = undefined;
  /** Counts the times that the queue has been emptied. */
  round = 0;
  openBatches = 0;
  readonly runs: Run[] = [];

  /** Performs every run, including those that are added meanwhile, unless a batch is open. */
  flush(): void {
    if (this.openBatches > 0 || this.runs.length === 0) return;
    this.openBatches++;
    const failures: unknown[] = [];
    const performAll = (): void => {
      for (const run of this.runs) {
        this.running = run;
        try {
          run.watcher.perform();
        } catch (error) {
          failures.push(error);
        }
      }
    };
    withNamesKnown([performAll]);
    this.running = undefined;
    this.runs.length = 0;
    this.openBatches--;
    this.round++;
    if (failures.length) throw failures[0];
  }
}

/** Bindings can connect any two objects, even across scenes, so they share one queue. It is empty between changes. */
const queue = new RunQueue();

/** Makes several changes, and only then runs the watchers that depend on them, each once. */
export function batch(change: () => void): void {
  queue.openBatches++;
  try {
    change();
  } finally {
    queue.openBatches--;
    queue.flush();
  }
}

/** Runs the watchers that depend on `object` through `Watcher.data`. */
export function wakeWatchersOf(object: object): void {
  valueSubscribers.get(object)?.notify();
}

/** Runs the watchers that may depend on a member that a binding has written. */
export function wakeWatchersOfMember(object: object, key: string): void {
  const byName = subscribersByName(object);
  if (byName) byName.get(camelCase(key))?.notify();
  else wakeWatchersOf(object);
}

/**
 * A dependency tracker. It runs a function, and runs it again whenever a value that the function read through the
 * watcher changes. A change that the function makes itself does not count, so cycles end. The watcher lives only as
 * long as its owner keeps it.
 */
export class Watcher {
  private readonly reference = new WeakRef(this);
  private dependencies: Subscribers[] = [];
  private state: 'idle' | 'queued' | 'stopped' = 'idle';
  private lastRound = -1;
  private runsThisRound = 0;

  constructor(private readonly effect: (watcher: Watcher) => void) {}

  /** Runs the function now, or at the end of the open batch. */
  start(): this {
    this.enqueue();
    queue.flush();
    return this;
  }

  stop(): void {
    this.state = 'stopped';
    this.unsubscribe();
  }

  /** Reads a property, and depends on it. */
  value<Value>(object: DependencyObject, property: Property<Value>): Value {
    if (property.inherits) this.context(object);
    else if (!object.isFrozen) {
      const cell = object.cell(property);
      this.dependOn(valueSubscribers, cell, (notify) => cell.observe(notify));
    }
    return object.getValue(property);
  }

  /** Depends on where `object` stands in the tree, and on what it inherits. */
  context(object: Changeable): void {
    this.dependOn(contextSubscribers, object, (notify) => object.onContextChange(notify));
  }

  /** Depends on plain data, or on which items a collection has. */
  data(object: object): void {
    this.dependOn(valueSubscribers, object, (notify) =>
      object instanceof List ? object.observe(notify) : undefined,
    );
  }

  /** Depends on a view model's `propertyChanged` event for one property, if the object has that event. */
  member(object: object, key: string): void {
    const byName = subscribersByName(object);
    const name = camelCase(key);
    const subscribers = byName?.get(name) ?? (byName && new Subscribers());
    if (!subscribers) return;
    byName?.set(name, subscribers);
    this.subscribeTo(subscribers);
  }

  /** Depends on an event of the application. */
  event(source: unknown): void {
    if (source instanceof EventSource)
      this.dependOn(valueSubscribers, source, (notify) => source.add(notify));
  }

  enqueue(): void {
    if (this.state !== 'idle' || queue.running?.watcher === this || this.isInCycle()) return;
    this.state = 'queued';
    queue.runs.push({ watcher: this, cause: queue.running });
  }

  perform(): void {
    if (this.state === 'stopped') return;
    this.state = 'idle';
    this.runsThisRound = this.lastRound === queue.round ? this.runsThisRound + 1 : 1;
    this.lastRound = queue.round;
    this.unsubscribe();
    this.effect(this);
  }

  /**
   * A watcher can cause its own second run harmlessly, since an inherited value notifies a whole subtree. Twice is a
   * cycle.
   */
  private isInCycle(): boolean {
    if (this.lastRound !== queue.round || this.runsThisRound < 2) return false;
    let laps = 0;
    for (let run = queue.running; run && laps < 2; run = run.cause) if (run.watcher === this) laps++;
    return laps === 2;
  }

  private unsubscribe(): void {
    for (const subscribers of this.dependencies) subscribers.remove(this.reference);
    this.dependencies = [];
  }

  private dependOn(
    table: WeakMap<object, Subscribers>,
    key: object,
    subscribe: (notify: () => void) => unknown,
  ): void {
    let subscribers = table.get(key);
    if (!subscribers) {
      table.set(key, (subscribers = new Subscribers()));
      subscribe(subscribers.notify);
    }
    this.subscribeTo(subscribers);
  }

  private subscribeTo(subscribers: Subscribers): void {
    subscribers.add(this.reference);
    this.dependencies.push(subscribers);
  }
}
