import { readFileSync } from 'node:fs';
import { Border, Grid, hitTestElements, InputError, StackPanel, Viewport3D } from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { boxesOf, boxOf, pictureOf, sceneOf } from './support.js';

// Random trees of panels, with the box that real WPF gave each viewport in a window of 300 by 240.
const WPF_LAYOUTS = JSON.parse(readFileSync(new URL('wpf-layouts.json', import.meta.url), 'utf8'));

function viewportsIn(element) {
  return element instanceof Viewport3D ? [element] : element.visualChildren.flatMap(viewportsIn);
}

test.each(WPF_LAYOUTS)('tree %# is laid out as in WPF', async ({ xaml, boxes }) => {
  const { root } = await sceneOf(xaml);
  root.layOut([300, 240]);
  expect(viewportsIn(root).map(boxOf)).toEqual(
    boxes.map((box) => box.map((part) => expect.closeTo(part, 5))),
  );
});

describe('a grid', () => {
  test('shares among its stars what fixed and auto columns leave, within their limits', async () => {
    const xaml = `<Grid>
      <Grid.ColumnDefinitions>
        <ColumnDefinition Width="50" /><ColumnDefinition Width="Auto" />
        <ColumnDefinition Width="2*" MaxWidth="60" /><ColumnDefinition />
      </Grid.ColumnDefinitions>
      <Border Grid.Column="1" Width="30" /><Border Name="a" Grid.Column="2" /><Border Name="b" Grid.Column="9" />
    </Grid>`;
    expect(await boxesOf(xaml, 'a', 'b')).toEqual([
      [80, 0, 60, 200],
      [140, 0, 160, 200],
    ]);
  });

  test('takes its rows as text or as an array of lengths', async () => {
    const xaml = '<Grid RowDefinitions="1in, *, 3*"><Border Name="a" Grid.Row="2" /></Grid>';
    expect(await boxesOf(xaml, 'a')).toEqual([[0, 122, 300, 78]]);
    const grid = new Grid({ rowDefinitions: [40, '*'] });
    grid.layOut([10, 100]);
    expect(grid.rowDefinitions.get(1).actualHeight).toBe(60);
  });

  test('shares a column’s width with other grids, and gives it up again', async () => {
    const row = (name, width) => `<Grid>
      <Grid.ColumnDefinitions><ColumnDefinition Width="Auto" SharedSizeGroup="labels" /><ColumnDefinition /></Grid.ColumnDefinitions>
      <Border Name="${name}Label" Width="${width}" /><Border Name="${name}" Grid.Column="1" />
    </Grid>`;
    const scene = await sceneOf(
      `<StackPanel Grid.IsSharedSizeScope="True">${row('a', 30)}${row('b', 90)}</StackPanel>`,
    );
    scene.root.layOut([300, 200]);
    expect(scene.findName('a').actualWidth).toBe(210);
    scene.findName('bLabel').width = 10;
    scene.root.layOut([300, 200]);
    expect(scene.findName('b').actualWidth).toBe(270);
  });
});

describe('the root', () => {
  test('gives the picture its size, or else it is 800 by 600', async () => {
    expect(await render(new Grid({ width: 30, height: 20 }), { scale: 2 })).toMatchObject({
      width: 60,
      height: 40,
    });
    expect(await render(new Grid())).toMatchObject({ width: 800, height: 600 });
  });

  test('fills the picture if it is a Window, and is centred in it if it is a Page', async () => {
    const host = (type) => boxesOf(`<${type} Width="100" Height="50"><Grid Name="a" /></${type}>`, 'a');
    expect(await host('Window')).toEqual([[0, 0, 300, 200]]);
    expect(await host('Page')).toEqual([[100, 75, 100, 50]]);
  });

  test('warns of content that it cannot show', async () => {
    const scene = await sceneOf('<Page><ModelVisual3D /></Page>');
    await render(scene, { size: '10x10' });
    expect(scene.warnings).toMatchObject([
      { reason: expect.stringContaining('a ModelVisual3D'), location: { line: 1 } },
    ]);
  });
});

test('a binding to ActualWidth settles within one picture', async () => {
  const xaml = `<StackPanel><Border Name="a" Margin="100,0" Height="{Binding ActualWidth, ElementName=a}" /></StackPanel>`;
  expect(await boxesOf(xaml, 'a')).toEqual([[100, 0, 100, 100]]);
});

test('a change in 3D alone costs no layout, and one in 2D does', async () => {
  let measures = 0;
  class Counting extends Grid {
    measureOverride(available) {
      measures++;
      return super.measureOverride(available);
    }
  }
  const viewport = new Viewport3D();
  const root = new Counting({ children: [viewport] });
  await render(root, { size: '10x10' });
  measures = 0;
  viewport.camera.position = [0, 0, 9];
  await render(root, { size: '10x10' });
  expect(measures).toBe(0);
  viewport.margin = 2;
  await render(root, { size: '10x10' });
  expect([measures, viewport.actualWidth]).toEqual([1, 6]);
});

test('a point finds the elements that draw there, topmost first', async () => {
  const { root } = await sceneOf(`<Canvas Name="back" Background="Transparent">
    <Grid Name="clear" Width="100" Height="100" />
    <Viewbox Width="100" Height="100" Panel.ZIndex="1"><Ellipse Name="disc" Width="10" Height="10" Fill="Red" /></Viewbox>
    <Rectangle Name="square" Width="100" Height="100" Fill="Blue" Clip="M 0,0 H 60 V 60 H 0" />
    <Rectangle Name="hidden" Width="100" Height="100" Fill="Blue" Visibility="Hidden" />
  </Canvas>`);
  root.layOut([300, 200]);
  const namesAt = (point) => hitTestElements(root, point).map(({ element }) => element.name);
  expect(namesAt([50, 50])).toEqual(['disc', 'square', 'back']);
  expect(namesAt([2, 2])).toEqual(['square', 'back']);
  expect(namesAt([98, 98])).toEqual(['back']);
  expect(hitTestElements(root, [50, 30])[0].point.toArray()).toEqual([5, 3]);
});

describe('bad input', () => {
  test.each([
    ['Width="-1"', 'Give 0 or more, or Auto'],
    ['Margin="1,2,3"', 'one number, two'],
    ['Grid.RowSpan="0"', '1 or more'],
    ['RowDefinitions="-2*"', 'is not a GridLength'],
  ])('%s is refused with the way out', async (attribute, message) => {
    await expect(sceneOf(`<Grid ${attribute} />`)).rejects.toThrow(message);
  });

  test('an element cannot have two parents', () => {
    const child = new Border();
    new StackPanel({ children: [child] });
    expect(() => new Border({ child })).toThrow('already has a parent');
  });

  test('a tree at the nesting limit is drawn, and a deeper one refused', async () => {
    const nest = (type, depth) => `<${type} Background="Red">`.repeat(depth) + `</${type}>`.repeat(depth);
    expect((await pictureOf(nest('Grid', 999))).data[1]).toBe(0);
    await expect(pictureOf(nest('UserControl', 999))).rejects.toThrow(InputError);
  });
});
