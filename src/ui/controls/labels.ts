import { anything, declareClass, property } from '../../properties/index.js';
import { ContentControl } from '../core/content-control.js';
import { Control } from '../core/control.js';
import type { UIElement } from '../core/ui-element.js';
import { isInBarProperty } from './buttons.js';
import { caption } from './content-presenter.js';
import { applyTheme, borderPart, greyed } from './look.js';

/** Content with some padding, as a caption for another control. */
export class Label extends declareClass('Label', ContentControl, {
  /** The element that gets the focus when the label's access key is pressed. */
  target: property(anything, null, { link: 'none', affects: 'nothing' }),
}) {
  protected readonly theme = applyTheme(
    this,
    () => ({ foreground: 'Black', background: 'Transparent', padding: 5 }),
    greyed,
  );

  protected override createDefaultLook(): UIElement {
    return borderPart(this, caption(this));
  }
}

/** A line between items. */
export class Separator extends declareClass('Separator', Control, { isInBar: isInBarProperty }) {
  protected readonly theme = applyTheme(this, (state) =>
    state.isInBar
      ? { background: '#B6BDC5', margin: 2, minWidth: 1, minHeight: 1 }
      : { background: '#A0A0A0', margin: '0,2' },
  );

  protected override createDefaultLook(): UIElement {
    return borderPart(this, null, (state) => (state.isInBar ? {} : { height: 1 }));
  }
}
