// A page decodes an image to the bytes that Node gives.
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { loadImage } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { untilShown } from '../support/browser.js';
import { colorAt, useBrowser } from './support.js';

const site = useBrowser();

const TRANSLUCENT = [200, 100, 50, 0, 10, 220, 30, 3, 90, 80, 250, 128, 60, 70, 140, 255];
const translucent = () => sharp(Buffer.from(TRANSLUCENT), { raw: { width: 2, height: 2, channels: 4 } });
const opaque = () => translucent().removeAlpha();

async function withChunk(image, type, data) {
  const png = await image.png().toBuffer();
  const chunk = Buffer.alloc(12 + data.length);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4);
  chunk.set(data, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  const afterHeader = 33;
  return Buffer.concat([png.subarray(0, afterHeader), chunk, png.subarray(afterHeader)]);
}

const GAMMA_ONE = Buffer.from('000186a0', 'hex');
const ROTATED_EXIF = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');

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
