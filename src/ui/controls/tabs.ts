import { Rect, Size, Thickness } from '../../math/index.js';
import { ValueLayer } from '../../properties/cell.js';
import { anything, declareClass, nullable, property, string } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { Border } from '../core/border.js';
import { FrameworkElement } from '../core/framework-element.js';
import { Grid } from '../core/grid.js';
import { grow, largerSides, NO_SIZE } from '../core/layout-values.js';
import { Panel } from '../core/panel.js';
import type { UIElement } from '../core/ui-element.js';
import { dock, DockPanel } from '../panels/dock-panel.js';
import { optionalDataTemplate } from '../styles/data-template.js';
import { caption, presenter } from './content-presenter.js';
import { HeaderedContentControl } from './headered.js';
import {
  applyTheme,
  NORMAL_FILL,
  colors,
  borderPart,
  greyed,
  HOVER_FILL,
  bindValues,
  part,
  type Tracker,
  STRETCHED,
  type Values,
} from './look.js';
import { isSelectedProperty, Selector } from './selector.js';

/** A thickness on the three sides of a tab that do not face the page. */
function outerSides(placement: string, size: number): string {
  return ['Right', 'Bottom', 'Left', 'Top'].map((facing) => (facing === placement ? 0 : size)).join();
}

function tabControlOf(tab: TabItem, tracked: Tracker): TabControl | undefined {
  const { parent } = tracked(tab);
  return parent instanceof TabControl ? tracked(parent) : undefined;
}

/** One page of a TabControl, with its header. */
export class TabItem extends declareClass('TabItem', HeaderedContentControl, {
  isSelected: isSelectedProperty,
}) {
  protected readonly theme = applyTheme(this, (state, tracked) => {
    const isRaised = state.isSelected && !state.template;
    const placement = tabControlOf(this, tracked)?.tabStripPlacement ?? 'Top';
    const raised = isRaised && { zIndex: 1, margin: outerSides(placement, -2) };
    return {
      ...colors(NORMAL_FILL, '#ACACAC'),
      ...STRETCHED,
      foreground: 'Black',
      padding: '6,2',
      focusable: true,
      ...raised,
    };
  });

  protected override createDefaultLook(): UIElement {
    const edges = (tracked: Tracker) =>
      outerSides(tabControlOf(this, tracked)?.tabStripPlacement ?? 'Top', 1);
    const page = part(this, new Border({ margin: -1 }), (state, tracked) => ({
      ...colors('White', '#ACACAC'),
      borderThickness: edges(tracked),
      visibility: state.isSelected ? 'Visible' : 'Hidden',
    }));
    const face = borderPart(this, page, (state, tracked) => ({
      borderThickness: edges(tracked),
      ...(!state.isEnabled
        ? colors('#F0F0F0', '#D9D9D9')
        : state.isMouseOver && colors(HOVER_FILL, '#7EB4EA')),
    }));
    const place = (state: this, tracked: Tracker): Values => ({
      margin: state.padding,
      horizontalAlignment: tabControlOf(this, tracked)?.horizontalContentAlignment,
      verticalAlignment: tabControlOf(this, tracked)?.verticalContentAlignment,
      opacity: state.isEnabled ? 1 : 0.56,
    });
    return part(this, new Grid({ children: [face, caption(this, place, 'Header')] }));
  }
}

/** Lays tabs out in rows, or at a side in a column. A tab's margin makes it overlap its neighbours. */
export class TabPanel extends declareClass('TabPanel', Panel, {}) {
  private slots: Rect[] = [];

  protected override measureOverride(available: Size): Size {
    const control = templatedParentOf(this);
    const inColumn = control instanceof TabControl && ['Left', 'Right'].includes(control.tabStripPlacement);
    const sizes = this.layoutChildren.map((tab) => {
      tab.measure(available);
      const { left, top, right, bottom } = tab instanceof FrameworkElement ? tab.margin : new Thickness();
      return tab.visibility === 'Collapsed'
        ? NO_SIZE
        : grow(tab.desiredSize, new Thickness(-left, -top, -right, -bottom));
    });
    const largest = sizes.reduce(largerSides, NO_SIZE);
    let [x, y, width] = [0, 0, 0];
    this.slots = sizes.map((size) => {
      if (inColumn)
        return new Rect(0, (y += size.height) - size.height, (width = largest.width), size.height);
      if (x > 0 && x + size.width > available.width) [x, y] = [0, y + largest.height];
      width = Math.max(width, (x += size.width));
      return new Rect(x - size.width, y, size.width, largest.height);
    });
    return new Size(width, inColumn ? y : y + largest.height);
  }

  protected override arrangeOverride(size: Size): Size {
    for (const [i, tab] of this.layoutChildren.entries()) tab.arrange(this.slots[i]);
    return size;
  }
}

/** Shows the content of the selected tab. */
export class TabControl extends declareClass(
  'TabControl',
  Selector,
  {
    tabStripPlacement: property(dock, 'Top'),
    /** The template for the page of an item that is data. */
    contentTemplate: property(optionalDataTemplate, null, { link: 'none' }),
    // Templates bind to these three properties to show the selected page.
    selectedContent: property(anything, null, { link: 'none', readOnly: true }),
    selectedContentTemplate: property(optionalDataTemplate, null, { link: 'none', readOnly: true }),
    selectedContentStringFormat: property(nullable(string), null, { readOnly: true }),
  },
  { affects: 'layout' },
) {
  protected readonly theme = applyTheme(
    this,
    () => ({
      ...colors('White', '#ACACAC'),
      foreground: 'Black',
      borderThickness: 1,
      padding: 2,
      horizontalContentAlignment: 'Center',
      verticalContentAlignment: 'Center',
    }),
    greyed,
  );
  protected readonly pageWatcher = bindValues(this, ValueLayer.defaultStyle, (tracked) => {
    const { selectedIndex, selectedItem, contentTemplate } = tracked(this);
    const tab = this.entries[selectedIndex]?.container as UIElement | undefined;
    if (!(tab instanceof TabItem)) return {};
    const state = tracked(tab);
    return {
      selectedContent: tab === selectedItem ? state.content : selectedItem,
      selectedContentTemplate: state.contentTemplate ?? contentTemplate,
      selectedContentStringFormat: state.contentStringFormat,
    };
  });

  protected override get needsSelection(): boolean {
    return true;
  }

  protected override get shownAs(): 'header' {
    return 'header';
  }

  protected override containerFor(item: unknown): UIElement {
    return item instanceof TabItem ? item : new TabItem();
  }

  protected override createDefaultLook(): UIElement {
    const strip = part(this, new TabPanel({ isItemsHost: true }), (state) => ({
      dock: state.tabStripPlacement,
      margin: outerSides(state.tabStripPlacement, 2),
      zIndex: 1,
    }));
    const page = borderPart(
      this,
      presenter(this, (state) => ({ margin: state.padding }), 'SelectedContent'),
    );
    return part(this, new DockPanel({ children: [strip, page], clipToBounds: true }));
  }
}
