import { declareClass, double, property } from '../../properties/index.js';
import { Border } from '../core/border.js';
import { ColumnDefinition, RowDefinition } from '../core/grid-definitions.js';
import { Grid } from '../core/grid.js';
import { orientation } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import { Path } from '../../ui/shapes/index.js';
import { RepeatButton } from './buttons.js';
import { applyTheme, colors, borderPart, ownLook, part, type Values } from './look.js';
import { RangeBase } from './range-base.js';
import { plainTrack, Thumb } from './track.js';

export const SCROLL_BAR_THICKNESS = 17;

/** The chevrons at the start and at the end. */
const ARROWS = {
  Vertical: ['M0,3.5 L3.5,0 7,3.5 V5.5 L3.5,2 0,5.5 Z', 'M0,0 L3.5,3.5 7,0 V2 L3.5,5.5 0,2 Z'],
  Horizontal: ['M3.2,0 L0,3.5 3.2,7 H5 L1.8,3.5 5,0 Z', 'M0,0 L3.2,3.5 0,7 H1.8 L5,3.5 1.8,0 Z'],
};

/** A thumb on a track, with a button at each end. */
export class ScrollBar extends declareClass(
  'ScrollBar',
  RangeBase,
  {
    orientation: property(orientation, 'Vertical'),
    /** How much content is in view, in the units of Value. This sets the length of the thumb. */
    viewportSize: property(double, 0),
  },
  { affects: 'layout' },
) {
  protected readonly theme = applyTheme(this, (state) => ({
    ...colors('#F0F0F0', '#F0F0F0'),
    ...(state.orientation === 'Vertical'
      ? { width: SCROLL_BAR_THICKNESS, minWidth: SCROLL_BAR_THICKNESS, borderThickness: '1,0' }
      : { height: SCROLL_BAR_THICKNESS, minHeight: SCROLL_BAR_THICKNESS, borderThickness: '0,1' }),
  }));

  protected override createDefaultLook(): UIElement {
    const thumbLook = (thumb: Thumb) =>
      part(thumb, new Border(), (state) => ({
        background: state.isDragging ? '#606060' : state.isMouseOver ? '#A6A6A6' : '#CDCDCD',
      }));
    const track = part(this, plainTrack(new Thumb(ownLook(thumbLook))), (state) => ({
      ...placeAt(1, state),
      isDirectionReversed: state.orientation === 'Vertical',
    }));
    const children = [
      borderPart(this, null, (state) => placeAt(1, state)),
      this.createArrow(0),
      track,
      this.createArrow(1),
    ];
    // The buttons grow until they are square, and the track takes the remaining room.
    const limits = [SCROLL_BAR_THICKNESS, Infinity, SCROLL_BAR_THICKNESS];
    const share = (limit: number) => (limit === Infinity ? '0.00001*' : '*');
    return part(this, new Grid({ children, snapsToDevicePixels: true }), (state) =>
      state.orientation === 'Vertical'
        ? {
            rowDefinitions: limits.map(
              (maxHeight) => new RowDefinition({ height: share(maxHeight), maxHeight }),
            ),
          }
        : {
            columnDefinitions: limits.map(
              (maxWidth) => new ColumnDefinition({ width: share(maxWidth), maxWidth }),
            ),
          },
    );
  }

  private createArrow(end: 0 | 1): RepeatButton {
    const look = (button: RepeatButton): UIElement => {
      const arrow = part(button, new Path({ stretch: 'Uniform' }), (state, tracked) => {
        const bar = tracked(this);
        return {
          data: ARROWS[bar.orientation][end],
          margin: bar.orientation === 'Vertical' ? '5,6,5,5' : 5,
          fill: !state.isEnabled
            ? '#BFBFBF'
            : state.isPressed
              ? 'White'
              : state.isMouseOver
                ? 'Black'
                : '#606060',
          opacity: bar.isMouseOver ? 1 : 0.56,
        };
      });
      return part(button, new Border({ child: arrow }), (state) => ({
        background: state.isPressed ? '#606060' : state.isMouseOver ? '#DADADA' : '#F0F0F0',
      }));
    };
    return part(this, new RepeatButton(ownLook(look)), (state) => placeAt(2 * end, state));
  }
}

function placeAt(position: number, bar: ScrollBar): Values {
  return bar.orientation === 'Vertical' ? { row: position } : { column: position };
}
