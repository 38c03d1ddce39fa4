import { InputError, type SourceLocation } from './input-error.js';

/** The text of one file, which turns offsets into places. */
export class SourceText {
  private readonly lineStarts: Uint32Array;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    const lineEnd = text.includes('\n') ? '\n' : '\r';
    let starts = new Uint32Array(256);
    let count = 1;
    for (let at = text.indexOf(lineEnd); at >= 0; at = text.indexOf(lineEnd, at + 1)) {
      if (count === starts.length) {
        const larger = new Uint32Array(2 * count);
        larger.set(starts);
        starts = larger;
      }
      starts[count++] = at + 1;
    }
    this.lineStarts = starts.subarray(0, count);
  }

  locate(offset: number): SourceLocation {
    const { lineStarts } = this;
    let low = 0;
    let high = lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lineStarts[middle] <= offset) low = middle;
      else high = middle;
    }
    return new Location(this, low + 1, offset - lineStarts[low] + 1);
  }

  /** Where the character at `index` of `value`, which is written at `start`, is, counting a reference or a CR LF as one. */
  locateWithin(start: number, value: string, index: number): SourceLocation {
    if (this.text.startsWith(value, start)) return this.locate(start + index);
    const collapsed = /&[^&;]+;|\r\n/g;
    let offset = start + index;
    collapsed.lastIndex = start;
    for (let match; (match = collapsed.exec(this.text)) && match.index < offset;)
      offset += match[0].length - 1;
    return this.locate(offset);
  }

  /** The first offset from here that is not in white space or a comment. */
  skipSpace(offset: number): number {
    const skipped = /\s+|<!--[^]*?-->/y;
    let at = (skipped.lastIndex = offset);
    while (skipped.test(this.text)) at = skipped.lastIndex;
    return at;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStarts[line - 1], this.lineStarts.at(line)).trimEnd();
  }

  error(offset: number, reason: string, wayOut?: string): InputError {
    return new InputError(reason, { location: this.locate(offset), wayOut });
  }
}

class Location implements SourceLocation {
  readonly file: string;
  readonly #source: SourceText;

  constructor(
    source: SourceText,
    readonly line: number,
    readonly column: number,
  ) {
    this.file = source.file;
    this.#source = source;
  }

  get lineText(): string {
    return this.#source.lineText(this.line);
  }
}
