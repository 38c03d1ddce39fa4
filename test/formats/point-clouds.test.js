import { load, render, saveModel } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';
import { workspace } from '../support/workspace.js';
import { cloudPly, loadFiles, spherePoints } from './support.js';

const VIEW = { size: '200x200', view: 'front', orthographic: true, margin: 0, background: 'transparent' };
const pictureOf = async (rows, options) =>
  render(await loadFiles({ 'a.ply': cloudPly(rows) }), { ...VIEW, ...options });
const coverageOf = ({ data }) => data.reduce((sum, byte, at) => (at % 4 === 3 ? sum + byte / 255 : sum), 0);
const withNormals = (sign) =>
  spherePoints(20_000).map((point, i) => [...point, ...point.map((part) => sign(i) * part)]);

test('points with normals are lit as a surface is, whichever way the normals point', async () => {
  const lit = await pictureOf(withNormals(() => 1));
  expect(pixelAt(lit, 60, 60)[0] - pixelAt(lit, 160, 160)[0]).toBeGreaterThan(60);
  const mixed = await pictureOf(withNormals((i) => (i % 2 ? 1 : -1)));
  expect(Buffer.compare(mixed.data, lit.data)).toBe(0);
  const plain = await pictureOf(spherePoints(20_000));
  expect(pixelAt(plain, 60, 60)).toEqual(pixelAt(plain, 160, 160));
});

test.each([200, 700])('the default size closes the gaps in a picture of %i pixels', async (side) => {
  const picture = await pictureOf(spherePoints(20_000), { size: [side, side] });
  expect(coverageOf(picture) / ((Math.PI * side ** 2) / 4)).toBeCloseTo(1, 1);
});

test('pointSize is the side of a point, in the library and the command', async () => {
  const rows = [
    [0, 0, 0],
    [1, 1, 0],
    [0, 1, 0],
  ];
  expect(coverageOf(await pictureOf(rows, { pointSize: 10, margin: 0.1 }))).toBeCloseTo(300, 0);
  expect(coverageOf(await pictureOf(rows, { pointSize: 10, margin: 0.1, scale: 2 }))).toBeCloseTo(1200, 0);
  const folder = workspace({ 'a.ply': cloudPly(rows) });
  expect((await folder.run('render a.ply --size 20x20 --point-size 0')).stderr).toContain('a number above 0');
});

test('a stray point does not shrink the cloud, and a second cluster is no stray', async () => {
  const ball = spherePoints(2000);
  const clean = coverageOf(await pictureOf(ball));
  expect(coverageOf(await pictureOf([[1e5, 3e4, 0], ...ball])) / clean).toBeCloseTo(1, 1);
  const pair = await pictureOf([...ball, ...spherePoints(100).map(([x, y, z]) => [x + 18, y, z])]);
  expect([10, 100].map((x) => pixelAt(pair, x, 100)[3])).toEqual([255, 0]);
});

test.each(['b.glb', 'b.obj', 'b.xaml'])('%s keeps the normals of points', async (name) => {
  const path = workspace().path(name);
  const scene = await loadFiles({ 'a.ply': cloudPly(withNormals(() => 1)) });
  await saveModel(scene, path, name === 'b.xaml' ? { ownTypes: true } : {});
  const picture = await render(await load(path), VIEW);
  expect(Math.abs(pixelAt(picture, 60, 60)[0] - pixelAt(picture, 160, 160)[0])).toBeGreaterThan(20);
});
