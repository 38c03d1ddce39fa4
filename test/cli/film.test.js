import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { slidingScene, workspace } from '../support/workspace.js';

const sliding = (files) => workspace({ 'a.xaml': slidingScene, ...files });

test('films are GIFs by default, one for each input', async () => {
  const { run, path } = sliding({ 'b.xaml': slidingScene });
  expect(await run('render a.xaml b.xaml --size 16x16 --duration 1 --fps 5')).toMatchObject({
    status: 0,
    stderr: '',
  });
  for (const name of ['a.gif', 'b.gif']) expect((await sharp(path(name)).metadata()).pages).toBe(5);
});

test('shards of the numbered PNGs together equal the whole', async () => {
  const { run, list, path } = sliding();
  const film = 'render a.xaml --size 32x32 --turntable --duration 1 --fps 7';
  const contents = (folder) => list(folder).map((name) => [name, readFileSync(path(folder, name))]);
  await run(`${film} -o whole/`);
  await run(`${film} -o parts/ --shard 2/3`);
  expect(list('parts')).toEqual(['a-0001.png', 'a-0004.png']);
  await Promise.all([run(`${film} -o parts/ --shard 1/3`), run(`${film} -o parts/ --shard 3/3`)]);
  expect(contents('parts')).toEqual(contents('whole'));
});
