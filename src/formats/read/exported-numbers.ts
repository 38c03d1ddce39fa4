import { InputError } from '../../diagnostics/input-error.js';
import { parseNumbers } from '../../math/number-list.js';

/** How C libraries print a number that is not finite. */
const NOT_FINITE = /1\.#[A-Z]+\d*|nan\(ind\)|inf\b/gi;

/** Parses a list of numbers that a program wrote. `errorOf` makes the error for anything else in the list. */
export function exportedNumbers(text: string, errorOf: (reason: string) => InputError): Float64Array {
  try {
    return parseNumbers(/[#nN]/.test(text) ? text.replace(NOT_FINITE, 'NaN') : text);
  } catch (error) {
    throw error instanceof InputError ? errorOf(`in this list, ${error.reason}`) : error;
  }
}
