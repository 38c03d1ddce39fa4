// The height and colour of each feature in a layer.
import type { Problem } from '../../diagnostics/index.js';
import { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { MapProjection } from '../earth/projection.js';
import { indexBoxes } from '../../mesh/planar/overlaps.js';
import { type Box, boxOf, coveredArea, longerSide } from '../../mesh/planar/rings.js';
import { type ColorScale, colorScaleOf, NO_VALUE_COLOR } from '../style/color-scale.js';
import { type Measure, measureOf, missingWarnings } from '../style/measure.js';
import type { MapLayer } from '../style/options.js';
import { colorsOf } from '../../scales/palettes.js';
import type { Footprints } from './footprints.js';
import { hasTrueHeights, trueSpans, unitLength } from './true-lengths.js';

// Default heights, as fractions of the map's longer side.
const BASE_HEIGHT = 0.035;
const RAISED_HEIGHT = 0.006;
const LINE_HEIGHT = 0.0015;
const MIN_HEIGHT = 0.002;
const MAX_HEIGHT = 0.2;
/** In kilometres. A thicker slab would turn the islands of a world map into needles. */
const THICKEST_SLAB = 150;
/** The land under buildings. */
const SLAB_HEIGHT = 0.012;
/** In kilometres. Beside true heights, a park or a road is about this thick. */
const PAVING = 0.0002;
/** Lines of different colours differ in height by up to this fraction, so that one is clearly on top where they cross. */
const LINE_SPREAD = 0.3;

const LONE_COLOR = Color.from('#4E9FB0');
const GROUND_COLOR = Color.from('#B5D2CF');
const RAISED_COLOR = Color.from('#E9765B');
const LINE_COLOR = Color.from('#35507A');

/** Where a layer is in the map's stack. */
export interface LayerPlace {
  /** The map's longer side. */
  readonly size: number;
  readonly projection: MapProjection;
  /** Whether any layer of the map has true heights. */
  readonly isTrueScale: boolean;
  /** How many lower layers have lines. This layer's lines must be thicker, to pass over theirs. */
  readonly lineLayersBelow: number;
  /** Whether the layer stands on a lower layer. */
  readonly isRaised: boolean;
  readonly isTop: boolean;
}

/** The height and colour of each feature in a layer, and what its legend needs. */
export interface Appearance {
  /** How far each top is above the ground. */
  readonly heights: Float64Array;
  /** How far each bottom is above the ground, in a layer with true heights. */
  readonly bases?: Float64Array;
  /** Whether a row has a true height. */
  readonly isBuilding: (row: number) => boolean;
  readonly colors: readonly Color[];
  readonly measure?: Measure;
  readonly scale?: ColorScale;
  /** How many features lack a value. */
  readonly missing: number;
  readonly warnings: readonly Problem[];
}

/** The thickness of whatever is flat in a map with true heights. It is enough for the depth buffer to tell layers apart. */
function pavingOf({ isPlanar }: MapLayer, size: number): number {
  return clamp(isPlanar ? Infinity : PAVING, 2e-5 * size, 6e-4 * size);
}

function areaHeightOf(layer: MapLayer, { shapes, features }: Footprints, place: LayerPlace): number {
  const { size, isRaised } = place;
  if (!place.isTrueScale) {
    const share = isRaised ? RAISED_HEIGHT : BASE_HEIGHT * Math.max(0.35, features.length ** -0.1);
    return Math.min(size * share, layer.isPlanar ? Infinity : THICKEST_SLAB);
  }
  const box = boxOf(shapes.map((shape) => shape.box));
  const isLand =
    !isRaised &&
    longerSide(box) > 0.9 * size &&
    coveredArea(shapes.flatMap(({ polygons }) => polygons.flat())) >
      ((box[2] - box[0]) * (box[3] - box[1])) / 3;
  return isLand ? SLAB_HEIGHT * size : pavingOf(layer, size);
}

/** Heights that are proportional to a column, fixed by the style, or suited to the map. */
function heightsOf(
  layer: MapLayer,
  footprints: Footprints,
  measure: Measure | undefined,
  place: LayerPlace,
): Float64Array {
  const { size } = place;
  const { features, shapes, radius } = footprints;
  if (measure) {
    const share = Math.min(1, (shapes.length === 0 ? 6 : 2.5) / features.length ** 0.25);
    const { maxHeight = MAX_HEIGHT * size * share } = layer;
    const floor = Math.min(measure.least, 0);
    const thinnest = Math.min(MIN_HEIGHT * size, maxHeight / 20);
    return measure.values.map((value) =>
      Math.max(maxHeight * ((value - floor) / (measure.most - floor)) || 0, thinnest),
    );
  }
  const heights = new Float64Array(features.length);
  if (typeof layer.height === 'number') return heights.fill(layer.height);
  const area = areaHeightOf(layer, footprints, place);
  const line =
    (place.isTrueScale ? 1.5 * pavingOf(layer, size) : LINE_HEIGHT * size) *
    (1 + LINE_SPREAD) ** place.lineLayersBelow;
  return heights.map((_, row) => (row >= shapes.length ? radius : shapes[row].kind === 'area' ? area : line));
}

/** Heights and bases to the map's scale. A feature without a usable height is flat. */
function trueHeightsOf(
  layer: MapLayer,
  measure: Measure | undefined,
  { size, projection }: LayerPlace,
  warnings: Problem[],
): Pick<Appearance, 'heights' | 'bases' | 'isBuilding'> {
  const { bases, tops } = trueSpans(layer, measure?.values, warnings);
  const isBuilding = (row: number) => tops[row] > bases[row];
  const units = Float64Array.from(layer.features, (feature) => unitLength(layer, projection, feature));
  return {
    isBuilding,
    heights: tops.map((top, row) => (isBuilding(row) ? top * units[row] : pavingOf(layer, size))),
    bases: bases.map((base, row) => base * units[row]),
  };
}

/** Raises the lines of each colour by a different small amount. Otherwise their tops would flicker where they cross. */
function separateLines(
  { shapes }: Footprints,
  colors: readonly Color[],
  heights: Float64Array,
  isFlat: (row: number) => boolean,
): void {
  const rows = [...shapes.keys()].filter((row) => shapes[row].kind === 'line' && isFlat(row));
  const ranks = new Map([...new Set(rows.map((row) => colors[row]))].map((color, rank) => [color, rank]));
  for (const row of rows) heights[row] *= 1 + (LINE_SPREAD * (ranks.get(colors[row]) ?? 0)) / ranks.size;
}

/**
 * The average number of neighbours to search for each area. The limit keeps many overlapping areas from taking
 * quadratic time.
 */
const MAX_NEIGHBOURS = 100;

/** Greedy map colouring: each area gets the colour that is least used among the earlier areas whose boxes overlap its box. */
function contrastingColors(boxes: readonly Box[], palette: readonly Color[]): Color[] {
  const index = indexBoxes(boxes.flat());
  const picks: number[] = [];
  let visited = 0;
  boxes.forEach((box, i) => {
    const neighbours = visited < MAX_NEIGHBOURS * boxes.length ? index.search(...box) : [];
    visited += neighbours.length;
    const uses = palette.map((_, tint) => ((tint + i) % palette.length) / palette.length);
    for (const neighbour of neighbours) if (neighbour < i) uses[picks[neighbour]]++;
    picks.push(uses.indexOf(Math.min(...uses)));
  });
  return picks.map((tint) => palette[tint]);
}

/** The colours of a layer that is not coloured by a column. */
function plainColors(
  layer: MapLayer,
  { features, shapes }: Footprints,
  { isRaised, isTop }: LayerPlace,
): Color[] {
  if (layer.color instanceof Color) return features.map(() => layer.color as Color);
  const boxes = shapes.filter(({ kind }) => kind === 'area').map(({ box }) => box);
  const contrasting =
    boxes.length > 1 && (isTop || layer.palette)
      ? contrastingColors(boxes, colorsOf(layer.palette ?? 'pastel'))
      : [];
  const isLone = isTop && !isRaised;
  const areaColor = isLone ? LONE_COLOR : isTop ? RAISED_COLOR : GROUND_COLOR;
  const pointColor = isLone && shapes.length === 0 ? LONE_COLOR : RAISED_COLOR;
  return features.map((_, row) =>
    row < boxes.length ? (contrasting.at(row) ?? areaColor) : row < shapes.length ? LINE_COLOR : pointColor,
  );
}

/** A few towers would leave all the houses of a town in the palest colour, so their heights get a log scale by default. */
function withTownScale(layer: MapLayer, heights: Measure | undefined): MapLayer {
  const isTown = heights && hasTrueHeights(layer) && heights.least > 0 && heights.most > 10 * heights.least;
  return isTown && !(layer.color ?? layer.colorScale ?? layer.classes)
    ? { ...layer, colorScale: 'log' }
    : layer;
}

/** Works out the heights and colours of a layer's features from its style. */
export function appearanceOf(given: MapLayer, footprints: Footprints, place: LayerPlace): Appearance {
  const layer = { ...given, features: footprints.features };
  const { height, color = layer.image ? undefined : height } = layer;
  const isTrue = hasTrueHeights(layer);
  const measure = typeof height === 'string' ? measureOf(layer, height) : undefined;
  const scale = typeof color === 'string' ? colorScaleOf(withTownScale(layer, measure), color) : undefined;
  const lacksHeight = (row: number) => Number.isNaN(measure?.values[row]);
  // Among buildings, a park or a road has no height, and keeps the colour that another column gives it.
  const isGreyed = !isTrue || color === height;
  let missing = 0;
  const colors = (scale?.colors ?? plainColors(layer, footprints, place)).map((each, row) => {
    if (each && !(isGreyed && lacksHeight(row))) return each;
    missing++;
    return NO_VALUE_COLOR;
  });
  const warnings = [
    ...(measure
      ? missingWarnings(layer, measure.column, lacksHeight, isGreyed ? undefined : 'drawn flat')
      : []),
    ...(scale && scale.column !== height
      ? missingWarnings(layer, scale.column, (row) => !scale.colors[row])
      : []),
  ];
  const solid = isTrue
    ? trueHeightsOf(layer, measure, place, warnings)
    : { heights: heightsOf(layer, footprints, measure, place), isBuilding: () => false };
  const isFlat = (row: number) => height === undefined || lacksHeight(row);
  separateLines(footprints, colors, solid.heights, isFlat);
  return { ...solid, colors, measure, scale, missing, warnings };
}
