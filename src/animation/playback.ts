import { InputError } from '../diagnostics/input-error.js';
import type { Cell } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import { enumeration } from '../properties/index.js';
import { Pulse } from '../properties/live-number.js';
import {
  attach,
  detach,
  type Notice,
  TICKS_PER_SECOND,
  type Timed,
  type TimedSet,
} from '../properties/scene-clock.js';
import { canBeLive, Channel } from './channel.js';
import type { Clock } from './clock.js';
import { Player } from './player.js';
import { updateRows } from './row-values.js';
import { allocateRows, type Bank, Header } from './rows.js';
import { doubleWhere } from './timeline.js';
import { TimeSpan, type TimeSpanLike } from './times.js';
import type { Track } from './track.js';

/** What a seek counts from: the beginning, or the end of the first pass. */
export const TimeSeekOrigin = enumeration('TimeSeekOrigin', ['BeginTime', 'Duration']);
export type TimeSeekOrigin = 'BeginTime' | 'Duration';

export const playbackSpeed = doubleWhere((value) => value >= 0 && value < Infinity, 'of 0 or more');

export interface PlaybackPlan {
  readonly root: Clock;
  /** Each animated property's tracks, in document order. */
  readonly tracks: ReadonlyMap<Cell, readonly Track[]>;
  /** The playback follows the clock of any scene that holds one of these objects. */
  readonly anchors: readonly Changeable[];
  readonly handoff: HandoffBehavior;
  readonly layer: number;
}

/** A storyboard or animation that has begun, and the way to control it. It moves when its scene's clock does. */
export class Playback implements Timed {
  readonly anchors: readonly Changeable[];
  /** For Player: where its rows are, and what its live numbers beat. */
  readonly bank: Bank;
  /** @internal */
  readonly header: number;
  /** @internal */
  readonly pulse: Pulse | undefined;
  private readonly numbers: Float64Array;
  private readonly root: Clock;
  private readonly channels: readonly Channel[];
  /** Those whose values the rows do not work out. */
  private otherChannels: readonly Channel[] | undefined = undefined;
  private speed = 1;
  private paused = false;
  private stopped = false;
  private removed = false;
  private trackCount = 0;
  private waiting: ((reachedEnd: boolean) => void)[] | undefined = undefined;

  /** Use `Storyboard.begin` or `beginAnimation`. */
  constructor({ root, tracks, anchors, handoff, layer }: PlaybackPlan) {
    this.root = root;
    this.anchors = anchors;
    const [bank, header] = allocateRows(
      root.all().reduce((size, clock) => size + clock.rowSize, Header.size),
    );
    bank.numbers[header + Header.limit] = root.place(bank, header + Header.size, header);
    this.bank = bank;
    this.numbers = bank.numbers;
    this.header = header;
    this.pulse = [...tracks.keys()].some(canBeLive) ? new Pulse() : undefined;
    this.channels = Array.from(tracks, ([cell, own]) => {
      for (const track of own) Object.assign(track, { playback: this, layer });
      this.trackCount += own.length;
      const channel = Channel.of(cell);
      channel.add(own, handoff);
      return channel;
    });
    try {
      this.moveTo(0);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Stopped before its beginning too; Filling while it holds its last values. */
  get currentState(): 'Active' | 'Filling' | 'Stopped' {
    return !this.root.isOn ? 'Stopped' : this.position >= this.root.end ? 'Filling' : 'Active';
  }

  /** Seconds into the current pass, or null while it is stopped. */
  get currentTime(): number | null {
    return this.root.isOn ? this.root.time / TICKS_PER_SECOND : null;
  }

  /** From 0 to 1 within the current pass, or null while it is stopped. */
  get currentProgress(): number | null {
    return this.root.isOn ? this.root.progress : null;
  }

  /** From 1, or null while it is stopped. */
  get currentIteration(): number | null {
    return this.root.isOn ? this.root.repeats + 1 : null;
  }

  get isPaused(): boolean {
    return this.paused;
  }

  /** True once it reaches its end; false if it is stopped, removed or wholly replaced before that. */
  get completed(): Promise<boolean> {
    if (this.hasCompleted || this.stopped) return Promise.resolve(this.hasCompleted);
    return new Promise((resolve) => (this.waiting ??= []).push(resolve));
  }

  /** Multiplies the timeline's own SpeedRatio from now on. */
  get speedRatio(): number {
    return this.speed;
  }

  set speedRatio(ratio: number) {
    this.speed = playbackSpeed.from(ratio);
    this.control(this.position);
  }

  pause(): void {
    this.paused = true;
    this.control(this.position);
  }

  resume(): void {
    this.paused = false;
    this.control(this.position);
  }

  /** Goes to a time of the timeline's own, counted from its beginning or from the end of its first pass. */
  seek(offset: TimeSpanLike, origin: TimeSeekOrigin = 'BeginTime'): void {
    const { begin, duration, speed } = this.root;
    const ticks = TimeSpan.from(offset).ticks + (TimeSeekOrigin.from(origin) === 'Duration' ? duration : 0);
    if (ticks < 0 || ticks === Infinity) {
      throw new InputError(
        `cannot seek to ${ticks < 0 ? 'before the beginning' : 'an end that never comes'}`,
        {
          wayOut: 'Give an offset of 0 or more from the BeginTime.',
        },
      );
    }
    this.jumpTo(begin + Math.round(ticks / speed));
  }

  skipToFill(): void {
    if (this.root.end === Infinity)
      throw new InputError('a timeline that never ends has no end to skip to', {
        wayOut: 'Stop it instead.',
      });
    this.jumpTo(this.root.end);
  }

  /** Gives the properties their base values back. A seek starts it again. */
  stop(): void {
    this.stopped = true;
    this.control(this.position);
    this.settle(false);
  }

  /** Stops it for good and lets go of what it animated. */
  remove(): void {
    if (this.removed) return;
    this.removed = this.stopped = true;
    this.numbers[this.header + Header.direction] = 0;
    updateRows(this.bank, this.header);
    for (const anchor of this.anchors) detach(anchor, this);
    for (const channel of this.channels) channel.remove((track) => track.playback === this);
    this.settle(false);
  }

  /** For the scene's clock. */
  createSet(): TimedSet {
    return new Player();
  }

  /** For Player: sets the properties whose values its rows do not work out, or adds to `later` those with several tracks. */
  applyOtherValues(later?: Set<Channel>): void {
    const channels = (this.otherChannels ??= this.channels.filter((channel) => !channel.isLeftToRow));
    if (channels.length === 0) this.numbers[this.header + Header.needsObjects] = 0;
    for (let i = 0; i < channels.length; i++) {
      if (later && channels[i].isChain) later.add(channels[i]);
      else channels[i].apply();
    }
  }

  /** For Player: it may have passed its end, or gone back before it. */
  noteCompletion(notices: Notice[]): void {
    const hasEnded = this.position >= this.root.end;
    if (this.stopped || hasEnded === this.hasCompleted) return;
    this.numbers[this.header + Header.completed] = Number(hasEnded);
    if (!hasEnded) return;
    notices.push(() => {
      this.settle(true);
      for (const { timeline } of this.root.all()) timeline.raiseCompleted();
    });
  }

  /** For Channel: one of them may have been left to its row, or taken from it. */
  routesChanged(): void {
    this.otherChannels = undefined;
    this.numbers[this.header + Header.needsObjects] = 1;
  }

  /** For Channel: no time has passed for it yet. */
  get isFresh(): boolean {
    return this.numbers[this.header + Header.now] === 0 && this.position === 0;
  }

  /** For Channel. */
  isBefore(position: number): boolean {
    return !this.stopped && this.position < position;
  }

  /** For Channel: another animation has taken the place of one of its own. */
  trackReplaced(): void {
    if (--this.trackCount === 0) this.remove();
  }

  /** The time that the root clock is at. */
  private get position(): number {
    return this.numbers[this.header + Header.time];
  }

  private get hasCompleted(): boolean {
    return this.numbers[this.header + Header.completed] !== 0;
  }

  private moveTo(position: number): void {
    const { numbers, header } = this;
    const rate = this.paused ? 0 : this.speed;
    const offset = position - numbers[header + Header.now] * rate;
    numbers[header + Header.direction] = this.stopped ? 0 : 1;
    numbers[header + Header.time] = position;
    numbers[header + Header.offset] = offset;
    numbers[header + Header.rate] = rate;
    numbers[header + Header.restsFrom] =
      rate === 0 || this.root.begin === Infinity ? -Infinity : (this.root.end - offset) / rate;
    if (updateRows(this.bank, header)) this.pulse?.beat();
    for (const anchor of this.anchors) attach(anchor, this);
    this.applyOtherValues();
  }

  private jumpTo(position: number): void {
    if (this.removed || position === Infinity) return;
    this.stopped = false;
    this.control(position);
  }

  private control(position: number): void {
    if (this.removed) return;
    this.moveTo(position);
    const notices: Notice[] = [];
    this.noteCompletion(notices);
    for (const notice of notices) notice();
  }

  private settle(reachedEnd: boolean): void {
    for (const resolve of this.waiting?.splice(0) ?? []) resolve(reachedEnd);
  }
}
