import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { colorsIn, draw, frameOf, rectangle, texture } from './frames.js';

const WRAPS = {
  clamp: (index, size) => Math.min(size - 1, Math.max(0, index)),
  repeat: (index, size) => ((index % size) + size) % size,
  mirror: (index, size) => Math.min(WRAPS.repeat(index, 2 * size), WRAPS.repeat(-1 - index, 2 * size)),
};

function bilinear({ width, height, data, wrapU }, u, v, channel) {
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const texel = (dx, dy) =>
    data[(WRAPS[wrapU](top + dy, height) * width + WRAPS[wrapU](left + dx, width)) * 4 + channel];
  const row = (dy) => texel(0, dy) + (texel(1, dy) - texel(0, dy)) * (x - left);
  return row(0) + (row(1) - row(0)) * (y - top);
}

const greys = (width, height, greyAt, options) => {
  const texels = Array.from({ length: width * height }, (_, at) =>
    greyAt(at % width, Math.floor(at / width)),
  );
  return texture(
    width,
    height,
    texels.flatMap((grey) => [grey, grey, grey, 255]),
    options,
  );
};
const show = (image, width, height, paint) =>
  draw(frameOf([{ mesh: rectangle(0, 0, width, height), texture: image, ...paint }]), width, height);

describe('a texture', () => {
  it.each(Object.keys(WRAPS))('of any size is magnified bilinearly, with %s', async (wrap) => {
    const side = fc.integer({ min: 1, max: 7 });
    const bytes = fc.uint8Array({ minLength: 196, maxLength: 196 });
    await fc.assert(
      fc.asyncProperty(side, side, fc.noBias(bytes), fc.boolean(), async (width, height, data, mipmapped) => {
        const image = texture(width, height, data.subarray(0, width * height * 4), { wrap, mipmapped });
        const picture = await show(image, 70, 50, { mapping: [4, 0, 0, 3, -1.7, -1.2] });
        const errors = Array.from(picture.data, (level, index) => {
          const [x, y] = [(index >> 2) % 70, Math.floor(index / 280)];
          return Math.abs(
            level - bilinear(image, ((x + 0.5) / 70) * 4 - 1.7, ((y + 0.5) / 50) * 3 - 1.2, index % 4),
          );
        });
        expect(Math.max(...errors)).toBeLessThan(2);
      }),
      { seed: 1, endOnFailure: true, numRuns: 12 },
    );
  });

  it.each(Object.keys(WRAPS))('with the nearest filter is enlarged into blocks, with %s', async (wrap) => {
    const greyAt = (x, y) => 10 + 50 * x + 20 * y;
    for (const mipmapped of [false, true]) {
      const image = greys(3, 2, greyAt, { wrap, mipmapped, filter: 'nearest' });
      const picture = await show(image, 72, 48, { mapping: [3, 0, 0, 3, -1, -1] });
      const blocks = greys(72, 48, (x, y) =>
        greyAt(WRAPS[wrap]((x >> 3) - 3, 3), WRAPS[wrap]((y >> 3) - 2, 2)),
      );
      expect(picture.data).toEqual(blocks.data);
    }
  });

  it('with the nearest filter shrinks through mip-maps if it has them, and to single texels if not', async () => {
    const checks = (mipmapped) =>
      greys(256, 256, (x, y) => ((x + y) % 2) * 200, { mipmapped, filter: 'nearest' });
    expect(colorsIn(await show(checks(true), 37, 37))).toEqual(['100,100,100,255']);
    expect(colorsIn(await show(checks(false), 37, 37))).toEqual(['0,0,0,255', '200,200,200,255']);
  });

  it('at its own size is copied exactly', async () => {
    const image = greys(100, 77, (x, y) => (x * 37 + y * 91) % 256, { mipmapped: true });
    expect((await show(image, 100, 77)).data).toEqual(image.data);
  });

  it('is multiplied by the colour, and clear outside the cut', async () => {
    const paint = { color: [1, 0.5, 0, 1], cut: [0.25, -Infinity, 0.75, 0.5] };
    const picture = await show(
      greys(2, 2, () => 200),
      8,
      8,
      paint,
    );
    expect([1, 2, 5, 6].map((x) => picture.at(x, 3)[3])).toEqual([0, 255, 255, 0]);
    expect([picture.at(3, 3), picture.at(3, 4)]).toEqual([
      [200, 100, 0, 255],
      [0, 0, 0, 0],
    ]);
  });

  it.each([256, 243])(
    'of %s texels shrinks to its mean through mip-maps, and only through them',
    async (size) => {
      const checks = (options) => greys(size, size, (x, y) => ((x + y) % 2) * 200, options);
      expect(colorsIn(await show(checks({ mipmapped: true }), 37, 37))).toEqual(['100,100,100,255']);
      expect(colorsIn(await show(checks({ mipmapped: false }), 37, 37)).length).toBeGreaterThan(9);
    },
  );

  it('stays sharp across a direction in which it does not shrink', async () => {
    const image = greys(64, 256, (x, y) => (x % 2) * 100 + (y % 2) * 100, { mipmapped: true });
    const picture = await show(image, 64, 64);
    expect([10, 11, 12].map((x) => picture.at(x, 30)[0])).toEqual([50, 150, 50]);
  });

  it('may be 16384 texels long', async () => {
    const image = greys(16384, 1, (x) => x % 251);
    const picture = await show(image, 4, 1, { mapping: [4 / 16384, 0, 0, 1, 16380 / 16384, 0] });
    expect([0, 1, 2, 3].map((x) => picture.at(x, 0)[0])).toEqual([65, 66, 67, 68]);
  });
});
