import { InputError } from '../diagnostics/input-error.js';
import type { Cell } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import { enumeration } from '../properties/index.js';
import {
  attach,
  detach,
  type Callback,
  TICKS_PER_SECOND,
  type TimedGroup,
} from '../properties/scene-clock.js';
import { Channel } from './channel.js';
import type { Clock, Track } from './clock.js';
import { Player } from './player.js';
import { doubleWhere } from './timeline.js';
import { TimeSpan, type TimeSpanLike } from './times.js';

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

/** A storyboard or animation that has begun, with the methods that control it. It moves with its scene's clock. */
export class Playback {
  /** @internal */
  readonly anchors: readonly Changeable[];
  /** @internal The ticks that the scene's clock has moved since the playback began. */
  elapsed = 0;
  private readonly root: Clock;
  private readonly channels: readonly Channel[];
  /**
   * The root clock's time is `offset + elapsed * rate`. Seeking, pausing and changing speed adjust `offset` and `rate`.
   */
  private position = 0;
  private offset = 0;
  private rate = 1;
  private hasCompleted = false;
  private speed = 1;
  private paused = false;
  private stopped = false;
  private removed = false;
  private trackCount = 0;
  private waiting: ((reachedEnd: boolean) => void)[] | undefined = undefined;

  /** @internal Use `Storyboard.begin` or `beginAnimation`. */
  constructor({ root, tracks, anchors, handoff, layer }: PlaybackPlan) {
    this.root = root;
    this.anchors = anchors;
    this.channels = Array.from(tracks, ([cell, own]) => {
      for (const track of own) {
        track.playback = this;
        track.layer = layer;
      }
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

  /** The state is Stopped before the beginning too, and Filling while the last values are held. */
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

  /** Counts from 1. It is null while the playback is stopped. */
  get currentIteration(): number | null {
    return this.root.isOn ? this.root.repeats + 1 : null;
  }

  get isPaused(): boolean {
    return this.paused;
  }

  /** Resolves to true at the end, or to false if the playback is stopped, removed or wholly replaced before that. */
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

  /** Moves to a time in the timeline, counted from its beginning or from the end of its first pass. */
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

  /** Restores the properties' base values. A seek starts the playback again. */
  stop(): void {
    this.stopped = true;
    this.control(this.position);
    this.settle(false);
  }

  /** Stops the playback for good, and releases the properties that it animated. */
  remove(): void {
    if (this.removed) return;
    this.removed = this.stopped = true;
    this.root.turnOff();
    for (const anchor of this.anchors) detach(anchor, this);
    for (const channel of this.channels) channel.remove((track) => track.playback === this);
    this.settle(false);
  }

  /** @internal */
  createGroup(): TimedGroup {
    return new Player();
  }

  /** @internal The value of `elapsed` from which nothing changes any more. */
  get settlesAt(): number {
    const { root, rate } = this;
    if (this.stopped) return -Infinity;
    // After a preview with `SceneClock.at`, the Completed event may not have been raised yet.
    if (this.position >= root.end !== this.hasCompleted) return Infinity;
    return rate === 0 || root.begin === Infinity ? -Infinity : (root.end - this.offset) / rate;
  }

  /** @internal True if no time has passed since the playback began. */
  get isFresh(): boolean {
    return this.elapsed === 0 && this.position === 0;
  }

  /** @internal Follows the scene's clock. Properties with several tracks are added to `composed`, to be set later. */
  advance(elapsed: number, composed: Set<Channel>, completions: Callback[] | undefined): void {
    this.elapsed = elapsed;
    if (this.stopped) return;
    const { root, channels, position: previous } = this;
    const position = (this.position = Math.round(this.offset + elapsed * this.rate));
    if (position !== previous && (position < root.end || previous < root.end)) {
      root.update(position, false);
      for (let i = 0; i < channels.length; i++) {
        if (channels[i].isComposed) composed.add(channels[i]);
        else channels[i].apply();
      }
    }
    if (completions) this.noteCompletion(completions);
  }

  /** @internal */
  isBefore(position: number): boolean {
    return !this.stopped && this.position < position;
  }

  /** @internal Another animation has replaced one of this playback's tracks. */
  trackReplaced(): void {
    if (--this.trackCount === 0) this.remove();
  }

  /** Notes whether the playback has passed its end or gone back before it, and queues the Completed event. */
  private noteCompletion(completions: Callback[]): void {
    const hasEnded = this.position >= this.root.end;
    if (this.stopped || hasEnded === this.hasCompleted) return;
    this.hasCompleted = hasEnded;
    if (hasEnded) completions.push(this.raiseCompleted.bind(this));
  }

  private raiseCompleted(): void {
    this.settle(true);
    for (const { timeline } of this.root.all()) timeline.raiseCompleted();
  }

  private moveTo(position: number): void {
    this.position = position;
    this.rate = this.paused ? 0 : this.speed;
    this.offset = position - this.elapsed * this.rate;
    if (this.stopped) this.root.turnOff();
    else this.root.update(position, false);
    for (const anchor of this.anchors) attach(anchor, this);
    for (const channel of this.channels) channel.apply();
  }

  private jumpTo(position: number): void {
    if (this.removed || position === Infinity) return;
    this.stopped = false;
    this.control(position);
  }

  private control(position: number): void {
    if (this.removed) return;
    this.moveTo(position);
    const completions: Callback[] = [];
    this.noteCompletion(completions);
    for (const complete of completions) complete();
  }

  private settle(reachedEnd: boolean): void {
    for (const resolve of this.waiting?.splice(0) ?? []) resolve(reachedEnd);
  }
}
