import type { config } from 'mssql';
import { type Connection, loadDriver, SAMPLED_ROWS, tableNames } from './connection.js';

const TABLES = `
  SELECT CASE WHEN TABLE_SCHEMA = SCHEMA_NAME() THEN TABLE_NAME ELSE TABLE_SCHEMA + '.' + TABLE_NAME END AS name,
    QUOTENAME(TABLE_SCHEMA) + '.' + QUOTENAME(TABLE_NAME) AS quoted
  FROM INFORMATION_SCHEMA.TABLES ORDER BY 1`;

/** From mssql://user:password@host:port/database?instance=NAME&encrypt=false&trustServerCertificate=true. */
function settingsOf(url: URL): config {
  const given = new Map(Array.from(url.searchParams, ([name, value]) => [name.toLowerCase(), value]));
  return {
    server: url.hostname,
    port: Number(url.port) || undefined,
    database: decodeURIComponent(url.pathname.slice(1)),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    domain: given.get('domain'),
    requestTimeout: 0,
    options: {
      instanceName: given.get('instance'),
      encrypt: given.get('encrypt')?.toLowerCase() !== 'false',
      trustServerCertificate: given.get('trustservercertificate')?.toLowerCase() === 'true',
      readOnlyIntent: true,
    },
  };
}

/** SQL Server has no read-only transactions, so all is done in one that is rolled back. */
export async function openSqlServer(url: URL): Promise<Connection> {
  const { ConnectionPool } = await loadDriver('mssql', () => import('mssql'));
  const pool = await new ConnectionPool(settingsOf(url)).connect();
  const transaction = pool.transaction();
  const close = async () => {
    // After some faults the server has rolled back already.
    await transaction.rollback().catch(() => undefined);
    await pool.close();
  };
  await transaction.begin().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const query: Connection['query'] = async (sql, params = []) => {
    const request = transaction.request();
    params.forEach((value, i) => request.input(`p${i + 1}`, value));
    return (await request.query<Record<string, unknown>>(sql)).recordsets.at(0) ?? [];
  };
  return {
    query,
    close,
    tables: async () => tableNames(await query(TABLES)),
    sample: (table) => `SELECT TOP ${SAMPLED_ROWS} * FROM ${table}`,
  };
}
