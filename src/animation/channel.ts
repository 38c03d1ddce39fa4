import { InputError } from '../diagnostics/input-error.js';
import { type Cell, type CellAnimation, Layer } from '../properties/cell.js';
import { Changeable } from '../properties/changeable.js';
import type { HandoffBehavior } from '../properties/dependency-object.js';
import { Live, LiveNumber, type Pulse } from '../properties/live-number.js';
import { checkUses } from '../properties/uses.js';
import { fixed } from './arithmetic.js';
import type { Track } from './track.js';

/**
 * Whether the property may read its value from a row. Everything that holds a live number counts as changed
 * whenever any other in its scene does, so this is only for what is cheap to work out again.
 */
export function canBeLive({ property }: Cell): boolean {
  return property.options.live === true;
}

/** A live vector or turn. Its numbers are for drawing; whoever reads the property gets a value made on the spot. */
class LiveObject extends Live {
  constructor(
    numbers: Float64Array,
    at: number,
    private readonly channel: Channel,
  ) {
    super(numbers, at);
  }

  get value(): unknown {
    return this.channel.value;
  }

  override settle(): boolean {
    return this.channel.followBase();
  }
}

/** All that animates one property of one object: a chain of tracks, each starting from the value before it. */
export class Channel implements CellAnimation {
  /** True while a row works out the value, so that `apply` has nothing to do. */
  isLeftToRow = false;
  /** Set while the property reads its value from the first track's row. */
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

  get hasTracks(): boolean {
    return this.first !== undefined;
  }

  get isChain(): boolean {
    return this.first?.next !== undefined;
  }

  /** For where its tracks' clocks are. */
  get value(): unknown {
    const animated = this.animatedValue();
    return animated === undefined ? this.base : animated;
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
      this.snapshot = fixed(this.cell.object.getValue(this.cell.property));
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
    if (this.isLeftToRow) return;
    if (!this.pulse) this.cell.set(Layer.animation, this.animatedValue());
    else if (this.first?.write(this.value)) this.pulse.beat();
  }

  /** Catches up with changes inside the base value. False if that has live numbers, which a row cannot follow. */
  followBase(): boolean {
    if (!(this.base instanceof Changeable) || this.base.isFrozen) return true;
    if (!this.isLeftToRow) this.first?.write(this.value);
    return (!this.isLeftToRow || this.tryRow()) && !this.base.pulse;
  }

  /** Undefined if no animation has a say. */
  private animatedValue(): unknown {
    const { cell, snapshot, pulse } = this;
    const base = !pulse && cell.property.inherits && !this.original ? cell.baseValue : this.base;
    let value = snapshot === undefined ? base : snapshot;
    let hasValue = this.original !== undefined || (snapshot !== undefined && this.isWaitingWithSnapshot());
    let track = this.first;
    try {
      for (; track !== undefined; track = track.next) {
        if (!track.isOn) continue;
        value = track.valueFrom(value, base);
        // A property may refuse a number, as Width does a negative one.
        if (!pulse && !track.next && typeof value === 'number') cell.property.convert(value);
        hasValue = true;
      }
    } catch (error) {
      throw error instanceof InputError ? error.at(track?.timeline.location) : error;
    }
    return hasValue ? value : undefined;
  }

  /** Picks the quickest way for values to reach the property: from a row alone, through a row, or through the cell. */
  private chooseRoute(): void {
    const { cell, first } = this;
    const pulse = (this.pulse = !cell.isObserved && canBeLive(cell) ? first?.playback?.pulse : undefined);
    for (const track of this.tracks()) {
      track.takeFromRow();
      track.playback?.routesChanged();
    }
    this.isLeftToRow = pulse !== undefined && this.tryRow();
    if (!pulse || !first) return;
    pulse.spreadFrom(cell.object);
    const place = first.valuePlace;
    cell.set(
      Layer.animation,
      typeof this.base === 'number' ? new LiveNumber(...place) : new LiveObject(...place, this),
    );
  }

  private tryRow(): boolean {
    const { first, snapshot, base } = this;
    if (!first || first.next || (snapshot !== undefined && first.firstBegin > 0)) return false;
    return first.leaveToRow(snapshot === undefined ? base : snapshot, base);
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
    this.first?.takeFromRow();
    this.first = tracks.at(0);
    for (const [i, track] of tracks.entries()) track.next = tracks.at(i + 1);
    this.chooseRoute();
  }

  private tellReplaced(tracks: readonly Track[]): void {
    for (const track of tracks) track.playback?.trackReplaced();
  }
}
