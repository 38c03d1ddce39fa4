// Colours for a flat array of values. A scale is a small table of colours, and each value gets an index into the table.
import { bisectRight } from 'd3-array';
import { InputError } from '../diagnostics/input-error.js';
import { Color } from '../math/color.js';
import { clamp } from '../math/scalars.js';
import { classBreaks, type Classes, parseClasses } from './classes.js';
import { blend, colorsOf, type Palette, paletteKind, sampleColors } from './palettes.js';

/** The index of a value that has no colour, such as NaN. */
export const GAP = -1;
/** The number of colours in a continuous scale. It is odd, so that the middle of a palette is among them. */
const STEPS = 257;
/** No more shades of a gradient than this can be told apart as categories. */
const MAX_SHADES = 10;
const OTHER_COLOR = '#6F7580';

/** How a number's place along a scale is found. */
export type Spacing = 'sequential' | 'log' | 'diverging';

/** Options for `numberScale`. */
export interface NumberScaleOptions {
  /** The default is sequential. A diverging scale has zero in its middle, if the values lie on both sides. */
  readonly spacing?: Spacing;
  /** The default is viridis, or blue-red for a diverging scale. */
  readonly palette?: Palette;
  /** Divides the values into classes of one colour each. */
  readonly classes?: Classes;
  /** The value at the start of the scale. The default is the least value. Values beyond an end take its colour. */
  readonly minimum?: number;
  /** The value at the end of the scale. The default is the greatest value. */
  readonly maximum?: number;
}

/** What every scale has. */
interface ScaleBase {
  /** The steps of a continuous scale, or a colour for each class or category. */
  readonly colors: readonly Color[];
  /** For each value, its index in `colors`, or GAP. */
  readonly indices: Int16Array;
  /** How many values are gaps. */
  readonly gaps: number;
}

/** A continuous or classed scale of numbers. */
export interface NumberScale extends ScaleBase {
  readonly kind: Spacing | 'classed';
  /** The values at the two ends. Both are NaN if there is no value. */
  readonly low: number;
  readonly high: number;
  /** The lowest value of each class but the first. A continuous scale has none. */
  readonly breaks: readonly number[];
  /** The user gave the breaks, so they may lie outside the values. */
  readonly hasGivenBreaks?: boolean;
  /** Every value is the lowest of its class, so each class stands for one value. */
  readonly hasSingleValues?: boolean;
  /** Some value equals a break, so the legend must show which class has it. */
  readonly hasValueOnBreak?: boolean;
  /** A value's place along `colors`, from 0 to 1. Classes share that length equally. A gap gives NaN. */
  readonly shareOf: (value: number) => number;
}

/** A scale of names. */
export interface CategoryScale extends ScaleBase {
  readonly kind: 'category';
  /** The label of each colour. The last is such as "3 more" if the palette has too few colours. */
  readonly names: readonly string[];
}

/** The colours of some values, and what their legend needs. */
export type ColorScale = NumberScale | CategoryScale;

/** The least and the greatest of the finite values that are over `floor`. Both are NaN if there is none. */
export function extentOf(values: ArrayLike<number>, floor = -Infinity): [least: number, most: number] {
  // Destructured variables would be boxed at each step of the loop.
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value > floor && value < Infinity)) continue;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return least <= most ? [least, most] : [NaN, NaN];
}

function endsOf(
  values: ArrayLike<number>,
  { spacing, minimum, maximum }: NumberScaleOptions,
): [number, number] {
  if (minimum !== undefined && maximum !== undefined && minimum > maximum)
    throw new InputError(`the scale's minimum, ${minimum}, is above its maximum, ${maximum}`, {
      wayOut: 'To reverse the colours, add _r to the name of the palette.',
    });
  if (spacing === 'log' && Math.min(minimum ?? 1, maximum ?? 1) <= 0)
    throw new InputError('the ends of a log scale must be above 0');
  let [least, most] = extentOf(values, spacing === 'log' ? 0 : -Infinity);
  if (spacing === 'diverging' && least < 0 && most > 0)
    [least, most] = [Math.min(least, -most), Math.max(most, -least)];
  // Without values, one given end makes no range.
  if (Number.isNaN(least) && (minimum === undefined || maximum === undefined)) return [NaN, NaN];
  return [minimum ?? Math.min(least, maximum ?? Infinity), maximum ?? Math.max(most, minimum ?? -Infinity)];
}

/** The place of a value between two ends, from 0 to 1. If the ends are equal, their own value is in the middle. */
function shareBetween(value: number, low: number, high: number): number {
  // Halves are used because the whole range could overflow a double.
  return high > low
    ? clamp((value / 2 - low / 2) / (high / 2 - low / 2), 0, 1)
    : (1 + Math.sign(value - low)) / 2;
}

function indexed(values: ArrayLike<number>, indexOf: (value: number) => number): Omit<ScaleBase, 'colors'> {
  const indices = new Int16Array(values.length);
  let gaps = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const index = Number.isFinite(value) ? indexOf(value) : NaN;
    if (index >= 0) indices[i] = index;
    else {
      indices[i] = GAP;
      gaps++;
    }
  }
  return { indices, gaps };
}

/** Colours for classes such that those on each side of zero take their colours from that half of the palette. */
function centredColors(palette: Palette, breaks: readonly number[]): Color[] {
  const below = breaks.filter((each) => each <= 0).length;
  const side = Math.max(below, breaks.filter((each) => each >= 0).length);
  // Unless zero is a break, one class holds it, and takes the palette's middle colour.
  const symmetric = sampleColors(palette, 2 * side + (breaks.includes(0) ? 0 : 1));
  return symmetric.slice(side - below).slice(0, breaks.length + 1);
}

function classedScale(
  values: ArrayLike<number>,
  classes: Classes,
  palette: Palette,
  options: NumberScaleOptions,
): NumberScale {
  const [low, high] = endsOf(values, { ...options, spacing: 'sequential' });
  const breaks = classBreaks(values, classes, [low, high]);
  const edges = [low, ...breaks, high];
  // A sequential palette has no middle to keep at zero, and a list with a colour for each class is used as it is.
  const kind = paletteKind(palette);
  const hasMiddle =
    kind === 'diverging' || (kind === 'list' && colorsOf(palette).length !== breaks.length + 1);
  const isCentred = hasMiddle && options.spacing === 'diverging' && low < 0 && high > 0;
  const colors = isCentred ? centredColors(palette, breaks) : sampleColors(palette, breaks.length + 1);
  const classOf = (value: number) => bisectRight(breaks, value);
  const shareOf = (value: number) => {
    const index = classOf(value);
    const within = shareBetween(value, edges[index], edges[index + 1]);
    return Number.isFinite(value) ? (index + within) / colors.length : NaN;
  };
  const { indices, gaps } = indexed(values, classOf);
  const hasGivenBreaks = !('method' in parseClasses(classes));
  const hasSingleValues =
    !hasGivenBreaks && indices.every((index, i) => index === GAP || values[i] === edges[index]);
  return {
    kind: 'classed',
    low,
    high,
    breaks,
    hasGivenBreaks,
    hasSingleValues,
    hasValueOnBreak: indices.some((index, i) => index > 0 && values[i] === edges[index]),
    colors,
    shareOf,
    indices,
    gaps,
  };
}

/** Colours numbers. NaN and the infinities are gaps, and so are zero and negative numbers on a log scale. */
export function numberScale(values: ArrayLike<number>, options: NumberScaleOptions = {}): NumberScale {
  const {
    spacing = 'sequential',
    classes,
    palette = spacing === 'diverging' ? 'blue-red' : 'viridis',
  } = options;
  if (classes !== undefined) return classedScale(values, classes, palette, options);
  const [low, high] = endsOf(values, options);
  const transform = spacing === 'log' ? Math.log : (value: number) => value;
  const [start, end] = [transform(low), transform(high)];
  const shareOf = (value: number) => {
    const transformed = transform(value);
    return Number.isFinite(transformed) ? shareBetween(transformed, start, end) : NaN;
  };
  const stops = colorsOf(palette);
  const colors = Array.from({ length: STEPS }, (_, step) => blend(stops, step / (STEPS - 1)));
  // Math.round would take half the time of this whole function.
  const indexOf = (value: number) => Math.floor(shareOf(value) * (STEPS - 1) + 0.5);
  return { kind: spacing, low, high, breaks: [], colors, shareOf, ...indexed(values, indexOf) };
}

/** Colours names. An empty name is a gap. If the palette has too few colours, the rarest names share a grey. */
export function categoryScale(values: readonly string[], palette: Palette = 'bright'): CategoryScale {
  const counts = new Map<string, number>();
  for (const name of values) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  const all = colorsOf(palette);
  const isGradient = ['sequential', 'diverging'].includes(paletteKind(palette));
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, isGradient ? MAX_SHADES : all.length);
  const names = commonest.map(([name]) => name).sort(new Intl.Collator('en', { numeric: true }).compare);
  const colors = isGradient ? sampleColors(palette, names.length) : all.slice(0, names.length);
  const known = new Map(names.map((name, index) => [name, index]));
  const indices = new Int16Array(values.length);
  let gaps = 0;
  values.forEach((name, i) => {
    indices[i] = name ? (known.get(name) ?? known.size) : GAP;
    if (!name) gaps++;
  });
  if (counts.size > known.size) {
    names.push(`${counts.size - known.size} more`);
    colors.push(Color.from(OTHER_COLOR));
  }
  return { kind: 'category', names, colors, indices, gaps };
}
