import type { SceneClock } from '../properties/scene-clock.js';

/** In the state 'waiting', the clock stands still until input or a script begins an animation. */
export type PlayState = 'waiting' | 'playing' | 'paused';

/** The most seconds of the application's code to run for one frame. Slow code would otherwise fall ever further behind. */
const MAX_CODE_STEP = 0.25;

/** Advances a scene's clock by the real time that passes between animation frames. */
export class ClockDriver {
  /** The page's time in milliseconds, and the scene's in seconds, at the previous frame. */
  private previous: { readonly pageTime: number; readonly sceneTime: number } | undefined;
  /** How many animations had been scheduled at the first picture. */
  private initialSchedulings = Infinity;

  constructor(private readonly clock: SceneClock) {}

  isPlaying(state: PlayState): boolean {
    return state === 'waiting' ? this.clock.schedulings > this.initialSchedulings : state === 'playing';
  }

  /** Call this before a picture, with the frame's time in milliseconds. */
  advance(state: PlayState, pageTime: number): void {
    const { clock, previous } = this;
    if (!this.isPlaying(state)) return;
    // If a script, or another element that shows the scene, has moved the clock, this frame's time has been counted.
    const elapsed = previous?.sceneTime === clock.time ? Math.max(0, pageTime - previous.pageTime) : 0;
    clock.seek(clock.time + Math.min(elapsed / 1000, clock.dispatcher?.hasWork ? MAX_CODE_STEP : Infinity));
    this.previous = { pageTime, sceneTime: clock.time };
  }

  /** Call this after a picture. Returns whether an animation needs another picture. */
  needsNextFrame(state: PlayState): boolean {
    this.initialSchedulings = Math.min(this.initialSchedulings, this.clock.schedulings);
    const isRunning = this.isPlaying(state) && this.clock.isRunning;
    if (!isRunning) this.hold();
    return isRunning;
  }

  /** Leaves the time until the next frame uncounted. */
  hold(): void {
    this.previous = undefined;
  }
}
