import { callHandlers } from '../properties/routed-events.js';
import { InputError } from '../diagnostics/input-error.js';
import {
  attached,
  boolean,
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  enumeration,
  instanceOf,
  int32,
  nullable,
  property,
  string,
  type ValueType,
} from '../properties/index.js';
import { targetPath } from './target-path.js';
import { Duration, RepeatBehavior, TimeSpan } from './times.js';

/** Whether an animation's last value stays after its end. */
export const FillBehavior = enumeration('FillBehavior', ['HoldEnd', 'Stop']);

/** The type of a number that must pass a test. `allowed` describes the valid numbers for the error message. */
export function doubleWhere(
  isAllowed: (value: number) => boolean,
  allowed: string,
): ValueType<number, number | string> {
  return {
    typeName: double.typeName,
    from(input) {
      const value = double.from(input);
      if (isAllowed(value)) return value;
      throw new InputError(`${value} is out of range here`, { wayOut: `Give a number ${allowed}.` });
    },
  };
}

const fraction = doubleWhere((value) => value >= 0 && value <= 1, 'from 0 to 1');
const speed = doubleWhere((value) => value > 0 && value < Infinity, 'above 0');
const invisible = { affects: 'nothing' } as const;

/** The properties that say what a timeline animates. A timeline inherits them from its parent. */
export const targetProperties = {
  targetName: attached('Storyboard', 'targetName', property(nullable(string), null, invisible)),
  target: attached(
    'Storyboard',
    'target',
    property(nullable(instanceOf(DependencyObject)), null, { ...invisible, link: 'none' }),
  ),
  targetProperty: attached('Storyboard', 'targetProperty', property(nullable(targetPath), null, invisible)),
};

/**
 * The base of animations and storyboards. A timeline's properties are read when it begins, so begin it again after a
 * change.
 */
export abstract class Timeline extends declareClass(
  'Timeline',
  DependencyObject,
  {
    /** When the timeline begins, in its parent's time. With null it never begins. */
    beginTime: property(nullable(TimeSpan), 0),
    /** The length of one pass forwards. */
    duration: property(Duration, 'Automatic'),
    speedRatio: property(speed, 1),
    /** Follows each pass with one backwards. */
    autoReverse: property(boolean, false),
    repeatBehavior: property(RepeatBehavior, 1),
    /** Whether the last value stays after the end. */
    fillBehavior: property(FillBehavior, 'HoldEnd'),
    /** The fraction of a pass that is spent speeding up from rest. */
    accelerationRatio: property(fraction, 0),
    decelerationRatio: property(fraction, 0),
    ...targetProperties,
  },
  {
    abstract: true,
    affects: 'nothing',
    attached: {
      /** A hint to WPF. Here the caller decides when frames are made. */
      desiredFrameRate: property(nullable(int32), null, invisible),
    },
  },
) {
  private completedListeners: Set<() => void> | undefined = undefined;

  /**
   * Calls back whenever a playback that includes this timeline reaches its end. Returns a function that stops the
   * calls.
   */
  onCompleted(listener: () => void): () => void {
    const listeners = (this.completedListeners ??= new Set());
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  /** @internal */
  raiseCompleted(): void {
    for (const listener of [...(this.completedListeners ?? [])]) listener();
    callHandlers(this, { name: 'Completed', source: this, handled: false });
  }
}

export class TimelineCollection extends collectionOf('TimelineCollection', instanceOf(Timeline), 'nothing') {}

/** Plays its children together. An automatic duration lasts until the last of them ends. */
export class ParallelTimeline extends declareClass(
  'ParallelTimeline',
  Timeline,
  {
    children: collectionProperty(TimelineCollection),
    /** This property has no effect, because it applies only to media. */
    slipBehavior: property(enumeration('SlipBehavior', ['Grow', 'Slip']), 'Grow'),
  },
  { content: 'children', affects: 'nothing' },
) {}

/** Lets a storyboard that has media load, but plays no sound or video. */
export class MediaTimeline extends declareClass(
  'MediaTimeline',
  Timeline,
  { source: property(nullable(string), null) },
  { affects: 'nothing' },
) {}
