import { InputError } from '../diagnostics/input-error.js';
import { type Cell, type CellAnimation, ValueLayer } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import { checkUses } from '../properties/uses.js';
import { Rotation3D } from '../scene/rotations.js';
import { snapshotOf } from './arithmetic.js';
import type { Track } from './clock.js';

function applyWeakly(channel: WeakRef<Channel>): () => void {
  return () => channel.deref()?.apply();
}

/**
 * All the animations of one property of one object: a chain of tracks, each starting from the value of the one before.
 */
export class Channel implements CellAnimation {
  private first: Track | undefined = undefined;
  private base: unknown;
  /** The value that the property had when the first track replaced earlier animations. */
  private snapshot: unknown = undefined;
  /** The frozen base value for which `base` is a changeable copy. */
  private original: Changeable | undefined = undefined;
  private stopFollowingBase: (() => void) | undefined = undefined;

  private constructor(private readonly cell: Cell) {
    this.base = cell.baseValue;
  }

  static of(cell: Cell): Channel {
    return (cell.animation ??= new Channel(cell)) as Channel;
  }

  /** Whether any animation affects the value at present. */
  get isAnimating(): boolean {
    return this.isWaitingWithSnapshot() || this.tracks().some((track) => track.isOn);
  }

  get hasTracks(): boolean {
    return this.first !== undefined;
  }

  get isComposed(): boolean {
    return this.first?.next !== undefined;
  }

  /**
   * Replaces a frozen value by a copy whose own properties can be animated. The copy stays until the base value
   * changes.
   */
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
    // WPF has not yet applied an animation that began at this same instant, so there is no new value to take over.
    if (replaced.includes(present[0]) && !replaced.every((track) => track.playback?.isFresh)) {
      this.snapshot = snapshotOf(this.cell.object.getValue(this.cell.property));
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
    this.followBase();
    this.apply();
  }

  /** Sets the property from the tracks' current times. */
  apply(): void {
    this.cell.set(ValueLayer.animation, this.animatedValue());
  }

  /** Returns undefined if no animation affects the value. */
  private animatedValue(): unknown {
    const { cell, snapshot } = this;
    const base = cell.property.inherits && !this.original ? cell.baseValue : this.base;
    let value = snapshot === undefined ? base : snapshot;
    let hasValue = this.original !== undefined || (snapshot !== undefined && this.isWaitingWithSnapshot());
    let track = this.first;
    try {
      for (; track !== undefined; track = track.next) {
        if (!track.isOn) continue;
        value = track.valueFrom(value, base);
        // A property may refuse a number, as Width does a negative one.
        if (!track.next && typeof value === 'number') cell.property.convert(value);
        hasValue = true;
      }
    } catch (error) {
      throw error instanceof InputError ? error.at(track?.timeline.location) : error;
    }
    return hasValue ? value : undefined;
  }

  /** A snapshot stays in effect until the animation that took it begins. */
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
    this.followBase();
  }

  /** An animation may start from or lead to the base value, and a Rotation3D can change without being replaced. */
  private followBase(): void {
    const { base } = this;
    this.stopFollowingBase?.();
    this.stopFollowingBase = undefined;
    if (!this.first || !(base instanceof Rotation3D) || base.isFrozen) return;
    // The rotation may be shared, and must not keep this scene alive.
    this.stopFollowingBase = base.onChange(applyWeakly(new WeakRef(this)));
  }

  private tellReplaced(tracks: readonly Track[]): void {
    for (const track of tracks) track.playback?.trackReplaced();
  }
}
