/** A place in a file. Lines and columns count from 1. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The whole line, for quoting. */
  readonly lineText?: string;
}

/** Something wrong with the user's input: what, where, and what to do about it. */
export interface Problem {
  readonly reason: string;
  readonly wayOut?: string;
  readonly location?: SourceLocation;
}

const QUOTED_CHARACTERS = 200;
const LONGEST_SENTENCE = 800;

/** Shortens text and removes control codes, since a name from a file may be of any length and hold anything. */
function printable(text: string): string {
  const half = LONGEST_SENTENCE / 2;
  const short = text.length > LONGEST_SENTENCE ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return short.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

function quoteSource(location: SourceLocation): string[] {
  const { lineText } = location;
  if (lineText === undefined) return [];
  const column = Math.min(location.column, lineText.length + 1);
  const start = Math.max(0, Math.min(column - QUOTED_CHARACTERS / 2, lineText.length - QUOTED_CHARACTERS));
  const excerpt = lineText.slice(start, start + QUOTED_CHARACTERS).replace(/\p{Cc}/gu, ' ');
  const indent = Math.min(excerpt.length - excerpt.trimStart().length, column - 1 - start);
  return [`  ${excerpt.slice(indent).trimEnd()}`, `  ${' '.repeat(column - 1 - start - indent)}^`];
}

/** `file:line:column: cause`, then the source and the way out. A `label` such as "warning" precedes the cause. */
export function describeProblem({ reason, wayOut, location }: Problem, label?: string): string {
  const place = location && `${location.file}:${location.line}:${location.column}`;
  const headline = [place, label, printable(reason)].filter(Boolean).join(': ');
  return [headline, ...(location ? quoteSource(location) : []), ...(wayOut ? [printable(wayOut)] : [])].join(
    '\n',
  );
}

/** What an InputError has besides its reason. */
export interface InputErrorDetails extends Omit<Problem, 'reason'> {
  /** The offset of the error within the value being parsed. The caller turns it into a location. */
  readonly offset?: number;
}

/** A fault in a file, value or option, as opposed to a fault in this library. Its message is fit to show. */
export class InputError extends Error implements Problem {
  override readonly name = 'InputError';
  readonly reason: string;
  readonly wayOut?: string;
  readonly location?: SourceLocation;
  readonly offset?: number;

  constructor(reason: string, { wayOut, location, offset }: InputErrorDetails = {}) {
    super(describeProblem({ reason, wayOut, location }));
    this.reason = reason;
    this.wayOut = wayOut;
    this.location = location;
    this.offset = offset;
  }

  /** This error with a location, unless it already has one. */
  at(location: SourceLocation | undefined): InputError {
    return this.location ? this : this.copyAt(location);
  }

  private copyAt(location: SourceLocation | undefined): InputError {
    const located = new InputError(this.reason, { wayOut: this.wayOut, location });
    // The original frames tell whether the application's code made the mistake.
    const frames = this.stack?.replace(String(this), '') ?? '';
    return Object.assign(located, { stack: `${String(located)}${frames}` });
  }
}

/** Invisible characters that text copied from a web page often has. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A short rendering of any value, for a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string')
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value).replace(INVISIBLE, escaped);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'function')
    return `the type ${'typeName' in value ? String(value.typeName) : value.name}`;
  if (typeof value !== 'object' || value === null) return String(value);
  const { typeName } = (value as { constructor?: { typeName?: string } }).constructor ?? {};
  return typeName ? withArticle(typeName) : 'an object';
}

/** The noun with "a" or "an" before it. */
export function withArticle(noun: string): string {
  return `${/^([aeio]|un(?!i))/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** A count with its noun, such as "1 triangle" or "1,200 triangles". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}
