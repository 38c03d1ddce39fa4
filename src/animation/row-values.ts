// The part of a row that follows its timing, if it animates a live property: a few values of `width` numbers each,
// and then a table of segments.
import type { Quaternion, Vector3D } from '../math/index.js';
import { Arc, followArc, multiplyTurns, planArc } from '../math/quaternion-elements.js';
import { toRadians } from '../math/scalars.js';
import type { Property } from '../properties/index.js';
import { Rotation3D } from '../scene/rotations.js';
import { type Curve, evenly } from './easing.js';
import { type Bank, Flag, Header, locate, Row } from './rows.js';

export type RowValue = number | Vector3D | Quaternion | Rotation3D | null;

/** Lasts until the next one starts. A lone segment spans the whole pass. */
export interface Segment<Value = RowValue> {
  /** In ticks. */
  readonly start: number;
  readonly from: Value;
  readonly to: Value;
  /** Without one, it stays at `from`. */
  readonly curve: Curve | undefined;
  readonly useShortestPath: boolean;
}

/** All the values of an animation. */
export interface Course<Value = RowValue> {
  readonly segments: readonly Segment<Value>[];
  /** What is added to every value, and what is added once more for each repetition that is over. */
  readonly offset: Value | undefined;
  readonly perRepeat: Value | undefined;
}

/** Where each value is, in widths. Other offsets are part of the segments, so only a turn has the last two. */
const enum Slot {
  value,
  base,
  /** For a turn, its axis and angle. */
  perRepeat,
  offset,
  spare,
}

const enum Entry {
  start,
  /** HOLDS, EVEN or a place among the bank's curves. */
  curve,
  /** An arc for a turn; else where each number starts, and then by how much each changes. */
  path,
}

const HOLDS = -1;
const EVEN = -2;
const TURN = 4;
const NO_TURN = Rotation3D.identity.toQuaternion();

/** How many numbers make one of the property's values, or 0 if it is not live. */
export function widthOf({ options, type }: Property): number {
  if (!options.live) return 0;
  return type.typeName === 'Double' ? 1 : type.typeName === 'Vector3D' ? 3 : TURN;
}

function slotsSize(width: number): number {
  return width * (width === TURN ? Slot.spare + 1 : Slot.offset);
}

function entrySize(width: number): number {
  return Entry.path + (width === TURN ? Arc.size : 2 * width);
}

export function valuesSize(width: number, segments: number): number {
  return width === 0 ? 0 : slotsSize(width) + segments * entrySize(width);
}

function turnOf(value: RowValue): Quaternion {
  return value instanceof Rotation3D ? value.toQuaternion() : ((value as Quaternion | null) ?? NO_TURN);
}

function partsOf(value: RowValue): number[] {
  if (typeof value === 'number') return [value];
  return (value === null || value instanceof Rotation3D ? turnOf(value) : value).toArray();
}

function writeNumber(n: Float64Array, at: number, value: number): boolean {
  if (value === n[at]) return false;
  n[at] = value;
  return true;
}

/** For a value that was worked out elsewhere. True if that is a change. */
export function writeValue(n: Float64Array, row: number, value: RowValue): boolean {
  if (typeof value === 'number') return writeNumber(n, row + Row.size, value);
  return partsOf(value).reduce(
    (changed, part, i) => writeNumber(n, row + Row.size + i, part) || changed,
    false,
  );
}

/** Makes a row work out its value unaided. */
export function writeCourse(bank: Bank, row: number, course: Course, base: RowValue): void {
  const { segments, offset, perRepeat } = course;
  const n = bank.numbers;
  const width = n[row + Row.width];
  const slots = row + Row.size;
  n.set(partsOf(base), slots + Slot.base * width);
  if (perRepeat !== undefined) {
    const turn = width === TURN && turnOf(perRepeat);
    n.set(turn ? [...turn.axis.toArray(), turn.angle] : partsOf(perRepeat), slots + Slot.perRepeat * width);
    n[row + Row.flags] |= Flag.cumulative;
  }
  const offsets = offset === undefined ? undefined : partsOf(offset);
  if (offsets && width === TURN) {
    n.set(offsets, slots + Slot.offset * TURN);
    n[row + Row.flags] |= Flag.additive;
  }
  let entry = slots + slotsSize(width);
  for (const { start, from, to, curve, useShortestPath } of segments) {
    n[entry + Entry.start] = start;
    n[entry + Entry.curve] = !curve ? HOLDS : curve === evenly ? EVEN : bank.placeOf(curve);
    const path = entry + Entry.path;
    if (width === TURN) planArc(turnOf(from), turnOf(to), useShortestPath, n, path);
    else {
      const [starts, ends] = [partsOf(from), partsOf(to)];
      for (let i = 0; i < width; i++) {
        n[path + i] = starts[i] + (offsets?.[i] ?? 0);
        n[path + width + i] = ends[i] - starts[i];
      }
    }
    entry += entrySize(width);
  }
  n[row + Row.segments] = segments.length;
  updateValue(bank, row);
}

/** Turns do not commute: key frames add their repetitions on the other side from a from-to animation. */
function addTurns(n: Float64Array, row: number): void {
  const value = row + Row.size;
  if (n[row + Row.flags] & Flag.cumulative) {
    const [each, all] = [value + Slot.perRepeat * TURN, value + Slot.spare * TURN];
    const half = toRadians((n[each + 3] * n[row + Row.repeats]) % 360) / 2;
    const sine = Math.sin(half);
    for (let i = 0; i < 3; i++) n[all + i] = n[each + i] * sine;
    n[all + 3] = Math.cos(half);
    if (n[row + Row.segments] > 1) multiplyTurns(n, value, all, value);
    else multiplyTurns(n, all, value, value);
  }
  if (n[row + Row.flags] & Flag.additive) multiplyTurns(n, value + Slot.offset * TURN, value, value);
}

/** True if the value may have changed. */
function updateValue(bank: Bank, row: number): boolean {
  const n = bank.numbers;
  const width = n[row + Row.width] | 0;
  const value = row + Row.size;
  let changed = false;
  if (n[row + Row.direction] === 0) {
    for (let i = value; i < value + width; i++)
      if (writeNumber(n, i, n[i + Slot.base * width])) changed = true;
    return changed;
  }
  let entry = value + slotsSize(width);
  let progress = n[row + Row.progress];
  let isAtKey = false;
  if (n[row + Row.segments] > 1) {
    const time = n[row + Row.time];
    const size = entrySize(width);
    for (let count = n[row + Row.segments] | 0; count > 1; count -= count >> 1)
      if (n[entry + (count >> 1) * size + Entry.start] <= time) entry += (count >> 1) * size;
    const start = n[entry + Entry.start];
    isAtKey = time === start || n[entry + Entry.curve] === HOLDS;
    progress = isAtKey ? 0 : (time - start) / (n[entry + size + Entry.start] - start);
  }
  const curve = n[entry + Entry.curve] | 0;
  if (curve >= 0 && !isAtKey) progress = bank.curves[curve](progress);
  const path = entry + Entry.path;
  const repeats = n[row + Row.repeats];
  if (width === 1)
    return writeNumber(n, value, n[path] + n[path + 1] * progress + n[value + Slot.perRepeat] * repeats);
  if (width !== TURN) {
    for (let i = 0; i < width; i++) {
      const part =
        n[path + i] + n[path + width + i] * progress + n[value + Slot.perRepeat * width + i] * repeats;
      if (writeNumber(n, value + i, part)) changed = true;
    }
    return changed;
  }
  if (!isAtKey) followArc(n, path, progress, value);
  else for (let i = 0; i < TURN; i++) if (writeNumber(n, value + i, n[path + Arc.from + i])) changed = true;
  if (!(n[row + Row.flags] & (Flag.cumulative | Flag.additive))) return changed || !isAtKey;
  addTurns(n, row);
  return true;
}

/** Makes a playback's rows follow its header. True if a value that they work out may have changed. */
export function updateRows(bank: Bank, header: number): boolean {
  const n = bank.numbers;
  const limit = n[header + Header.limit] | 0;
  let changed = false;
  for (let row = header + Header.size; row < limit; row = n[row + Row.next] | 0) {
    locate(n, row);
    if (n[row + Row.segments] !== 0 && updateValue(bank, row)) changed = true;
  }
  return changed;
}
