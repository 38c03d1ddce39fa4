import type { Client, ClientConfig } from 'pg';
import { type Connection, loadDriver, SAMPLED_ROWS, tableNames } from './connection.js';
import { tlsAttempts } from './postgres-tls.js';
import type { Settings } from './server-address.js';

const CONNECT_SECONDS = 15;
/** The types date and timestamp, and arrays of them. The driver would place them in the local time zone. */
const ZONELESS_TYPES = [1082, 1114, 1182, 1115];
const INVALID_AUTHORIZATION = '28000';

const TABLES = `
  SELECT CASE WHEN pg_table_is_visible(c.oid) THEN c.relname ELSE n.nspname || '.' || c.relname END AS name,
    c.oid::regclass::text AS quoted
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'v', 'm', 'p', 'f') AND n.nspname NOT IN ('pg_catalog', 'information_schema')
    AND has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
  ORDER BY 1`;

const SYSTEM = `SELECT coalesce(nullif(srtext, ''), proj4text) AS definition FROM spatial_ref_sys WHERE srid = $1`;

/** Whether connecting with TLS, or without it, might succeed where the other way has failed. */
function isWorthRetrying({
  code,
  syscall,
  message,
  severity,
}: NodeJS.ErrnoException & { severity?: string }): boolean {
  if (severity) return code === INVALID_AUTHORIZATION;
  return (
    !/^(connect|getaddrinfo)$/.test(syscall ?? '') && code !== 'ECONNREFUSED' && !message.includes('timeout')
  );
}

/** Tries the ways that `sslmode` allows, in order. The driver fills in missing settings from the PG variables. */
async function connect(settings: Settings): Promise<Client> {
  const { Client, types } = await loadDriver('pg', () => import('pg'));
  const { host, port, database, user, password, options, timeout = process.env.PGCONNECT_TIMEOUT } = settings;
  const getTypeParser = (type: Parameters<typeof types.getTypeParser>[0]) =>
    ZONELESS_TYPES.includes(type)
      ? (text: string) => text.replace(/(?<=\d) (?=\d)/g, 'T')
      : (types.getTypeParser(type) as unknown);
  const config = {
    ...{ host, port: Number(port) || undefined, database, user, password, options },
    application_name: settings.applicationname,
    sslnegotiation: settings.sslnegotiation,
    enableChannelBinding: settings.channelbinding !== 'disable',
    connectionTimeoutMillis: 1000 * Number(timeout ?? CONNECT_SECONDS),
    types: { getTypeParser },
  } as ClientConfig;
  const errors: Error[] = [];
  for (const ssl of tlsAttempts(settings)) {
    const client = new Client({ ...config, ssl });
    // A lost connection also fails the query that is under way.
    client.on('error', () => undefined);
    try {
      await client.connect();
      return client;
    } catch (error) {
      await client.end();
      errors.push(error as Error);
      if (!isWorthRetrying(error as Error)) break;
    }
  }
  throw errors.find(({ message }) => !message.includes('does not support SSL')) ?? errors[0];
}

/** Opens a read-only transaction. */
export async function openPostgres(settings: Settings): Promise<Connection> {
  const client = await connect(settings);
  await client.query("BEGIN READ ONLY; SET LOCAL DateStyle = 'ISO'");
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
