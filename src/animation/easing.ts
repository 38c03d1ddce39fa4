import { clamp } from '../math/scalars.js';
import { declareClass, DependencyObject, double, enumeration, int32, property } from '../properties/index.js';

/** Maps linear progress, from 0 to 1, to eased progress, which may overshoot. */
export type Curve = (progress: number) => number;

export const linear: Curve = (progress) => progress;

/** At which end an easing function is slow. */
export const EasingMode = enumeration('EasingMode', ['EaseIn', 'EaseOut', 'EaseInOut']);

/** The base of easing functions. A subclass gives the curve for EaseIn, and the other modes mirror it. */
export abstract class EasingFunctionBase extends declareClass(
  'EasingFunctionBase',
  DependencyObject,
  { easingMode: property(EasingMode, 'EaseOut') },
  { abstract: true, affects: 'nothing' },
) {
  /** Returns the EaseIn curve. The curve must not change when the properties later do. */
  protected abstract easeInCurve(): Curve;

  /** Returns the curve for the current property values. */
  toCurve(): Curve {
    const easeIn = this.easeInCurve();
    if (this.easingMode === 'EaseIn') return easeIn;
    if (this.easingMode === 'EaseOut') return (p) => 1 - easeIn(1 - p);
    return (p) => (p < 0.5 ? easeIn(2 * p) / 2 : 1 - easeIn(2 - 2 * p) / 2);
  }

  ease(progress: number): number {
    return this.toCurve()(progress);
  }
}

function exponential(exponent: number): Curve {
  const range = Math.expm1(exponent);
  return range === 0 ? linear : (p) => Math.expm1(exponent * p) / range;
}

/** Progress squared. */
export class QuadraticEase extends declareClass('QuadraticEase', EasingFunctionBase, {}) {
  protected easeInCurve(): Curve {
    return (p) => p * p;
  }
}

/** Progress cubed. */
export class CubicEase extends declareClass('CubicEase', EasingFunctionBase, {}) {
  protected easeInCurve(): Curve {
    return (p) => p * p * p;
  }
}

/** Progress to the fourth power. */
export class QuarticEase extends declareClass('QuarticEase', EasingFunctionBase, {}) {
  protected easeInCurve(): Curve {
    return (p) => p * p * p * p;
  }
}

/** Progress to the fifth power. */
export class QuinticEase extends declareClass('QuinticEase', EasingFunctionBase, {}) {
  protected easeInCurve(): Curve {
    return (p) => p * p * p * p * p;
  }
}

/** Progress to any power. */
export class PowerEase extends declareClass('PowerEase', EasingFunctionBase, { power: property(double, 2) }) {
  protected easeInCurve(): Curve {
    const power = Math.max(0, this.power);
    return (p) => p ** power;
  }
}

/** Follows a quarter of a sine wave. */
export class SineEase extends declareClass('SineEase', EasingFunctionBase, {}) {
  protected easeInCurve(): Curve {
    return (p) => 1 - Math.sin((Math.PI / 2) * (1 - p));
  }
}

/** Follows a quarter of a circle. */
export class CircleEase extends declareClass('CircleEase', EasingFunctionBase, {}) {
  protected easeInCurve(): Curve {
    return (p) => 1 - Math.sqrt(clamp(1 - p * p, 0, 1));
  }
}

/** Moves back a little before it moves forwards. */
export class BackEase extends declareClass('BackEase', EasingFunctionBase, {
  amplitude: property(double, 1),
}) {
  protected easeInCurve(): Curve {
    const amplitude = Math.max(0, this.amplitude);
    return (p) => p * p * p - amplitude * p * Math.sin(Math.PI * p);
  }
}

/** Grows exponentially, more steeply the larger `exponent` is. */
export class ExponentialEase extends declareClass('ExponentialEase', EasingFunctionBase, {
  exponent: property(double, 2),
}) {
  protected easeInCurve(): Curve {
    return exponential(this.exponent);
  }
}

/** Swings like a spring. */
export class ElasticEase extends declareClass('ElasticEase', EasingFunctionBase, {
  oscillations: property(int32, 3),
  springiness: property(double, 3),
}) {
  protected easeInCurve(): Curve {
    const swing = exponential(Math.max(0, this.springiness));
    const angle = 2 * Math.PI * Math.max(0, this.oscillations) + Math.PI / 2;
    return (p) => swing(p) * Math.sin(angle * p);
  }
}

/** Parabolic arches, each `bounciness` times as wide and high as the one before. The last ends at its peak. */
export class BounceEase extends declareClass('BounceEase', EasingFunctionBase, {
  bounces: property(int32, 3),
  bounciness: property(double, 2),
}) {
  protected easeInCurve(): Curve {
    const bounces = Math.max(0, this.bounces);
    const growth = this.bounciness > 1 ? this.bounciness : 1.001;
    const lastWidth = growth ** bounces;
    const length = (lastWidth - 1) / (growth - 1) + lastWidth / 2;
    return (p) => {
      const at = p * length;
      const width = growth ** Math.floor(Math.log1p(at * (growth - 1)) / Math.log(growth));
      const across = (at - (width - 1) / (growth - 1)) / width;
      return (width / lastWidth) * 4 * across * (1 - across);
    };
  }
}
