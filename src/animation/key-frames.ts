import { InputError, quote, withArticle } from '../diagnostics/input-error.js';
import {
  type Collection,
  declareClass,
  DependencyObject,
  type Property,
  property,
} from '../properties/index.js';
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import { AnimationTimeline } from './animation-timeline.js';
import { type Arithmetic, snapshotOf, type Interpolate } from './arithmetic.js';
import type { Curve } from './easing.js';
import { usesShortestPath } from './from-to-animation.js';
import { KeyTime, TimeSpan } from './times.js';
import { Track } from './clock.js';

const TICKS_PER_MILLISECOND = 1e4;

/** The base of key frames: a value, the time at which it is reached, and how it is approached. */
export abstract class KeyFrame extends declareClass(
  'KeyFrame',
  DependencyObject,
  { keyTime: property(KeyTime, 'Uniform') },
  { abstract: true, affects: 'nothing' },
) {
  declare value: unknown;

  /** The curve along which the value is approached from the previous key. It is undefined if the value jumps. */
  approach(): Curve | undefined {
    return undefined;
  }
}

/** Passes through the values of its key frames. */
export abstract class KeyFrameAnimation extends declareClass(
  'KeyFrameAnimation',
  AnimationTimeline,
  {},
  { abstract: true },
) {
  protected makeTrack(property: Property): Track {
    const { keyFrames, isAdditive, isCumulative } = this as unknown as KeyFrameSettings;
    return new KeyFrameTrack(
      this,
      { keyFrames, isAdditive, isCumulative },
      this.animated.arithmetic,
      property,
    );
  }
}

/** The properties that each concrete class declares. Types that cannot be interpolated lack the last two. */
interface KeyFrameSettings {
  readonly keyFrames: Collection<KeyFrame>;
  readonly isAdditive?: boolean;
  readonly isCumulative?: boolean;
}

interface Key {
  readonly time: number;
  readonly value: unknown;
  /**
   * Why the property cannot take the value. As in WPF, the error is thrown only when the animation reaches this key.
   */
  readonly fault: InputError | undefined;
  readonly curve: Curve | undefined;
  readonly interpolate: Interpolate<unknown> | undefined;
}

function latestKeyTime(frames: readonly KeyFrame[]): number {
  let latest = -1;
  for (const { keyTime } of frames)
    if (keyTime.value instanceof TimeSpan) latest = Math.max(latest, keyTime.value.ticks);
  return latest < 0 ? TICKS_PER_SECOND : latest;
}

/** Converts a key frame's value to the property's type. An object key frame's value has no type until then. */
function valueFor(frame: KeyFrame, property: Property): unknown {
  const value = property.convert(frame.value);
  if (!frame.location || typeof frame.value !== 'string' || value === frame.value) return value;
  const { typeName } = property.type;
  throw new InputError(
    `${property.xamlName} takes ${withArticle(typeName)}, not the text ${quote(frame.value)}`,
    {
      wayOut: `Write the value as an element in <${frame.typeName}.Value>, or with x:Static or StaticResource.`,
    },
  );
}

function keyOf(frame: KeyFrame, time: number, arithmetic: Arithmetic | undefined, property: Property): Key {
  const curve = frame.approach();
  let value: unknown;
  let fault: InputError | undefined;
  try {
    value = snapshotOf(valueFor(frame, property));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fault = error.at(frame.location);
  }
  return {
    time,
    value,
    fault,
    curve,
    interpolate: curve && arithmetic?.interpolator(usesShortestPath(frame)),
  };
}

class KeyFrameTrack extends Track {
  /** Sorted by time. */
  private readonly keys: readonly Key[];
  private readonly isAdditive: boolean;
  private readonly isCumulative: boolean;
  private checkedOrigin: unknown = undefined;

  constructor(
    animation: KeyFrameAnimation,
    { keyFrames: { items: frames }, isAdditive = false, isCumulative = false }: KeyFrameSettings,
    private readonly arithmetic: Arithmetic | undefined,
    property: Property,
  ) {
    super(animation, latestKeyTime(frames));
    this.isAdditive = isAdditive;
    this.isCumulative = isCumulative;
    const times = resolveKeyTimes(
      frames.map((frame) => frame.keyTime),
      this.duration < Infinity ? this.duration : latestKeyTime(frames),
      (index) => arithmetic?.distance(frames[index - 1].value, frames[index].value) ?? 1,
    );
    this.keys = frames
      .map((frame, i) => keyOf(frame, times[i], arithmetic, property))
      .sort((a, b) => a.time - b.time);
  }

  valueFrom(origin: unknown, base: unknown): unknown {
    const { keys, arithmetic } = this;
    if (keys.length === 0) return base;
    let value = this.valueWithinPass(this.isAdditive ? arithmetic?.zero : origin);
    if (!arithmetic) return value;
    if (this.isCumulative && this.repeats > 0)
      value = arithmetic.add(value, arithmetic.scale(keys[keys.length - 1].value, this.repeats));
    return this.isAdditive ? arithmetic.add(this.usable(origin), value) : value;
  }

  private valueWithinPass(origin: unknown): unknown {
    const { keys, time } = this;
    let reached = 0;
    for (let limit = keys.length; reached < limit;) {
      const middle = (reached + limit) >> 1;
      if (keys[middle].time <= time) reached = middle + 1;
      else limit = middle;
    }
    const previous = reached > 0 ? keys[reached - 1] : undefined;
    if (previous?.fault) throw previous.fault;
    const from = previous ? previous.value : origin;
    const start = previous ? previous.time : 0;
    if (reached === keys.length || time === start) return from;
    const { curve, interpolate, value, fault, time: end } = keys[reached];
    if (!curve || !interpolate) return from;
    if (fault) throw fault;
    return interpolate(previous ? from : this.usable(from), value, curve((time - start) / (end - start)));
  }

  private usable(origin: unknown): unknown {
    if (this.arithmetic && origin !== this.checkedOrigin) {
      this.checkUsable(origin, this.arithmetic, 'Give it a key frame at time 0');
      this.checkedOrigin = origin;
    }
    return origin;
  }
}

/** A fraction of a time. WPF multiplies in milliseconds and truncates to ticks, and the rounding is matched here. */
function shareOf(ticks: number, share: number): number {
  return Math.trunc(share * (ticks / TICKS_PER_MILLISECOND) * TICKS_PER_MILLISECOND);
}

/**
 * Calls `visit` for each run of keys that pass the test, with the indices before and after the run. `before` may be -1.
 */
function forEachRun(
  count: number,
  isInRun: (index: number) => boolean,
  visit: (before: number, after: number) => void,
): void {
  for (let before = -1, index = 0; index < count; index++) {
    if (isInRun(index)) continue;
    if (index > before + 1) visit(before, index);
    before = index;
  }
}

/**
 * Returns each key's time in ticks, in the order given. `distanceTo` says how far a key's value is from the previous
 * key's.
 */
function resolveKeyTimes(
  keyTimes: readonly KeyTime[],
  duration: number,
  distanceTo: (index: number) => number,
): number[] {
  const last = keyTimes.length - 1;
  const times = keyTimes.map(({ value }, index) => {
    if (value instanceof TimeSpan) return value.ticks;
    if (typeof value === 'number') return shareOf(duration, value);
    return index === last ? duration : index === 0 && value === 'Paced' ? 0 : NaN;
  });

  function spaceEvenly(before: number, after: number): void {
    const start = before < 0 ? 0 : times[before];
    const step = Math.trunc((times[after] - start) / (after - before));
    for (let index = before + 1; index < after; index++) times[index] = start + step * (index - before);
  }

  function spaceByDistance(before: number, after: number): void {
    let total = 0;
    const travelled = Array.from({ length: after - before }, (_, i) => (total += distanceTo(before + 1 + i)));
    if (!(total > 0 && total < Infinity)) return;
    for (let index = before + 1; index < after; index++)
      times[index] =
        times[before] + shareOf(times[after] - times[before], travelled[index - before - 1] / total);
  }

  forEachRun(times.length, (index) => Number.isNaN(times[index]), spaceEvenly);
  forEachRun(
    times.length,
    (index) => index > 0 && index < last && keyTimes[index].value === 'Paced',
    spaceByDistance,
  );
  return times;
}
