import { InputError } from '../diagnostics/input-error.js';
import { LiveNumber } from '../properties/live-number.js';
import type { Arithmetic } from './arithmetic.js';
import { Clock } from './clock.js';
import type { Playback } from './playback.js';
import { Flag, Row, updateValue } from './rows.js';

/** A number that goes steadily from `from`, by `change` in each pass. */
export interface Line {
  readonly from: number;
  readonly change: number;
  readonly isCumulative: boolean;
}

/** The clock of one animation, which can say what value that gives. */
export abstract class Track extends Clock {
  /** Set when it is put on a property. */
  playback: Playback | undefined = undefined;
  /** See `ActionContext.layer`. */
  layer = 0;
  /** The next on the same property, which starts from this one's value. */
  next: Track | undefined = undefined;
  /** In its playback's time, when it first has an effect. */
  firstBegin = this.begin;

  /** `origin` is the value that it takes over, and `base` the property's without any animation. */
  abstract valueFrom(origin: unknown, base: unknown): unknown;

  /** For an animation of doubles: its values as a line, if they are one. */
  lineFrom?(origin: number, base: number): Line | undefined;

  /** The place in its row that a property can read its value from. */
  liveNumber(): LiveNumber {
    return new LiveNumber(this.numbers, this.row + Row.value);
  }

  /** Makes its row work out its live number unaided, or stop doing so. */
  setLine(line: Line | undefined, base = 0): void {
    const { numbers, row } = this;
    numbers[row + Row.flags] &= ~(Flag.linear | Flag.cumulative);
    if (!line) return;
    numbers[row + Row.flags] |= Flag.linear | (line.isCumulative ? Flag.cumulative : 0);
    numbers[row + Row.base] = base;
    numbers[row + Row.from] = line.from;
    numbers[row + Row.change] = line.change;
    updateValue(numbers, row);
  }

  /** Throws unless the animation can start from, or lead to, a value that it found on the property. */
  protected checkUsable(value: unknown, arithmetic: Arithmetic, wayOut: string): void {
    if (arithmetic.isUsable(value)) return;
    const { typeName, location } = this.timeline;
    throw new InputError(`this ${typeName} needs the property's own value, which is ${String(value)}`, {
      location,
      wayOut: `${wayOut}, or give the property a value.`,
    });
  }
}
