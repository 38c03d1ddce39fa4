import { crc32 } from 'node:zlib';
import { ImageBrush } from 'viewport3d';
import { loadImage, parse, Picture, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { bmp, ico } from '../support/image-files.js';
import { pixelAt } from '../support/pictures.js';
import { flatImage, squareScene, workspace } from '../support/workspace.js';

const COLOR = [200, 100, 50, 255];
const image = () => flatImage('rgb(200, 100, 50)', 8, 4);

/** A PNG with no chunk but those it must have. */
const barePng = () => new Picture(8, 4, Buffer.alloc(128, Uint8Array.from(COLOR))).png();

/** A PNG whose header claims another size. */
function claiming(width, height) {
  const png = barePng();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

test.each([
  ['a PNG with no dpi', barePng, 8, 4],
  ['a PNG at 72 dpi', () => image().withDensity(72).png().toBuffer(), 10.67, 5.33],
  ['a 16-bit PNG', () => image().toColourspace('rgb16').withDensity(96).png().toBuffer(), 8, 4],
  [
    'a PNG with a wide-gamut profile',
    () => image().withIccProfile('p3').withDensity(96).png().toBuffer(),
    8,
    4,
  ],
  ['a JPEG with no dpi', () => image().jpeg().toBuffer(), 8, 4],
  [
    'a JPEG at 192 dpi, whose orientation is ignored',
    () => image().withMetadata({ density: 192, orientation: 6 }).jpeg().toBuffer(),
    4,
    2,
  ],
  ['a GIF', () => image().gif().toBuffer(), 8, 4],
  ['a WebP', () => image().webp({ lossless: true }).toBuffer(), 8, 4],
  [
    'a TIFF at 48 dpi',
    () =>
      image()
        .tiff({ compression: 'lzw', xres: 48 / 25.4, yres: 48 / 25.4 })
        .toBuffer(),
    16,
    8,
  ],
  ['a BMP at 192 by 48 dpi', bmp, 4, 8],
  ['an ICO', () => ico(barePng()), 8, 4],
])('%s has its colour, and its size in units', async (_, make, width, height) => {
  const { path } = workspace({ 'image.dat': await make() });
  const loaded = await loadImage(path('image.dat'));
  expect([loaded.pixelWidth, loaded.pixelHeight]).toEqual([8, 4]);
  expect([loaded.width, loaded.height]).toEqual([expect.closeTo(width, 1), expect.closeTo(height, 1)]);
  pixelAt(loaded.bitmap, 7, 3).forEach((level, i) => expect(Math.abs(level - COLOR[i])).toBeLessThan(3));
});

test('a grey image with alpha becomes RGBA', async () => {
  const png = await flatImage('rgb(90, 90, 90)').ensureAlpha(0.2).toColourspace('b-w').png().toBuffer();
  expect(pixelAt((await loadImage(png)).bitmap, 3, 3)).toEqual([90, 90, 90, 51]);
});

test('a loaded image paints a brush', async () => {
  const scene = await parse(squareScene());
  scene.findName('square').material.brush = new ImageBrush(await loadImage(barePng()));
  expect(pixelAt(await render(scene, { size: '16x16' }), 8, 8)).toEqual(COLOR);
});

test.each([
  ['past the size limit', () => claiming(16_385, 4), 'limit of 16,384 pixels'],
  ['that is cut short', () => barePng().subarray(0, 50), 'cannot read the data as an image'],
  ['with fewer rows than it claims', () => claiming(8, 400), 'cannot read the data as an image'],
  ['that is empty', () => Buffer.alloc(0), 'cannot read the data as an image'],
  [
    'in SVG, which could name other files',
    () => Buffer.from('<svg width="4" height="4"></svg>'),
    'its format is unknown',
  ],
])('an image %s is refused', async (_, make, message) => {
  await expect(loadImage(make())).rejects.toThrow(message);
});
