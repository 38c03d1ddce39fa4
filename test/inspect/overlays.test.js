import { parse, render, renderFrames } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { diffuse, file, model, QUAD, quadAt, tag, UVS, viewport } from './scenes.js';

// The quad spans pixels 25 to 75 each way.
const camera = { FieldOfView: (360 / Math.PI) * Math.atan(1 / 3) };
const sceneWith = (parts) => parse(file(viewport({ camera, ...parts })));
const draw = async (scene, overlay) => {
  const { data } = await render(scene, { size: '100x100', overlay });
  return (x, y) => [...data.subarray(4 * (100 * y + x), 4 * (100 * y + x) + 3)];
};
const WHITE = [255, 255, 255];

test('the wireframe draws the edges, the diagonal too, and nothing between them', async () => {
  const scene = await sceneWith();
  const [plain, wired] = [await draw(scene), await draw(scene, 'wireframe')];
  for (const at of [
    [40, 59],
    [25, 50],
  ])
    expect(wired(...at)).not.toEqual(plain(...at));
  expect(wired(40, 40)).toEqual(plain(40, 40));
});

test('given normals are cyan lines along their direction', async () => {
  const at = await draw(
    await sceneWith({ models: [model({ ...QUAD, Normals: '1,0,0 '.repeat(4) })] }),
    'normals',
  );
  const [red, , blue] = at(88, 25);
  expect(blue).toBeGreaterThan(red + 50);
  expect(at(12, 25)).toEqual(WHITE);
});

test('a back face is pink, though it has no material, and a front keeps its colour', async () => {
  const [back, front] = [
    await sceneWith({ models: [model({ ...QUAD, TriangleIndices: '0 2 1 0 3 2' })] }),
    await sceneWith(),
  ];
  expect((await draw(back, 'backfaces'))(40, 40)).toEqual([255, 26, 153]);
  expect((await draw(front, 'backfaces'))(40, 40)).toEqual((await draw(front))(40, 40));
});

test('texture coordinates show as red for u and green for v', async () => {
  const at = await draw(await sceneWith({ models: [model({ ...QUAD, TextureCoordinates: UVS })] }), 'uv');
  const [red, green] = at(65, 35);
  expect(Math.abs(red - 0.81 * 255) + Math.abs(green - 0.21 * 255)).toBeLessThan(5);
});

test('depth is light near and dark far', async () => {
  const at = await draw(
    await sceneWith({ models: [model(), model(quadAt(2, 0.2), diffuse('Blue'))] }),
    'depth',
  );
  expect([at(50, 50), at(30, 30)]).toEqual([
    [235, 235, 235],
    [30, 30, 30],
  ]);
});

test('markers show a light behind a model, and the axes where there is no model', async () => {
  const lights = [tag('PointLight', { Position: '0,0,-1', Color: 'Lime' })];
  expect((await draw(await sceneWith({ lights }), 'lights'))(50, 50)).toEqual([0, 255, 0]);
  const at = await draw(await sceneWith({ models: [] }), ['axes']);
  expect([at(60, 50), at(50, 40)].map((color) => color.indexOf(Math.max(...color)))).toEqual([0, 1]);
  expect(at(40, 50)).toEqual(WHITE);
});

test('overlays never alter the scene, and reach films too', async () => {
  const scene = await sceneWith();
  const options = { size: '60x60', overlay: 'normals,wireframe,backfaces,uv,lights,axes' };
  const before = await render(scene, { size: '60x60' });
  const { version } = scene.root;
  const overlaid = await render(scene, options);
  expect(overlaid.data).not.toEqual(before.data);
  expect(scene.root.version).toBe(version);
  expect((await render(scene, { size: '60x60' })).data).toEqual(before.data);
  const frames = [];
  for await (const { data } of renderFrames(scene, { ...options, duration: 1, fps: 1 })) frames.push(data);
  expect(frames).toEqual([overlaid.data]);
});

test('an unknown overlay is refused, with the names that there are', async () => {
  await expect(render(await sceneWith(), { overlay: 'wires' })).rejects.toThrow('normals, wireframe');
});
