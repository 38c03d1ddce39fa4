import { toLinear } from '../../math/color.js';

const LINEAR = Float64Array.from({ length: 256 }, (_, byte) => toLinear(byte));

/** `toLinear`, looked up for a whole byte, since a scan has millions. */
export function linearOf(level: number): number {
  return level === (level & 255) ? LINEAR[level & 255] : toLinear(level);
}
