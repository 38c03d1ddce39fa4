import { type Connection, loadDriver, SAMPLED_ROWS, tableNames } from './connection.js';

const CONNECT_MILLISECONDS = 15_000;

const TABLES = `
  SELECT CASE WHEN pg_table_is_visible(c.oid) THEN c.relname ELSE n.nspname || '.' || c.relname END AS name,
    c.oid::regclass::text AS quoted
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'v', 'm', 'p', 'f') AND n.nspname NOT IN ('pg_catalog', 'information_schema')
    AND has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
  ORDER BY 1`;

const SYSTEM = `SELECT coalesce(nullif(srtext, ''), proj4text) AS definition FROM spatial_ref_sys WHERE srid = $1`;

export async function openPostgres(url: URL): Promise<Connection> {
  const { Client } = await loadDriver('pg', () => import('pg'));
  const client = new Client({ connectionString: url.href, connectionTimeoutMillis: CONNECT_MILLISECONDS });
  // A lost connection also fails the query that is under way.
  client.on('error', () => undefined);
  await client.connect();
  await client.query('BEGIN READ ONLY');
  const query: Connection['query'] = async (text, params = []) => {
    // The extended protocol takes one statement only, so none can follow a COMMIT.
    const request = { text, values: [...params], queryMode: 'extended' };
    return (await client.query<Record<string, unknown>>(request)).rows;
  };
  return {
    query,
    close: () => client.end(),
    tables: async () => tableNames(await query(TABLES)),
    sample: (table) => `SELECT * FROM ${table} LIMIT ${SAMPLED_ROWS}`,
    async describeSrid(srid) {
      const systems = await query(SYSTEM, [srid]).catch(() => []);
      return systems.at(0)?.definition as string | undefined;
    },
  };
}
