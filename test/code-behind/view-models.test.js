import { expect, test } from 'vitest';
import * as v from 'viewport3d';
import { reasons, textsIn } from '../support/markup.js';
import { application } from './support.js';

class MainWindow extends v.Window {}
const showing = (data, content) =>
  application({ MainWindow }, `<StackPanel>${content}</StackPanel>`, '', { data });

class Circle extends v.ObservableObject {
  #radius = 1;
  nameReads = 0;
  get radius() {
    return this.#radius;
  }
  set radius(value) {
    this.#radius = Math.round(value);
    this.raisePropertyChanged('Radius');
    this.raisePropertyChanged('diameter');
  }
  get diameter() {
    return 2 * this.#radius;
  }
  get name() {
    this.nameReads++;
    return 'circle';
  }
}

test('bindings read getters, write setters, and read again only what has been announced', async () => {
  const circle = new (class extends Circle {})();
  const { root } = await showing(
    circle,
    '<Slider x:Name="slider" Value="{Binding Radius}" /><TextBlock Text="{Binding Diameter}" /><TextBlock Text="{Binding Name}" />',
  );
  const reads = circle.nameReads;
  root.slider.value = 3.2;
  expect([circle.radius, textsIn(root), circle.nameReads]).toEqual([3, ['6', 'circle'], reads]);
  circle.radius = 5;
  expect(root.slider.value).toBe(5);
  circle.raisePropertyChanged('');
  expect(circle.nameReads).toBe(reads + 1);
});

test('a window can be its own view model', async () => {
  class MainWindow extends v.Window {
    propertyChanged = new v.EventSource();
    count = 1;
    get double() {
      return 2 * this.count;
    }
    constructor() {
      super();
      this.initializeComponent();
      this.dataContext = this;
    }
  }
  const paths = ['Count', 'Double', 'Title', 'Extras', 'VisualChildren', 'Dispatcher'];
  const content = `<StackPanel>${paths.map((path) => `<TextBlock Text="{Binding ${path}}" />`).join('')}</StackPanel>`;
  const scene = await application({ MainWindow }, content, 'Title="T"');
  scene.root.count = 4;
  scene.root.propertyChanged.raise(scene.root, {});
  expect(textsIn(scene.root).filter(Boolean)).toEqual(['4', '8', 'T']);
  expect(reasons(scene)).toHaveLength(3);
});

test.each([
  '__proto__',
  'Constructor',
  'ToString',
  'Method',
  'Callback',
  'PropertyChanged.Subscriptions',
  'Bytes.Buffer',
])('a binding cannot reach %s', async (path) => {
  class Model extends v.ObservableObject {
    bytes = new Uint8Array(1);
    method() {}
    get callback() {
      return () => 1;
    }
  }
  const scene = await showing(new Model(), `<Border x:Name="target" Tag="{Binding ${path}}" />`);
  expect([scene.root.target.tag, reasons(scene).length]).toEqual([null, 1]);
});

test('lists, counts and converted copies follow an ObservableCollection', async () => {
  const numbers = new v.ObservableCollection([1, 2]);
  const events = [];
  numbers.collectionChanged.add((_, e) => events.push([e.action, ...e.oldItems, ...e.newItems]));
  const { root } = await showing(
    { numbers },
    `<ItemsControl ItemsSource="{Binding Numbers}" /><TextBlock Text="{Binding Numbers.Count}" />
     <Slider x:Name="slider" Ticks="{Binding Numbers}" />`,
  );
  numbers.add(3);
  numbers.set(0, 4);
  numbers.move(2, 0);
  numbers.remove(2);
  root.layOut([200, 100]);
  expect([textsIn(root), [...root.slider.ticks]]).toEqual([
    ['3', '4', '2'],
    [3, 4],
  ]);
  numbers.clear();
  expect(events).toEqual([['Add', 3], ['Replace', 1, 4], ['Move', 3, 3], ['Remove', 2], ['Reset']]);
});

test('a button runs its command, and is disabled while the command cannot execute', async () => {
  let left = 2;
  const take = new v.DelegateCommand(
    (count) => (left -= count),
    (count) => left >= count,
  );
  const database = { execute: () => expect.unreachable() };
  const { root } = await showing(
    { take, database },
    `<Button x:Name="take" Command="{Binding Take}" CommandParameter="1" /><Button x:Name="other" Command="{Binding Database}" />`,
  );
  for (let i = 0; i < 3; i++) root.take.click();
  root.other.click();
  expect([left, root.take.isEnabled]).toEqual([0, false]);
  left = 1;
  take.raiseCanExecuteChanged();
  expect(root.take.isEnabled).toBe(true);
});
