import { copyFileSync, readFileSync } from 'node:fs';
import { PARSERS } from 'mssql/lib/udt.js';
import sqlite from 'node-sqlite3-wasm';
import { buildMap, tableLayers } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { geoJson, pointRows, REGIONS, sqlServerBytesOf, wkbOf } from './support/regions.js';
import { fingerprint } from './support/shapes.js';

const solidsOf = (layers) => fingerprint(buildMap(layers, { height: 10 }));
const EXPECTED = solidsOf(geoJson);
const INJECTION = "x' OR '1'='1";

describe('SQLite', () => {
  function fill(database) {
    database.exec(
      'CREATE TABLE notes (text); CREATE TABLE points (name, ring, sequence, latitude, longitude); CREATE TABLE "odd ""one" (name, geom)',
    );
    for (const row of pointRows) database.run('INSERT INTO points VALUES (?, ?, ?, ?, ?)', row);
    const header = Buffer.from('47500001e6100000', 'hex');
    for (const each of REGIONS)
      database.run('INSERT INTO "odd ""one" VALUES (?, ?)', [
        each.name,
        Buffer.concat([header, wkbOf(each)]),
      ]);
    return database;
  }

  function folderWithDatabase() {
    const folder = workspace();
    fill(new sqlite.Database(folder.path('a.db'))).close();
    return folder;
  }

  test('gives the same solids from points and from GeoPackage geometries', async () => {
    const { path } = folderWithDatabase();
    for (const source of ['a.db', 'a.db#odd "one'])
      expect(solidsOf(await readLayers(path(source)))).toEqual(EXPECTED);
  });

  test('reads what is still in a write-ahead log', async () => {
    const { path } = workspace();
    const database = new sqlite.Database(path('open.db'));
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL');
    fill(database);
    for (const suffix of ['', '-wal']) copyFileSync(path(`open.db${suffix}`), path(`a.db${suffix}`));
    database.close();
    expect(solidsOf(await readLayers(path('a.db')))).toEqual(EXPECTED);
  });

  test('binds values, refuses to write, and leaves the folder as it was', async () => {
    const { path, list } = folderWithDatabase();
    const before = readFileSync(path('a.db'));
    const read = (query, ...params) => readLayers(path('a.db'), { query, params });
    expect((await read('SELECT * FROM points WHERE name = ?', 'East'))[0].features).toHaveLength(1);
    await expect(read('SELECT * FROM points WHERE name = ?', INJECTION)).rejects.toThrow(
      'the query gave no rows',
    );
    await expect(read('DELETE FROM points')).rejects.toThrow(/readonly/);
    await expect(readLayers(path('a.db#pionts'))).rejects.toThrow('Did you mean points?');
    expect(list()).toEqual(['a.db']);
    expect(readFileSync(path('a.db')).equals(before)).toBe(true);
  });
});

describe("SQL Server's serialisation, through the driver's own parser", () => {
  test.each(['geography', 'geometry'])('gives the same solids from %s', async (type) => {
    const rows = REGIONS.map((each) => ({
      name: each.name,
      shape: PARSERS[type](sqlServerBytesOf(each, type)),
    }));
    expect(solidsOf(await tableLayers({ rows }))).toEqual(EXPECTED);
  });

  test('reads the short form of a point, latitude first', async () => {
    const shape = PARSERS.geography(Buffer.from('E6100000010C00000000000014400000000000002440', 'hex'));
    const [{ features }] = await tableLayers({ rows: [{ shape }] });
    expect(features[0].geometry.geometries[0].coordinates).toEqual([[10, 5]]);
  });
});
