import { expect, test } from 'vitest';
import { render } from 'viewport3d/node';
import { binaryStl, frontView, hueOf, loadFiles, textStl } from './support.js';

/** A gentle slope of side by side squares. Every other triangle writes its zeros as -0. */
function sheet(side) {
  const corner = (x, y, zero) => [x || zero, y || zero, x / 8 || zero];
  const points = [];
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      points.push(corner(x, y, 0), corner(x + 1, y, 0), corner(x + 1, y + 1, 0));
      points.push(corner(x, y, -0), corner(x + 1, y + 1, -0), corner(x, y + 1, -0));
    }
  }
  return {
    points,
    faces: Array.from({ length: points.length / 3 }, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]),
  };
}

/** Its file is large enough to be read in parts. */
const SIDE = 211;
const LARGE = sheet(SIDE);

function misplacedCorners({ positions, triangleIndices }, { points, faces }) {
  const [numbers, indices] = [positions.numbers, triangleIndices.numbers];
  return faces
    .flat()
    .filter((point, corner) =>
      points[point].some((part, axis) => part !== numbers[3 * indices[corner] + axis]),
    ).length;
}

test.each([
  ['in order', LARGE.faces],
  ['in no order', LARGE.faces.map((_, i, faces) => faces[(i * 7919) % faces.length])],
])('the equal corners of triangles %s become one vertex', async (_, faces) => {
  const { geometry } = (await loadFiles({ 'a.stl': binaryStl('', { ...LARGE, faces }) })).root;
  expect(geometry.positions.count).toBe((SIDE + 1) ** 2);
  expect(misplacedCorners(geometry, { ...LARGE, faces })).toBe(0);
  expect(new Set(Array.from(geometry.normals, String)).size).toBe(1);
});

test('triangles that share no corner all keep their own', async () => {
  const soup = { ...LARGE, points: LARGE.points.map(([x, y], i) => [x, y, Math.floor(i / 3)]) };
  const { geometry } = (await loadFiles({ 'a.stl': binaryStl('', soup) })).root;
  expect(geometry.positions.count).toBe(soup.points.length);
  expect(misplacedCorners(geometry, soup)).toBe(0);
});

test('a large file may be text, have a colour, or be cut short', async () => {
  const text = await loadFiles({ 'a.stl': textStl(LARGE) });
  expect(misplacedCorners(text.root.geometry, LARGE)).toBe(0);
  const red = binaryStl('COLOR=\xff\0\0\xff', LARGE);
  expect(hueOf((await frontView(await loadFiles({ 'a.stl': red })))(20, 20))).toBe('r');
  await expect(loadFiles({ 'a.stl': red.subarray(0, -1) })).rejects.toThrow(/a\.stl as STL: it is cut short/);
});

test("a file's mesh can be edited in doubles, and a picture already asked for does not change", async () => {
  const scene = await loadFiles({ 'a.stl': binaryStl() });
  const { positions, normals } = scene.root.geometry;
  const before = await render(scene, { size: '40x40' });
  const asked = render(scene, { size: '40x40' });
  positions.edit((numbers) => (numbers[0] = 0.1));
  normals.edit((numbers) => numbers.fill(5));
  expect(positions.get(0).x).toBe(0.1);
  expect((await asked).data).toEqual(before.data);
  const long = await render(scene, { size: '40x40' });
  normals.edit((numbers) => numbers.fill(1));
  expect(long.data).not.toEqual(before.data);
  expect(long.data).toEqual((await render(scene, { size: '40x40' })).data);
});
