// Where each feature lies on the flat map.
import polylabel from 'polylabel';
import { counted, InputError, type Problem } from '../../diagnostics/input-error.js';
import { clamp } from '../../math/scalars.js';
import { cosSin } from '../../mesh/parameters.js';
import type { MapProjection } from '../earth/projection.js';
import { simplifyBoundaries } from '../earth/simplify.js';
import { warningsAbout } from '../layers/columns.js';
import { layerName, type MapFeature, pointsOf, ringsOf } from '../layers/layer.js';
import { regionOf } from '../solids/polygons.js';
import {
  type Box,
  boxOf,
  coveredArea,
  longerSide,
  pairsOf,
  type Polygon,
  type Ring,
} from '../solids/rings.js';
import type { MapLayer } from '../style/options.js';

const CYLINDER_SIDES = 16;
const CIRCLE = Array.from({ length: CYLINDER_SIDES }, (_, i) => cosSin((360 * i) / CYLINDER_SIDES));

/** The polygons that one feature covers on the flat map. */
export class Footprint {
  readonly box: Box;
  private cachedMiddle: readonly number[] | undefined;
  private cachedSpan: readonly number[] | undefined;

  /** If the feature is a point, `point` is its position and the polygons are the bases of its cylinders. */
  constructor(
    readonly feature: MapFeature,
    readonly polygons: readonly Polygon[],
    readonly point?: readonly number[],
  ) {
    this.box = boxOf(polygons.map((polygon) => polygon[0]));
    this.cachedMiddle = point;
  }

  private get largestPart(): Polygon {
    const areas = this.polygons.map(coveredArea);
    return this.polygons[areas.reduce((best, area, i) => (area > areas[best] ? i : best), 0)];
  }

  /** The west and east ends of the largest part. */
  get span(): readonly number[] {
    return (this.cachedSpan ??= boxOf(this.largestPart).filter((_, i) => i % 2 === 0));
  }

  /** The point of the largest part that is farthest from the border. Labels go there. */
  get middle(): readonly number[] {
    if (this.cachedMiddle) return this.cachedMiddle;
    const { largestPart } = this;
    return (this.cachedMiddle = polylabel(largestPart.map(pairsOf), longerSide(boxOf(largestPart)) / 50));
  }
}

/** A feature in the projection's space: its rings, or else its points, as x, y pairs. */
export interface Projected {
  readonly feature: MapFeature;
  readonly rings: Ring[];
  readonly points: number[];
}

/** Projects the layers. They are simplified together, so that a county's border stays on its state's. */
export function projectLayers(
  layers: readonly MapLayer[],
  projection: MapProjection,
  simplify = 0,
): Projected[][] {
  const projected = layers.map(({ features }) =>
    features.map((feature) => {
      const rings = projection.rings(ringsOf(feature.geometry));
      const points =
        rings.length > 0 ? [] : pointsOf(feature.geometry).flatMap((point) => projection.point(point));
      return { feature, rings, points };
    }),
  );
  if (!simplify) return projected;
  const areas = projected.flat().filter(({ rings }) => rings.length > 0);
  simplifyBoundaries(
    areas.map(({ rings }) => rings),
    simplify,
  ).forEach((rings, i) => (areas[i].rings = rings));
  return projected;
}

/** The footprints of a layer's features. A feature with no area and no point is left out with a warning. `size` is the map's longer side. */
export function footprintsOf(
  layer: MapLayer,
  projected: readonly Projected[],
  size: number,
  warnings: Problem[],
): Footprint[] {
  const count = projected.reduce((sum, { points }) => sum + points.length / 2, 0);
  const radius = layer.radius ?? size * clamp(0.11 / Math.sqrt(count), 0.001, 0.012);
  const circleAt = ([x, y]: number[]): Polygon => [
    CIRCLE.flatMap(([cos, sin]) => [x + radius * cos, y + radius * sin]),
  ];
  const [repaired, empty]: MapFeature[][] = [[], []];
  const footprints = projected.flatMap(({ feature, rings, points }) => {
    if (points.length > 0) return new Footprint(feature, pairsOf(points).map(circleAt), points.slice(0, 2));
    const { polygons, wasRepaired } = regionOf(rings);
    if (polygons.length === 0) empty.push(feature);
    else if (wasRepaired) repaired.push(feature);
    return polygons.length > 0 ? new Footprint(feature, polygons) : [];
  });
  if (footprints.length === 0)
    throw new InputError(
      `${layerName(layer)} has no areas or points to draw among its ${counted(empty.length, 'feature')}`,
      {
        wayOut: 'A line is drawn only if it ends where it starts.',
      },
    );
  const name = layerName(layer);
  warnings.push(
    ...warningsAbout(
      repaired,
      `${name}: repaired rings that cross in ${counted(repaired.length, 'feature')}`,
    ),
    ...warningsAbout(
      empty,
      `${name}: left out ${counted(empty.length, 'feature')} with no area and no point`,
    ),
  );
  return footprints;
}
