import { setCurrentValue } from '../../properties/binding/operations.js';
import {
  attached,
  boolean,
  declareClass,
  enumeration,
  int32,
  nullable,
  property,
} from '../../properties/index.js';
import { raiseEvent } from '../../properties/routed-events.js';
import { ContentControl } from '../core/content-control.js';
import type { UIElement } from '../core/ui-element.js';
import { commandProperties, executeCommand, followCommand } from './commands.js';
import { caption } from './content-presenter.js';
import { applyTheme, colors, borderPart, watchEffect, type Values } from './look.js';

/** Set on the buttons and separators in a ToolBar or StatusBar, which look different there. */
export const isInBarProperty = attached(
  'ToolBar',
  'isInBar',
  property(boolean, false, { affects: 'nothing' }),
);

const IN_BAR = {
  ...colors('Transparent', 'Transparent'),
  padding: 2,
  horizontalAlignment: 'Center',
  verticalAlignment: 'Center',
};

/** The base of the controls that raise Click. */
export abstract class ButtonBase extends declareClass(
  'ButtonBase',
  ContentControl,
  {
    isPressed: property(boolean, false, { readOnly: true }),
    clickMode: property(enumeration('ClickMode', ['Release', 'Press', 'Hover']), 'Release'),
    ...commandProperties(),
    isInBar: isInBarProperty,
  },
  { abstract: true, affects: 'nothing' },
) {
  protected readonly theme = applyTheme(
    this,
    (state) => ({ foreground: 'Black', borderThickness: 1, focusable: true, ...this.defaults(state) }),
    () => this.disabledText,
  );
  protected readonly commandWatcher = followCommand(this);

  /**
   * Changes the button's state, raises Click and runs the command, as a click does. A disabled button does nothing.
   */
  click(): void {
    if (!this.isEnabled) return;
    this.onClick?.();
    raiseEvent(this, 'Click');
    executeCommand(this);
  }

  protected onClick?(): void;

  protected get disabledText(): string | undefined {
    return '#838383';
  }

  protected defaults(state: this): Values {
    const centred = { horizontalContentAlignment: 'Center', verticalContentAlignment: 'Center' };
    return { ...centred, ...(state.isInBar ? IN_BAR : { ...colors('#DDDDDD', '#707070'), padding: 1 }) };
  }

  protected override createDefaultLook(): UIElement {
    return borderPart(this, caption(this), (state) => {
      if (!state.isEnabled) return state.isInBar ? {} : colors('#F4F4F4', '#ADB2B5');
      if (state instanceof ToggleButton && state.isChecked)
        return state.isInBar ? colors('#400080FF', '#80DADADA') : colors('#BCDDEE', '#245A83');
      if (state.isPressed) return colors('#C4E5F6', '#2C628B');
      return state.isMouseOver ? colors('#BEE6FD', '#3C7FB1') : {};
    });
  }
}

/** A button that raises Click when it is pressed and released. */
export class Button extends declareClass(
  'Button',
  ButtonBase,
  {
    isDefault: property(boolean, false),
    isCancel: property(boolean, false),
    isDefaulted: property(boolean, false, { readOnly: true }),
  },
  { affects: 'nothing' },
) {}

/** A button that raises Click repeatedly while it is held down. */
export class RepeatButton extends declareClass(
  'RepeatButton',
  ButtonBase,
  { /** In milliseconds. */ delay: property(int32, 500), interval: property(int32, 33) },
  { affects: 'nothing' },
) {
  /** @internal The timer of the next click, while the button is held down. */
  repeatTimer: ReturnType<typeof setTimeout> | undefined = undefined;
}

/** A button that stays pressed until the next click. It raises Checked, Unchecked and Indeterminate. */
export class ToggleButton extends declareClass(
  'ToggleButton',
  ButtonBase,
  {
    /** Null is the indeterminate state. */
    isChecked: property(nullable(boolean), false, { twoWay: true }),
    isThreeState: property(boolean, false),
  },
  { affects: 'nothing' },
) {
  private lastRaised: boolean | null = false;
  protected readonly checkedWatcher = watchEffect(this, (tracked) => {
    const { isChecked } = tracked(this);
    if (isChecked === this.lastRaised) return;
    this.lastRaised = isChecked;
    raiseEvent(this, isChecked === null ? 'Indeterminate' : isChecked ? 'Checked' : 'Unchecked');
  });

  protected override onClick(): void {
    const { isChecked, isThreeState } = this;
    setCurrentValue(this, 'isChecked', isChecked && isThreeState ? null : isChecked === false);
  }
}
