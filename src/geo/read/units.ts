// Finds the unit that a column's numbers are written with, such as $, % or km, so that a legend can write it too.
import type { NumberStyle } from '../../scales/number-labels.js';
import { isMissing, textOf } from '../layers/columns.js';
import { markShownBy } from './numbers.js';

/** The units of the columns that have one. A plain object is used so that a page can embed it as JSON. */
export type Units = Readonly<Record<string, NumberStyle | undefined>>;

const SAMPLE_SIZE = 500;
const LONGEST_CELL = 40;
/** A sign, a currency, the digits with their marks, and a unit such as %, km, °C, m² or µg/m³. */
const AMOUNT =
  /^([-+−–(]?)([$€£¥₹₩]\s?)?(-?[.,]?\d(?:[\d.,'’\s]*\d)?)(\s?(?:[$€£¥₹₩%‰]|[\p{L}°][\p{L}°/²³]{0,9}))?([)-]?)$/u;

const MULTIPLIER = /^ ?([kKMBT]|[mb]n|thousand|[mb]illion)$/;

/** Up to a few hundred of the items, evenly spread, which tell what kind of cells a long column has. */
export function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= SAMPLE_SIZE) return items;
  return Array.from({ length: SAMPLE_SIZE }, (_, i) => items[Math.floor((i * items.length) / SAMPLE_SIZE)]);
}

/** Splits a cell such as "-$5.20" or "12 km" into the number's text and what is written around the number. */
export function splitAmount(cell: string): { number: string; prefix: string; suffix: string } | undefined {
  const match = cell.length > LONGEST_CELL ? null : AMOUNT.exec(cell);
  if (!match) return undefined;
  const [, sign, prefix = '', digits, suffix = '', end] = match;
  return {
    number: sign + digits + end,
    prefix: prefix.replace(/\s/, ' '),
    suffix: suffix.replace(/\s/, ' '),
  };
}

/** The unit that most of the numbers among the cells have, unless any has a different unit. */
export function unitOf(cells: readonly unknown[], mark?: 'point' | 'comma'): NumberStyle | undefined {
  const amounts = cells.flatMap((cell) => (isMissing(cell) ? [] : (splitAmount(textOf(cell)) ?? [])));
  const withUnit = amounts.filter(({ prefix, suffix }) => prefix || suffix);
  const units = new Set(withUnit.map(({ prefix, suffix }) => prefix.trim() + suffix.trim()));
  if (units.size !== 1 || 2 * withUnit.length < amounts.length) return undefined;
  const { prefix, suffix } = withUnit[0];
  // Beside a plain 900, the K of 1.2K is a multiplier and not a unit.
  if (MULTIPLIER.test(suffix) && amounts.some((each) => !each.suffix && /^[1-9]/.test(each.number)))
    return undefined;
  const decimalComma = (markShownBy(amounts.map(({ number }) => number)) ?? mark) === 'comma';
  return { prefix, suffix, decimalComma };
}

/** The unit of one column. */
export function unitIn(units: Units | undefined, column: string): NumberStyle | undefined {
  return units && Object.hasOwn(units, column) ? units[column] : undefined;
}
