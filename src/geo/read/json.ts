import type { GeoJSON, Geometry } from 'geojson';
import { feature } from 'topojson-client';
import type { Topology } from 'topojson-specification';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { parseJson } from '../../diagnostics/json.js';
import { checkFileLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { featureOf, type MapFeature } from '../layers/layer.js';
import type { RawLayer } from './located.js';
import { choosePart } from './parts.js';

/** As GeoJSON, with six decimals. */
const BYTES_A_POINT = 24;

/** How many arrays deep the numbers of each geometry are. */
const DEPTHS: Partial<Record<string, number>> = {
  Point: 1,
  MultiPoint: 2,
  LineString: 2,
  MultiLineString: 3,
  Polygon: 3,
  MultiPolygon: 4,
};
const TYPES = [...Object.keys(DEPTHS), 'GeometryCollection'];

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

function checkType(type: unknown, index: number, name: string): void {
  if (type === undefined || type === null || TYPES.includes(type as string)) return;
  throw new InputError(`${name}: feature ${index + 1} has the unknown type ${quote(type)}`, {
    wayOut: suggestName(typeof type === 'string' ? type : '', TYPES),
  });
}

function featuresIn(json: GeoJSON | null, name: string): MapFeature[] {
  const items: unknown = json?.type === 'FeatureCollection' ? json.features : [json].flat();
  if (!Array.isArray(items)) throw new InputError(`${name} is a FeatureCollection with no array of features`);
  return items.map((item: Partial<MapFeature> | null, i) => {
    if (isGeometry(item)) return featureOf(item);
    if (item?.type !== 'Feature')
      throw new InputError(
        `${name} is not GeoJSON or TopoJSON: item ${i + 1} is neither a feature nor a whole geometry`,
        {
          wayOut:
            'Its "type" must be exactly FeatureCollection, Feature, Topology, or that of a geometry, such as Polygon.',
        },
      );
    checkType(item.geometry?.type, i, name);
    if (item.geometry && !isGeometry(item.geometry))
      throw new InputError(`${name}: the coordinates of feature ${i + 1} are not nested as its type needs`);
    return { ...item, ...featureOf(item.geometry ?? null, item.properties ?? {}) };
  });
}

/** The points in a part of a topology, counting each use of a shared arc. */
function pointsIn(part: unknown, arcs: Topology['arcs']): number {
  if (typeof part === 'number') return arcs.at(part < 0 ? ~part : part)?.length ?? 0;
  if (Array.isArray(part)) return part.reduce((sum: number, item) => sum + pointsIn(item, arcs), 0);
  const { arcs: own, geometries } = (part ?? {}) as { arcs?: unknown; geometries?: unknown };
  return (own ?? geometries) ? pointsIn([own, geometries], arcs) : 0;
}

export function readJson(
  text: string,
  name: string,
  { part, limits = defaultLimits }: { part?: string; limits?: Limits },
): RawLayer {
  const json = parseJson(text, name) as
    ((GeoJSON | Topology) & { crs?: { properties?: { name?: string } } }) | null;
  const crs = json?.crs?.properties?.name;
  if (json?.type !== 'Topology') return { name, crs, features: featuresIn(json, name) };
  const { chosen, warnings } = choosePart(Object.keys(json.objects), part, name);
  const object = json.objects[chosen];
  // The library makes nothing of a type that it does not know.
  const parts = object.type === 'GeometryCollection' ? object.geometries : [object];
  parts.forEach(({ type }, i) => checkType(type, i, name));
  const bytes = BYTES_A_POINT * pointsIn(object, json.arcs);
  checkFileLimit(limits, 'fileBytes', bytes, `${name}, written out in full,`);
  return { name, crs, warnings, features: featuresIn(feature(json, object), name) };
}
