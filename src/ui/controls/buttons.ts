import { setCurrentValue } from '../../properties/binding/operations.js';
import {
  anything,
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
import { caption } from './content-presenter.js';
import { applyTheme, colors, frame, keepDoing, type Values } from './look.js';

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

/** Something to click. */
export abstract class ButtonBase extends declareClass(
  'ButtonBase',
  ContentControl,
  {
    isPressed: property(boolean, false, { readOnly: true }),
    clickMode: property(enumeration('ClickMode', ['Release', 'Press', 'Hover']), 'Release'),
    /** Kept for the application; nothing here runs it. */
    command: property(anything, null, { link: 'none' }),
    commandParameter: property(anything, null, { link: 'none' }),
    isInBar: isInBarProperty,
  },
  { abstract: true, affects: 'nothing' },
) {
  protected readonly theme = applyTheme(
    this,
    (state) => ({ foreground: 'Black', borderThickness: 1, focusable: true, ...this.defaults(state) }),
    () => this.disabledText,
  );

  /** Does what a click does, unless it is disabled: changes its state and raises Click. */
  click(): void {
    if (!this.isEnabled) return;
    this.onClick?.();
    raiseEvent(this, 'Click');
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
    return frame(this, caption(this), (state) => {
      if (!state.isEnabled) return state.isInBar ? {} : colors('#F4F4F4', '#ADB2B5');
      if (state instanceof ToggleButton && state.isChecked) return colors('#BCDDEE', '#245A83');
      if (state.isPressed) return colors('#C4E5F6', '#2C628B');
      return state.isMouseOver ? colors('#BEE6FD', '#3C7FB1') : {};
    });
  }
}

/** Raises Click when it is pressed and let go. */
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

/** A button that clicks again and again while it is held. */
export class RepeatButton extends declareClass(
  'RepeatButton',
  ButtonBase,
  { /** In milliseconds. */ delay: property(int32, 500), interval: property(int32, 33) },
  { affects: 'nothing' },
) {}

/** A button that stays in. It raises Checked, Unchecked and Indeterminate. */
export class ToggleButton extends declareClass(
  'ToggleButton',
  ButtonBase,
  {
    /** Null for neither. */
    isChecked: property(nullable(boolean), false, { twoWay: true }),
    isThreeState: property(boolean, false),
  },
  { affects: 'nothing' },
) {
  private announced: boolean | null = false;
  protected readonly announcer = keepDoing(this, (see) => {
    const { isChecked } = see(this);
    if (isChecked === this.announced) return;
    this.announced = isChecked;
    raiseEvent(this, isChecked === null ? 'Indeterminate' : isChecked ? 'Checked' : 'Unchecked');
  });

  protected override onClick(): void {
    const { isChecked, isThreeState } = this;
    setCurrentValue(this, 'isChecked', isChecked && isThreeState ? null : isChecked === false);
  }
}
