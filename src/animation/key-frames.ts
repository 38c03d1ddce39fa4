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
import { type Arithmetic, fixed, type Interpolate } from './arithmetic.js';
import type { Curve } from './easing.js';
import { usesShortestPath } from './from-to-animation.js';
import { resolveKeyTimes } from './key-times.js';
import type { Course } from './row-values.js';
import { KeyTime, TimeSpan } from './times.js';
import { Track } from './track.js';

/** A value, when it is reached, and how. */
export abstract class KeyFrame extends declareClass(
  'KeyFrame',
  DependencyObject,
  { keyTime: property(KeyTime, 'Uniform') },
  { abstract: true, affects: 'nothing' },
) {
  declare value: unknown;

  /** How the value comes from the key before. Undefined if it jumps. */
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

/** What the class for each type of value declares. Those that can only jump have nothing to add up. */
interface KeyFrameSettings {
  readonly keyFrames: Collection<KeyFrame>;
  readonly isAdditive?: boolean;
  readonly isCumulative?: boolean;
}

interface Key {
  readonly time: number;
  readonly value: unknown;
  /** Why the property cannot take the value. As in WPF, that matters only once it is approached. */
  readonly fault: InputError | undefined;
  readonly curve: Curve | undefined;
  readonly useShortestPath: boolean;
  readonly interpolate: Interpolate<unknown> | undefined;
}

function latestKeyTime(frames: readonly KeyFrame[]): number {
  let latest = -1;
  for (const { keyTime } of frames)
    if (keyTime.value instanceof TimeSpan) latest = Math.max(latest, keyTime.value.ticks);
  return latest < 0 ? TICKS_PER_SECOND : latest;
}

/** An object key frame's value has no type until it meets its property. */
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
  const useShortestPath = usesShortestPath(frame);
  let value: unknown;
  let fault: InputError | undefined;
  try {
    value = fixed(valueFor(frame, property));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fault = error.at(frame.location);
  }
  return {
    time,
    value,
    fault,
    curve,
    useShortestPath,
    interpolate: curve && arithmetic?.interpolator(useShortestPath),
  };
}

class KeyFrameTrack extends Track {
  /** By time. */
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
    super(animation, property, latestKeyTime(frames), frames.length + 1);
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

  protected courseFrom(origin: unknown): Course<unknown> | undefined {
    const { keys, arithmetic, isAdditive } = this;
    const last = keys.at(-1);
    if (!last || !arithmetic?.isUsable(origin)) return undefined;
    if (keys.some(({ fault, value }) => fault ?? !arithmetic.isUsable(value))) return undefined;
    const first = { time: 0, value: isAdditive ? arithmetic.zero : origin };
    const segments = [...keys, { ...last, curve: undefined }].map(
      ({ value: to, curve, useShortestPath }, i) => {
        const { time: start, value: from } = i === 0 ? first : keys[i - 1];
        return { start, from, to, curve, useShortestPath };
      },
    );
    return {
      segments,
      offset: isAdditive ? origin : undefined,
      perRepeat: this.isCumulative ? last.value : undefined,
    };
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
    const [from, start] = previous ? [previous.value, previous.time] : [origin, 0];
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
