import { InputError, type Problem, quote, counted } from '../../diagnostics/input-error.js';
import { cellOf, featureName, isMissing, numberOf, textOf } from '../layers/columns.js';
import { examplesOf, type Layer, layerName } from '../layers/layer.js';
import { numbersOf } from '../layers/no-data.js';

/** A column of numbers, with NaN for each feature that has none. */
export interface Measure {
  readonly column: string;
  readonly values: readonly number[];
  /** The values that are not NaN, in rising order. */
  readonly sorted: Float64Array;
  readonly least: number;
  readonly most: number;
}

function cellsOf(layer: Layer, column: string): unknown[] {
  return layer.features.map((feature) => cellOf(feature, column));
}

/** A cell that has a number, and yet gives no value, holds a no-data code. */
const isCode = (cell: unknown): boolean => !Number.isNaN(numberOf(cell));

/** Whether most of a column's values are numbers, and none is a code with a leading zero such as 01001. */
export function isQuantity(layer: Layer, column: string): boolean {
  const cells = cellsOf(layer, column).filter((cell) => !isMissing(cell));
  const numbers = cells.filter((cell) => !Number.isNaN(numberOf(cell)));
  return 2 * numbers.length > cells.length && !cells.some((cell) => /^0\d+$/.test(textOf(cell)));
}

/** Reads a column as numbers. A column without any is an error. */
export function measureOf(layer: Layer, column: string): Measure {
  const cells = cellsOf(layer, column);
  const values = numbersOf(cells, layer.missing);
  const sorted = new Float64Array(values.filter((value) => !Number.isNaN(value))).sort();
  if (sorted.length > 0) return { column, values, sorted, least: sorted[0], most: sorted[sorted.length - 1] };
  const text = cells.find((cell) => !isMissing(cell));
  const content =
    text === undefined
      ? 'it is empty'
      : `it has ${isCode(text) ? 'no-data codes' : 'text'} such as ${quote(textOf(text))}`;
  throw new InputError(`the column ${column} of ${layerName(layer)} has no numbers: ${content}`);
}

/** A warning that counts and names the features for which `lacksValue` holds, if there are any. */
export function missingWarnings(
  layer: Layer,
  column: string,
  lacksValue: (row: number) => boolean,
): Problem[] {
  const missing = layer.features.filter((_, row) => lacksValue(row));
  if (missing.length === 0) return [];
  const names = missing.slice(0, 4).map((feature) => {
    const cell = cellOf(feature, column);
    return `${featureName(feature) || 'unnamed'}${isMissing(cell) ? '' : ` (${quote(textOf(cell))})`}`;
  });
  const share = `${missing.length.toLocaleString('en-US')} of ${counted(layer.features.length, 'feature')}`;
  const reason = `${layerName(layer)}: no value for ${column} in ${share}, shown in grey: ${examplesOf(names)}`;
  const code = missing.map((feature) => cellOf(feature, column)).find(isCode);
  const wayOut = `${textOf(code)} was read as a no-data code. If it is a real value, give --missing none.`;
  return [{ reason, wayOut: code === undefined || layer.missing ? undefined : wayOut }];
}

/** Formats a number for a legend, as 950, 12.5K or 0.034. */
export function shortNumber(value: number): string {
  const notation = Math.abs(value) >= 10_000 ? 'compact' : 'standard';
  const maximumSignificantDigits = notation === 'compact' || Math.abs(value) < 1000 ? 3 : 4;
  return value.toLocaleString('en-US', { notation, maximumSignificantDigits });
}
