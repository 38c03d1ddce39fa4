// Tables with a latitude and a longitude in each row: places, or the corners of outlines or lines.
import type { Feature, Point, Position } from 'geojson';
import { InputError, type Problem, quote, counted } from '../../diagnostics/input-error.js';
import { groupsOf } from '../../math/groups.js';
import {
  featureName,
  isMissing,
  nameColumn,
  numberOf,
  plainName,
  textOf,
  warningsAbout,
} from '../layers/columns.js';
import { type Row, rowError, type Table, tableColumns, tableName } from '../layers/table.js';
import { areaWithin, featureOf, type MapFeature } from '../layers/layer.js';
import { findContacts } from '../solids/contacts.js';
import { encloses } from '../../mesh/planar/inside.js';
import { ringFrom } from '../../mesh/planar/rings.js';
import { compactPoints } from './compact-points.js';
import { coordinateOf } from './numbers.js';
import type { ReadOptions } from './options.js';
import type { Roles } from './roles.js';

/** A row as a point. Most tables need nothing more, so a corner is already a feature. */
type Corner = Feature<Point, Row>;

const pointOf = ({ geometry }: Corner): Position => geometry.coordinates;

/** Rows are the corners of outlines if, on average, at least this many consecutive rows share a name. */
const CORNERS = 3;
const SAMPLED_CORNERS = 200;
/** A table with more rows than this keeps its coordinates in a flat array. */
const MAX_PLAIN_ROWS = 200_000;

function plainPoint(properties: Row, x: number, y: number): Corner {
  return { type: 'Feature', properties, geometry: { type: 'Point', coordinates: [x, y] } };
}

function cornersOf(table: Table, { latitude = '', longitude = '' }: Roles, warnings: Problem[]): Corner[] {
  const corners: Corner[] = [];
  const makePoint = table.rows.length > MAX_PLAIN_ROWS ? compactPoints(table.rows.length) : plainPoint;
  table.rows.forEach((row, index) => {
    const x = coordinateOf(row[longitude]);
    const y = coordinateOf(row[latitude]);
    const bad = Number.isNaN(x) ? longitude : latitude;
    if (!Number.isNaN(x + y)) corners.push(makePoint(row, x, y));
    else if (!isMissing(row[latitude]) && !isMissing(row[longitude]))
      throw rowError(
        table,
        index,
        `the ${bad} ${quote(textOf(row[bad]))} is not a number`,
        'Write degrees, such as -93.26 or 93°15′36″W.',
      );
  });
  const lost = table.rows.length - corners.length;
  if (lost)
    warnings.push({
      reason: `${tableName(table)}: left out ${counted(lost, 'row')} with no ${latitude} or ${longitude}`,
    });
  return corners;
}

/** A name that is typed again for each corner may vary in letter case, in how its accents are stored, or by a full stop. */
const spellingOf = (cell: unknown) => textOf(cell).normalize('NFKC').toLowerCase().replace(/\.$/, '');

/** Returns the columns that tell outlines apart, or undefined if the rows are places of their own. */
function outlineKeys(
  corners: readonly Corner[],
  roles: Roles,
  others: string[],
  wanted: ReadOptions['rows'],
): string[] | undefined {
  if (wanted === 'points') return undefined;
  const changes = (column: string) =>
    corners.reduce(
      (count, { properties }, i) =>
        count + Number(i === 0 || textOf(properties[column]) !== textOf(corners[i - 1].properties[column])),
      0,
    );
  const groupColumns = others.filter((column) => changes(column) * CORNERS <= corners.length);
  const name = nameColumn(
    others.filter((column) => plainName(column) !== 'id' || groupColumns.includes(column)),
  );
  if (roles.boundary) return [roles.boundary];
  if (wanted ?? roles.ring ?? roles.sequence) return name ? [name, ...groupColumns] : groupColumns;
  if (
    name
      ? !groupColumns.includes(name)
      : others.some((column) => !groupColumns.includes(column) && plainName(column) !== 'id')
  )
    return undefined;
  // Places that merely share a name, such as their state's, form a line that crosses itself.
  const groups = groupsOf(corners, ({ properties: row }) =>
    groupColumns.map((column) => textOf(row[column])).join('\n'),
  );
  const outlines = groups.filter((group) => isOutline(group.map(pointOf)));
  return 2 * outlines.length > groups.length ? groupColumns : undefined;
}

/** Two different points with the same sequence number belong to outlines that have not been told apart. */
function checkSequence(corners: readonly Corner[], sequence: string, outline: () => string): void {
  const clashes = (corner: Corner, at: number) =>
    at > 0 &&
    textOf(corner.properties[sequence]) === textOf(corners[at - 1].properties[sequence]) &&
    !isSame(pointOf(corner), pointOf(corners[at - 1]));
  if (corners.some(clashes))
    throw new InputError(`${outline()} has two points with the same ${sequence}`, {
      wayOut: 'Name the columns that tell its outlines apart, with --columns boundary=COLUMN,ring=COLUMN.',
    });
}

/** Makes a point of each row, or an outline of each group of rows, and adds to `warnings`. */
export function featuresOfPoints(
  table: Table,
  roles: Roles,
  options: ReadOptions,
  warnings: Problem[],
): MapFeature[] {
  const corners = cornersOf(table, roles, warnings);
  const { latitude, longitude, ring, sequence, kind } = roles;
  const others = tableColumns(table).filter(
    (column) => ![latitude, longitude, ring, sequence].includes(column),
  );
  const keys = outlineKeys(corners, roles, others, options.rows ?? (options.firstPoint && 'outlines'));
  if (!keys) return corners;

  const centred = new Set<MapFeature>();
  const outlines = groupsOf(corners, ({ properties: row }) =>
    [...keys, kind ?? ''].map((column) => spellingOf(row[column])).join('\n'),
  );
  const features = outlines.map((group): MapFeature => {
    const feature = featureOf(
      null,
      Object.fromEntries(others.map((column) => [column, group[0].properties[column]])),
    );
    if (sequence) group.sort((a, b) => numberOf(a.properties[sequence]) - numberOf(b.properties[sequence]));
    const parts = groupsOf(group, ({ properties: row }) => textOf(row[ring ?? '']));
    if (options.rows === 'lines') {
      const coordinates = parts.map((part) => part.map(pointOf));
      return {
        ...feature,
        geometry: group.length > 1 ? { type: 'MultiLineString', coordinates } : group[0].geometry,
      };
    }
    const rings = parts.flatMap((part, i) => {
      if (sequence)
        checkSequence(part, sequence, () => `${tableName(table)}: ${featureName(feature) || 'an outline'}`);
      const points = part.map(pointOf);
      const isStated = i === 0 && options.firstPoint?.startsWith('cent');
      const isFound = !isStated && options.firstPoint !== 'outline' && startsAtCentre(points);
      if (isFound) centred.add(feature);
      return splitRings(isStated || isFound ? points.slice(1) : points);
    });
    feature.geometry = rings.some((each) => each.length > 2) ? areaWithin(rings) : group[0].geometry;
    return feature;
  });
  const isPoint = ({ geometry }: MapFeature) => geometry?.type === 'Point';
  const kinds = groupsOf(features, ({ properties }) => textOf(properties?.[kind ?? '']));
  const degenerate = kinds.flatMap((each) => (each.every(isPoint) ? [] : each.filter(isPoint)));
  const name = tableName(table);
  warnings.push(
    ...warningsAbout(
      [...centred],
      `${name}: dropped the first point of ${counted(centred.size, 'outline')} as its centre`,
      'Confirm that with --first-point centre, or keep it with --first-point outline.',
    ),
    ...warningsAbout(
      degenerate,
      `${name}: drew ${counted(degenerate.length, 'outline')} with fewer than three points as a column`,
    ),
  );
  return features;
}

const isSame = (a: Position, b: Position): boolean => a[0] === b[0] && a[1] === b[1];

/** Splits a list of points into rings. A new ring starts after each return to the start. */
function splitRings(points: readonly Position[]): Position[][] {
  const rings: Position[][] = [[]];
  for (const point of points) {
    const ring = rings[rings.length - 1];
    if (ring.length === 1 && isSame(point, ring[0])) continue;
    if (ring.push(point) > 3 && isSame(point, ring[0])) rings.push([]);
  }
  return rings.filter((ring) => ring.length > 0);
}

/** Whether the first point is a centre: it never recurs, and the other points either surround it or all form closed rings. */
function startsAtCentre([first, ...rest]: readonly Position[]): boolean {
  if (rest.length < 4 || rest.some((point) => isSame(point, first))) return false;
  const rings = splitRings(rest);
  const isClosed = (ring: Position[]) => ring.length > 3 && isSame(ring[0], ring[ring.length - 1]);
  return rings.every(isClosed) || (isClosed(rings[0]) && encloses(rings[0].flat(), first[0], first[1]));
}

/** Scattered places, joined in order, cross themselves so often that finding every crossing would take quadratic time. */
function isScattered(points: readonly Position[]): boolean {
  return (
    points.length > SAMPLED_CORNERS &&
    findContacts([ringFrom(points.slice(0, SAMPLED_CORNERS))]).length > SAMPLED_CORNERS
  );
}

/** Whether the points form a closed ring, or a line that can be closed without crossing itself. */
function isOutline(points: readonly Position[]): boolean {
  const [ring] = splitRings(startsAtCentre(points) ? points.slice(1) : points);
  if (ring.length <= 2 || isScattered(ring)) return false;
  return isSame(ring[0], ring[ring.length - 1]) || findContacts([ringFrom(ring)]).length === 0;
}
