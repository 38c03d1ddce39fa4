import { InputError } from '../diagnostics/input-error.js';
import { Bank, Flag, Row } from './rows.js';
import type { Timeline } from './timeline.js';
import { TimeSpan } from './times.js';

const NO_CHILDREN: readonly Clock[] = [];
const NO_BANK = new Bank(0);

/** A timeline's timing as it was when it began, and a view of the row that follows it. Times are in ticks. */
export class Clock {
  /** In the parent's time. Infinite for never. */
  readonly begin: number;
  readonly end: number;
  /** Of one pass, in its own time. */
  readonly duration: number;
  readonly speed: number;
  protected bank = NO_BANK;
  protected numbers = NO_BANK.numbers;
  protected row = 0;
  private readonly passes: number;

  constructor(
    readonly timeline: Timeline,
    automaticDuration: number,
    readonly children = NO_CHILDREN,
  ) {
    if (timeline.accelerationRatio + timeline.decelerationRatio > 1) {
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
    const passesEach = timeline.autoReverse ? 2 : 1;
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

  /** False before its beginning, and after its end unless it holds. Its time and progress then mean nothing. */
  get isOn(): boolean {
    return this.numbers[this.row + Row.direction] !== 0;
  }

  /** Within the current pass, after acceleration. */
  get time(): number {
    return this.numbers[this.row + Row.time];
  }

  get progress(): number {
    return this.numbers[this.row + Row.progress];
  }

  /** How many iterations are over. */
  get repeats(): number {
    return this.numbers[this.row + Row.repeats];
  }

  get rowSize(): number {
    return Row.size;
  }

  /** Itself and every clock in it, in document order. */
  all(found: Clock[] = []): Clock[] {
    found.push(this);
    for (const child of this.children) child.all(found);
    return found;
  }

  /** Writes its row, and its children's after it. Returns where they end. */
  place(bank: Bank, row: number, parent: number): number {
    const { autoReverse, fillBehavior, accelerationRatio, decelerationRatio } = this.timeline;
    const { numbers } = bank;
    this.bank = bank;
    this.numbers = numbers;
    this.row = row;
    numbers[row + Row.parent] = parent;
    numbers[row + Row.flags] =
      (autoReverse ? Flag.autoReverse : 0) | (fillBehavior === 'HoldEnd' ? Flag.holdsEnd : 0);
    numbers[row + Row.begin] = this.begin;
    numbers[row + Row.end] = this.end;
    numbers[row + Row.duration] = this.duration;
    numbers[row + Row.speed] = this.speed;
    numbers[row + Row.passes] = this.passes;
    numbers[row + Row.acceleration] = accelerationRatio;
    numbers[row + Row.deceleration] = decelerationRatio;
    numbers[row + Row.next] = row + this.rowSize;
    return this.children.reduce((next, child) => child.place(bank, next, row), row + this.rowSize);
  }
}
