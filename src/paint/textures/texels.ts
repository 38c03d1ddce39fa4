import { clamp } from '../../math/scalars.js';
import type { Wrap } from '../pixels.js';

export function powerOfTwoFrom(size: number): number {
  return size <= 1 ? 1 : 2 ** (32 - Math.clz32(size - 1));
}

export function wrapIndex(index: number, size: number, wrap: Wrap): number {
  if (wrap === 'clamp') return clamp(index, 0, size - 1);
  const period = wrap === 'mirror' ? 2 * size : size;
  const within = index - period * Math.floor(index / period);
  return within < size ? within : period - 1 - within;
}
