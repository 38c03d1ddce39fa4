// Class breaks. A break is the lowest value of the class above it, so n breaks make n + 1 classes.
import { bisectLeft, bisectRight, quantileSorted, range } from 'd3-array';
import { InputError, quote } from '../diagnostics/input-error.js';
import { naturalBreaks } from './natural-breaks.js';

/** `quantile:5`, `jenks:5` or `equal:5`, or the breaks themselves, as an array or with commas between. */
export type Classes = string | readonly number[];

/** The most classes that a scale may have. */
const MAX_CLASSES = 32;
const DEFAULT_COUNT = 5;

/**
 * A column with no more distinct values than classes gets a class for each value. Otherwise a break that would leave
 * a class empty moves up to the next value, so that many equal values get a class of their own.
 */
function quantileBreaks(sorted: Float64Array, count: number): number[] {
  const distinct = [sorted[0]];
  while (distinct.length <= count && distinct.at(-1) !== sorted.at(-1))
    distinct.push(sorted[bisectRight(sorted, distinct[distinct.length - 1])]);
  if (distinct.length <= count) return distinct.slice(1);
  const breaks: number[] = [];
  let classStart = 0;
  for (let i = 1; i < count; i++) {
    const quantile = quantileSorted(sorted as unknown as number[], i / count) as number;
    const isRepeat = bisectLeft(sorted, quantile) <= classStart;
    const value = isRepeat ? sorted.at(bisectRight(sorted, quantile)) : quantile;
    if (value === undefined || bisectLeft(sorted, value) <= classStart) continue;
    breaks.push(value);
    classStart = bisectLeft(sorted, value);
  }
  return breaks;
}

function equalBreaks(least: number, most: number, count: number): number[] {
  // Rounding removes the error of the arithmetic, so that 0.3 is not below a break of 3 times 0.1.
  const breaks = range(1, count).map((i) =>
    Number((least * ((count - i) / count) + most * (i / count)).toPrecision(15)),
  );
  return [...new Set(breaks)].filter((value) => value > least && value <= most);
}

const METHODS = ['quantile', 'jenks', 'equal'] as const;
type Method = (typeof METHODS)[number];

/** A way to find breaks from the data, or the breaks in rising order. */
export type ClassRule = { readonly method: Method; readonly count: number } | readonly number[];

/** Reads and checks the `classes` option. Given breaks are sorted, and repeats are dropped. */
export function parseClasses(classes: Classes): ClassRule {
  const refuse = (
    reason: string,
    wayOut = 'Write quantile:5, jenks:5, equal:5, or breaks such as 10,20,50.',
  ) => new InputError(`the classes ${quote(String(classes))} ${reason}`, { wayOut });
  const refuseCount = () =>
    refuse('are too few or too many', `There may be from 2 to ${MAX_CLASSES} classes.`);
  const named =
    typeof classes === 'string' && /^\s*([a-z]+)\s*(?::\s*(\d+)\s*)?$/.exec(classes.toLowerCase());
  if (named) {
    const [method, count] = [METHODS.find((each) => each === named[1]), Number(named.at(2) ?? DEFAULT_COUNT)];
    if (!method) throw refuse('name no known method');
    if (count < 2 || count > MAX_CLASSES) throw refuseCount();
    return { method, count };
  }
  const parts = typeof classes === 'string' ? classes.split(',').map((part) => part.trim()) : [];
  if (parts.some((part) => /^0\d\d$/.test(part)))
    throw refuse(
      'are ambiguous',
      'Leave out thousands marks, because a comma separates one break from the next.',
    );
  const numbers =
    typeof classes === 'string' ? parts.map((part) => (part ? Number(part) : NaN)) : Array.from(classes);
  if (numbers.length === 0 || !numbers.every(Number.isFinite))
    throw refuse('are not a method or plain numbers');
  const breaks = [...new Set(numbers)].sort((a, b) => a - b);
  if (breaks.length >= MAX_CLASSES) throw refuseCount();
  return breaks;
}

/** The finite values from `low` to `high`, in rising order. */
function sortedValues(values: ArrayLike<number>, low: number, high: number): Float64Array {
  const kept = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++)
    if (values[i] >= low && values[i] <= high) kept[count++] = values[i];
  return kept.subarray(0, count).sort();
}

/**
 * The breaks that divide the values between two `ends`, or else all the finite values. Ties are never split,
 * so few distinct values give fewer classes than were asked for.
 */
export function classBreaks(
  values: ArrayLike<number>,
  classes: Classes,
  ends?: readonly [low: number, high: number],
): readonly number[] {
  const rule = parseClasses(classes);
  if (!('method' in rule)) return rule;
  const sorted = sortedValues(values, ...(ends ?? [-Number.MAX_VALUE, Number.MAX_VALUE]));
  if (rule.method === 'equal')
    return equalBreaks(...(ends ?? [sorted[0], sorted[sorted.length - 1]]), rule.count);
  return sorted.length > 0
    ? (rule.method === 'jenks' ? naturalBreaks : quantileBreaks)(sorted, rule.count)
    : [];
}
