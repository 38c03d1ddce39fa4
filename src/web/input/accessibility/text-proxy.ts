import { batch } from '../../../properties/binding/watcher.js';
import { PasswordBox, TextBox, type TextField } from '../../../ui/controls/text-boxes.js';
import { editText, isMultiline, isReadOnly, textOf } from '../../../ui/input/controls/text-editing.js';
import { CANVAS_SIZE } from '../../../paint/text/fonts.js';
import { styleOf } from '../../../ui/text/words.js';
import { assign, type DomProxy, type ProxyContext } from './dom-proxy.js';

/** A DOM text field stores CR LF as one character. */
const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

/**
 * The proxy of a text box. The DOM field does the editing, with the browser's keys, clipboard, undo and input
 * methods, and the scene draws the result.
 */
export function textProxy(field: TextField, { input, names }: ProxyContext): DomProxy {
  const hasLines =
    field instanceof TextBox &&
    (field.acceptsReturn || field.textWrapping !== 'NoWrap' || textOf(field).includes('\n'));
  const node = document.createElement(hasLines ? 'textarea' : 'input');
  if (node instanceof HTMLInputElement) node.type = field instanceof PasswordBox ? 'password' : 'text';
  node.className = 'text';
  let isComposing = false;
  /** The state at the last synchronisation. Comparing with it shows which side has changed since. */
  const synced = { text: '', selection: '' };
  const selectionOf = () => [field.selectionStart, field.selectionLength, field.isCaretAtStart].join();

  const read = (isEdit: boolean): void => {
    const lineEnd = synced.text.includes('\r\n') ? '\r\n' : '\n';
    const upTo = (end?: number | null) => node.value.slice(0, end ?? undefined).replaceAll('\n', lineEnd);
    const [start, end] = [upTo(node.selectionStart).length, upTo(node.selectionEnd).length];
    if (!isEdit && selectionOf() !== synced.selection) return;
    batch(() => {
      if (node.selectionDirection === 'backward') field.select(end, start - end);
      else field.select(start, end - start);
      synced.selection = selectionOf();
      if (isEdit) editText(field, (synced.text = upTo()));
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

  const sync = (): void => {
    const text = textOf(field);
    assign(node, { ariaLabel: names.of(field), readOnly: isReadOnly(field) });
    if (field.maxLength > 0) assign(node, { maxLength: field.maxLength });
    else node.removeAttribute('maxlength');
    if (node instanceof HTMLTextAreaElement) matchWrapping(node, field);
    if (isComposing || (text === synced.text && selectionOf() === synced.selection)) return;
    if (text !== synced.text) node.value = text;
    Object.assign(synced, { text, selection: selectionOf() });
    const { selectionStart, selectionLength, isCaretAtStart } = field;
    const [start, end] = [0, selectionLength].map(
      (more) => withLineFeeds(text.slice(0, selectionStart + more)).length,
    );
    node.setSelectionRange(start, end, isCaretAtStart ? 'backward' : 'forward');
  };
  return { node, sync };
}

/** Makes the textarea wrap as the text box does, so that the up and down keys follow the lines that are drawn. */
function matchWrapping(node: HTMLTextAreaElement, field: TextField): void {
  const { typeface, size } = styleOf(field);
  assign(node, { wrap: field instanceof TextBox && field.textWrapping !== 'NoWrap' ? 'soft' : 'off' });
  node.style.font = typeface.css.replace(`${CANVAS_SIZE}px`, `${size}px`);
  node.style.width = `${field.view?.renderSize.width ?? 0}px`;
}
