import { InputError } from './input-error.js';
import { SourceText } from './source-text.js';

/** For a stray character V8 gives no position, but quotes this many characters to each side. */
const QUOTED_AROUND = 10;

/** The cause in JSON.parse's message, and the offset of the error if the message reveals it. */
function faultIn(text: string, message: string): [cause: string, offset: number] {
  const stray = /^(Unexpected token '(.+?)'), (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message);
  if (stray) return [stray[1], stray[3] ? text.indexOf(stray[4]) + QUOTED_AROUND : text.indexOf(stray[2])];
  const [cause, position] = message.split(/ (?:in JSON )?at position (\d+)/);
  return [cause, cause.startsWith('Unexpected end') ? text.length : Number(position)];
}

/** Parses JSON. A syntax error is an InputError with its line and column in `file`. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [cause, offset] = faultIn(text, (error as Error).message);
    const wayOut =
      offset === text.length
        ? 'The file may be cut short.'
        : 'JSON has no NaN, Infinity, comments or single quotes, and no comma before a closing bracket.';
    if (!(offset >= 0)) throw new InputError(`${file} is not JSON: ${cause}`, { wayOut });
    throw new SourceText(file, text).error(offset, `this is not JSON: ${cause}`, wayOut);
  }
}
