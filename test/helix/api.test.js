// Generated from the list of Helix's public API: XAML may set every property and handle every event of every element.
import { readFileSync } from 'node:fs';
import { parse } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { NAMESPACES } from '../support/markup.js';

const API = JSON.parse(readFileSync('tools/wpf-api/helix.json', 'utf8'));

/** The WPF classes from which Helix's elements derive. */
const ELEMENT_BASES =
  /^(ModelVisual3D|UIElement3D|Control|ContentControl|ItemsControl|Grid|ShaderEffect|InputBinding|MarkupExtension)$/;
/** Classes with no such base, that files nevertheless create. */
const VALUES = /Converter$|TextItem$|^Plane3D$|Texture$/;

const lineageOf = (name) => (name ? [name, ...lineageOf(API[name]?.base)] : []);
const inherited = (name, read) => lineageOf(name).flatMap((each) => (API[each] ? read(API[each]) : []));

const ELEMENTS = Object.keys(API).filter(
  (name) => API[name].creatable && (VALUES.test(name) || ELEMENT_BASES.test(lineageOf(name).at(-1))),
);

const SAMPLES = {
  bool: 'True',
  double: '1',
  float: '1',
  int: '4',
  string: 'text',
  Brush: 'Red',
  Color: 'Red',
  Cursor: 'Hand',
  FontFamily: 'Arial',
  FontWeight: 'Bold',
  HorizontalAlignment: 'Left',
  VerticalAlignment: 'Top',
  InputGesture: 'Ctrl+K',
  KeyGesture: 'Ctrl+K',
  MouseGesture: 'Shift+LeftClick',
  Material: '{h:Material Red}',
  Point3D: '1,2,3',
  Vector3D: '1,2,3',
  Vector: '1,2',
  Thickness: '1',
  Rect3D: '0,0,0,1,1,1',
  Transform3D: '{h:Translate 1,2,3}',
  ProjectionCamera: '{h:PerspectiveCamera 1,2,3}',
  DoubleCollection: '1 2',
  PointCollection: '0,0 1,0 0,1',
  Point3DCollection: '0,0,0 1,1,1',
  UriKind: 'Relative',
};

/** Every value of an enumeration, a sample of a type that has a syntax, or else a binding. */
const samplesOf = (type) => API[type]?.values ?? [SAMPLES[type] ?? '{Binding Absent}'];
/** These name files, which would have to exist. */
const NAMES_FILE = /^(FileModelVisual3D|PanoramaCube3D|TerrainVisual3D)\.Source$/;

function refusal(content) {
  const resources = `<Grid ${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf"><Grid.Resources>${content}</Grid.Resources></Grid>`;
  return parse(resources).then(
    () => undefined,
    (error) => `${content}: ${error.reason}`,
  );
}

test.each(ELEMENTS)('%s takes each of its properties and events', async (name) => {
  const attributes = [
    ...inherited(name, ({ properties = {} }) =>
      Object.entries(properties).flatMap(([key, type]) =>
        samplesOf(NAMES_FILE.test(`${name}.${key}`) ? '' : type).map((value) => `${key}="${value}"`),
      ),
    ),
    ...inherited(name, ({ events = [] }) => events.map((event) => `${event}="handler"`)),
  ];
  const refusals = await Promise.all(
    ['', ...attributes].map((attribute) => refusal(`<h:${name} x:Key="it" ${attribute} />`)),
  );
  expect(refusals.filter(Boolean)).toEqual([]);
});

test('x:Static finds the values of the enumerations that elements use, the commands and the presets', async () => {
  const used = new Set(
    ELEMENTS.flatMap((name) => inherited(name, ({ properties = {} }) => Object.values(properties))),
  );
  const statics = Object.entries(API).flatMap(([type, { values = [], members = [] }]) =>
    [
      ...(used.has(type) ? values : []),
      ...members.filter((member) => /^(Materials|GradientBrushes)$/.test(type) || member.endsWith('Command')),
    ].map((member) => `${type}.${member}`),
  );
  expect(statics.length).toBeGreaterThan(50);
  const refusals = await Promise.all(
    statics.map((name) => refusal(`<Grid x:Key="it" Tag="{x:Static h:${name}}" />`)),
  );
  expect(refusals.filter(Boolean)).toEqual([]);
});

test('a name that Helix lacks is still refused', async () => {
  expect(await refusal('<h:TranslateManipulator x:Key="it" Lenght="2" />')).toMatch(/no property Lenght/);
});
