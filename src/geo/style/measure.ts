import { InputError, type Problem, quote, counted } from '../../diagnostics/input-error.js';
import { checkOneUnit, type Notation, notationOf, sampleOf } from '../../scales/amounts.js';
import { numberIn } from '../../scales/cells.js';
import { extentOf } from '../../scales/color-scale.js';
import type { NumberStyle } from '../../scales/number-labels.js';
import { cellOf, featureName, isMissing, numberOf, textOf } from '../layers/columns.js';
import { examplesOf, type Layer, layerName } from '../layers/layer.js';
import { numbersOf } from '../layers/no-data.js';
import { unitIn } from '../read/units.js';

/** A column of numbers, with NaN for each feature that has none. */
export interface Measure {
  readonly column: string;
  readonly values: Float64Array;
  readonly least: number;
  readonly most: number;
  /** How a legend writes the numbers. */
  readonly numbers: NumberStyle;
}

const MAX_DECIMALS = 3;

function cellsOf(features: Layer['features'], column: string): unknown[] {
  return features.map((feature) => cellOf(feature, column));
}

/** Some cells of a column that are not empty. A sparse column is searched in full. */
function sampleCells({ features }: Layer, column: string): readonly unknown[] {
  const known = (some: Layer['features']) => cellsOf(some, column).filter((cell) => !isMissing(cell));
  const sample = known(sampleOf(features));
  return sample.length >= 20 ? sample : sampleOf(known(features));
}

/** The cells, with numbers in place of text such as "$1,200". */
function asNumbers(cells: readonly unknown[], { read }: Notation): readonly unknown[] {
  return cells.map((cell) => {
    const number = typeof cell === 'string' ? read(cell.trim()) : NaN;
    return Number.isNaN(number) ? cell : number;
  });
}

/** A cell that has a number, and yet gives no value, holds a no-data code. */
const isCode = (cell: unknown): boolean => !Number.isNaN(numberOf(cell));

/** Whether no feature has anything in the column, or there are only no-data codes. */
export function isEmpty(layer: Layer, column: string): boolean {
  const hasOnlyCodes = (cells: readonly unknown[]) =>
    cells.every((cell) => isMissing(cell) || isCode(cell)) &&
    numbersOf(cells, layer.missing).every(Number.isNaN);
  return hasOnlyCodes(sampleCells(layer, column)) && hasOnlyCodes(cellsOf(layer.features, column));
}

/** Whether most of a column's values are numbers, and none is a code with a leading zero such as 01001. */
export function isQuantity(layer: Layer, column: string): boolean {
  const sample = sampleCells(layer, column);
  const notation = notationOf(sample.map(textOf));
  if (notation.conflict) return true;
  const numbers = asNumbers(sample, notation).filter((cell) => !Number.isNaN(numberOf(cell)));
  return 2 * numbers.length > sample.length && !sample.some((cell) => /^0\d+$/.test(textOf(cell)));
}

/** How the numbers of a column are written: their unit, their decimals, and whether they seem to be years. */
function styleOf(
  column: string,
  values: Float64Array,
  least: number,
  most: number,
  unit?: NumberStyle,
): NumberStyle {
  let decimals = 0;
  const hasFraction = (value: number) => Math.abs(value - Math.round(value)) > 1e-6;
  while (decimals <= MAX_DECIMALS && values.some((value) => hasFraction(value * 10 ** decimals))) decimals++;
  const areYears =
    !unit && most <= 2200 && (/year|yr|built|date/i.test(column) || (least >= 1500 && decimals === 0));
  return {
    ...unit,
    decimals: decimals > MAX_DECIMALS ? 0 : decimals,
    isWhole: decimals === 0,
    ungrouped: areYears,
  };
}

/** Reads a column as numbers. A column without any is an error. */
export function measureOf(layer: Layer, column: string): Measure {
  const sample = sampleCells(layer, column).map(textOf);
  const notation = notationOf(sample);
  checkOneUnit(notation, `the column ${column} of ${layerName(layer)}`);
  // Most columns have only plain numbers, which are far quicker to read.
  const isPlain = sample.every((cell) => !Number.isNaN(numberIn(cell)));
  const written = cellsOf(layer.features, column);
  const cells = isPlain ? written : asNumbers(written, notation);
  const values = numbersOf(cells, layer.missing);
  const [least, most] = extentOf(values);
  if (!Number.isNaN(least)) {
    const numbers = styleOf(column, values, least, most, notation.style ?? unitIn(layer.units, column));
    return { column, values, least, most, numbers };
  }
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
  outcome = 'shown in grey',
): Problem[] {
  const missing = layer.features.filter((_, row) => lacksValue(row));
  if (missing.length === 0) return [];
  const names = missing.slice(0, 4).map((feature) => {
    const cell = cellOf(feature, column);
    return `${featureName(feature) || 'unnamed'}${isMissing(cell) ? '' : ` (${quote(textOf(cell))})`}`;
  });
  const share = `${missing.length.toLocaleString('en-US')} of ${counted(layer.features.length, 'feature')}`;
  const reason = `${layerName(layer)}: no value for ${column} in ${share}, ${outcome}: ${examplesOf(names)}`;
  const code = missing.map((feature) => cellOf(feature, column)).find(isCode);
  const wayOut = `${textOf(code)} was read as a no-data code. If it is a real value, give --missing none.`;
  return [{ reason, wayOut: code === undefined || layer.missing ? undefined : wayOut }];
}
