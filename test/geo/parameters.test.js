import sqlite from 'node-sqlite3-wasm';
import { readLayers } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { bindParams, shareParams } from '../../src/node/geo/sql/parameters.js';
import { workspace } from '../support/workspace.js';

/** Each query as its database gets it. */
function bound(dialect, queries, texts) {
  const shared = shareParams(
    texts,
    queries.map((sql) => ({ sql, dialect })),
  );
  return queries
    .map((query, i) => bindParams(query, dialect, shared[i]))
    .map(({ sql, values }) => [sql, ...values]);
}

test.each([
  [
    'sqlite',
    ['a', 'b ?', 'c ? ?', 'd ?2'],
    ['x', 'y'],
    [['a'], ['b ?1', 'x'], ['c ?1 ?2', 'x', 'y'], ['d ?1', 'y']],
  ],
  [
    'sqlite',
    [':s @n :s', '$n'],
    ['n=1', 's=a=b'],
    [
      ['?1 ?2 ?1', 'a=b', '1'],
      ['?1', '1'],
    ],
  ],
  ['sqlite', [':s :t :s'], ['x', 'y'], [['?1 ?2 ?1', 'x', 'y']]],
  ['sqlite', [`'it''s ?' "?" [?] /* ? */ ? -- ?`], ['a=b'], [[`'it''s ?' "?" [?] /* ? */ ?1 -- ?`, 'a=b']]],
  ['postgres', ['a', '$2 $2', '$1'], ['x', 'y'], [['a'], ['$1 $1', 'y'], ['$1', 'x']]],
  [
    'postgres',
    ["x::text a[1:n] j ? 'k' $$ $2 $$ E'\\' $3' p$4 :text"],
    ['text=1'],
    [["x::text a[1:n] j ? 'k' $$ $2 $$ E'\\' $3' p$4 $1", '1']],
  ],
  [
    'mssql',
    ['a', '@p2', '@own @@rowcount @State @P1'],
    ['x', 'y', 'state=MN'],
    [['a'], ['@p1', 'y'], ['@own @@rowcount @p1 @p2', 'MN', 'x']],
  ],
])('%s binds %j to %j', (dialect, queries, texts, expected) => {
  expect(bound(dialect, queries, texts)).toEqual(expected);
});

test.each([
  ['sqlite', ['a', 'b ?'], ['x', 'y'], 'no query uses the parameter number 2'],
  ['sqlite', [':state'], ['stat=MN'], 'no query uses the parameter stat'],
  ['postgres', ["'$1'"], ['x'], 'no query uses the parameter number 1'],
  ['mssql', ['@p1 @p2'], ['x'], 'no value for @p2'],
  ['sqlite', [':a'], ['a=1', 'a=2'], 'given twice'],
])('%s refuses %j with %j', (dialect, queries, texts, message) => {
  expect(() => bound(dialect, queries, texts)).toThrow(message);
});

test('the command and the library bind parameters in a real database', async () => {
  const { run, path } = workspace();
  const database = new sqlite.Database(path('a.db'));
  database.exec("CREATE TABLE t (name, lat, lon); INSERT INTO t VALUES ('A', 1, 1), ('B', 2, 2)");
  database.close();
  const query = 'SELECT * FROM t WHERE name = :name';
  const [{ features }] = await readLayers(path('a.db'), { query, params: { name: 'B' } });
  expect(features.map(({ properties }) => properties.name)).toEqual(['B']);
  const line = 'map a.db --query SELECT*FROM[t] --query SELECT*FROM[t]WHERE[name]=? --param B -o a.stl';
  expect(await run(line)).toMatchObject({ status: 0, stderr: '' });
}, 60_000);
