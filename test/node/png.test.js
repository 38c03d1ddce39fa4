import { inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { encodePng, encodePngAsync } from '../../src/node/images/png.js';

/** Ramps, noise and repeated rows, so that an encoder has a use for each filter. Opaque above row `clearFrom`. */
function pixels(width, height, clearFrom = height) {
  const data = new Uint8Array(4 * width * height).map((_, at) => {
    const [x, y, channel] = [(at >> 2) % width, Math.floor(at / 4 / width), at % 4];
    if (channel === 3 && y < clearFrom) return 255;
    const noise = Math.imul(at * at, 0x9e3779b1) >>> 24;
    return [x * 3 + channel, x * y + channel, noise, x + y + (noise >> 6), (x * x) >> 3][(y >> 2) % 5];
  });
  return { width, height, data };
}

const withLastClear = (picture) => ({ ...picture, data: picture.data.with(-1, 254) });

const readBySharp = (png) => sharp(png).ensureAlpha().raw().toBuffer();

test.each([
  ['one pixel', pixels(1, 1), 3],
  ['several opaque bands', pixels(701, 450), 3],
  ['bands that turn translucent late', pixels(701, 450, 440), 4],
  ['nothing but clear pixels', { width: 3, height: 2, data: new Uint8Array(24) }, 4],
  ...[5, 6, 7, 8].map((width) => [
    `${width} pixels a row, the last one clear`,
    withLastClear(pixels(width, 3)),
    4,
  ]),
  [
    'long rows of the greatest differences',
    { width: 9001, height: 1, data: new Uint8Array(36004).fill(255) },
    3,
  ],
])('a PNG of %s is one sound zlib stream, and reads back', async (_, picture, channels) => {
  const png = encodePng(picture);
  expect(inflateSync(png.subarray(png.indexOf('IDAT') + 4, -16))).toHaveLength(
    (1 + channels * picture.width) * picture.height,
  );
  expect((await readBySharp(png)).equals(picture.data)).toBe(true);
  expect((await encodePngAsync(picture)).equals(png)).toBe(true);
});
