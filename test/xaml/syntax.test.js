import { Brushes, Color, Grid, ModelVisual3D, Transform3D } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { NAMESPACES } from '../support/workspace.js';
import { grid, read, reasons, resource, withResources } from './support.js';

describe('a value', () => {
  test.each([
    ['<Point3D x:Key="it" X="1" Z="3" />', '1,0,3'],
    ['<Vector3D x:Key="it"> 1,2\n3 </Vector3D>', '1,2,3'],
    ['<Quaternion x:Key="it" X="2" />', '2,0,0,1'],
    ['<Rect3D x:Key="it" Location="1,2,3" SizeY="5" />', '1,2,3,0,5,0'],
    ['<Matrix3D x:Key="it" M11="2" OffsetY="7" />', '2,0,0,0,0,1,0,0,0,0,1,0,0,7,0,1'],
    ['<Color x:Key="it" A="255" G="128" />', '#FF008000'],
    ['<Color x:Key="it" ScA="1" ScR="0.5" B="4" />', '#FFBC0004'],
    ['<Color x:Key="it">SteelBlue</Color>', '#FF4682B4'],
    ['<Point3DCollection x:Key="it">1 2 3 <!-- and --> 4 5 6</Point3DCollection>', '1,2,3 4,5,6'],
    [
      '<Point3DCollection x:Key="it"><Point3D X="1" /><Point3D>4,5,6</Point3D></Point3DCollection>',
      '1,0,0 4,5,6',
    ],
    ['<sys:String x:Key="it">  two\n  words </sys:String>', 'two words'],
    ['<sys:String x:Key="it" xml:space="preserve"> a  b</sys:String>', ' a  b'],
    ['<sys:String x:Key="it"><![CDATA[a<b]]>&amp;&#65;</sys:String>', 'a<b&A'],
    ['<x:Static x:Key="it" Member="SystemColors.ControlColor" />', '#FFF0F0F0'],
  ])('is read from %s', async (entry, expected) => {
    expect(String(await resource(entry))).toBe(expected);
  });

  test.each([
    ['<sys:Double x:Key="it">1e3</sys:Double>', 1000],
    ['<sys:Boolean x:Key="it">true</sys:Boolean>', true],
    ['<x:Null x:Key="it" />', null],
    ['<x:Type x:Key="it" TypeName="Grid" />', Grid],
    ['<x:Static x:Key="it" Member="Brushes.Red" />', Brushes.red],
    ['<x:Static x:Key="it" Member="Transform3D.Identity" />', Transform3D.identity],
    ['<x:Static x:Key="it" Member="sys:Double.NaN" />', NaN],
    ['<x:Static x:Key="it" Member="Visibility.Hidden" />', 'Hidden'],
    ['<x:Static x:Key="it" Member="Grid.RowProperty" />', Grid.rowProperty],
    ['<sys:Int32><x:Key>it</x:Key>7</sys:Int32>', 7],
  ])('has its own type in %s', async (entry, expected) => {
    expect(await resource(entry)).toBe(expected);
  });

  test('may be an array', async () => {
    const entry =
      '<x:Array x:Key="it" Type="sys:Int32"><sys:Int32>1</sys:Int32><sys:Int32>2</sys:Int32></x:Array>';
    expect(await resource(entry)).toEqual([1, 2]);
  });

  test('keeps every number of a long list with line breaks', async () => {
    const numbers = Array.from({ length: 3000 }, (_, i) => i / 8);
    const mesh = await resource(
      `<MeshGeometry3D x:Key="it" Positions="${numbers.join('\r\n')}"><MeshGeometry3D.Normals>${numbers.join(', ')}</MeshGeometry3D.Normals></MeshGeometry3D>`,
    );
    expect([...mesh.positions.numbers]).toEqual(numbers);
    expect([...mesh.normals.numbers]).toEqual(numbers);
  });

  test('keeps a long run of digits that is only part of a text', async () => {
    const text = `a '${'1'.repeat(500)}' b`;
    expect((await resource(`<TextBlock x:Key="it" Text="${text}" />`)).text).toBe(text);
  });
});

describe('children', () => {
  test.each([
    '<AmbientLight />',
    '<Model3DGroup.Children><AmbientLight /></Model3DGroup.Children>',
    '<Model3DGroup.Children><Model3DCollection><AmbientLight /></Model3DCollection></Model3DGroup.Children>',
    '<StaticResource ResourceKey="light" />',
  ])('may be written as %s', async (children) => {
    const group = await resource(
      `<AmbientLight x:Key="light" /><Model3DGroup x:Key="it">${children}</Model3DGroup>`,
    );
    expect(group.children.items.map((child) => child.typeName)).toEqual(['AmbientLight']);
  });

  test('may be null, as exporters write for missing normals', async () => {
    expect((await resource('<MeshGeometry3D x:Key="it" Normals="{x:Null}" />')).normals.count).toBe(0);
  });

  test('of a TextBlock keep the spaces between them, but not at the ends or at a line break', async () => {
    const block = await resource(
      '<TextBlock x:Key="it">\n a\n b <Run>c</Run> <Run>d</Run> <LineBreak /> e </TextBlock>',
    );
    expect(block.inlines.items.map((inline) => inline.text ?? '\n')).toEqual([
      'a b ',
      'c',
      ' ',
      'd',
      '\n',
      'e',
    ]);
  });

  test('are not made of preserved white space', async () => {
    expect(
      (await read(grid('<Border> </Border> <Border />', 'xml:space="preserve"'))).root.children.count,
    ).toBe(2);
  });
});

describe('a markup extension', () => {
  test.each([
    ['{}{not one}', '{not one}'],
    ['{StaticResource ResourceKey = a }', 'A'],
    ["{StaticResource 'b, c'}", 'BC'],
    ['{StaticResource b\\, c}', 'BC'],
    ['{StaticResourceExtension {x:Type Grid}}', 'G'],
    ['{Binding Source={StaticResource a}, StringFormat={}{0}!,}', 'A!'],
    ['{Binding Source={x:Reference later}, Path=Width}', '12'],
  ])('%s gives %s', async (value, expected) => {
    const entries = [
      ['a', 'A'],
      ['b, c', 'BC'],
      ['{x:Type Grid}', 'G'],
    ].map(([key, text]) => `<sys:String x:Key="${key}">${text}</sys:String>`);
    const scene = await read(
      withResources(
        entries.join(''),
        `<TextBlock Name="t" Text="${value}" /><Border Name="later" Width="12" />`,
      ),
    );
    expect(scene.findName('t').text).toBe(expected);
  });
});

describe('a file', () => {
  test('may use any prefix, and declare one anywhere', async () => {
    const scene = await read(
      grid(
        '<Viewport3D><m:ModelVisual3D xmlns:m="clr-namespace:System.Windows.Media.Media3D;assembly=PresentationCore" xmlns:y="http://schemas.microsoft.com/winfx/2006/xaml" y:Name="v" /></Viewport3D>',
      ),
    );
    expect(scene.findName('v')).toBeInstanceOf(ModelVisual3D);
  });

  test('sets attached properties', async () => {
    const scene = await read(grid('<Border Name="b" Grid.Row="2"><Grid.Column>3</Grid.Column></Border>'));
    const border = scene.findName('b');
    expect([border.getValue(Grid.rowProperty), border.getValue(Grid.columnProperty)]).toEqual([2, 3]);
  });

  test('loads without a word what only the compiler, a designer or a mouse would use', async () => {
    const scene =
      await read(`<Window ${NAMESPACES} x:Class="App.Main" Title="T" WindowStartupLocation="CenterScreen" Loaded="OnLoaded"
      xmlns:d="http://schemas.microsoft.com/expression/blend/2008" xmlns:e="urn:editor" xmlns:unused="clr-namespace:Gone"
      xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" mc:Ignorable="d e" d:DesignWidth="9" e:Zoom="{Odd">
      <x:Code><![CDATA[ void OnLoaded() {} ]]></x:Code>
      <Window.InputBindings><KeyBinding Command="{x:Static unused:Commands.Go}" /></Window.InputBindings>
      <Grid x:Uid="1" Cursor="Hand" Button.Click="OnClick" AutomationProperties.Name="a"><e:Guide /><Border /></Grid>
    </Window>`);
    expect(scene.root.content.children.count).toBe(1);
    expect(reasons(scene)).toEqual([]);
  });

  test('takes the first alternative that it understands', async () => {
    const scene = await read(
      grid(
        `<mc:AlternateContent>
      <mc:Choice Requires="local"><local:Gauge /></mc:Choice><mc:Choice Requires="sys"><Border /></mc:Choice><mc:Fallback><Grid /></mc:Fallback>
    </mc:AlternateContent>`,
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"',
      ),
    );
    expect(scene.root.children.items.map((child) => child.typeName)).toEqual(['Border']);
  });

  test('warns of what WPF would draw and this library does not, and keeps its place and its names', async () => {
    const scene = await read(
      grid(`<MediaElement Name="film" Width="40" Volume="0" />
<FlowDocumentReader><FlowDocument><BlockUIContainer><Border Name="inner" /></BlockUIContainer></FlowDocument></FlowDocumentReader>
<Border><Border.Effect><BlurEffect /></Border.Effect></Border>`),
    );
    expect(scene.findName('film').width).toBe(40);
    expect(scene.findName('inner').typeName).toBe('Border');
    expect(
      scene.warnings.map(({ reason, location }) => [location.line, reason.split(' ')[0]]).sort(),
    ).toEqual([
      [2, 'MediaElement'],
      [3, 'FlowDocumentReader'],
      [4, 'UIElement.Effect'],
    ]);
  });

  test.each(['\n', '\r\n', '\r'])(
    'gives each object its line and column, with lines ending in %j',
    async (end) => {
      const scene = await read(
        `\uFEFF<!-- <a> -->${grid('  <Border Name="a" /><!-- <b> --><Border\nName="b" />')}`.replaceAll(
          '\n',
          end,
        ),
      );
      expect(scene.findName('a').location).toMatchObject({ file: '/views/scene.xaml', line: 2, column: 3 });
      expect(scene.findName('b').location).toMatchObject({ line: 2, column: 34 });
    },
  );
});

describe('pre-release markup', () => {
  const article = `<Viewport3D ClipToBounds="true">
    <Viewport3D.Camera><PerspectiveCamera ID="eye" LookAtPoint="1,0,0" Up="0,0,1" Position="1,2,3" /></Viewport3D.Camera>
    <Viewport3D.Models><Model3DGroup x:Name="models"><Model3DGroup.Children>
      <DirectionalLight Color="#FFFFFFFF" Direction="-3,-4,-5" />
    </Model3DGroup.Children></Model3DGroup></Viewport3D.Models>
  </Viewport3D>`;
  const elementNames = /<\/?[\w.]+/g;

  test.each([
    ['as written', article],
    ['with elements in capitals', article.replace(elementNames, (name) => name.toUpperCase())],
    ['with every name in lower case', article.replace(/<\/?[\w.]+|[\w:]+=/g, (name) => name.toLowerCase())],
    [
      'in an old namespace',
      article.replace(' ', ' xmlns="http://schemas.microsoft.com/winfx/avalon/2005" xmlns:x="Definition" '),
    ],
  ])('loads %s', async (_, text) => {
    const scene = await read(text);
    const camera = scene.findName('eye');
    expect([`${camera.lookDirection}`, `${camera.upDirection}`]).toEqual(['0,-2,-3', '0,0,1']);
    expect(scene.root.children.get(0).content).toBe(scene.findName('models'));
    expect(scene.findName('models').children.get(0).color).toEqual(Color.from('White'));
  });

  test('has its old transforms and materials', async () => {
    const { root } = await read(`<MeshPrimitive3D>
      <MeshPrimitive3D.Mesh><Mesh3D Positions="0,0,0" /></MeshPrimitive3D.Mesh>
      <MeshPrimitive3D.Material><BrushMaterial Brush="Red" /></MeshPrimitive3D.Material>
      <MeshPrimitive3D.Transform><Transform3DCollection>
        <ScaleTransform3D ScaleVector="2,1,1" />
        <RotateTransform3D Center="1,0,0"><RotateTransform3D.Rotation><Rotation3D Axis="0,0,1" Angle="90" /></RotateTransform3D.Rotation></RotateTransform3D>
        <TranslateTransform3D Offset="0,0,5" />
      </Transform3DCollection></MeshPrimitive3D.Transform>
    </MeshPrimitive3D>`);
    expect([root.geometry.typeName, root.material.typeName]).toEqual(['MeshGeometry3D', 'DiffuseMaterial']);
    expect(root.transform.transform([1, 0, 0]).toArray().map(Math.round)).toEqual([1, 1, 5]);
  });
});
