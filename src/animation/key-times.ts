import { type KeyTime, TimeSpan } from './times.js';

const TICKS_PER_MILLISECOND = 1e4;

/** A fraction of a time. WPF multiplies in milliseconds and truncates to ticks, and the rounding is matched here. */
function shareOf(ticks: number, share: number): number {
  return Math.trunc(share * (ticks / TICKS_PER_MILLISECOND) * TICKS_PER_MILLISECOND);
}

/** For each run of keys that pass the test, calls back with the indices on either side of it. The first may be -1. */
function forEachRun(
  count: number,
  isInRun: (index: number) => boolean,
  visit: (before: number, after: number) => void,
): void {
  for (let before = -1, index = 0; index < count; index++) {
    if (isInRun(index)) continue;
    if (index > before + 1) visit(before, index);
    before = index;
  }
}

/** Each key's time in ticks, in the order given. `distanceTo` says how far a key's value is from the one before. */
export function resolveKeyTimes(
  keyTimes: readonly KeyTime[],
  duration: number,
  distanceTo: (index: number) => number,
): number[] {
  const last = keyTimes.length - 1;
  const times = keyTimes.map(({ value }, index) => {
    if (value instanceof TimeSpan) return value.ticks;
    if (typeof value === 'number') return shareOf(duration, value);
    return index === last ? duration : index === 0 && value === 'Paced' ? 0 : NaN;
  });

  function spaceEvenly(before: number, after: number): void {
    const start = before < 0 ? 0 : times[before];
    const step = Math.trunc((times[after] - start) / (after - before));
    for (let index = before + 1; index < after; index++) times[index] = start + step * (index - before);
  }

  function spaceByDistance(before: number, after: number): void {
    let total = 0;
    const travelled = Array.from({ length: after - before }, (_, i) => (total += distanceTo(before + 1 + i)));
    if (!(total > 0 && total < Infinity)) return;
    for (let index = before + 1; index < after; index++)
      times[index] =
        times[before] + shareOf(times[after] - times[before], travelled[index - before - 1] / total);
  }

  forEachRun(times.length, (index) => Number.isNaN(times[index]), spaceEvenly);
  forEachRun(
    times.length,
    (index) => index > 0 && index < last && keyTimes[index].value === 'Paced',
    spaceByDistance,
  );
  return times;
}
