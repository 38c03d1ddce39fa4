import { InputError } from '../diagnostics/input-error.js';
import { DependencyObject, type Property } from '../properties/index.js';
import type { Arithmetic } from './arithmetic.js';
import { Clock } from './clock.js';
import type { Playback } from './playback.js';
import { type Course, type RowValue, valuesSize, widthOf, writeCourse, writeValue } from './row-values.js';
import { type Bank, Row } from './rows.js';
import type { Timeline } from './timeline.js';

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
  private readonly width: number;

  constructor(
    timeline: Timeline,
    property: Property,
    automaticDuration: number,
    private readonly segmentCount: number,
  ) {
    super(timeline, automaticDuration);
    this.width = widthOf(property);
  }

  override get rowSize(): number {
    return Row.size + valuesSize(this.width, this.segmentCount);
  }

  /** The place in its row that a live property can read its value from. */
  get valuePlace(): [numbers: Float64Array, at: number] {
    return [this.numbers, this.row + Row.size];
  }

  /** `origin` is the value that it takes over, and `base` the property's without any animation. */
  abstract valueFrom(origin: unknown, base: unknown): unknown;

  /** The same values as a table. Undefined if there is none, or if `valueFrom` could throw. */
  protected abstract courseFrom(origin: unknown, base: unknown): Course<unknown> | undefined;

  override place(bank: Bank, row: number, parent: number): number {
    bank.numbers[row + Row.width] = this.width;
    return super.place(bank, row, parent);
  }

  /** Makes its row work out its value unaided, if it can. */
  leaveToRow(origin: unknown, base: unknown): boolean {
    const course = this.courseFrom(origin, base) as Course | undefined;
    if (course) writeCourse(this.bank, this.row, course, base as RowValue);
    return course !== undefined;
  }

  takeFromRow(): void {
    this.numbers[this.row + Row.segments] = 0;
  }

  /** Puts a value that its row did not work out in `valuePlace`. True if that is a change. */
  write(value: unknown): boolean {
    return writeValue(this.numbers, this.row, value as RowValue);
  }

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
