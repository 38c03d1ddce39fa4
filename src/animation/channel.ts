import { InputError } from '../diagnostics/input-error.js';
import { type Cell, type CellAnimation, Layer } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import type { LiveNumber, Pulse } from '../properties/live-number.js';
import { checkUses } from '../properties/uses.js';
import type { Track } from './track.js';

/**
 * Whether the property may read its value from a row. Everything that holds a live number counts as changed
 * whenever any other in its scene does, so this is only for what is cheap to work out again.
 */
export function canBeLive({ property }: Cell): boolean {
  return property.options.live === true;
}

/** All that animates one property of one object: a chain of tracks, each starting from the value before it. */
export class Channel implements CellAnimation {
  /** True while a row works out the value, so that `apply` has nothing to do. */
  isLinear = false;
  private live: LiveNumber | undefined = undefined;
  private pulse: Pulse | undefined = undefined;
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
    checkUses(frozen);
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
    if (!tracks.some(isRemoved)) return;
    if (isRemoved(tracks[0])) this.snapshot = undefined;
    this.link(tracks.filter((track) => !isRemoved(track)));
    this.apply();
  }

  clear(): void {
    const tracks = this.tracks();
    this.remove(() => true);
    this.tellReplaced(tracks);
  }

  reconsider(): void {
    const { baseValue } = this.cell;
    if (this.original && baseValue === this.original) return;
    this.original = undefined;
    this.base = baseValue;
    this.chooseRoute();
    this.apply();
  }

  /** Gives the property the value for where its tracks' clocks are. */
  apply(): void {
    if (this.isLinear) return;
    const { cell, snapshot, live } = this;
    const base = !live && cell.property.inherits && !this.original ? cell.baseValue : this.base;
    let value = snapshot === undefined ? base : snapshot;
    let hasValue = this.original !== undefined || (snapshot !== undefined && this.isWaitingWithSnapshot());
    let track = this.first;
    try {
      for (; track !== undefined; track = track.next) {
        if (!track.isOn) continue;
        value = track.valueFrom(value, base);
        // A property may refuse a number, as Width does a negative one.
        if (!live && !track.next && typeof value === 'number') cell.property.convert(value);
        hasValue = true;
      }
    } catch (error) {
      throw error instanceof InputError ? error.at(track?.timeline.location) : error;
    }
    if (!live) cell.set(Layer.animation, hasValue ? value : undefined);
    else if (live.write((hasValue ? value : base) as number)) this.pulse?.beat();
  }

  /** Picks the quickest way for values to reach the property: from a row alone, through a row, or through the cell. */
  private chooseRoute(): void {
    const { cell, first, snapshot, base } = this;
    const pulse = !cell.isObserved && canBeLive(cell) ? first?.playback?.pulse : undefined;
    const isAlone = first && !first.next && (snapshot === undefined || first.firstBegin <= 0);
    const line =
      pulse && isAlone ? first.lineFrom?.((snapshot ?? base) as number, base as number) : undefined;
    for (const track of this.tracks()) {
      track.setLine(line, base as number);
      track.playback?.routesChanged();
    }
    this.isLinear = line !== undefined;
    this.pulse = pulse;
    this.live = pulse && first?.liveNumber();
    if (!pulse) return;
    pulse.spreadFrom(cell.object);
    cell.set(Layer.animation, this.live);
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
    this.first?.setLine(undefined);
    this.first = tracks.at(0);
    for (const [i, track] of tracks.entries()) track.next = tracks.at(i + 1);
    this.chooseRoute();
  }

  private tellReplaced(tracks: readonly Track[]): void {
    for (const track of tracks) track.playback?.trackReplaced();
  }
}
