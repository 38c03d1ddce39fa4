import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  DispatcherTimer,
  FormattedText,
  Keyboard,
  MeshBuilder,
  MeshElement3D,
  ModelVisual3D,
  Point,
  SceneInput,
  Task,
  TimeSpan,
  Typeface,
  UIElement3D,
  Vector,
  Visual3DHelper,
  Window,
} from 'viewport3d';
import { load, render } from 'viewport3d/node';
import { application, windowXaml } from './support.js';

class MainWindow extends Window {}
const HELIX = 'xmlns:h="clr-namespace:HelixToolkit.Wpf"';

test('XAML creates direct subclasses of abstract classes, but not those classes', async () => {
  class Knob extends UIElement3D {}
  class Plate extends MeshElement3D {
    tessellate() {
      return new MeshBuilder().addBox([0, 0, 0], 3, 1, 1).toMesh();
    }
  }
  const { root } = await application(
    { MainWindow, Knob, Plate },
    '<Viewport3D><local:Knob x:Name="knob"/><local:Plate x:Name="plate"/></Viewport3D>',
  );
  expect(root.knob).toBeInstanceOf(Knob);
  expect(root.plate.model.bounds.sizeX).toBe(3);
  await expect(
    application({ MainWindow, UIElement3D }, '<Viewport3D><UIElement3D/></Viewport3D>'),
  ).rejects.toThrow('cannot be created');
});

test("an application adds classes to Helix's namespace and to a vendor's, and replaces none", async () => {
  class Extra extends ModelVisual3D {}
  class BoxVisual3D extends ModelVisual3D {}
  const { root } = await application(
    { MainWindow, Extra, BoxVisual3D },
    '<Viewport3D><h:Extra/><v:Extra/><h:BoxVisual3D/></Viewport3D>',
    `${HELIX} xmlns:v="urn:vendor"`,
  );
  expect([...root.content.children].map((child) => child instanceof Extra)).toEqual([true, true, false]);
  expect(root.content.children.get(2)).toBeInstanceOf(MeshElement3D);
});

test("a constructor can measure a model that the XAML names from the project's folder", async () => {
  const root = mkdtempSync(join(tmpdir(), 'ported-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'Views'));
  writeFileSync(join(root, 'Views/part.obj'), 'v 0 0 0\nv 7 0 0\nv 0 1 0\nf 1 2 3\n');
  const file = join(root, 'Views/MainWindow.xaml');
  writeFileSync(
    file,
    windowXaml(
      '<Viewport3D><h:FileModelVisual3D x:Name="part" Source="Views/part.obj"/></Viewport3D>',
      HELIX,
    ),
  );
  class Measuring extends Window {
    constructor() {
      super();
      this.initializeComponent();
      this.span = Visual3DHelper.findBounds(this.part, this.part.transform).sizeX;
    }
  }
  expect((await load(file, { root, code: { MainWindow: Measuring } })).root.span).toBe(7);
});

test('a visual hears of each change of its parent', async () => {
  const parents = [];
  class Follower extends ModelVisual3D {
    onVisualParentChanged(oldParent) {
      parents.push(oldParent);
    }
  }
  const { root } = await application({ MainWindow, Follower }, '<Viewport3D><local:Follower/></Viewport3D>');
  root.dataContext = {};
  root.content.children.clear();
  expect(parents.map((parent) => parent?.typeName ?? null)).toEqual([null, 'Viewport3D']);
});

test("an element that Loaded focuses gets the first key, under WPF's name", async () => {
  const keys = [];
  class Focusing extends Window {
    start() {
      this.area.focus();
    }
    pressed(sender, e) {
      keys.push([e.wpfKey, Keyboard.isKeyDown(e.wpfKey)]);
    }
  }
  const scene = await application(
    { MainWindow: Focusing },
    '<Grid x:Name="area" Focusable="True" KeyDown="pressed"/>',
    'Loaded="start"',
  );
  const input = new SceneInput(scene, { size: [200, 100] });
  for (const key of ['a', '2', ' ', 'ArrowLeft', '+', 'Escape']) input.keyDown({ key });
  expect(keys).toEqual(['A', 'D2', 'Space', 'Left', 'Add', 'Escape'].map((name) => [name, true]));
});

test('close raises Closed unless Closing is cancelled', async () => {
  class Asking extends Window {
    isDirty = true;
    closings = 0;
    ask(sender, e) {
      e.cancel = this.isDirty;
    }
    count() {
      this.closings++;
    }
  }
  const { root } = await application({ MainWindow: Asking }, '', 'Closing="ask" Closed="count"');
  root.close();
  expect(root.closings).toBe(0);
  root.isDirty = false;
  root.close();
  expect(root.closings).toBe(1);
});

test('a timer takes a TimeSpan, and a visual queues an action with a priority', async () => {
  const scene = await application({ MainWindow });
  expect(new DispatcherTimer({ interval: TimeSpan.fromMilliseconds(250) }).interval).toBe(0.25);
  const calls = [];
  new ModelVisual3D().dispatcher.beginInvoke('Send', () => calls.push('first'));
  scene.root.dispatcher.beginInvoke(() => calls.push('second'), 'Background');
  scene.clock.seek(0.1);
  expect(calls).toEqual(['first', 'second']);
});

test('a Vector has the arithmetic of WPF', () => {
  const vector = new Vector(3, 4);
  expect(vector.normalize().toArray()).toEqual([0.6, 0.8]);
  expect(vector.subtract([1, 1]).lengthSquared).toBe(13);
  expect(Vector.angleBetween(new Vector(0, 2), new Vector(5, 0))).toBe(-90);
});

test('FormattedText stands its outlines on the baseline, and centres them on the origin', () => {
  const text = new FormattedText('HH', null, 'LeftToRight', new Typeface('Arial'), 100, 'Black');
  // In Arial an H advances 1479 of 2048 units, and is about 0.7 em tall.
  expect(text.width).toBeCloseTo((200 * 1479) / 2048, 1);
  text.textAlignment = 'Center';
  const { x, y, width, height } = text.buildGeometry(new Point(10, 20)).bounds;
  expect(x + width / 2).toBeCloseTo(10, 0);
  expect(y + height).toBeCloseTo(20 + text.baseline, 1);
  expect(height / 100).toBeCloseTo(0.7, 1);
  expect(new FormattedText('H', null, 'LeftToRight', new Typeface('No Such Font'), 10).width).toBeGreaterThan(
    0,
  );
});

test('Task.delay continues at its own scene time, however far the picture is', async () => {
  class Stepping extends Window {
    times = [];
    async start() {
      for (;;) {
        await Task.delay(250);
        this.times.push(this.dispatcher.time);
        if (this.times.length === 5) throw new Error('the fifth step');
      }
    }
  }
  const scene = await application({ MainWindow: Stepping }, '', 'Loaded="start"');
  await render(scene, { time: 0.8 });
  expect(scene.root.times).toEqual([0.25, 0.5, 0.75]);
  await expect(render(scene, { time: 2 })).rejects.toThrow('the fifth step');
});
