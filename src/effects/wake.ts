import type { Drop } from './drops.js';

/** A moving pointer leaves a drop every so many units. */
const SPACING = 16;

/** The drops that a pointer leaves in the water. */
export class Wake {
  private last = [Infinity, Infinity];

  dropAt(x: number, y: number, isPress: boolean): Drop | undefined {
    if (!isPress && Math.hypot(x - this.last[0], y - this.last[1]) < SPACING) return undefined;
    this.last = [x, y];
    return { x, y, strength: isPress ? 1 : 0.25 };
  }
}
