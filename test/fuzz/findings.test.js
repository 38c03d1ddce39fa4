// One small input for each kind of fault that fuzzing, or a file as people save it, has shown.
import { buildMap, filterLayers, joinTable, parseLayers } from 'viewport3d/geo';
import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { loadFiles } from '../formats/support.js';
import { geoJson } from '../geo/support/regions.js';
import { gltf, HEADER, started, times } from '../limits/markup.js';

const draw = async (content, attributes = '') =>
  render(await parse(`<Grid ${HEADER} ${attributes}>${content}</Grid>`), { size: '4x4', time: 0.5 });
const refusalOf = (work) =>
  Promise.resolve()
    .then(work)
    .then(
      () => expect.unreachable(),
      (error) => (expect(error.name).toBe('InputError'), error.message),
    );

const KEY_FRAMES = `<Storyboard TargetName="a" TargetProperty="BorderThickness"><ThicknessAnimationUsingKeyFrames>
  <LinearThicknessKeyFrame KeyTime="0:0:1" Value="-1" /></ThicknessAnimationUsingKeyFrames></Storyboard>`;
const TURN = `<Storyboard TargetName="a" TargetProperty="Rotation"><Rotation3DAnimation>
  <Rotation3DAnimation.To><AxisAngleRotation3D /></Rotation3DAnimation.To></Rotation3DAnimation></Storyboard>`;

// prettier-ignore
test.each([
  ['a type where a number goes', () => draw('<Border Opacity="{x:Type Grid}" />'), 'the type Grid is not a number'],
  ["an object as a type's name", () => draw('<Border Tag="{x:Type {x:Null}}" />'), 'null is not a String'],
  ["an object as a member's name", () => draw('<Border Tag="{x:Static {x:Null}}" />'), 'null is not a String'],
  ['text as merged dictionaries', () => draw('<Grid.Resources><ResourceDictionary MergedDictionaries="a" /></Grid.Resources>'), 'cannot be set'],
  ['a presenter as a template', () => draw('<Button><Button.Template><ContentPresenter /></Button.Template></Button>'), 'takes a ControlTemplate'],
  ['the way to a key frame that its property cannot take', () => draw(`<Border x:Name="a" />${started(KEY_FRAMES)}`), '<text>:2:'],
  ['an animation from an endless angle', () => draw(`<Grid.Resources><RotateTransform3D x:Key="a" x:Name="a"><RotateTransform3D.Rotation><AxisAngleRotation3D Angle="Infinity" /></RotateTransform3D.Rotation></RotateTransform3D></Grid.Resources>${started(TURN)}`), 'own value, which is not finite'],
  ['an attached list on what is no element', () => draw('<Grid.Resources><x:Array x:Key="a" Type="Grid"><VisualStateManager.VisualStateGroups><VisualStateGroup /></VisualStateManager.VisualStateGroups></x:Array></Grid.Resources>'), 'cannot have attached properties'],
  ["an object as a glTF extension's name", () => loadFiles(gltf({ extensionsUsed: ['a'], extensionsRequired: [{}] })), 'needs the extension an object'],
  ['a prefix that is not among very many', () => draw('<q:a />', times(200_000, (i) => `xmlns:p${i}="u"`)), 'q: is not declared'],
  ["a number as a glTF node's name", () => loadFiles(gltf({ nodes: [{ mesh: 0, name: 1 }] })), '1 cannot be a name'],
  ['a glTF list that is not one', () => loadFiles(gltf({ scenes: 1 })), 'not of the kind that its format needs'],
  ['TopoJSON with no objects', () => parseLayers('{"type":"Topology"}'), 'a part of it is missing'],
  ['a number as a palette', () => buildMap(geoJson, { palette: 1 }), 'the option palette must be'],
  ['GeoJSON under a comment', () => parseLayers('// Exported\n{}', { name: 'a.geojson' }), 'a.geojson:1:1: this is not JSON'],
  ['NaN in JSON', () => parseLayers(`{"type": "Point",\n"coordinates": [NaN, 1], "more": "and more"}`, { name: 'a' }), /^a:2:17: [^]*JSON has no NaN/],
  ['JSON that stops early', () => parseLayers('{"a":\n[', { name: 'a' }), 'a:2:2: this is not JSON'],
  ["a geometry's type in small letters", () => parseLayers('{"type":"Feature","geometry":{"type":"point","coordinates":[1,2]}}'), 'Did you mean Point?'],
])('%s is refused in plain words', async (_, work, words) => {
  expect(await refusalOf(work)).toMatch(words);
});

test("a message is short and has no control codes, whatever the file's names are", async () => {
  expect((await refusalOf(() => draw(`<${'a'.repeat(100_000)} />`))).length).toBeLessThan(2000);
  const message = await refusalOf(() => parseLayers('a\x1b[2J,b\n1,2'));
  expect(message).toContain('a\ufffd[2J');
});

// A pattern that tries again from each character of these would take hours.
const [SPACES, DIGITS, ZEROS] = [' ', '1', '0'].map((character) => character.repeat(2_000_000));
const withCell = (cell) =>
  buildMap({ features: [{ ...geoJson.features[0], properties: { a: cell } }] }, { height: 'a' });

test.each([
  ['a property path', () => draw(`<Border Tag="{Binding Path='a[${SPACES}'}" />`)],
  ['WKT', () => parseLayers(`POINT${SPACES}x`)],
  ['a shape in a table', () => parseLayers(`a;shape\n1;POINT (1 2)\n2;POINT${SPACES}x`)],
  ['a table with quotes', () => parseLayers(`a, "b"\n1,2${SPACES}3`)],
  ['a latitude', () => parseLayers(`lat,lon\n1${SPACES}x,2`)],
  ['a number in a cell', () => withCell(`${DIGITS}x`)],
  ['a key', () => joinTable([geoJson], { rows: [{ name: `${ZEROS}x` }] })],
  ['a condition', () => filterLayers([geoJson], `a${SPACES}b`)],
])('a very long run of one character in %s is refused', async (_, work) => {
  expect((await refusalOf(work)).length).toBeLessThan(2000);
});

test('values whose range overflows get the two ends of the palette', () => {
  const features = geoJson.features.map((feature, i) => ({
    ...feature,
    properties: { a: i ? 1e308 : -1e308 },
  }));
  const { solids } = buildMap({ features }, { color: 'a', palette: 'Red,Blue' });
  const colors = solids.children.items.map(({ material }) => String(material.brush.color));
  expect(colors).toEqual(['#FFFF0000', '#FF0000FF']);
});

test('a character written by number is never taken for a long list of numbers', async () => {
  const scene = await parse(`<Polygon ${HEADER} Points="${'1,2 '.repeat(100)}" Tag="&#xFDD0;0;" />`);
  expect(scene.root.tag).toBe('\ufdd00;');
});

test.each([
  ['String', 'a', true],
  ['Int32', 1, true],
  ['Int32', 1.5, false],
  ['Double', 1, true],
  ['Boolean', true, true],
  ['String', 1, false],
])('a DataTemplate for sys:%s shows %j: %s', async (type, data, isUsed) => {
  const scene = await parse(
    `<ContentControl ${HEADER} xmlns:sys="clr-namespace:System" Content="{Binding}"><ContentControl.Resources>
      <DataTemplate DataType="{x:Type sys:${type}}"><Border Background="Red" /></DataTemplate>
    </ContentControl.Resources></ContentControl>`,
    { data },
  );
  const [red, green] = (await render(scene, { size: '1x1' })).data;
  expect(red > green).toBe(isUsed);
});
