import {
  AxisAngleRotation3D,
  declareClass,
  double,
  ModelVisual3D,
  PerspectiveCamera,
  property,
  Scene,
  Viewport3D,
} from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { slidingScene, squareScene } from '../support/workspace.js';
import { dictionary, faultIn, grid, PREFIXES, read, reasons, withResources } from './support.js';

describe('a scene', () => {
  test('finds a name, checks its class, and suggests the nearest', async () => {
    const scene = await read(squareScene());
    expect(scene.findName('camera').width).toBe(4);
    expect(() => scene.findName('camera', AxisAngleRotation3D)).toThrow(
      '"camera" is an OrthographicCamera, not an AxisAngleRotation3D',
    );
    expect(() => scene.findName('camra')).toThrow('Did you mean camera?');
  });

  test('sets a property by its path, from text or a value', async () => {
    const scene = await read(squareScene());
    scene.set('square.Material.Brush', 'Red');
    scene.set('camera.position', [1, 2, 3]);
    expect(`${scene.findName('square').material.brush.color} ${scene.findName('camera').position}`).toBe(
      '#FFFF0000 1,2,3',
    );
    expect(() => scene.set('camera.Widht', 1)).toThrow(/cannot set camera.Widht.*Did you mean Width\?/s);
    expect(() => scene.set('camera', 1)).toThrow('Name.Property');
  });

  test('applies settings before its storyboards start', async () => {
    const scene = await read(slidingScene, { set: { 'shift.OffsetX': '-1' } });
    scene.seek(0.25);
    expect([scene.time, scene.findName('shift').offsetX]).toEqual([0.25, -0.5]);
  });

  test('loads an image that a setting names', async () => {
    const text = squareScene({ brush: '<ImageBrush x:Name="paint" />' });
    const scene = await read(text, { set: { 'paint.ImageSource': 'a.png' }, files: { '/views/a.png': 3 } });
    expect(scene.findName('paint').imageSource.pixelWidth).toBe(3);
  });

  test('binds to its data, and to new data', async () => {
    const scene = await read(grid('<Border Name="b" Width="{Binding size}" />'), { data: { size: 3 } });
    expect(scene.findName('b').width).toBe(3);
    scene.data = { size: 4 };
    expect(scene.findName('b').width).toBe(4);
  });

  test('can be made around a tree built in code', () => {
    const scene = new Scene(new Viewport3D({ camera: new PerspectiveCamera({ name: 'eye' }) }));
    scene.set('eye.FieldOfView', '60');
    expect(scene.root.camera.fieldOfView).toBe(60);
  });

  test.each([
    ['<Model3DGroup />', 'Model3DGroup'],
    [dictionary(''), 'ResourceDictionary'],
    [`<Application ${PREFIXES} />`, 'ResourceDictionary'],
  ])('may be the fragment %s', async (text, typeName) => {
    expect((await read(text)).root.typeName).toBe(typeName);
  });
});

describe("an application's own classes", () => {
  class Gauge extends declareClass('Gauge', ModelVisual3D, { level: property(double, 0) }) {}
  class Times {
    factor = 1;
    convert(value) {
      return value * this.factor;
    }
  }
  const types = { 'clr-namespace:App;assembly=App': { Gauge, Times, Defaults: { level: 5 } } };

  test('are made, set and bound like any other', async () => {
    const gauge =
      '<local:Gauge x:Name="g" Level="{Binding Source={x:Static local:Defaults.Level}, Converter={StaticResource times}}"><ModelVisual3D /></local:Gauge>';
    const scene = await read(
      withResources('<local:Times x:Key="times" Factor="3" />', `<Viewport3D>${gauge}</Viewport3D>`),
      { types },
    );
    expect([scene.findName('g', Gauge).level, scene.findName('g').children.count]).toEqual([15, 1]);
  });

  test.each(['Convert', 'Constructor', 'Factr'])('have no field %s for XAML to set', async (name) => {
    const { reason } = await faultIn(withResources(`<local:Times x:Key="a" ${name}="1" />`), { types });
    expect(reason).toBe(`Times has no property ${name}`);
  });

  test('serve only the reading that they are given to', async () => {
    const text = withResources('<local:Times x:Key="a" />');
    await read(text, { types });
    expect((await faultIn(text)).reason).toBe('the type local:Times is unknown');
  });

  test('are not needed by a style that is only meant for them', async () => {
    const scene = await read(
      withResources('<Style TargetType="local:Dial"><Setter Property="Needle" Value="1" /></Style>'),
    );
    expect(reasons(scene)).toEqual(['the type local:Dial is unknown, so nothing is of that type']);
  });
});

describe('a lenient reading', () => {
  const lenient = { lenient: true };

  test('names each thing that it leaves out, once', async () => {
    const scene = await read(
      withResources(
        '<local:Paint x:Key="own" /><ImageBrush x:Key="photo" ImageSource="gone.png" />',
        `<Border Name="b" Width="3" Background="{StaticResource own}" Height="{StaticResource absent}" local:Snap.To="1" local:Snap.By="2" />`,
      ),
      lenient,
    );
    expect([scene.findName('b').width, scene.findName('b').background]).toEqual([3, null]);
    expect(reasons(scene).map((reason) => /local:\w+|"[^"]+"/.exec(reason)[0])).toEqual([
      'local:Paint',
      '"absent"',
      'local:Snap',
      '"gone.png"',
    ]);
  });

  test('keeps what it knows inside an unknown element', async () => {
    const scene = await read(
      `<local:Shell ${PREFIXES} Theme="Dark"><local:Trackball><local:View>
        <local:View.Camera><PerspectiveCamera x:Name="eye" /></local:View.Camera>
        <local:Robot Arms="2"><ModelVisual3D x:Name="arm" /></local:Robot>
      </local:View></local:Trackball></local:Shell>`,
      lenient,
    );
    const viewport = scene.root.children.get(0).children.get(0);
    expect(viewport).toBeInstanceOf(Viewport3D);
    expect(viewport.camera).toBe(scene.findName('eye'));
    expect(scene.findName('arm').parent.parent).toBe(viewport);
  });

  test('leaves out a storyboard whose target is gone', async () => {
    const scene = await read(slidingScene.replace('TargetName="shift"', 'TargetName="gone"'), lenient);
    expect(reasons(scene)).toEqual([expect.stringContaining('"gone"')]);
  });

  test('plays the rest of a storyboard that also aims at an unknown element', async () => {
    const text = slidingScene
      .replace(
        '<Storyboard>',
        '<Storyboard><DoubleAnimation Storyboard.TargetName="own" Storyboard.TargetProperty="A" To="1" />',
      )
      .replace('<ModelVisual3D>', '<Viewport3D.Tag><Own x:Name="own" /></Viewport3D.Tag><ModelVisual3D>');
    const scene = await read(text, lenient);
    scene.seek(0.5);
    expect(scene.findName('shift').offsetX).toBe(0.5);
    expect(() => scene.findName('own')).toThrow('was left out');
  });

  test('still refuses a wrong value', async () => {
    expect((await faultIn(grid('<Border Width="wide" />'), lenient)).at).toMatch(/^wide/);
  });
});
