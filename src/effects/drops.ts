import { InputError } from '../diagnostics/index.js';
import type { Box } from './deformation.js';

export interface Drop {
  readonly x: number;
  readonly y: number;
  /** From one ring to the next. Default 32 units. */
  readonly wavelength?: number;
  /** 1, the default, is a click; a moving finger is about 0.2. */
  readonly strength?: number;
}

export function checkDrop({ x, y, wavelength = 1, strength = 1 }: Drop, time = 0): void {
  if (![x, y, wavelength, strength, time].every(Number.isFinite))
    throw new InputError('a drop needs finite numbers');
}

/** A number from 0 to 1 that depends only on its arguments. */
function randomAt(seed: number, index: number): number {
  let bits = Math.imul(index ^ Math.imul(seed, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Rain is one drop at a random moment in each of equal intervals. `from` and `to` count those intervals. */
export function* rainBetween(
  from: number,
  to: number,
  seed: number,
  { width, height }: Pick<Box, 'width' | 'height'>,
): Iterable<Drop> {
  for (let index = Math.floor(from); index < to; index++) {
    const [moment, x, y, size] = [0, 1, 2, 3].map((part) => randomAt(seed, 4 * index + part));
    if (index + moment < from || index + moment >= to) continue;
    yield { x: x * width, y: y * height, wavelength: 24 + 12 * size, strength: 0.5 + 0.5 * size };
  }
}
