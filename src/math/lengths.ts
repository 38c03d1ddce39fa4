import { numbersOf } from './number-list.js';

const UNITS: Readonly<Record<string, number>> = { px: 1, in: 96, cm: 96 / 2.54, pt: 96 / 72 };

/** Reads text such as "12", "9pt" or "2cm" as device-independent pixels, 96 to the inch. "Auto" is NaN. */
export function parseLength(text: string): number {
  const word = text.trim().toLowerCase();
  if (word === 'auto') return NaN;
  const unit = word.slice(-2);
  const hasUnit = Object.hasOwn(UNITS, unit);
  const [amount] = Array.from(numbersOf(hasUnit ? word.slice(0, -2) : text, 'length', ['length']));
  return hasUnit ? amount * UNITS[unit] : amount;
}

/** Reads a list of lengths from text, from an array or from a single number. */
export function parseLengths(input: number | readonly number[] | string): readonly number[] {
  if (typeof input !== 'string') return [input].flat();
  return input
    .trim()
    .split(/\s*,\s*|\s+/)
    .map(parseLength);
}
