// Chooses the scale that suits a layer's column, and colours the features with it.
import { InputError } from '../../diagnostics/index.js';
import { Color } from '../../math/index.js';
import {
  categoryScale,
  GAP,
  numberScale,
  type ColorScale as Scale,
  type Spacing,
} from '../../scales/color-scale.js';
import { isNaACode } from '../../scales/cells.js';
import type { NumberStyle } from '../../scales/number-labels.js';

import { cellOf, isMissing, textOf } from '../layers/columns.js';
import { layerName } from '../layers/layer.js';
import { withoutCodes } from '../layers/no-data.js';
import { isEmpty, isQuantity, type Measure, measureOf } from './measure.js';
import type { MapLayer } from './options.js';

/** The colour of a feature that has no value. */
export const NO_VALUE_COLOR = Color.from('#B9BBBE');
/** Zero has no logarithm, so on a log scale it has a colour and a legend entry of its own. */
export const ZERO_COLOR = Color.from('#FFFFFF');

/** The default scale is logarithmic if the largest value is over this many times the median. */
const LOG_SCALE_RATIO = 20;

/** The colours that a column gives to a layer's features, and what their legend needs. */
export interface ColorScale {
  readonly column: string;
  /** The colour of each feature, or undefined if the feature has no value. */
  readonly colors: readonly (Color | undefined)[];
  readonly scale: Scale;
  readonly numbers?: NumberStyle;
  /** Some features have ZERO_COLOR. */
  readonly hasZeros?: boolean;
}

function categoryColors(layer: MapLayer, column: string): ColorScale {
  const cells = layer.features.map((feature) => textOf(cellOf(feature, column)));
  const distinct = [...new Set(cells)];
  const kept = new Set(withoutCodes(distinct, layer.missing).filter((cell) => !isMissing(cell)));
  if (isNaACode(distinct)) kept.add('NA');
  const names = cells.map((cell) => (kept.has(cell) ? cell : ''));
  const scale = categoryScale(names, layer.palette);
  return {
    column,
    scale,
    colors: names.map((name, row) => (name ? scale.colors[scale.indices[row]] : undefined)),
  };
}

function suitedSpacing({ least, most, values }: Measure): Spacing {
  if (least < 0 && most > 0) return 'diverging';
  // The median is positive and far below the largest value if most values are small and at most half are zero.
  let [zeros, small, known] = [0, 0, 0];
  for (const value of values) {
    if (value === 0) zeros++;
    if (value * LOG_SCALE_RATIO < most) small++;
    if (!Number.isNaN(value)) known++;
  }
  return least >= 0 && 2 * zeros <= known && 2 * small > known ? 'log' : 'sequential';
}

function numberColors(layer: MapLayer, measure: Measure): ColorScale {
  const { column, values, least, most, numbers } = measure;
  const { classes, usualPalette } = layer;
  const spacing = (layer.colorScale as Spacing | undefined) ?? suitedSpacing(measure);
  if (spacing === 'log' && !(least >= 0 && most > 0))
    throw new InputError(
      `the column ${column} of ${layerName(layer)} goes down to ${least}, which a log scale cannot show`,
      { wayOut: 'Choose another --color-scale.' },
    );
  const palette = layer.palette ?? (spacing === 'diverging' ? 'blue-red' : usualPalette);
  const scale = numberScale(values, { spacing, palette, classes });
  const colors = new Array<Color | undefined>(values.length);
  scale.indices.forEach((index, row) => {
    colors[row] = index !== GAP ? scale.colors[index] : values[row] === 0 ? ZERO_COLOR : undefined;
  });
  return { column, colors, scale, numbers, hasZeros: scale.kind === 'log' && least === 0 };
}

/** Colours a layer by a column. */
export function colorScaleOf(layer: MapLayer, column: string): ColorScale {
  const { colorScale, classes } = layer;
  if (colorScale && classes !== undefined && (colorScale === 'category' || colorScale === 'log'))
    throw new InputError(`--classes cannot be used with --color-scale ${colorScale}`, {
      wayOut: 'Leave one of them out. For classes of growing width, give breaks such as 10,100,1000.',
    });
  const isNumeric =
    classes !== undefined || (colorScale ? colorScale !== 'category' : isQuantity(layer, column));
  return isNumeric && !isEmpty(layer, column)
    ? numberColors(layer, measureOf(layer, column))
    : categoryColors(layer, column);
}
