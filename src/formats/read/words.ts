import { type InputError, quote } from '../../diagnostics/input-error.js';
import { POWERS_OF_TEN } from '../../math/number-list.js';
import type { ModelFile } from './model-file.js';

/** An enum is built into the code, where a constant would be fetched for each character. */
const enum Code {
  Newline = 10,
  Return = 13,
  Space = 32,
  Hash = 35,
  Plus = 43,
  Minus = 45,
  Point = 46,
  Slash = 47,
  Zero = 48,
  UpperE = 69,
  Backslash = 92,
  LowerE = 101,
  NoBreakSpace = 160,
}

/** As C libraries print it: nan, -nan(ind), inf, 1.#QNAN, -1.#IND. */
const NOT_FINITE = /^[+-]?(nan|inf|1\.#)/i;

/** Reads a text format word by word, keeping its place for messages. */
export class Words {
  /** Where the word that was last read or looked for begins. */
  wordStart = 0;
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly file: ModelFile,
    private readonly name = file.name,
  ) {}

  get remaining(): number {
    return this.text.length - this.at;
  }

  /** Moves to the next word on this line, unless its end or a comment comes first. A backslash joins two lines. */
  hasWord(): boolean {
    let { at } = this;
    let code = this.codeAt(at);
    for (; !isLineEnd(code); code = this.codeAt(++at)) {
      if (code === Code.Backslash && at + 1 < this.text.length && this.codeAt(at + 1) <= Code.Return)
        at += this.text.startsWith('\r\n', at + 1) ? 2 : 1;
      else if (!isBreak(code)) break;
    }
    this.wordStart = this.at = at;
    return code !== Code.Hash && !isLineEnd(code);
  }

  /** The next word on this line, or ''. */
  word(): string {
    if (this.hasWord()) while (!this.isAtBreak()) this.at++;
    return this.text.slice(this.wordStart, this.at);
  }

  /** The whole of the word that was last begun. */
  wordAgain(): string {
    this.at = this.wordStart;
    return this.word();
  }

  /** The next word on any line, or '' at the end of the text. */
  anyWord(): string {
    while (!this.hasWord() && this.skipLine());
    return this.word();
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
    while (this.at < text.length && !isLineEnd(this.codeAt(this.at))) this.at++;
    return text.slice(start, this.at).trim();
  }

  /** The next word on any line, which must be a number. */
  anyNumber(): number {
    while (!this.hasWord() && this.skipLine());
    return this.numberHere();
  }

  /** The next word on this line, which must be a number. */
  number(): number {
    this.hasWord();
    return this.numberHere();
  }

  numberFrom(word: string): number {
    const value = Number(word);
    if (word && (!Number.isNaN(value) || NOT_FINITE.test(word))) return value;
    if (word)
      throw this.error(
        `${quote(word)} is not a number${word.includes(',') ? '; decimals take a point' : ''}`,
      );
    throw this.error(this.remaining ? 'a number is missing here' : 'the file is cut short here');
  }

  /** Reads a number, mostly a whole one, up to a slash or the word's end. NaN if there is none. */
  numberBeforeSlash(): number {
    const start = this.at;
    const value = this.integer();
    if (this.isAtSlashOrBreak()) return value;
    while (!this.isAtSlashOrBreak()) this.at++;
    return Number(this.text.slice(start, this.at));
  }

  /** Passes a slash, if one is next. */
  takeSlash(): boolean {
    return this.take(Code.Slash);
  }

  /** Passes what a sticky pattern matches here, if it does. */
  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** A fault at the last word read. */
  error(cause: string, wordStart = this.wordStart): InputError {
    const { text } = this;
    const ends = /\r\n?|\n/g;
    let [line, start] = [1, 0];
    for (let end; (end = ends.exec(text)) && end.index < wordStart; line++) start = ends.lastIndex;
    this.at = wordStart;
    this.rest();
    const lineText = text.slice(start, this.at);
    return this.file.error(cause, { file: this.name, line, column: wordStart - start + 1, lineText });
  }

  /** False if this was the last. */
  skipLine(): boolean {
    const { text } = this;
    while (this.at < text.length) if (isLineEnd(this.codeAt(this.at++))) return true;
    return false;
  }

  /** The text ends as a line does. Reading past its end would slow every later read. */
  private codeAt(at: number): Code {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- Code names only a few characters.
    return at < this.text.length ? this.text.charCodeAt(at) : Code.Newline;
  }

  private isAtBreak(): boolean {
    return isBreak(this.codeAt(this.at));
  }

  private isAtSlashOrBreak(): boolean {
    const code = this.codeAt(this.at);
    return code === Code.Slash || isBreak(code);
  }

  private take(code: Code): boolean {
    if (this.codeAt(this.at) !== code) return false;
    this.at++;
    return true;
  }

  /** Reads any sign and digits from here, within a word. NaN if there are no digits. */
  private integer(): number {
    const isNegative = this.takeSign();
    const start = this.at;
    const value = this.digitsAfter(0);
    return this.at === start ? NaN : isNegative ? -value : value;
  }

  /** True for a minus. */
  private takeSign(): boolean {
    const code = this.codeAt(this.at);
    if (code === Code.Minus || code === Code.Plus) this.at++;
    return code === Code.Minus;
  }

  private digitsAfter(value: number): number {
    const { text } = this;
    let { at } = this;
    for (; at < text.length; at++) {
      const digit = text.charCodeAt(at) - Code.Zero;
      if (digit < 0 || digit > 9) break;
      value = 10 * value + digit;
    }
    this.at = at;
    return value;
  }

  /** Files hold millions, so the usual spellings make no string. One step between exact doubles is correctly rounded. */
  private numberHere(): number {
    const isNegative = this.takeSign();
    const start = this.at;
    let value = this.digitsAfter(0);
    let power = 0;
    const point = this.at;
    if (this.take(Code.Point)) {
      value = this.digitsAfter(value);
      power = point + 1 - this.at;
    }
    if (this.take(Code.LowerE) || this.take(Code.UpperE)) power += this.integer();
    if (!(point > start && value < 2 ** 53 && Math.abs(power) < POWERS_OF_TEN.length && this.isAtBreak()))
      return this.numberFrom(this.wordAgain());
    const size = power < 0 ? value / POWERS_OF_TEN[-power] : value * POWERS_OF_TEN[power];
    return isNegative ? -size : size;
  }
}

function isBreak(code: Code): boolean {
  return code <= Code.Space || code === Code.NoBreakSpace;
}

function isLineEnd(code: Code): boolean {
  return code === Code.Newline || code === Code.Return;
}
