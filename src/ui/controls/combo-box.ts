import { Binding } from '../../properties/binding/binding.js';
import { setBinding, setCurrentValue } from '../../properties/binding/operations.js';
import { toText } from '../../properties/binding/string-format.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  anything,
  boolean,
  declareClass,
  double,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { ContentControl } from '../core/content-control.js';
import { Grid } from '../core/grid.js';
import type { UIElement } from '../core/ui-element.js';
import { Path } from '../../ui/shapes/index.js';
import { optionalDataTemplate } from '../styles/data-template.js';
import { TextBlock } from '../text/text-block.js';
import { presenter } from './content-presenter.js';
import { Separator } from './labels.js';
import { ListBoxItem } from './list-box.js';
import {
  applyTheme,
  NORMAL_FILL,
  colors,
  contentPlacement,
  borderPart,
  HOVER_FILL,
  watchEffect,
  part,
  type Tracker,
  shownIf,
} from './look.js';
import { SCROLL_BAR_THICKNESS } from './scroll-bar.js';
import { Selector } from './selector.js';
import { TextBox } from './text-boxes.js';

/** One choice of a ComboBox. */
export class ComboBoxItem extends declareClass('ComboBoxItem', ListBoxItem, {
  isHighlighted: property(boolean, false, { affects: 'nothing', readOnly: true }),
}) {}

/** Shows the selected item of a list that drops down. The list is a window of its own in WPF, and is not drawn. */
export class ComboBox extends declareClass(
  'ComboBox',
  Selector,
  {
    isDropDownOpen: property(boolean, false, { twoWay: true }),
    maxDropDownHeight: property(double, 360),
    isEditable: property(boolean, false),
    isReadOnly: property(boolean, false),
    text: property(nullable(string), '', { twoWay: true }),
    // Templates bind to these three properties to show the selection.
    selectionBoxItem: property(anything, '', { link: 'none', readOnly: true }),
    selectionBoxItemTemplate: property(optionalDataTemplate, null, { link: 'none', readOnly: true }),
    selectionBoxItemStringFormat: property(nullable(string), null, { readOnly: true }),
  },
  { affects: 'layout' },
) {
  protected readonly theme = applyTheme(this, (state) => ({
    ...colors(NORMAL_FILL, '#ACACAC'),
    foreground: 'Black',
    borderThickness: 1,
    focusable: true,
    padding: state.isEditable ? 2 : '6,3,5,3',
  }));
  private selectedText: string | undefined = undefined;
  protected readonly selectionWatcher = watchEffect(this, (tracked, watcher) =>
    this.showSelection(tracked, watcher),
  );

  protected override containerFor(item: unknown): UIElement {
    return item instanceof ComboBoxItem || item instanceof Separator ? item : new ComboBoxItem();
  }

  protected override createDefaultLook(): UIElement {
    const arrow = part(
      this,
      new Path({ horizontalAlignment: 'Center', verticalAlignment: 'Center' }),
      (state) => ({
        data: 'M0,-1.8 L2.667,0.9 5.333,-1.8 V0 L2.667,2.667 0,0 Z',
        fill: state.isEnabled ? '#606060' : '#BFBFBF',
      }),
    );
    const button = part(
      this,
      new Grid({ children: [arrow], width: SCROLL_BAR_THICKNESS, horizontalAlignment: 'Right' }),
    );
    const face = borderPart(this, button, (state) => {
      if (state.isEditable) return colors('White', state.isEnabled ? '#ABADB3' : '#BFBFBF');
      if (!state.isEnabled) return colors('#F0F0F0', '#D9D9D9');
      return state.isMouseOver ? colors(HOVER_FILL, '#7EB4EA') : colors(NORMAL_FILL, '#ACACAC');
    });
    const selection = presenter(
      this,
      (state) => ({ ...contentPlacement(state), ...shownIf(!state.isEditable) }),
      'SelectionBoxItem',
    );
    const field = part(this, new TextBox({ style: null, background: null, borderThickness: 0 }), (state) => ({
      ...shownIf(state.isEditable),
      margin: state.padding.add(state.borderThickness),
      isReadOnly: state.isReadOnly,
      foreground: state.foreground,
      verticalContentAlignment: state.verticalContentAlignment,
    }));
    setBinding(field, 'text', new Binding({ source: this, path: 'Text' }));
    const box = part(
      this,
      new Grid({ children: [selection, field], margin: [0, 0, SCROLL_BAR_THICKNESS, 0] }),
    );
    return part(this, new Grid({ children: [face, box] }));
  }

  private showSelection(tracked: Tracker, watcher: Watcher): void {
    const {
      selectedItem,
      selectedIndex,
      displayMemberPath: path,
      itemTemplate,
      itemStringFormat,
    } = tracked(this);
    const item = selectedIndex < 0 ? null : selectedItem;
    const own = item instanceof ContentControl ? tracked(item) : undefined;
    const content = own ? own.content : this.partOfItem(item, path, watcher);
    const { properties } = ComboBox;
    // An empty string, unlike null, keeps the box one line high.
    this.cell(properties.selectionBoxItem).set(ValueLayer.defaultStyle, content ?? '');
    this.cell(properties.selectionBoxItemTemplate).set(
      ValueLayer.defaultStyle,
      content === null || own ? null : itemTemplate,
    );
    this.cell(properties.selectionBoxItemStringFormat).set(
      ValueLayer.defaultStyle,
      content === null ? null : itemStringFormat,
    );
    const text =
      item === null ? undefined : content instanceof TextBlock ? (content.text ?? '') : toText(content);
    if (text !== this.selectedText) setCurrentValue(this, properties.text, (this.selectedText = text) ?? '');
  }
}
