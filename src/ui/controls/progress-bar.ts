import { RotateTransform } from '../../paint/brushes/transforms.js';
import { ValueLayer } from '../../properties/cell.js';
import { boolean, declareClass, property } from '../../properties/index.js';
import { Border } from '../core/border.js';
import { FrameworkElement } from '../core/framework-element.js';
import { Grid } from '../core/grid.js';
import { orientation } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import { applyTheme, colors, borderPart, bindValues, part, partsOf } from './look.js';
import { RangeBase, fractionOf } from './range-base.js';

/** A bar that is filled as far as its value. */
export class ProgressBar extends declareClass(
  'ProgressBar',
  RangeBase,
  { orientation: property(orientation, 'Horizontal'), isIndeterminate: property(boolean, false) },
  { affects: 'layout' },
) {
  protected readonly theme = applyTheme(this, () => ({
    ...colors('#E6E6E6', '#BCBCBC'),
    foreground: '#06B025',
    borderThickness: 1,
  }));

  protected override get defaultMaximum(): number {
    return 100;
  }

  protected override onApplyTemplate(): void {
    const parts = partsOf(this);
    const [track, indicator] = ['PART_Track', 'PART_Indicator'].map((wanted) =>
      parts.find(({ name }) => name === wanted),
    );
    if (!(track instanceof FrameworkElement && indicator instanceof FrameworkElement)) return;
    bindValues(indicator, ValueLayer.local, (tracked) => ({
      width: tracked(track).actualWidth * (tracked(this).isIndeterminate ? 1 : fractionOf(tracked(this))),
    }));
  }

  protected override createDefaultLook(): UIElement {
    const track = Object.assign(borderPart(this, null), { name: 'PART_Track' });
    const indicator = part(
      this,
      new Border({ name: 'PART_Indicator', horizontalAlignment: 'Left' }),
      (state) => ({
        background: state.isIndeterminate ? null : state.foreground,
      }),
    );
    return part(this, new Grid({ children: [track, indicator] }), (state) => ({
      layoutTransform: state.orientation === 'Vertical' ? new RotateTransform(-90) : undefined,
    }));
  }
}
