import type { EventEmitter } from 'node:events';
import type { config } from 'mssql';
import { type Connection, loadDriver, SAMPLED_ROWS, tableNames } from './connection.js';
import { choiceOf, NO, type Settings, YES } from './server-address.js';

const TABLES = `
  SELECT CASE WHEN TABLE_SCHEMA = SCHEMA_NAME() THEN TABLE_NAME ELSE TABLE_SCHEMA + '.' + TABLE_NAME END AS name,
    QUOTENAME(TABLE_SCHEMA) + '.' + QUOTENAME(TABLE_NAME) AS quoted
  FROM INFORMATION_SCHEMA.TABLES ORDER BY 1`;

/**
 * The driver logs in unencrypted when the server says that it has no TLS, whatever `encrypt` is. The driver has no
 * option or event for that case, so its private method that sends the password is guarded.
 */
function requireTls(driver: unknown): void {
  const connection = driver as EventEmitter & { sendLogin7Packet: () => void };
  const logIn = connection.sendLogin7Packet.bind(connection);
  let isSecure = false;
  connection.on('secure', () => (isSecure = true));
  connection.sendLogin7Packet = () => {
    if (!isSecure)
      throw new Error(
        'the server offers no encryption, so the password was not sent. On a network that you trust, add encrypt=false',
      );
    // A server may redirect the login to another server, which needs its own handshake.
    isSecure = false;
    logIn();
  };
}

function configOf(settings: Settings): config {
  const { host = 'localhost', port, database, user, password, domain, instance, timeout } = settings;
  const encrypt = choiceOf('encrypt', settings.encrypt ?? 'true', [
    ...YES,
    ...NO,
    'mandatory',
    'optional',
    'strict',
    'disable',
  ]);
  const trust = choiceOf('trustServerCertificate', settings.trustservercertificate ?? 'false', [
    ...YES,
    ...NO,
  ]);
  const intent = choiceOf('applicationIntent', settings.applicationintent ?? 'readwrite', [
    'readonly',
    'readwrite',
  ]);
  choiceOf('integratedSecurity', settings.integratedsecurity ?? 'false', NO);
  const isOptional = [...NO, 'optional', 'disable'].includes(encrypt);
  return {
    server: host,
    port: Number(port) || undefined,
    database,
    user,
    password,
    domain,
    connectionTimeout: 1000 * Number(timeout) || undefined,
    requestTimeout: 0,
    // A strict connection starts with TLS, before the server says anything.
    beforeConnect: isOptional || encrypt === 'strict' ? undefined : requireTls,
    options: {
      // As in Microsoft's drivers, a port makes it needless to ask the server where an instance listens.
      instanceName: port ? undefined : instance,
      encrypt: encrypt === 'strict' ? encrypt : !isOptional,
      trustServerCertificate: YES.includes(trust),
      serverName: settings.hostnameincertificate,
      readOnlyIntent: intent === 'readonly',
    },
  };
}

/** SQL Server has no read-only transactions, so every query runs in a transaction that is rolled back. */
export async function openSqlServer(settings: Settings): Promise<Connection> {
  const { ConnectionPool } = await loadDriver('mssql', () => import('mssql'));
  // The driver reads dates as UTC, whatever the local time zone is.
  const pool = await new ConnectionPool(configOf(settings)).connect();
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
