import { batch } from '../../../properties/binding/watcher.js';
import { PasswordBox, TextBox, type TextField } from '../../../ui/controls/text-boxes.js';
import { editText, isMultiline, isReadOnly, textOf } from '../../../ui/input/controls/text-editing.js';
import type { InputRouter } from '../../../ui/input/router.js';
import { CANVAS_SIZE } from '../../../paint/text/fonts.js';
import { styleOf } from '../../../ui/text/words.js';
import { nameOf } from './names.js';
import { assign, type Twin } from './twin.js';

/** The DOM keeps CR LF as one letter. */
const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

/** The browser's field does the editing, with its keys, clipboard, undo and input methods; the scene shows the result. */
export function textTwin(field: TextField, input: InputRouter): Twin {
  const hasLines =
    field instanceof TextBox &&
    (field.acceptsReturn || field.textWrapping !== 'NoWrap' || textOf(field).includes('\n'));
  const node = document.createElement(hasLines ? 'textarea' : 'input');
  if (node instanceof HTMLInputElement) node.type = field instanceof PasswordBox ? 'password' : 'text';
  node.className = 'text';
  let isComposing = false;
  /** What both last agreed on, so that neither undoes a change that the other has yet to hear of. */
  const agreed = { text: '', selection: '' };
  const selectionOf = () => [field.selectionStart, field.selectionLength, field.isCaretAtStart].join();

  const read = (isEdit: boolean): void => {
    const lineEnd = agreed.text.includes('\r\n') ? '\r\n' : '\n';
    const upTo = (end?: number | null) => node.value.slice(0, end ?? undefined).replaceAll('\n', lineEnd);
    const [start, end] = [upTo(node.selectionStart).length, upTo(node.selectionEnd).length];
    if (!isEdit && selectionOf() !== agreed.selection) return;
    batch(() => {
      if (node.selectionDirection === 'backward') field.select(end, start - end);
      else field.select(start, end - start);
      agreed.selection = selectionOf();
      if (isEdit) editText(field, (agreed.text = upTo()));
    });
  };
  const events: HTMLElement = node;
  events.addEventListener('input', () => read(true));
  events.addEventListener('selectionchange', () => read(false));
  events.addEventListener('compositionstart', () => (isComposing = true));
  events.addEventListener('compositionend', () => (isComposing = false));
  events.addEventListener('beforeinput', (event) => {
    const isRefused = event.data
      ? input.textInput(event.data)
      : event.inputType === 'insertLineBreak' && !isMultiline(field);
    if (isRefused) event.preventDefault();
  });

  const copy = (): void => {
    const text = textOf(field);
    assign(node, { ariaLabel: nameOf(field), readOnly: isReadOnly(field) });
    if (field.maxLength > 0) assign(node, { maxLength: field.maxLength });
    else node.removeAttribute('maxlength');
    if (node instanceof HTMLTextAreaElement) wrapAlike(node, field);
    if (isComposing || (text === agreed.text && selectionOf() === agreed.selection)) return;
    if (text !== agreed.text) node.value = text;
    Object.assign(agreed, { text, selection: selectionOf() });
    const { selectionStart, selectionLength, isCaretAtStart } = field;
    const [start, end] = [0, selectionLength].map(
      (more) => withLineFeeds(text.slice(0, selectionStart + more)).length,
    );
    node.setSelectionRange(start, end, isCaretAtStart ? 'backward' : 'forward');
  };
  return { node, copy };
}

/** So that the up and down keys follow the lines that are drawn. */
function wrapAlike(node: HTMLTextAreaElement, field: TextField): void {
  const { typeface, size } = styleOf(field);
  assign(node, { wrap: field instanceof TextBox && field.textWrapping !== 'NoWrap' ? 'soft' : 'off' });
  node.style.font = typeface.css.replace(`${CANVAS_SIZE}px`, `${size}px`);
  node.style.width = `${field.view?.renderSize.width ?? 0}px`;
}
