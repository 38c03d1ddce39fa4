// The ticks of an axis, and the choice of which to label.
import { range, ticks as linearTicks, tickStep } from 'd3-array';

/** A step that would give more ticks than this is replaced by a round one that gives about this many. */
const MAX_TICKS = 200;

/** About `count` round values within a range. A range of one value gives that value, and NaN gives no ticks. */
export function roundTicks(min: number, max: number, count: number): number[] {
  const found = linearTicks(min, max, count);
  return found.length > 1 || !(max > min) ? found : [min, max];
}

/** About `count` round values for a log axis: powers of ten, with 3, or 2 and 5, between them if there is room. */
export function logTicks(min: number, max: number, count: number): number[] {
  const [first, last] = [Math.log10(min), Math.log10(max)];
  const decades = last - first;
  if (!(decades >= 1)) return roundTicks(min, max, count);
  const leads = 3 * decades <= count + 1 ? [1, 2, 5] : 2 * decades <= count + 1 ? [1, 3] : [1];
  const stride = Math.ceil(decades / (count + 1));
  const found = range(Math.floor(first), Math.floor(last) + 1)
    .filter((exponent) => exponent % stride === 0)
    .flatMap((exponent) => leads.map((lead) => Number(`${lead}e${exponent}`)))
    .filter((value) => value >= min && value <= max);
  return found.length > 1 ? found : [min, max];
}

/** Both ends of a range, and the multiples of `step` between them. */
export function ticksBetween(min: number, max: number, step: number): number[] {
  const used = (max - min) / step > MAX_TICKS ? tickStep(min, max, MAX_TICKS) : step;
  // Rounding removes the error of the multiplication, so that 3 times 0.1 is labelled 0.3.
  const multiples = range(Math.ceil((max - min) / used) + 1).map((i) =>
    Number(((Math.floor(min / used) + i) * used).toPrecision(15)),
  );
  return [min, ...multiples.filter((value) => value > min && value < max), max];
}

/** The ticks to label, so that no two are closer than `gap` along the axis. The last tick is always among them. */
export function spacedTicks<Tick>(
  ticks: readonly Tick[],
  positionOf: (tick: Tick) => number,
  gap: number,
): Tick[] {
  const isClear = (tick: Tick, other?: Tick) =>
    other === undefined || Math.abs(positionOf(tick) - positionOf(other)) >= gap;
  const kept: Tick[] = [];
  for (const tick of ticks.slice(0, -1))
    if (isClear(tick, kept.at(-1)) && isClear(tick, ticks.at(-1))) kept.push(tick);
  return [...kept, ...ticks.slice(-1)];
}
