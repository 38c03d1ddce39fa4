import { InputError, quote } from '../diagnostics/input-error.js';
import type { Changeable } from './changeable.js';
import type { Dispatcher } from './dispatcher.js';
import { servicesOf } from './scene-services.js';
import { markHolders, selfAndAncestors, selfAndDescendants, selfAndHolders, Subtree } from './tree.js';

/** WPF counts time in whole ticks of 100 ns, which makes the ends of animations exact. */
export const TICKS_PER_SECOND = 1e7;

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

export type Callback = () => void;

/**
 * Something that changes with time, such as a playback. It follows the clock of any object that holds one of its
 * anchors.
 */
export interface Timed {
  readonly anchors: readonly Changeable[];
  /** A clock gets its group from its first member, so that a scene without animation never loads the animation code. */
  createGroup(): TimedGroup;
}

/** The members that follow one clock. Times are in ticks. */
export interface TimedGroup<Member = Timed> {
  /** The time after which no member changes any more. */
  readonly settlesAt: number;
  /**
   * Adds a member, or notes that its schedule has changed. The member carries on from the point that it has reached.
   */
  add(member: Member, time: number, isRescheduled: boolean): void;
  remove(member: Member): void;
  /** Moves every member. Completed events are added to `completions`, which is undefined during a preview. */
  moveTo(time: number, completions: Callback[] | undefined): void;
}

/** A callback that runs once when a clock starts, such as a Loaded trigger. */
type Starter = () => void;
export type Attachment = Timed | Starter;

/** The clock of a scene, or of any object and all that it holds. Time moves only when `seek` is called. */
export class SceneClock {
  /** The time in seconds that the scene shows. */
  time = 0;
  /** @internal Counts the times that something has been begun or rescheduled. */
  schedulings = 0;
  /** @internal Runs the application's code as time passes. Only a scene with code has a dispatcher. */
  dispatcher: Dispatcher | undefined = undefined;
  private readonly starters = new Map<Starter, Changeable>();
  /** For each member with several anchors, those that are beneath the root. */
  private readonly heldAnchors = new WeakMap<Timed, Set<Changeable>>();
  private members: TimedGroup | undefined = undefined;
  private isPreviewing = false;
  /** True while a handler runs, which may itself ask for a hit test or a picture. */
  private isRunningCode = false;

  /** @internal Use `clockOf`. */
  constructor(private readonly root: Changeable) {}

  /** Runs the Loaded triggers and handlers that have not yet run. Throws an InputError if a storyboard is wrong. */
  start(): void {
    for (const [starter, anchor] of this.starters) {
      this.starters.delete(starter);
      if (anchor.extras?.attachments?.delete(starter)) this.runCode(starter);
    }
  }

  /**
   * Moves to a time in seconds, forwards or back, and raises the events that are due: Completed, and the
   * application's timers and Rendering. Throws at a time before the last of the application's events.
   */
  seek(seconds: number): void {
    const { dispatcher } = this;
    if (dispatcher && Number.isFinite(seconds) && !this.isPreviewing && !this.isRunningCode) {
      this.start();
      this.runCode(() =>
        dispatcher.runUntil(toTicks(seconds), (ticks) => this.step(ticks / TICKS_PER_SECOND)),
      );
    }
    this.step(seconds);
  }

  /** @internal Runs the application's timed code up to a time. That cannot be undone, so the clock stays there. */
  runCodeUntil(seconds: number): void {
    this.start();
    if (this.dispatcher?.isStateful && !this.isPreviewing && !this.isRunningCode) this.seek(seconds);
  }

  /** Calls `read` with the scene as it is at that time, and then restores the time. No Completed event is raised. */
  at<Result>(seconds: number, read: () => Result): Result {
    this.start();
    const { time, isPreviewing } = this;
    this.isPreviewing = true;
    try {
      this.moveTo(seconds, undefined);
      return read();
    } finally {
      this.isPreviewing = isPreviewing;
      this.moveTo(time, undefined);
    }
  }

  /** False once nothing will change at any later time, so that a player can stop asking for frames. */
  get isRunning(): boolean {
    return (
      this.starters.size > 0 ||
      this.dispatcher?.hasWork === true ||
      toTicks(this.time) < (this.members?.settlesAt ?? -Infinity)
    );
  }

  /** The time in seconds at which the last animation that has begun ends. It is Infinity if one repeats for ever. */
  get end(): number {
    return Math.max(0, this.members?.settlesAt ?? 0) / TICKS_PER_SECOND;
  }

  /** @internal An attachment has come beneath the root, or its schedule has changed. */
  add(attachment: Attachment, anchor: Changeable, isRescheduled = false): void {
    if (typeof attachment === 'function') this.starters.set(attachment, anchor);
    else {
      if (attachment.anchors.length > 1)
        this.heldAnchors.set(
          attachment,
          (this.heldAnchors.get(attachment) ?? new Set<Changeable>()).add(anchor),
        );
      (this.members ??= attachment.createGroup()).add(attachment, toTicks(this.time), isRescheduled);
    }
    this.wake();
  }

  /** @internal Tells a player that something has been scheduled. */
  wake(): void {
    this.schedulings++;
    this.root.extras?.changeListeners?.forEach((listener) => listener());
  }

  /** @internal Drops an attachment, unless it is still beneath the root. */
  recheck(attachment: Attachment, anchor: Changeable): void {
    if (anchor.extras?.attachments?.has(attachment) && selfAndHolders(anchor).has(this.root)) return;
    if (typeof attachment === 'function') this.starters.delete(attachment);
    else {
      const held = this.heldAnchors.get(attachment);
      held?.delete(anchor);
      if (!held?.size) this.members?.remove(attachment);
    }
  }

  private step(seconds: number): void {
    this.start();
    const completions: Callback[] = [];
    this.moveTo(seconds, this.isPreviewing ? undefined : completions);
    for (const complete of completions) this.runCode(complete);
  }

  private runCode(action: Callback): void {
    const { isRunningCode } = this;
    this.isRunningCode = true;
    this.dispatcher?.makeCurrent();
    try {
      action();
    } finally {
      this.isRunningCode = isRunningCode;
    }
  }

  private moveTo(seconds: number, completions: Callback[] | undefined): void {
    if (!Number.isFinite(seconds))
      throw new InputError(`${quote(seconds)} is not a time`, { wayOut: 'Give a number of seconds.' });
    const [from, to] = [toTicks(this.time), toTicks(seconds)];
    this.time = seconds;
    const { members } = this;
    if (members && from !== to && Math.min(from, to) < members.settlesAt) members.moveTo(to, completions);
  }
}

/** The clock of an object and all that it holds, now or later. */
export function clockOf(root: Changeable): SceneClock {
  let clock = root.extras?.services?.clock;
  if (!clock) {
    clock = servicesOf(root).clock = new SceneClock(root);
    for (const [attachment, anchor] of attachmentsBeneath(root)) clock.add(attachment, anchor);
  }
  return clock;
}

/**
 * WPF's CompositionTarget and DispatcherTimer take no scene as an argument, so the dispatcher whose code ran last is
 * kept here. The reference is weak, so that a finished scene can be collected.
 */
let current: WeakRef<Dispatcher> | undefined;

export function setCurrentDispatcher(reference: WeakRef<Dispatcher>): void {
  current = reference;
}

export function currentDispatcher(): Dispatcher {
  const dispatcher = current?.deref();
  if (dispatcher) return dispatcher;
  throw new InputError('no scene with code is running', {
    wayOut: "Do this in a window's constructor or handler, or call Dispatcher.of(root) first.",
  });
}

/** The dispatcher of the scene that an object is in, if that scene has code. */
export function dispatcherOf(object: Changeable): Dispatcher | undefined {
  for (const node of selfAndAncestors(object)) {
    const dispatcher = node.extras?.services?.clock?.dispatcher;
    if (dispatcher) return dispatcher;
  }
  return undefined;
}

/** Makes an attachment follow the clocks above `anchor`. Call this again when its schedule changes. */
export function attach(anchor: Changeable, attachment: Attachment): void {
  (anchor.ownExtras().attachments ??= new Set()).add(attachment);
  for (const clock of markAndFindClocks(anchor)) clock.add(attachment, anchor, true);
}

/** Undoes `attach`. */
export function detach(anchor: Changeable, attachment: Attachment): void {
  if (!anchor.extras?.attachments?.delete(attachment)) return;
  for (const clock of markAndFindClocks(anchor)) clock.recheck(attachment, anchor);
}

/** Tells the clocks above `holder` that it has gained or lost a value with attachments beneath it. */
export function updateClocks(holder: Changeable, value: Changeable, change: 'add' | 'recheck'): void {
  for (const clock of markAndFindClocks(holder)) {
    for (const [attachment, anchor] of attachmentsBeneath(value)) clock[change](attachment, anchor);
  }
}

function markAndFindClocks(start: Changeable): SceneClock[] {
  const found: SceneClock[] = [];
  for (const node of markHolders(start, Subtree.attachments)) {
    const clock = node.extras?.services?.clock;
    if (clock) found.push(clock);
  }
  return found;
}

function* attachmentsBeneath(root: Changeable): Generator<[Attachment, Changeable]> {
  for (const node of selfAndDescendants(root, (item) => item.holdsTimed)) {
    for (const attachment of node.extras?.attachments ?? []) yield [attachment, node];
  }
}
