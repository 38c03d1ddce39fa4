import { getBindingExpression, setCurrentValue } from '../../../properties/binding/operations.js';
import { batch } from '../../../properties/binding/watcher.js';
import { templatedParentOf } from '../../../properties/markup.js';
import { PasswordBox, TextBox, TextField } from '../../controls/text-boxes.js';
import type { Behaviour, PointerEventArgs } from '../events.js';

const propertyOf = (field: TextField) => (field instanceof PasswordBox ? 'password' : 'text');

export function textOf(field: TextField): string {
  return (Reflect.get(field, propertyOf(field)) as string | null) ?? '';
}

export function isReadOnly(field: TextField): boolean {
  return field instanceof TextBox && field.isReadOnly;
}

export function isMultiline(field: TextField): boolean {
  return field instanceof TextBox && field.acceptsReturn;
}

/**
 * Changes the text as typing does. As in WPF, a binding updates its source when the focus leaves, unless its
 * UpdateSourceTrigger is PropertyChanged.
 */
export function editText(field: TextField, text: string): void {
  const expression = getBindingExpression(field, propertyOf(field));
  const trigger = expression?.binding.updateSourceTrigger;
  const waits = trigger === 'LostFocus' || (trigger === 'Default' && !templatedParentOf(field));
  if (text === textOf(field)) return;
  field.hasUncommittedText = waits;
  if (expression) expression.enterText(text, !waits && trigger !== 'Explicit');
  else setCurrentValue(field, propertyOf(field), text);
}

/** Puts text in place of the selection, as far as the field allows. */
export function replaceSelection(field: TextField, typed: string): void {
  if (isReadOnly(field)) return;
  const { selectionStart, selectionLength, maxLength } = field;
  const [before, after] = [
    textOf(field).slice(0, selectionStart),
    textOf(field).slice(selectionStart + selectionLength),
  ];
  const room = maxLength > 0 ? Math.max(0, maxLength - before.length - after.length) : Infinity;
  const added = (isMultiline(field) ? typed : typed.split(/[\r\n]/)[0]).slice(0, room);
  batch(() => {
    editText(field, before + added + after);
    field.select(before.length + added.length, 0);
  });
}

function commit(field: TextField): void {
  const expression = getBindingExpression(field, propertyOf(field));
  const { hasUncommittedText } = field;
  field.hasUncommittedText = false;
  if (hasUncommittedText) expression?.updateSource();
  else if (expression?.binding.updateSourceTrigger !== 'Explicit') expression?.endTyping();
}

function indexUnder({ view }: TextField, event: PointerEventArgs): number {
  return view?.indexAt(event.getPosition(view)) ?? 0;
}

function extendSelection(field: TextField, index: number): true {
  const anchor = field.selectionStart + (field.isCaretAtStart ? field.selectionLength : 0);
  field.select(anchor, index - anchor);
  return true;
}

export const textFieldBehaviour: Behaviour<TextField> = {
  type: TextField,
  cursor: 'text',
  on: {
    MouseLeftButtonDown(field, event) {
      const [index, text] = [indexUnder(field, event), textOf(field)];
      if (event.clickCount === 1) {
        if (event.shiftKey) extendSelection(field, index);
        else field.select(index, 0);
        event.input.capture(field);
      } else if (event.clickCount === 2 && field instanceof TextBox) {
        const words = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text);
        const word = words.containing(Math.min(index, text.length - 1));
        if (word) field.select(word.index, word.segment.length);
      } else field.select(0, text.length);
      return true;
    },
    MouseMove: (field, event) =>
      event.input.captured === field && extendSelection(field, indexUnder(field, event)),
    MouseLeftButtonUp(field, { input }) {
      if (input.captured === field) input.capture();
      return true;
    },
    KeyDown(field, { key }) {
      if (key === 'Enter' && !isMultiline(field)) commit(field);
    },
    LostFocus: commit,
  },
};
