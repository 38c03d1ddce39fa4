import { Rect } from '../../math/index.js';
import { CombinedGeometry } from '../../paint/drawing/combined-geometry.js';
import { RectangleGeometry } from '../../paint/drawing/geometry.js';
import { declareClass } from '../../properties/index.js';
import { Border } from '../core/border.js';
import { ColumnDefinition, RowDefinition } from '../core/grid-definitions.js';
import { Grid } from '../core/grid.js';
import type { UIElement } from '../core/ui-element.js';
import { caption, presenter } from './content-presenter.js';
import { applyTheme, borderPart, part } from './look.js';
import { HeaderedContentControl } from './headered.js';

/** Content in a frame, with a header set into the frame's top. */
export class GroupBox extends declareClass('GroupBox', HeaderedContentControl, {}) {
  protected readonly theme = applyTheme(this, () => ({ borderBrush: '#D5DFE5', borderThickness: 1 }));

  protected override createDefaultLook(): UIElement {
    const framed = { row: 1, rowSpan: 3, columnSpan: 4 };
    const header = caption(this, () => ({ margin: '3,1,3,0', rowSpan: 2, column: 1 }), 'Header');
    const line = (child: UIElement | null, cornerRadius: number, white: boolean) =>
      borderPart(this, child, () => ({
        background: null,
        cornerRadius,
        ...(white && { borderBrush: 'White' }),
      }));
    const lines = new Border({ child: line(line(line(null, 2, true), 3, false), 4, true) });
    part(this, lines, (_, tracked) => {
      const { actualWidth, actualHeight } = tracked(lines);
      const [whole, gap] = [
        new Rect(0, 0, actualWidth, actualHeight),
        new Rect(7, 0, tracked(header).actualWidth + 6, actualHeight / 2),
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
      borderPart(this, null, () => ({ ...framed, cornerRadius: 4, borderBrush: 'Transparent' })),
      lines,
      header,
      presenter(this, (state) => ({ margin: state.padding, row: 2, column: 1, columnSpan: 2 })),
    ];
    const columnDefinitions = ['6', 'Auto', '*', '6'].map((width) => new ColumnDefinition(width));
    const rowDefinitions = ['Auto', 'Auto', '*', '6'].map((height) => new RowDefinition(height));
    return part(this, new Grid({ columnDefinitions, rowDefinitions, children }));
  }
}
