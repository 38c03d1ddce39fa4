import { Pulse } from '../properties/live-number.js';
import type { Notice, TimedSet } from '../properties/scene-clock.js';
import type { Channel } from './channel.js';
import type { Playback } from './playback.js';
import { updateRows } from './row-values.js';
import { type Bank, Header, Row } from './rows.js';

/** The playbacks that follow one scene's clock. A frame visits only those that need more than their rows. */
export class Player implements TimedSet<Playback> {
  restsFrom = -Infinity;
  private readonly places = new Map<Playback, number>();
  private readonly playbacks: Playback[] = [];
  private readonly banks: Bank[] = [];
  private readonly headers: number[] = [];
  /** For each playback, the scene's time when its own was 0. */
  private readonly origins: number[] = [];
  private readonly pulse = new Pulse();
  /** Those that a move itself has removed, which leave once it is over. */
  private readonly leaving = new Set<Playback>();
  private isMoving = false;

  add(playback: Playback, time: number, isRescheduled: boolean): void {
    const known = this.places.get(playback);
    const isBack = this.leaving.delete(playback);
    if (known !== undefined && !isRescheduled && !isBack) return;
    const place = known ?? this.playbacks.length;
    this.places.set(playback, place);
    this.playbacks[place] = playback;
    this.banks[place] = playback.bank;
    this.headers[place] = playback.header;
    this.origins[place] = time - playback.bank.numbers[playback.header + Header.now];
    if (playback.pulse) this.pulse.merge(playback.pulse);
    this.restsFrom = Infinity;
  }

  remove(playback: Playback): void {
    if (this.places.has(playback)) this.leaving.add(playback);
    if (!this.isMoving) this.dropLeaving();
  }

  moveTo(time: number, notices: Notice[] | undefined): void {
    this.isMoving = true;
    this.restsFrom = -Infinity;
    let restsFrom = Infinity;
    try {
      restsFrom = this.moveAll(time, notices);
    } finally {
      this.restsFrom = Math.max(this.restsFrom, restsFrom);
      this.isMoving = false;
      this.dropLeaving();
    }
  }

  private moveAll(time: number, notices: Notice[] | undefined): number {
    const { playbacks, banks, headers, origins } = this;
    let restsFrom = -Infinity;
    let changed = false;
    // A property may have tracks in any number of playbacks, and is worked out once, after them all.
    const chains = new Set<Channel>();
    for (let i = 0; i < playbacks.length; i++) {
      const n = banks[i].numbers;
      const header = headers[i];
      const now = time - origins[i];
      n[header + Header.now] = now;
      if (n[header + Header.direction] === 0) continue;
      const previous = n[header + Header.time];
      const position = Math.floor(n[header + Header.offset] + now * n[header + Header.rate] + 0.5);
      const end = n[header + Header.size + Row.end];
      n[header + Header.time] = position;
      if (position !== previous && (position < end || previous < end)) {
        if (updateRows(banks[i], header)) changed = true;
        if (n[header + Header.needsObjects] !== 0) {
          // What this sets off, such as a binding, must find the earlier changes.
          if (changed) this.pulse.beat();
          changed = false;
          playbacks[i].applyOtherValues(chains);
        }
      }
      if (position >= end !== (n[header + Header.completed] !== 0)) {
        if (notices) playbacks[i].noteCompletion(notices);
        else restsFrom = Infinity;
      }
      restsFrom = Math.max(restsFrom, origins[i] + n[header + Header.restsFrom]);
    }
    if (changed) this.pulse.beat();
    for (const channel of chains) channel.apply();
    return restsFrom;
  }

  private dropLeaving(): void {
    const { places, playbacks, banks, headers, origins } = this;
    for (const playback of this.leaving) {
      const place = places.get(playback) ?? 0;
      const last = playbacks.length - 1;
      places.set(playbacks[last], place).delete(playback);
      for (const list of [playbacks, banks, headers, origins] as unknown[][]) {
        list[place] = list[last];
        list.pop();
      }
    }
    this.leaving.clear();
    if (playbacks.length === 0) this.restsFrom = -Infinity;
  }
}
