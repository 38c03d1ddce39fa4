import {
  boolean,
  collectionProperty,
  declareClass,
  double,
  DoubleCollection,
  enumeration,
  property,
} from '../../properties/index.js';
import { Border } from '../core/border.js';
import { Grid } from '../core/grid.js';
import { orientation } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import { StackPanel } from '../panels/stack-panel.js';
import { Path } from '../../ui/shapes/index.js';
import { applyTheme, colors, borderPart, ownLook, part, type Values } from './look.js';
import { RangeBase } from './range-base.js';
import { TickBar } from './tick-bar.js';
import { plainTrack, Thumb } from './track.js';

/** The outline of a thumb that points at the ticks. */
const POINTED_THUMBS: Readonly<Record<string, string | undefined>> = {
  HorizontalTopLeft: 'M0,6 L5.5,0 11,6 V18 H0 Z',
  HorizontalBottomRight: 'M0,0 H11 V12 L5.5,18 0,12 Z',
  VerticalTopLeft: 'M6,0 L0,5.5 6,11 H18 V0 Z',
  VerticalBottomRight: 'M0,0 V11 H12 L18,5.5 12,0 Z',
};

function thumbColors({ isEnabled, isDragging, isMouseOver }: Thumb): [fill: string, edge: string] {
  if (!isEnabled) return ['#F0F0F0', '#D9D9D9'];
  if (isDragging) return ['#DAECFC', '#569DE5'];
  return isMouseOver ? ['#DCECFC', '#7EB4EA'] : ['#F0F0F0', '#ACACAC'];
}

/** A thumb that is dragged to pick a number. */
export class Slider extends declareClass(
  'Slider',
  RangeBase,
  {
    orientation: property(orientation, 'Horizontal'),
    isDirectionReversed: property(boolean, false),
    tickPlacement: property(enumeration('TickPlacement', ['None', 'TopLeft', 'BottomRight', 'Both']), 'None'),
    tickFrequency: property(double, 1),
    /** The values to mark, in place of TickFrequency. */
    ticks: collectionProperty(DoubleCollection),
    /** As in WPF, snapping applies only to changes that the user makes. */
    isSnapToTickEnabled: property(boolean, false),
    isMoveToPointEnabled: property(boolean, false),
  },
  { affects: 'layout' },
) {
  // The commands that templates give to the buttons beside the thumb.
  static readonly decreaseLarge = 'DecreaseLarge';
  static readonly decreaseSmall = 'DecreaseSmall';
  static readonly increaseLarge = 'IncreaseLarge';
  static readonly increaseSmall = 'IncreaseSmall';

  protected readonly theme = applyTheme(this, () => ({
    ...colors('Transparent', 'Transparent'),
    foreground: '#E5E5E5',
    focusable: true,
  }));

  protected override get defaultMaximum(): number {
    return 10;
  }

  protected override createDefaultLook(): UIElement {
    const groove = part(this, new Border({ borderThickness: 1 }), (state) => {
      const [near, far] = ['TopLeft', 'BottomRight'].map((side) => (state.tickPlacement === side ? 2 : 0));
      const place =
        state.orientation === 'Horizontal'
          ? { height: 4, margin: `5,${near},5,${far}` }
          : { width: 4, margin: `${near},5,${far},5` };
      return { ...colors('#E7EAEA', '#D6D6D6'), ...place };
    });
    const thumb = part(this, new Thumb(ownLook((own: Thumb) => this.createThumbLook(own))), (state) =>
      state.orientation === 'Horizontal' ? { width: 11, height: 18 } : { width: 18, height: 11 },
    );
    const middle = part(this, new Grid({ children: [groove, part(this, plainTrack(thumb))] }), (state) =>
      state.orientation === 'Horizontal' ? { minHeight: state.minHeight } : { minWidth: state.minWidth },
    );
    const children = [this.createTicks('TopLeft'), middle, this.createTicks('BottomRight')];
    const rows = part(this, new StackPanel({ children }), (state) => ({
      orientation: state.orientation === 'Horizontal' ? 'Vertical' : 'Horizontal',
    }));
    return borderPart(this, rows);
  }

  private createTicks(side: 'TopLeft' | 'BottomRight'): TickBar {
    const [before, after] = side === 'TopLeft' ? [0, 2] : [2, 0];
    return part(this, new TickBar(), (state): Values => ({
      fill: state.foreground,
      visibility: state.tickPlacement === side || state.tickPlacement === 'Both' ? 'Visible' : 'Collapsed',
      ...(state.orientation === 'Horizontal'
        ? { placement: after ? 'Top' : 'Bottom', height: 4, margin: `0,${before},0,${after}` }
        : { placement: after ? 'Left' : 'Right', width: 4, margin: `${before},0,${after},0` }),
    }));
  }

  private createThumbLook(thumb: Thumb): UIElement {
    const outline = ({ orientation, tickPlacement }: Slider) => POINTED_THUMBS[orientation + tickPlacement];
    const plain = part(thumb, new Border({ borderThickness: 1 }), (state, tracked) => ({
      ...colors(...thumbColors(state)),
      visibility: outline(tracked(this)) ? 'Collapsed' : 'Visible',
    }));
    const pointed = part(thumb, new Path({ stretch: 'Fill' }), (state, tracked) => {
      const [fill, stroke] = thumbColors(state);
      return { data: outline(tracked(this)), fill, stroke };
    });
    return part(thumb, new Grid({ children: [plain, pointed] }));
  }
}
