import { readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import {
  AxisAngleRotation3D,
  DiffuseMaterial,
  GeometryModel3D,
  LineGeometry3D,
  MeshGeometry3D,
  Model3DGroup,
  RotateTransform3D,
  ScaleTransform3D,
  TranslateTransform3D,
  UnlitMaterial,
} from 'viewport3d';
import { load, parse, render, saveModel } from 'viewport3d/node';
import { comparePictures } from '../support/compare.js';
import { ruleCases, rulePath } from '../support/rule-cases.js';
import { volumeOf } from '../support/solids.js';
import { flatImage, slidingScene, squareScene, texturedScene, workspace } from '../support/workspace.js';
import { binaryStl, flattened, frontView, hueOf, modelsIn, TETRAHEDRON } from './support.js';

const tetrahedron = (more) =>
  new MeshGeometry3D({
    positions: TETRAHEDRON.points.flat(),
    triangleIndices: TETRAHEDRON.faces.flat(),
    ...more,
  });
const red = new DiffuseMaterial('Red');
const within = (transform, ...children) => new Model3DGroup({ transform, children });

async function throughFile(source, name, options) {
  const path = workspace().path(name);
  const warnings = await saveModel(source, path, options);
  return { path, warnings, scene: await load(path) };
}

async function validatorErrors(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)));
  return issues.messages.filter(({ severity }) => severity === 0);
}

describe.each([
  ['mirror', [-1, 1, 1], 4],
  ['mirror that shears', [-3, 1, 1], 12],
])('nested turns, moves and a %s', (_, scale, volume) => {
  const turned = within(
    new RotateTransform3D(new AxisAngleRotation3D([1, 2, 3], 40)),
    new GeometryModel3D(tetrahedron(), red),
  );
  const model = within(
    new TranslateTransform3D(5, 6, 7),
    within(new ScaleTransform3D({ scaleX: scale[0] }), turned),
  );

  test.each(['a.glb', 'a.gltf', 'a.obj', 'a.stl'])(
    'come back from %s as the same shape, right side out',
    async (name) => {
      const mesh = flattened((await throughFile(model, name)).scene.root);
      expect(volumeOf(mesh)).toBeCloseTo(volume, 3);
      expect(mesh.bounds.toArray()).toEqual(
        flattened(model)
          .bounds.toArray()
          .map((part) => expect.closeTo(part, 4)),
      );
    },
  );
});

/** A sample of the rule scenes that have no 2D. */
const scenes = ruleCases.filter(
  ({ refused, needs }, i) =>
    !refused && i % 6 === 0 && needs.every((need) => ['core', 'brush', 'animation'].includes(need)),
);

describe.each(scenes)('$name', ({ xaml, width, height, time, aliased }) => {
  test('is valid as GLB, and gives the same picture as written XAML', async () => {
    const folder = workspace();
    const scene = await load(rulePath(xaml), { root: rulePath('.') });
    await saveModel(scene, folder.path('a.glb'), { time });
    expect(await validatorErrors(folder.path('a.glb'))).toEqual([]);
    await saveModel(scene, folder.path('a.xaml'), { time });
    const options = { width, height, time, aliased };
    const written = await render(await load(folder.path('a.xaml')), options);
    expect(comparePictures(await render(scene, options), written)).toBeUndefined();
  });
});

test('awkward meshes make a valid GLB', async () => {
  const spoilt = tetrahedron({
    normals: [0, 0, 0],
    colors: ['Red', 'sc#2,0,0'],
    textureCoordinates: [NaN, 0],
  });
  spoilt.positions.set(3, [NaN, 0, Infinity]);
  const model = new Model3DGroup([
    new GeometryModel3D({ geometry: spoilt, material: red, backMaterial: new UnlitMaterial('#800000FF') }),
    new GeometryModel3D(new MeshGeometry3D(), red),
    new GeometryModel3D(new LineGeometry3D({ positions: '0,0,0 1,1,1' }), new UnlitMaterial('Black')),
    within(new ScaleTransform3D({ scaleY: 0 }), new GeometryModel3D(tetrahedron(), red)),
  ]);
  expect(await validatorErrors((await throughFile(model, 'a.glb')).path)).toEqual([]);
});

test.each(['a.glb', 'a.gltf', 'a b.obj'])('a gradient goes into %s as a texture', async (name) => {
  const stops = ['Red" Offset="0.4', 'Blue" Offset="0.6']
    .map((stop) => `<GradientStop Color="${stop}" />`)
    .join('');
  const source = await parse(
    squareScene({ brush: `<LinearGradientBrush EndPoint="0,1">${stops}</LinearGradientBrush>` }),
  );
  const at = await frontView((await throughFile(source, name)).scene);
  expect([hueOf(at(20, 5)), hueOf(at(20, 35))]).toEqual(['r', 'b']);
});

test.each(['a.glb', 'a.obj', 'a.xaml'])('vertex colours go through %s', async (name) => {
  const model = new GeometryModel3D(
    tetrahedron({ colors: 'Lime Lime Lime Lime' }),
    new DiffuseMaterial('White'),
  );
  const { scene } = await throughFile(model, name, name === 'a.xaml' ? { ownTypes: true } : {});
  expect((await frontView(scene))(12, 32)).toEqual([
    expect.toSatisfy((red) => red < 16),
    expect.toSatisfy((green) => green > 60),
    expect.toSatisfy((blue) => blue < 16),
    255,
  ]);
});

describe('XAML', () => {
  test("has WPF's types only, and says what that leaves out", async () => {
    const model = new Model3DGroup([
      new GeometryModel3D(tetrahedron({ colors: 'Red' }), new UnlitMaterial('Blue')),
      new GeometryModel3D(new LineGeometry3D({ positions: '0,0,0 1,1,1' }), new UnlitMaterial('Black')),
    ]);
    const { path, warnings, scene } = await throughFile(model, 'a.xaml');
    expect(readFileSync(path, 'utf8')).not.toMatch(/Unlit|LineGeometry|CameraLight|Colors|urn:/);
    expect(warnings[0].reason).toBe('a.xaml does not carry vertex colours; lines and points');
    expect((await frontView(scene))(12, 32)).toEqual([0, 0, 255, 255]);
  });

  test('makes plain models of shape visuals, and keeps the fitted camera and the headlight', async () => {
    const source = await parse(`<h:HelixViewport3D xmlns:h="http://helix-toolkit.org/wpf"
      ZoomExtentsWhenLoaded="True" IsHeadLightEnabled="True" ShowViewCube="False">
      <h:BoxVisual3D Fill="Red" Center="3,0,0" /><h:SphereVisual3D Fill="Gold" />
    </h:HelixViewport3D>`);
    const { path, scene } = await throughFile(source, 'a.xaml');
    expect(readFileSync(path, 'utf8')).not.toMatch(/Helix|Box|Sphere/);
    const options = { size: '200x150' };
    expect(comparePictures(await render(source, options), await render(scene, options))).toBeUndefined();
  });

  test('names the collection whose first item is a resource, as WPF requires', async () => {
    const shared = new GeometryModel3D(tetrahedron(), red);
    const { path, scene } = await throughFile(new Model3DGroup([shared, shared]), 'a.xaml', { key: 'Pair' });
    expect(readFileSync(path, 'utf8')).toMatch(/<Model3DCollection>\s*<StaticResource/);
    expect(modelsIn(scene.root.get('Pair'))).toHaveLength(2);
  });

  test('writes a shared mesh once, and keeps names and keys as text', async () => {
    const geometry = tetrahedron();
    const model = new Model3DGroup(
      ['1 "a" <b>', '1 "a" <b>'].map((name) => new GeometryModel3D({ name, geometry, material: red })),
    );
    const whole = await throughFile(model, 'a.xaml');
    expect(whole.scene.findName('_1__a___b_').geometry.positions.count).toBe(4);
    const key = '{x:Null} "&<';
    const { path, scene } = await throughFile(model, 'b.xaml', { key });
    expect(modelsIn(scene.root.get(key))).toHaveLength(2);
    expect(readFileSync(path, 'utf8').match(/Positions=/g)).toHaveLength(1);
  });
});

describe('the convert command', () => {
  test('writes the given moment, and says what the format could not carry', async () => {
    const folder = workspace({ 'a.xaml': slidingScene });
    const { status, stderr } = await folder.run('convert a.xaml -o a.stl --time 0.5');
    expect(status).toBe(0);
    expect(stderr).toMatch(/a\.stl does not carry animations.*camera; lights; materials/);
    expect((await load(folder.path('a.stl'))).root.bounds.x).toBe(-0.5);
  });

  test('writes over no input, and then writes nothing', async () => {
    const png = await flatImage('red').png().toBuffer();
    const folder = workspace({ 'a.xaml': texturedScene('b-obj-texture-1.png'), 'b-obj-texture-1.png': png });
    for (const output of ['a.xaml', 'b.obj'])
      expect(await folder.run(`convert a.xaml -o ${output}`)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('were read'),
      });
    expect(folder.list()).toEqual(['a.xaml', 'b-obj-texture-1.png']);
  });

  test('streams, and takes an unknown format for wrong usage', async () => {
    const folder = workspace({ 'a.stl': binaryStl() });
    expect((await folder.run('convert a.stl -o - --format stl')).stdout).toHaveLength(284);
    expect((await folder.run('convert a.stl -o a.fbx')).status).toBe(2);
  });
});
