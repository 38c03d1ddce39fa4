/** Does the part of a movement that lies between two shares of it. */
export type Movement = (from: number, to: number) => void;

interface Glide {
  readonly move: Movement;
  readonly start: number;
  readonly milliseconds: number;
  done: number;
}

/** A glide starts this many times as fast as its average, and slows to nothing. */
export const STARTING_SPEED = 3;

/** Movements that play out over time. Each one ends, so that nothing runs while the user does nothing. */
export class Motion {
  /** For users who prefer reduced motion: movements are made at once. */
  isReduced = false;
  private glides: Glide[] = [];

  get isMoving(): boolean {
    return this.glides.length > 0;
  }

  glide(start: number, milliseconds: number, move: Movement): void {
    if (this.isReduced) move(0, 1);
    else this.glides.push({ move, start, milliseconds, done: 0 });
  }

  /** Moves on to a time in milliseconds. */
  advance(now: number): void {
    for (const glide of this.glides) {
      const left = Math.max(0, 1 - (now - glide.start) / glide.milliseconds);
      const [from, to] = [glide.done, 1 - left ** STARTING_SPEED];
      if (to <= from) continue;
      glide.done = to;
      glide.move(from, to);
    }
    this.glides = this.glides.filter(({ done }) => done < 1);
  }

  stop(): void {
    this.glides = [];
  }
}
