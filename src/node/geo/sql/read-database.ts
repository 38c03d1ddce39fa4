import { InputError, type Problem } from '../../../diagnostics/index.js';
import { type Layer, withWarnings } from '../../../geo/layers/layer.js';
import type { ReadOptions } from '../../../geo/read/options.js';
import { choosePart } from '../../../geo/read/source.js';
import { isTableOfPlaces, tableLayers } from '../../../geo/read/table-layers.js';
import type { Connection } from './connection.js';
import { bindParams, type Dialect, dialectOf, type Params } from './parameters.js';
import { parseServerAddress } from './server-address.js';

/** What to read from a database. */
export interface QueryOptions {
  /** A SELECT. Without it, a database gives the table named after a #, or else its first with places in it. */
  readonly query?: string;
  /** A list is bound to the query's `?` (SQLite), `$1` (PostgreSQL) or `@p1` (SQL Server), and an object to its `:name`s. */
  readonly params?: Params;
}

type Options = ReadOptions & QueryOptions;

interface Database {
  /** The name for messages, which has no password in it. */
  readonly name: string;
  readonly dialect: Dialect;
  readonly table: string | undefined;
  readonly secrets: readonly string[];
  open(): Promise<Connection>;
}

async function chooseTable(
  connection: Connection,
  { name, table }: Database,
  options: Options,
): Promise<{ query: string; warnings: Problem[] }> {
  const tables = await connection.tables();
  const candidates: string[] = [];
  for (const [each, quoted] of tables) {
    if (
      table !== undefined ||
      isTableOfPlaces({ rows: await connection.query(connection.sample(quoted)) }, options)
    )
      candidates.push(each);
  }
  if (candidates.length === 0)
    throw new InputError(`${name} has no table with geometries, or with latitudes and longitudes`, {
      wayOut: `Give --query, or name a table after a #. It has ${[...tables.keys()].slice(0, 20).join(', ') || 'none'}.`,
    });
  const { chosen, warnings } = choosePart(candidates, table, name);
  return { query: `SELECT * FROM ${tables.get(chosen) ?? ''}`, warnings };
}

async function readDatabase(database: Database, options: Options): Promise<Layer[]> {
  const { name } = database;
  let connection: Connection | undefined;
  try {
    connection = await database.open();
    const { query, warnings } =
      options.query === undefined
        ? await chooseTable(connection, database, options)
        : { query: options.query, warnings: [] };
    const { sql, values } = bindParams(query, database.dialect, options.params);
    const rows = await connection.query(sql, values);
    if (rows.length === 0)
      throw new InputError(
        `${name}: the ${options.query === undefined ? 'table has' : 'query gave'} no rows`,
      );
    const describeSrid = async (srid: number) => connection?.describeSrid?.(srid);
    const layers = await tableLayers({ name, rows }, { ...options, describeSrid });
    return layers.map((layer, i) => withWarnings(layer, i ? [] : warnings));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = (error instanceof AggregateError ? error.errors[0] : error) as Error;
    const cause = database.secrets.reduce((text, secret) => text.replaceAll(secret, '***'), message);
    throw new InputError(`cannot ${connection ? 'query' : 'open'} ${name}: ${cause}`);
  } finally {
    await connection?.close();
  }
}

/** Reads layers from an SQLite file or a GeoPackage. */
export function readSqlite(name: string, table: string | undefined, options: Options): Promise<Layer[]> {
  return readDatabase(
    {
      name,
      dialect: 'sqlite',
      table,
      secrets: [],
      open: async () => (await import('./sqlite.js')).openSqlite(name),
    },
    options,
  );
}

/** Reads layers from PostgreSQL or SQL Server. */
export async function readServer(source: string, options: Options): Promise<Layer[]> {
  const { scheme, settings, table } = parseServerAddress(source);
  const { host = '', port, database } = settings;
  const name = `${scheme}://${host}${port ? `:${port}` : ''}${database ? `/${database}` : ''}`;
  const secrets = [settings.password ?? '', settings.sslpassword ?? ''].filter(Boolean);
  const dialect = dialectOf(`${scheme}://`);
  const open = async () =>
    dialect === 'postgres'
      ? (await import('./postgres.js')).openPostgres(settings)
      : (await import('./sql-server.js')).openSqlServer(settings);
  return readDatabase({ name, dialect, table, secrets, open }, options);
}
