import { fileURLToPath } from 'node:url';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { pathRule } from '../../pipeline/options.js';

/** The path that a string or a file: URL names. */
export function pathFrom(file: string | URL): string {
  if (!pathRule.accepts(file)) throw new InputError(`${quote(file)} is not ${pathRule.expected}`);
  return typeof file === 'string' ? file : fileURLToPath(file);
}
