import { execFileSync } from 'node:child_process';
import {
  AxisAngleRotation3D,
  Binding,
  dataChanged,
  FontWeights,
  getBindingExpression,
  MultiBinding,
  setBinding,
  setCurrentValue,
  TranslateTransform3D,
} from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { panelWith, reasons, resources } from '../support/markup.js';

const rotation = (attributes) =>
  `<Border><Border.RenderTransform><RotateTransform x:Name="turn" ${attributes}/></Border.RenderTransform></Border>`;

async function textOf(binding, data) {
  const { named } = await panelWith(`<TextBlock x:Name="text" Text="${binding}"/>`, { data });
  return named.text.text;
}

describe('sources', () => {
  test('a binding follows an element that is declared later', async () => {
    const { named } = await panelWith(
      `${rotation('Angle="{Binding Value, ElementName=slider}"')}<Slider x:Name="slider" Value="4"/>`,
    );
    expect(named.turn.angle).toBe(4);
    named.slider.value = 7;
    expect(named.turn.angle).toBe(7);
  });

  test('Source, Self and FindAncestor find their objects', async () => {
    const { named, scene } = await panelWith(`${resources('<RotateTransform x:Key="shared" Angle="12"/>')}
      <Border Tag="30"><Border Tag="20">
        <Border x:Name="inner" Width="{Binding Angle, Source={StaticResource shared}}"
          Height="{Binding Width, RelativeSource={RelativeSource Self}}"
          MaxWidth="{Binding Tag, RelativeSource={RelativeSource AncestorType=Border}}"
          MaxHeight="{Binding Tag, RelativeSource={RelativeSource FindAncestor, AncestorType={x:Type Border}, AncestorLevel=2}}"/>
      </Border></Border>`);
    expect(named.inner).toMatchObject({ width: 12, height: 12, maxWidth: 20, maxHeight: 30 });
    expect(scene.warnings).toEqual([]);
  });

  test('a DataContext can be bound to a part of the one above', async () => {
    const { named, scene } = await panelWith(
      '<Border DataContext="{Binding Planet}"><TextBlock x:Name="text" Text="{Binding Name}"/></Border>',
      {
        data: { planet: { name: 'Mars' } },
      },
    );
    expect(named.text.text).toBe('Mars');
    scene.data = { Planet: { Name: 'Venus' } };
    expect(named.text.text).toBe('Venus');
  });

  test('naming two sources is refused at its line', async () => {
    await expect(panelWith('<Border Width="{Binding ElementName=a, Source=b}"/>')).rejects.toThrow(
      /:2:\d+: .*only one of/,
    );
  });
});

describe('paths', () => {
  const data = {
    rows: [{ at: [1, 2] }, { at: [3, 4] }],
    byName: new Map([['a b', 5]]),
    'odd key': 6,
    word: 'four',
  };

  test.each([
    ['Rows[1].At[0]', '3'],
    ['Rows.Count', '2'],
    ['Rows/At[1]', '2'],
    ['ByName[a b]', '5'],
    ['[odd key]', '6'],
    ['Word.Length', '4'],
  ])('%s reads %s', async (path, expected) => {
    expect(await textOf(`{Binding Path=${path}}`, data)).toBe(expected);
  });

  test('a path follows every object along it', async () => {
    const { named } = await panelWith(`<Border x:Name="box" Grid.Row="3" Margin="1,2,3,4">
        <Border.RenderTransform><TransformGroup><RotateTransform Angle="5"/></TransformGroup></Border.RenderTransform></Border>
      <Border x:Name="copy" Width="{Binding RenderTransform.Children[0].Angle, ElementName=box}"
        Height="{Binding (Grid.Row), ElementName=box}" MinWidth="{Binding Margin.Top, ElementName=box}"/>`);
    expect(named.copy).toMatchObject({ width: 5, height: 3, minWidth: 2 });
    const { children } = named.box.renderTransform;
    children.insert(0, Object.assign(children.get(0).clone(), { angle: 9 }));
    expect(named.copy.width).toBe(9);
  });

  test.each([
    'constructor',
    '__proto__',
    '[__proto__]',
    'toString',
    'act',
    'list.push',
    'list[constructor]',
    'inherited',
    'word.constructor.name',
  ])('a file cannot reach %s', async (path) => {
    const guarded = Object.assign(Object.create({ inherited: 1 }), { act() {}, list: [], word: 'a' });
    const { named, scene } = await panelWith(`<Border x:Name="box" Tag="{Binding Path=${path}}"/>`, {
      data: guarded,
    });
    expect(named.box.tag).toBeNull();
    expect(scene.warnings).toHaveLength(1);
  });

  test.each([
    'Constructor',
    'Holder',
    'Values',
    'Location',
    'Margin.constructor',
    'Margin.__proto__',
    'Resources.entries',
  ])('a file cannot reach the %s of an element', async (path) => {
    const { named } = await panelWith(
      `<Border x:Name="box" Tag="{Binding ${path}, RelativeSource={RelativeSource Self}}"/>`,
    );
    expect(named.box.tag).toBeNull();
  });

  test('a file cannot run a function that is among the items, or mistake data for a style', async () => {
    let calls = 0;
    const { scene } = await panelWith(
      `<ItemsControl ItemsSource="{Binding}"><ItemsControl.ItemTemplate><DataTemplate>
        <Label Content="a" ContentTemplate="{Binding}" Style="{Binding}"/></DataTemplate></ItemsControl.ItemTemplate></ItemsControl>`,
      { data: [() => calls++, { applyTo: 1, attachTo: 1, expand: 1, dataType: 1 }] },
    );
    expect([calls, scene.warnings.length]).toEqual([0, 4]);
  });

  test("a file can neither alter the library's values nor reach the reader", async () => {
    const { named } = await panelWith(`
      <Border Width="1" MinWidth="{Binding Source={x:Type FontWeights}, Path=bold, Mode=OneWayToSource}"/>
      <Border Tag="{Binding Source={x:Static SystemColors.ControlBrushKey}, Path=value, Mode=OneWayToSource}"/>
      <Border x:Name="box" Tag="{Binding Style.Setters[0].Value.context, RelativeSource={RelativeSource Self}}"
        Background="{DynamicResource {x:Static SystemColors.ControlBrushKey}}">
        <Border.Style><Style TargetType="Border"><Setter Property="Width" Value="1"/></Style></Border.Style></Border>`);
    expect([FontWeights.bold, named.box.tag, named.box.background.color.r]).toEqual([700, null, 240]);
  });

  test('a file writes only to what the data already has', async () => {
    const own = { act: () => 1 };
    const write = (path) => `<Border Tag="{Binding Path=${path}, Mode=OneWayToSource}"/>`;
    await panelWith(
      ['__proto__.polluted', 'constructor.prototype.polluted', 'added', 'act'].map(write).join(''),
      { data: own },
    );
    expect({}).not.toHaveProperty('polluted');
    expect(Object.keys(own)).toEqual(['act']);
    expect(own.act()).toBe(1);
  });
});

describe('modes', () => {
  test('a slider is two-way by default, and its range does not alter the source', async () => {
    const { named } = await panelWith(
      `${rotation('Angle="75"')}<Slider x:Name="slider" Value="{Binding Angle, ElementName=turn}" Maximum="40"/>`,
    );
    expect([named.turn.angle, named.slider.value]).toEqual([75, 40]);
    named.slider.value = 20;
    expect(named.turn.angle).toBe(20);
    named.turn.angle = 30;
    expect(named.slider.value).toBe(30);
  });

  test('text goes back as the kind of value that the data has, or warns', async () => {
    const data = { size: 2 };
    const { named, scene } = await panelWith(
      '<TextBox x:Name="box" Text="{Binding Size}"/><Border x:Name="other" Width="{Binding Size}"/>',
      { data },
    );
    named.box.text = '3.5';
    expect([data.size, named.other.width]).toEqual([3.5, 3.5]);
    named.box.text = 'wide';
    expect(data.size).toBe(3.5);
    expect(reasons(scene)).toEqual([expect.stringContaining('cannot write back')]);
  });

  test('an assignment ends a one-way binding, and setCurrentValue does not', () => {
    const [source, assigned, current] = [1, 0, 0].map((angle) => new AxisAngleRotation3D({ angle }));
    for (const target of [assigned, current])
      setBinding(target, 'angle', new Binding({ source, path: 'Angle' }));
    assigned.angle = 5;
    setCurrentValue(current, 'angle', 5);
    expect([source.angle, current.angle]).toEqual([1, 5]);
    source.angle = 2;
    expect([assigned.angle, current.angle]).toEqual([5, 2]);
    expect(getBindingExpression(assigned, 'angle')).toBeUndefined();
  });

  test('OneTime reads again only for another DataContext', async () => {
    const data = { size: 1 };
    const { named, scene } = await panelWith('<Border x:Name="box" Width="{Binding Size, Mode=OneTime}"/>', {
      data,
    });
    data.size = 2;
    dataChanged(data);
    expect(named.box.width).toBe(1);
    scene.data = { size: 3 };
    expect(named.box.width).toBe(3);
  });

  test('OneWayToSource only writes', async () => {
    const { named } = await panelWith(
      `${rotation('Angle="75"')}<Slider x:Name="slider" Value="{Binding Angle, ElementName=turn, Mode=OneWayToSource}"/>`,
    );
    expect(named.turn.angle).toBe(0);
    named.slider.value = 3;
    expect(named.turn.angle).toBe(3);
    named.turn.angle = 8;
    expect([named.turn.angle, named.slider.value]).toEqual([8, 3]);
  });

  test('an explicit binding waits for updateSource', () => {
    const [source, target] = [{ angle: 1 }, new AxisAngleRotation3D()];
    const binding = new Binding({ source, path: 'Angle', mode: 'TwoWay', updateSourceTrigger: 'Explicit' });
    const expression = setBinding(target, 'angle', binding);
    target.angle = 2;
    expect(source.angle).toBe(1);
    expression.updateSource();
    expect(source.angle).toBe(2);
  });
});

describe('values', () => {
  // As real WPF writes them.
  test.each([
    [1234.5678, 'F1', '1234.6'],
    [2.5, 'F0', '2'],
    [3.5, 'F0', '4'],
    [0.125, 'F2', '0.12'],
    [-0.04, 'F1', '-0.0'],
    [1234567.891, 'N0', '1,234,568'],
    [0.256, 'P1', '25.6%'],
    [-3.5, 'C', '($3.50)'],
    [12345.678, 'E2', '1.23E+004'],
    [12345.678, 'G3', '1.23E+04'],
    [0.00001, '{}{0}', '1E-05'],
    [0.0001, '{}{0}', '0.0001'],
    [123456789012345680, '{}{0}', '1.2345678901234568E+17'],
    [1.005, '0.00', '1.01'],
    [0.5, '#.##', '.5'],
    [7, '000', '007'],
    [1234567, '#,##0.0', '1,234,567.0'],
    [-4, '0;(0)', '(4)'],
    [0.25, '0%', '25%'],
    [12345, '0.0e+00', '1.2e+04'],
    [1234567, '0,K', '1235K'],
    [0, '#', ''],
    [255, 'X4', '00FF'],
    [45.4, 'X = {0,4:F0}°', 'X =   45°'],
    [true, '{}{0}', 'True'],
  ])('%s in the format %s is "%s"', async (value, format, expected) => {
    expect(await textOf(`{Binding Value, StringFormat='${format}'}`, { value })).toBe(expected);
  });

  test('values are converted between types without a converter', async () => {
    const data = { text: '2.5', number: 2.5, paint: 'Red', shown: 'Hidden', origin: { x: 1, y: 2 } };
    const { named } = await panelWith(
      `<Border x:Name="box" Width="{Binding Text}" Margin="{Binding Number}" Grid.Row="{Binding Number}"
        Background="{Binding Paint}" Visibility="{Binding Shown}" RenderTransformOrigin="{Binding Origin}"/>
      <TextBlock x:Name="text" Text="{Binding Background, ElementName=box}" Tag="{Binding (Grid.Row), ElementName=box}"/>`,
      { data },
    );
    expect(named.box).toMatchObject({
      width: 2.5,
      margin: { left: 2.5 },
      visibility: 'Hidden',
      renderTransformOrigin: { x: 1, y: 2 },
    });
    expect(named.text).toMatchObject({ text: '#FFFF0000', tag: 2 });
  });

  test('FallbackValue stands for a missing value, and TargetNullValue for null', async () => {
    const options = 'FallbackValue=missing, TargetNullValue=nothing';
    expect(await textOf(`{Binding A.B, ${options}}`, { a: null })).toBe('missing');
    expect(await textOf(`{Binding A, ${options}}`, { a: null })).toBe('nothing');
  });

  test('a converter that the caller registers works both ways', async () => {
    class Scale {
      convert(value, targetType, parameter) {
        return value * parameter;
      }
      convertBack(value, targetType, parameter) {
        return value / parameter;
      }
    }
    const data = { size: 2, shown: false };
    const { named } = await panelWith(
      `${resources('<app:Scale x:Key="scale"/><BooleanToVisibilityConverter x:Key="shown"/>')}
      <Slider x:Name="slider" Value="{Binding Size, Converter={StaticResource scale}, ConverterParameter=3}"
        Visibility="{Binding Shown, Converter={StaticResource shown}}"/>`,
      { data, types: { 'clr-namespace:App': { Scale } } },
    );
    expect(named.slider).toMatchObject({ value: 6, visibility: 'Collapsed' });
    named.slider.value = 9;
    expect(data.size).toBe(3);
  });

  test('a MultiBinding formats or converts several values', async () => {
    const { named } = await panelWith(
      `<TextBlock x:Name="text"><TextBlock.Text><MultiBinding StringFormat="{}{0:F1} by {1}">
        <Binding Path="Width"/><Binding Path="Height"/></MultiBinding></TextBlock.Text></TextBlock>`,
      { data: { width: 2, height: 3 } },
    );
    expect(named.text.text).toBe('2.0 by 3');

    const source = new TranslateTransform3D(1, 2, 0);
    const parts = ['OffsetX', 'OffsetY'].map((path) => new Binding({ source, path }));
    const target = new AxisAngleRotation3D();
    setBinding(target, 'angle', new MultiBinding(parts, ([x, y]) => (y < 0 ? Binding.doNothing : x + y)));
    source.offsetY = 5;
    source.offsetY = -1;
    expect(target.angle).toBe(6);
  });

  test('dataChanged reaches what lies within the data', async () => {
    const data = { items: [{ size: 1 }] };
    data.items[0].owner = data;
    const { named } = await panelWith(
      '<Border x:Name="box" DataContext="{Binding Items[0]}" Width="{Binding Size}"/>',
      { data },
    );
    data.items[0].size = 2;
    dataChanged(data);
    expect(named.box.width).toBe(2);
  });
});

describe('faults', () => {
  test('a wrong path is a warning at its line with what exists, until it resolves', async () => {
    const { scene, named } = await panelWith('\n<Border x:Name="box" Width="{Binding Planet.Raduis}"/>', {
      data: { planet: { radius: 1 } },
    });
    expect(scene.warnings).toMatchObject([
      {
        reason: expect.stringContaining('"Planet.Raduis"'),
        wayOut: 'Did you mean radius?',
        location: { line: 3 },
      },
    ]);
    scene.data = { planet: { raduis: 2 } };
    expect([scene.warnings, named.box.width]).toEqual([[], 2]);
  });

  test.each([
    ['Width="{Binding Value, ElementName=nobody}"', 'nothing here has the name nobody'],
    ['Width="{Binding Size}"', 'there is no DataContext'],
    ['Width="{Binding Source=wide}"', '"wide"'],
    ['Background="{Binding Source={x:Static Colors.Red}}"', 'not a Brush'],
    ['Width="{Binding XPath=@Size}"', 'XML data'],
    ['Child="{Binding Parent, RelativeSource={RelativeSource Self}}"', 'cannot contain itself'],
  ])('%s warns that %s', async (attribute, reason) => {
    expect(reasons((await panelWith(`<Border ${attribute}/>`)).scene)).toEqual([
      expect.stringContaining(reason),
    ]);
  });

  test('XML data is left out with a warning', async () => {
    const { scene } =
      await panelWith(`${resources('<XmlDataProvider x:Key="xml" XPath="a"><x:XData><a xmlns=""><b/></a></x:XData></XmlDataProvider>')}
      <Border Tag="{Binding Source={StaticResource xml}}"/>`);
    expect(reasons(scene)).toContainEqual(expect.stringContaining('XmlDataProvider is left out'));
  });

  test('a cycle of bindings that never agree ends', async () => {
    const { named } =
      await panelWith(`<TextBlock x:Name="a" Text="{Binding Text, ElementName=b, StringFormat={}{0}{0}x}"/>
      <TextBlock x:Name="b" Text="{Binding Text, ElementName=a, StringFormat={}{0}{0}x}"/>`);
    expect(named.a.text).toMatch(/^x{1,1000}$/);
  });

  test('a long chain of bindings does not exhaust the stack', () => {
    const links = Array.from({ length: 20_000 }, () => new AxisAngleRotation3D());
    for (const [i, source] of links.slice(0, -1).entries())
      setBinding(links[i + 1], 'angle', new Binding({ source, path: 'Angle' }));
    links[0].angle = 3;
    expect(links.at(-1).angle).toBe(3);
  });

  test('a shared source keeps live targets up to date, and lets dead ones go', () => {
    const script = `
      import { AxisAngleRotation3D as Rotation, Binding, dataChanged, setBinding } from 'viewport3d';
      const sources = [{ angle: 1 }, new Rotation()];
      const bound = (source) => setBinding(new Rotation(), 'angle', new Binding({ source, path: 'Angle' })).object;
      const [live, dead] = [sources.map(bound), sources.map((source) => new WeakRef(bound(source)))];
      await new Promise((resolve) => setTimeout(resolve));
      gc();
      for (const source of sources) source.angle = 2;
      dataChanged(sources[0]);
      console.log(live.map(({ angle }) => angle).join(), dead.filter((target) => target.deref()).length);`;
    expect(
      execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', script], {
        encoding: 'utf8',
      }),
    ).toBe('2,2 0\n');
  });
});
