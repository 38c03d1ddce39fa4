import { InputError } from '../diagnostics/index.js';
import type { BoxSize } from './deformation.js';

export interface Drop {
  readonly x: number;
  readonly y: number;
  /** The distance from one ring to the next. Default 32 units. */
  readonly wavelength?: number;
  /** The default, 1, is the strength of a click. A moving finger has about 0.2. */
  readonly strength?: number;
}

export function checkDrop({ x, y, wavelength = 1, strength = 1 }: Drop, time = 0): void {
  if (![x, y, wavelength, strength, time].every(Number.isFinite))
    throw new InputError('a drop needs finite numbers');
}

/** A number from 0 to 1 that depends only on its arguments. */
function hashToUnit(seed: number, index: number): number {
  let bits = Math.imul(index ^ Math.imul(seed, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * The raindrops that fall between two times. Time is cut into equal intervals with one drop at a random moment in
 * each, so any span can be computed without the spans before it. `from` and `to` are measured in those intervals.
 */
export function* rainBetween(
  from: number,
  to: number,
  seed: number,
  { width, height }: BoxSize,
): Iterable<Drop> {
  for (let index = Math.floor(from); index < to; index++) {
    const [moment, x, y, size] = [0, 1, 2, 3].map((part) => hashToUnit(seed, 4 * index + part));
    if (index + moment < from || index + moment >= to) continue;
    yield { x: x * width, y: y * height, wavelength: 24 + 12 * size, strength: 0.5 + 0.5 * size };
  }
}

/** The distance between the drops that a moving pointer leaves. */
const WAKE_SPACING = 16;

/** The drops that a pointer leaves in the water. */
export class Wake {
  private last = [Infinity, Infinity];

  dropAt(x: number, y: number, isPress: boolean): Drop | undefined {
    if (!isPress && Math.hypot(x - this.last[0], y - this.last[1]) < WAKE_SPACING) return undefined;
    this.last = [x, y];
    return { x, y, strength: isPress ? 1 : 0.25 };
  }
}
