import { InputError, quote, withArticle } from '../diagnostics/input-error.js';

const [PLUS, COMMA, MINUS, POINT, ZERO, NINE] = [0x2b, 0x2c, 0x2d, 0x2e, 0x30, 0x39];
/** The powers of ten that a double holds exactly. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WORD = /^([+-]?)(infinity|nan)$/i;

function isSpace(code: number): boolean {
  if (code <= 0x20) return code === 0x20 || (code >= 0x09 && code <= 0x0d);
  return code >= 0x85 && /[\s\u0085]/.test(String.fromCharCode(code));
}

/** Parses the spellings that the fast path of `parseNumbers` does not handle. */
function parseToken(token: string, offset: number, integer: boolean): number {
  if (integer) {
    if (/^[+-]?\d+$/.test(token) && Number(token) === (Number(token) | 0)) return Number(token);
    throw new InputError(`${quote(token)} is not a 32-bit whole number`, {
      offset,
      wayOut: 'Write digits only, such as 0 1 2.',
    });
  }
  if (DECIMAL.test(token)) return Number(token);
  const word = WORD.exec(token);
  if (word) return word[2].length === 3 ? NaN : word[1] === '-' ? -Infinity : Infinity;
  throw new InputError(`${quote(token)} is not a number`, {
    offset,
    wayOut: 'Write numbers such as -1.5 or 2e3, with a space or a comma between them.',
  });
}

function strayComma(offset: number): InputError {
  return new InputError('a comma must stand between two numbers', {
    offset,
    wayOut: 'Remove the comma, or add the missing number.',
  });
}

/**
 * Parses numbers that are separated by white space, one comma, or both. A mesh can hold millions of numbers, so the
 * scanner reads character codes and makes no substrings.
 */
export function parseNumbers(text: string, integers = false): Float64Array {
  const { length } = text;
  let numbers = new Float64Array(Math.min((length + 1) >> 1, (length >> 3) + 16));
  let count = 0;
  let commaAt = -1;
  for (let at = 0; at < length;) {
    let code = text.charCodeAt(at);
    if (code === COMMA) {
      if (commaAt >= 0 || count === 0) throw strayComma(at);
      commaAt = at++;
      continue;
    }
    if (isSpace(code)) {
      at++;
      continue;
    }
    const start = at;
    const negative = code === MINUS;
    if (negative || code === PLUS) at++;
    let digits = 0;
    let mantissa = 0;
    let digitsBeforePoint = -1;
    let plain = true;
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) {
        mantissa = mantissa * 10 + (code - ZERO);
        digits++;
      } else if (code === POINT && digitsBeforePoint < 0) digitsBeforePoint = digits;
      else if (code === COMMA || isSpace(code)) break;
      else plain = false;
    }
    const decimals = digitsBeforePoint < 0 ? 0 : digits - digitsBeforePoint;
    // One division of two exact doubles is correctly rounded.
    const exact = integers
      ? digitsBeforePoint < 0 && mantissa < 2 ** 31
      : mantissa < 2 ** 53 && decimals < POWERS_OF_TEN.length;
    if (count === numbers.length) {
      const larger = new Float64Array(Math.ceil((count * length * 1.1) / at) + (count >> 2) + 1);
      larger.set(numbers);
      numbers = larger;
    }
    numbers[count++] =
      plain && exact && digits > 0
        ? (negative ? -mantissa : mantissa) / POWERS_OF_TEN[decimals]
        : parseToken(text.slice(start, at), start, integers);
    commaAt = -1;
  }
  if (commaAt >= 0) throw strayComma(commaAt);
  return numbers.subarray(0, count);
}

/** The numbers of one value, from XAML text or an array. `parts` names them, such as ['x', 'y']. */
export function numbersOf(input: unknown, typeName: string, parts: readonly string[]): ArrayLike<number> {
  const numbers = typeof input === 'string' ? parseNumbers(input) : input;
  const isList = numbers instanceof Float64Array || numbers instanceof Float32Array || Array.isArray(numbers);
  if (isList && numbers.length === parts.length && numbers.every((part) => typeof part === 'number')) {
    return numbers;
  }
  const wayOut =
    parts.length === 1
      ? 'Give one number, with a point for decimals.'
      : `Give ${parts.length} numbers: ${parts.join(', ')}.`;
  throw new InputError(`${quote(input)} is not ${withArticle(typeName)}`, { wayOut });
}

export function isKeyword(input: unknown, keyword: string): boolean {
  return typeof input === 'string' && input.trim() === keyword;
}
