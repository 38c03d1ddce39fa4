// Reads numbers as spreadsheets write them, with thousands marks, currencies and units, for maps and figures alike.
import { greatest, group } from 'd3-array';
import { InputError, quote } from '../diagnostics/input-error.js';
import { meansNoValue } from './cells.js';
import type { NumberStyle } from './number-labels.js';

/** The mark before the decimals. */
export type DecimalMark = 'point' | 'comma';

/** Longer cells are not numbers. */
export const LONGEST_NUMBER = 40;
const SAMPLE_SIZE = 500;

/** The numbers that can be written with each decimal mark. */
export const FORMS: Record<DecimalMark, RegExp> = {
  point: /^[-+]?(?:(?:[1-9]\d{0,2}(?:(?:,\d\d)*[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  comma: /^[-+]?(?:(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};
/** A sign, a currency, the digits with their marks, and a unit such as %, km, °C, m² or µg/m³. */
const AMOUNT =
  /^([-+−–(]?)([$€£¥₹₩]\s?)?(-?[.,]?\d(?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d+)?)(\s?(?:[$€£¥₹₩%‰]|[\p{L}°][\p{L}°/²³]{0,9}))?([)-]?)$/u;

const factors = (units: Record<string, number>) => new Map(Object.entries(units));
// prettier-ignore
const MULTIPLIERS = factors({ k: 1e3, K: 1e3, thousand: 1e3, M: 1e6, mn: 1e6, million: 1e6, B: 1e9, bn: 1e9, billion: 1e9, T: 1e12 });
/** The units that may be mixed in one column, and their sizes. */
const CONVERTIBLE = [
  MULTIPLIERS,
  factors({ mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, mi: 1609.344 }),
  factors({ mg: 0.001, g: 1, kg: 1000, lb: 453.59237, lbs: 453.59237 }),
  factors({ Pa: 1, kPa: 1e3, MPa: 1e6, GPa: 1e9 }),
];

/** Up to a few hundred of the items, evenly spread, which tell what kind of cells a long column has. */
export function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= SAMPLE_SIZE) return items;
  return Array.from({ length: SAMPLE_SIZE }, (_, i) => items[Math.floor((i * items.length) / SAMPLE_SIZE)]);
}

/**
 * Removes currency and percent signs, and writes an accountant's (5) or 5.00- with a leading minus. A whole number
 * keeps its trailing minus, because the Census writes 2,500- for "2,500 or less".
 */
export function withoutSymbols(cell: string): string {
  if (/^-?[\d.,]*$/.test(cell)) return cell;
  return cell
    .normalize('NFKC')
    .replace(/^[−–]/, '-')
    .replace(/^\((.*\d.*)\)$|^(\d.*[.,]\d\d?)-$/, '-$1$2')
    .replace(/^(-?)[$€£¥] ?| ?[$€£¥%]$/g, '$1');
}

/** Rewrites a number that has one of the `FORMS` with a decimal point and no thousands marks. */
export function withoutGrouping(text: string, mark: DecimalMark): string {
  return mark === 'point' ? text.replace(/[, '’]/g, '') : text.replace(/[. '’]/g, '').replace(',', '.');
}

/** Returns the decimal mark that the cells use, unless they do not show it or they disagree. */
export function markShownBy(cells: Iterable<string>): DecimalMark | undefined {
  const shown = new Set<DecimalMark>();
  for (const cell of cells) {
    if (cell.length > LONGEST_NUMBER || !/[.,]/.test(cell)) continue;
    // Such a cell could only show a point again.
    if (shown.has('point') && /^-?\d*\.\d*$/.test(cell)) continue;
    const text = withoutSymbols(cell);
    const fitsPoint = FORMS.point.test(text);
    if (fitsPoint !== FORMS.comma.test(text)) shown.add(fitsPoint ? 'point' : 'comma');
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** A cell such as "-$5.20" or "12 km", taken apart. */
interface Amount {
  readonly cell: string;
  /** The digits with their sign and marks. */
  readonly digits: string;
  readonly prefix: string;
  readonly suffix: string;
  /** The prefix and the suffix together, without spaces. */
  readonly unit: string;
}

function amountIn(cell: string): Amount | undefined {
  const match = cell.length > LONGEST_NUMBER ? null : AMOUNT.exec(cell);
  if (!match) return undefined;
  const [, sign, before = '', digits, after = '', end] = match;
  const [prefix, suffix] = [before, after].map((text) => text.replace(/\s/, ' '));
  const unit = prefix.trim() + suffix.trim();
  return { cell, digits: withoutSymbols(sign + digits + end), prefix, suffix, unit };
}

function numberOf({ digits }: Amount, mark: DecimalMark): number {
  const form = ([mark, 'point', 'comma'] as const).find((each) => FORMS[each].test(digits));
  return form ? Number(withoutGrouping(digits, form)) : NaN;
}

/** The currency, percent sign or temperature scale in some text, or '' if it has none. */
export const symbolIn = (text: string): string => /[$€£¥₹₩%‰]|°[CF]/.exec(text)?.[0] ?? '';

/** Two amounts that cannot be put on one scale, if there are any. */
function conflictAmong(amounts: readonly Amount[], mark: DecimalMark): Notation['conflict'] {
  const marked = amounts.filter(({ unit }) => symbolIn(unit));
  const other = marked.find(({ unit }) => symbolIn(unit) !== symbolIn(marked[0].unit));
  if (other) return [marked[0].cell, other.cell];
  // Beside 13%, a plain 0.12 may be 12% in a cell that was never formatted.
  const size = (amount: Amount) => Math.abs(numberOf(amount, mark));
  const percent = marked.find((amount) => amount.unit === '%' && size(amount) > 1);
  const plain = amounts.filter((amount) => !amount.unit && size(amount) > 0);
  return percent && plain.length > 0 && plain.every((amount) => size(amount) < 1)
    ? [percent.cell, plain[0].cell]
    : undefined;
}

/** The size of each unit that a column mixes, in the unit that its legend will have, whose suffix is also returned. */
function conversionFor(
  amounts: readonly Amount[],
): { suffix: string; factorOf: (suffix: string) => number } | undefined {
  const withSuffix = amounts.filter(({ suffix }) => suffix);
  const groups = group(withSuffix, ({ suffix }) => suffix.trim());
  const commonest = greatest(groups.values(), ({ length }) => length)?.[0].suffix;
  const sizes = CONVERTIBLE.find((units) => [...groups.keys()].every((suffix) => units.has(suffix)));
  if (!commonest || !sizes) return undefined;
  // Beside a plain 900, the K of 1.2K is a multiplier and not a unit.
  const hasPlain = amounts.some(({ suffix, digits }) => !suffix && /[1-9]/.test(digits));
  if (groups.size === 1 && !(sizes === MULTIPLIERS && hasPlain)) return undefined;
  const suffix = sizes === MULTIPLIERS ? '' : commonest;
  const target = sizes.get(suffix.trim()) ?? 1;
  return { suffix, factorOf: (own) => (own ? (sizes.get(own) ?? NaN) / target : 1) };
}

/** How a column writes its numbers. */
export interface Notation {
  /** The unit and the decimal mark for labels, if most of the numbers have one unit or can be converted to it. */
  readonly style?: NumberStyle;
  /** The cells have several units, so each cell must keep its own until `read` is given it. */
  readonly isMixed: boolean;
  /** Two cells that cannot be put on one scale, such as $5 and €5. */
  readonly conflict?: readonly [string, string];
  /** The number in a trimmed cell. Text, and a number in a foreign unit, give NaN. */
  readonly read: (cell: string) => number;
}

/**
 * Finds the notation of a column from a sample of its trimmed cells.
 * @param usualMark The decimal mark to assume if no cell shows it.
 */
export function notationOf(cells: readonly string[], usualMark: DecimalMark = 'point'): Notation {
  const amounts = cells.flatMap((cell) => amountIn(cell) ?? []);
  const mark = markShownBy(amounts.map(({ digits }) => digits)) ?? usualMark;
  const decimalComma = mark === 'comma';
  // A few amounts among names do not make a column of numbers.
  const conflict =
    2 * amounts.length > cells.filter((cell) => !meansNoValue(cell)).length
      ? conflictAmong(amounts, mark)
      : undefined;
  const conversion = conversionFor(amounts);
  const withUnit = amounts.filter(({ unit }) => unit);
  const isShared =
    new Set(withUnit.map(({ unit }) => unit)).size === 1 && 2 * withUnit.length >= amounts.length;
  const prefix = withUnit.find((amount) => amount.prefix)?.prefix ?? '';
  const style = conversion
    ? { prefix, suffix: conversion.suffix, decimalComma }
    : isShared
      ? { prefix: withUnit[0].prefix, suffix: withUnit[0].suffix, decimalComma }
      : undefined;
  const read = (cell: string): number => {
    const amount = amountIn(cell);
    if (!amount) return NaN;
    const number = numberOf(amount, mark);
    if (conversion && ['', prefix.trim()].includes(amount.prefix.trim()))
      // Rounding removes the error of the multiplication, so that 1.1K equals a class break of 1100.
      return Number((number * conversion.factorOf(amount.suffix.trim())).toPrecision(15));
    return !amount.unit || (isShared && amount.unit === withUnit[0].unit) ? number : NaN;
  };
  return { style, isMixed: Boolean(conflict ?? conversion), conflict, read };
}

/** Throws if a column mixes units that cannot be converted. `column` names it in the message. */
export function checkOneUnit({ conflict }: Notation, column: string): void {
  if (conflict)
    throw new InputError(`${column} mixes units, as in ${quote(conflict[0])} and ${quote(conflict[1])}`, {
      wayOut: 'Write all its numbers in one unit.',
    });
}
