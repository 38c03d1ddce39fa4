import { optionalBrush } from '../../paint/brushes/brush.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  double,
  DoubleCollection,
  enumeration,
  property,
} from '../../properties/index.js';
import { FrameworkElement } from '../core/framework-element.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillRect } from '../../paint/painter/fill.js';
import { Axis } from '../panels/axis.js';
import { followRangeControl } from './track.js';

const MAX_TICKS = 16_384;

/** The marks along a slider. */
export class TickBar extends declareClass('TickBar', FrameworkElement, {
  fill: property(optionalBrush, null),
  placement: property(enumeration('TickBarPlacement', ['Left', 'Top', 'Right', 'Bottom']), 'Top'),
  minimum: property(double, 0),
  maximum: property(double, 100),
  tickFrequency: property(double, 1),
  ticks: collectionProperty(DoubleCollection, { link: 'shows' }),
  isDirectionReversed: property(boolean, false),
  /** The thumb's length, half of which is left at each end. */
  reservedSpace: property(double, 11),
}) {
  protected readonly follower = followRangeControl(this, [
    'minimum',
    'maximum',
    'tickFrequency',
    'ticks',
    'isDirectionReversed',
  ]);

  override onRender(context: DrawingContext): void {
    const { placement, reservedSpace, renderSize } = this;
    const isVertical = placement === 'Left' || placement === 'Right';
    const axis = Axis[isVertical ? 'Vertical' : 'Horizontal'];
    const [length, across] = [axis.along(renderSize) - reservedSpace, axis.across(renderSize)];
    if (!(length > 0)) return;
    const mark = (fraction: number, size: number): void => {
      const at =
        reservedSpace / 2 + length * (isVertical === this.isDirectionReversed ? fraction : 1 - fraction);
      const side = placement === 'Left' || placement === 'Top' ? across - size : 0;
      fillRect(context, this.fill, axis.rect(at - 0.5, side, 1, size), this.snapsToDevicePixels);
    };
    mark(0, across);
    mark(1, across);
    for (const fraction of this.innerFractions(length)) mark(fraction, across * 0.75);
  }

  private innerFractions(length: number): number[] {
    const { minimum, maximum, ticks, tickFrequency } = this;
    const range = maximum - minimum;
    if (ticks.count > 0)
      return [...ticks]
        .map((tick) => (tick - minimum) / range)
        .filter((fraction) => fraction > 0 && fraction < 1);
    if (!(tickFrequency > 0 && range > 0)) return [];
    const step = Math.max(tickFrequency / range, 1 / Math.min(length, MAX_TICKS));
    return Array.from({ length: Math.ceil(1 / step - 1e-9) - 1 }, (_, i) => (i + 1) * step);
  }
}
