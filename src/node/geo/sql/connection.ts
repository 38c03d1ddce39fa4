import { InputError } from '../../../diagnostics/index.js';
import type { Row } from '../../../geo/layers/table.js';

/** An open database. No change that a query makes is kept. */
export interface Connection {
  /** `params` are bound, never written into the SQL. */
  query(sql: string, params?: readonly unknown[]): Promise<Row[]>;
  /** The user's tables and views: each one's name, and that name quoted for SQL. */
  tables(): Promise<Map<string, string>>;
  /** SQL for the first few rows of a quoted table. */
  sample(table: string): string;
  /** Looks up the database's own definition of a coordinate system. */
  describeSrid?(srid: number): Promise<string | undefined>;
  close(): Promise<void>;
}

/** How many rows of a table are read to see whether it has places in it. */
export const SAMPLED_ROWS = 20;

/** Loads a driver that the user installs. */
export async function loadDriver<Driver>(
  name: string,
  load: () => Promise<{ default: Driver }>,
): Promise<Driver> {
  try {
    return (await load()).default;
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).includes('MODULE_NOT_FOUND')) throw error;
    throw new InputError(`this database needs the package ${name}`, {
      wayOut: `Install it beside viewport3d: npm install ${name}`,
    });
  }
}

/** Makes the result of `Connection.tables` from rows with the columns `name` and `quoted`. */
export function tableNames(rows: readonly Row[]): Map<string, string> {
  return new Map(rows.map(({ name, quoted }) => [name as string, quoted as string]));
}
