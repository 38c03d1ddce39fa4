import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { applyFix, describeProbe } from 'viewport3d';
import { check, load, parse, probe, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { gltfSquare } from './random-scenes.js';
import { file, IMAGES, tag } from './scenes.js';

const SIZE = { size: '100x100' };
const input = (name) => fileURLToPath(new URL(`inputs/${name}`, import.meta.url));
const OBJ =
  'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\no lid\nusemtl paint\nf 1/1 2/2 3/3\n';
const obj = (statements) => ({ 'a.obj': OBJ, 'a.mtl': `newmtl paint\n${statements}\n` });
const gltf = (values) => ({ 'a.gltf': gltfSquare(values) });
const loadFirst = (files) => load(workspace({ ...files, ...IMAGES }).path(Object.keys(files)[0]));

test('check and probe name black vertex colours, and not the texture', async () => {
  const scene = await load(input('black-vertex-colours.gltf'));
  expect(await check(scene, SIZE)).toMatchObject([
    {
      rule: 'black-vertex-colors',
      // The model still shows its reflections, so the picture is not blank.
      severity: 'warning',
      cause: expect.stringMatching(/vertex colours \(COLOR_0\)/),
    },
  ]);
  const result = await probe(scene, [50, 50], { ...SIZE, view: 'front' });
  const { brush, vertexColor } = result.viewports[0].steps.find(({ shading }) => shading).shading;
  expect(vertexColor).toEqual([0, 0, 0, 255]);
  expect(Math.max(...brush.color.slice(0, 3))).toBeGreaterThan(100);
  expect(describeProbe(result)).toMatch(/× 0,0,0 +the vertex colours \(COLOR_0\)/);
});

test('--color, which that finding offers, replaces vertex colours', async () => {
  const scene = await load(input('black-vertex-colours.gltf'));
  const options = { ...SIZE, view: 'front', color: 'steelblue' };
  expect(await check(scene, options)).toEqual([]);
  expect((await render(scene, options)).data[4 * 5050 + 2]).toBeGreaterThan(100);
});

test('white points are found on white, and not on the background that the finding offers', async () => {
  const scene = await load(input('white-points.ply'));
  expect(await check(scene)).toMatchObject([
    {
      rule: 'same-as-background',
      severity: 'error',
      message: expect.stringMatching(/#(FF)?FFFFFF.*--background gray/),
    },
  ]);
  expect(await check(scene, { background: 'gray' })).toEqual([]);
});

test('zero normals are blamed in place of the light, and the fix clears them', async () => {
  const xaml = readFileSync(input('zero-normals.xaml'), 'utf8');
  const findings = await check(await parse(xaml));
  expect(findings).toMatchObject([{ rule: 'zero-normals', severity: 'error', line: 14 }]);
  expect(await check(await parse(applyFix(xaml, findings[0].fix)))).toEqual([]);
});

test.each([
  ['black-brush', /^Kd in the MTL file makes the part "lid" \(material "paint"\) black/, obj('Kd 0 0 0')],
  ['invisible-material', /^d or Tr in the MTL/, obj('Kd 1 0 0\nd 0')],
  ['black-texture', /map_Kd/, obj('map_Kd black.png')],
  ['black-material-color', /^baseColorFactor/, gltf({ baseColorFactor: [0, 0, 0, 1] })],
  ['black-material-color', /^baseColorFactor/, gltf({ baseColorFactor: [0, 0, 0, 1], texture: 'a.png' })],
  ['transparent-texture', /^baseColorTexture/, gltf({ texture: 'clear.png' })],
  ['same-as-background', /--background/, gltf({ isUnlit: true })],
  ['facing-away', /doubleSided/, gltf({}), { view: 'back' }],
  ['nothing-in-view', /--view 0,0\b/, obj('Kd 1 0 0'), { view: 'top', orthographic: true }],
])('%s in a model file says %s', async (rule, message, files, options) => {
  expect(await check(await loadFirst(files), { ...SIZE, ...options })).toMatchObject([
    { rule, severity: 'error', message: expect.stringMatching(message), fix: { edits: [] } },
  ]);
});

test('a model file within XAML gets advice in its own terms too', async () => {
  const parts = [tag('h:DefaultLights'), tag('h:FileModelVisual3D', { Source: 'a.obj' })];
  const xaml = file(
    tag(
      'h:HelixViewport3D',
      { 'xmlns:h': 'http://helix-toolkit.org/wpf', ZoomExtentsWhenLoaded: true },
      ...parts,
    ),
  );
  const findings = await check(await loadFirst({ 'a.xaml': xaml, ...obj('Kd 0 0 0') }));
  expect(findings).toMatchObject([{ rule: 'black-brush', line: 3, cause: expect.stringMatching(/^Kd/) }]);
});

test('a stray fragment far from the rest is named, and the view is not blamed', async () => {
  const far = 'v 1e7 1e7 1e7\nv 1e7 1e7 10000001\nv 1e7 10000001 1e7\n';
  const scene = await loadFirst({ 'a.obj': `v 0 0 0\nv 1 0 0\nv 0 1 0\n${far}f 1 2 3\nf 4 5 6\n` });
  expect(await check(scene, SIZE)).toMatchObject([
    { rule: 'too-small', severity: 'error', cause: expect.stringContaining('so far apart') },
  ]);
});
