import { Rect } from '../../math/index.js';
import { RotateTransform } from '../../brushes/transforms.js';
import { CombinedGeometry } from '../../brushes/drawing/combined-geometry.js';
import { RectangleGeometry } from '../../brushes/drawing/geometry.js';
import { Binding } from '../../properties/binding/binding.js';
import { setBinding } from '../../properties/binding/operations.js';
import {
  anything,
  boolean,
  declareClass,
  enumeration,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { Border } from '../core/border.js';
import { ContentControl } from '../core/content-control.js';
import { ColumnDefinition, RowDefinition } from '../core/grid-definitions.js';
import { Grid } from '../core/grid.js';
import type { UIElement } from '../core/ui-element.js';
import { DockPanel } from '../panels/dock-panel.js';
import { StackPanel } from '../panels/stack-panel.js';
import { Ellipse, Path } from '../../ui/shapes/index.js';
import { optionalDataTemplate } from '../styles/data-template.js';
import { ToggleButton } from './buttons.js';
import { caption, presenter } from './content-presenter.js';
import { ItemsControl } from './items-control.js';
import { applyTheme, colors, contentPlace, frame, greyed, ownLook, part, STRETCHED } from './look.js';

const headerProperties = () => ({
  header: property(anything, null),
  headerTemplate: property(optionalDataTemplate, null, { link: 'none' }),
  headerStringFormat: property(nullable(string), null),
});

/** The base of controls with a header and items. */
export class HeaderedItemsControl extends declareClass(
  'HeaderedItemsControl',
  ItemsControl,
  headerProperties(),
  { affects: 'layout' },
) {}

/** The base of controls with a header and content. */
export class HeaderedContentControl extends declareClass(
  'HeaderedContentControl',
  ContentControl,
  headerProperties(),
  { affects: 'layout' },
) {
  protected override createDefaultLook(): UIElement {
    const children = ['Header', 'Content'].map((source) => presenter(this, () => ({}), source));
    return part(this, new StackPanel({ children }));
  }
}

/** Content in a frame, with a header set into the frame's top. */
export class GroupBox extends declareClass('GroupBox', HeaderedContentControl, {}) {
  protected readonly theme = applyTheme(this, () => ({ borderBrush: '#D5DFE5', borderThickness: 1 }));

  protected override createDefaultLook(): UIElement {
    const framed = { row: 1, rowSpan: 3, columnSpan: 4 };
    const header = caption(this, () => ({ margin: '3,1,3,0', rowSpan: 2, column: 1 }), 'Header');
    const line = (child: UIElement | null, cornerRadius: number, white: boolean) =>
      frame(this, child, () => ({ background: null, cornerRadius, ...(white && { borderBrush: 'White' }) }));
    const lines = new Border({ child: line(line(line(null, 2, true), 3, false), 4, true) });
    part(this, lines, (_, see) => {
      const { actualWidth, actualHeight } = see(lines);
      const [whole, gap] = [
        new Rect(0, 0, actualWidth, actualHeight),
        new Rect(7, 0, see(header).actualWidth + 6, actualHeight / 2),
      ];
      return {
        ...framed,
        clip: new CombinedGeometry({
          geometryCombineMode: 'Exclude',
          geometry1: new RectangleGeometry(whole),
          geometry2: new RectangleGeometry(gap),
        }),
      };
    });
    const children = [
      frame(this, null, () => ({ ...framed, cornerRadius: 4, borderBrush: 'Transparent' })),
      lines,
      header,
      presenter(this, (state) => ({ margin: state.padding, row: 2, column: 1, columnSpan: 2 })),
    ];
    const columnDefinitions = ['6', 'Auto', '*', '6'].map((width) => new ColumnDefinition(width));
    const rowDefinitions = ['Auto', 'Auto', '*', '6'].map((height) => new RowDefinition(height));
    return part(this, new Grid({ columnDefinitions, rowDefinitions, children }));
  }
}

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
      ...contentPlace(state),
      visibility: state.isExpanded ? 'Visible' : 'Collapsed',
    }));
    return frame(this, part(this, new DockPanel({ children: [toggle, content] })), () => ({
      cornerRadius: 3,
    }));
  }

  private createHeaderLook(toggle: ToggleButton): UIElement {
    const isLevel = ({ expandDirection }: Expander) => expandDirection === 'Down' || expandDirection === 'Up';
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
      dock: isLevel(state) ? 'Left' : 'Top',
      layoutTransform: new RotateTransform(EXPANSIONS[state.expandDirection].angle),
    }));
    const header = caption(
      this,
      (state) =>
        isLevel(state)
          ? { margin: '4,0,0,0', horizontalAlignment: 'Left', verticalAlignment: 'Center' }
          : { margin: '0,4,0,0', horizontalAlignment: 'Center', verticalAlignment: 'Top' },
      'Header',
    );
    return part(this, new DockPanel({ background: 'Transparent', children: [sign, header] }), (state) => ({
      margin: state.padding,
    }));
  }
}
