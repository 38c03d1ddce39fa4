import { expect, test } from 'vitest';
import { DiffuseMaterial, GeometryModel3D, MeshGeometry3D } from 'viewport3d';
import { check, render } from 'viewport3d/node';
import { loadFiles, obj, ply, TETRAHEDRON, textStl } from './support.js';

const SURVEY = [512345.1, 5412345.3, 312.7];
/** A solid 0.4 high, which 32-bit floats would flatten at the survey's coordinates. */
const solidAt = (offset) => ({
  ...TETRAHEDRON,
  points: TETRAHEDRON.points.map((point) => point.map((part, axis) => part / 10 + offset[axis])),
});
const modelOf = ({ points, faces }) =>
  new GeometryModel3D(
    new MeshGeometry3D({ positions: points.flat(), triangleIndices: faces.flat() }),
    new DiffuseMaterial('Red'),
  );

test.each([
  ['OBJ', (solid) => loadFiles({ 'a.obj': obj(solid) })],
  ['text STL', (solid) => loadFiles({ 'a.stl': textStl(solid) })],
  ['PLY of doubles', (solid) => loadFiles({ 'a.ply': ply('ascii', solid).replaceAll('float', 'double') })],
  ['mesh made in code', modelOf],
])('a far %s draws as at the origin', async (_, sceneOf) => {
  const [near, far] = await Promise.all(
    [[0, 0, 0], SURVEY].map(async (offset) => render(await sceneOf(solidAt(offset)), { size: '100x100' })),
  );
  expect(near.data.filter((byte) => byte < 200).length).toBeGreaterThan(1000);
  expect(near.data.filter((byte, at) => Math.abs(byte - far.data[at]) > 2).length).toBeLessThan(20);
});

test('overlays and findings are the same for a far model', async () => {
  const scenes = await Promise.all(
    [[0, 0, 0], SURVEY].map((offset) => loadFiles({ 'a.obj': obj(solidAt(offset)) })),
  );
  const [near, far] = await Promise.all(
    scenes.map((scene) => render(scene, { size: '100x100', overlay: 'wireframe' })),
  );
  expect(near.data.filter((byte, at) => Math.abs(byte - far.data[at]) > 2).length).toBeLessThan(20);
  expect(await check(scenes[1])).toEqual([]);
});
