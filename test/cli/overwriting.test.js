// A name that the user did not type never replaces a file that viewport3d did not write.
import { once } from 'node:events';
import { readFileSync, renameSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { load, renderFilm, saveModel } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { hasLinks } from '../support/systems.js';
import { flatImage, slidingScene, texturedScene, workspace } from '../support/workspace.js';

const PHOTO = await flatImage('red').png().toBuffer();
const INPUTS = {
  'a.xaml': slidingScene,
  'b.xaml': slidingScene,
  'textured.xaml': texturedScene('photo.png'),
  'photo.png': PHOTO,
  'a.wkt': 'POLYGON((0 0, 1 0, 1 1, 0 0))',
};
const SMALL = '--size 16x16';

test.each([
  [`render a.xaml ${SMALL}`, 'a.png'],
  [`render a.xaml ${SMALL} --format jpg`, 'a.jpg'],
  [`render a.xaml ${SMALL} --format webp -o out/`, 'out/a.webp'],
  [`render a.xaml ${SMALL} --format gif`, 'a.gif'],
  [`render a.xaml b.xaml ${SMALL} --shard 2/2`, 'b.png'],
  [`render a.xaml ${SMALL} --duration 0.1`, 'a.gif'],
  [`render a.xaml ${SMALL} --duration 0.1 -o %02d.png`, '02.png'],
  [`effect flip photo.png ${SMALL} --duration 0.1`, 'photo-flip.gif'],
  ['convert a.xaml -o out.obj', 'out.mtl'],
  ['convert a.xaml -o out.gltf', 'out.bin'],
  [`map a.wkt ${SMALL}`, 'map.png'],
  ...['glb', 'stl', 'xaml', 'html'].map((format) => [`map a.wkt --format ${format}`, `map.${format}`]),
  ['map a.wkt --image photo.png -o out.xaml', 'out-texture.png'],
])('"%s" keeps a user\'s %s, and replaces its own', async (line, output) => {
  const { run, path, list } = workspace({ ...INPUTS, [output]: PHOTO });
  const before = list();
  expect(await run(line)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not an earlier output'),
  });
  expect([readFileSync(path(output)), list()]).toEqual([PHOTO, before]);

  renameSync(path(output), path('moved'));
  await run(line);
  const first = readFileSync(path(output));
  expect(await run(line)).toMatchObject({ status: 0 });
  expect(readFileSync(path(output)).equals(first)).toBe(true);
});

test('a name that the user typed replaces any file', async () => {
  const { run, path } = workspace(INPUTS);
  expect((await run(`render a.xaml ${SMALL} -o photo.png`)).status).toBe(0);
  expect((await sharp(path('photo.png')).metadata()).width).toBe(16);
});

test("a picture that the user has edited is the user's, though it keeps its comment", async () => {
  const { run, path } = workspace(INPUTS);
  await run(`render a.xaml ${SMALL}`);
  const ours = readFileSync(path('a.png'));
  const edited = await sharp(ours).negate().png().toBuffer();
  const startOfPixels = (png) => png.indexOf('IDAT') - 4;
  writeFileSync(
    path('a.png'),
    Buffer.concat([ours.subarray(0, startOfPixels(ours)), edited.subarray(startOfPixels(edited))]),
  );
  expect((await run(`render a.xaml ${SMALL}`)).status).toBe(1);
});

test('an earlier output is kept once the scene shows it', async () => {
  const { run, path } = workspace(INPUTS);
  await run(`render a.xaml ${SMALL}`);
  writeFileSync(path('a.xaml'), texturedScene('a.png'));
  expect((await run(`render a.xaml ${SMALL}`)).stderr).toContain('one of the files that were read');
});

test('a texture that viewport3d wrote is replaced by the same conversion, but not by a picture', async () => {
  const { run, path, list } = workspace(INPUTS);
  const scene = await load(path('textured.xaml'));
  await saveModel(scene, path('out.obj'));
  await saveModel(scene, path('out.obj'));
  const texture = list().find((name) => /^out.*png$/.test(name));
  const namesake = texture.replace('.png', '.xaml');
  writeFileSync(path(namesake), slidingScene);
  expect((await run(`render ${namesake} ${SMALL}`)).status).toBe(1);
  writeFileSync(path(texture), PHOTO);
  await expect(saveModel(scene, path('out.obj'))).rejects.toThrow(`${texture}: it exists`);
});

test.runIf(hasLinks)("a link to a user's file, or to nothing, is kept", async () => {
  const { run, path } = workspace(INPUTS);
  symlinkSync('photo.png', path('a.png'));
  symlinkSync('absent.png', path('b.png'));
  expect((await run(`render a.xaml b.xaml ${SMALL}`)).stderr).toContain('2 of 2 inputs failed');
  expect(readFileSync(path('photo.png'))).toEqual(PHOTO);
});

test('names that macOS takes for one file get an output each', async () => {
  const { run, list } = workspace({ 'x/\u00e9.xaml': slidingScene, 'y/e\u0301.xaml': slidingScene });
  await run(`render x/\u00e9.xaml y/e\u0301.xaml ${SMALL} -o out`);
  expect(
    list('out')
      .map((name) => name.normalize())
      .sort(),
  ).toEqual(['\u00e9-2.png', '\u00e9.png']);
});

describe('a shorter film', () => {
  test.each([
    ['out/%d.png', ['0.png', '1.png']],
    ['out/f%03d-left.png', ['f000-left.png', 'f001-left.png']],
    ['out/a.png', ['a-0000.png', 'a-0001.png']],
  ])('in %s leaves no frames of a longer one', async (pattern, names) => {
    const { path, list } = workspace(INPUTS);
    const scene = await load(path('a.xaml'));
    await renderFilm(scene, path(pattern), { size: '4x4', duration: 12, fps: 1, shard: '2/3' });
    for (const shard of ['1/2', '2/2'])
      await renderFilm(scene, path(pattern), { size: '4x4', duration: 2, fps: 1, shard });
    expect(list('out')).toEqual(names);
  });

  test("keeps other films, single pictures and the user's files, whatever their numbers", async () => {
    const { run, path, list } = workspace({ ...INPUTS, 'out/0005.png': PHOTO });
    const scene = await load(path('a.xaml'));
    await run(`render a.xaml ${SMALL} -o out/0001.png`);
    for (const pattern of ['out/%02d.png', 'out/%04d.png'])
      await renderFilm(scene, path(pattern), { size: '4x4', duration: 1, fps: 1 });
    expect(list('out')).toEqual(['00.png', '0000.png', '0001.png', '0005.png']);
  });
});

test("a run removes a killed run's draft, and keeps those that may still be written", async () => {
  const { start, run, path, list } = workspace(INPUTS);
  const drafts = () => list().filter((name) => name.startsWith('.'));
  const child = start(`render a.xaml ${SMALL} --duration 3000 --threads 1`);
  await expect.poll(drafts, { timeout: 60_000 }).toHaveLength(1);
  await run(`render a.xaml ${SMALL}`).finally(() => child.kill('SIGKILL'));
  await once(child, 'close');
  expect(drafts()).toHaveLength(1);

  const [recent, old] = ['a', 'b'].map((end) => `.viewport3d-${child.pid}-1-${end}`);
  for (const fromAnotherMachine of [recent, old]) writeFileSync(path(fromAnotherMachine), '');
  utimesSync(path(old), 0, 0);
  await run(`render a.xaml ${SMALL}`);
  expect(drafts()).toEqual([recent]);
});

test('maps whose names differ only in a space get a draped image each', async () => {
  const { run, list } = workspace(INPUTS);
  for (const name of ['m 1.xaml', 'm_1.xaml'])
    await run(['map', 'a.wkt', '--image', 'photo.png', '-o', name]);
  expect(list().filter((name) => name.endsWith('-texture.png'))).toHaveLength(2);
});
