import { buildMap } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { workspace } from '../support/workspace.js';
import { PASSWORD, startPostgres } from './support/postgres.js';
import { geoJson, REGIONS, wktOf } from './support/regions.js';
import { fingerprint } from './support/shapes.js';

const solidsOf = (layers) => fingerprint(buildMap(layers, { height: 10 }));
const EXPECTED = solidsOf(geoJson);
const INJECTION = "x' OR '1'='1";

/** Asks the server itself whether the connection is encrypted. */
async function usesTls(url) {
  const query = 'SELECT 1 AS lat, 2 AS lon, ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
  return (await readLayers(url, { query }))[0].features[0].properties.ssl;
}

let server;
afterEach(() => vi.unstubAllEnvs());

describe('PostGIS', () => {
  afterAll(() => server?.stop());
  beforeAll(async () => {
    server = await startPostgres();
    await server.client.query('CREATE EXTENSION postgis');
    await server.client.query('CREATE TABLE regions (name text, geom geometry)');
    for (const each of REGIONS)
      await server.client.query('INSERT INTO regions VALUES ($1, ST_GeomFromText($2, 4326))', [
        each.name,
        wktOf(each),
      ]);
  }, 120_000);

  test('gives the same solids from its only table', async () => {
    expect(solidsOf(await readLayers(server.url))).toEqual(EXPECTED);
  });

  test.each([
    'geom::geography',
    'ST_Force4D(geom)',
    'ST_Transform(geom, 26915)',
    'ST_Transform(geom, 5070)',
    "ST_AsBinary(ST_Force3DM(geom), 'XDR')",
    'ST_AsGeoJSON(ST_Transform(geom, 26915))',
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

  test('binds a name, or a second value alone, and reads a line', async () => {
    const query = "SELECT name::text, 'LINESTRING(0 0,1 1)'::geometry AS road FROM regions WHERE name = ";
    for (const [placeholder, params] of [
      [':name', { name: 'East' }],
      ['$2', { 2: 'East' }],
    ]) {
      const [{ features }] = await readLayers(server.url, { query: query + placeholder, params });
      expect(features).toMatchObject([{ properties: { name: 'East' }, geometry: { type: 'LineString' } }]);
    }
  });

  test.each(['Pacific/Kiritimati', 'America/Los_Angeles'])('keeps dates as they are in %s', async (zone) => {
    vi.stubEnv('TZ', zone);
    const query = `SELECT geom, DATE '2024-01-01' AS day, TIMESTAMP '2024-01-01 00:30' AS time,
      TIMESTAMPTZ '2024-01-01 00:30+01' AS instant FROM regions`;
    const [{ features }] = await readLayers(`${server.url}?options=-c%20DateStyle%3DGerman`, { query });
    expect(features[0].properties).toEqual({
      day: '2024-01-01',
      time: '2024-01-01T00:30:00',
      instant: new Date('2023-12-31T23:30Z'),
    });
  });

  test('takes a password with punctuation, in the URL or from PGPASSWORD', async () => {
    const password = 'a@b/c#d;e%f+g&h';
    await server.client.query(`CREATE ROLE odd SUPERUSER LOGIN PASSWORD '${password}'`);
    const [place, escaped] = [`127.0.0.1:${server.port}/postgres`, encodeURIComponent(password)];
    for (const url of [
      `postgres://odd:${escaped}@${place}`,
      `jdbc:postgresql://${place}?user=odd&password=${escaped}`,
    ])
      expect(solidsOf(await readLayers(url))).toEqual(EXPECTED);
    vi.stubEnv('PGPASSWORD', password);
    expect(solidsOf(await readLayers(`postgres://odd@${place}`))).toEqual(EXPECTED);
  });

  test('connects without TLS to a server that has none, unless TLS is required', async () => {
    expect(await usesTls(server.url)).toBe(false);
    await expect(usesTls(`${server.url}?sslmode=require`)).rejects.toThrow(/does not support SSL/);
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

describe('TLS follows libpq', () => {
  let secure, stranger;
  beforeAll(async () => {
    const rules = ['hostssl all tls_only', 'hostnossl all plain_only', 'host all maps'].map(
      (rule) => `${rule} 127.0.0.1/32 scram-sha-256`,
    );
    secure = await startPostgres({ tls: true, rules: [...rules, 'hostssl all 127.0.0.1 127.0.0.1/32 cert'] });
    stranger = `${await secure.certify('stranger', '127.0.0.1')}.crt`;
    for (const role of ['tls_only', 'plain_only', '"127.0.0.1"'])
      await secure.client.query(`CREATE ROLE ${role} LOGIN PASSWORD '${PASSWORD}'`);
  }, 120_000);
  afterAll(() => secure?.stop());

  const urlWith = (settings) =>
    `${secure.url}?${settings.replaceAll('ROOT', secure.certificate).replace('STRANGER', stranger)}`;

  test.each([
    ['', true],
    ['sslmode=disable', false],
    ['sslmode=allow', false],
    ['sslmode=allow&user=tls_only', true],
    ['sslmode=prefer', true],
    ['sslmode=prefer&user=plain_only', false],
    ['sslmode=require', true],
    ['ssl=true', true],
    ['sslmode=require&channel_binding=require', true],
    ['sslmode=require&sslrootcert=ROOT', true],
    ['sslmode=verify-ca&sslrootcert=ROOT&host=localhost', true],
    ['sslmode=verify-full&sslrootcert=ROOT', true],
  ])('with "%s", TLS is %s', async (settings, expected) => {
    expect(await usesTls(urlWith(settings))).toBe(expected);
  });

  test.each([
    ['sslmode=disable&user=tls_only', /pg_hba/],
    ['sslmode=require&user=plain_only', /pg_hba/],
    ['sslmode=require&sslrootcert=STRANGER', /certificate/],
    ['sslmode=verify-ca&sslrootcert=STRANGER', /certificate/],
    ['sslmode=verify-ca&sslrootcert=missing.crt', /needs a root certificate/],
    ['sslmode=verify-full&sslrootcert=ROOT&host=localhost', /does not match/],
    ['sslrootcert=system', /certificate/],
    ['sslrootcert=system&sslmode=require', /must be one of verify-full/],
    ['sslmode=required', /must be one of disable, allow/],
    ['sslmdoe=require', /a setting other than/],
    ['password=wrong', /authentication failed/],
  ])('"%s" is refused', async (settings, message) => {
    await expect(usesTls(urlWith(settings))).rejects.toThrow(message);
  });

  test('a client certificate logs in', async () => {
    const key = secure.certificate.replace(/crt$/, 'key');
    expect(await usesTls(urlWith(`user=127.0.0.1&sslcert=ROOT&sslkey=${key}`))).toBe(true);
  });

  test('the PG variables apply where the URL is silent', async () => {
    vi.stubEnv('PGSSLMODE', 'disable');
    expect([await usesTls(secure.url), await usesTls(urlWith('sslmode=require'))]).toEqual([false, true]);
    const variables = { HOST: '127.0.0.1', PORT: secure.port, USER: 'maps', PASSWORD, DATABASE: 'postgres' };
    for (const [name, value] of Object.entries({
      ...variables,
      SSLMODE: 'verify-full',
      SSLROOTCERT: stranger,
    }))
      vi.stubEnv(`PG${name}`, String(value));
    await expect(usesTls('postgres://')).rejects.toThrow(/certificate/);
    vi.stubEnv('PGSSLROOTCERT', secure.certificate);
    expect(await usesTls('postgres://')).toBe(true);
  });
});
