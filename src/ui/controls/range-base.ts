import { clamp } from '../../math/scalars.js';
import { declareClass, double, property } from '../../properties/index.js';
import { raiseEvent } from '../../properties/routed-events.js';
import { Control } from '../core/control.js';
import { restricted } from '../core/layout-values.js';

const finite = restricted(double, Number.isFinite, 'a finite number');
const step = restricted(double, (value) => value >= 0 && value < Infinity, 'a step of 0 or more');

/**
 * The base of controls with a value between a minimum and a maximum. As in WPF, a value outside the range is
 * remembered, and comes back if the range grows. The control raises ValueChanged.
 */
export abstract class RangeBase extends declareClass(
  'RangeBase',
  Control,
  {
    minimum: property(finite, 0),
    maximum: property(finite, 1),
    value: property(finite, 0, { twoWay: true }),
    smallChange: property(step, 0.1),
    largeChange: property(step, 1),
  },
  { abstract: true, affects: 'layout' },
) {
  protected readonly stopRaisingEvents = this.keepInRange();

  protected get defaultMaximum(): number {
    return 1;
  }

  private keepInRange(): () => void {
    const { properties } = RangeBase;
    const [minimum, maximum, value] = [properties.minimum, properties.maximum, properties.value].map((own) =>
      this.cell(own),
    );
    maximum.coerce = (given = this.defaultMaximum) => Math.max(given, this.minimum);
    value.coerce = (given = 0) => clamp(given, this.minimum, this.maximum);
    maximum.observe(() => value.refresh());
    const refresh = (): void => {
      maximum.refresh();
      value.refresh();
    };
    minimum.observe(refresh);
    refresh();
    let newValue = this.value;
    return value.observe(() => {
      const oldValue = newValue;
      newValue = this.value;
      if (oldValue !== newValue) raiseEvent(this, 'ValueChanged', { oldValue, newValue });
    });
  }
}

/** The position of a value in its range, from 0 to 1. An empty range gives 1. */
export function fractionOf({
  minimum,
  maximum,
  value,
}: Pick<RangeBase, 'minimum' | 'maximum' | 'value'>): number {
  return maximum > minimum ? clamp((value - minimum) / (maximum - minimum), 0, 1) : 1;
}
