import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { PARSERS } from 'mssql/lib/udt.js';
import sqlite from 'node-sqlite3-wasm';
import { buildMap, tableLayers } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { PASSWORD, startPostgis } from './support/postgis.js';
import { geoJson, pointRows, REGIONS, sqlServerBytesOf, wkbOf, wktOf } from './support/regions.js';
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

describe('PostGIS', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgis();
    await server.ready;
    await server.client.query('CREATE TABLE regions (name text, geom geometry)');
    for (const each of REGIONS)
      await server.client.query('INSERT INTO regions VALUES ($1, ST_GeomFromText($2, 4326))', [
        each.name,
        wktOf(each),
      ]);
  }, 120_000);
  afterAll(() => server?.stop());

  test('gives the same solids from its only table', async () => {
    expect(solidsOf(await readLayers(server.url))).toEqual(EXPECTED);
  });

  test.each([
    'geom::geography',
    'ST_Force4D(geom)',
    'ST_Transform(geom, 26915)',
    'ST_Transform(geom, 5070)',
    "ST_AsBinary(ST_Force3DM(geom), 'XDR')",
    'ST_AsEWKT(geom)',
    'ST_AsGeoJSON(geom)::json',
  ])('gives the same solids from %s', async (shape) => {
    expect(
      solidsOf(await readLayers(server.url, { query: `SELECT name, ${shape} AS shape FROM regions` })),
    ).toEqual(EXPECTED);
  });

  test('binds values and refuses to write', async () => {
    const read = (query, ...params) => readLayers(server.url, { query, params });
    expect((await read('SELECT * FROM regions WHERE name = $1', 'East'))[0].features).toHaveLength(1);
    await expect(read('SELECT * FROM regions WHERE name = $1', INJECTION)).rejects.toThrow('no rows');
    await expect(read('DELETE FROM regions RETURNING *')).rejects.toThrow(/read-only/);
    await expect(read('COMMIT; DELETE FROM regions')).rejects.toThrow(/multiple commands/);
    await expect(read("SELECT 'CURVEPOLYGON(CIRCULARSTRING(0 0,2 0,0 0))'::geometry")).rejects.toThrow(
      /curves/,
    );
    expect((await server.client.query('SELECT * FROM regions')).rowCount).toBe(2);
  });

  test('never prints a password', async () => {
    const { run } = workspace();
    const wrong = (password) => server.url.replace(PASSWORD, password);
    for (const [source, status, message] of [
      [server.url, 0, /^$/],
      [`${server.url}#missing`, 1, /nothing named missing/],
      [wrong(`${PASSWORD}x`), 1, /authentication failed/],
      [wrong(`1/${PASSWORD}`), 1, /URL is not valid/],
      [`Server=127.0.0.1;Password=${PASSWORD}`, 1, /named by a URL/],
    ]) {
      const result = await run(`map ${source} --format html -o -`);
      expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
      expect(result.stderr + result.stdout).not.toContain(PASSWORD);
    }
  }, 60_000);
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

test('a SQL Server that hangs up is reported, without the password', async () => {
  const greetings = [];
  const server = createServer((socket) =>
    socket.once('data', (bytes) => socket.end(void greetings.push(bytes[0]))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const { status, stderr } = await workspace().run(
    `map mssql://maps:${PASSWORD}@127.0.0.1:${server.address().port}/gis`,
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^viewport3d: cannot open mssql:\/\/127.0.0.1:\d+\/gis: /),
  ]);
  expect(stderr).not.toContain(PASSWORD);
  // The type of a TDS pre-login packet.
  expect(greetings).toContain(0x12);
}, 60_000);
