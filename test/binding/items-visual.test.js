import { dataChanged, GeometryModel3D, ItemsVisual3D, TranslateTransform3D } from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { NAMESPACES, reasons } from '../support/markup.js';

const squares = (offset = 'X') => `<Viewport3D ${NAMESPACES}>
  <Viewport3D.Camera><OrthographicCamera Position="0,0,5" Width="6"/></Viewport3D.Camera>
  <ModelVisual3D><ModelVisual3D.Content><AmbientLight/></ModelVisual3D.Content></ModelVisual3D>
  <v:ItemsVisual3D x:Name="list" ItemsSource="{Binding Items}">
    <DataTemplate>
      <GeometryModel3D>
        <GeometryModel3D.Geometry><MeshGeometry3D Positions="-.5,-.5,0 .5,-.5,0 .5,.5,0 -.5,.5,0" TriangleIndices="0 1 2 0 2 3"/></GeometryModel3D.Geometry>
        <GeometryModel3D.Material><DiffuseMaterial Brush="{Binding Color}"/></GeometryModel3D.Material>
        <GeometryModel3D.Transform><TranslateTransform3D OffsetX="{Binding ${offset}}"/></GeometryModel3D.Transform>
      </GeometryModel3D>
    </DataTemplate>
  </v:ItemsVisual3D>
</Viewport3D>`;

const three = () =>
  JSON.parse('{"items": [{"x": -2, "color": "Red"}, {"x": 0, "color": "Lime"}, {"x": 2, "color": "Blue"}]}');

async function colorsOf(scene) {
  const { data } = await render(scene, { width: 60, height: 20 });
  return [10, 30, 50].map((x) =>
    Buffer.from(data.subarray(4 * (600 + x), 4 * (600 + x) + 3)).toString('hex'),
  );
}

test('three items from JSON give three visuals, and a misspelt path one message that names it', async () => {
  const scene = await parse(squares('Ex'), { data: three() });
  expect(scene.findName('list').visual3DChildren).toHaveLength(3);
  expect(scene.warnings).toMatchObject([
    { reason: expect.stringContaining('"Ex"'), wayOut: 'Did you mean x?', location: { line: 9 } },
  ]);
});

test('the picture follows the data, and items that stay keep their visuals', async () => {
  const data = three();
  const scene = await parse(squares(), { data });
  const list = scene.findName('list');
  const [, second, third] = list.visual3DChildren;
  expect(await colorsOf(scene)).toEqual(['ff0000', '00ff00', '0000ff']);
  data.items.reverse().pop();
  data.items[0].color = 'Black';
  dataChanged(data);
  expect(await colorsOf(scene)).toEqual(['ffffff', '00ff00', '000000']);
  expect(list.visual3DChildren.map((visual) => [third, second].indexOf(visual))).toEqual([0, 1]);
  expect(scene.warnings).toEqual([]);
});

test('from code, a function is the template, and is called once for each new item', () => {
  const made = [];
  const itemTemplate = (x) => {
    made.push(x);
    return new GeometryModel3D({ transform: new TranslateTransform3D(x, 0, 0) });
  };
  const itemsSource = [1, 1, 2];
  const list = new ItemsVisual3D({ itemsSource, itemTemplate });
  itemsSource.unshift(3);
  dataChanged(itemsSource);
  expect(list.visual3DChildren.map(({ content }) => content.transform.offsetX)).toEqual([3, 1, 1, 2]);
  expect(made).toEqual([1, 1, 2, 3]);
});

const tree = (inner) => `<ModelVisual3D ${NAMESPACES}><v:ItemsVisual3D x:Name="list" ItemsSource="{Binding}">
  <v:ItemsVisual3D.Resources><DataTemplate x:Key="node">${inner}</DataTemplate></v:ItemsVisual3D.Resources>
  <v:ItemsVisual3D.ItemTemplate><StaticResource ResourceKey="node"/></v:ItemsVisual3D.ItemTemplate>
</v:ItemsVisual3D></ModelVisual3D>`;
const BRANCH = '<v:ItemsVisual3D ItemsSource="{Binding Children}" ItemTemplate="{DynamicResource node}"/>';
const sizeOf = (visual) => visual.visual3DChildren.reduce((sum, child) => sum + sizeOf(child), 1);

test('a template may use itself for a tree, and stops with a warning where the data has a cycle', async () => {
  const node = { children: [{ children: [] }, { children: [{ children: [] }] }] };
  const scene = await parse(tree(BRANCH), { data: [node] });
  expect([sizeOf(scene.findName('list')), scene.warnings]).toEqual([5, []]);
  node.children[0].children.push(node);
  dataChanged(node);
  expect(reasons(scene)).toEqual([expect.stringContaining('contains itself')]);
});

test('templates that multiply are refused at the limit', async () => {
  let node = { children: [] };
  for (let level = 0; level < 40; level++) node = { children: [node, node] };
  await expect(parse(tree(BRANCH), { data: [node], limits: { templateUses: 500 } })).rejects.toThrow(
    /:2:\d+: more than the limit of 500 uses/,
  );
});

test('a template that makes no 3D is refused at its line', async () => {
  await expect(parse(tree('<Border/>'), { data: [1] })).rejects.toThrow(/:2:\d+: .*makes a Border/);
});
