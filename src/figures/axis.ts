// An axis's settings, and the scale that takes its data into a figure's box.
import { InputError } from '../diagnostics/input-error.js';
import { indexIn } from '../math/groups.js';
import { clamp } from '../math/scalars.js';
import { finite } from '../helix/visuals/value-types.js';
import { boolean, declareClass, DependencyObject, nullable, property, string } from '../properties/index.js';
import type { Init } from '../properties/declare-class.js';
import { extentOf } from '../scales/color-scale.js';
import { numberLabels, type NumberStyle } from '../scales/number-labels.js';
import { logTicks, roundTicks } from '../scales/ticks.js';
import { type Column, distinctIn } from './columns.js';

const settings = {
  /** The default is the name of the data's column. An empty title shows nothing. */
  title: property(nullable(string), null),
  /** The default comes from the data. */
  minimum: property(nullable(finite), null),
  maximum: property(nullable(finite), null),
  /** On a logarithmic axis, zero and negative values are gaps. */
  isLogarithmic: property(boolean, false),
};

/**
 * The title, range and spacing of one of a figure's axes, or of a colour bar. Text stands for an axis with that title.
 * @example new Figure({ xAxis: 'Distance (m)', zAxis: { title: 'Count', isLogarithmic: true } });
 */
export class PlotAxis extends declareClass('PlotAxis', DependencyObject, settings, { affects: 'layout' }) {
  static from(input: PlotAxis | string | Init<typeof settings>): PlotAxis {
    if (input instanceof PlotAxis) return input;
    return new PlotAxis(typeof input === 'string' ? { title: input } : input);
  }
}

/** One plot's part in an axis. */
export interface AxisUse {
  readonly column: Column;
  /** The room to leave beyond the data, as a share of the range. */
  readonly padding: number;
  /** Each datum fills a slot as wide as the least distance between two of them, as bars do. */
  readonly hasSlots?: boolean;
  /** The shapes rise from zero, so the axis includes zero. */
  readonly includesZero?: boolean;
}

/** A labelled place on an axis, in the box's coordinates. */
export interface Tick {
  readonly text: string;
  readonly position: number;
}

/** An axis with more categories than this has a tick at only some of them. */
const MAX_TICKS = 40;

/** Labels keep the columns' unit. Plain whole numbers from 1000 to 2999 are most often years, which have no thousands mark. */
export function numberStyleFor(low: number, high: number, columns: readonly Column[]): NumberStyle {
  const unit = columns.find((column) => column.unit)?.unit;
  return { ...unit, ungrouped: !unit && low >= 1000 && high < 3000, minus: '−' };
}

/** Maps data to one side of a box that is centred on the origin. Doubles are used, so distant data keeps its precision. */
export class AxisScale {
  readonly title: string;
  readonly isLogarithmic: boolean;
  /** The ends, after any logarithm. */
  private start: number;
  private end: number;
  /** Only an axis with a given end can have data outside the box. */
  readonly hasGivenEnd: boolean;
  private readonly categories = new Map<string, number>();
  /** The length of the side. Without a box it is infinite, and data keeps its own coordinates. */
  private side = Infinity;
  private middle = 0;
  private factor = 1;

  constructor(
    label: string,
    private readonly uses: readonly AxisUse[],
    { title, minimum, maximum, isLogarithmic } = new PlotAxis(),
  ) {
    for (const { column } of uses) for (const name of column.categories ?? []) indexIn(this.categories, name);
    this.title =
      title ?? uses.find(({ column }) => column.name)?.column.name ?? (this.categories.size ? '' : label);
    this.isLogarithmic = isLogarithmic && this.categories.size === 0;
    const [least, most] = [minimum, maximum].map((end) => (end === null ? undefined : this.transform(end)));
    if (![least ?? 0, most ?? 0].every(Number.isFinite))
      throw new InputError(`the ends of the logarithmic ${label} axis must be above 0`);
    if ((least ?? -Infinity) >= (most ?? Infinity))
      throw new InputError(
        `the minimum of the ${label} axis, ${minimum}, is not below its maximum, ${maximum}`,
      );
    this.hasGivenEnd = (least ?? most) !== undefined;
    const ends = uses.flatMap((use) => this.endsFor(use)).filter(Number.isFinite);
    const [low, high] = ends.length ? [Math.min(...ends), Math.max(...ends)] : [0, 1];
    this.start = least ?? (most !== undefined && low >= most ? most - (high - low) : low);
    this.end = most ?? (high > this.start ? high : this.start + (high - low));
  }

  get hasCategories(): boolean {
    return this.categories.size > 0;
  }

  /** Whether the data has only one value, so that the range is arbitrary. */
  get isConstant(): boolean {
    const ends = this.uses.flatMap(({ column }) => extentOf(this.numbersOf(column)));
    return !this.hasGivenEnd && ends.every((end) => end === ends[0]);
  }

  /** How many bars fit along the axis. It is NaN if the axis has other data. */
  get slotCount(): number {
    const spacings = this.uses.map(({ column, hasSlots }) => (hasSlots ? this.spacingOf(column) : NaN));
    return (this.end - this.start) / Math.min(...spacings) || NaN;
  }

  /** The length of the box's side. */
  get length(): number {
    return this.side;
  }

  /** The length that the data's range has in the box, or its own length if there is no box. */
  get span(): number {
    return this.side < Infinity ? this.side : this.end - this.start;
  }

  /** Sets the size of the range, about its middle. */
  narrowTo(span: number): void {
    const middle = this.start / 2 + this.end / 2;
    [this.start, this.end] = [middle - span / 2, middle + span / 2];
  }

  fitTo(length: number): void {
    this.side = length;
    this.middle = this.start / 2 + this.end / 2;
    this.factor = length / 2 / (this.end / 2 - this.start / 2);
  }

  /** A value's coordinate in the box. It is not finite for a value that the axis cannot show. */
  place(value: number): number {
    return (this.transform(value) - this.middle) * this.factor;
  }

  /** How fast `place` grows at a value. */
  slopeAt(value: number): number {
    return this.isLogarithmic ? this.factor / (value * Math.LN10) : this.factor;
  }

  /** Writes the coordinates of a column to every third number of `positions`, from `offset` on. */
  placeAll(column: Column, positions: Float32Array | Float64Array, offset: number): void {
    const numbers = this.numbersOf(column);
    const run = column.pattern?.run ?? 1;
    for (let at = offset, i = 0; at < positions.length; i = i + 1 < numbers.length ? i + 1 : 0) {
      const position = this.place(numbers[i]);
      for (const end = at + 3 * run; at < end; at += 3) positions[at] = position;
    }
  }

  /** The least distance in the box between two of a column's values. */
  slotOf(column: Column): number {
    return this.spacingOf(column) * this.factor;
  }

  /** About `count` round values, or the categories. */
  ticks(count: number): Tick[] {
    if (this.categories.size > 0) {
      const stride = Math.ceil(this.categories.size / MAX_TICKS);
      return [...this.categories]
        .filter(([, i]) => i % stride === 0 && i >= this.start && i <= this.end)
        .map(([text, i]) => ({ text, position: this.place(i) }));
    }
    // The slack keeps a tick at an end that the logarithm has rounded.
    const [low, high] = this.isLogarithmic
      ? [10 ** (this.start - 1e-12), 10 ** (this.end + 1e-12)]
      : [this.start, this.end];
    const ticksOf = this.isLogarithmic ? logTicks : roundTicks;
    let values = ticksOf(low, high, count);
    // Two ticks may be just the ends of the range, which are not round.
    if (values.length < 3) values = ticksOf(low, high, Math.max(1.6 * count, 4));
    if (!values.every(Number.isInteger) && values.some(Number.isInteger) && this.isDiscrete)
      values = values.filter(Number.isInteger);
    const columns = this.uses.map(({ column }) => column);
    const labels = numberLabels(values, numberStyleFor(low, high, columns));
    return values.map((value, i) => ({ text: labels[i], position: this.place(value) }));
  }

  /** Whether only bars stand on the axis, and they stand at whole numbers. */
  private get isDiscrete(): boolean {
    return (
      this.uses.length > 0 &&
      this.uses.every(({ column, hasSlots }) => hasSlots && distinctIn(column).every((value) => !(value % 1)))
    );
  }

  private spacingOf(column: Column): number {
    const sorted = distinctIn(column).map((value) => this.transform(value));
    return extentOf(sorted.subarray(1).map((value, i) => value - sorted[i]))[0] || 1;
  }

  private transform(value: number): number {
    return this.isLogarithmic ? Math.log10(value) : value;
  }

  /** A column's numbers or its pattern, with its categories numbered as the axis numbers them. */
  private numbersOf(column: Column): ArrayLike<number> {
    const [{ numbers }, { categories }] = [column.pattern ?? column, column];
    if (!categories) return numbers;
    return Float64Array.from(numbers, (index) => this.categories.get(categories[index]) ?? NaN);
  }

  private endsFor({ column, padding, hasSlots, includesZero }: AxisUse): number[] {
    let [low, high] = extentOf(this.numbersOf(column), this.isLogarithmic ? 0 : -Infinity).map((end) =>
      this.transform(end),
    );
    // On a logarithmic axis, bars rise from the power of ten below the least of them.
    const base = includesZero ? (this.isLogarithmic ? Math.ceil(low) - 1 : 0) : NaN;
    if (includesZero) [low, high] = [Math.min(low, base), Math.max(high, base)];
    const least = hasSlots ? 0.55 * this.spacingOf(column) : column.categories && padding ? 0.5 : 0;
    // Values that differ only by rounding count as constant.
    const isConstant = high - low <= 1e-14 * Math.abs(low);
    const room = Math.max(least, 2 * padding * (high / 2 - low / 2)) || 0;
    const around = isConstant && !least ? Math.abs(low) / 10 || 1 : room;
    const ends = [low === base ? low : low - around, high === base && low < base ? high : high + around];
    return ends.map((end) => clamp(end, -Number.MAX_VALUE, Number.MAX_VALUE));
  }
}

/** The scales of x, y and z. */
export type Space = readonly AxisScale[];

/** The longest side of the box, by which markers and arrows are sized. */
export function unitOf(space: Space): number {
  return Math.max(...space.map(({ span }) => span));
}

/** Half of a side of the box, as a share of the side, with slack for the rounding of a coordinate to 32 bits. */
export const HALF_SIDE = 0.500001;

/** Whether the point at an offset in `positions` is in the box. A gap is not. */
export function isInside(space: Space, positions: ArrayLike<number>, at: number): boolean {
  return (
    Math.abs(positions[at]) < HALF_SIDE * space[0].length &&
    Math.abs(positions[at + 1]) < HALF_SIDE * space[1].length &&
    Math.abs(positions[at + 2]) < HALF_SIDE * space[2].length
  );
}
