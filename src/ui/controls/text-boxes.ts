import { optionalBrush } from '../../paint/brushes/brush.js';
import { batch } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { boolean, declareClass, int32, nullable, property, string } from '../../properties/index.js';
import { raiseEvent } from '../../properties/routed-events.js';
import { Control } from '../core/control.js';
import { Decorator } from '../core/decorator.js';
import type { UIElement } from '../core/ui-element.js';
import { TextBlock } from '../text/text-block.js';
import { applyTheme, colors, borderPart, bindValues, part, partsOf, type Values } from './look.js';
import { scrollSettings, ScrollViewer } from './scroll-viewer.js';
import { TextView } from './text-view.js';

/** A frame around text. A template shows the text in its part named PART_ContentHost. */
export abstract class TextField extends declareClass(
  'TextField',
  Control,
  {
    ...scrollSettings,
    maxLength: property(int32, 0),
    selectionStart: property(int32, 0),
    selectionLength: property(int32, 0),
    /** True if the selection was made backwards. */
    isCaretAtStart: property(boolean, false),
    /** By default the caret has the colour of the text. */
    caretBrush: property(optionalBrush, null),
    selectionBrush: property(optionalBrush, '#0078D7'),
  },
  { abstract: true, affects: 'nothing' },
) {
  protected readonly theme = applyTheme(this, () => ({
    ...colors('White', '#ABADB3'),
    foreground: 'Black',
    borderThickness: 1,
    focusable: true,
  }));
  protected readonly hiddenBars = bindValues(this, ValueLayer.defaultStyle, () => ({
    horizontalScrollBarVisibility: 'Hidden',
    verticalScrollBarVisibility: 'Hidden',
  }));

  /** @internal Whether the user has typed text that the binding has not yet written to its source. */
  hasUncommittedText = false;
  /** @internal The element that shows the text. */
  view: TextView | undefined = undefined;

  /** The end of the selection at which the caret is. */
  get caretIndex(): number {
    return this.selectionStart + (this.isCaretAtStart ? 0 : this.selectionLength);
  }

  set caretIndex(index: number) {
    this.select(index, 0);
  }

  /** A negative length selects backwards. */
  select(start: number, length: number): void {
    batch(() => {
      this.selectionStart = Math.min(start, start + length);
      this.selectionLength = Math.abs(length);
      this.isCaretAtStart = length < 0;
    });
  }

  /** The property values of the TextBlock that shows the text. */
  protected abstract textValues(state: this): Values;

  protected override createDefaultLook(): UIElement {
    return borderPart(this, part(this, new ScrollViewer({ name: 'PART_ContentHost' })), (state) => {
      if (!state.isEnabled) return { opacity: 0.56 };
      if (state.isKeyboardFocused) return { borderBrush: '#569DE5' };
      return state.isMouseOver ? { borderBrush: '#7EB4EA' } : {};
    });
  }

  protected override onApplyTemplate(): void {
    const host = partsOf(this).find(({ name }) => name === 'PART_ContentHost');
    const view = part(this, new TextView({ style: null, margin: [2, 0] }), (state) => ({
      textAlignment:
        state.horizontalContentAlignment === 'Stretch' ? 'Left' : state.horizontalContentAlignment,
      verticalAlignment: state.verticalContentAlignment,
      ...this.textValues(state),
      ...(state.isKeyboardFocused && {
        caret: state.selectionStart + (state.isCaretAtStart ? 0 : state.selectionLength),
        anchor: state.selectionStart + (state.isCaretAtStart ? state.selectionLength : 0),
        caretBrush: state.caretBrush ?? state.foreground,
        selectionBrush: state.selectionBrush,
      }),
    }));
    this.view = view;
    if (host instanceof Decorator) host.child = view;
    if (!(host instanceof ScrollViewer)) return;
    host.content = view;
    view.scroller = host;
    bindValues(host, ValueLayer.parentTemplateTrigger, (tracked) => {
      const { padding, horizontalScrollBarVisibility: across, verticalScrollBarVisibility } = tracked(this);
      const wraps = tracked(view).textWrapping !== 'NoWrap';
      return {
        padding,
        verticalScrollBarVisibility,
        horizontalScrollBarVisibility: wraps ? 'Disabled' : across,
        // Without this the host would grey disabled text, which the border's opacity already does.
        foreground: tracked(this).foreground,
      };
    });
  }
}

/** The base of TextBox. */
export abstract class TextBoxBase extends declareClass(
  'TextBoxBase',
  TextField,
  {
    isReadOnly: property(boolean, false),
    acceptsReturn: property(boolean, false),
    acceptsTab: property(boolean, false),
  },
  { abstract: true, affects: 'nothing' },
) {}

const { textAlignment, textWrapping } = TextBlock.properties;

/** Text that can be edited. */
export class TextBox extends declareClass(
  'TextBox',
  TextBoxBase,
  {
    text: property(nullable(string), '', { twoWay: true }),
    textAlignment,
    textWrapping: property(textWrapping.type, 'NoWrap'),
  },
  { content: 'text', affects: 'nothing' },
) {
  protected readonly stopRaisingEvents = this.cell(TextBox.properties.text).observe(() =>
    raiseEvent(this, 'TextChanged'),
  );

  protected textValues({ text, textAlignment, textWrapping }: this): Values {
    return { text: text ?? '', textWrapping, ...(textAlignment !== 'Left' && { textAlignment }) };
  }
}

/** A text box that shows a dot for each character. */
export class PasswordBox extends declareClass(
  'PasswordBox',
  TextField,
  { password: property(string, ''), passwordChar: property(string, '●') },
  { affects: 'nothing' },
) {
  protected readonly stopRaisingEvents = this.cell(PasswordBox.properties.password).observe(() =>
    raiseEvent(this, 'PasswordChanged'),
  );

  protected textValues({ password, passwordChar }: this): Values {
    return { text: passwordChar.charAt(0).repeat(password.length) };
  }
}
