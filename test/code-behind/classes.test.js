import { describe, expect, test } from 'vitest';
import * as v from 'viewport3d';
import { load, parse, render } from 'viewport3d/node';
import { reasons, textsIn } from '../support/markup.js';
import { workspace } from '../support/workspace.js';
import { application, NAMESPACES, windowXaml } from './support.js';

class Plain extends v.Window {}

describe('x:Class', () => {
  test('initializeComponent fills the named fields, and Loaded runs once, after layout, parents first', async () => {
    const calls = [];
    class MainWindow extends v.Window {
      constructor() {
        super();
        calls.push(['before', this.label]);
        this.initializeComponent();
        this.initializeComponent();
        calls.push(['after', this.label.text]);
      }
      Window_Loaded(sender, e) {
        calls.push(['window', sender === this, e.name, this.label.actualWidth]);
      }
      labelLoaded(sender) {
        calls.push(['label', sender === this.label]);
      }
    }
    const content = '<TextBlock x:Name="label" Text="a" Loaded="LabelLoaded" />';
    const scene = await application({ MainWindow }, content, 'Loaded="Window_Loaded"', { size: '300x50' });
    await render(scene);
    expect(scene.root).toBeInstanceOf(MainWindow);
    expect(calls).toEqual([
      ['before', undefined],
      ['after', 'a'],
      ['window', true, 'Loaded', 300],
      ['label', true],
    ]);
  });

  test('a class with no constructor, or a default export, gets its XAML too', async () => {
    const scene = await application(
      { default: class MainWindow extends v.Window {} },
      '<Grid x:Name="grid" />',
    );
    expect(scene.root.grid).toBe(scene.root.content);
  });

  test('a name that the window already uses gets an underscore, and changes nothing else', async () => {
    const names = ['title', 'content', 'parent', 'constructor', '__proto__', 'holder'];
    const content = `<Grid>${names.map((name) => `<Border x:Name="${name}" />`).join('')}</Grid>`;
    const { root } = await application({ MainWindow: Plain }, content, 'Title="T"');
    expect(names.map((name) => root[`${name}_`])).toEqual([...root.content.children]);
    expect(root.title).toBe('T');
  });

  test('handlers serve attributes, attached events, event setters, templates and events of its own', async () => {
    const calls = [];
    class Gauge extends v.Border {}
    class MainWindow extends v.Window {
      Note(sender, e) {
        calls.push(`${sender.name} ${e.name}`);
      }
    }
    const { root } = await application(
      { MainWindow, Gauge },
      `<StackPanel x:Name="panel" Button.Click="Note">
         <Slider x:Name="slider" Value="3" ValueChanged="Note" />
         <Button x:Name="styled"><Button.Style><Style><EventSetter Event="Button.Click" Handler="Note" /></Style></Button.Style></Button>
         <ContentControl Content="1"><ContentControl.ContentTemplate><DataTemplate>
           <Border x:Name="copy" Loaded="Note" />
         </DataTemplate></ContentControl.ContentTemplate></ContentControl>
         <local:Gauge x:Name="gauge" Full="Note" />
       </StackPanel>`,
    );
    root.styled.click();
    root.gauge.raiseEvent('Full');
    expect(calls).toEqual([
      'slider ValueChanged',
      'copy Loaded',
      'styled Click',
      'panel Click',
      'gauge Full',
    ]);
    expect(root.copy).toBeUndefined();
  });

  test('loading waits for an asynchronous Loaded handler', async () => {
    class MainWindow extends v.Window {
      async start() {
        this.title = await new Promise((resolve) => setTimeout(resolve, 5, 'ready'));
      }
    }
    expect((await application({ MainWindow }, '', 'Loaded="start"')).root.title).toBe('ready');
  });

  test.each([
    [{ MainWindw: Plain }, '', /1:18: the code exports no class MainWindow[^]*MainWindw/],
    [{ MainWindow: class MainWindow extends v.Grid {} }, '', /extends Window/],
    [{ MainWindow: Plain }, 'Loaded="start"', /1:\d+: the class Plain has no method start/],
    [{ MainWindow: Plain }, 'Loaded="freeze"', /no method freeze of its own/],
    [{ MainWindow: Plain }, 'Loaded="constructor"', /no method constructor/],
    [{ MainWindow: Plain, run: function () {} }, 'Tag="{local:run}"', /the type local:run is unknown/],
    [
      {
        MainWindow: class extends v.Window {
          onUpdateModel() {}
        },
      },
      '',
      /only called on a Visual3D/,
    ],
    ['MainWindow.ts', '', /an imported module/],
  ])('a mistake is named: %#', async (code, attributes, message) => {
    await expect(application(code, '', attributes)).rejects.toThrow(message);
  });

  test('without the option code, nothing runs, even after the same file has been loaded with code', async () => {
    let runs = 0;
    class MainWindow extends v.Window {
      start() {
        runs++;
      }
    }
    await application({ MainWindow }, '', 'Loaded="start"');
    const scene = await parse(windowXaml('', 'Loaded="start"'));
    await render(scene);
    expect([runs, scene.root.constructor]).toEqual([1, v.Window]);
  });
});

describe("the module's other exports", () => {
  test('serve as elements, converters, keys and statics', async () => {
    class Marker extends v.ModelVisual3D {
      size = 1;
      center = new v.Point3D();
      set label(text) {
        this.shout = text.toUpperCase();
      }
    }
    class Twice {
      convert = (value) => 2 * value;
    }
    class Planet {
      name = 'Mars';
    }
    const scene = await application(
      { MainWindow: Plain, Marker, Twice, Planet, Limits: { Most: 21 } },
      `<Window.Resources>
         <local:Twice x:Key="twice" />
         <DataTemplate DataType="{x:Type local:Planet}"><TextBlock Text="{Binding Name}" /></DataTemplate>
       </Window.Resources>
       <StackPanel>
         <TextBlock Text="{Binding Source={x:Static local:Limits.Most}, Converter={StaticResource twice}}" />
         <ContentControl><local:Planet /></ContentControl>
         <Viewport3D><local:Marker x:Name="marker" Size="2.5" Center="1,2,3" Label="a" /></Viewport3D>
       </StackPanel>`,
    );
    expect(textsIn(scene.root)).toEqual(['42', 'Mars']);
    expect(scene.root.marker).toMatchObject({ size: 2.5, center: new v.Point3D(1, 2, 3), shout: 'A' });
    expect(reasons(scene)).toEqual([]);
  });

  test('a user control has its own XAML, names and handlers, in markup and when made in code', async () => {
    class Badge extends v.declareClass('Badge', v.UserControl, { caption: v.property(v.string, 'none') }) {
      constructor() {
        super();
        this.initializeComponent();
      }
      clicked() {
        this.caption += '!';
      }
    }
    class Lost extends v.UserControl {
      constructor() {
        super();
        this.initializeComponent();
      }
    }
    const { path } = workspace({
      'MainWindow.xaml': windowXaml(
        `<StackPanel x:Name="panel" xmlns:c="clr-namespace:Demo.Controls"><c:Badge x:Name="button" Caption="one" /></StackPanel>`,
      ),
      'Controls/Badge.xaml': `<UserControl x:Class="Demo.Controls.Badge" x:Name="self" ${NAMESPACES}>
        <Button x:Name="button" Click="clicked" Content="{Binding Caption, ElementName=self}" /></UserControl>`,
    });
    const { root } = await load(path('MainWindow.xaml'), { code: { MainWindow: Plain, Badge, Lost } });
    root.panel.children.add(new Badge());
    root.button.button.click();
    root.layOut([200, 100]);
    expect(textsIn(root)).toEqual(['one!', 'none']);
    expect(() => new Lost()).toThrow(/Put Lost.xaml beside/);
  });
});

describe('properties', () => {
  test('changed and coerce callbacks see code, bindings and animations', () => {
    const changes = [];
    class Dial extends v.declareClass('Dial', v.ModelVisual3D, {
      most: v.property(v.double, 10, { changed: (dial) => dial.coerceValue('level') }),
      level: v.property(v.double, 0, {
        coerce: (dial, value) => Math.min(value, dial.most),
        changed: (_, { oldValue, newValue }) => changes.push([oldValue, newValue]),
      }),
    }) {}
    const dial = new Dial();
    dial.level = 0;
    dial.level = 15;
    dial.most = 20;
    dial.setBinding('level', new v.Binding({ source: { level: 3 }, path: 'Level' }));
    dial.beginAnimation('level', new v.DoubleAnimation({ to: 43, duration: 1 }));
    v.clockOf(dial).seek(0.5);
    expect(changes).toEqual([
      [0, 10],
      [10, 15],
      [15, 3],
      [3, 20],
    ]);
  });

  test('a typed array is kept without a copy, read from XAML, and bound', async () => {
    class Field extends v.declareClass('Field', v.Border, { heights: v.property(Float32Array, []) }) {}
    const heights = Float32Array.of(4, 5);
    const { root } = await application(
      { MainWindow: Plain, Field },
      '<Grid><local:Field x:Name="a" Heights="1 2.5" /><local:Field x:Name="b" Heights="{Binding Heights}" /></Grid>',
      '',
      { data: { heights } },
    );
    expect(root.a.heights).toEqual(Float32Array.of(1, 2.5));
    expect(root.b.heights).toBe(heights);
    expect(() => (root.a.heights = ['x'])).toThrow(/not a Float32Array/);
  });

  test.each([
    ['ModelVisual3D', 'content'],
    ['ModelVisual3D', 'visual3DModel'],
    ['ModelUIElement3D', 'model'],
    ['UIElement3D', 'visual3DModel'],
  ])('onUpdateModel of a %s may set %s, and runs again only after a change', (base, member) => {
    let runs = 0;
    class Bar extends v.declareClass('Bar', v[base], { size: v.property(v.double, 1) }) {
      onUpdateModel() {
        runs++;
        this[member] = new v.GeometryModel3D(
          new v.MeshGeometry3D({ positions: [0, 0, 0, this.size, 0, 0, 0, 1, 0] }),
        );
      }
    }
    const bar = new Bar();
    expect(bar.contentBounds.sizeX).toBe(1);
    bar.size = 3;
    expect(bar.descendantBounds.sizeX).toBe(3);
    bar.transform = new v.TranslateTransform3D(1, 0, 0);
    expect([bar.contentBounds.sizeX, runs]).toEqual([3, 2]);
  });
});
