import type { SceneClock } from '../properties/scene-clock.js';

/** Moves a scene's clock along with the page's. */
export class PlayHead {
  /** 'waiting' stands still until an animation is begun after the first picture, by input or by script. */
  mode: 'waiting' | 'playing' | 'paused' = 'waiting';
  #lastTick: number | undefined;
  #schedulings = Infinity;
  #hasWoken = false;

  get isPlaying(): boolean {
    return this.mode === 'waiting' ? this.#hasWoken : this.mode === 'playing';
  }

  /** Called before a picture, with the frame's time in milliseconds. */
  advance(clock: SceneClock, now: number): void {
    this.#hasWoken ||= clock.schedulings > this.#schedulings;
    if (!this.isPlaying) return;
    const elapsed = Math.max(0, now - (this.#lastTick ?? now));
    this.#lastTick = now;
    clock.seek(clock.time + elapsed / 1000);
  }

  /** Called after a picture. Tells whether the next one will differ. */
  goesOn(clock: SceneClock): boolean {
    this.#schedulings = Math.min(this.#schedulings, clock.schedulings);
    const goesOn = this.isPlaying && clock.isRunning;
    if (!goesOn) this.rest();
    return goesOn;
  }

  /** The time until the next picture does not count. */
  rest(): void {
    this.#lastTick = undefined;
  }

  /** For a new scene. */
  reset(): void {
    this.rest();
    this.#schedulings = Infinity;
    this.#hasWoken = false;
  }
}
