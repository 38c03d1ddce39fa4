// Sizes for print. A unit of layout is 1/96 inch, as in WPF, so text and lines keep their printed size at any `dpi`.
import { type DrawOptions, pairFrom } from './draw-options.js';

const UNITS_PER_INCH = 96;
const INCHES: Readonly<Record<string, number>> = { in: 1, cm: 1 / 2.54, mm: 1 / 25.4 };

/** The two sides and the unit of a size such as "800x600", "15x10cm" or "6in x 4in". The sides are NaN if it is not a size. */
export function parseSize(size: unknown): { sides: [number, number]; unit?: string } {
  const match =
    typeof size === 'string'
      ? /^([\d.]+)\s*(in|cm|mm|px)?\s*[x×]\s*([\d.]+)\s*(in|cm|mm|px)$/.exec(size.trim().toLowerCase())
      : null;
  if (!match) return { sides: pairFrom(size) };
  const [, width, firstUnit = match[4], height, unit] = match as (string | undefined)[];
  return { sides: [firstUnit === unit ? Number(width) : NaN, Number(height)], unit };
}

/** The same options, with `size` in units of layout and with the `scale` that `dpi` implies. */
export function inLayoutUnits<Options extends Pick<DrawOptions, 'size' | 'scale' | 'dpi'>>(
  options: Options,
): Options {
  const { size, dpi, scale = (dpi ?? UNITS_PER_INCH) / UNITS_PER_INCH } = options;
  const { sides, unit } = parseSize(size);
  if (unit === undefined) return dpi === undefined ? options : { ...options, scale };
  const pixelsPerUnit = unit === 'px' ? 1 : INCHES[unit] * (dpi ?? UNITS_PER_INCH * scale);
  // Whole pixels let the scene reach every edge of the picture.
  return {
    ...options,
    scale,
    size: sides.map((side) => Math.max(1, Math.round(side * pixelsPerUnit)) / scale),
  };
}
