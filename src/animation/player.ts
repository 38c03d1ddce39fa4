import type { Callback, TimedGroup } from '../properties/scene-clock.js';
import type { Channel } from './channel.js';
import type { Playback } from './playback.js';

/** The playbacks that follow one scene's clock. */
export class Player implements TimedGroup<Playback> {
  /** For each playback, the scene's time when the playback's own time was 0. */
  private readonly origins = new Map<Playback, number>();
  /** Undefined after a change, until `settlesAt` is next read. */
  private knownEnd: number | undefined = undefined;

  get settlesAt(): number {
    if (this.knownEnd !== undefined) return this.knownEnd;
    let end = -Infinity;
    this.origins.forEach((origin, playback) => (end = Math.max(end, origin + playback.settlesAt)));
    return (this.knownEnd = end);
  }

  add(playback: Playback, time: number, isRescheduled: boolean): void {
    if (this.origins.has(playback) && !isRescheduled) return;
    this.origins.set(playback, time - playback.elapsed);
    this.knownEnd = undefined;
  }

  remove(playback: Playback): void {
    this.origins.delete(playback);
    this.knownEnd = undefined;
  }

  moveTo(time: number, completions: Callback[] | undefined): void {
    // A property may have tracks in several playbacks. Such a property is set once, after all of them have moved.
    const composed = new Set<Channel>();
    this.knownEnd = -Infinity;
    try {
      this.origins.forEach((origin, playback) => {
        playback.advance(time - origin, composed, completions);
        if (this.knownEnd !== undefined) this.knownEnd = Math.max(this.knownEnd, origin + playback.settlesAt);
      });
      for (const channel of composed) channel.apply();
    } catch (error) {
      // Some playbacks have not moved, so the next seek must not be skipped.
      this.knownEnd = Infinity;
      throw error;
    }
  }
}
