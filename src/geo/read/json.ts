// GeoJSON, TopoJSON and rows in JSON, each as one value or as a sequence of values.
import type { GeoJSON, Geometry } from 'geojson';
import { feature } from 'topojson-client';
import type { Topology } from 'topojson-specification';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { parseJson } from '../../diagnostics/json.js';
import { checkFileLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { featureOf, type MapFeature } from '../layers/layer.js';
import { blankRow, type Row, type Table } from '../layers/table.js';
import { choosePart, type RawLayer } from './source.js';

/** What starts each record in a sequence of RFC 8142. */
const RECORD_SEPARATOR = '\x1e';
/** The size of a point in GeoJSON with six decimals. */
const BYTES_PER_POINT = 24;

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

/** Whether a value is a GeoJSON geometry whose coordinates are nested as its type needs. */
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
  const items = [json].flat().flatMap((each): unknown[] => {
    if (each?.type !== 'FeatureCollection') return [each];
    if (Array.isArray(each.features)) return each.features;
    throw new InputError(`${name} is a FeatureCollection with no array of features`);
  }) as (Partial<MapFeature> | null)[];
  return items.map((item, i) => {
    if (isGeometry(item)) return featureOf(item);
    if (item?.type !== 'Feature')
      throw new InputError(
        `${name} is not GeoJSON or TopoJSON: item ${i + 1} is neither a feature nor a whole geometry`,
        {
          wayOut:
            'Its "type" must be exactly FeatureCollection, Feature, Topology, or that of a geometry, such as Polygon. Rows must be an array of objects.',
        },
      );
    checkType(item.geometry?.type, i, name);
    if (item.geometry && !isGeometry(item.geometry))
      throw new InputError(`${name}: the coordinates of feature ${i + 1} are not nested as its type needs`);
    // A whole feature is kept as it was parsed, because copies would double a large file's memory.
    if (item.geometry && item.properties) return item as MapFeature;
    return { ...item, ...featureOf(item.geometry ?? null, item.properties ?? {}) };
  });
}

/** Counts the points in a part of a topology, with each use of a shared arc counted again. */
function pointsIn(part: unknown, arcs: Topology['arcs']): number {
  if (typeof part === 'number') return arcs.at(part < 0 ? ~part : part)?.length ?? 0;
  if (Array.isArray(part)) return part.reduce((sum: number, item) => sum + pointsIn(item, arcs), 0);
  const { arcs: own, geometries } = (part ?? {}) as { arcs?: unknown; geometries?: unknown };
  return (own ?? geometries) ? pointsIn([own, geometries], arcs) : 0;
}

/** Removes the Markdown fence that comes along when JSON is copied from a page. The lines keep their numbers. */
function withoutFence(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^[ \t]*```.*/gm, '') : text;
}

function isWholeValue(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

/** Parses one value, or returns an array of the values in a sequence: one on each line, or as in RFC 8142. */
function parseValues(text: string, name: string): unknown {
  const trimmed = text.trim();
  const isSequence = trimmed.startsWith(RECORD_SEPARATOR);
  const lineEnd = trimmed.indexOf(trimmed.includes('\n') ? '\n' : '\r');
  const isByLines = lineEnd > 0 && isWholeValue(trimmed.slice(0, lineEnd));
  if (!isSequence && !isByLines) return parseJson(text, name);
  const records = text.matchAll(new RegExp(isSequence ? `[^${RECORD_SEPARATOR}]+` : '[^\r\n]+', 'g'));
  return Array.from(records).flatMap(({ 0: record, index }): unknown[] => {
    try {
      return record.trim() ? [JSON.parse(record)] : [];
    } catch {
      // With everything before the record blanked, the error names the line of the file.
      return [parseJson(text.slice(0, index).replace(/./g, ' ') + record, name)];
    }
  });
}

/** Makes a table in which every row has every column, as the objects of JSON need not. */
export function tableOfObjects(objects: readonly Row[], name: string, limits = defaultLimits): Table {
  const columns = new Set(objects.flatMap((object) => Object.keys(object)));
  checkFileLimit(limits, 'fileBytes', objects.length * columns.size, `${name}, written out in full,`);
  const blank = blankRow(columns, null);
  return { name, rows: objects.map((object) => ({ ...blank, ...object })) };
}

/** Returns the rows of an array of plain objects, or of an array of arrays that starts with the names of the columns. */
function rowsIn(json: unknown): Row[] | undefined {
  if (!Array.isArray(json) || json.length === 0) return undefined;
  const [first, ...rest] = json as unknown[];
  if (Array.isArray(first)) {
    if (!first.every((name) => typeof name === 'string') || !rest.every(Array.isArray)) return undefined;
    return rest.map((cells) => Object.fromEntries(first.map((name, i) => [name, cells[i] as unknown])));
  }
  const isGeoJson = (row: Row) =>
    'type' in row && ['coordinates', 'geometries', 'features', 'properties'].some((key) => key in row);
  const isRow = (row: unknown) =>
    row instanceof Object && !isGeoJson(row as Row) && (row as Row).type !== 'Feature';
  return json.every(isRow) ? (json as Row[]) : undefined;
}

/** Returns the coordinate system that an object names in its `crs` member, which GeoJSON had before RFC 7946. */
export function crsOf(object: unknown): string | undefined {
  const { crs } = (object ?? {}) as {
    crs?: string | { properties?: Partial<Record<string, string | number>> } | null;
  };
  if (typeof crs === 'string') return crs;
  const { name, code, href } = crs?.properties ?? {};
  return code === undefined ? (name ?? href)?.toString() : `EPSG:${code}`;
}

/** Returns the features of GeoJSON or TopoJSON, or the rows of any other array. */
export function readJson(
  text: string,
  name: string,
  { part, limits = defaultLimits }: { part?: string; limits?: Limits },
): RawLayer | Table {
  const json = parseValues(withoutFence(text), name) as GeoJSON | Topology | null;
  const rows = rowsIn(json);
  if (rows) return tableOfObjects(rows, name, limits);
  const crs = crsOf([json].flat()[0]);
  if (json?.type !== 'Topology') {
    const features = featuresIn(json, name);
    // PostGIS names the system in each geometry.
    return { name, features, crs: crs ?? crsOf(features.at(0)) ?? crsOf(features.at(0)?.geometry) };
  }
  const { chosen, warnings } = choosePart(Object.keys(json.objects), part, name);
  const object = json.objects[chosen];
  // The library would silently drop a geometry whose type it does not know.
  const parts = object.type === 'GeometryCollection' ? object.geometries : [object];
  parts.forEach(({ type }, i) => checkType(type, i, name));
  const bytes = BYTES_PER_POINT * pointsIn(object, json.arcs);
  checkFileLimit(limits, 'fileBytes', bytes, `${name}, written out in full,`);
  return { name, crs, warnings, features: featuresIn(feature(json, object), name) };
}
