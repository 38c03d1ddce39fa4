// Where each feature lies on the flat map.
import polylabel from 'polylabel';
import { counted, InputError, type Problem } from '../../diagnostics/input-error.js';
import { clamp } from '../../math/scalars.js';
import { warningsAbout } from '../layers/columns.js';
import { layerName, type MapFeature } from '../layers/layer.js';
import { stroke } from '../solids/clip.js';
import { regionOf } from '../solids/polygons.js';
import { type Box, boxOf, coveredArea, longerSide, pairsOf, type Polygon } from '../../mesh/planar/rings.js';
import type { MapLayer } from '../style/options.js';
import type { Places, ProjectedLayer } from './projected-layers.js';

/** The kinds of geometry that a map draws. */
export type FootprintKind = 'area' | 'line' | 'point';

/** Beyond this many points, the default radius shrinks again, so that the points do not merge into one mass. */
const CROWDED = 100_000;
/** The radius shrinks at most to this share, because a lone marker would otherwise fade away in a picture. */
const THINNEST = 0.55;

/** The polygons that one feature covers on the flat map. */
export class Footprint {
  readonly box: Box;
  private cachedSpan: readonly number[] | undefined;

  /** The polygons of a line are its ribbon, and those of a point are the bases of its cylinders. */
  constructor(
    readonly feature: MapFeature,
    readonly kind: FootprintKind,
    readonly polygons: readonly Polygon[],
    private knownMiddle?: readonly number[],
  ) {
    this.box = boxOf(polygons.map((polygon) => polygon[0]));
  }

  /** The position of a feature that is a point. */
  get point(): readonly number[] | undefined {
    return this.kind === 'point' ? this.knownMiddle : undefined;
  }

  private get largestPart(): Polygon {
    const areas = this.polygons.map(coveredArea);
    return this.polygons[areas.reduce((best, area, i) => (area > areas[best] ? i : best), 0)];
  }

  /** The west and east ends of the largest part. */
  get span(): readonly number[] {
    return (this.cachedSpan ??= boxOf(this.largestPart).filter((_, i) => i % 2 === 0));
  }

  /** Where a label goes. For an area, that is the point of the largest part that is farthest from the border. */
  get middle(): readonly number[] {
    if (this.knownMiddle) return this.knownMiddle;
    const { largestPart } = this;
    return (this.knownMiddle = polylabel(largestPart.map(pairsOf), longerSide(boxOf(largestPart)) / 50));
  }
}

/** What a layer covers. Its rows are its areas, then its lines, and then its points. */
export interface Footprints {
  /** The feature of each row. A feature with several kinds of geometry has a row for each kind. */
  readonly features: readonly MapFeature[];
  /** The rows that are areas or lines. */
  readonly shapes: readonly Footprint[];
  /** The remaining rows. There may be millions, so they have no `Footprint` objects. */
  readonly places: Places;
  /** The radius of the points' cylinders. */
  readonly radius: number;
  /** The width of each line, in the order of the rows. */
  readonly widths: readonly number[];
  /** The centre lines of each line, in the same order. */
  readonly paths: readonly (readonly number[][])[];
}

/** The midpoint of the middle edge of the path that has the most points. */
function middleOf(paths: readonly number[][]): number[] {
  const path = paths.reduce((longest, each) => (each.length > longest.length ? each : longest));
  const at = 2 * ((path.length - 4) >> 2);
  return [(path[at] + path[at + 2]) / 2, (path[at + 1] + path[at + 3]) / 2];
}

/**
 * The footprints of a layer's features. A feature with nothing to draw is left out with a warning.
 * @param size The map's longer side.
 * @param widthOf Gives the width that the style sets for a line, if it sets one.
 */
export function footprintsOf(
  layer: MapLayer,
  { areas, lines, places, blank }: ProjectedLayer,
  size: number,
  widthOf: (feature: MapFeature) => number | undefined,
  warnings: Problem[],
): Footprints {
  const count = places.xy.length / 2;
  const leastRadius = 0.001 * clamp(Math.sqrt(CROWDED / count), THINNEST, 1);
  const radius = layer.radius ?? size * clamp(0.11 / Math.sqrt(count), leastRadius, 0.012);
  const lineWidth = size * clamp(0.007 / lines.length ** 0.2, 0.0008, 0.005);
  // Each of many lines is thin in the picture, so its outline can be coarser.
  const error = clamp(Math.sqrt(lines.length) / 1000, 0.01, 0.2);
  const [repaired, empty]: MapFeature[][] = [[], [...blank]];
  const shapes: Footprint[] = [];
  const widths: number[] = [];
  const centreLines: number[][][] = [];
  for (const { feature, rings } of areas) {
    const { polygons, wasRepaired } = regionOf(rings);
    if (polygons.length === 0) empty.push(feature);
    else shapes.push(new Footprint(feature, 'area', polygons));
    if (polygons.length > 0 && wasRepaired) repaired.push(feature);
  }
  for (const { feature, paths } of lines) {
    const width = widthOf(feature) ?? lineWidth;
    const { polygons } = regionOf(stroke(paths, width, error));
    if (polygons.length === 0) empty.push(feature);
    else {
      shapes.push(new Footprint(feature, 'line', polygons, middleOf(paths)));
      widths.push(width);
      centreLines.push(paths);
    }
  }
  const name = layerName(layer);
  if (shapes.length === 0 && count === 0)
    throw new InputError(
      `${name} has no areas, lines or points to draw among its ${counted(empty.length, 'feature')}`,
    );
  warnings.push(
    ...warningsAbout(
      repaired,
      `${name}: repaired rings that cross in ${counted(repaired.length, 'feature')}`,
    ),
    ...warningsAbout(
      empty,
      `${name}: left out ${counted(empty.length, 'feature')} with no area, line or point`,
    ),
  );
  const features =
    shapes.length > 0 ? shapes.map(({ feature }) => feature).concat(places.features) : places.features;
  return { features, shapes, places, radius, widths, paths: centreLines };
}
