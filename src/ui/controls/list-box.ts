import { declareClass, enumeration, property } from '../../properties/index.js';
import { ContentControl } from '../core/content-control.js';
import type { Control } from '../core/control.js';
import type { UIElement } from '../core/ui-element.js';
import { presenter } from './content-presenter.js';
import { ItemsControl, ItemsPresenter } from './items-control.js';
import { Separator } from './labels.js';
import { applyTheme, colors, frame, greyed, part, type See, type Values } from './look.js';
import { scrollSettings, ScrollViewer } from './scroll-viewer.js';
import { isSelectedProperty, Selector } from './selector.js';

/** An item aligns its content as its list says. */
function listAlignment(item: Control, see: See): Values {
  const { parent } = item;
  if (!(parent instanceof ItemsControl)) return {};
  const { horizontalContentAlignment, verticalContentAlignment } = see(parent);
  return { horizontalContentAlignment, verticalContentAlignment };
}

/** One item of a ListBox. */
export class ListBoxItem extends declareClass('ListBoxItem', ContentControl, {
  isSelected: isSelectedProperty,
}) {
  protected readonly theme = applyTheme(
    this,
    (state, see) => ({
      ...colors('Transparent', 'Transparent'),
      ...listAlignment(state, see),
      padding: '4,1',
      borderThickness: 1,
    }),
    greyed,
  );

  protected override createDefaultLook(): UIElement {
    return frame(this, presenter(this), (state, see) => {
      if (!state.isSelected) return state.isMouseOver ? colors('#1F26A0DA', '#A826A0DA') : {};
      const { parent } = state;
      const isActive = parent instanceof Selector && see(parent).isKeyboardFocusWithin;
      return isActive ? colors('#3D26A0DA', '#26A0DA') : colors('#3DDADADA', '#DADADA');
    });
  }
}

/** A list in which an item can be selected. */
export class ListBox extends declareClass('ListBox', Selector, {
  ...scrollSettings,
  selectionMode: property(enumeration('SelectionMode', ['Single', 'Multiple', 'Extended']), 'Single'),
}) {
  protected readonly theme = applyTheme(this, () => ({
    ...colors('White', '#ABADB3'),
    foreground: 'Black',
    borderThickness: 1,
    verticalContentAlignment: 'Center',
    horizontalScrollBarVisibility: 'Auto',
    verticalScrollBarVisibility: 'Auto',
  }));

  protected override get allowsSeveral(): boolean {
    return this.selectionMode !== 'Single';
  }

  protected override containerFor(item: unknown): UIElement {
    return item instanceof ListBoxItem || item instanceof Separator ? item : new ListBoxItem();
  }

  protected override createDefaultLook(): UIElement {
    const viewer = part(
      this,
      new ScrollViewer({ content: part(this, new ItemsPresenter()) }),
      ({ padding }) => ({ padding }),
    );
    return frame(this, viewer, (state) => ({
      padding: 1,
      ...(!state.isEnabled && colors('White', '#D9D9D9')),
    }));
  }
}

/** One item of a ListView. */
export class ListViewItem extends declareClass('ListViewItem', ListBoxItem, {}) {}

/** A ListBox. A View, such as a GridView, is left out by the reader, with a warning. */
export class ListView extends declareClass('ListView', ListBox, {}) {
  protected override containerFor(item: unknown): UIElement {
    return item instanceof ListBoxItem ? item : new ListViewItem();
  }
}
