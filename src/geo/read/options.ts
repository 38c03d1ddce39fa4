import { flag, LOAD_OPTIONS, oneOf, type Rule, typeRule } from '../../pipeline/options.js';

/** What a column of a table can hold. */
export const ROLES = ['geometry', 'latitude', 'longitude', 'boundary', 'kind', 'ring', 'sequence'] as const;
/** One of the `ROLES`. */
export type Role = (typeof ROLES)[number];

/** How to understand a file or a table. */
export interface ReadOptions {
  /** The coordinate system: an EPSG code, a PROJ string, the text of a .prj file, or "none" for plain x and y. */
  readonly crs?: string;
  /** The source has latitude where longitude should be. */
  readonly swap?: boolean;
  /** Which column of a table has each role, where its name does not show that. An empty name means none. */
  readonly columns?: Partial<Record<Role, string>>;
  /** What the rows of a table of points are. By default, they are outlines if consecutive rows share a name. */
  readonly rows?: 'outlines' | 'lines' | 'points';
  /** What the first point of each outline in a table is. By default, a centre if the others close a ring around it. */
  readonly firstPoint?: 'centre' | 'center' | 'outline';
  /** The decimal mark of a CSV file whose numbers do not show it. */
  readonly decimal?: 'point' | 'comma';
  /** The code page, such as windows-1252, of text that is not UTF-8 and does not name its own. */
  readonly encoding?: string;
}

/** The rule that checks each of the `ReadOptions`. */
export const READ_OPTIONS = {
  crs: typeRule('string'),
  swap: flag,
  columns: {
    expected: `a column for any of ${ROLES.join(', ')}`,
    accepts: (value) =>
      value instanceof Object &&
      Object.entries(value).every(([role, name]) => ROLES.includes(role as Role) && typeof name === 'string'),
  },
  rows: oneOf('outlines', 'lines', 'points'),
  firstPoint: { ...oneOf('centre', 'center', 'outline'), expected: 'centre or outline' },
  decimal: oneOf('point', 'comma'),
  encoding: LOAD_OPTIONS.encoding,
} satisfies Record<keyof ReadOptions, Rule>;
