import { expect, test } from 'vitest';
import { Point3DCollection } from 'viewport3d';
import { load, parse } from 'viewport3d/node';
import { NAMESPACES, workspace } from '../support/workspace.js';

test.each(['Page', 'Window', 'UserControl'])(
  'a %s shows bare text as a ContentControl does',
  async (host) => {
    const scene = (type) => `<${type} ${NAMESPACES}>Hello</${type}>`;
    const { run } = workspace({ 'host.xaml': scene(host), 'control.xaml': scene('ContentControl') });
    const draw = (name) => run(`render ${name}.xaml --size 40x20 -o -`);
    expect(await draw('host')).toEqual({ ...(await draw('control')), status: 0, stderr: '' });
  },
);

test.each(['Transform3DGroup', 'GeometryGroup', 'DrawingGroup'])(
  'a chain of %ss is held to the limit on nesting',
  async (group) => {
    const links = [...Array(1001).keys()].map(
      (i) => `<${group} x:Key="k${i + 1}"><StaticResource ResourceKey="k${i}" /></${group}>`,
    );
    const xaml = `<Grid ${NAMESPACES}><Grid.Resources><${group} x:Key="k0" />${links.join('')}</Grid.Resources></Grid>`;
    await expect(parse(xaml)).rejects.toThrow('1,000 levels');
  },
);

test('groups that fill the stack within the limit on nesting are refused as input', async () => {
  const groups = `${'<GeometryGroup>'.repeat(990)}${'</GeometryGroup>'.repeat(990)}`;
  const { run } = workspace({
    'a.xaml': `<Path ${NAMESPACES} Fill="Red"><Path.Data>${groups}</Path.Data></Path>`,
  });
  expect(await run('render a.xaml')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^a.xaml:1:1: .*nested too deeply/),
  });
});

test.each([
  ['between attributes', `<Viewport3D ${NAMESPACES}\u00a0Width="4" />`],
  ['between elements', `<Viewport3D ${NAMESPACES}>\u00a0 <ModelVisual3D /></Viewport3D>`],
])('a no-break space %s is named as the cause', async (_, xaml) => {
  await expect(parse(xaml)).rejects.toThrow('U+00A0');
});

test('C# that has no counterpart is told what to write', async () => {
  const { root } = await parse(`<Grid ${NAMESPACES} />`);
  expect(() => root.beginAnimation(root.constructor.OpacityProperty, null)).toThrow('Give its name');
  expect(() => new Point3DCollection({})).toThrow('Give its items');
});

test('a file of a format that is not read is told which formats are', async () => {
  const { path } = workspace({ 'part.dwg': 'AC1032' });
  await expect(load(path('part.dwg'))).rejects.toThrow(/part.dwg is a DWG file.*\n.*stl/);
});

test.each([
  ['markup that is still escaped', '&lt;Grid /&gt;', 'the source of a web page'],
  ['dashes in a comment', '<Grid><!-- --- Top --- --></Grid>', 'cannot have --'],
  ['a space of no width', '<Grid Width="\u200b4" />', '"\\u200b4"'],
])('%s, as copied from a blog, is named as the cause', async (_, xaml, cause) => {
  await expect(parse(xaml)).rejects.toThrow(cause);
});

test("a letter in Notepad's ANSI is refused, unless it is declared or in a comment", async () => {
  const ansi = (text) => Buffer.from(text, 'latin1');
  const textOf = async (bytes) => (await parse(bytes)).root.text;
  const xaml = '<TextBlock Text="Doña" />';
  await expect(parse(ansi(xaml))).rejects.toThrow(':1:20: this character is not UTF-8');
  expect(await textOf(ansi(`<?xml version="1.0" encoding="Windows-1252"?>${xaml}`))).toBe('Doña');
  expect(await textOf(ansi('<!-- © --><TextBlock Text="a" />'))).toBe('a');
  for (const encoding of ['utf8', 'utf16le'])
    expect(await textOf(Buffer.from('\ufeff<TextBlock Text="\ufffd" />', encoding))).toBe('\ufffd');
});

test.each([
  ['the scene', 'render b.xaml', 'b.xaml:1:34'],
  ['a dictionary', 'render a.xaml --resources b.xaml', 'b.xaml:1:34'],
  ['the data', 'render a.xaml --data a.json', 'a.json:1:4'],
])('%s is refused where a letter is not UTF-8', async (_, command, place) => {
  const { run } = workspace({
    'a.xaml': '<Grid />',
    'b.xaml': Buffer.from('<ResourceDictionary><Grid x:Key="ñ" /></ResourceDictionary>', 'latin1'),
    'a.json': Buffer.from('"Doña"', 'latin1'),
  });
  expect((await run(command)).stderr).toContain(`${place}: this character is not UTF-8`);
});
