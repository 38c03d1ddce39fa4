// Works out the role of each column of a table from its name and its cells.
import { InputError } from '../../diagnostics/index.js';
import { nearestName } from '../../diagnostics/suggest.js';
import { findColumn, plainName, unknownColumn } from '../layers/columns.js';
import { type Table, tableColumns, tableName } from '../layers/table.js';
import { type ReadOptions, type Role, ROLES } from './options.js';
import { looksLikeShape } from './shapes.js';

/** For each role, the plain names that suggest it, likeliest first. */
const NAMES: Record<Exclude<Role, 'geometry'>, readonly RegExp[]> = {
  latitude: [/^lat(itude)?(deg|degrees|dd)?$/, /latitude|lat$/, /^(y|northing|pointy|ycoord)$/],
  longitude: [
    /^(lon|long|lng|longitude)(deg|degrees|dd)?$/,
    /longitude|(lon|lng|long)$/,
    /^(x|easting|pointx|xcoord)$/,
  ],
  boundary: [/^(boundary|polygon|shape|outline)(name)?$/, /^(boundary|polygon|shape|outline)id$/],
  kind: [/^(boundary)?kind$/, /^(layer|boundarytype)$/],
  ring: [/^(ring|part)(id|no|number|index)?$/],
  sequence: [
    /^(point|vertex|sort)?(seq|sequence|order|ordinal)(id|no|number)?$/,
    /^(point|vertex)(id|no|number|index)$/,
  ],
};

/** The column that has each role. */
export type Roles = Partial<Record<Role, string>>;

/** Whether a column's name plainly means latitude or longitude. */
export function isCoordinateName(column: string): boolean {
  return [NAMES.latitude[0], NAMES.longitude[0]].some((pattern) => pattern.test(plainName(column)));
}

const JOINED_ENDING = /(?<=[a-z])(lat|lon|lng|long)$|(?<=[A-Z])(LAT|LON|LNG|LONG)$/;

/** Whether a name ends in lat or lon with no partner column. INTPTLAT goes with INTPTLONG, but plat and gallon are words. */
function isLoneEnding(column: string, columns: readonly string[]): boolean {
  const stem = column.replace(JOINED_ENDING, '');
  if (stem === column) return false;
  const endings = /lat$/i.test(column) ? ['lon', 'lng', 'long'] : ['lat'];
  return !endings.some((ending) => findColumn(columns, stem + ending));
}

/** Assigns the roles. The user's choices in `given` win over guesses. */
export function rolesOf(table: Table, given: ReadOptions['columns'] = {}): Roles {
  const columns = tableColumns(table);
  const candidates = columns.filter((name) => !isLoneEnding(name, columns));
  const roles: Roles = {};
  for (const role of ROLES) {
    const written = given[role];
    if (written) {
      roles[role] = findColumn(columns, written);
      if (!roles[role]) throw unknownColumn(written, columns, tableName(table));
    } else if (written === undefined && role !== 'geometry')
      roles[role] = NAMES[role]
        .flatMap((pattern) => candidates.filter((name) => pattern.test(plainName(name))))
        .at(0);
  }
  if (given.geometry === undefined && !given.latitude)
    roles.geometry = columns.find((name) => looksLikeShape(table.rows.find((row) => row[name])?.[name]));
  return roles;
}

/** Whether the roles include a geometry, or both a latitude and a longitude. */
export function hasPlaces({ geometry, latitude, longitude }: Roles): boolean {
  return Boolean(geometry ?? (latitude && longitude));
}

/** Makes the error for a table that has no places, with a guess at the right columns. */
export function noPlacesError(table: Table, roles: Roles): InputError {
  const columns = tableColumns(table);
  const lacking = (['latitude', 'longitude'] as const).filter((role) => !roles[role]);
  const guesses = lacking.map((role) => `${role}=${nearestName(role, columns) ?? 'COLUMN'}`);
  return new InputError(`${tableName(table)} has no geometry column, and no ${lacking.join(' or ')}`, {
    wayOut: `Its columns are ${columns.slice(0, 20).join(', ')}. Name the right ones with --columns ${guesses.join(',')}; or if it only has values, give it to --join.`,
  });
}
