import { InputError } from '../diagnostics/input-error.js';
import { DependencyObject } from '../properties/index.js';
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import type { Arithmetic } from './arithmetic.js';
import type { Playback } from './playback.js';
import type { Timeline } from './timeline.js';
import { TimeSpan } from './times.js';

const NO_CHILDREN: readonly Clock[] = [];

/** Progress that speeds up evenly from rest, runs at a steady speed, and slows evenly to rest. */
function accelerated(progress: number, acceleration: number, deceleration: number): number {
  const topSpeed = 2 / (2 - acceleration - deceleration);
  if (progress < acceleration) return (topSpeed * progress * progress) / (2 * acceleration);
  if (progress <= 1 - deceleration) return topSpeed * (progress - acceleration / 2);
  return 1 - (topSpeed * (1 - progress) * (1 - progress)) / (2 * deceleration);
}

/**
 * A running timeline: a copy of its timing, taken when it began, and the point that it has reached.
 * Times are in ticks. A pass is one run through the duration, forwards or backwards.
 */
export class Clock {
  /** In the parent's time. It is Infinity if the timeline never begins. */
  readonly begin: number;
  readonly end: number;
  /** The length of one pass, in the clock's own time. */
  readonly duration: number;
  readonly speed: number;
  /** False before the beginning, and after an end that is not held. The three fields below then mean nothing. */
  isOn = false;
  /** The time within the current pass, after acceleration. */
  time = 0;
  /** `time` as a fraction of the duration. */
  progress = 0;
  /** How many iterations are over. With AutoReverse, an iteration has two passes. */
  repeats = 0;
  /** How many passes are over at the end. */
  private readonly passes: number;
  private readonly autoReverse: boolean;
  private readonly holdsEnd: boolean;
  private readonly acceleration: number;
  private readonly deceleration: number;

  constructor(
    readonly timeline: Timeline,
    automaticDuration: number,
    readonly children = NO_CHILDREN,
  ) {
    this.acceleration = timeline.accelerationRatio;
    this.deceleration = timeline.decelerationRatio;
    if (this.acceleration + this.deceleration > 1) {
      throw new InputError('AccelerationRatio and DecelerationRatio add up to more than 1', {
        location: timeline.location,
        wayOut: 'Each is a share of the duration: lower one of them.',
      });
    }
    const { value: duration } = timeline.duration;
    const { value: repeat } = timeline.repeatBehavior;
    this.duration =
      duration === 'Automatic' ? automaticDuration : duration === 'Forever' ? Infinity : duration.ticks;
    this.speed = timeline.speedRatio;
    this.autoReverse = timeline.autoReverse;
    this.holdsEnd = timeline.fillBehavior === 'HoldEnd';
    const passesEach = this.autoReverse ? 2 : 1;
    let length: number;
    if (this.duration === 0) {
      this.passes = passesEach * (typeof repeat === 'number' && repeat < Infinity ? repeat : 1);
      length = 0;
    } else if (repeat instanceof TimeSpan) {
      this.passes = Math.round(repeat.ticks * this.speed) / this.duration;
      length = repeat.ticks;
    } else {
      this.passes = passesEach * repeat;
      length = repeat === 0 ? 0 : Math.round((this.duration * this.passes) / this.speed);
    }
    this.begin = timeline.beginTime?.ticks ?? Infinity;
    this.end = this.begin + length;
  }

  /** This clock and every clock in it, in document order. */
  all(found: Clock[] = []): Clock[] {
    found.push(this);
    for (const child of this.children) child.all(found);
    return found;
  }

  /** Turns off this clock and every clock in it. */
  turnOff(): void {
    this.isOn = false;
    for (const child of this.children) child.turnOff();
  }

  /** Moves to the parent's time. `isReversed` says that the parent's time is running backwards. */
  update(parentTime: number, isReversed: boolean): void {
    const { duration, children } = this;
    const hasEnded = parentTime >= this.end;
    if (parentTime < this.begin || (hasEnded && !this.holdsEnd)) {
      this.turnOff();
      return;
    }
    let time = Math.round(((hasEnded ? this.end : parentTime) - this.begin) * this.speed);
    if (duration !== Infinity) {
      // A duration of 0 has no ticks to count, so any length serves to work out where the last pass ends.
      const span = duration || TICKS_PER_SECOND;
      if (hasEnded) time = Math.round(this.passes * span);
      let pass = Math.floor(time / span);
      time -= pass * span;
      // The boundary between two passes belongs to the pass that is played next, if there is one.
      if (time === 0 && pass > 0 && (hasEnded || isReversed)) {
        time = span;
        pass--;
      }
      this.repeats = this.autoReverse ? Math.floor(pass / 2) : pass;
      if (this.autoReverse && pass % 2 === 1) {
        time = span - time;
        isReversed = !isReversed;
      }
      this.progress = time / span;
      if (duration === 0) time = 0;
      else if (this.acceleration + this.deceleration > 0) {
        this.progress = accelerated(this.progress, this.acceleration, this.deceleration);
        time = Math.round(this.progress * duration);
      }
    }
    this.isOn = true;
    this.time = time;
    for (let i = 0; i < children.length; i++) children[i].update(time, isReversed);
  }
}

/** The clock of an animation, which turns its progress into a value for one property. */
export abstract class Track extends Clock {
  /** Set when the track is put on a property. */
  playback: Playback | undefined = undefined;
  /** See `ActionContext.layer`. */
  layer = 0;
  /** The next track on the same property, which starts from this track's value. */
  next: Track | undefined = undefined;
  /** When the track first has an effect, in its playback's time. */
  firstBegin = this.begin;

  /** `origin` is the value that the track takes over, and `base` is the property's value without any animation. */
  abstract valueFrom(origin: unknown, base: unknown): unknown;

  /** Throws unless the animation can start from, or lead to, a value that it found on the property. */
  protected checkUsable(value: unknown, arithmetic: Arithmetic, wayOut: string): void {
    if (arithmetic.isUsable(value)) return;
    const { typeName, location } = this.timeline;
    const shown = value instanceof DependencyObject ? 'not finite' : String(value);
    throw new InputError(`this ${typeName} needs the property's own value, which is ${shown}`, {
      location,
      wayOut: `${wayOut}, or give the property a value.`,
    });
  }
}
