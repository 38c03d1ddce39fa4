// A large image is decoded only as finely as a picture needs. Each picture here is compared with the picture that
// the same pixels give when a program supplies all of them.
import sharp from 'sharp';
import { BitmapSource, ImageBrush, MaterialMap } from 'viewport3d';
import { load, loadImage, parse, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { comparePictures } from '../support/compare.js';
import { NAMESPACES, texturedScene, workspace } from '../support/workspace.js';

const [WIDTH, HEIGHT] = [4096, 1536];
const SIZE = { size: '96x96', background: 'White' };

/**
 * Stripes of one pixel, squares of 12 and of 256 pixels, and an alpha of 0 in every other band of 96 pixels. The fine
 * patterns have a moderate contrast, because a canvas interpolates between two pixels in only 16 steps.
 */
function pattern() {
  const data = new Uint8Array(4 * WIDTH * HEIGHT);
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      data[at++] = x & 1 ? 160 : 96;
      data[at++] = (x / 12 + ((y / 12) | 0)) & 1 ? 175 : 75;
      data[at++] = (x ^ y) & 256 ? 210 : 40;
      data[at++] = (y / 96) & 1 ? 0 : 255;
    }
  }
  return sharp(data, { raw: { width: WIDTH, height: HEIGHT, channels: 4 } });
}

const source = pattern();
const FILES = {
  jpeg: await source
    .clone()
    .removeAlpha()
    .withMetadata({ orientation: 6 })
    .jpeg({ quality: 92, optimiseCoding: false })
    .toBuffer(),
  png: await source.clone().png({ compressionLevel: 1 }).toBuffer(),
  webp: await source.clone().removeAlpha().webp({ lossless: true, effort: 0 }).toBuffer(),
};

const wholes = {};
async function whole(format) {
  const data = (wholes[format] ??= await sharp(FILES[format]).ensureAlpha().raw().toBuffer());
  return BitmapSource.create({ width: WIDTH, height: HEIGHT, data });
}

const SQUARE = 'Positions="-1,-1,0 1,-1,0 1,1,0 -1,1,0" TextureCoordinates="0,1 1,1 1,0 0,0"';
const FRONT = '<OrthographicCamera x:Name="camera" Position="0,0,5" Width="2.5" />';
const brushed = (attributes = '') =>
  `<DiffuseMaterial><DiffuseMaterial.Brush><ImageBrush x:Name="user" ${attributes} /></DiffuseMaterial.Brush></DiffuseMaterial>`;
const physical = (attributes, map = '') =>
  `<v:PhysicalMaterial IsUnlit="True" ${attributes}><v:PhysicalMaterial.BaseColorMap><v:MaterialMap x:Name="user" ${map} /></v:PhysicalMaterial.BaseColorMap></v:PhysicalMaterial>`;
const view = ({ camera = FRONT, mesh = SQUARE, material = brushed() } = {}) =>
  `<Viewport3D ${NAMESPACES} xmlns:v="urn:viewport3d"><Viewport3D.Camera>${camera}</Viewport3D.Camera>
  <ModelVisual3D><ModelVisual3D.Content><Model3DGroup><AmbientLight Color="White" /><GeometryModel3D>
    <GeometryModel3D.Geometry><MeshGeometry3D ${mesh} TriangleIndices="0 1 2 0 2 3" /></GeometryModel3D.Geometry>
    <GeometryModel3D.Material>${material}</GeometryModel3D.Material>
  </GeometryModel3D></Model3DGroup></ModelVisual3D.Content></ModelVisual3D></Viewport3D>`;
const flat = (content) => `<Grid ${NAMESPACES}>${content}</Grid>`;

async function sceneOf(xaml, image) {
  const scene = await parse(xaml);
  const user = scene.findName('user');
  user[user instanceof ImageBrush ? 'imageSource' : 'source'] = image;
  return scene;
}

/** Records the levels that pictures ask an image for, and fails if they read all of its pixels. */
function watched(image) {
  const { large } = image.bitmap;
  const [levels, level] = [[], large.level.bind(large)];
  large.level = (index, ...rest) => (levels.push(index), level(index, ...rest));
  Object.defineProperty(image.bitmap, 'data', { get: () => expect.unreachable('the whole image was read') });
  return levels;
}

// prettier-ignore
const CASES = [
  ['a small square', 'jpeg', view(), [2]],
  ['a small square of WebP', 'webp', view(), [2]],
  ['a square with alpha', 'png', view(), [2]],
  ['a close-up', 'jpeg', view({ camera: FRONT.replace('2.5', '0.02') }), [0]],
  ['a middling view', 'jpeg', view({ camera: FRONT.replace('2.5', '0.3') }), [1]],
  ['a small part of an atlas', 'jpeg', view({ material: brushed('Viewbox="0.5,0.5,0.01,0.02"') }), [0]],
  ['tiles', 'jpeg', view({ material: brushed('TileMode="FlipXY" Viewport="0,0,0.4,0.4"') }), [2]],
  ['tiles with gaps', 'png', view({ material: brushed('TileMode="Tile" Stretch="Uniform" Viewport="0,0,0.5,0.5"') }), []],
  ['a floor that passes behind the camera', 'jpeg', view({ camera: '<PerspectiveCamera Position="0,0,0.01" LookDirection="0,1,-0.2" UpDirection="0,0,1" NearPlaneDistance="0.001" />' }), [0]],
  ['a square seen from behind', 'jpeg', view({ camera: '<OrthographicCamera Position="0,0,-5" LookDirection="0,0,1" Width="0.02" />' }), [2]],
  ['a map whose alpha is ignored', 'png', view({ material: physical('AlphaMode="Opaque"') }), [2]],
  ['a cut-out', 'png', view({ material: physical('AlphaMode="Mask"') }), [2]],
  ['a map without mip levels', 'jpeg', view({ material: physical('', 'Mipmapped="False"') }), [0]],
  ['an Image', 'png', flat('<Image x:Name="user" Margin="3.3" />'), []],
  ['an Image with sharp pixels', 'jpeg', flat('<Image x:Name="user" Margin="1" RenderOptions.BitmapScalingMode="NearestNeighbor" />'), []],
];

test.each(CASES)('%s looks as it does with the whole image', async (_, format, xaml, expectedLevels) => {
  const image = await loadImage(FILES[format]);
  const levels = watched(image);
  const picture = await render(await sceneOf(xaml, image), SIZE);
  expect(levels).toEqual(expectedLevels);
  const expected = await render(await sceneOf(xaml, await whole(format)), SIZE);
  expect(comparePictures(expected, picture)?.reason).toBeUndefined();
});

test('a picture has the same bytes before and after a close-up', async () => {
  const scene = await sceneOf(view(), await loadImage(FILES.jpeg));
  const before = await render(scene, SIZE);
  const close = await render(scene, { ...SIZE, set: { 'camera.Width': 0.02 } });
  expect(close.data).not.toEqual(before.data);
  expect((await render(scene, SIZE)).data).toEqual(before.data);
});

test('the size that load is told decides which level is decoded first, and changes no picture', async () => {
  const xaml = view({ material: brushed('ImageSource="a.jpg"') });
  const file = workspace({ 'a.xaml': xaml, 'a.jpg': FILES.jpeg }).path('a.xaml');
  const scenes = [await load(file, { size: '256x256' }), await load(file, { size: '1024x768' })];
  expect(scenes.map((scene) => scene.findName('user').imageSource.bitmap.large.preview.width)).toEqual([
    1024,
    WIDTH,
  ]);
  for (const width of [2.5, 0.02]) {
    const [first, second] = await Promise.all(
      scenes.map((scene) => render(scene, { ...SIZE, set: { 'camera.Width': width } })),
    );
    expect(Buffer.compare(first.data, second.data)).toBe(0);
  }
});

test('a level is decoded once', async () => {
  const { large } = (await loadImage(FILES.jpeg)).bitmap;
  const { levels } = large.texture({ width: WIDTH, height: HEIGHT }, true);
  const first = await levels.from(1);
  await levels.from(2);
  expect(await levels.from(1)).toBe(first);
});

describe('code that reads the image', () => {
  test('gets its full size and all of its pixels', async () => {
    const image = await loadImage(FILES.png);
    expect([image.pixelWidth, image.pixelHeight]).toEqual([WIDTH, HEIGHT]);
    expect(Buffer.compare(image.bitmap.data, (await whole('png')).bitmap.data)).toBe(0);
    expect(new MaterialMap({ source: { ...image.bitmap } }).source.bitmap.large).toBeUndefined();
  });

  test('gets the mean of the pixels with DecodePixelWidth', async () => {
    const xaml = flat(
      '<Image><Image.Source><BitmapImage x:Name="image" UriSource="a.png" DecodePixelWidth="64" /></Image.Source></Image>',
    );
    const scene = await load(workspace({ 'a.xaml': xaml, 'a.png': FILES.png }).path('a.xaml'));
    const { width, height, data } = scene.findName('image').bitmap;
    expect([width, height, data[0], data[2], data[3]]).toEqual([64, 24, 128, 40, 255]);
  });
});

describe('images of a medium size', () => {
  const medium = source
    .clone()
    .removeAlpha()
    .resize(2048, 2048, { kernel: 'nearest' })
    .jpeg({ optimiseCoding: false })
    .toBuffer();
  /** A scene that shows the first of `count` images on a square, and the last in 2D. */
  async function sceneWith(count) {
    const names = Array.from({ length: count }, (_, i) => `${i}.jpg`);
    const square = view({ material: brushed('ImageSource="0.jpg"') });
    const images = names.map(
      (name, i) => `<Image x:Name="image${i}" Source="${name}" Height="${i === count - 1 ? 20 : 0}" />`,
    );
    const bytes = await medium;
    const { path } = workspace({
      'a.xaml': flat(square + images.join('')),
      ...Object.fromEntries(names.map((name) => [name, bytes])),
    });
    const scene = await load(path('a.xaml'));
    const onDemand = names.map((_, i) => Boolean(scene.findName(`image${i}`).source.bitmap.large));
    return { scene, onDemand };
  }

  test('are kept whole if they are few, and are all decoded on demand if they are many', async () => {
    const [few, many] = [await sceneWith(2), await sceneWith(10)];
    expect([few.onDemand, many.onDemand]).toEqual([[false, false], Array(10).fill(true)]);
    expect(
      comparePictures(await render(few.scene, SIZE), await render(many.scene, SIZE))?.reason,
    ).toBeUndefined();
  });
});

test('no decoder stays in the cache of libvips', async () => {
  sharp.cache(true);
  await loadImage(FILES.jpeg);
  expect(sharp.cache().items.current).toBe(0);
});

test.each(['jpeg', 'png'])('a %s that is cut short is reported when the scene loads', async (format) => {
  const cut = FILES[format].subarray(0, FILES[format].length * 0.9);
  const file = workspace({ 'a.xaml': texturedScene('a.img'), 'a.img': cut }).path('a.xaml');
  await expect(load(file)).rejects.toThrow(/a\.img as an image: it is damaged or cut short/);
});
