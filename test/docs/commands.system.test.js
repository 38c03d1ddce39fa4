// The manual's command lines, run in a shell.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import '../render/gpu/swiftshader.js';
import { COMMAND } from '../support/workspace.js';
import { readersFolder } from './readers-folder.js';
import { samplesOf } from './samples.js';

/** These have put the tests and their packages here. */
const SETTING_UP = /^npm (ci|test|install webgpu)$/;

function startShell(folder, line) {
  const PATH = folder.path('bin') + delimiter + process.env.PATH;
  return spawn('sh', ['-c', line], {
    cwd: folder.path(),
    env: { ...process.env, PATH },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

async function expectToServe(folder, line) {
  const child = startShell(folder, `exec ${line}`);
  onTestFinished(() => child.kill());
  const [address] = await once(child.stdout, 'data');
  expect(await (await fetch(String(address))).text()).toContain('<title>');
}

async function expectToRun(folder, line, printed = '') {
  const child = startShell(folder, line);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  expect(status, `${line}\n${stderr}`).toBe(printed.includes(': error: ') ? 1 : 0);
  const promised = printed.split('\n').filter((each) => !/^\s*(\.\.\.)?$/.test(each));
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  const output = / -o (\S+)/.exec(line)?.[1].replace('%04d', '0000');
  if (output) expect(existsSync(folder.path(output)), line).toBe(true);
}

test.each(samplesOf('sh'))(
  'the commands at $place run, and print what follows them',
  async ({ code, printed }) => {
    const folder = readersFolder({
      'bin/viewport3d': `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"`,
    });
    chmodSync(folder.path('bin/viewport3d'), 0o755);
    for (const line of code.trim().split(/\n| && /)) {
      if (line.startsWith('viewport3d view')) await expectToServe(folder, line);
      else if (!SETTING_UP.test(line)) await expectToRun(folder, line, printed);
    }
  },
);
