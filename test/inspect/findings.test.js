import { applyFix, describeFinding } from 'viewport3d';
import { check, parse, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import {
  arc,
  CUBE,
  diffuse,
  file,
  gradient,
  IMAGES,
  unlit,
  LIGHT,
  model,
  painted,
  QUAD,
  quadAt,
  ROUND_CUBE,
  storyboard,
  tag,
  UVS,
  viewport,
} from './scenes.js';

const SIZE = { size: '120x90' };

const withCamera = (camera) => viewport({ camera });
const withLights = (...lights) => viewport({ lights });
const withModels = (...models) => viewport({ models });
const withMesh = (mesh, material) => withModels(model({ ...QUAD, ...mesh }, material));
const withCube = (mesh, lights) =>
  viewport({ camera: { Position: '3,3,6', LookDirection: '-1,-1,-2' }, models: [model(mesh)], lights });
const spot = (values) => tag('SpotLight', { Position: '0,0,3', ...values });
const imageBrush = (values) => painted(tag('ImageBrush', { ImageSource: 'a.png', ...values }));
const group = (...layers) => tag('MaterialGroup', {}, ...layers);
const glow = tag('EmissiveMaterial', { Brush: 'Navy' });
const glass = model(quadAt(1), diffuse('#800000FF'));
const tinted = model({ ...quadAt(1), Colors: '#80FFFFFF '.repeat(4) }, diffuse('Blue'));
const filtered = (values) => withMesh({}, tag('DiffuseMaterial', { Brush: 'Tomato', ...values }));
const textured = (ImageSource) => withMesh({ TextureCoordinates: UVS }, imageBrush({ ImageSource }));
const blueUnder = (Color) =>
  viewport({ lights: [tag('DirectionalLight', { Color })], models: [model(QUAD, diffuse('Blue'))] });
const inGrid = (values, ...above) => tag('Grid', values, viewport(), ...above);
const scaled = (values) =>
  withModels(model(QUAD, diffuse(), tag('GeometryModel3D.Transform', {}, tag('ScaleTransform3D', values))));
const inStack = (markup) => tag('StackPanel', {}, markup);
const reversed = (indices) => indices.split(' ').reverse().join(' ');

function turning(animation) {
  const turn = tag('GeometryModel3D.Transform', {}, tag('RotateTransform3D', { 'x:Name': 'turn' }));
  return viewport({ models: [model(QUAD, diffuse(), turn)], extra: [storyboard(animation)] });
}
const target = (property) => ({ 'Storyboard.TargetName': 'turn', 'Storyboard.TargetProperty': property });
const slide = (times) => turning(tag('DoubleAnimation', { ...target('CenterX'), To: 1, ...times }));
function spin(to) {
  const end = (name, Angle) =>
    tag(`Rotation3DAnimation.${name}`, {}, tag('AxisAngleRotation3D', { Axis: '0,0,1', Angle }));
  return turning(
    tag('Rotation3DAnimation', { ...target('Rotation'), Duration: '0:0:4' }, end('From', 0), end('To', to)),
  );
}

// prettier-ignore
/** The rule, its severity, the element to change, a scene that breaks it, and a near miss. */
const CASES = [
  ['no-camera', 'error', 'Viewport3D', withCamera(null), viewport({ camera: null, models: [model(quadAt(-6))] })],
  ['no-camera', 'error', 'Viewport3D', withCamera(null).replace('<Viewport3D', '$& Camera="{x:Null}"'), viewport()],
  ['up-parallel-to-look', 'error', 'PerspectiveCamera', withCamera({ UpDirection: '0,0,1' }), withCamera({ UpDirection: '0,0.01,1' })],
  ['camera-direction', 'error', 'PerspectiveCamera', withCamera({ LookDirection: '0,0,0' }), withCamera({ LookDirection: '0,0,-0.01' })],
  ['camera-planes', 'error', 'PerspectiveCamera', withCamera({ NearPlaneDistance: -1 }), withCamera({ NearPlaneDistance: 0 })],
  ['camera-lens', 'error', 'PerspectiveCamera', withCamera({ FieldOfView: 0 }), withCamera({ FieldOfView: 1 })],
  ['camera-transform', 'error', 'PerspectiveCamera', withCamera({ Position: 'NaN,0,6' }), viewport()],
  ['behind-camera', 'error', 'PerspectiveCamera', withModels(model(quadAt(9))), withModels(model(quadAt(5)))],
  ['behind-camera', 'error', 'PerspectiveCamera', withCamera({ LookDirection: '0,0,1' }), viewport()],
  ['behind-camera', 'note', 'PerspectiveCamera', withModels(model(), model(quadAt(9, 0.5))), withModels(model(), model(quadAt(-9)))],
  ['off-screen', 'error', 'PerspectiveCamera', withCamera({ Position: '4,0,6' }), withCamera({ Position: '3,0,6' })],
  ['near-plane', 'error', 'PerspectiveCamera', withCamera({ NearPlaneDistance: 7 }), withCamera({ NearPlaneDistance: 5.9 })],
  ['near-plane', 'warning', 'PerspectiveCamera', withCamera({ Position: '4,0,4', LookDirection: '-1,0,-1', NearPlaneDistance: 5.6 }), withMesh({ Positions: '-9,-1,9 9,-1,9 9,-1,-9 -9,-1,-9' })],
  ['far-plane', 'error', 'PerspectiveCamera', withCamera({ FarPlaneDistance: 5 }), withCamera({ FarPlaneDistance: 6.1 })],
  ['far-plane', 'warning', 'PerspectiveCamera', withCamera({ Position: '4,0,4', LookDirection: '-1,0,-1', FarPlaneDistance: 5.7 }), viewport()],
  ['too-small', 'error', 'PerspectiveCamera', withModels(model(quadAt(0, 0.001))), withModels(model(quadAt(0, 0.05)))],
  ['nothing-in-view', 'error', 'PerspectiveCamera', withMesh({ Positions: '-1,0,1 1,0,1 1,0,-1 -1,0,-1' }), withMesh({ Positions: '-1,-0.2,1 1,-0.2,1 1,0,-1 -1,0,-1' })],
  ['viewport-no-size', 'error', 'Viewport3D', inStack(viewport()), inStack(viewport().replace('<Viewport3D', '$& Height="40"'))],
  ['no-light', 'error', 'Viewport3D', withLights(), viewport({ lights: [], models: [model(QUAD, group(diffuse(), glow))] })],
  ['ambient-only', 'warning', 'AmbientLight', withCube(ROUND_CUBE, [tag('AmbientLight')]), withCube(ROUND_CUBE, [tag('AmbientLight'), LIGHT])],
  ['light-reaches-nothing', 'error', 'DirectionalLight', withLights(tag('DirectionalLight', { Direction: '0,0,1' })), withLights(tag('DirectionalLight', { Direction: '1,0,-0.1' }))],
  ['light-reaches-nothing', 'error', 'DirectionalLight', withLights(tag('DirectionalLight', { Direction: '0,0,0' })), viewport()],
  ['light-reaches-nothing', 'note', 'PointLight', withLights(LIGHT, tag('PointLight', { Position: '0,0,-2' })), withLights(LIGHT, tag('PointLight', { Position: '0,0,2' }))],
  ['light-reaches-nothing', 'error', 'SpotLight', withLights(spot({ Range: 2 })), withLights(spot({ Range: 4 }))],
  ['light-reaches-nothing', 'error', 'SpotLight', withLights(spot({ Direction: '0,1,1' })), withLights(spot())],
  ['light-reaches-nothing', 'error', 'SpotLight', withLights(spot({ QuadraticAttenuation: 90 })), withLights(spot({ QuadraticAttenuation: 0.2 }))],
  ['light-between-vertices', 'error', 'MeshGeometry3D', withLights(spot({ OuterConeAngle: 20 })), withLights(spot({ OuterConeAngle: 60 }))],
  ['light-between-vertices', 'error', 'MeshGeometry3D', withLights(tag('PointLight', { Position: '0,0,0.5', Range: 1 })), withLights(tag('PointLight', { Position: '0,0,1', Range: 2 }))],
  ['facing-away', 'error', 'MeshGeometry3D', withMesh({ TriangleIndices: '0 2 1 0 3 2' }), withModels(model({ ...QUAD, TriangleIndices: '0 2 1 0 3 2' }, diffuse('Blue')), model())],
  ['facing-away', 'error', 'GeometryModel3D', viewport().replaceAll('.Material', '.BackMaterial'), withMesh({ TriangleIndices: '0 2 1 0 3 2' }).replaceAll('.Material', '.BackMaterial')],
  ['inside-out', 'warning', 'MeshGeometry3D', withCube({ ...ROUND_CUBE, TriangleIndices: reversed(CUBE.TriangleIndices) }), withCube(ROUND_CUBE)],
  ['mixed-winding', 'warning', 'MeshGeometry3D', withCube({ ...ROUND_CUBE, TriangleIndices: CUBE.TriangleIndices.replace('0 1 2', '0 2 1') }), withCube(ROUND_CUBE)],
  ['mixed-winding', 'warning', 'MeshGeometry3D', withMesh({ TriangleIndices: '0 1 2 0 3 2' }), viewport()],
  ['no-material', 'error', 'GeometryModel3D', withMesh({}, null), viewport()],
  ['no-material', 'error', 'DiffuseMaterial', withMesh({}, tag('DiffuseMaterial', { Color: 'Red' })), viewport()],
  ['invisible-material', 'error', 'SolidColorBrush', withMesh({}, painted(tag('SolidColorBrush', { Color: 'Red', Opacity: 0 }))), withMesh({}, painted(tag('SolidColorBrush', { Color: 'Red', Opacity: 0.1 })))],
  ['invisible-material', 'error', 'DiffuseMaterial', withMesh({}, diffuse('#00FF0000')), withMesh({}, diffuse('#10FF0000'))],
  ['index-out-of-range', 'warning', 'MeshGeometry3D', withMesh({ TriangleIndices: '0 1 2 0 2 4 0 2 3' }), withMesh({ TriangleIndices: '0 1 2 0 2 3 9' })],
  ['index-out-of-range', 'error', 'MeshGeometry3D', withMesh({ TriangleIndices: '1 3 4 1 2 3' }), viewport()],
  ['too-few-normals', 'warning', 'MeshGeometry3D', withMesh({ Normals: '0,0,1' }), withMesh({ Normals: '0,0,1 '.repeat(5) })],
  ['normals-against-winding', 'error', 'MeshGeometry3D', withMesh({ Normals: '0,0,-1 '.repeat(4) }), withMesh({ Normals: '-1,0,0.1 '.repeat(4) })],
  ['shared-vertices', 'warning', 'MeshGeometry3D', withCube(CUBE), withMesh(arc(-40, 40))],
  ['shared-vertices', 'error', 'MeshGeometry3D', withMesh({ TriangleIndices: '0 1 2 0 2 3 0 3 2 0 2 1' }), withMesh({ Positions: `${QUAD.Positions} ${QUAD.Positions}`, TriangleIndices: '0 1 2 0 2 3 4 7 6 4 6 5' })],
  ['seam', 'warning', 'MeshGeometry3D', withModels(model(arc(-60, 0)), model(arc(0, 60))), withModels(model(arc(-60, -2)), model(arc(2, 60)))],
  ['no-texture-coordinates', 'error', 'MeshGeometry3D', withMesh({}, imageBrush()), withMesh({ TextureCoordinates: UVS }, imageBrush())],
  ['too-few-texture-coordinates', 'warning', 'MeshGeometry3D', withMesh({ TextureCoordinates: '0,1 1,1 1,0' }, imageBrush()), withMesh({ TextureCoordinates: '0,1 1,1 1,0' })],
  ['flat-texture-coordinates', 'warning', 'LinearGradientBrush', withMesh({ TextureCoordinates: '0.5,0 '.repeat(4) }, painted(gradient())), withMesh({ TextureCoordinates: '0,0 1,0 1,0 0,0' }, painted(gradient()))],
  ['flat-texture-coordinates', 'error', 'MeshGeometry3D', withMesh({ TextureCoordinates: '0,1 0,1 0,0 0,0' }, imageBrush({ TileMode: 'Tile' })), withMesh({ TextureCoordinates: '0,1 0.01,1 0.01,0 0,0' }, imageBrush({ TileMode: 'Tile' }))],
  ['transparent-hides', 'warning', 'GeometryModel3D', withModels(glass, model()), withModels(model(), glass)],
  ['no-depth', 'error', 'EmissiveMaterial', withMesh({}, glow), withMesh({}, group(diffuse('Black'), glow))],
  ['no-depth', 'warning', 'EmissiveMaterial', withModels(model(quadAt(1), glow), model()), withModels(model(quadAt(1), group(diffuse('Black'), glow)), model())],
  ['erased-layer', 'warning', 'DiffuseMaterial', withMesh({}, group(glow, diffuse())), withMesh({}, group(glow, diffuse('#80FF0000')))],
  ['coincident-surfaces', 'warning', 'GeometryModel3D', withModels(model(), model(quadAt(0, 0.5), diffuse('Blue'))), withModels(model(), model(quadAt(0.01, 0.5), diffuse('Blue')))],
  ['zero-normals', 'error', 'MeshGeometry3D', withMesh({ Normals: '0,0,0 '.repeat(4) }), withMesh({ Normals: '0,0,0.001 '.repeat(4) })],
  ['zero-normals', 'error', 'MeshGeometry3D', withMesh({ Normals: 'NaN,0,0 '.repeat(4) }), withMesh({ Normals: '0,0,0 0,0,1 0,0,1 0,0,1' })],
  ['normals-miss-light', 'error', 'MeshGeometry3D', withMesh({ Normals: '1,0,0 '.repeat(4) }), withMesh({ Normals: '1,0,1 '.repeat(4) })],
  ['black-brush', 'warning', 'DiffuseMaterial', withMesh({}, diffuse('Black')), withMesh({}, diffuse('#202020'))],
  ['black-material-color', 'error', 'DiffuseMaterial', filtered({ Color: 'Black' }), filtered({ AmbientColor: 'Black' })],
  ['black-material-color', 'error', 'DiffuseMaterial', filtered({ Brush: 'Red', Color: 'Blue' }), filtered({ Brush: 'Red', Color: 'Yellow' })],
  ['black-material-color', 'error', 'EmissiveMaterial', withMesh({}, group(diffuse('Black'), tag('EmissiveMaterial', { Brush: 'Red', Color: 'Black' }))), viewport()],
  ['invisible-material', 'error', 'DiffuseMaterial', filtered({ Color: 'Transparent' }), filtered({ Color: '#40FFFFFF' })],
  ['black-vertex-colors', 'error', 'MeshGeometry3D', withMesh({ Colors: 'Black '.repeat(4) }), withMesh({ Colors: 'Black Black Black White' })],
  ['transparent-vertex-colors', 'error', 'MeshGeometry3D', withMesh({ Colors: 'Transparent '.repeat(4) }), withMesh({ Colors: '#80FFFFFF '.repeat(4) })],
  ['transparent-hides', 'warning', 'GeometryModel3D', withModels(tinted, model()), withModels(model(), tinted)],
  ['black-texture', 'error', 'ImageBrush', textured('black.png'), textured('a.png')],
  ['transparent-texture', 'error', 'ImageBrush', textured('clear.png'), textured('a.png')],
  ['dark-light', 'error', 'DirectionalLight', blueUnder('Red'), blueUnder('Magenta')],
  ['dark-light', 'error', 'DirectionalLight', blueUnder('#020202'), blueUnder('#404040')],
  ['same-as-background', 'error', 'UnlitMaterial', withMesh({}, unlit('White')), withMesh({}, unlit('WhiteSmoke'))],
  ['viewport-hidden', 'error', 'Grid', inGrid({ Opacity: 0 }), inGrid({ Opacity: 0.1 })],
  ['viewport-hidden', 'error', 'Grid', inGrid({ Visibility: 'Collapsed' }), inGrid({}, inGrid({ Visibility: 'Collapsed' }))],
  ['viewport-hidden', 'error', 'Grid', inGrid({ OpacityMask: 'Transparent' }), inGrid({ OpacityMask: '#80000000' })],
  ['viewport-hidden', 'error', 'Grid', inGrid({ Clip: 'M0,0 H9 V9 Z' }), inGrid({ Clip: 'M0,0 H120 V90 Z' })],
  ['viewport-hidden', 'error', 'Grid', inGrid({ RenderTransform: '1,0,0,1,999,0' }), inGrid({ RenderTransform: '1,0,0,1,9,0' })],
  ['zero-scale', 'error', 'ScaleTransform3D', scaled({ ScaleX: 0 }), scaled({ ScaleZ: 0 })],
  ['viewport-covered', 'error', 'Border', inGrid({}, tag('Border', { Background: 'White' }), tag('Canvas')), inGrid({}, tag('Border', { Background: '#80FFFFFF' }))],
  ['duration-in-days', 'warning', 'DoubleAnimation', slide({ Duration: 2 }), slide({ Duration: '0:2' })],
  ['duration-in-days', 'warning', 'DoubleAnimation', slide({ RepeatBehavior: 3 }), slide({ RepeatBehavior: '3x' })],
  ['rotation-stands-still', 'warning', 'Rotation3DAnimation', spin(360), spin(170)],
];

const load = (xaml) => parse(xaml, { root: workspace(IMAGES).path() });
const findingsOf = async (xaml, options) => check(await load(xaml), { ...SIZE, ...options });
const pixelsOf = async (xaml, options) => (await render(await load(xaml), { ...SIZE, ...options })).data;
const graverThanNotes = (findings) =>
  findings.filter(({ severity }) => severity !== 'note').map(describeFinding);

describe.each(CASES)('%s (%s, at the %s)', (rule, severity, element, scene, nearMiss) => {
  test('is the top finding, and its fix clears it', async () => {
    const xaml = file(scene);
    const [finding] = await findingsOf(xaml);
    expect(finding).toMatchObject({ rule, severity, file: '<text>' });
    expect(xaml.split('\n')[finding.line - 1].slice(finding.column - 1)).toMatch(
      new RegExp(`^<(v:)?${element}\\b[^.]`),
    );
    expect(finding.message).not.toMatch(/undefined|NaN|\[object/);

    const fixed = applyFix(xaml, JSON.parse(JSON.stringify(finding.fix)));
    const left = await findingsOf(fixed);
    expect(left.map((each) => each.rule)).not.toContain(rule);
    expect(graverThanNotes(left)).toEqual([]);
    const hasColor = (await pixelsOf(fixed)).some(
      (level, at, data) => at % 4 === 0 && level !== data[at + 2],
    );
    expect(hasColor).toBe(true);
  });

  test('is not found in a near miss', async () => {
    expect((await findingsOf(file(nearMiss))).map(describeFinding)).toEqual([]);
  });
});

test('the fix for a rotation that stands still makes it turn', async () => {
  const xaml = file(spin(360));
  const fixed = applyFix(xaml, (await findingsOf(xaml))[0].fix);
  const scene = await load(fixed);
  scene.seek(1);
  expect(scene.findName('turn').value.transform([1, 0, 0]).y).toBeCloseTo(1, 4);
});

test('a fix on the first line is made in a text with a byte order mark, which stays', async () => {
  const xaml = file(spin(360)).replaceAll('\n', ' ');
  const [{ fix }] = await findingsOf(`\uFEFF${xaml}`);
  expect(applyFix(`\uFEFF${xaml}`, fix)).toBe(`\uFEFF${applyFix(xaml, fix)}`);
});

test('a model that flies in later is no error, unlike one that never does', async () => {
  const shift = tag(
    'GeometryModel3D.Transform',
    {},
    tag('TranslateTransform3D', { 'x:Name': 'turn', OffsetX: 20 }),
  );
  const flyingTo = (To) =>
    file(
      viewport({
        models: [model(QUAD, diffuse(), shift)],
        extra: [storyboard(tag('DoubleAnimation', { ...target('OffsetX'), To }))],
      }),
    );
  expect(await findingsOf(flyingTo(0))).toMatchObject([{ rule: 'off-screen', severity: 'warning' }]);
  expect(await findingsOf(flyingTo(0), { time: 1 })).toEqual([]);
  expect(await findingsOf(flyingTo(30))).toMatchObject([{ rule: 'off-screen', severity: 'error' }]);
});

test('elements with the same fault make one finding, whose fix covers them all', async () => {
  const xaml = file(withModels(model(QUAD, null), model(quadAt(1), null), model(quadAt(2), null)));
  const findings = await findingsOf(xaml);
  expect(findings).toMatchObject([
    { rule: 'no-material', cause: expect.stringMatching(/2 more like it, on lines \d+ and \d+/) },
  ]);
  expect(await findingsOf(applyFix(xaml, findings[0].fix))).toEqual([]);
});

test('a viewport with no models is a warning, since code may fill it', async () => {
  expect(await findingsOf(file(withModels()))).toMatchObject([
    { rule: 'no-models', severity: 'warning', line: 1 },
  ]);
});

test.each([
  ['no-viewport', tag('Grid')],
  ['viewport-outside', inGrid({ Margin: '500,0,-500,0' })],
])('a blank window is explained by %s', async (rule, markup) => {
  expect(await findingsOf(file(markup))).toMatchObject([{ rule }]);
});

test('a light that falls only on glass before an unlit model is not said to reach nothing', async () => {
  const findings = await findingsOf(file(withModels(glass, model(quadAt(0, 2), unlit('Red')))));
  expect(findings.map(({ rule }) => rule)).toEqual(['transparent-hides']);
});

test('a light behind a black model is not blamed for the black', async () => {
  const lights = [LIGHT, tag('DirectionalLight', { Direction: '0,0,1' })];
  const xaml = file(viewport({ lights, models: [model({ ...QUAD, Colors: 'Black '.repeat(4) })] }));
  expect(await findingsOf(xaml)).toMatchObject([
    { rule: 'black-vertex-colors', severity: 'error' },
    { rule: 'light-reaches-nothing', severity: 'note' },
  ]);
});

test('a viewport that fades in is no error, and the tests of its cause leave the fade running', async () => {
  const fade = tag('DoubleAnimation', { 'Storyboard.TargetProperty': 'Opacity', From: 0, To: 1 });
  const scene = await load(file(viewport({ extra: [storyboard(fade)] })));
  expect(await check(scene, SIZE)).toMatchObject([{ rule: 'viewport-hidden', severity: 'warning' }]);
  expect(scene.root.opacity).toBe(0);
  scene.seek(0.5);
  expect(scene.root.opacity).toBeCloseTo(0.5);
});

test("a scene's warnings are findings, but a wrong option is thrown", async () => {
  const bound = file(withCamera({ FieldOfView: '{Binding Zoom, ElementName=nobody}' }));
  expect(await findingsOf(bound)).toMatchObject([{ rule: 'passed-over', severity: 'warning', line: 3 }]);
  const scene = await load(file(viewport()));
  await expect(check(scene, { sise: '9x9' })).rejects.toThrow('no option sise');
});

test('a fix leaves the rest of the text as it was, and refuses other text', async () => {
  const xaml = file(withCamera({ NearPlaneDistance: 7 })).replaceAll('\n', '\r\n  <!-- a > b -->');
  const [{ fix }] = await findingsOf(xaml);
  expect(applyFix(xaml, fix)).toBe(xaml.replace('NearPlaneDistance="7"', 'NearPlaneDistance="3"'));
  expect(() => applyFix(`\n\n${xaml}`, fix)).toThrow('no element starts at line 3');
});
