// The height and colour of each feature in a layer.
import type { Problem } from '../../diagnostics/index.js';
import { Color } from '../../math/index.js';
import { indexBoxes } from '../solids/overlaps.js';
import { type Box, boxOf, longerSide } from '../solids/rings.js';
import { type ColorScale, colorScaleOf, NO_VALUE_COLOR } from '../style/color-scale.js';
import { type Measure, measureOf, missingWarnings } from '../style/measure.js';
import type { MapLayer } from '../style/options.js';
import { colorsOf } from '../../scales/palettes.js';
import type { Footprint } from './footprints.js';

// Default heights, as fractions of the map's longer side.
const BASE_HEIGHT = 0.035;
const RAISED_HEIGHT = 0.006;
const MIN_HEIGHT = 0.002;
const MAX_HEIGHT = 0.2;

const LONE_COLOR = Color.from('#4E9FB0');
const GROUND_COLOR = Color.from('#B5D2CF');
const RAISED_COLOR = Color.from('#E9765B');

/** Where a layer is in the map's stack. */
export interface LayerPlace {
  /** The map's longer side. */
  readonly size: number;
  /** Whether the layer stands on a lower layer. */
  readonly isRaised: boolean;
  readonly isTop: boolean;
}

/** The height and colour of each feature in a layer, and what its legend needs. */
export interface Appearance {
  readonly heights: readonly number[];
  readonly colors: readonly Color[];
  readonly measure?: Measure;
  readonly scale?: ColorScale;
  /** How many features lack a value. */
  readonly missing: number;
  readonly warnings: readonly Problem[];
}

function heightsOf(
  layer: MapLayer,
  footprints: readonly Footprint[],
  measure: Measure | undefined,
  place: LayerPlace,
): number[] {
  const { size, isRaised } = place;
  if (measure) {
    const {
      maxHeight = MAX_HEIGHT *
        size *
        Math.min(1, (footprints[0].point ? 6 : 2.5) / footprints.length ** 0.25),
    } = layer;
    const floor = Math.min(measure.least, 0);
    const thinnest = Math.min(MIN_HEIGHT * size, maxHeight / 20);
    return Array.from(measure.values, (value) =>
      Math.max(maxHeight * ((value - floor) / (measure.most - floor)) || 0, thinnest),
    );
  }
  const areaHeight = isRaised
    ? RAISED_HEIGHT * size
    : BASE_HEIGHT * size * Math.max(0.35, footprints.length ** -0.1);
  return footprints.map(({ point, polygons }) =>
    typeof layer.height === 'number' ? layer.height : point ? longerSide(boxOf(polygons[0])) / 2 : areaHeight,
  );
}

/**
 * The average number of neighbours to search for each area. The limit keeps many overlapping areas from taking
 * quadratic time.
 */
const MAX_NEIGHBOURS = 100;

/** Greedy map colouring: each area gets the colour that is least used among the earlier areas whose boxes overlap its box. */
export function contrastingColors(boxes: readonly Box[], palette: readonly Color[]): Color[] {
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
  footprints: readonly Footprint[],
  { isRaised, isTop }: LayerPlace,
): Color[] {
  if (layer.color instanceof Color) return footprints.map(() => layer.color as Color);
  const areAreas = footprints.length > 1 && !footprints[0].point;
  if (areAreas && (isTop || layer.palette))
    return contrastingColors(
      footprints.map(({ box }) => box),
      colorsOf(layer.palette ?? 'pastel'),
    );
  const isLone = isTop && !isRaised;
  return footprints.map(({ point }) => (isLone ? LONE_COLOR : isTop || point ? RAISED_COLOR : GROUND_COLOR));
}

/** Works out the heights and colours of a layer's features from its style. */
export function appearanceOf(
  given: MapLayer,
  footprints: readonly Footprint[],
  place: LayerPlace,
): Appearance {
  const layer = { ...given, features: footprints.map(({ feature }) => feature) };
  const { height, color = layer.image ? undefined : height } = layer;
  const measure = typeof height === 'string' ? measureOf(layer, height) : undefined;
  const scale = typeof color === 'string' ? colorScaleOf(layer, color, place.isRaised) : undefined;
  const lacksHeight = (row: number) => Number.isNaN(measure?.values[row]);
  const colors = (scale?.colors ?? plainColors(layer, footprints, place)).map((each, row) =>
    lacksHeight(row) ? undefined : each,
  );
  return {
    heights: heightsOf(layer, footprints, measure, place),
    colors: colors.map((each) => each ?? NO_VALUE_COLOR),
    measure,
    scale,
    missing: colors.filter((each) => !each).length,
    warnings: [
      ...(measure ? missingWarnings(layer, measure.column, lacksHeight) : []),
      ...(scale && scale.column !== height
        ? missingWarnings(layer, scale.column, (row) => !scale.colors[row])
        : []),
    ],
  };
}
