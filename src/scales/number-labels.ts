// Numbers as axes and legends write them: as short as they can be while each stays distinct from its neighbours.
import { format } from 'd3-format';

/** How a column writes its numbers. */
export interface NumberStyle {
  /** Goes between the sign and the digits, such as "$". */
  readonly prefix?: string;
  /** Goes after the digits, such as "%" or " km". */
  readonly suffix?: string;
  /** Writes 1.234,5 for 1,234.5. */
  readonly decimalComma?: boolean;
  /** The sign of negative numbers. The default is a hyphen. */
  readonly minus?: string;
  /** Writes no thousands marks, as for years. */
  readonly ungrouped?: boolean;
  /** How many decimals the column has. Labels keep them, as far as five digits in all. */
  readonly decimals?: number;
  /** The column has only whole numbers, so no tick lies between two of them. */
  readonly isWhole?: boolean;
  /** Writes each number in full, as suits class breaks that the user gave. */
  readonly exact?: boolean;
}

/** A label may differ from its number by this share of the number, and by this share of the way to its neighbour. */
const [SIZE_TOLERANCE, GAP_TOLERANCE] = [0.005, 0.02];
const MAX_DECIMALS = 15;
const KEPT_DIGITS = 5;
const LARGE_UNITS = [
  [1e12, 'T'],
  [1e9, 'B'],
  [1e6, 'M'],
] as const;

/** The fewest decimals that write a value to within a tolerance. */
function decimalsFor(value: number, tolerance: number): number {
  let decimals = 0;
  while (decimals < MAX_DECIMALS && Math.abs(Number(value.toFixed(decimals)) - value) > tolerance) decimals++;
  return decimals;
}

/** The digits of a number that is too large or too small for plain decimals, or else undefined. */
function shortened(size: number, tolerance: number): string | undefined {
  const isExtreme = size >= 1e15 || (size > 0 && size < 1e-4);
  const exponent = Math.floor(Math.log10(size));
  const [unit, name] = isExtreme
    ? [Number(`1e${exponent}`), `e${exponent}`]
    : (LARGE_UNITS.find(([each]) => size >= each) ?? []);
  if (!unit) return undefined;
  const decimals = decimalsFor(size / unit, tolerance / unit);
  return isExtreme || decimals <= 3 ? (size / unit).toFixed(decimals) + name : undefined;
}

/**
 * Labels for numbers that are read together, such as the ticks of an axis. Numbers of like size get the same number of
 * decimals, which is enough to tell them apart.
 */
export function numberLabels(values: readonly number[], style: NumberStyle = {}): string[] {
  const { prefix = '', suffix = '', minus = '-', decimalComma, ungrouped, exact } = style;
  const tolerances = values.map((value) => {
    const gap = Math.min(...values.map((other) => Math.abs(other - value) || Infinity));
    // The least tolerance hides the error of arithmetic, as in 0.30000000000000004.
    const allowed = exact ? 0 : Math.min(SIZE_TOLERANCE * Math.abs(value), GAP_TOLERANCE * gap);
    return Math.max(allowed, 1e-14 * Math.abs(value));
  });
  const short = values.map((value, i) => shortened(Math.abs(value), tolerances[i]));
  // If any large number must be written in full, all are.
  if (values.some((value, i) => Math.abs(value) >= 1e6 && !short[i])) short.fill(undefined);
  // Labels in plain decimals are not mixed with a few that only just need an exponent.
  const isSmall = (value: number) => value !== 0 && Math.abs(value) < 1e-4;
  if (values.some((value) => Math.abs(value) >= 1e-4))
    for (const [i, value] of values.entries())
      if (isSmall(value) && Math.abs(value) >= 1e-6) short[i] = undefined;
  const sizes = values.map(Math.abs).filter((size) => size > 0);
  const kept = Math.min(style.decimals ?? 0, KEPT_DIGITS - Math.max(0, ...sizes).toFixed(0).length);
  const decimals = values.map((value, i) =>
    short[i] ? 0 : Math.max(kept, decimalsFor(value, tolerances[i])),
  );
  const areAlike = Math.max(...sizes) < 100 * Math.min(...sizes);
  return values.map((value, i) => {
    const specifier = `${ungrouped ? '' : ','}.${areAlike ? Math.max(...decimals) : decimals[i]}f`;
    const digits = short[i] ?? format(specifier)(Math.abs(value));
    const marked = decimalComma ? digits.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : digits;
    return `${value < 0 ? minus : ''}${prefix}${marked}${suffix}`;
  });
}
