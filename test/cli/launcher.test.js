import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { COMMAND, NAMESPACES, squareScene, workspace } from '../support/workspace.js';

test('the command draws what the library draws, with the packages that load on demand', async () => {
  const xaml = `<Grid ${NAMESPACES} Width="60" Height="30">
    <Path Fill="Red"><Path.Data>
      <CombinedGeometry GeometryCombineMode="Xor" Geometry1="M0,0 H40 V20 Z" Geometry2="M9,0 V30 H60 Z" />
    </Path.Data></Path>
    <TextBlock Text="Cube" />
  </Grid>`;
  const { stdout } = await workspace().run('render - -o -', { input: xaml });
  expect(stdout).toEqual((await render(await parse(xaml))).png());
});

test('the first picture leaves a code cache, and a damaged one is replaced', () => {
  const { path, list } = workspace({ 'a.xaml': squareScene(), 'package.json': '{ "type": "module" }' });
  cpSync(join(COMMAND, '../..'), path('dist'), {
    recursive: true,
    filter: (file) => !file.endsWith('.cache'),
  });
  const run = (...args) => execFileSync(process.execPath, ['dist/cli/main.js', ...args], { cwd: path() });
  const caches = () => list('dist/cli').filter((name) => name.endsWith('.cache'));
  run('--version');
  expect(caches()).toEqual([]);
  const picture = run('render', 'a.xaml', '-o', '-');
  const cache = path('dist/cli', caches()[0]);
  truncateSync(cache, 1000);
  expect([run('render', 'a.xaml', '-o', '-'), run('render', 'a.xaml', '-o', '-')]).toEqual([
    picture,
    picture,
  ]);
  expect(readFileSync(cache).length).toBeGreaterThan(1000);
});
