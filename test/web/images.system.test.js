// A page decodes an image to the bytes that Node gives.
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { loadImage } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { untilShown } from '../support/browser.js';
import { colorAt, ROTATED_EXIF, useBrowser, withChunk } from './support.js';

const site = useBrowser();

const TRANSLUCENT = [200, 100, 50, 0, 10, 220, 30, 3, 90, 80, 250, 128, 60, 70, 140, 255];
const translucent = () => sharp(Buffer.from(TRANSLUCENT), { raw: { width: 2, height: 2, channels: 4 } });
const opaque = () => translucent().removeAlpha();

const GAMMA_ONE = Buffer.from('000186a0', 'hex');

test.each([
  ['colours under low alpha', () => translucent().png().toBuffer()],
  ['grey with alpha', () => translucent().toColourspace('b-w').png().toBuffer()],
  ['16 bits with alpha', () => translucent().toColourspace('rgb16').png().toBuffer()],
  ['a palette with alpha', () => translucent().png({ palette: true }).toBuffer()],
  ['interlacing and alpha', () => translucent().png({ progressive: true }).toBuffer()],
  ['a gamma', () => withChunk(opaque(), 'gAMA', GAMMA_ONE)],
  ['an EXIF orientation', () => withChunk(opaque(), 'eXIf', ROTATED_EXIF)],
])('a PNG with %s has the same pixels as in Node', async (_, make) => {
  const png = await make();
  const page = await site.open();
  const inPage = await page.evaluate(
    async (bytes) => [...(await window.viewport3d.loadImage(Uint8Array.from(bytes))).bitmap.data],
    [...png],
  );
  expect(inPage).toEqual([...(await loadImage(png)).bitmap.data]);
});

test('an opaque glTF material shows the colour of a texture whose alpha is zero', async () => {
  site.files.set('/a.gltf', readFileSync('test/formats/inputs/opaque-material-texture-alpha-zero.gltf'));
  const page = await site.open('<viewport-3d src="a.gltf"></viewport-3d>');
  await untilShown(page);
  expect(await colorAt(page, 400, 300)).toEqual([0, 200, 0, 255]);
});
