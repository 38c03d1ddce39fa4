// A PostgreSQL server of the tests' own, in a temporary folder and on the loopback address.
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from '../../support/ports.js';

export const PASSWORD = 'tr0ub4dor';

/** Debian keeps the server's programs off the PATH, and pg_config knows where they are. */
function programPath(name) {
  const path = join(spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' }).stdout?.trim() ?? '', name);
  return existsSync(path) ? path : name;
}

/** PostgreSQL refuses to run as root. */
function account() {
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

/** With `tls`, the server offers a certificate for 127.0.0.1, and `rules` are the lines of its pg_hba.conf. */
export async function startPostgres({ tls = false, rules } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'viewport3d-postgis-'));
  const user = account();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  writeFileSync(join(folder, 'password'), PASSWORD, { mode: 0o644 });
  const run = (program, line) => promisify(execFile)(programPath(program), line, { cwd: folder, ...user });
  const port = await freePort();
  await run(
    'initdb',
    '-D data -U maps -A scram-sha-256 --pwfile password --no-sync --no-locale -E UTF8'.split(' '),
  );
  const certify = async (name, subject) => {
    const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${subject} -keyout ${name}.key -out ${name}.crt`;
    await run('openssl', line.split(' '));
    return join(folder, name);
  };
  const certificate = tls && `${await certify('data/server', '127.0.0.1')}.crt`;
  if (rules) writeFileSync(join(folder, 'data/pg_hba.conf'), rules.join('\n'));
  await run('pg_ctl', [
    'start',
    '-D',
    'data',
    '-l',
    'log',
    '-o',
    `-h 127.0.0.1 -p ${port} -k ${folder} -F -c jit=off -c ssl=${tls}${tls ? ' -c ssl_ca_file=server.crt' : ''}`,
  ]);
  const url = `postgres://maps:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const client = new pg.Client(url);
  const stop = async () => {
    await client.end();
    await run('pg_ctl', ['stop', '-D', 'data', '-m', 'immediate']);
    rmSync(folder, { recursive: true });
  };
  await client.connect();
  return { url, port, client, certificate, certify, stop };
}
