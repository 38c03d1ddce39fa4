// Heights, bases and widths that are real lengths, and are drawn to the map's own scale.
import { counted, type Problem } from '../../diagnostics/input-error.js';
import type { MapProjection } from '../earth/projection.js';
import { cellOf, isMissing, warningsAbout } from '../layers/columns.js';
import { layerName, type MapFeature, positionsOf } from '../layers/layer.js';
import { lengthOf, type LengthUnit, METRES } from '../layers/lengths.js';
import { numbersOf } from '../layers/no-data.js';
import type { MapLayer } from '../style/options.js';
import type { ProjectedLayer } from './projected-layers.js';

/** Whether a layer's heights are real lengths. Otherwise they are only proportional to a column. */
export function hasTrueHeights({ height, base, heightUnit }: MapLayer): boolean {
  return height !== undefined && (heightUnit ?? base) !== undefined;
}

const unitOf = ({ heightUnit = 'm' }: MapLayer): LengthUnit => heightUnit;

/** The length on the map of one of the layer's units, where a feature is. Plain x and y are taken to be in that unit. */
export function unitLength(layer: MapLayer, projection: MapProjection, feature: MapFeature): number {
  if (layer.isPlanar) return 1;
  return (METRES[unitOf(layer)] / 1000) * projection.scaleAt(positionsOf(feature.geometry)[0]);
}

/** A copy of the layer in which the true heights and bases, such as "12 m" or 40', are numbers in the layer's unit. */
export function withPlainLengths(layer: MapLayer): MapLayer {
  if (!hasTrueHeights(layer)) return layer;
  const columns = [layer.height, layer.base].filter((column) => typeof column === 'string');
  const convert = (feature: MapFeature, column: string): MapFeature => {
    const cell = cellOf(feature, column);
    const length = lengthOf(cell, unitOf(layer));
    if (Number.isNaN(length) || length === Number(cell)) return feature;
    return { ...feature, properties: { ...feature.properties, [column]: Number(length.toPrecision(9)) } };
  };
  const suffix = ` ${unitOf(layer)}`;
  return {
    ...layer,
    features: layer.features.map((feature) => columns.reduce(convert, feature)),
    units: { ...layer.units, ...Object.fromEntries(columns.map((column) => [column, { suffix }])) },
  };
}

/** The bottom and top of each feature above the ground, in the layer's unit. The top is NaN if either is unusable. */
export function trueSpans(
  layer: MapLayer,
  tops: ArrayLike<number> | undefined,
  warnings: Problem[],
): { bases: Float64Array; tops: Float64Array } {
  const { features, base = 0, height } = layer;
  const spans = { bases: new Float64Array(features.length), tops: new Float64Array(features.length) };
  const [unread, inverted]: MapFeature[][] = [[], []];
  const cells = features.map((feature) => (typeof base === 'string' ? cellOf(feature, base) : base));
  const bottoms = numbersOf(cells, layer.missing);
  features.forEach((feature, row) => {
    const bottom = isMissing(cells[row]) ? 0 : bottoms[row];
    const top = tops?.[row] ?? Number(height);
    if (Number.isNaN(bottom)) unread.push(feature);
    else if (top <= bottom && (top !== 0 || bottom !== 0)) inverted.push(feature);
    spans.bases[row] = top > bottom ? bottom : 0;
    spans.tops[row] = top > bottom || (top === 0 && bottom === 0) ? top : NaN;
  });
  const about = (faulty: MapFeature[], fault: string, wayOut?: string) =>
    warningsAbout(
      faulty,
      `${layerName(layer)}: ${fault} in ${counted(faulty.length, 'feature')}, drawn flat`,
      wayOut,
    );
  warnings.push(
    ...about(unread, `${base} is not a length`),
    ...about(
      inverted,
      'the top is not above the base',
      'Give --height the level of the top above the ground, not the thickness.',
    ),
  );
  return spans;
}

/** Returns a function that gives a line's width on the map, or undefined for a line that takes the default width. */
export function lineWidths(
  layer: MapLayer,
  { lines }: ProjectedLayer,
  projection: MapProjection,
  warnings: Problem[],
): (feature: MapFeature) => number | undefined {
  const { width } = layer;
  if (typeof width !== 'string') return () => width;
  const isFixed = !Number.isNaN(lengthOf(width, 'm'));
  const widthOf = (feature: MapFeature) => lengthOf(isFixed ? width : cellOf(feature, width), unitOf(layer));
  const lacking = lines.map(({ feature }) => feature).filter((feature) => !(widthOf(feature) > 0));
  warnings.push(
    ...warningsAbout(
      lacking,
      `${layerName(layer)}: no length for ${width} in ${counted(lacking.length, 'line')}, drawn at the default width`,
    ),
  );
  return (feature) =>
    widthOf(feature) > 0 ? widthOf(feature) * unitLength(layer, projection, feature) : undefined;
}
