import { boolean, declareClass, instanceOf, nullable, type Property, property } from '../properties/index.js';
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import { AnimationTimeline } from './animation-timeline.js';
import { type Arithmetic, snapshotOf, type Interpolate } from './arithmetic.js';
import { type Curve, EasingFunctionBase, linear } from './easing.js';
import { Track } from './clock.js';

export const optionalEasing = nullable(instanceOf(EasingFunctionBase));

/** The properties of every animation whose values can be added up. */
export function additiveProperties(): Record<
  'isAdditive' | 'isCumulative',
  Property<boolean, boolean | string>
> {
  return {
    /** Adds the animation's values to the value that it takes over. */
    isAdditive: property(boolean, false),
    /** Each repetition carries on from where the last one ended. */
    isCumulative: property(boolean, false),
  };
}

/** Animates from one value to another. An end that is not given is the property's own value. */
export abstract class FromToAnimation extends declareClass(
  'FromToAnimation',
  AnimationTimeline,
  { ...additiveProperties(), easingFunction: property(optionalEasing, null) },
  { abstract: true, affects: 'nothing' },
) {
  declare from: unknown;
  declare to: unknown;
  /** The amount to add to the starting value. It is ignored if `to` is set. */
  declare by: unknown;

  /** WPF's constructors may leave out the first value: (to, duration) or (to, duration, fillBehavior). */
  constructor(...args: unknown[]) {
    const lacksFrom = args.length === 2 || args[2] === 'HoldEnd' || args[2] === 'Stop';
    super(...((lacksFrom ? [undefined, ...args] : args) as []));
  }

  protected makeTrack(): Track {
    return new FromToTrack(this, this.animated.arithmetic as Arithmetic);
  }
}

/** Whether to interpolate along the shorter arc. Only quaternion animations and key frames can turn this off. */
export function usesShortestPath(owner: object): boolean {
  return !('useShortestPath' in owner) || owner.useShortestPath === true;
}

class FromToTrack extends Track {
  /** Null for the property's own value. */
  private readonly from: unknown;
  private readonly to: unknown;
  private readonly interpolate: Interpolate<unknown>;
  private readonly curve: Curve;
  private readonly addsOrigin: boolean;
  private readonly isCumulative: boolean;
  /** The last values that passed `checkUsable`. They seldom change, so the check is seldom repeated. */
  private checkedOrigin: unknown = undefined;
  private checkedBase: unknown = undefined;

  constructor(
    animation: FromToAnimation,
    private readonly arithmetic: Arithmetic,
  ) {
    super(animation, TICKS_PER_SECOND);
    const [from, to, by] = [animation.from, animation.to, animation.by].map(snapshotOf);
    const onlyBy = from === null && to === null && by !== null;
    this.from = onlyBy ? arithmetic.zero : from;
    this.to = to ?? (by === null || onlyBy ? by : arithmetic.add(from, by));
    this.addsOrigin = onlyBy || (animation.isAdditive && from !== null && this.to !== null);
    this.isCumulative = animation.isCumulative;
    this.interpolate = arithmetic.interpolator(usesShortestPath(animation));
    this.curve = animation.easingFunction?.toCurve() ?? linear;
  }

  valueFrom(origin: unknown, base: unknown): unknown {
    const { arithmetic, curve, progress } = this;
    if ((this.from === null || this.addsOrigin) && origin !== this.checkedOrigin) {
      this.checkUsable(origin, arithmetic, 'Give it a From');
      this.checkedOrigin = origin;
    }
    if (this.to === null && base !== this.checkedBase) {
      this.checkUsable(base, arithmetic, 'Give it a To');
      this.checkedBase = base;
    }
    const from = this.from ?? origin;
    const to = this.to ?? base;
    let value = this.interpolate(from, to, curve(progress));
    if (this.isCumulative && this.repeats > 0)
      value = arithmetic.add(arithmetic.scale(arithmetic.subtract(to, from), this.repeats), value);
    return this.addsOrigin ? arithmetic.add(origin, value) : value;
  }
}
