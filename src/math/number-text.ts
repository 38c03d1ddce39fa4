import { POWERS_OF_TEN } from './number-list.js';

/**
 * Rounds to a number of significant digits. toPrecision takes five times as long, so it is used only for very large and
 * very small values.
 */
function rounded(value: number, digits: number): number {
  const scale = POWERS_OF_TEN[digits - 1 - Math.floor(Math.log10(Math.abs(value)))];
  return scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
}

/**
 * Formats a number so that parsing the text gives the same number. A value that came from a 32-bit float gets only the
 * digits needed to give that float.
 */
export function numberText(value: number): string {
  // A survey coordinate such as 512345.125 is a 32-bit float only by chance, and every digit of it counts.
  if (Number.isInteger(64 * value) || Math.fround(value) !== value) return String(value);
  for (let digits = 7; ; digits++) {
    const short = rounded(value, digits);
    if (Math.fround(short) === value) return String(short);
  }
}
