import { anything, boolean, declareClass, property, string } from '../../properties/index.js';
import type { Panel } from '../core/panel.js';
import { UIElement } from '../core/ui-element.js';
import { StackPanel } from '../panels/stack-panel.js';
import { WrapPanel } from '../panels/wrap-panel.js';
import { Path } from '../../ui/shapes/index.js';
import { commandProperties, followCommand } from './commands.js';
import { caption, presenter } from './content-presenter.js';
import { HeaderedItemsControl } from './headered.js';
import { ItemsControl } from './items-control.js';
import { Separator } from './labels.js';
import { applyTheme, colors, borderPart, part, shownIf, CHECK_MARK } from './look.js';

/** A menu's entry. A submenu is a window of its own in WPF, and is not drawn. */
export class MenuItem extends declareClass(
  'MenuItem',
  HeaderedItemsControl,
  {
    icon: property(anything, null),
    isCheckable: property(boolean, false),
    isChecked: property(boolean, false, { twoWay: true }),
    isHighlighted: property(boolean, false, { readOnly: true }),
    isSubmenuOpen: property(boolean, false, { twoWay: true }),
    inputGestureText: property(string, ''),
    ...commandProperties(),
  },
  { affects: 'layout' },
) {
  protected readonly theme = applyTheme(
    this,
    () => ({ ...colors('Transparent', 'Transparent'), borderThickness: 1, padding: '6,0', focusable: true }),
    () => '#707070',
  );
  protected readonly commandWatcher = followCommand(this);

  protected override get shownAs(): 'header' {
    return 'header';
  }

  protected override containerFor(item: unknown): UIElement {
    return menuContainerFor(item);
  }

  protected override createDefaultLook(): UIElement {
    const icon = presenter(
      this,
      (state) => ({ width: 16, height: 16, margin: 3, ...shownIf(state.icon !== null && !state.isChecked) }),
      'Icon',
    );
    const tick = part(this, new Path({ margin: 3, verticalAlignment: 'Center' }), (state) => ({
      data: CHECK_MARK,
      fill: state.foreground,
      ...shownIf(state.isChecked),
    }));
    const header = caption(this, (state) => ({ margin: state.padding }), 'Header');
    const row = new StackPanel({
      orientation: 'Horizontal',
      verticalAlignment: 'Center',
      children: [icon, tick, header],
    });
    return borderPart(this, part(this, row), (state) =>
      state.isHighlighted ? colors('#3D26A0DA', '#26A0DA') : {},
    );
  }
}

function menuContainerFor(item: unknown): UIElement {
  return item instanceof MenuItem || item instanceof Separator ? item : new MenuItem();
}

/** A bar of menu items. */
export class Menu extends declareClass('Menu', ItemsControl, {}) {
  protected readonly theme = applyTheme(this, () => ({
    background: '#F0F0F0',
    foreground: '#212121',
    fontFamily: 'Segoe UI',
    fontSize: 12,
    verticalContentAlignment: 'Center',
  }));

  override createDefaultPanel(): Panel {
    return new WrapPanel();
  }

  protected override get shownAs(): 'header' {
    return 'header';
  }

  protected override containerFor(item: unknown): UIElement {
    return menuContainerFor(item);
  }
}
