import { Border, findResource, Grid, ResourceDictionary, SolidColorBrush } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { dictionary, grid, merging, PREFIXES, read, reasons, resource, withResources } from './support.js';

const number = (key, value) => `<sys:Double x:Key="${key}">${value}</sys:Double>`;
const border = (width) => `<Border Name="b" Width="${width}" />`;

describe('a static resource', () => {
  test('is the nearest one that is defined before it', async () => {
    const inner = `<Grid><Grid.Resources>${number('a', 2)}</Grid.Resources><Border Name="b" Width="{StaticResource a}" Height="{StaticResource c}" /></Grid>`;
    const { width, height } = (await read(withResources(number('a', 1) + number('c', 3), inner))).findName(
      'b',
    );
    expect([width, height]).toEqual([2, 3]);
  });

  test.each([
    ['True', true],
    ['False', false],
  ])('with x:Shared="%s" is one object: %s', async (shared, isSame) => {
    const use = '<Border Background="{StaticResource a}" />';
    const [first, second] = (
      await read(withResources(`<SolidColorBrush x:Key="a" x:Shared="${shared}" Color="Red" />`, use + use))
    ).root.children;
    expect(first.background === second.background).toBe(isSame);
    expect(`${second.background.color}`).toBe('#FFFF0000');
  });

  test('may have a ComponentResourceKey', async () => {
    const key = '{ComponentResourceKey {x:Type Grid}, size}';
    const scene = await read(withResources(number(key, 4), border(`{StaticResource ${key}}`)));
    expect(scene.findName('b').width).toBe(4);
  });

  test('may be a visual, which then has the parent that uses it', async () => {
    const scene = await read(
      withResources(
        '<ModelVisual3D x:Key="a" />',
        '<Viewport3D Name="v"><StaticResource ResourceKey="a" /></Viewport3D>',
      ),
    );
    expect(scene.root.resources.get('a').parent).toBe(scene.findName('v'));
  });
});

describe('a dynamic resource', () => {
  test('may be defined later, and follows its dictionary', async () => {
    const scene = await read(
      grid(`${border('{DynamicResource a}')}<Grid.Resources>${number('a', 1)}</Grid.Resources>`),
    );
    const widths = [scene.findName('b').width];
    scene.root.resources.set('a', 2);
    widths.push(scene.findName('b').width);
    scene.root.resources.set('a', undefined);
    widths.push(scene.findName('b').width);
    scene.root.resources.mergedDictionaries.add(new ResourceDictionary({ a: 3 }));
    expect([...widths, scene.findName('b').width]).toEqual([1, 2, NaN, 3]);
  });

  test('follows its object to another parent', async () => {
    const scene = await read(withResources(number('a', 1), border('{DynamicResource a}')));
    const moved = scene.findName('b');
    scene.root.children.clear();
    new Grid({ resources: { a: 5 }, children: [moved] });
    expect(moved.width).toBe(5);
  });

  test('of the wrong type leaves the default, with a warning', async () => {
    const scene = await read(withResources('<Grid x:Key="a" />', border('{DynamicResource a}')));
    expect([scene.findName('b').width, scene.warnings.length]).toEqual([NaN, 1]);
  });

  test('finds a system colour unless a dictionary overrides its key', async () => {
    const use = '<Border Name="b" Background="{DynamicResource {x:Static SystemColors.ControlBrushKey}}" />';
    const own = '<SolidColorBrush x:Key="{x:Static SystemColors.ControlBrushKey}" Color="Red" />';
    const colorWith = async (entries) =>
      `${(await read(withResources(entries, use))).findName('b').background.color}`;
    expect([await colorWith(''), await colorWith(own)]).toEqual(['#FFF0F0F0', '#FFFF0000']);
  });
});

describe('merged dictionaries', () => {
  test('give way to own entries, and the first to the last', async () => {
    const files = {
      '/views/one.xaml': dictionary(number('a', 1) + number('b', 1) + number('c', 1)),
      '/themes/two.xaml': dictionary(
        `${number('a', 2)}${number('b', 2)}<StaticResource x:Key="d" ResourceKey="c" />`,
      ),
    };
    const { root } = await read(dictionary(merging('one.xaml', '../themes/two.xaml') + number('a', 3)), {
      files,
    });
    expect([...'abcd'].map((key) => root.get(key))).toEqual([3, 2, 1, 1]);
  });

  test('find their images beside themselves', async () => {
    const files = {
      '/themes/a.xaml': dictionary('<ImageBrush x:Key="it" ImageSource="a.png" />'),
      '/themes/a.png': 2,
      '/views/a.png': 3,
    };
    expect(
      (await resource('<ResourceDictionary Source="/App;component/themes/a.xaml" />', { files })).imageSource
        .pixelWidth,
    ).toBe(2);
  });
});

describe('a resource that the file lacks', () => {
  const files = {
    '/App.xaml': `<Application ${PREFIXES} x:Class="App.App" StartupUri="Main.xaml"><Application.Resources><ResourceDictionary>
      ${merging('/Library;component/absent.xaml')}
      <local:Locator x:Key="unused" /><ImageBrush x:Key="alsoUnused" ImageSource="absent.png" />
      ${number('a', 1)}<ImageBrush x:Key="paint" ImageSource="a.png" />
    </ResourceDictionary></Application.Resources></Application>`,
    '/a.png': 2,
    '/extra.xaml': dictionary(number('a', 2)),
  };

  test.each(['Static', 'Dynamic'])(
    'is found in App.xaml as a %sResource, whatever else that lacks',
    async (kind) => {
      const scene = await read(
        grid(`<Border Name="b" Width="{${kind}Resource a}" Background="{${kind}Resource paint}" />`),
        { files },
      );
      const { width, background } = scene.findName('b');
      expect([width, background.imageSource.pixelWidth, reasons(scene)]).toEqual([1, 2, []]);
    },
  );

  test('is refused if App.xaml cannot make it', async () => {
    await expect(read(grid('<Border Tag="{StaticResource unused}" />'), { files })).rejects.toThrow(
      /^\/App.xaml:3:7: the type local:Locator/,
    );
  });

  test('is looked for first in the dictionaries that the caller names', async () => {
    const scene = await read(
      grid('<Border Name="b" Width="{StaticResource a}" Background="{StaticResource paint}" />'),
      { files, resources: ['/extra.xaml'] },
    );
    expect(scene.findName('b').width).toBe(2);
  });
});

describe('an image', () => {
  const files = { '/views/art/a b.png': 1, '/art/a b.png': 2 };

  test.each([
    ['art/a b.png', 1],
    ['art\\a%20b.png', 1],
    ['pack://siteoforigin:,,,/art/a b.png', 1],
    ['../art/a b.png', 2],
    ['/art/a b.png', 2],
    ['pack://application:,,,/art/a b.png', 2],
    ['/App;component/art/a b.png', 2],
    ['pack://application:,,,/App;v1.0;component/art/a b.png', 2],
  ])('is found at %s', async (uri, width) => {
    expect((await resource(`<BitmapImage x:Key="it" UriSource="${uri}" />`, { files })).pixelWidth).toBe(
      width,
    );
  });

  test('in a template is ready at each use', async () => {
    const template = await resource(
      '<DataTemplate x:Key="it"><Image Name="i" Source="art/a b.png" /></DataTemplate>',
      { files },
    );
    const [first, second] = [template.visualTree(), template.visualTree()];
    expect(first.names.get('i')).toBe(first.root);
    expect(first.root).not.toBe(second.root);
    expect(second.root.source.pixelWidth).toBe(1);
  });
});

test('code finds resources up the tree', () => {
  const paint = new SolidColorBrush('Red');
  const inner = new Border();
  new Grid({ resources: { paint }, children: [inner] });
  expect([findResource(inner, 'paint'), findResource(inner, 'other')]).toEqual([paint, undefined]);
});
