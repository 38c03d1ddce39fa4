import { InputError, type SourceLocation } from './input-error.js';

type LocationClass = new (line: number, column: number) => SourceLocation;

/** The text of one file, with an index that turns an offset into a line and a column. */
export class SourceText {
  private readonly lineStarts: Uint32Array;
  private readonly Location = locationClass(this);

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
    return new this.Location(low + 1, offset - lineStarts[low] + 1);
  }

  /**
   * The location of the character at `index` of a parsed `value` whose source starts at `start`. An entity
   * reference or a CR LF is one character in the value, and several in the source.
   */
  locateWithin(start: number, value: string, index: number): SourceLocation {
    if (this.text.startsWith(value, start)) return this.locate(start + index);
    const collapsed = /&[^&;]+;|\r\n/g;
    let offset = start + index;
    collapsed.lastIndex = start;
    for (let match; (match = collapsed.exec(this.text)) && match.index < offset;)
      offset += match[0].length - 1;
    return this.locate(offset);
  }

  /** The first offset at or after `offset` that is outside white space and XML comments. */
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

/**
 * A class of locations in `source`. Every object of a scene has a location, so the text of its line is cut out
 * only when it is asked for.
 */
function locationClass(source: SourceText): LocationClass {
  return class {
    readonly file = source.file;

    constructor(
      readonly line: number,
      readonly column: number,
    ) {}

    get lineText(): string {
      return source.lineText(this.line);
    }
  };
}

/** How many times a string occurs in a text. */
export function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}
