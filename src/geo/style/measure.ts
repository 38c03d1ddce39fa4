import { InputError, type Problem, quote, counted } from '../../diagnostics/input-error.js';
import { cellOf, featureName, isMissing, numberOf, textOf } from '../layers/columns.js';
import { examplesOf, type Layer, layerName } from '../layers/layer.js';

/** A column of numbers, with NaN for each feature that has none. */
export interface Measure {
  readonly column: string;
  readonly values: readonly number[];
  /** Those that are not NaN, in rising order. */
  readonly sorted: Float64Array;
  readonly least: number;
  readonly most: number;
}

function cellsOf(layer: Layer, column: string): unknown[] {
  return layer.features.map((feature) => cellOf(feature, column));
}

/** Whether most of its values are numbers, and none is a code such as 01001. */
export function isQuantity(layer: Layer, column: string): boolean {
  const cells = cellsOf(layer, column).filter((cell) => !isMissing(cell));
  const numbers = cells.filter((cell) => !Number.isNaN(numberOf(cell)));
  return 2 * numbers.length > cells.length && !cells.some((cell) => /^0\d+$/.test(textOf(cell)));
}

export function measureOf(layer: Layer, column: string): Measure {
  const cells = cellsOf(layer, column);
  const values = cells.map(numberOf);
  const sorted = new Float64Array(values.filter((value) => !Number.isNaN(value))).sort();
  if (sorted.length > 0) return { column, values, sorted, least: sorted[0], most: sorted[sorted.length - 1] };
  const text = cells.find((cell) => !isMissing(cell));
  const content = text === undefined ? 'it is empty' : `it has text such as ${quote(textOf(text))}`;
  throw new InputError(`the column ${column} of ${layerName(layer)} has no numbers: ${content}`);
}

/** Counts the features for which `lacksValue` holds. */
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
  return [
    {
      reason: `${layerName(layer)}: no value for ${column} in ${share}, shown in grey: ${examplesOf(names)}`,
    },
  ];
}

/** Short, for a legend: 950, 12.5K, 0.034. */
export function shortNumber(value: number): string {
  const notation = Math.abs(value) >= 10_000 ? 'compact' : 'standard';
  const maximumSignificantDigits = notation === 'compact' || Math.abs(value) < 1000 ? 3 : 4;
  return value.toLocaleString('en-US', { notation, maximumSignificantDigits });
}
