import type { Callback, TimedGroup } from '../properties/scene-clock.js';
import type { Channel } from './channel.js';
import type { Playback } from './playback.js';

/** The playbacks that follow one scene's clock. */
export class Player implements TimedGroup<Playback> {
  settlesAt = -Infinity;
  /** For each playback, the scene's time when the playback's own time was 0. */
  private readonly origins = new Map<Playback, number>();

  add(playback: Playback, time: number, isRescheduled: boolean): void {
    if (this.origins.has(playback) && !isRescheduled) return;
    const origin = time - playback.elapsed;
    this.origins.set(playback, origin);
    this.settlesAt = Math.max(this.settlesAt, origin + playback.settlesAt);
  }

  remove(playback: Playback): void {
    this.origins.delete(playback);
    if (this.origins.size === 0) this.settlesAt = -Infinity;
  }

  moveTo(time: number, completions: Callback[] | undefined): void {
    // A property may have tracks in several playbacks. Such a property is set once, after all of them have moved.
    const composed = new Set<Channel>();
    this.settlesAt = -Infinity;
    try {
      this.origins.forEach((origin, playback) => {
        playback.advance(time - origin, composed, completions);
        this.settlesAt = Math.max(this.settlesAt, origin + playback.settlesAt);
      });
      for (const channel of composed) channel.apply();
    } catch (error) {
      // Some playbacks have not moved, so the next seek must not be skipped.
      this.settlesAt = Infinity;
      throw error;
    }
  }
}
