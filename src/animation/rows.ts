// The state of everything that plays, as rows of doubles, so that a frame reads memory in order and visits no objects.
// A playback is a header, then a row for each of its clocks, parents first. Times are in ticks.
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';

/** In both kinds of row: 0 when off; else 1, or -1 while its time runs down. */
export const DIRECTION = 0;
/** In both kinds of row: the time that its children see. */
export const TIME = 1;

/** The playback's own time. The header's TIME is OFFSET + NOW * RATE. */
export const NOW = 2;
export const OFFSET = 3;
export const RATE = 4;
/** The NOW from which nothing changes any more. */
export const RESTS_FROM = 5;
/** Where the playback's rows end. */
export const LIMIT = 6;
/** 1 if it has values that its rows do not work out by themselves. */
export const NEEDS_OBJECTS = 7;
/** 1 once its end has been announced. */
export const COMPLETED = 8;
export const HEADER_SIZE = 9;

export const PROGRESS = 2;
/** How many iterations are over. */
export const REPEATS = 3;
export const PARENT = 4;
export const FLAGS = 5;
/** These two are in the parent's time. */
export const BEGIN = 6;
export const END = 7;
export const DURATION = 8;
export const SPEED = 9;
/** How many passes, in either direction, are over at the end. */
export const PASSES = 10;
export const ACCELERATION = 11;
export const DECELERATION = 12;
/** A live number. With the flag LINEAR it is BASE while the row is off, else FROM + CHANGE * progress. */
export const VALUE = 13;
export const BASE = 14;
export const FROM = 15;
export const CHANGE = 16;
export const ROW_SIZE = 17;

export const AUTO_REVERSE = 1;
export const HOLDS_END = 2;
export const LINEAR = 4;
export const CUMULATIVE = 8;

const BANK_SIZE = 4096;
let bank = new Float64Array(0);
let used = 0;

/** Room next to what began just before. A bank is collected once nothing in it plays. */
export function allocateRows(size: number): [numbers: Float64Array, at: number] {
  if (used + size > bank.length) {
    if (size > BANK_SIZE) return [new Float64Array(size), 0];
    bank = new Float64Array(BANK_SIZE);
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
function locate(n: Float64Array, row: number): void {
  const parent = n[row + PARENT] | 0;
  const flags = n[row + FLAGS] | 0;
  const parentTime = n[parent + TIME];
  let direction = n[parent + DIRECTION];
  const hasEnded = parentTime >= n[row + END];
  if (direction === 0 || parentTime < n[row + BEGIN] || (hasEnded && !(flags & HOLDS_END))) {
    n[row + DIRECTION] = 0;
    return;
  }
  const duration = n[row + DURATION];
  let time = nearest(((hasEnded ? n[row + END] : parentTime) - n[row + BEGIN]) * n[row + SPEED]);
  if (duration !== Infinity) {
    // An instant has no ticks to count, so any length will do to find how far its passes get.
    const span = duration || TICKS_PER_SECOND;
    if (hasEnded) time = nearest(n[row + PASSES] * span);
    let pass = Math.floor(time / span);
    time -= pass * span;
    // A boundary belongs to the pass that is about to be played, or else to the last one.
    if (time === 0 && pass > 0 && (hasEnded || direction < 0)) {
      time = span;
      pass--;
    }
    const repeats = flags & AUTO_REVERSE ? Math.floor(pass / 2) : pass;
    if (flags & AUTO_REVERSE && pass !== 2 * repeats) {
      time = span - time;
      direction = -direction;
    }
    let progress = time / span;
    if (duration === 0) time = 0;
    else if (n[row + ACCELERATION] + n[row + DECELERATION] > 0) {
      progress = accelerated(progress, n[row + ACCELERATION], n[row + DECELERATION]);
      time = nearest(progress * duration);
    }
    n[row + PROGRESS] = progress;
    n[row + REPEATS] = repeats;
  }
  n[row + TIME] = time;
  n[row + DIRECTION] = direction;
}

/** For a LINEAR row. True if the value changed. */
export function updateValue(n: Float64Array, row: number): boolean {
  const progress = n[row + FLAGS] & CUMULATIVE ? n[row + PROGRESS] + n[row + REPEATS] : n[row + PROGRESS];
  const value = n[row + DIRECTION] === 0 ? n[row + BASE] : n[row + FROM] + n[row + CHANGE] * progress;
  if (value === n[row + VALUE]) return false;
  n[row + VALUE] = value;
  return true;
}

/** Makes a playback's rows follow its header. True if the value of any LINEAR row changed. */
export function updateRows(n: Float64Array, header: number): boolean {
  let changed = false;
  for (let row = header + HEADER_SIZE, limit = n[header + LIMIT] | 0; row < limit; row += ROW_SIZE) {
    locate(n, row);
    if (n[row + FLAGS] & LINEAR && updateValue(n, row)) changed = true;
  }
  return changed;
}
