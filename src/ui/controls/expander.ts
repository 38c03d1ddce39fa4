import { RotateTransform } from '../../paint/brushes/transforms.js';
import { Binding } from '../../properties/binding/binding.js';
import { setBinding } from '../../properties/binding/operations.js';
import { boolean, declareClass, enumeration, property } from '../../properties/index.js';
import { Grid } from '../core/grid.js';
import type { UIElement } from '../core/ui-element.js';
import { DockPanel } from '../panels/dock-panel.js';
import { Ellipse, Path } from '../../ui/shapes/index.js';
import { ToggleButton } from './buttons.js';
import { caption, presenter } from './content-presenter.js';
import {
  applyTheme,
  colors,
  contentPlacement,
  borderPart,
  greyed,
  ownLook,
  part,
  shownIf,
  STRETCHED,
} from './look.js';
import { HeaderedContentControl } from './headered.js';

/** For each direction: the side that the header takes, and how far its arrow is turned. */
const EXPANSIONS = {
  Down: { dock: 'Top', angle: 0 },
  Up: { dock: 'Bottom', angle: 180 },
  Left: { dock: 'Right', angle: 90 },
  Right: { dock: 'Left', angle: -90 },
};

/** A header that shows or hides the content. */
export class Expander extends declareClass(
  'Expander',
  HeaderedContentControl,
  {
    isExpanded: property(boolean, false, { twoWay: true }),
    expandDirection: property(enumeration('ExpandDirection', ['Down', 'Up', 'Left', 'Right']), 'Down'),
  },
  { affects: 'layout' },
) {
  protected readonly theme = applyTheme(
    this,
    () => ({
      ...colors('Transparent', 'Transparent'),
      ...STRETCHED,
      foreground: 'Black',
      borderThickness: 1,
    }),
    greyed,
  );

  protected override createDefaultLook(): UIElement {
    const toggle = part(
      this,
      new ToggleButton(ownLook((own: ToggleButton) => this.createHeaderLook(own))),
      (state) => ({
        margin: 1,
        foreground: state.foreground,
        dock: EXPANSIONS[state.expandDirection].dock,
      }),
    );
    setBinding(toggle, 'isChecked', new Binding({ source: this, path: 'IsExpanded' }));
    const content = presenter(this, (state) => ({
      ...contentPlacement(state),
      ...shownIf(state.isExpanded),
    }));
    return borderPart(this, part(this, new DockPanel({ children: [toggle, content] })), () => ({
      cornerRadius: 3,
    }));
  }

  private createHeaderLook(toggle: ToggleButton): UIElement {
    const isHeaderHorizontal = ({ expandDirection }: Expander) =>
      expandDirection === 'Down' || expandDirection === 'Up';
    const circle = part(toggle, new Ellipse({ width: 19, height: 19 }), (state) => {
      if (!state.isEnabled) return { fill: '#E6E6E6', stroke: '#BCBCBC' };
      return state.isMouseOver
        ? { fill: '#F3F9FF', stroke: '#5593FF' }
        : { fill: 'White', stroke: '#333333' };
    });
    const centred = { horizontalAlignment: 'Center', verticalAlignment: 'Center' } as const;
    const arrow = part(toggle, new Path({ ...centred, strokeThickness: 2 }), (state) => ({
      data: state.isChecked ? 'M1,4.5 L4.5,1 8,4.5' : 'M1,1.5 L4.5,5 8,1.5',
      stroke: state.isEnabled ? '#333333' : '#707070',
    }));
    const sign = part(this, new Grid({ children: [circle, arrow] }), (state) => ({
      dock: isHeaderHorizontal(state) ? 'Left' : 'Top',
      layoutTransform: new RotateTransform(EXPANSIONS[state.expandDirection].angle),
    }));
    const header = caption(
      this,
      (state) =>
        isHeaderHorizontal(state)
          ? { margin: '4,0,0,0', horizontalAlignment: 'Left', verticalAlignment: 'Center' }
          : { margin: '0,4,0,0', horizontalAlignment: 'Center', verticalAlignment: 'Top' },
      'Header',
    );
    return part(this, new DockPanel({ background: 'Transparent', children: [sign, header] }), (state) => ({
      margin: state.padding,
    }));
  }
}
