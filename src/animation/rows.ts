// The state of everything that plays, as rows of doubles, so that a frame reads memory in order and visits no objects.
// A playback is a header, then a row for each of its clocks, parents first. Times are in ticks.
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import type { Curve } from './easing.js';

// These are enums because the bundler writes their values in place, which it does not do for constants.

/** A header starts like a row, so that the root clock can take it for its parent. */
export const enum Header {
  /** 0 while it is stopped, else 1. */
  direction,
  /** The root clock's parent time: offset + now * rate. */
  time,
  /** The playback's own time, which was 0 when it began. */
  now,
  offset,
  rate,
  /** The `now` from which nothing changes any more. */
  restsFrom,
  /** Where the playback's rows end. */
  limit,
  /** 1 if it has values that its rows do not work out by themselves. */
  needsObjects,
  /** 1 once its end has been announced. */
  completed,
  size,
}

export const enum Row {
  /** 0 when it is off; else 1, or -1 while its time runs down. */
  direction,
  /** Within the current pass, after acceleration. */
  time,
  progress,
  /** How many iterations are over. */
  repeats,
  parent,
  flags,
  /** These two are in the parent's time. */
  begin,
  end,
  duration,
  speed,
  /** How many passes, in either direction, are over at the end. */
  passes,
  acceleration,
  deceleration,
  /** Where the next row starts. Values may come between; see row-values.ts. */
  next,
  /** How many numbers make its value. */
  width,
  /** How many its table has; 0 while it does not work out its own value. */
  segments,
  size,
}

export const enum Flag {
  autoReverse = 1,
  holdsEnd = 2,
  cumulative = 4,
  additive = 8,
}

/** Rows that began at about the same time, with the curves that they refer to by number. */
export class Bank {
  readonly numbers: Float64Array;
  readonly curves: Curve[] = [];
  private readonly places = new Map<Curve, number>();

  constructor(size: number) {
    this.numbers = new Float64Array(size);
  }

  placeOf(curve: Curve): number {
    const place = this.places.get(curve) ?? this.curves.push(curve) - 1;
    this.places.set(curve, place);
    return place;
  }
}

const BANK_SIZE = 4096;
let bank = new Bank(0);
let used = 0;

/** Room next to what began just before. A bank is collected once nothing in it plays. */
export function allocateRows(size: number): [bank: Bank, at: number] {
  if (used + size > bank.numbers.length) {
    if (size > BANK_SIZE) return [new Bank(size), 0];
    bank = new Bank(BANK_SIZE);
    used = 0;
  }
  used += size;
  return [bank, used - size];
}

function accelerated(progress: number, acceleration: number, deceleration: number): number {
  const topSpeed = 2 / (2 - acceleration - deceleration);
  if (progress < acceleration) return (topSpeed * progress * progress) / (2 * acceleration);
  if (progress <= 1 - deceleration) return topSpeed * (progress - acceleration / 2);
  return 1 - (topSpeed * (1 - progress) * (1 - progress)) / (2 * deceleration);
}

/** Math.round for what is not negative, in one instruction. */
function nearest(ticks: number): number {
  return Math.floor(ticks + 0.5);
}

/** Finds where in a clock its parent's time falls. */
export function locate(n: Float64Array, row: number): void {
  const parent = n[row + Row.parent] | 0;
  const flags = n[row + Row.flags] | 0;
  const parentTime = n[parent + Row.time];
  let direction = n[parent + Row.direction];
  const hasEnded = parentTime >= n[row + Row.end];
  if (direction === 0 || parentTime < n[row + Row.begin] || (hasEnded && !(flags & Flag.holdsEnd))) {
    n[row + Row.direction] = 0;
    return;
  }
  const duration = n[row + Row.duration];
  let time = nearest(((hasEnded ? n[row + Row.end] : parentTime) - n[row + Row.begin]) * n[row + Row.speed]);
  if (duration !== Infinity) {
    // An instant has no ticks to count, so any length will do to find how far its passes get.
    const span = duration || TICKS_PER_SECOND;
    if (hasEnded) time = nearest(n[row + Row.passes] * span);
    let pass = Math.floor(time / span);
    time -= pass * span;
    // A boundary belongs to the pass that is about to be played, or else to the last one.
    if (time === 0 && pass > 0 && (hasEnded || direction < 0)) {
      time = span;
      pass--;
    }
    const repeats = flags & Flag.autoReverse ? Math.floor(pass / 2) : pass;
    if (flags & Flag.autoReverse && pass !== 2 * repeats) {
      time = span - time;
      direction = -direction;
    }
    let progress = time / span;
    if (duration === 0) time = 0;
    else if (n[row + Row.acceleration] + n[row + Row.deceleration] > 0) {
      progress = accelerated(progress, n[row + Row.acceleration], n[row + Row.deceleration]);
      time = nearest(progress * duration);
    }
    n[row + Row.progress] = progress;
    n[row + Row.repeats] = repeats;
  }
  n[row + Row.time] = time;
  n[row + Row.direction] = direction;
}
