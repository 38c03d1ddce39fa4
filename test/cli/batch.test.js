import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pixelAt, readPicture } from '../support/pictures.js';
import { coloredScene, flatImage, texturedScene, workspace } from '../support/workspace.js';

const middleOf = async (file) => pixelAt(await readPicture(file), 8, 8);
const contents = ({ list, path }, folder) =>
  list(folder).map((name) => [name, readFileSync(path(folder, name))]);

test('one bad file among many is reported, and each of the rest gets its own picture', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 12 }, (_, i) => [`${i}.xaml`, coloredScene(`#000${i + 100}`)]),
  );
  const { run, list, path } = workspace({ ...files, '7.xaml': '<Viewport3D>' });
  const { status, stderr } = await run(`render ${Object.keys(files).join(' ')} -o out --size 16x16`);
  expect([status, list('out').length]).toEqual([1, 11]);
  expect(stderr).toMatch(/^7.xaml:1:\d+: [^]*1 of 12 inputs failed\n$/);
  expect(await middleOf(path('out/11.png'))).toEqual([0, 0x01, 0x11, 255]);
});

const namesakes = {
  'x/a.xaml': coloredScene('Red'),
  'y/A.xaml': coloredScene('Lime'),
  'a-2.xaml': coloredScene('Blue'),
};
const renderNamesakes = `render ${Object.keys(namesakes).join(' ')} --size 16x16`;

test('inputs with one name do not overwrite each other', async () => {
  const { run, list, path } = workspace(namesakes);
  const { status, stderr } = await run(`${renderNamesakes} -o out --format webp`);
  expect([status, list('out')]).toEqual([0, ['A-3.webp', 'a-2.webp', 'a.webp']]);
  expect(stderr).toContain(
    `y/A.xaml: note: another input has this name, so it goes to ${join('out', 'A-3.webp')}`,
  );
  expect(await middleOf(path('out/A-3.webp'))).toEqual([0, 255, 0, 255]);
});

test('shards of the inputs together equal the whole', async () => {
  const space = workspace(namesakes);
  await space.run(`${renderNamesakes} -o whole`);
  await space.run(`${renderNamesakes} -o parts --shard 2/2`);
  expect(space.list('parts')).toEqual(['A-3.png']);
  await space.run(`${renderNamesakes} -o parts --shard 1/2`);
  expect(contents(space, 'parts')).toEqual(contents(space, 'whole'));
});

test("one scene's picture does not replace a later scene's texture, but does replace an old picture", async () => {
  const texture = await flatImage('red').png().toBuffer();
  const scenes = {
    'a.xaml': coloredScene('Blue'),
    'b.xaml': coloredScene('Blue'),
    'c.xaml': texturedScene('a.png'),
  };
  const { run, path, list } = workspace({ ...scenes, 'a.png': texture });
  await run('render b.xaml --size 16x16 --background Red --set camera.Width=400');
  const { status, stderr } = await run('render a.xaml b.xaml c.xaml --size 16x16 --threads 1');
  expect([status, stderr]).toEqual([1, expect.stringContaining('cannot write a.png')]);
  expect([readFileSync(path('a.png')), await middleOf(path('b.png'))]).toEqual([texture, [0, 0, 255, 255]]);
  expect(list()).toHaveLength(6);
});
