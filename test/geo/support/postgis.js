// A PostGIS server of the tests' own, in a temporary folder and on the loopback address.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const PROGRAMS = '/usr/lib/postgresql/15/bin';
export const PASSWORD = 'tr0ub4dor';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function account() {
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return process.getuid() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

export async function startPostgis() {
  const folder = mkdtempSync(join(tmpdir(), 'viewport3d-postgis-'));
  const user = account();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  writeFileSync(join(folder, 'password'), PASSWORD, { mode: 0o644 });
  const run = (program, line) => promisify(execFile)(join(PROGRAMS, program), line, { cwd: folder, ...user });
  const port = await freePort();
  await run(
    'initdb',
    '-D data -U maps -A scram-sha-256 --pwfile password --no-sync --no-locale -E UTF8'.split(' '),
  );
  await run('pg_ctl', [
    'start',
    '-D',
    'data',
    '-l',
    'log',
    '-o',
    `-h 127.0.0.1 -p ${port} -k ${folder} -F -c jit=off`,
  ]);
  const url = `postgres://maps:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const client = new pg.Client(url);
  const stop = async () => {
    await client.end();
    await run('pg_ctl', ['stop', '-D', 'data', '-m', 'immediate']);
    rmSync(folder, { recursive: true });
  };
  return { url, client, stop, ready: client.connect().then(() => client.query('CREATE EXTENSION postgis')) };
}
