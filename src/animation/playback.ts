import { InputError } from '../diagnostics/input-error.js';
import type { Cell } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import { enumeration } from '../properties/index.js';
import { attach, detach, type Notice, TICKS_PER_SECOND, type Timed } from '../properties/scene-clock.js';
import { Channel } from './channel.js';
import type { Clock } from './clock.js';
import { doubleWhere } from './timeline.js';
import { TimeSpan, type TimeSpanLike } from './times.js';
import type { Track } from './track.js';

export const TimeSeekOrigin = enumeration('TimeSeekOrigin', ['BeginTime', 'Duration']);
export type TimeSeekOrigin = 'BeginTime' | 'Duration';

export const playbackSpeed = doubleWhere((value) => value >= 0 && value < Infinity, 'of 0 or more');

export interface PlaybackPlan {
  readonly root: Clock;
  /** Each animated property's tracks, in document order. */
  readonly tracks: ReadonlyMap<Cell, readonly Track[]>;
  /** It follows the clock of whatever holds one of these. */
  readonly anchors: readonly Changeable[];
  readonly handoff: HandoffBehavior;
  readonly layer: number;
}

/** A storyboard or animation that has begun, and the way to control it. It moves when its scene's clock does. */
export class Playback implements Timed {
  now = 0;
  readonly anchors: readonly Changeable[];
  private readonly root: Clock;
  private readonly channels: readonly Channel[];
  /** The time that the root clock was last given, which is `offset + now * rate`. */
  private position = -Infinity;
  private offset = 0;
  private rate = 1;
  private speed = 1;
  private paused = false;
  private stopped = false;
  private removed = false;
  private hasCompleted = false;
  private trackCount = 0;
  private waiting: ((reachedEnd: boolean) => void)[] | undefined = undefined;

  /** Use `Storyboard.begin` or `beginAnimation`. */
  constructor({ root, tracks, anchors, handoff, layer }: PlaybackPlan) {
    this.root = root;
    this.anchors = anchors;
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
    this.root.turnOff();
    for (const anchor of this.anchors) detach(anchor, this);
    for (const channel of this.channels) channel.remove((track) => track.playback === this);
    this.settle(false);
  }

  /** For the scene's clock. */
  advance(now: number, notices: Notice[] | undefined): number {
    this.now = now;
    const { rate, root, position: previous } = this;
    const position = rate === 1 ? this.offset + now : Math.round(this.offset + now * rate);
    this.position = position;
    const hasEnded = position >= root.end;
    if (this.stopped) return -Infinity;
    if (position !== previous && !(hasEnded && previous >= root.end)) this.show();
    if (hasEnded !== this.hasCompleted) {
      if (!notices) return Infinity;
      this.noteCompletion(hasEnded, notices);
    }
    return rate === 0 ? -Infinity : (root.end - this.offset) / rate;
  }

  /** For Channel: no time has passed for it yet. */
  get isFresh(): boolean {
    return this.now === 0 && this.position === 0;
  }

  /** For Channel. */
  isBefore(position: number): boolean {
    return !this.stopped && this.position < position;
  }

  /** For Channel: another animation has taken the place of one of its own. */
  trackReplaced(): void {
    if (--this.trackCount === 0) this.remove();
  }

  private show(): void {
    const { channels } = this;
    if (this.stopped) this.root.turnOff();
    else this.root.update(this.position, false);
    for (let i = 0; i < channels.length; i++) channels[i].apply();
  }

  private moveTo(position: number): void {
    this.rate = this.paused || this.stopped ? 0 : this.speed;
    this.position = position;
    this.offset = position - this.now * this.rate;
    this.show();
    for (const anchor of this.anchors) attach(anchor, this);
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
    this.advance(this.now, notices);
    for (const notice of notices) notice();
  }

  private noteCompletion(hasEnded: boolean, notices: Notice[]): void {
    this.hasCompleted = hasEnded;
    if (!hasEnded) return;
    notices.push(() => {
      this.settle(true);
      for (const { timeline } of this.root.all()) timeline.raiseCompleted();
    });
  }

  private settle(reachedEnd: boolean): void {
    for (const resolve of this.waiting?.splice(0) ?? []) resolve(reachedEnd);
  }
}
