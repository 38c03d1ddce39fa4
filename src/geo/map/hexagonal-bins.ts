// Gathers a layer's points into hexagons, which become an ordinary layer of areas.
import { tickStep } from 'd3-array';
import type { Position } from 'geojson';
import { counted, InputError, type Problem } from '../../diagnostics/input-error.js';
import { getOrInsert } from '../../math/groups.js';
import { cosSin } from '../../mesh/parameters.js';
import type { MapProjection } from '../earth/projection.js';
import { cellOf, columnsOf, findColumn, isMissing, textOf } from '../layers/columns.js';
import { areaWithin, featureOf, type Layer, layerName, pointsOf, withWarnings } from '../layers/layer.js';
import { unitIn } from '../read/units.js';
import { isQuantity, measureOf } from '../style/measure.js';
import type { MapLayer, MapOptions } from '../style/options.js';
import { type Places, projectLayer, sizeOf } from './projected-layers.js';

/** About this many hexagons span the points by default. */
const ACROSS = 70;
/** The default height of the tallest bin, as a fraction of the points' extent. */
const MAX_HEIGHT = 0.12;
const MAX_BINS = 50_000;
/** A layer with more points than this gets a note that suggests bins. */
const VERY_MANY = 100_000;
/** A hexagon is drawn at this fraction of its width, so that a gap sets it off from its neighbours. */
const COVERAGE = 0.92;

interface Bin {
  readonly centre: readonly number[];
  /** For each point in the hexagon, the index of its feature among the places. */
  readonly members: number[];
  /** One of those points, in longitude and latitude. */
  readonly sample: Position;
}

/** The centres of hexagons form two rectangular grids. Each grid has a centre nearest to a point, and the nearer wins. */
function binsOf({ features, xy, starts }: Places, width: number, name: string): Bin[] {
  const [stepX, stepY] = [width / 2, (width * Math.sqrt(3)) / 2];
  const rows = new Map<number, Map<number, Bin>>();
  const newRow = () => new Map<number, Bin>();
  const bins: Bin[] = [];
  features.forEach(({ geometry }, place) => {
    for (let point = starts[place]; point < starts[place + 1]; point++) {
      const x = xy[2 * point] / stepX;
      const y = xy[2 * point + 1] / stepY;
      const evenX = 2 * Math.round(x / 2);
      const evenY = 2 * Math.round(y / 2);
      const oddX = evenX + (x < evenX ? -1 : 1);
      const oddY = evenY + (y < evenY ? -1 : 1);
      const isEven = (x - evenX) ** 2 + 3 * (y - evenY) ** 2 <= (x - oddX) ** 2 + 3 * (y - oddY) ** 2;
      const column = isEven ? evenX : oddX;
      const row = isEven ? evenY : oddY;
      const inRow = getOrInsert(rows, row, newRow);
      if (inRow.get(column)?.members.push(place)) continue;
      const sample = pointsOf(geometry)[point - starts[place]];
      const bin = { centre: [column * stepX, row * stepY], members: [place], sample };
      inRow.set(column, bin);
      if (bins.push(bin) > MAX_BINS)
        throw new InputError(`${name} fills more than ${counted(MAX_BINS, 'bin')} of width ${width}`, {
          wayOut: 'Give --bins a larger width, or none.',
        });
    }
  });
  return bins;
}

function hexagonOf({ centre, sample }: Bin, width: number, projection: MapProjection): Position[] {
  const radius = (COVERAGE * width) / Math.sqrt(3);
  return [30, 90, 150, 210, 270, 330, 30]
    .map(cosSin)
    .map(([cos, sin]) => projection.position([centre[0] + radius * cos, centre[1] + radius * sin], sample));
}

/** A column of the bins: its name, and its value for the places in a bin. */
interface Summary {
  readonly column: string;
  readonly valueOf: (members: readonly number[]) => number | string | null;
}

function commonestIn(layer: Layer, column: string): Summary {
  const valueOf = (members: readonly number[]) => {
    const counts = new Map<string, number>();
    for (const place of members) {
      const text = textOf(cellOf(layer.features[place], column));
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    return (
      [...counts]
        .filter(([text]) => !isMissing(text))
        .sort((a, b) => b[1] - a[1])
        .at(0)?.[0] ?? null
    );
  };
  return { column: `commonest ${column}`, valueOf };
}

function aggregateOf(layer: Layer, column: string, aggregate: string, warnings: Problem[]): Summary {
  const { values } = measureOf(layer, column);
  const lacking = values.reduce((count, value) => count + (Number.isNaN(value) ? 1 : 0), 0);
  if (lacking > 0)
    warnings.push({
      reason: `${layerName(layer)}: no value for ${column} in ${counted(lacking, 'feature')}, left out of the ${aggregate}`,
    });
  const valueOf = (members: readonly number[]) => {
    // The points of one feature are listed together, and the feature's value counts once in a bin.
    const known = members.filter((place, i) => place !== members[i - 1] && !Number.isNaN(values[place]));
    const sum = known.reduce((total, place) => total + values[place], 0);
    return known.length > 0 ? Number((aggregate === 'sum' ? sum : sum / known.length).toPrecision(12)) : null;
  };
  return { column: `${aggregate} of ${column}`, valueOf };
}

const pointCount = ({ features }: Layer) =>
  features.reduce((sum, { geometry }) => sum + pointsOf(geometry).length, 0);

/** Adds a warning that suggests bins to a layer of very many points. */
function withAdvice(layer: MapLayer): MapLayer {
  const count = pointCount(layer);
  if (count <= VERY_MANY) return layer;
  const reason = `${layerName(layer)} has ${counted(count, 'point')}, and many hide each other`;
  return withWarnings(layer, [{ reason, wayOut: 'To show how many are where, gather them with --bins.' }]);
}

/** Replaces the last layer that has points by its bins, if the options ask for bins. The styles then name the bins' columns. */
export function withBins(
  layers: readonly MapLayer[],
  { bins: wanted = false, aggregate, ...options }: MapOptions,
  projection: MapProjection,
): { layers: MapLayer[]; options: MapOptions } {
  if (wanted === false && aggregate) throw new InputError('--aggregate needs --bins');
  if (wanted === false) return { layers: layers.map(withAdvice), options };
  const index = layers.findLastIndex((layer) => pointCount(layer) > 0);
  if (index < 0) throw new InputError('bins gather points, and no layer has any');
  const given = layers[index];
  if ([options, given].some((style) => (style.base ?? style.heightUnit) !== undefined))
    throw new InputError('--bins cannot be used with true heights', {
      wayOut: 'Leave out --height-unit and --base.',
    });
  const projected = projectLayer(given, projection);
  const size = sizeOf([projected]);
  const width = wanted === true ? tickStep(0, size, ACROSS) : wanted;
  const bins = binsOf(projected.places, width, layerName(given));
  const points = { ...given, features: projected.places.features };
  const warnings: Problem[] = [];
  const count = `points per ${width}${given.isPlanar ? ' unit' : ' km'} hexagon`;
  const summaries = new Map<string, Summary>([['', { column: count, valueOf: ({ length }) => length }]]);
  const columns = columnsOf(points);
  const summarised = <Style>(style: 'height' | 'color', written: Style): Style | string => {
    const column = typeof written === 'string' ? findColumn(columns, written) : undefined;
    if (column === undefined) return written === 'count' ? count : written;
    const isText = style === 'color' && !isQuantity(points, column);
    return getOrInsert(summaries, column, () =>
      isText ? commonestIn(points, column) : aggregateOf(points, column, aggregate ?? 'mean', warnings),
    ).column;
  };
  const height = summarised('height', options.height);
  const color = summarised('color', options.color);
  // A style that the options replace is not worth summarising.
  const own = {
    height: height === options.height ? summarised('height', given.height) : undefined,
    color: color === options.color ? summarised('color', given.color) : undefined,
  };
  if (aggregate && summaries.size === 1)
    throw new InputError(`--aggregate needs a column of ${layerName(given)}`, {
      wayOut: 'Name it with --height or --color.',
    });
  const features = bins.map((bin) =>
    featureOf(
      areaWithin([hexagonOf(bin, width, projection)]),
      Object.fromEntries(
        [...summaries.values()].map(({ column, valueOf }) => [column, valueOf(bin.members)]),
      ),
    ),
  );
  const units = Object.fromEntries(
    [...summaries].map(([source, { column }]) => [column, unitIn(given.units, source)]),
  );
  const binned = withWarnings(
    {
      outlines: false,
      maxHeight: MAX_HEIGHT * Math.max(size, width),
      ...given,
      ...own,
      height: own.height ?? count,
      labels: false,
      missing: [],
      features,
      units,
    },
    warnings,
  );
  const others = [...new Set([...projected.areas, ...projected.lines].map(({ feature }) => feature))];
  const beneath = others.length > 0 ? [{ name: given.name, isPlanar: given.isPlanar, features: others }] : [];
  return { layers: layers.toSpliced(index, 1, ...beneath, binned), options: { ...options, height, color } };
}
