// Recognises the numbers that agencies and GIS programs write where a value is not known.
import { numberOf } from './columns.js';

/** The codes of the Census Bureau's American Community Survey, and the lowest 32-bit integers. */
const CERTAIN_CODES = new Set([
  -222222222, -333333333, -555555555, -666666666, -888888888, -999999999, -2147483648, -2147483647,
]);
/** Raster programs use the lowest 32-bit or 64-bit float, about -3.4e38 or -1.8e308, rounded in various ways. */
const isLowestFloat = (value: number): boolean => (value <= -1e30 && value >= -3.5e38) || value <= -1.79e308;
/** Numbers such as -99, -8888, 9999 and -999.9 are usually codes, but may be real values. */
const LIKELY_CODE = /^(-9{2,}|9{3,}|-([678])\2{2,})(\.9+)?$|^-3276[78]$/;
/** A likely code is taken as a code when it is this many times farther from zero than any other value of its sign. */
const OUTLIER_RATIO = 5;

/**
 * A column's numbers, with NaN for text, for empty cells and for no-data codes.
 * @param missing The codes, if the user has named them. Otherwise they are recognised.
 */
export function numbersOf(cells: readonly unknown[], missing?: readonly number[]): Float64Array {
  const values = new Float64Array(cells.length).map((_, row) => numberOf(cells[row]));
  if (missing) return values.map((value) => (missing.includes(value) ? NaN : value));
  const isLikely = (value: number) => Math.abs(value) >= 99 && LIKELY_CODE.test(String(value));
  let [least, most] = [0, 0];
  values.forEach((value, row) => {
    if (value < 0 && (CERTAIN_CODES.has(value) || isLowestFloat(value))) values[row] = NaN;
    else if ((value < least || value > most) && !isLikely(value))
      [least, most] = [Math.min(least, value), Math.max(most, value)];
  });
  // Without a positive value to compare it with, 999 is as good as any other number.
  const isOutlier = (value: number) =>
    value < OUTLIER_RATIO * least || (most > 0 && value > OUTLIER_RATIO * most);
  values.forEach((value, row) => {
    if (isOutlier(value) && isLikely(value)) values[row] = NaN;
  });
  return values;
}

/** A column's cells as text, with each no-data code replaced by ''. */
export function withoutCodes(cells: readonly string[], missing?: readonly number[]): string[] {
  const numbers = numbersOf(cells, missing);
  return cells.map((cell, row) => (Number.isNaN(numbers[row]) && !Number.isNaN(numberOf(cell)) ? '' : cell));
}
