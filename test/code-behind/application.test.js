// What an application has around its window: App.xaml, input that its classes handle, and the skeleton of its class.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as v from 'viewport3d';
import { load } from 'viewport3d/node';
import { reasons } from '../support/markup.js';
import { workspace } from '../support/workspace.js';
import { application, NAMESPACES, windowXaml } from './support.js';

const APP = `<Application x:Class="Demo.App" ${NAMESPACES} StartupUri="MainWindow.xaml"><Application.Resources>
  <Style TargetType="Button" BasedOn="{StaticResource {x:Type Button}}">
    <Setter Property="Width" Value="70" /><Setter Property="Tag" Value="{StaticResource absent}" />
  </Style>
  <Style TargetType="{x:Type Window}"><Setter Property="Title" Value="styled" /></Style>
  <Style TargetType="local:Gauge" />
  <DataTemplate DataType="{x:Type sys:String}"><Border x:Name="fromTemplate" Height="7" /></DataTemplate>
  <sys:Double x:Key="gap">3</sys:Double>
</Application.Resources></Application>`;

test("App.xaml's styles and templates without a key apply to a window, as in WPF", async () => {
  const content =
    '<StackPanel><Button x:Name="button" /><ContentControl x:Name="text" Content="a" /></StackPanel>';
  const { path } = workspace({
    'App.xaml': APP,
    'MainWindow.xaml': windowXaml(content),
    'loose.xaml': `<Button ${NAMESPACES} />`,
  });
  class MainWindow extends v.Window {}
  for (const code of [undefined, { MainWindow }]) {
    const scene = await load(path('MainWindow.xaml'), { code });
    scene.root.layOut([200, 100]);
    expect([scene.findName('button').width, scene.findName('text').actualHeight]).toEqual([70, 7]);
    expect([scene.root.title, scene.root.findResource('gap')]).toEqual([null, 3]);
    expect(reasons(scene)).toEqual([expect.stringContaining('"absent" is not defined')]);
  }
  expect((await load(path('loose.xaml'))).root.width).toBeNaN();
});

test('input calls overrides such as onMouseDown, which can ask Keyboard and Mouse', async () => {
  const seen = [];
  class MainWindow extends v.Window {
    onMouseDown(e) {
      seen.push([v.Keyboard.isKeyDown('LeftShift'), v.Keyboard.isKeyDown('Up'), v.Keyboard.modifiers]);
      seen.push([v.Mouse.leftButton, v.Mouse.getPosition(this).x, e.clickCount]);
    }
    onKeyDown(sender, e) {
      seen.push(e.key);
    }
  }
  const input = new v.SceneInput(await application({ MainWindow }, '', 'KeyDown="OnKeyDown"'));
  input.keyDown({ key: 'ArrowUp' });
  input.click([30, 40], { shiftKey: true });
  expect(seen).toEqual(['ArrowUp', [true, true, 'Shift'], ['Pressed', 30, 1]]);
});

test("a method that would replace one of the library's is refused by name", async () => {
  class MainWindow extends v.Window {
    release() {}
  }
  await expect(application({ MainWindow })).rejects.toThrow('MainWindow.release replaces');
});

test('fields with everyday names do not disturb the window', async () => {
  class MainWindow extends v.Window {
    values = [1, 2];
    cells = [[0]];
  }
  const { root } = await application({ MainWindow }, '<Border x:Name="box" />', 'Title="T"');
  expect([root.values, root.cells, root.title, root.box.actualWidth]).toEqual([[1, 2], [[0]], 'T', 200]);
});

test('the skeleton has a typed field for each name and a method for each handler, and is never overwritten', async () => {
  const { run, path } = workspace({
    'MainWindow.xaml': windowXaml(
      `<StackPanel xmlns:h="http://helix-toolkit.org/wpf" KeyDown="keys">
         <TextBlock x:Name="title" /><Button Click="save" /><CheckBox Click="save" Tag="save" />
         <Button><Button.Template><ControlTemplate><Border x:Name="part" MouseDown="press" /></ControlTemplate></Button.Template></Button>
         <h:HelixViewport3D x:Name="view"><local:Gear x:Name="gear" /></h:HelixViewport3D>
       </StackPanel>`,
      'Loaded="Window_Loaded"',
    ),
  });
  expect((await run('skeleton MainWindow.xaml')).status).toBe(0);
  const skeleton = readFileSync(path('MainWindow.ts'), 'utf8');
  expect(skeleton.split('\n').filter((line) => /declare|sender|class|needs/.test(line))).toEqual([
    '// The XAML also needs this module to export: local:Gear.',
    'export class MainWindow extends Window {',
    '  declare title_: TextBlock;',
    '  declare view: HelixViewport3D;',
    '  declare gear: DependencyObject; // local:Gear',
    '  Window_Loaded(sender: Window, e: RoutedEventArgs): void {}',
    '  keys(sender: StackPanel, e: KeyEventArgs): void {}',
    '  save(sender: Button | CheckBox, e: RoutedEventArgs): void {}',
    '  press(sender: Border, e: MouseButtonEventArgs): void {}',
  ]);
  expect((await run('render MainWindow.xaml --code MainWindow.ts --lenient')).status).toBe(0);
  expect(await run('skeleton MainWindow.xaml')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exists'),
  });
});

test('events carry what C# handlers read, and an element can capture the mouse', async () => {
  const seen = [];
  class MainWindow extends v.Window {
    sized(sender, e) {
      seen.push([e.previousSize.width, e.newSize.width]);
    }
    slid(sender, e) {
      seen.push([e.oldValue, e.newValue]);
    }
    chose(sender, e) {
      seen.push([e.removedItems, e.addedItems]);
    }
    pressed(sender, e) {
      seen.push([
        e.changedButton,
        e.leftButton,
        e.rightButton,
        sender.captureMouse(),
        sender.isMouseCaptured,
      ]);
      sender.releaseMouseCapture();
      seen.push(sender.isMouseCaptured);
    }
  }
  const scene = await application(
    { MainWindow },
    `<StackPanel><Border Height="20" Background="Red" MouseDown="pressed" SizeChanged="sized" />
       <Slider x:Name="slider" ValueChanged="slid" />
       <ListBox x:Name="list" SelectionChanged="chose"><sys:String>a</sys:String></ListBox></StackPanel>`,
  );
  scene.root.slider.value = 2;
  scene.root.list.selectedIndex = 0;
  new v.SceneInput(scene, { size: '300x100' }).click([5, 5]);
  expect(seen).toEqual([
    [0, 200],
    [0, 2],
    [[], ['a']],
    [200, 300],
    ['Left', 'Pressed', 'Released', true, true],
    false,
  ]);
});
