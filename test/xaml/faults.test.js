import fc from 'fast-check';
import { InputError } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { squareScene } from '../support/workspace.js';
import { dictionary, faultIn, grid, merging, read, withResources } from './support.js';

const viewport = (children) => grid(`<Viewport3D>${children}</Viewport3D>`);

describe('a fault is reported at its place, with the way out:', () => {
  test.each([
    ['a misspelt type', viewport('<ModelVisal3D />'), '<ModelVisal3D', 'Did you mean ModelVisual3D?'],
    [
      'a misspelt type that is not drawn',
      grid('<MediaElemnt />'),
      '<MediaElemnt',
      'Did you mean MediaElement?',
    ],
    ['a misspelt property', viewport('<ModelVisual3D Contnt="" />'), 'Contnt', 'Did you mean Content?'],
    ['a misspelt event', grid('<Border MouseDwn="A" />'), 'MouseDwn', 'Did you mean MouseDown?'],
    ['a misspelt attached property', grid('<Border Grid.Rwo="1" />'), 'Grid.Rwo', 'Did you mean Row?'],
    ['a property in the wrong case', grid('<Border width="1" />'), 'width', 'Did you mean Width?'],
    ["another class's property", grid('<Border Panel.Background="Red" />'), 'Panel.B', 'inside a Panel'],
    ['Name on a 3D object', viewport('<ModelVisual3D Name="a" />'), 'a"', 'x:Name'],
    ['a name that is no identifier', grid('<Border Name="1st" />'), 'Name', 'do not start with a digit'],
    ['a name used twice', grid('<Border Name="a" /><Grid Name="a" Tag="" />'), 'a" Tag', 'another name'],
    ['a model in a viewport', viewport('<AmbientLight />'), '<AmbientLight', 'ModelVisual3D.Content'],
    ['text among visuals', viewport('\n <!-- c --> stray'), 'stray', 'remove it'],
    [
      'a child with no property',
      withResources('<DiffuseMaterial x:Key="a"><ImageBrush /></DiffuseMaterial>'),
      '<ImageBrush',
      'Brush',
    ],
    ['a second value', grid('<Border><Grid /><Canvas /></Border>'), '<Canvas', 'group'],
    [
      'a property set twice',
      grid('<Border Width="1"><Border.Width>2</Border.Width></Border>'),
      '<Border.Width',
      'Keep one',
    ],
    ['an abstract class', withResources('<Material x:Key="a" />'), '<Material', 'kinds of Material'],
    [
      'a colour for a brush',
      grid('<Border Background="{x:Static Colors.Red}" />'),
      '{x:Static',
      'SolidColorBrush',
    ],
    [
      'a misspelt static',
      grid('<Border Background="{x:Static Brushes.Redd}" />'),
      '{x:Static',
      'Did you mean Red?',
    ],
    ["a class's own workings", grid('<Border Tag="{x:Static Grid.Properties}" />'), '{x:Static', '--lenient'],
    ["an object's own workings", dictionary('<Model3DCollection x:Key="a" Holder="" />'), 'Holder', ''],
    ['a resource with no key', withResources('<AmbientLight />'), '<AmbientLight', 'x:Key'],
    [
      'a key used twice',
      withResources('<Grid x:Key="a" /><Border x:Key="a" Tag="" />'),
      'a" Tag',
      'another x:Key',
    ],
    [
      'a misspelt key',
      withResources('<Grid x:Key="paint" />', '<Border Tag="{StaticResource piant}" />'),
      '{Static',
      'Did you mean paint?',
    ],
    [
      'a resource used too early',
      withResources('<Grid x:Key="a" Tag="{StaticResource b}" /><Grid x:Key="b" />'),
      '{Static',
      'earlier',
    ],
    [
      'a missing image',
      withResources('<ImageBrush x:Key="a" ImageSource="gone.png" />'),
      'gone.png',
      '--lenient',
    ],
    ['a missing dictionary', dictionary(merging('gone.xaml')), 'gone.xaml', '--lenient'],
    [
      'a fault in a template that is never used',
      withResources('<DataTemplate x:Key="a"><Border Widht="1" /></DataTemplate>'),
      'Widht',
      'Width',
    ],
    ["an application's class", grid('<local:Gauge />'), '<local:Gauge', 'Export a class Gauge'],
    ['an undeclared prefix', grid('<h:Box />'), '<h:Box', 'xmlns:h='],
    ['an unclosed extension', grid('<Border Tag="{Binding a" />'), '" />', '{Name argument'],
    [
      'a missing comma in an extension',
      grid('<Border Tag="{Binding ElementName=a Path=b}" />'),
      '=b}',
      '{Name argument',
    ],
    ['an attribute given twice', grid('<Border Tag="1" Tag="2" />'), 'Tag="2"', 'Remove one'],
    ['a bare ampersand', grid('<!-- & --><Border Tag="R&D" />\n<Border />'), '&D', '&amp;'],
    ['an HTML entity', grid('<TextBlock>a&nbsp;b</TextBlock>'), '&nbsp;', '&#160;'],
    ['a tag left open', grid('<Border>'), '</Grid>', '</Border>'],
    ['a file cut short', grid('<Border>').slice(0, -7), '<Border>', 'cut short'],
    ['curly quotes', grid('<Border Tag=“a” />'), '“a', 'straight quotes'],
    ['a DTD', `<!DOCTYPE a [<!ENTITY b "c">]>${grid('&b;')}`, '<!DOCTYPE', 'Remove the DOCTYPE'],
    ['UTF-16 taken for UTF-8', '<\0G\0', '\0G', 'UTF-16'],
    ['an empty file', '', '', 'one element'],
  ])('%s', async (_, text, at, wayOut) => {
    const fault = await faultIn(text);
    expect(fault.at.slice(0, at.length)).toBe(at);
    expect(fault.wayOut ?? '').toContain(wayOut);
  });

  test.each([
    ['a short attribute', (list) => `<MeshGeometry3D x:Key="a" Positions="0&#32;0\r\n0 ${list}" />`, 1],
    [
      'a long attribute',
      (list) => `<MeshGeometry3D x:Key="a" Normals="${'0 '.repeat(600)}" Positions="${list}" />`,
      500,
    ],
    ['a text', (list) => `<Point3DCollection x:Key="a">\r\n  ${list}</Point3DCollection>`, 500],
  ])('the very number in %s', async (_, entry, lines) => {
    for (const wrong of ['1.2.3', '1x']) {
      const fault = await faultIn(withResources(entry(`${'1,2,3\r\n'.repeat(lines)}4,${wrong},6`)));
      expect(fault.at.slice(0, wrong.length + 2)).toBe(`${wrong},6`);
    }
  });

  test('in the dictionary that has it', async () => {
    const files = { '/views/a.xaml': dictionary('<AmbientLight x:Key="a" Color="Grey" />') };
    const { location } = await faultIn(dictionary(merging('a.xaml')), { files });
    expect(location).toMatchObject({ file: '/views/a.xaml', line: 2, column: 32 });
  });
});

test('a damaged file loads or is refused at a place, and never crashes the reader', async () => {
  const text = squareScene();
  const damage = fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom('', ...'<>/"={}:.,& x'));
  await fc.assert(
    fc.asyncProperty(damage, async ([at, removed, inserted]) => {
      const outcome = await read(text.slice(0, at) + inserted + text.slice(at + removed)).catch(
        (error) => error,
      );
      expect(outcome instanceof InputError ? outcome.location : outcome.root).toBeDefined();
    }),
    { seed: 1, numRuns: 400 },
  );
});

describe('the limits', () => {
  const nested = (name, depth) => `<${name}>`.repeat(depth) + `</${name}>`.repeat(depth);

  test.each(['Model3DGroup', 'ModelVisual3D', 'Border'])(
    'allow 1000 nested %s elements and no more',
    async (name) => {
      expect((await read(nested(name, 1000))).root.typeName).toBe(name);
      expect((await faultIn(nested(name, 100_000))).reason).toContain('1,000 levels of nested elements');
    },
  );

  test.each([
    ['<Grid><Border />', '</Grid>', 999],
    ['<Span>a', '</Span>', 1000],
    ['<Grid x:Key="a"><Grid.Resources>', '</Grid.Resources></Grid>', 500],
    ['<FlowDocumentReader>', '</FlowDocumentReader>', 1000],
  ])('allow %s nested to the limit', async (open, close, depth) => {
    expect((await read(open.repeat(depth) + close.repeat(depth))).root.location.column).toBe(1);
  });

  test('count nested markup extensions', async () => {
    const value = '{StaticResource '.repeat(50_000) + '}'.repeat(50_000);
    expect((await faultIn(grid(`<Border Tag="${value}" />`))).reason).toContain('1,000 levels');
  });

  const chain = (length, uses) =>
    Object.fromEntries(
      Array.from({ length }, (_, i) => [
        `/views/${i}.xaml`,
        dictionary(
          i === length - 1
            ? '<sys:Int32 x:Key="it">7</sys:Int32>'
            : merging(...Array(uses).fill(`${i + 1}.xaml`)),
        ),
      ]),
    );

  test('allow 32 levels of dictionaries, even if each includes the next twice', async () => {
    const { root } = await read(dictionary(merging('0.xaml')), { files: chain(32, 2) });
    expect([root.get('it'), root.get('absent')]).toEqual([7, undefined]);
    expect((await faultIn(dictionary(merging('0.xaml')), { files: chain(33, 1) })).reason).toContain(
      '32 levels',
    );
  });

  test('refuse dictionaries that include each other', async () => {
    const files = {
      '/views/a.xaml': dictionary(merging('b.xaml')),
      '/views/b.xaml': dictionary(merging('a.xaml')),
    };
    const { reason, location } = await faultIn(dictionary(merging('a.xaml')), { files });
    expect([reason, location.file]).toEqual(['/views/a.xaml includes itself', '/views/b.xaml']);
  });

  test.each(['Static', 'Dynamic'])('refuse unshared %sResources that double at each level', async (kind) => {
    const level = (i) =>
      `<Grid x:Key="g${i + 1}" x:Shared="False">${`<ContentControl Content="{${kind}Resource g${i}}" />`.repeat(2)}</Grid>`;
    const entries = `<Grid x:Key="g0" x:Shared="False" />${Array.from({ length: 40 }, (_, i) => level(i)).join('')}`;
    const text = withResources(entries, `<ContentControl Content="{${kind}Resource g40}" />`);
    expect((await faultIn(text, { limits: { copies: 2000 } })).reason).toContain('2,000 objects copied');
  });

  test('end an unshared resource that asks for itself', async () => {
    const entry = '<ContentControl x:Key="a" x:Shared="False" Content="{DynamicResource a}" />';
    const scene = await read(
      withResources(entry, '<ContentControl Name="c" Content="{DynamicResource a}" />'),
    );
    expect(scene.findName('c').content.content).toBeNull();
  });
});
