import type { GeoJSON, Geometry } from 'geojson';
import { feature } from 'topojson-client';
import type { Topology } from 'topojson-specification';
import { InputError } from '../../diagnostics/index.js';
import { parseJson } from '../../diagnostics/json.js';
import { featureOf, type MapFeature } from '../layers/layer.js';
import type { RawLayer } from './located.js';
import { choosePart } from './parts.js';

/** How many arrays deep the numbers of each geometry are. */
const DEPTHS: Partial<Record<string, number>> = {
  Point: 1,
  MultiPoint: 2,
  LineString: 2,
  MultiLineString: 3,
  Polygon: 3,
  MultiPolygon: 4,
};

function hasDepth(value: unknown, depth: number): boolean {
  if (!Array.isArray(value)) return false;
  return depth === 1 ? !Array.isArray(value[0]) : value.every((item) => hasDepth(item, depth - 1));
}

export function isGeometry(value: unknown): value is Geometry {
  const {
    type = '',
    coordinates,
    geometries,
  } = (value ?? {}) as { type?: string; coordinates?: unknown; geometries?: unknown };
  if (type === 'GeometryCollection') return Array.isArray(geometries) && geometries.every(isGeometry);
  const depth = DEPTHS[type];
  return typeof depth === 'number' && hasDepth(coordinates, depth);
}

function featuresIn(json: GeoJSON | null, name: string): MapFeature[] {
  const items: unknown = json?.type === 'FeatureCollection' ? json.features : [json].flat();
  if (!Array.isArray(items)) throw new InputError(`${name} is a FeatureCollection with no array of features`);
  return items.map((item: Partial<MapFeature> | null, i) => {
    if (isGeometry(item)) return featureOf(item);
    if (item?.type !== 'Feature')
      throw new InputError(
        `${name} is not GeoJSON or TopoJSON: item ${i + 1} is neither a feature nor a whole geometry`,
      );
    if (item.geometry && !isGeometry(item.geometry))
      throw new InputError(`${name}: the coordinates of feature ${i + 1} are not nested as its type needs`);
    return { ...item, ...featureOf(item.geometry ?? null, item.properties ?? {}) };
  });
}

export function readJson(text: string, name: string, part: string | undefined): RawLayer {
  const json = parseJson(text, name) as
    ((GeoJSON | Topology) & { crs?: { properties?: { name?: string } } }) | null;
  const crs = json?.crs?.properties?.name;
  if (json?.type !== 'Topology') return { name, crs, features: featuresIn(json, name) };
  const { chosen, warnings } = choosePart(Object.keys(json.objects), part, name);
  return { name, crs, warnings, features: featuresIn(feature(json, json.objects[chosen]), name) };
}
