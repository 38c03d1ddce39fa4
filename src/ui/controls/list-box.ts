import { declareClass, enumeration, property } from '../../properties/index.js';
import { ContentControl } from '../core/content-control.js';
import type { Control } from '../core/control.js';
import type { UIElement } from '../core/ui-element.js';
import { presenter } from './content-presenter.js';
import { ItemsControl, ItemsPresenter } from './items-control.js';
import { Separator } from './labels.js';
import { applyTheme, colors, borderPart, greyed, part, type Tracker, type Values } from './look.js';
import { scrollSettings, ScrollViewer } from './scroll-viewer.js';
import { isSelectedProperty, Selector } from './selector.js';

/** The content alignment of an item, which it takes from its list. */
function listAlignment(item: Control, tracked: Tracker): Values {
  const { parent } = item;
  if (!(parent instanceof ItemsControl)) return {};
  const { horizontalContentAlignment, verticalContentAlignment } = tracked(parent);
  return { horizontalContentAlignment, verticalContentAlignment };
}

/** One item of a ListBox. */
export class ListBoxItem extends declareClass('ListBoxItem', ContentControl, {
  isSelected: isSelectedProperty,
}) {
  protected readonly theme = applyTheme(
    this,
    (state, tracked) => ({
      ...colors('Transparent', 'Transparent'),
      ...listAlignment(state, tracked),
      padding: '4,1',
      borderThickness: 1,
    }),
    greyed,
  );

  protected override createDefaultLook(): UIElement {
    return borderPart(this, presenter(this), (state, tracked) => {
      if (!state.isSelected) return state.isMouseOver ? colors('#1F26A0DA', '#A826A0DA') : {};
      const { parent } = state;
      const isActive = parent instanceof Selector && tracked(parent).isKeyboardFocusWithin;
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
    return borderPart(this, viewer, (state) => ({
      padding: 1,
      ...(!state.isEnabled && colors('White', '#D9D9D9')),
    }));
  }
}

/** One item of a ListView. */
export class ListViewItem extends declareClass('ListViewItem', ListBoxItem, {}) {}

/** A ListBox under another name. The XAML reader leaves out a View, such as a GridView, with a warning. */
export class ListView extends declareClass('ListView', ListBox, {}) {
  protected override containerFor(item: unknown): UIElement {
    return item instanceof ListBoxItem ? item : new ListViewItem();
  }
}
