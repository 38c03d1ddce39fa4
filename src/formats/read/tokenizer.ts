import { type InputError, quote } from '../../diagnostics/input-error.js';
import { ENCODING_ADVICE } from '../../diagnostics/text-encoding.js';
import { POWERS_OF_TEN } from '../../math/number-list.js';
import type { ModelFile } from './model-file.js';

/** Character codes. The compiler inlines an enum, whereas a constant would be loaded for each character. */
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

/** Values that are not finite, as C libraries print them: nan, -nan(ind), inf, 1.#QNAN, -1.#IND. */
const NOT_FINITE = /^[+-]?(nan|inf|1\.#)/i;

/** A number whose comma may separate thousands instead of decimals. */
const MAY_BE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** A line of coordinates or colours that has a decimal point. */
const LINE_WITH_POINT = /^[ \t]*(?:(?:v[nt]?|vertex|K[ads])[ \t]|[-\d])[^#\n\r]*\.\d/im;

/** A name without the comment after it. The `#` of a comment stands alone, so `Material #25` stays whole. */
export function withoutComment(name: string): string {
  return name.replace(/(^|\s)#(\s.*)?$/s, '').trim();
}

/** Reads a text format word by word, and keeps its place for messages. */
export class Tokenizer {
  /** Where the word that was last read or looked for begins. */
  wordStart = 0;
  private at = 0;
  private usesDecimalPoints: boolean | undefined;

  constructor(
    private readonly text: string,
    private readonly file: ModelFile,
    private readonly name = file.name,
  ) {}

  /** How many characters are left. */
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

  /** What is left of this line, as file names. A name may contain `#`, so a comment can only follow an extension. */
  fileName(): string {
    return this.rest().replace(/(\.[a-z]\w{1,4}"?)\s+#.*/is, '$1');
  }

  /** Warns of a name that lost letters in decoding. If such a name repeats, two may have merged, so this throws. */
  checkName(name: string, isRepeated: boolean): void {
    if (!withoutComment(name).includes('\uFFFD')) return;
    if (isRepeated)
      throw this.error('two names that are not UTF-8 cannot be told apart', this.wordStart, ENCODING_ADVICE);
    this.file.warn(`some names in ${this.name} are not UTF-8, so they have lost letters`, ENCODING_ADVICE);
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

  /** A word's value. The word may have a decimal comma, or a comment joined to its end. */
  numberFrom(word: string): number {
    if (!word) throw this.error(this.remaining ? 'a number is missing here' : 'the file is cut short here');
    if (NOT_FINITE.test(word)) return Number(word);
    const [digits] = word.split('#');
    if (digits !== word) this.rest();
    const value = Number(digits.replace(/,(?=\d)/, '.'));
    if (Number.isNaN(value)) throw this.error(`${quote(word)} is not a number`);
    if (MAY_BE_THOUSANDS.test(digits) && (this.usesDecimalPoints ??= LINE_WITH_POINT.test(this.text))) {
      const cause = `the comma in ${quote(word)} may separate thousands or decimals, as other numbers here have a point`;
      throw this.error(cause, this.wordStart, 'Write all decimals in one way, with no thousands separators.');
    }
    return value;
  }

  /** Reads an index, up to a slash or the word's end. Some exporters write indices as floats. NaN if there is none. */
  numberBeforeSlash(): number {
    const start = this.at;
    const value = this.integer();
    if (this.isAtSlashOrBreak()) return value;
    while (!this.isAtSlashOrBreak()) this.at++;
    return Number(this.text.slice(start, this.at));
  }

  /** Skips a slash, if the next character is a slash. */
  takeSlash(): boolean {
    return this.take(Code.Slash);
  }

  /** Skips the text that a sticky pattern matches at the current position, if it matches. */
  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** An error located at a word, by default the last one read. */
  error(cause: string, wordStart = this.wordStart, wayOut?: string): InputError {
    const { text } = this;
    const ends = /\r\n?|\n/g;
    let [line, start] = [1, 0];
    for (let end; (end = ends.exec(text)) && end.index < wordStart; line++) start = ends.lastIndex;
    this.at = wordStart;
    this.rest();
    const lineText = text.slice(start, this.at);
    return this.file.error(cause, { file: this.name, line, column: wordStart - start + 1, lineText }, wayOut);
  }

  /** Moves to the next line. False if there is none. */
  skipLine(): boolean {
    const { text } = this;
    while (this.at < text.length) if (isLineEnd(this.codeAt(this.at++))) return true;
    return false;
  }

  /** The end of the text counts as a line's end. Reading past the end would make V8 deoptimise every later read. */
  private codeAt(at: number): Code {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- Code names only a few characters.
    return at < this.text.length ? this.text.charCodeAt(at) : Code.Newline;
  }

  private isAtBreak(): boolean {
    return isBreak(this.codeAt(this.at));
  }

  private isAtSlashOrBreak(): boolean {
    const code = this.codeAt(this.at);
    return code === Code.Slash || code === Code.Hash || isBreak(code);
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

  /** Skips a plus or minus sign, if there is one. Returns true for a minus. */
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

  /**
   * Files hold millions of numbers, so the usual spellings are parsed without making a string. The digits and the
   * power of ten are both exact doubles, so their product or quotient is correctly rounded.
   */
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
