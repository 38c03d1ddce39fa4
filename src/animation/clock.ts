import { InputError } from '../diagnostics/input-error.js';
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import type { Timeline } from './timeline.js';
import { TimeSpan } from './times.js';

const NO_CHILDREN: readonly Clock[] = [];

/** A timeline's timing as it was when it began, and where in it a given time falls. Times are in ticks. */
export class Clock {
  /** False before its beginning, and after its end unless it holds. The fields below then mean nothing. */
  isOn = false;
  /** Within the current pass, after acceleration. */
  time = 0;
  progress = 0;
  /** How many iterations are over. */
  repeats = 0;

  /** In the parent's time. Infinite for never. */
  readonly begin: number;
  readonly end: number;
  /** Of one pass, in its own time. */
  readonly duration: number;
  readonly speed: number;
  private readonly autoReverse: boolean;
  private readonly holdsEnd: boolean;
  private readonly acceleration: number;
  private readonly deceleration: number;
  /** How many passes, in either direction, are over at the end. */
  private readonly passes: number;

  constructor(
    readonly timeline: Timeline,
    automaticDuration: number,
    readonly children = NO_CHILDREN,
  ) {
    const { value: duration } = timeline.duration;
    const { value: repeat } = timeline.repeatBehavior;
    this.duration =
      duration === 'Automatic' ? automaticDuration : duration === 'Forever' ? Infinity : duration.ticks;
    this.speed = timeline.speedRatio;
    this.autoReverse = timeline.autoReverse;
    this.holdsEnd = timeline.fillBehavior === 'HoldEnd';
    this.acceleration = timeline.accelerationRatio;
    this.deceleration = timeline.decelerationRatio;
    if (this.acceleration + this.deceleration > 1) {
      throw new InputError('AccelerationRatio and DecelerationRatio add up to more than 1', {
        location: timeline.location,
        wayOut: 'Each is a share of the duration: lower one of them.',
      });
    }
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

  /** `backwards` says that the parent's time is running down, which decides what a boundary belongs to. */
  update(parentTime: number, backwards: boolean): void {
    const hasEnded = parentTime >= this.end;
    if (parentTime < this.begin || (hasEnded && !this.holdsEnd)) {
      this.turnOff();
      return;
    }
    this.isOn = true;
    const { duration, children } = this;
    let pass = 0;
    if (duration === Infinity) {
      this.time = Math.round((Math.min(parentTime, this.end) - this.begin) * this.speed);
    } else {
      // An instant has no ticks to count, so any length will do to find how far its passes get.
      const span = duration || TICKS_PER_SECOND;
      const elapsed = Math.round(hasEnded ? this.passes * span : (parentTime - this.begin) * this.speed);
      pass = Math.floor(elapsed / span);
      let time = elapsed - pass * span;
      if (time === 0 && pass > 0 && (hasEnded || backwards)) {
        time = span;
        pass--;
      }
      if (this.autoReverse && pass % 2 === 1) {
        time = span - time;
        backwards = !backwards;
      }
      if (this.acceleration + this.deceleration === 0 || duration === 0) {
        this.progress = time / span;
        this.time = duration && time;
      } else {
        this.progress = this.accelerated(time / span);
        this.time = Math.round(this.progress * duration);
      }
    }
    this.repeats = this.autoReverse ? Math.floor(pass / 2) : pass;
    for (let i = 0; i < children.length; i++) children[i].update(this.time, backwards);
  }

  turnOff(): void {
    if (!this.isOn) return;
    this.isOn = false;
    for (const child of this.children) child.turnOff();
  }

  /** Itself and every clock in it, in document order. */
  *all(): Generator<Clock> {
    yield this;
    for (const child of this.children) yield* child.all();
  }

  private accelerated(progress: number): number {
    const { acceleration, deceleration } = this;
    const topSpeed = 2 / (2 - acceleration - deceleration);
    if (progress < acceleration) return (topSpeed * progress * progress) / (2 * acceleration);
    if (progress <= 1 - deceleration) return topSpeed * (progress - acceleration / 2);
    return 1 - (topSpeed * (1 - progress) ** 2) / (2 * deceleration);
  }
}
