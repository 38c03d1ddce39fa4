import { InputError } from '../../diagnostics/index.js';
import { Color } from '../../math/index.js';
import { cellOf, isMissing, textOf } from '../layers/columns.js';
import { layerName } from '../layers/layer.js';
import { withoutCodes } from '../layers/no-data.js';
import { isQuantity, type Measure, measureOf } from './measure.js';
import type { ColorScaleName, MapLayer } from './options.js';
import { blend, colorsOf } from './palettes.js';

/** The colour of a feature that has no value. */
export const NO_VALUE_COLOR = Color.from('#B9BBBE');
/** Zero has no logarithm, so on a log scale it has a colour and a legend entry of its own. */
export const ZERO_COLOR = Color.from('#FFFFFF');
const OTHER_COLOR = Color.from('#6F7580');

/** The default scale is logarithmic if the largest value is over this many times the median. */
const LOG_SCALE_RATIO = 20;

/** A continuous colour scale, as its legend shows it. */
export interface Ramp {
  readonly colors: readonly Color[];
  /** The values to label, each with its position along the ramp from 0 to 1. */
  readonly ticks: readonly (readonly [value: number, share: number])[];
  readonly isLog: boolean;
}

/** The colours that a column gives to a layer's features, and the legend that explains them. */
export interface ColorScale {
  readonly column: string;
  /** The colour of each feature, or undefined if the feature has no value. */
  readonly colors: readonly (Color | undefined)[];
  readonly ramp?: Ramp;
  readonly swatches?: readonly (readonly [label: string, color: Color])[];
}

function categoryScale(layer: MapLayer, column: string): ColorScale {
  const cells = withoutCodes(
    layer.features.map((feature) => textOf(cellOf(feature, column))),
    layer.missing,
  );
  const counts = new Map<string, number>();
  for (const cell of cells) if (!isMissing(cell)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const palette = colorsOf(layer.palette ?? 'bright');
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, palette.length);
  const names = commonest.map(([name]) => name).sort(new Intl.Collator('en', { numeric: true }).compare);
  const known = new Map(names.map((name, i) => [name, palette[i]]));
  const others = counts.size - known.size;
  return {
    column,
    colors: cells.map((cell) => (counts.has(cell) ? (known.get(cell) ?? OTHER_COLOR) : undefined)),
    swatches: [...known, ...(others ? [[`${others} more`, OTHER_COLOR] as const] : [])],
  };
}

function suitedScale({ least, most, sorted }: Measure): ColorScaleName {
  if (least < 0 && most > 0) return 'diverging';
  const median = sorted[sorted.length >> 1];
  return least >= 0 && median > 0 && most > LOG_SCALE_RATIO * median ? 'log' : 'sequential';
}

function numberScale(layer: MapLayer, measure: Measure, isRaised: boolean): ColorScale {
  const { column, values, sorted, least, most } = measure;
  const name = layer.colorScale ?? suitedScale(measure);
  const isLog = name === 'log';
  if (isLog && !(least >= 0 && most > 0))
    throw new InputError(
      `the column ${column} of ${layerName(layer)} goes down to ${least}, which a log scale cannot show`,
      { wayOut: 'Choose another --color-scale.' },
    );
  let [low, high] = [least, most];
  if (isLog) [low, high] = [Math.log(sorted.find((value) => value > 0) ?? most), Math.log(most)];
  if (name === 'diverging' && least < 0 && most > 0)
    [low, high] = [Math.min(least, -most), Math.max(most, -least)];
  const colors = colorsOf(
    layer.palette ?? (name === 'diverging' ? 'blue-red' : isRaised ? 'sunset' : 'lake'),
  );
  // Halves are used because the whole range could overflow a double.
  const halfRange = high / 2 - low / 2;
  const shareOf = (value: number) =>
    halfRange > 0 ? ((isLog ? Math.log(value) : value) / 2 - low / 2) / halfRange : 0.5;
  const colorOf = (value: number) => (isLog && value === 0 ? ZERO_COLOR : blend(colors, shareOf(value)));
  const valueAt = (share: number) => (isLog ? Math.exp : Number)((1 - share) * low + share * high);
  return {
    column,
    colors: values.map((value) => (Number.isNaN(value) ? undefined : colorOf(value))),
    swatches: isLog && least === 0 ? [['0', ZERO_COLOR]] : [],
    ramp: {
      colors,
      isLog,
      ticks: (high > low ? [0, 0.5, 1] : [0.5]).map((share) => [valueAt(share), share]),
    },
  };
}

/** Colours a layer by a column. A layer that `isRaised` stands on another, and gets warm colours for contrast. */
export function colorScaleOf(layer: MapLayer, column: string, isRaised: boolean): ColorScale {
  const isCategory = layer.colorScale ? layer.colorScale === 'category' : !isQuantity(layer, column);
  return isCategory ? categoryScale(layer, column) : numberScale(layer, measureOf(layer, column), isRaised);
}
