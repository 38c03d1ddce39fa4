import { ValueLayer } from '../../properties/cell.js';
import { declareClass } from '../../properties/index.js';
import { Border } from '../core/border.js';
import { ContentControl } from '../core/content-control.js';
import { FrameworkElement } from '../core/framework-element.js';
import { Grid } from '../core/grid.js';
import type { Panel } from '../core/panel.js';
import { UIElement } from '../core/ui-element.js';
import { DockPanel } from '../panels/dock-panel.js';
import { StackPanel } from '../panels/stack-panel.js';
import { WrapPanel } from '../panels/wrap-panel.js';
import { Path } from '../../ui/shapes/index.js';
import { ButtonBase, isInBarProperty } from './buttons.js';
import { presenter } from './content-presenter.js';
import { HeaderedItemsControl } from './headered.js';
import { ItemsControl, ItemsPresenter } from './items-control.js';
import { Separator } from './labels.js';
import { applyTheme, borderPart, GRAY_TEXT, greyed, bindValues, part, shownIf } from './look.js';

const TOOL_BAR_BACKGROUND = '#EEF5FD';

function putInBar(element: UIElement): UIElement {
  if (!(element instanceof ButtonBase || element instanceof Separator)) return element;
  element.cell(isInBarProperty).set(ValueLayer.defaultStyle, true);
  // As in WPF, implicit styles do not apply to a button or separator in a bar.
  element.cell(FrameworkElement.properties.style).set(ValueLayer.defaultStyle, null);
  return element;
}

/** One item of a StatusBar. */
export class StatusBarItem extends declareClass('StatusBarItem', ContentControl, {}) {
  protected readonly theme = applyTheme(
    this,
    () => ({ padding: 3, background: 'Transparent', verticalContentAlignment: 'Center' }),
    greyed,
  );

  protected override createDefaultLook(): UIElement {
    return borderPart(this, presenter(this));
  }
}

/** A bar of items for the bottom of a window. */
export class StatusBar extends declareClass('StatusBar', ItemsControl, {}) {
  protected readonly theme = applyTheme(this, () => ({
    background: '#F1EDED',
    foreground: 'Black',
    fontFamily: 'Segoe UI',
    fontSize: 12,
  }));

  override createDefaultPanel(): Panel {
    return new DockPanel();
  }

  protected override containerFor(item: unknown): UIElement {
    if (item instanceof Separator) return putInBar(item);
    return item instanceof StatusBarItem ? item : new StatusBarItem();
  }
}

/** A row of flat buttons. Buttons that do not fit are cut off. */
export class ToolBar extends declareClass('ToolBar', HeaderedItemsControl, {}) {
  protected readonly theme = applyTheme(this, () => ({ background: TOOL_BAR_BACKGROUND }), greyed);

  override createDefaultPanel(): Panel {
    return new StackPanel({ orientation: 'Horizontal' });
  }

  protected override containerFor(item: unknown): UIElement {
    return item instanceof UIElement ? putInBar(item) : super.containerFor(item);
  }

  protected override createDefaultLook(): UIElement {
    const grip = part(
      this,
      new Path({ width: 7, stroke: GRAY_TEXT, strokeThickness: 2, strokeDashArray: [1, 1] }),
      (_, tracked) => ({
        data: `M4,4 V${Math.max(4, Math.min(Math.round(tracked(this).actualHeight), 200) - 8)}`,
      }),
    );
    const header = presenter(
      this,
      (state) => ({ margin: '4,0', verticalAlignment: 'Center', ...shownIf(state.header !== null) }),
      'Header',
    );
    const items = part(this, new ItemsPresenter({ margin: [0, 1, 2, 2] }));
    const row = part(this, new DockPanel({ children: [grip, header, items] }));
    const main = borderPart(this, row, (state) => ({
      margin: '0,0,11,0',
      cornerRadius: 3,
      padding: state.padding,
    }));
    const arrow = new Path({
      data: 'M0,0 H5 V1 H0 Z M-0.5,3 H5.5 L2.5,6 Z',
      fill: GRAY_TEXT,
      width: 6,
      height: 7,
      margin: [7, 2, 2, 2],
      verticalAlignment: 'Bottom',
    });
    const overflow = new Border({
      child: part(this, arrow),
      background: TOOL_BAR_BACKGROUND,
      cornerRadius: [0, 3, 3, 0],
      horizontalAlignment: 'Right',
    });
    return part(this, new Grid({ margin: [3, 1, 1, 1], children: [part(this, overflow), main] }));
  }
}

/** Holds tool bars, side by side. */
export class ToolBarTray extends declareClass('ToolBarTray', WrapPanel, {}) {
  protected readonly theme = bindValues(this, ValueLayer.defaultStyle, () => ({
    background: TOOL_BAR_BACKGROUND,
  }));
}

/** Lays out the items of a tool bar. */
export class ToolBarPanel extends declareClass('ToolBarPanel', StackPanel, {}) {}
