// Projects each layer's features, and sorts them into areas, lines and points.
import type { MapProjection } from '../earth/projection.js';
import { simplifyBoundaries } from '../earth/simplify.js';
import { type Layer, type MapFeature, pathsOf, pointsOf, ringsOf } from '../layers/layer.js';
import { insideTest } from '../../mesh/planar/inside.js';
import { boxOf, longerSide, type Ring } from '../../mesh/planar/rings.js';

/** The features of a layer that are points. A feature may have several points. */
export interface Places {
  readonly features: readonly MapFeature[];
  /** The x and y of every point. */
  readonly xy: Float64Array;
  /** The points of feature i are those from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
}

/** A layer in the projection's space. Rings and paths are flat x, y pairs. */
export interface ProjectedLayer {
  readonly areas: readonly { readonly feature: MapFeature; rings: Ring[] }[];
  readonly lines: readonly { readonly feature: MapFeature; readonly paths: number[][] }[];
  readonly places: Places;
  /** The features that have no geometry. */
  readonly blank: readonly MapFeature[];
}

/** Projects one layer. */
export function projectLayer({ features }: Layer, projection: MapProjection): ProjectedLayer {
  const areas: ProjectedLayer['areas'][number][] = [];
  const lines: ProjectedLayer['lines'][number][] = [];
  const [located, blank]: MapFeature[][] = [[], []];
  const xy = new Float64Array(2 * features.reduce((sum, { geometry }) => sum + pointsOf(geometry).length, 0));
  const starts = new Uint32Array(features.length + 1);
  let count = 0;
  for (const feature of features) {
    const { geometry } = feature;
    const isPoint = geometry?.type === 'Point';
    const rings = isPoint ? [] : projection.rings(ringsOf(geometry));
    const paths = isPoint ? [] : projection.paths(pathsOf(geometry));
    if (rings.length > 0) areas.push({ feature, rings });
    if (paths.length > 0) lines.push({ feature, paths });
    const isInArea = rings.length > 0 ? insideTest(rings) : undefined;
    for (const position of pointsOf(geometry)) {
      const point = projection.point(position);
      // KML puts a point inside an area to mark where its label goes.
      if (isInArea?.(point[0], point[1])) continue;
      xy[2 * count] = point[0];
      xy[2 * count++ + 1] = point[1];
    }
    if (count > starts[located.length]) starts[located.push(feature)] = count;
    else if (rings.length + paths.length === 0) blank.push(feature);
  }
  return { areas, lines, blank, places: { features: located, xy: xy.subarray(0, 2 * count), starts } };
}

/** Projects the layers. Their areas are simplified together, so that a county's border stays on its state's. */
export function projectLayers(
  layers: readonly Layer[],
  projection: MapProjection,
  simplify = 0,
): ProjectedLayer[] {
  const projected = layers.map((layer) => projectLayer(layer, projection));
  if (!simplify) return projected;
  const areas = projected.flatMap((layer) => layer.areas);
  simplifyBoundaries(
    areas.map(({ rings }) => rings),
    simplify,
  ).forEach((rings, i) => (areas[i].rings = rings));
  return projected;
}

/** The longer side of the bounding box of all layers, or 1 if they hold only one point. */
export function sizeOf(projected: readonly ProjectedLayer[]): number {
  const outlines = projected.flatMap(({ areas, lines, places }) => [
    ...areas.flatMap(({ rings }) => rings),
    ...lines.flatMap(({ paths }) => paths),
    places.xy,
  ]);
  const side = longerSide(boxOf(outlines));
  return side > 0 ? side : 1;
}
