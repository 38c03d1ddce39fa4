import { InputError, quote } from '../diagnostics/input-error.js';
import type { Changeable } from './changeable.js';
import { servicesOf } from './scene-services.js';
import { selfAndDescendants, selfAndHolders } from './tree.js';

/** WPF counts time in whole ticks of 100 ns, which makes the ends of animations exact. */
export const TICKS_PER_SECOND = 1e7;

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

export type Notice = () => void;

/** Something that moves with time. It follows the clock of any object that holds one of its anchors. */
export interface Timed {
  readonly anchors: readonly Changeable[];
  /** A clock asks its first member for this, so that a scene without animation needs none of the code. */
  createSet(): TimedSet;
}

/** What follows one clock. Times are in ticks. */
export interface TimedSet<Member = Timed> {
  /** The time from which nothing in it changes any more. */
  readonly restsFrom: number;
  /** A new member, or one that is rescheduled, carries on from where it is. */
  add(member: Member, time: number, isRescheduled: boolean): void;
  remove(member: Member): void;
  /** Listeners that are due go to `notices`; without it, this is only a look at that time. */
  moveTo(time: number, notices: Notice[] | undefined): void;
}

/** What waits for a clock to start, such as a Loaded trigger. */
type Starter = () => void;
type Attachment = Timed | Starter;

const attachments = new WeakMap<Changeable, Set<Attachment>>();

/** The time of everything that one object holds. Nothing moves until it is told to. */
export class SceneClock {
  /** The time in seconds that the scene shows. */
  time = 0;
  /** @internal How often something has been begun or rescheduled. */
  schedulings = 0;
  private readonly starters = new Map<Starter, Changeable>();
  /** For each member with several anchors, those that are beneath the root. */
  private readonly heldAnchors = new WeakMap<Timed, Set<Changeable>>();
  private members: TimedSet | undefined = undefined;
  private isLooking = false;

  /** Use `clockOf`. */
  constructor(private readonly root: Changeable) {}

  /** Starts what Loaded triggers, each once. Throws an InputError if a storyboard is wrong. */
  start(): void {
    for (const [starter, anchor] of this.starters) {
      this.starters.delete(starter);
      if (attachments.get(anchor)?.delete(starter)) starter();
    }
  }

  /** Moves to a time in seconds, forwards or back, and tells the listeners of what has completed. */
  seek(seconds: number): void {
    this.start();
    const notices: Notice[] = [];
    this.moveTo(seconds, this.isLooking ? undefined : notices);
    for (const notice of notices) notice();
  }

  /** Calls `look` with the scene as it is at that time, and puts the time back. No Completed listener hears of it. */
  at<Result>(seconds: number, look: () => Result): Result {
    this.start();
    const { time, isLooking } = this;
    this.isLooking = true;
    try {
      this.moveTo(seconds, undefined);
      return look();
    } finally {
      this.isLooking = isLooking;
      this.moveTo(time, undefined);
    }
  }

  /** False if no later time looks different, so that a player can stop asking for frames. */
  get isRunning(): boolean {
    return this.starters.size > 0 || toTicks(this.time) < (this.members?.restsFrom ?? -Infinity);
  }

  /** The time in seconds from which nothing changes, of what has begun. It is Infinity if something repeats for ever. */
  get end(): number {
    return Math.max(0, this.members?.restsFrom ?? 0) / TICKS_PER_SECOND;
  }

  /** For this module: something has come beneath the root, or has changed its schedule. */
  add(attachment: Attachment, anchor: Changeable, isRescheduled = false): void {
    if (typeof attachment === 'function') this.starters.set(attachment, anchor);
    else {
      if (attachment.anchors.length > 1)
        this.heldAnchors.set(
          attachment,
          (this.heldAnchors.get(attachment) ?? new Set<Changeable>()).add(anchor),
        );
      (this.members ??= attachment.createSet()).add(attachment, toTicks(this.time), isRescheduled);
    }
    this.schedulings++;
    this.root.changeListeners?.forEach((listener) => listener());
  }

  /** For this module: lets go of something unless it is still beneath the root. */
  recheck(attachment: Attachment, anchor: Changeable): void {
    if (attachments.get(anchor)?.has(attachment) && selfAndHolders(anchor).has(this.root)) return;
    if (typeof attachment === 'function') this.starters.delete(attachment);
    else {
      const held = this.heldAnchors.get(attachment);
      held?.delete(anchor);
      if (!held?.size) this.members?.remove(attachment);
    }
  }

  private moveTo(seconds: number, notices: Notice[] | undefined): void {
    if (!Number.isFinite(seconds))
      throw new InputError(`${quote(seconds)} is not a time`, { wayOut: 'Give a number of seconds.' });
    const [from, to] = [toTicks(this.time), toTicks(seconds)];
    this.time = seconds;
    const { members } = this;
    if (members && from !== to && Math.min(from, to) < members.restsFrom) members.moveTo(to, notices);
  }
}

/** The clock of an object and all that it holds, now or later. */
export function clockOf(root: Changeable): SceneClock {
  let clock = root.services?.clock;
  if (!clock) {
    clock = servicesOf(root).clock = new SceneClock(root);
    for (const [attachment, anchor] of attachmentsBeneath(root)) clock.add(attachment, anchor);
  }
  return clock;
}

/** Makes something follow the clocks above `anchor`. Call it again when its schedule has changed. */
export function attach(anchor: Changeable, attachment: Attachment): void {
  attachments.set(anchor, (attachments.get(anchor) ?? new Set<Attachment>()).add(attachment));
  for (const clock of markAndFindClocks(anchor)) clock.add(attachment, anchor, true);
}

export function detach(anchor: Changeable, attachment: Attachment): void {
  if (!attachments.get(anchor)?.delete(attachment)) return;
  for (const clock of markAndFindClocks(anchor)) clock.recheck(attachment, anchor);
}

/** For Changeable: `holder` has taken or let go of a value that has something attached beneath it. */
export function updateClocks(holder: Changeable, value: Changeable, change: 'add' | 'recheck'): void {
  for (const clock of markAndFindClocks(holder)) {
    for (const [attachment, anchor] of attachmentsBeneath(value)) clock[change](attachment, anchor);
  }
}

function markAndFindClocks(start: Changeable): SceneClock[] {
  const found: SceneClock[] = [];
  for (const node of selfAndHolders(start)) {
    node.holdsTimed = true;
    const clock = node.services?.clock;
    if (clock) found.push(clock);
  }
  return found;
}

function* attachmentsBeneath(root: Changeable): Generator<[Attachment, Changeable]> {
  for (const node of selfAndDescendants(root, (item) => item.holdsTimed)) {
    for (const attachment of attachments.get(node) ?? []) yield [attachment, node];
  }
}
