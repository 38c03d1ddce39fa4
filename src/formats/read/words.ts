import { type InputError, quote } from '../../diagnostics/input-error.js';
import type { ModelFile } from './model-file.js';

const [NEWLINE, RETURN, SPACE, HASH, BACKSLASH, NO_BREAK_SPACE] = [10, 13, 32, 35, 92, 160];
/** As C libraries print it: nan, -nan(ind), inf, 1.#QNAN, -1.#IND. */
const NOT_FINITE = /^[+-]?(nan|inf|1\.#)/i;

/** Reads a text format word by word, keeping its place for messages. */
export class Words {
  private at = 0;
  private wordStart = 0;

  constructor(
    private readonly text: string,
    private readonly file: ModelFile,
    private readonly name = file.name,
  ) {}

  get remaining(): number {
    return this.text.length - this.at;
  }

  /** The next word on this line, or '' at its end or at a comment. A backslash joins two lines. */
  word(): string {
    const { text } = this;
    let { at } = this;
    let code = text.charCodeAt(at);
    for (; code !== NEWLINE && code !== RETURN; code = text.charCodeAt(++at)) {
      if (code === BACKSLASH && text.charCodeAt(at + 1) <= RETURN)
        at += text.startsWith('\r\n', at + 1) ? 2 : 1;
      else if (!(code <= SPACE || code === NO_BREAK_SPACE)) break;
    }
    const start = (this.wordStart = at);
    if (code !== HASH) while (code > SPACE && code !== NO_BREAK_SPACE) code = text.charCodeAt(++at);
    this.at = at;
    return text.slice(start, at);
  }

  /** The next word on any line, or '' at the end of the text. */
  anyWord(): string {
    for (;;) {
      const word = this.word();
      if (word || !this.skipLine()) return word;
    }
  }

  /** The first word of each line that has one. What the caller leaves of a line is passed over. */
  *keywords(): Generator<string> {
    this.at = 0;
    for (let word; (word = this.anyWord()); this.skipLine()) yield word;
  }

  /** What is left of this line. */
  rest(): string {
    const { text } = this;
    const start = this.at;
    while (this.at < text.length && !isLineEnd(text.charCodeAt(this.at))) this.at++;
    return text.slice(start, this.at).trim();
  }

  number(word = this.word()): number {
    const value = Number(word);
    if (word && (!Number.isNaN(value) || NOT_FINITE.test(word))) return value;
    if (word)
      throw this.error(
        `${quote(word)} is not a number${word.includes(',') ? '; decimals take a point' : ''}`,
      );
    throw this.error(this.remaining ? 'a number is missing here' : 'the file is cut short here');
  }

  /** A fault at the last word read. */
  error(cause: string): InputError {
    const { text, wordStart } = this;
    const ends = /\r\n?|\n/g;
    let [line, start] = [1, 0];
    for (let end; (end = ends.exec(text)) && end.index < wordStart; line++) start = ends.lastIndex;
    this.at = wordStart;
    this.rest();
    const lineText = text.slice(start, this.at);
    return this.file.error(cause, { file: this.name, line, column: wordStart - start + 1, lineText });
  }

  private skipLine(): boolean {
    const { text } = this;
    while (this.at < text.length) if (isLineEnd(text.charCodeAt(this.at++))) return true;
    return false;
  }
}

function isLineEnd(code: number): boolean {
  return code === NEWLINE || code === RETURN;
}
