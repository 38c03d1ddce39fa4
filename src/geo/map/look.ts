// The height and colour of each feature in a layer.
import type { Problem } from '../../diagnostics/index.js';
import { Color } from '../../math/index.js';
import { boxOf, longerSide } from '../solids/rings.js';
import { type ColorScale, colorScaleOf, NO_VALUE_COLOR } from '../style/color-scale.js';
import { type Measure, measureOf, missingWarnings } from '../style/measure.js';
import type { MapLayer } from '../style/options.js';
import { colorsOf } from '../style/palettes.js';
import { tintsApart } from '../style/tints.js';
import type { Footprint } from './footprints.js';

// Shares of the map's longer side.
const SLAB = 0.035;
const TILE = 0.006;
const THINNEST = 0.002;
const TALLEST = 0.2;

const LONE_COLOR = Color.from('#4E9FB0');
const GROUND_COLOR = Color.from('#B5D2CF');
const RAISED_COLOR = Color.from('#E9765B');

export interface LayerPlace {
  /** The map's longer side. */
  readonly size: number;
  /** It stands on another layer. */
  readonly isRaised: boolean;
  readonly isTop: boolean;
}

export interface Look {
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
      maxHeight = TALLEST * size * Math.min(1, (footprints[0].point ? 6 : 2.5) / footprints.length ** 0.25),
    } = layer;
    const floor = Math.min(measure.least, 0);
    const thinnest = Math.min(THINNEST * size, maxHeight / 20);
    return measure.values.map((value) =>
      Math.max(maxHeight * ((value - floor) / (measure.most - floor)) || 0, thinnest),
    );
  }
  const slab = isRaised ? TILE * size : SLAB * size * Math.max(0.35, footprints.length ** -0.1);
  return footprints.map(({ point, polygons }) =>
    typeof layer.height === 'number' ? layer.height : point ? longerSide(boxOf(polygons[0])) / 2 : slab,
  );
}

function plainColors(
  layer: MapLayer,
  footprints: readonly Footprint[],
  { isRaised, isTop }: LayerPlace,
): Color[] {
  if (layer.color instanceof Color) return footprints.map(() => layer.color as Color);
  const areAreas = footprints.length > 1 && !footprints[0].point;
  if (areAreas && (isTop || layer.palette))
    return tintsApart(
      footprints.map(({ box }) => box),
      colorsOf(layer.palette ?? 'pastel'),
    );
  const isLone = isTop && !isRaised;
  return footprints.map(({ point }) => (isLone ? LONE_COLOR : isTop || point ? RAISED_COLOR : GROUND_COLOR));
}

export function lookOf(given: MapLayer, footprints: readonly Footprint[], place: LayerPlace): Look {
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
