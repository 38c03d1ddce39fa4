import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { COMMAND, slidingScene, workspace } from '../support/workspace.js';

export const STOPPED = ['SIGINT', 'viewport3d: stopped by SIGINT; no unfinished file is left\n'];

/** `script` calls the command as `viewport3d`. */
export function inShell({ path }, script) {
  const prelude = 'viewport3d() { "$NODE" "$COMMAND" "$@"; };';
  const env = { ...process.env, NODE: process.execPath, COMMAND };
  const { status, stderr } = spawnSync('sh', ['-c', prelude + script], {
    cwd: path(),
    env,
    encoding: 'utf8',
  });
  return [status, stderr];
}

/** Resolves to the signal or status that ended a child process, and its standard error. */
export async function endOf(child) {
  const [stderr, [status, signal]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return [signal ?? status, stderr];
}

/** Presses Ctrl-C while a film is being written over an old file. */
export async function expectInterruptedFilmLeavesOldFile(format) {
  const { start, list, path } = workspace({ 'a.xaml': slidingScene, [`a.${format}`]: 'old' });
  const before = list();
  const child = start(`render a.xaml --size 64x64 --duration 3000 -o a.${format}`);
  const isWriting = () => list().some((name) => !before.includes(name) && statSync(path(name)).size > 0);
  await expect.poll(isWriting, { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  expect(await endOf(child)).toEqual(STOPPED);
  expect([list(), readFileSync(path(`a.${format}`), 'utf8')]).toEqual([before, 'old']);
}
