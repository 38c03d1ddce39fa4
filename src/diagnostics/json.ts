import { InputError } from './input-error.js';

/** A fault names its line and column in `file`. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [cause, position] = (error as Error).message.split(/ (?:in JSON )?at position (\d+)/);
    if (!position) throw new InputError(`${file} is not JSON: ${cause.replace(/\s+/g, ' ')}`);
    const before = text.slice(0, Number(position)).split('\n');
    const [line, column] = [before.length, before[before.length - 1].length + 1];
    const location = { file, line, column, lineText: text.split('\n', line)[line - 1] };
    throw new InputError(`this is not JSON: ${cause}`, { location });
  }
}
