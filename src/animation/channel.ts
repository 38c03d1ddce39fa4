import { InputError } from '../diagnostics/input-error.js';
import { type Cell, type CellAnimation, Layer } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import type { Track } from './track.js';

/** All that animates one property of one object: a chain of tracks, each starting from the value before it. */
export class Channel implements CellAnimation {
  private first: Track | undefined = undefined;
  private base: unknown;
  /** The value that the first track took over from those it replaced. */
  private snapshot: unknown = undefined;
  /** The frozen base value for which `base` is a changeable copy. */
  private original: Changeable | undefined = undefined;

  private constructor(private readonly cell: Cell) {
    this.base = cell.baseValue;
  }

  static of(cell: Cell): Channel {
    return (cell.animation ??= new Channel(cell)) as Channel;
  }

  /** Whether any animation has a say in the value just now. */
  get isAnimating(): boolean {
    return this.isWaitingWithSnapshot() || this.tracks().some((track) => track.isOn);
  }

  /** Shows a copy in place of a frozen value, so that its insides can be animated, until the base value changes. */
  thaw(frozen: Changeable): void {
    this.original = frozen;
    this.base = frozen.clone();
    this.apply();
  }

  /** Adds tracks that are all in one layer. They have no effect until their playback applies them. */
  add(added: readonly Track[], handoff: HandoffBehavior): void {
    const { layer } = added[0];
    const present = this.tracks();
    const replaced = handoff === 'Compose' ? [] : present.filter((track) => track.layer === layer);
    // WPF has not yet shown what began at this same instant, so there is nothing new to take over.
    if (replaced.includes(present[0]) && !replaced.every((track) => track.playback?.isFresh)) {
      this.snapshot = this.cell.object.getValue(this.cell.property);
    }
    const gone = new Set(replaced);
    this.link([...present.filter((track) => !gone.has(track)), ...added].sort((a, b) => a.layer - b.layer));
    this.tellReplaced(replaced);
  }

  remove(isRemoved: (track: Track) => boolean): void {
    const tracks = this.tracks();
    if (tracks.length > 0 && isRemoved(tracks[0])) this.snapshot = undefined;
    this.link(tracks.filter((track) => !isRemoved(track)));
    this.apply();
  }

  clear(): void {
    const tracks = this.tracks();
    this.remove(() => true);
    this.tellReplaced(tracks);
  }

  baseChanged(): void {
    const { baseValue } = this.cell;
    if (this.original && baseValue === this.original) return;
    this.original = undefined;
    this.base = baseValue;
    this.apply();
  }

  /** Gives the property the value for where its tracks' clocks are. */
  apply(): void {
    const { cell, snapshot } = this;
    const base = cell.property.inherits && !this.original ? cell.baseValue : this.base;
    let value = snapshot === undefined ? base : snapshot;
    let hasValue = this.original !== undefined || (snapshot !== undefined && this.isWaitingWithSnapshot());
    let track = this.first;
    try {
      for (; track !== undefined; track = track.next) {
        if (!track.isOn) continue;
        value = track.valueFrom(value, base);
        hasValue = true;
      }
    } catch (error) {
      throw error instanceof InputError ? error.at(track?.timeline.location) : error;
    }
    cell.set(Layer.animation, hasValue ? value : undefined);
  }

  /** A value that was taken over stays until the animation that took it begins. */
  private isWaitingWithSnapshot(): boolean {
    const { first } = this;
    return this.snapshot !== undefined && first?.playback?.isBefore(first.firstBegin) === true;
  }

  private tracks(): Track[] {
    const tracks: Track[] = [];
    for (let track = this.first; track; track = track.next) tracks.push(track);
    return tracks;
  }

  private link(tracks: readonly Track[]): void {
    this.first = tracks.at(0);
    for (const [i, track] of tracks.entries()) track.next = tracks.at(i + 1);
  }

  private tellReplaced(tracks: readonly Track[]): void {
    for (const track of tracks) track.playback?.trackReplaced();
  }
}
