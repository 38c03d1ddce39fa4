/** Applies the part of a movement that lies between two fractions of the whole. */
export type Movement = (from: number, to: number) => void;

interface Tween {
  readonly move: Movement;
  readonly start: number;
  /** Infinity for a movement that never ends. Its progress is then counted in milliseconds. */
  readonly milliseconds: number;
  done: number;
}

/** The power of the ease-out curve, which is also the ratio of a tween's starting speed to its average speed. */
export const STARTING_SPEED = 3;

/** The camera movements in progress. Frames are drawn only while there is one. */
export class Motion {
  /** If true, movements finish at once, for users who prefer reduced motion. */
  isReduced = false;
  private tweens: Tween[] = [];

  get isMoving(): boolean {
    return this.tweens.length > 0;
  }

  tween(start: number, milliseconds: number, move: Movement): void {
    if (this.isReduced) move(0, 1);
    else this.tweens.push({ move, start, milliseconds, done: 0 });
  }

  /** Advances the movements to a time in milliseconds. */
  advance(now: number): void {
    for (const tween of this.tweens) {
      const elapsed = now - tween.start;
      const left = Math.max(0, 1 - elapsed / tween.milliseconds);
      const [from, to] = [tween.done, tween.milliseconds < Infinity ? 1 - left ** STARTING_SPEED : elapsed];
      if (to <= from) continue;
      tween.done = to;
      tween.move(from, to);
    }
    this.tweens = this.tweens.filter(({ done, milliseconds }) => done < 1 || milliseconds === Infinity);
  }

  stop(): void {
    this.tweens = [];
  }
}
