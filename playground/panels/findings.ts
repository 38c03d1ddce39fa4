import { applyFix, type Finding, findingOf } from '../../src/inspect/index.js';
import { baseName } from '../documents/draft.js';
import type { Editor } from '../editor/editor.js';
import { attempt, byId, make, notify, onClick, problemOf } from '../page.js';
import type { Preview } from '../preview.js';

/**
 * `check` runs only after a pause in typing, because it draws several pictures and half-typed XAML is usually wrong.
 */
const PAUSE_MILLISECONDS = 250;

const sentence = (text: string) => `${text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())}.`;

/** The library advises the command's `--lenient`, for which the playground has a switch. */
function withPlaygroundAdvice(finding: Finding): Finding {
  const reword = (text: string) => text.replace(/(use|pass) --lenient/, 'turn on Lenient');
  const { message, fix } = finding;
  return { ...finding, message: reword(message), ...(fix && { fix: { ...fix, text: reword(fix.text) } }) };
}

/** Shows the results of `check` in the list and in the editor's margin, and shows any error over the picture. */
export class Findings {
  private timer: number | undefined;

  constructor(
    private readonly preview: Preview,
    private readonly editor: Editor,
  ) {
    preview.addEventListener('change', () => {
      if (!preview.fault) byId('fault').hidden = true;
      this.refresh();
    });
    onClick('fault', () => preview.fault && editor.reveal(preview.fault));
  }

  refresh(): void {
    clearTimeout(this.timer);
    const timer = (this.timer = window.setTimeout(() => {
      const text = this.editor.textOf();
      if (!this.preview.fault && text !== this.preview.shown?.text) return;
      void this.preview
        .check()
        .catch((error: unknown) => [findingOf(problemOf(error))])
        .then((findings) => findings.map(withPlaygroundAdvice))
        .then((findings) => timer === this.timer && text === this.editor.textOf() && this.show(findings));
    }, PAUSE_MILLISECONDS));
  }

  private show(findings: readonly Finding[]): void {
    const { fault } = this.preview;
    const textContent = fault && [this.placeOf(fault), fault.cause].filter(Boolean).join(': ');
    Object.assign(byId('fault'), { hidden: !fault, textContent });
    byId('count').textContent = findings.length > 0 ? String(findings.length) : '';
    byId('findings').replaceChildren(
      ...findings.map((finding) => this.itemOf(finding)),
      ...(findings.length > 0
        ? []
        : [make('li', { className: 'quiet' }, 'Nothing is wrong with this scene.')]),
    );
    this.editor.mark(findings, (finding) => this.fixerOf(finding));
  }

  private placeOf(finding: Finding): string {
    const { file = '', line } = finding;
    if (!line) return '';
    return this.editor.has(finding) ? `Line ${line}` : `${baseName(file)}:${line}`;
  }

  private itemOf(finding: Finding): HTMLElement {
    const { severity, cause, fix } = finding;
    const [place, fixer] = [this.placeOf(finding), this.fixerOf(finding)];
    const link = make('button', { className: 'link', onclick: () => this.editor.reveal(finding) }, place);
    return make(
      'li',
      { className: severity },
      make(
        'p',
        {},
        make('b', {}, severity),
        ' ',
        this.editor.has(finding) ? link : place,
        ' ',
        sentence(cause),
      ),
      make('p', { className: 'quiet' }, fix?.text ?? ''),
      fixer ? make('button', { className: 'fix', onclick: fixer }, 'Apply the fix') : '',
    );
  }

  private fixerOf({ fix }: Finding): (() => void) | undefined {
    const { editor } = this;
    const checked = this.preview.shown?.text;
    if (!fix?.edits.length || fix.edits.some(({ file }) => file !== editor.draft.file)) return undefined;
    return () =>
      attempt(() => {
        if (editor.textOf() === checked) editor.replace(editor.draft, applyFix(checked, fix));
        else notify('The text has changed since it was checked. Try again in a moment.');
        editor.focus();
      });
  }
}
