import fc from 'fast-check';
import { expect, test } from 'vitest';
import { premultiply, straightenAlpha } from '../../src/paint/pixels.js';

const pixel = fc.constantFrom([0, 0, 0, 0], [9, 99, 200, 255], [20, 60, 100, 128], [50, 0, 0, 0]);
const runs = fc.array(fc.tuple(pixel, fc.integer({ min: 1, max: 11 })));

test.each([
  ['premultiplying', premultiply],
  ['straightening', (data) => (straightenAlpha({ data }), data)],
])('%s runs of pixels gives what it gives for each alone', (_, change) => {
  fc.assert(
    fc.property(runs, (runs) => {
      const pixels = runs.flatMap(([pixel, count]) => Array(count).fill(pixel));
      const alone = pixels.flatMap((pixel) => [...change(Uint8Array.from(pixel))]);
      expect([...change(Uint8Array.from(pixels.flat()))]).toEqual(alone);
    }),
    { seed: 3 },
  );
});

test('premultiplying scales the colour by alpha', () => {
  expect([...premultiply(Uint8Array.of(20, 60, 255, 128, 50, 0, 0, 0))]).toEqual([
    10, 30, 128, 128, 0, 0, 0, 0,
  ]);
});
