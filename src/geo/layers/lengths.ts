// Reads lengths as people and OpenStreetMap write them.
import { numberOf, textOf } from './columns.js';

/** The metres in each unit that heights may be given in. */
export const METRES = { m: 1, ft: 0.3048, km: 1000 } as const;
/** A unit that heights may be given in. */
export type LengthUnit = keyof typeof METRES;

const AMOUNT = String.raw`(\d+(?:\.\d+|,\d\d?)?|\.\d+)`;
const LENGTH = new RegExp(
  `^(-?)${AMOUNT} ?(?:(m|met(?:er|re)s?)|(km)|(ft|feet|foot|['′’])(?: ?${AMOUNT} ?(?:["″”]|''|in))?)?\\.?$`,
  'i',
);

/** Reads 12.5, "12,5", "12 m", "40 ft" or 7'4" as a number of `unit`. A bare number is in that unit. Anything else is NaN. */
export function lengthOf(cell: unknown, unit: LengthUnit): number {
  const plain = numberOf(cell);
  const match = Number.isNaN(plain) && LENGTH.exec(textOf(cell).replace(/\s+/g, ' '));
  if (!match) return plain;
  const [, minus, whole, metres, kilometres, feet, inches = '0'] = match;
  const amount = Number(whole.replace(',', '.')) + Number(inches.replace(',', '.')) / 12;
  const written = metres ? 'm' : kilometres ? 'km' : feet ? 'ft' : unit;
  return (minus ? -amount : amount) * (METRES[written] / METRES[unit]);
}
