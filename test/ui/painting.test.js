import { execFileSync } from 'node:child_process';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/scenes.js';
import { pictureOf, sceneOf, viewportXaml } from './support.js';

const [WHITE, RED, BLUE] = [
  [255, 255, 255, 255],
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const DIFFUSE = '<DiffuseMaterial Brush="Red" />';
const GLOW = '<EmissiveMaterial Brush="Red" />';

describe('2D and 3D', () => {
  test('lie over each other by ZIndex and then in order', async () => {
    const picture = await pictureOf(`<Grid>
      <Ellipse Width="8" Height="8" Fill="Blue" Panel.ZIndex="1" /><Rectangle Fill="Lime" />${viewportXaml(DIFFUSE)}
    </Grid>`);
    expect([pixelAt(picture), pixelAt(picture, 12, 12), pixelAt(picture, 2, 2)]).toEqual([
      BLUE,
      RED,
      [0, 255, 0, 255],
    ]);
  });

  test('spill beyond a viewport only without ClipToBounds', async () => {
    const corner = async (clips) =>
      pixelAt(await pictureOf(viewportXaml(DIFFUSE, `Margin="15" ClipToBounds="${clips}"`, 99)), 1, 1);
    expect([await corner(true), await corner(false)]).toEqual([WHITE, RED]);
  });

  test('fade after additive light has saturated', async () => {
    const picture = await pictureOf(`<Grid Opacity="0.5">${viewportXaml(GLOW)}</Grid>`, {
      background: '#800000',
    });
    expect(pixelAt(picture)).toEqual([192, 0, 0, 255]);
  });

  test('keep glow on a clear background, through a layer', async () => {
    const picture = await pictureOf(`<Grid Opacity="0.5">${viewportXaml(GLOW)}</Grid>`, {
      background: 'transparent',
    });
    expect([pixelAt(picture), pixelAt(picture, 0, 0)]).toEqual([
      [255, 0, 0, 128],
      [0, 0, 0, 0],
    ]);
  });

  test('are cut by a clip of any shape, and by a turned viewport’s own sides', async () => {
    const clipped = await pictureOf(viewportXaml(DIFFUSE, 'Clip="M 0,0 L 40,0 0,40 Z"', 99));
    expect([pixelAt(clipped, 5, 5), pixelAt(clipped, 30, 30)]).toEqual([RED, WHITE]);
    const turn = 'RenderTransformOrigin="0.5,0.5" RenderTransform="0.7,0.7,-0.7,0.7,0,0"';
    const turned = await pictureOf(viewportXaml(DIFFUSE, `Margin="10" ${turn}`, 99));
    expect([pixelAt(turned, 20, 8), pixelAt(turned, 11, 11)]).toEqual([RED, WHITE]);
  });

  test('take an opacity mask across what the viewport’s meshes cover', async () => {
    const picture = await pictureOf(`<Grid>
      <Grid.OpacityMask><LinearGradientBrush EndPoint="1,0">
        <GradientStop Color="Black" /><GradientStop Color="Transparent" Offset="1" />
      </LinearGradientBrush></Grid.OpacityMask>${viewportXaml(DIFFUSE)}
    </Grid>`);
    // The square spans pixels 10 to 30.
    expect(Math.abs(pixelAt(picture, 14, 20)[1] - (255 * 4.5) / 20)).toBeLessThan(3);
  });
});

describe('an edge between pixels', () => {
  test.each([
    ['a background', '<Grid Margin="4.25" Background="Red" />'],
    ['a border', '<Border Margin="4.25" BorderBrush="Red" BorderThickness="3" />'],
    ['a clip', '<Grid Margin="4.25" ClipToBounds="True"><Grid Margin="-9" Background="Red" /></Grid>'],
    ['a viewport', viewportXaml(DIFFUSE, 'Margin="4.25"', 99)],
  ])('of %s is smoothed, unless the picture is aliased', async (_, xaml) => {
    expect(pixelAt(await pictureOf(xaml), 4, 20)).toEqual([255, 64, 64, 255]);
    expect(pixelAt(await pictureOf(xaml, { aliased: true }), 4, 20)).toEqual(RED);
  });

  test('moves to the nearest one with SnapsToDevicePixels', async () => {
    const picture = await pictureOf('<Rectangle Margin="3.51" Stroke="Red" SnapsToDevicePixels="True" />');
    expect([3, 4, 5].map((x) => pixelAt(picture, x, 20))).toEqual([WHITE, RED, WHITE]);
  });
});

describe('a later picture', () => {
  const XAML = `<Grid Name="root" TextElement.Foreground="Blue">
    ${viewportXaml(DIFFUSE)}<Ellipse Name="dot" Width="8" Height="8" Fill="Blue" /><TextBlock Text="Hi" />
  </Grid>`;

  test.each([
    ['the camera', (scene) => (scene.findName('camera').width = 8)],
    ['a property', (scene) => (scene.findName('dot').fill = 'Lime')],
    ['a brush', (scene) => (scene.findName('dot').fill.opacity = 0.5)],
    ['the children', (scene) => scene.root.children.removeAt(1)],
    [
      'an inherited value',
      (scene) => scene.root.setValue(scene.root.children.get(2).propertyNamed('foreground'), 'Red'),
    ],
  ])('shows a change to %s, which does not reach an earlier one', async (_, change) => {
    const [scene, fresh] = [await sceneOf(XAML), await sceneOf(XAML)];
    const draw = async (drawn) => (await render(drawn, { size: '40x40' })).data;
    const before = await draw(scene);
    const pending = draw(scene);
    change(scene);
    change(fresh);
    const after = await draw(scene);
    expect(await pending).toEqual(before);
    expect(after).not.toEqual(before);
    expect(after).toEqual(await draw(fresh));
  });
});

test('a canvas is loaded only for what needs one', () => {
  const loadsCanvas = (child) => {
    const script = `
      import { Border, Ellipse, Viewport3D } from 'viewport3d';
      import { render } from 'viewport3d/node';
      await render(new Border({ background: 'Gray', borderBrush: 'Red', borderThickness: 1.5, opacity: 0.5, child: ${child} }));
      console.log(process.report.getReport().sharedObjects.some((file) => file.includes('skia')));`;
    return execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }).trim();
  };
  expect([loadsCanvas('new Viewport3D()'), loadsCanvas("new Ellipse({ fill: 'Red' })")]).toEqual([
    'false',
    'true',
  ]);
});

test('shapes and images stretch as in WPF', async () => {
  const triangle = await pictureOf('<Polygon Points="5,5 6,5 5,6" Fill="Red" Stretch="Fill" />');
  expect([pixelAt(triangle, 2, 34), pixelAt(triangle, 30, 30)]).toEqual([RED, WHITE]);
  const image = await pictureOf(`<Image><Image.Source><DrawingImage><DrawingImage.Drawing>
    <GeometryDrawing Brush="Blue" Geometry="M 0,0 H 2 V 1 H 0" />
  </DrawingImage.Drawing></DrawingImage></Image.Source></Image>`);
  expect([9, 10, 29, 30].map((y) => pixelAt(image, 0, y))).toEqual([WHITE, BLUE, BLUE, WHITE]);
});

test('a picture 4 pixels high draws a shape as a higher picture does', async () => {
  const xaml = '<Canvas><Ellipse Width="30" Height="3.5" Fill="Red" Stroke="Blue" /></Canvas>';
  const [low, high] = [await pictureOf(xaml, { size: '40x4' }), await pictureOf(xaml, { size: '40x40' })];
  expect(low.data.some((level) => level < 128)).toBe(true);
  expect(low.data).toEqual(high.data.subarray(0, low.data.length));
});
