import { describeProbe } from 'viewport3d';
import { check, load, parse, probe } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { rulePath } from '../support/rule-cases.js';
import { flatImage, texturedScene, workspace } from '../support/workspace.js';
import { diffuse, file, model, quadAt, tag, viewport } from './scenes.js';

const SIZE = { size: '100x100' };
const probeOf = async (markup, at = [60, 55], options) =>
  probe(await parse(file(markup)), at, { ...SIZE, ...options });

test("a face of Petzold's cuboid is ambient 64 plus a cosine of 0.2182", async () => {
  const result = await probe(await load(rulePath('mesh/cuboids-white-light.xaml')), [150, 150], {
    size: '300x300',
  });
  expect(result.color).toEqual([0, 0, 120, 255]);
  const { vertices } = result.viewports[0].steps.at(-1).shading;
  expect(vertices[0]).toMatchObject({
    normal: [0, 0, 1],
    averagedFrom: [0, 1],
    ambient: [64, 64, 64],
    lights: [{ cosine: 0.2182, contribution: [56, 56, 56], light: { type: 'DirectionalLight', line: 11 } }],
  });
  expect(describeProbe(result)).toContain('normal 0,0,1 (averaged from triangles 0 and 1)');
});

test('hits come nearest first, and a step hidden by depth names the step that hid it', async () => {
  const result = await probeOf(viewport({ models: [model(quadAt(1), diffuse('#800000FF')), model()] }));
  expect(result.hits.map(({ point }) => point[2])).toEqual([expect.closeTo(1), 0]);
  expect(result.viewports[0].steps).toMatchObject([
    { outcome: 'drawn', shading: { blend: 'over', writesDepth: true } },
    { outcome: 'hidden', hiddenBy: [0], covered: [0, 1, 2, 3], passed: [] },
  ]);
  expect(describeProbe(result)).toContain('hidden by the depth that step 1 wrote');
});

test('a light that a vertex faces away from, or that is weakened, says so', async () => {
  const lights = [
    tag('DirectionalLight', { Direction: '0,3,4' }),
    tag('PointLight', { Position: '0,0,1', ConstantAttenuation: 4 }),
  ];
  const [vertex] = (await probeOf(viewport({ lights }))).viewports[0].steps[0].shading.vertices;
  expect(vertex.lights).toMatchObject([
    { cosine: -0.8, contribution: [0, 0, 0] },
    { cosine: expect.closeTo(Math.sqrt(1 / 3), 3), strength: expect.closeTo(0.25, 3) },
  ]);
});

test('a side with no material is told of, though it is not hit', async () => {
  const result = await probeOf(viewport({ camera: { Position: '0,0,-6', LookDirection: '0,0,1' } }));
  expect(result.hits).toEqual([]);
  expect(describeProbe(result)).toContain('not drawn: the model has no BackMaterial');
});

test('2D content over the viewport is told of, and a clear background gives straight alpha', async () => {
  const veiled = await probeOf(tag('Grid', {}, viewport(), tag('Border', { Background: '#80000000' })));
  expect(veiled.changedBy2D).toBe(true);
  const glass = viewport({ lights: [tag('AmbientLight')], models: [model(quadAt(0), diffuse('#80FF0000'))] });
  expect(await probeOf(glass, [60, 55], { background: 'Transparent' })).toMatchObject({
    color: [255, 0, 0, 128],
    changedBy2D: false,
  });
});

test('a point outside the picture is refused', async () => {
  await expect(probeOf(viewport(), [100, 5])).rejects.toThrow('outside the picture, which is 100x100');
});

test('like render, probe and check wait for an image that is named after loading', async () => {
  const { path } = workspace({
    'a.xaml': texturedScene('red.png'),
    'red.png': await flatImage('red').png().toBuffer(),
    'blue.png': await flatImage('blue').png().toBuffer(),
  });
  const renamed = async () => {
    const scene = await load(path('a.xaml'));
    scene.findName('paint').imageSource = 'blue.png';
    return scene;
  };
  expect((await probe(await renamed(), [50, 50], SIZE)).color).toEqual([0, 0, 255, 255]);
  expect(await check(await renamed(), SIZE)).toEqual([]);
});
