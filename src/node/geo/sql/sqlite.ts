import { existsSync, rmSync } from 'node:fs';
import { constants, copyFile, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sqlite, { type BindValues } from 'node-sqlite3-wasm';
import { removeOnExit } from '../../pool/leftovers.js';
import { blankRow, type Row } from '../../../geo/layers/table.js';
import { type Connection, SAMPLED_ROWS, tableNames } from './connection.js';

const TABLES = `
  SELECT name, '"' || replace(name, '"', '""') || '"' AS quoted FROM sqlite_schema
  WHERE type IN ('table', 'view') AND sql NOT LIKE 'CREATE VIRTUAL%'
    AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'gpkg_*' AND name NOT GLOB 'rtree_*'`;

/** Copies each row as it comes, because the driver's own rows take more memory. */
function rowsOf(statement: sqlite.Statement, params: BindValues): Row[] {
  let blank: Row | undefined;
  try {
    return Array.from(statement.iterate(params), (row) =>
      Object.assign({ ...(blank ??= blankRow(Object.keys(row), null)) }, row),
    );
  } finally {
    statement.finalize();
  }
}

/**
 * Even to read, this build of SQLite makes a lock beside the file, and takes over a write-ahead log. SQLite therefore
 * gets a private copy, and the user's folder is never written to.
 */
export async function openSqlite(path: string): Promise<Connection> {
  const folder = await mkdtemp(join(tmpdir(), 'viewport3d-'));
  const stopWatching = removeOnExit({ path: folder });
  let database: sqlite.Database | undefined;
  const close = () => {
    database?.close();
    rmSync(folder, { recursive: true, force: true });
    stopWatching();
    return Promise.resolve();
  };
  try {
    for (const suffix of ['', '-wal', '-journal'].filter((each) => existsSync(path + each)))
      await copyFile(path + suffix, join(folder, `copy${suffix}`), constants.COPYFILE_FICLONE);
    database = new sqlite.Database(join(folder, 'copy'), { readOnly: true });
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA query_only = ON');
  } catch (error) {
    await close();
    throw error;
  }
  const query: Connection['query'] = (sql, params = []) =>
    Promise.resolve().then(() => rowsOf(database.prepare(sql), params as BindValues));
  return {
    query,
    close,
    tables: async () => tableNames(await query(TABLES)),
    sample: (table) => `SELECT * FROM ${table} LIMIT ${SAMPLED_ROWS}`,
    async describeSrid(srid) {
      const systems = await query('SELECT definition FROM gpkg_spatial_ref_sys WHERE srs_id = ?', [
        srid,
      ]).catch(() => []);
      return systems.at(0)?.definition as string | undefined;
    },
  };
}
