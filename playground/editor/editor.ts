import { acceptCompletion } from '@codemirror/autocomplete';
import { isolateHistory } from '@codemirror/commands';
import { xml, xmlLanguage } from '@codemirror/lang-xml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { type ChangeSpec, EditorState, type Extension, Prec, type StateEffect } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { Finding } from '../../src/inspect/index.js';
import type { Draft } from '../documents/draft.js';
import { completeXaml } from './completion.js';
import { hoverHelp } from './help.js';

/** A position in a file. Lines and columns count from 1. */
export type SourcePosition = Pick<Finding, 'file' | 'line' | 'column'>;

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.tagName, class: 'tag' },
  { tag: tags.attributeName, class: 'attribute' },
  { tag: tags.attributeValue, class: 'value' },
  { tag: [tags.angleBracket, tags.definitionOperator], class: 'bracket' },
  { tag: tags.comment, class: 'comment' },
]);

/** One change that leaves the common start and end alone, so that the cursor and the scroll position stay. */
function changeBetween(old: string, text: string): ChangeSpec {
  const shortest = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === text[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** The text of each open document, with its own history, and the view of one of them. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly states = new Map<Draft, EditorState>();
  private readonly scrolls = new Map<Draft, StateEffect<unknown>>();

  constructor(
    parent: HTMLElement,
    public draft: Draft,
    onEdit: () => void,
  ) {
    this.extensions = [
      basicSetup,
      // An open list takes Tab before a snippet's fields do. Otherwise Tab still moves the focus out of the editor.
      Prec.highest(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
      xml(),
      xmlLanguage.data.of({ autocomplete: completeXaml }),
      syntaxHighlighting(HIGHLIGHTS),
      hoverTooltip(hoverHelp),
      lintGutter(),
      EditorView.contentAttributes.of({ 'aria-label': 'XAML' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent, state: this.stateOf(draft) });
  }

  get drafts(): Draft[] {
    return [...this.states.keys()];
  }

  open(draft: Draft): void {
    const state = this.stateOf(draft);
    this.states.set(this.draft, this.view.state);
    this.scrolls.set(this.draft, this.view.scrollSnapshot());
    this.draft = draft;
    this.view.setState(state);
    this.view.dispatch({ effects: this.scrolls.get(draft) ?? EditorView.scrollIntoView(0) });
  }

  textOf(draft = this.draft): string {
    return this.stateOf(draft).doc.toString();
  }

  isEdited(draft = this.draft): boolean {
    return this.textOf(draft) !== draft.text;
  }

  /** Replaces a document's text, as one step in its undo history. */
  replace(draft: Draft, text: string): void {
    const changes = changeBetween(this.textOf(draft), text);
    const transaction = this.stateOf(draft).update({ changes, annotations: isolateHistory.of('full') });
    if (draft === this.draft) this.view.dispatch(transaction);
    else this.states.set(draft, transaction.state);
  }

  /** Takes the keyboard, so that Ctrl+Z undoes a change that a button has made. */
  focus(): void {
    this.view.focus();
  }

  has(position: SourcePosition): boolean {
    return this.rangeOf(position) !== undefined;
  }

  /** Selects the name at a position and centres it in the editor, without scrolling the page or moving the focus. */
  reveal(position: SourcePosition): void {
    const range = this.rangeOf(position);
    if (!range) return;
    const view = this.view;
    view.dispatch({ selection: { anchor: range.to, head: range.from } });
    view.scrollDOM.scrollTo(0, view.lineBlockAt(range.from).top - view.scrollDOM.clientHeight / 2);
  }

  /** Marks findings in the margin. `fixerOf` returns the function that applies a fix, if there is one. */
  mark(findings: readonly Finding[], fixerOf: (finding: Finding) => (() => void) | undefined): void {
    const diagnostics = findings.flatMap((finding): Diagnostic[] => {
      const [range, apply] = [this.rangeOf(finding), fixerOf(finding)];
      const severity = finding.severity === 'note' ? 'info' : finding.severity;
      const actions = apply && [{ name: 'Fix', apply }];
      return range ? [{ ...range, severity, message: finding.message, actions }] : [];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  private rangeOf({ file, line, column = 1 }: SourcePosition): { from: number; to: number } | undefined {
    const { doc } = this.view.state;
    if (file !== this.draft.file || !line || line > doc.lines) return undefined;
    const { from: start, text } = doc.line(line);
    const offset = Math.min(column - 1, text.length);
    const length = /^(?:<\/?)?[\w:.]+|^.?/.exec(text.slice(offset))?.[0].length ?? 0;
    return { from: start + offset, to: start + offset + length };
  }

  private stateOf(draft: Draft): EditorState {
    const kept = this.states.get(draft);
    if (kept) return draft === this.draft ? this.view.state : kept;
    const state = EditorState.create({ doc: draft.text, extensions: this.extensions });
    this.states.set(draft, state);
    return state;
  }
}
