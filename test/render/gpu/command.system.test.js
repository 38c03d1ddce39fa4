import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { pixelAt, readPicture } from '../../support/pictures.js';
import { coloredScene, slidingScene, workspace } from '../../support/workspace.js';
import './swiftshader.js';

const ON_GPU = '--backend gpu --size 16x16';
const BLUE = [0, 0, 255, 255];
const node = (...args) => promisify(execFile)(process.execPath, args);
const colorAt = async (file, x) => pixelAt(await readPicture(file), x, 8);

test('a batch is drawn on the GPU from several threads', async () => {
  const files = Object.fromEntries([1, 2, 3, 4, 5, 6].map((i) => [`${i}.xaml`, coloredScene(`#00000${i}`)]));
  const { run, path } = workspace(files);
  const { status, stderr } = await run(`render ${Object.keys(files).join(' ')} -o out --threads 3 ${ON_GPU}`);
  expect([status, stderr]).toEqual([0, '']);
  for (const i of [1, 6]) expect(await colorAt(path(`out/${i}.png`), 8)).toEqual([0, 0, i, 255]);
});

test('a film is drawn on the GPU', async () => {
  const { run, path, list } = workspace({ 'a.xaml': slidingScene });
  const { status } = await run(`render a.xaml -o out/%d.png --duration 1 --fps 2 ${ON_GPU}`);
  expect(status).toBe(0);
  const frames = list('out').map((name) => colorAt(path('out', name), 13));
  expect(await Promise.all(frames)).toEqual([[255, 255, 255, 255], BLUE]);
});

test('a program that has drawn on the GPU ends by itself', async () => {
  const { stdout } = await node(
    '--input-type=module',
    '-e',
    `import { parse, render } from 'viewport3d/node';
     const { data } = await render(await parse(process.argv[1]), { size: '16x16', backend: 'gpu' });
     console.log(data.subarray(544, 548).join());`,
    coloredScene('Blue'),
  );
  expect(stdout).toBe(`${BLUE}\n`);
});

test.runIf(process.platform === 'linux')('without an adapter, the message says so', async () => {
  const { run, list } = workspace({ 'a.xaml': coloredScene('Blue') });
  const env = { ...process.env, VK_ICD_FILENAMES: 'none.json' };
  const { status, stderr } = await run(`render a.xaml ${ON_GPU}`, { env });
  expect(stderr).toMatch(/WebGPU found no graphics adapter\nInstall the GPU's driver/);
  expect([status, list()]).toEqual([1, ['a.xaml']]);
});

test('without the package, the message says how to install it', async () => {
  const { path } = workspace({ 'a.xaml': coloredScene('Blue') });
  for (const name of ['dist', 'package.json']) cpSync(name, path(name), { recursive: true });
  const command = node(path('dist/cli/main.js'), 'render', path('a.xaml'), ...ON_GPU.split(' '));
  const { code, stderr } = await command.catch((error) => error);
  expect(stderr).toMatch(/needs the package webgpu, which is not installed\nRun "npm install webgpu"/);
  expect(code).toBe(1);
});
