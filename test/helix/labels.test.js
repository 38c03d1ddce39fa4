import { BillboardTextItem, ObservableCollection, SpatialTextItem } from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { SIZE, windowWith } from '../input/support.js';
import { helixWith, near } from './support.js';

const colorAt = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];

describe('text groups', () => {
  test('flat items hang from their top left corner, share a texture, and follow their list', async () => {
    const item = (z) =>
      new SpatialTextItem({
        text: 'same',
        position: [0, 0, z],
        textDirection: [0, 1, 0],
        upDirection: [0, 0, 1],
      });
    const items = new ObservableCollection([item(0), new SpatialTextItem(), item(2)]);
    const {
      named: { group },
    } = await helixWith('<h:TextGroupVisual3D x:Name="group" Height="0.5" Items="{Binding Items}" />', '', {
      data: { Items: items },
    });
    const [first, second] = group.visual3DModel.children;
    expect([first.bounds.y, first.bounds.z, first.bounds.sizeZ]).toEqual(near([0, -0.5, 0.5]));
    expect(first.material).toBe(second.material);
    items.add(item(4));
    expect(group.visual3DModel.children.count).toBe(3);
  });

  test('billboards are offset in pixels, with a pin, and are left out of the fit', async () => {
    const { scene, named } = await helixWith(
      `<ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>
      <h:BillboardTextGroupVisual3D x:Name="group" Background="Red" Padding="5" PinBrush="Blue" PinWidth="6" Offset="40,0">
      <h:BillboardTextGroupVisual3D.Items><h:BillboardTextItem Text="A" Position="0 1 0" /></h:BillboardTextGroupVisual3D.Items></h:BillboardTextGroupVisual3D>`,
      'ZoomExtentsWhenLoaded="True"',
    );
    const picture = await render(scene, SIZE);
    expect([colorAt(picture, 342, 152), colorAt(picture, 320, 150), colorAt(picture, 320, 160)]).toEqual([
      RED,
      BLUE,
      WHITE,
    ]);
    named.group.items = [new BillboardTextItem({ text: 'B', position: [0, -1, 0] })];
    const next = await render(scene, SIZE);
    expect([colorAt(next, 142, 152), colorAt(next, 342, 152)]).toEqual([RED, WHITE]);
  });

  test('an item of the wrong class is refused', async () => {
    const { scene, named } = await helixWith('<h:TextGroupVisual3D x:Name="group" />');
    named.group.items = ['text'];
    await expect(render(scene, SIZE)).rejects.toThrow(/is not a SpatialTextItem/);
  });
});

describe('colour axes', () => {
  const SCHEME =
    'x:Name="axis" HorizontalAlignment="Left" Padding="10" ColorScheme="{h:LinearGradientBrush Red, Blue}"';
  const shownLabels = (axis) =>
    axis.templateChild.children.items
      .filter(({ visibility }) => visibility === 'Visible')
      .map(({ text }) => text);

  test('a range labels its ends and the multiples of its step, from the bottom up', async () => {
    const { scene, named } = await windowWith(
      `<h:RangeColorAxis ${SCHEME} Minimum="0.05" Maximum="0.42" Step="0.1" />`,
    );
    const picture = await render(scene, SIZE);
    expect(shownLabels(named.axis)).toEqual(['0.05', '0.1', '0.2', '0.3', '0.4', '0.42']);
    expect([colorAt(picture, 20, 12)[0] > 240, colorAt(picture, 20, 287)[2] > 240]).toEqual([true, true]);
    // The tick for 0.2 crosses the bar.
    expect(colorAt(picture, 20, Math.floor(290 - (280 * 0.15) / 0.37))).toEqual([0, 0, 0]);
    named.axis.flipColorScheme = true;
    expect(colorAt(await render(scene, SIZE), 20, 12)[2]).toBeGreaterThan(240);
  });

  test('a tiny step gives labels that do not overlap, in the format asked for', async () => {
    const { named } = await windowWith(
      `<h:RangeColorAxis ${SCHEME} Step="1e-9" FormatString="0.0" Position="Right" />`,
    );
    const labels = shownLabels(named.axis);
    expect([labels[0], labels.at(-1), labels.length > 15 && labels.length < 28]).toEqual([
      '0.0',
      '100.0',
      true,
    ]);
  });

  test('categories follow their list', async () => {
    const kinds = new ObservableCollection(['Clay', 'Sand']);
    const { input, named } = await windowWith(
      `<h:CategorizedColorAxis ${SCHEME} Categories="{Binding Kinds}" />`,
      { data: { Kinds: kinds } },
    );
    const { actualWidth } = named.axis;
    kinds.add('Weathered rock');
    input.refresh();
    expect([shownLabels(named.axis), named.axis.actualWidth > actualWidth]).toEqual([
      ['Clay', 'Sand', 'Weathered rock'],
      true,
    ]);
  });
});

test('converters serve a radio button both ways', async () => {
  const data = { Mode: 'Inspect' };
  const button = (mode) =>
    `<RadioButton x:Name="${mode}" IsChecked="{Binding Mode, Converter={h:EnumToBooleanConverter}, ConverterParameter=${mode}}" />`;
  const { named } = await windowWith(button('Inspect') + button('WalkAround'), { data });
  expect(named.Inspect.isChecked).toBe(true);
  named.WalkAround.isChecked = true;
  expect([data.Mode, named.Inspect.isChecked]).toEqual(['WalkAround', false]);
});
