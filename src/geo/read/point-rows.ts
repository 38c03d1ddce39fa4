// Tables with a latitude and a longitude in each row: places, or the corners of outlines.
import type { Position } from 'geojson';
import { InputError, type Problem, quote, counted } from '../../diagnostics/input-error.js';
import {
  featureName,
  isMissing,
  nameColumn,
  namesOf,
  numberOf,
  plainName,
  textOf,
} from '../layers/columns.js';
import { type Row, type Table, tableColumns } from '../layers/join.js';
import { areaWithin, featureOf, type MapFeature } from '../layers/layer.js';
import { findContacts } from '../solids/contacts.js';
import { encloses } from '../solids/inside.js';
import { ringFrom } from '../solids/rings.js';
import type { ReadOptions } from './options.js';
import type { Roles } from './roles.js';

interface Corner {
  readonly row: Row;
  readonly point: Position;
}

/** Rows are corners if a name has at least this many in a row, on average. */
const CORNERS = 3;

export function rowError(table: Table, index: number, reason: string, wayOut?: string): InputError {
  const { name = 'the table', lines } = table;
  if (!lines) return new InputError(`${name}, row ${index + 1}: ${reason}`, { wayOut });
  return new InputError(reason, { wayOut, location: { file: name, line: lines[index], column: 1 } });
}

/** Takes 44.9, and 93.2 W or 93.2°W. */
function coordinateOf(cell: unknown): number {
  const plain = numberOf(cell);
  if (!Number.isNaN(plain)) return plain;
  const sided = typeof cell === 'string' ? /^([\d.,]+)\s*(?:°\s*)?([NSEW]?)$/i.exec(cell) : null;
  return sided ? numberOf(sided[1].replace(',', '.')) * (/[SW]/i.test(sided[2]) ? -1 : 1) : NaN;
}

function cornersOf(table: Table, { latitude = '', longitude = '' }: Roles, warnings: Problem[]): Corner[] {
  const corners = table.rows.flatMap((row, index) => {
    if (isMissing(row[latitude]) || isMissing(row[longitude])) return [];
    const point = [coordinateOf(row[longitude]), coordinateOf(row[latitude])];
    const bad = [longitude, latitude].find((_, axis) => Number.isNaN(point[axis]));
    if (bad)
      throw rowError(
        table,
        index,
        `the ${bad} ${quote(textOf(row[bad]))} is not a number`,
        'Write decimal degrees, such as -93.26.',
      );
    return { row, point };
  });
  const lost = table.rows.length - corners.length;
  if (lost)
    warnings.push({
      reason: `${table.name ?? 'the table'}: left out ${counted(lost, 'row')} with no ${latitude} or ${longitude}`,
    });
  return corners;
}

export function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** A name that is typed again for each corner may vary in letter case, in how its accents are stored, or by a full stop. */
const spellingOf = (cell: unknown) => textOf(cell).normalize('NFKC').toLowerCase().replace(/\.$/, '');

const isSame = (a: Position, b: Position) => a[0] === b[0] && a[1] === b[1];

/** A new ring starts after each return to the start. */
function splitRings(points: readonly Position[]): Position[][] {
  const rings: Position[][] = [[]];
  for (const point of points) {
    const ring = rings[rings.length - 1];
    if (ring.length === 1 && isSame(point, ring[0])) continue;
    if (ring.push(point) > 3 && isSame(point, ring[0])) rings.push([]);
  }
  return rings.filter((ring) => ring.length > 0);
}

/** The first point is not returned to, and the rest close a ring: around it, or with nothing left over. */
function startsAtCentre([first, ...rest]: readonly Position[]): boolean {
  if (rest.length < 4 || rest.some((point) => isSame(point, first))) return false;
  const rings = splitRings(rest);
  const isClosed = (ring: Position[]) => ring.length > 3 && isSame(ring[0], ring[ring.length - 1]);
  return rings.every(isClosed) || (isClosed(rings[0]) && encloses(rings[0].flat(), first[0], first[1]));
}

/** The columns that tell outlines apart, or undefined if the rows are places of their own. */
function outlineKeys(
  corners: readonly Corner[],
  roles: Roles,
  others: string[],
  wanted: ReadOptions['rows'],
): string[] | undefined {
  if (wanted === 'points') return undefined;
  const changes = (column: string) =>
    corners.filter(({ row }, i) => i === 0 || textOf(row[column]) !== textOf(corners[i - 1].row[column]))
      .length;
  const steady = others.filter((column) => changes(column) * CORNERS <= corners.length);
  const name = nameColumn(others.filter((column) => plainName(column) !== 'id' || steady.includes(column)));
  if (roles.boundary) return [roles.boundary];
  if (wanted ?? roles.ring ?? roles.sequence) return name ? [name, ...steady] : steady;
  if (
    name
      ? !steady.includes(name)
      : others.some((column) => !steady.includes(column) && plainName(column) !== 'id')
  )
    return undefined;
  // Places that merely share a name, such as their state's, make a scribble when they are joined up.
  const groups = groupsOf(corners, ({ row }) => steady.map((column) => textOf(row[column])).join('\n'));
  const isOutline = (group: Corner[]) => {
    const points = group.map(({ point }) => point);
    const [ring] = splitRings(startsAtCentre(points) ? points.slice(1) : points);
    return (
      ring.length > 2 &&
      (isSame(ring[0], ring[ring.length - 1]) || findContacts([ringFrom(ring)]).length === 0)
    );
  };
  return 2 * groups.filter(isOutline).length > groups.length ? steady : undefined;
}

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
  if (!keys) return corners.map(({ row, point }) => featureOf({ type: 'Point', coordinates: point }, row));

  const centred = new Set<MapFeature>();
  const outlines = groupsOf(corners, ({ row }) =>
    [...keys, kind ?? ''].map((column) => spellingOf(row[column])).join('\n'),
  );
  const features = outlines.map((group) => {
    const feature = featureOf(
      null,
      Object.fromEntries(others.map((column) => [column, group[0].row[column]])),
    );
    if (sequence) group.sort((a, b) => numberOf(a.row[sequence]) - numberOf(b.row[sequence]));
    const rings = groupsOf(group, ({ row }) => textOf(row[ring ?? ''])).flatMap((part, i) => {
      if (
        sequence &&
        part.some(
          ({ row, point }, at) =>
            at > 0 &&
            textOf(row[sequence]) === textOf(part[at - 1].row[sequence]) &&
            !isSame(point, part[at - 1].point),
        )
      )
        throw new InputError(
          `${table.name ?? 'the table'}: ${featureName(feature) || 'an outline'} has two points with the same ${sequence}`,
          {
            wayOut:
              'Name the columns that tell its outlines apart, with --columns boundary=COLUMN,ring=COLUMN.',
          },
        );
      const points = part.map(({ point }) => point);
      const isStated = i === 0 && options.firstPoint?.startsWith('cent');
      const isFound = !isStated && options.firstPoint !== 'outline' && startsAtCentre(points);
      if (isFound) centred.add(feature);
      return splitRings(isStated || isFound ? points.slice(1) : points);
    });
    feature.geometry = rings.some((each) => each.length > 2)
      ? areaWithin(rings)
      : { type: 'Point', coordinates: group[0].point };
    return feature;
  });
  const report = (listed: MapFeature[], what: string, wayOut?: string) => {
    const reason = `${table.name ?? 'the table'}: ${what.replace('%', counted(listed.length, 'outline'))}: ${namesOf(listed)}`;
    if (listed.length > 0) warnings.push({ reason, wayOut });
  };
  report(
    [...centred],
    'dropped the first point of % as its centre',
    'Confirm that with --first-point centre, or keep it with --first-point outline.',
  );
  const isPoint = ({ geometry }: MapFeature) => geometry?.type === 'Point';
  const kinds = groupsOf(features, ({ properties }) => textOf(properties?.[kind ?? '']));
  report(
    kinds.flatMap((each) => (each.every(isPoint) ? [] : each.filter(isPoint))),
    'drew % with fewer than three points as a column',
  );
  return features;
}
