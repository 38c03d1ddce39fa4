import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';

const NAMESPACES = `xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
  xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"`;
const HOST = '<DiffuseMaterial Viewport2DVisual3D.IsVisualHostMaterial="True" />';

/** The element fills the view, but only through this camera. */
const hosting = (element, material = HOST) => `
  <Viewport3D>
    <Viewport3D.Camera><OrthographicCamera Position="0,0,5" /></Viewport3D.Camera>
    <ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>
    <Viewport2DVisual3D>
      <Viewport2DVisual3D.Geometry>
        <MeshGeometry3D Positions="-1,-1,0 1,-1,0 1,1,0 -1,1,0" TriangleIndices="0 1 2 0 2 3"
          TextureCoordinates="0,1 1,1 1,0 0,0" />
      </Viewport2DVisual3D.Geometry>
      <Viewport2DVisual3D.Material>${material}</Viewport2DVisual3D.Material>
      ${element}
    </Viewport2DVisual3D>
  </Viewport3D>`;
const page = (content, attributes = '') =>
  parse(`<Page ${NAMESPACES} x:Name="page" ${attributes}>${content}</Page>`);
const colorOf = async (scene, x = 50, y = 50) =>
  pixelAt(await render(scene, { width: 100, height: 100 }), x, y).slice(0, 3);

test('a viewport in a template keeps its camera and shows its element', async () => {
  const template = `<ControlTemplate>${hosting('<Border Width="1" Height="1" Background="Red" />')}</ControlTemplate>`;
  expect(
    await colorOf(await page(`<Control><Control.Template>${template}</Control.Template></Control>`)),
  ).toEqual([255, 0, 0]);
});

test('a hosted element that snaps to pixels still spans the mesh exactly', async () => {
  const border =
    '<Border Width="10.4" Height="10" BorderThickness="1" BorderBrush="Red" SnapsToDevicePixels="True" />';
  const scene = await page(hosting(border));
  expect([await colorOf(scene, 88), await colorOf(scene, 92)]).toEqual([
    [255, 255, 255],
    [255, 0, 0],
  ]);
});

test('hosted text follows the foreground that it inherits', async () => {
  const scene = await page(hosting('<TextBlock Text="I" FontWeight="Bold" />'), 'Foreground="Red"');
  expect(await colorOf(scene)).toEqual([255, 0, 0]);
  scene.findName('page').foreground = 'Blue';
  expect(await colorOf(scene)).toEqual([0, 0, 255]);
  scene.findName('page').foreground.color = 'Lime';
  expect(await colorOf(scene)).toEqual([0, 255, 0]);
});

test('a second host material is refused at its line', async () => {
  const group = `<MaterialGroup>${HOST}\n${HOST}</MaterialGroup>`;
  await expect(page(hosting('', group))).rejects.toThrow(/:12:1: only one material/);
});

test('a wrong path is refused at its column', async () => {
  await expect(page('\n<Path Data="M0,0 L1,x" />')).rejects.toThrow(
    /:3:21: the path has "x" where it needs a number/,
  );
});

test('a BitmapCacheBrush shows its target', async () => {
  const target =
    '<BitmapCacheBrush.Target><Border Width="1" Height="1" Background="Red" /></BitmapCacheBrush.Target>';
  const scene = await page(
    `<Page.Background><BitmapCacheBrush>${target}</BitmapCacheBrush></Page.Background>`,
  );
  expect(await colorOf(scene)).toEqual([255, 0, 0]);
});

test('an image that is named in code, and so never read, gives a warning', async () => {
  const scene = await page('<Image x:Name="photo" />');
  scene.findName('photo').source = 'photo.png';
  expect(scene.warnings).toMatchObject([{ reason: expect.stringContaining('"photo.png" is blank') }]);
});
