import { expect, test } from 'vitest';
import { middleColor, startView } from '../playground/support.js';
import { NAMESPACES } from '../support/workspace.js';
import { afterChange, colorAt, eventOf, tag, useBrowser } from '../web/support.js';
import { panorama, radianceFile } from './support.js';

const site = useBrowser();
const GREEN_SKY = radianceFile(panorama(8, () => [0, 0.5, 0]));

const square = (positions, material) => `<GeometryModel3D>
  <GeometryModel3D.Geometry><MeshGeometry3D Positions="${positions}" TriangleIndices="0 1 2 0 2 3" /></GeometryModel3D.Geometry>
  <GeometryModel3D.Material>${material}</GeometryModel3D.Material></GeometryModel3D>`;
const WALL = '-9,-9,0 9,-9,0 9,9,0 -9,9,0';
const scene = (content) => `<Viewport3D ${NAMESPACES} xmlns:v="urn:viewport3d">
  <Viewport3D.Camera><OrthographicCamera Position="0,0,9" Width="4" /></Viewport3D.Camera>
  <ModelVisual3D><ModelVisual3D.Content><Model3DGroup>${content}</Model3DGroup></ModelVisual3D.Content></ModelVisual3D>
</Viewport3D>`;
const WHITE = '<DiffuseMaterial Brush="White" />';
/** A spot light aims at the middle of a wall, between its vertices, and a card that is out of view is in the way. */
const SPOT = scene(`<AmbientLight Color="#0000FF" />
  <SpotLight Color="Red" Position="-8,0,6" Direction="8,0,-6" InnerConeAngle="10" OuterConeAngle="20" />
  ${square(WALL, WHITE)}${square('-5,-1,3 -3,-1,3 -3,1,3 -5,1,3', WHITE)}`);
const MIRROR = scene(square(WALL, '<v:PhysicalMaterial Metallic="1" Roughness="0" />'));

const setAttribute = (page, ...pair) => afterChange(page, (pair) => window.view.setAttribute(...pair), pair);
const near = (level) => expect.closeTo(level, -1);

test('the element takes shading and cast-shadows', async () => {
  const page = await site.open(tag('backend="cpu" shading="pixel"', SPOT));
  await eventOf(page, 'load');
  expect(await colorAt(page)).toEqual([near(0.6 * 255), 0, 255, 255]);
  await setAttribute(page, 'cast-shadows', '');
  expect(await colorAt(page)).toEqual([0, 0, 255, 255]);
});

test('the element takes environment and exposure, and reports a bad file', async () => {
  site.files.set('/sky.hdr', GREEN_SKY);
  site.files.set('/cut.hdr', GREEN_SKY.subarray(0, -3));
  const page = await site.open(tag('backend="cpu" environment="sky.hdr"', MIRROR));
  await eventOf(page, 'load');
  expect(await colorAt(page)).toEqual([near(0), near(188), near(0), 255]);
  await setAttribute(page, 'exposure', '0.5');
  expect((await colorAt(page))[1]).toEqual(near(137));
  await page.evaluate(() => (window.view.environment = 'cut.hdr'));
  expect((await eventOf(page, 'error')).message).toMatch(/cut.hdr as an environment: it ends in row 4/);
  await afterChange(page, () => {
    window.view.removeAttribute('environment');
    window.view.options = { environment: 'sky.hdr' };
  });
  expect(await colorAt(page)).toEqual([near(0), near(137), near(0), 255]);
});

test('the playground has a control for each option', async () => {
  const { url } = await startView({ 'scene.xaml': SPOT }, 'scene.xaml');
  const page = await site.browser.newPage();
  await page.goto(url);
  const untilColor = (color) => expect.poll(() => middleColor(page), { timeout: 30_000 }).toEqual(color);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await untilColor([0, 0, 255]);
  await press('Per pixel');
  await untilColor([near(0.6 * 255), 0, 255]);
  await press('Shadows');
  await untilColor([0, 0, 255]);
  await page.locator('#files').setInputFiles([
    { name: 'mirror.xaml', mimeType: '', buffer: Buffer.from(MIRROR) },
    { name: 'sky.hdr', mimeType: '', buffer: GREEN_SKY },
  ]);
  await untilColor([near(0), near(188), near(0)]);
  await page.getByLabel('Exposure').fill('0.5');
  await untilColor([near(0), near(137), near(0)]);
  await page.close();
});
