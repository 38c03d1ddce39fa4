import { clamp } from '../../math/scalars.js';
import { GridLength, type TrackDefinition } from './grid-definitions.js';

/** A row or a column during one layout. */
export class GridTrack {
  readonly length: GridLength;
  readonly greatest: number;
  /** With infinite room, a star track is measured like an Auto track. */
  readonly kind: GridLength['unit'];
  /** The minimum length of the track, which grows as its content is measured. */
  least: number;
  /** The available length with which the track's content is measured. */
  offer: number;

  constructor([length, least, greatest]: TrackDefinition['extent'], room: number) {
    this.length = length;
    this.greatest = greatest;
    this.kind = length.unit === 'Star' && room === Infinity ? 'Auto' : length.unit;
    this.offer = Math.max(least, Math.min(length.unit === 'Pixel' ? length.value : Infinity, greatest));
    this.least = length.unit === 'Pixel' ? this.offer : least;
  }

  get preferred(): number {
    return this.kind === 'Auto' ? this.least : Math.max(this.least, this.offer);
  }

  get ceiling(): number {
    return Math.max(this.least, this.greatest);
  }

  need(length: number): void {
    this.least = Math.max(this.least, length);
  }
}

/** The single track of a grid that defines no rows, or no columns. */
export const WHOLE_GRID: TrackDefinition['extent'] = [GridLength.from('*'), 0, Infinity];

/** Adds up a length for each item. */
export function sum<Item>(items: readonly Item[], lengthOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + lengthOf(item), 0);
}

/** Each track's length. Star tracks share what the other tracks leave, each within its own minimum and maximum. */
export function shareRoom(
  tracks: readonly GridTrack[],
  room: number,
  isStar: (track: GridTrack) => boolean,
): number[] {
  const lengths = new Map(tracks.map((track) => [track, track.least]));
  let open = tracks.filter((track) => isStar(track) && track.length.value > 0);
  let left = room - sum(tracks, ({ least }) => least) + sum(open, ({ least }) => least);
  while (open.length > 0) {
    const perStar = left / sum(open, ({ length }) => length.value);
    const fair = (track: GridTrack) => perStar * track.length.value;
    const correction = (track: GridTrack) => clamp(fair(track), track.least, track.ceiling) - fair(track);
    for (const track of open) lengths.set(track, clamp(fair(track), track.least, track.ceiling));
    // As in CSS flexbox: if clamping added length overall, the tracks at their minimum are fixed, and otherwise
    // those at their maximum. The other tracks then share what is left.
    const prevailing = Math.sign(sum(open, correction));
    if (!prevailing) break;
    const isSettled = (track: GridTrack) => Math.sign(correction(track)) === prevailing;
    left -= sum(open.filter(isSettled), (track) => lengths.get(track) ?? 0);
    open = open.filter((track) => !isSettled(track));
  }
  return [...lengths.values()];
}

/** Spreads `extra` evenly over the tracks, on top of `base` and up to `limit`. Returns the length that did not fit. */
function spread(
  tracks: readonly GridTrack[],
  extra: number,
  base: (track: GridTrack) => number,
  limit: (track: GridTrack) => number,
): number {
  for (const [i, track] of tracks.toSorted((a, b) => limit(a) - limit(b) || 0).entries()) {
    const from = base(track);
    const length = Math.min(from + extra / (tracks.length - i), limit(track));
    track.need(length);
    extra -= length - from;
  }
  return extra;
}

/** Grows the tracks to fit a child that spans them. Auto tracks grow only once no other track can. */
export function fitSpan(tracks: readonly GridTrack[], needed: number): void {
  if (needed <= sum(tracks, ({ least }) => least)) return;
  const autos = tracks.filter(({ length }) => length.unit === 'Auto');
  const others = tracks.filter(({ length }) => length.unit !== 'Auto');
  const preferred = (track: GridTrack) => track.preferred;
  const ceiling = (track: GridTrack) => track.ceiling;
  const [preferredSum, ceilingSum] = [sum(tracks, preferred), sum(tracks, ceiling)];
  if (needed <= preferredSum) spread(others, needed - sum(autos, preferred), () => 0, preferred);
  else if (needed <= ceilingSum)
    spread(autos, spread(others, needed - preferredSum, preferred, ceiling), preferred, ceiling);
  else {
    // Once every track is at its maximum, the smaller tracks grow to match the largest, and then all grow equally.
    const highest = tracks.reduce((most, track) => Math.max(most, track.ceiling), 0);
    const progress = (needed - ceilingSum) / (highest * tracks.length - ceilingSum);
    for (const track of tracks)
      track.need(
        progress < 1 ? track.ceiling + (highest - track.ceiling) * progress : needed / tracks.length,
      );
  }
}

/** Rounds lengths to whole pixels while keeping their sum, by adjusting those with the largest rounding error. */
export function roundLengths(
  lengths: readonly number[],
  round: (length: number) => number,
  pixel: number,
): number[] {
  const rounded = lengths.map(round);
  const excess = Math.round((sum(rounded, Number) - round(sum(lengths, Number))) / pixel);
  const byError = [...rounded.keys()].sort((a, b) => rounded[a] - lengths[a] - (rounded[b] - lengths[b]));
  for (const i of excess > 0 ? byError.slice(-excess) : byError.slice(0, -excess))
    rounded[i] -= Math.sign(excess) * pixel;
  return rounded;
}
