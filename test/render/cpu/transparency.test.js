import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BLEND_ADD, KEEP_CLOCKWISE } from '../../../src/render/frame/layout.js';
import {
  colorsIn,
  draw,
  frameOf,
  perspective,
  rectangle,
  scatter,
  texture,
  worstDifference,
} from './frames.js';

const HALF_RED = [0.5, 0, 0, 0.5];
const HALF_GREEN = [0, 0.5, 0, 0.5];
const ADD = KEEP_CLOCKWISE | BLEND_ADD;

describe.each([false, true])('correct transparency, with multisampling %s,', (multisampled) => {
  const options = { multisampled, transparency: 'correct' };
  const pictureOf = (passes, more) => draw(frameOf(passes, { ...options, ...more }), 100, 70);
  const sheet = (z, color, more) => ({ mesh: rectangle(0, 0, 100, 70, z), color, ...more });

  it('blends crossing surfaces far to near on each side of the crossing', async () => {
    const passes = [sheet([0.2, 0.8], HALF_RED), sheet(0.5, HALF_GREEN)];
    for (const order of [passes, passes.toReversed()]) {
      const picture = await pictureOf(order);
      expect([0, 49].map((x) => picture.at(x, 9))).toEqual(Array(2).fill([128, 64, 0, 192]));
      expect([50, 99].map((x) => picture.at(x, 9))).toEqual(Array(2).fill([64, 128, 0, 192]));
    }
  });

  it('hides what is behind a solid surface', async () => {
    const picture = await pictureOf([sheet(0.9, HALF_RED), sheet(0.1, HALF_GREEN), sheet(0.5, [0, 0, 1, 1])]);
    expect(colorsIn(picture)).toEqual(['0,128,127,255']);
  });

  it('dims an additive layer by what is in front of it', async () => {
    const picture = await pictureOf([sheet(0.1, HALF_RED), sheet(0.5, [0, 1, 0, 1], { flags: ADD })]);
    expect(colorsIn(picture)).toEqual(['128,127,0,128']);
  });

  it('draws a layer on a solid surface under what is in front, whichever comes first', async () => {
    const base = sheet(0.5, [0, 0, 1, 1]);
    const coated = [base, { ...base, color: [0, 1, 0, 1], flags: ADD }];
    for (const [front, expected] of [
      [HALF_RED, '128,127,127,255'],
      [[1, 0, 0, 1], '255,0,0,255'],
    ]) {
      expect(colorsIn(await pictureOf([sheet(0.1, front), ...coated]))).toEqual([expected]);
      expect(colorsIn(await pictureOf([...coated, sheet(0.1, front)]))).toEqual([expected]);
    }
  });

  it('hides nothing behind clear texels', async () => {
    const clear = sheet(0.1, [1, 1, 1, 1], { texture: texture(1, 1, [0, 0, 0, 0]) });
    expect(colorsIn(await pictureOf([clear, sheet(0.5, [0, 0, 1, 1])]))).toEqual(['0,0,255,255']);
  });

  it('keeps the order of the layers of one material', async () => {
    const { mesh } = sheet([0.2, 0.7]);
    const layer = fc.record({
      color: fc.constantFrom(HALF_RED, HALF_GREEN, [0, 0, 0.4, 1]),
      flags: fc.constantFrom(undefined, ADD),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(layer, { minLength: 2, maxLength: 5 }), async (layers) => {
        const passes = layers.map((paint) => ({ mesh, ...paint }));
        expect(
          worstDifference(await pictureOf(passes), await pictureOf(passes, { transparency: 'wpf' })),
        ).toBe(0);
      }),
      { seed: 1, endOnFailure: true, numRuns: 40 },
    );
  });

  it('gives the same picture for any order of the passes', async () => {
    const paints = [HALF_RED, HALF_GREEN, [0, 0, 0.3, 0.3], [1, 1, 0, 1], [0.7, 0.7, 0.7, 0.7]];
    const more = { projection: perspective(100, 70) };
    await fc.assert(
      fc.asyncProperty(fc.integer(), fc.constantFrom(0.2, 0.6, 3), async (seed, size) => {
        const passes = paints.map((color, index) => ({ mesh: scatter(seed + index, 30, size), color }));
        expect(
          worstDifference(await pictureOf(passes, more), await pictureOf(passes.toReversed(), more)),
        ).toBe(0);
      }),
      { seed: 1, endOnFailure: true, numRuns: 20 },
    );
  });

  it('matches drawing far to near at each column of a fan of crossing sheets', async () => {
    const slopes = [0.31, -0.23, 0.11, -0.37, 0.02, 0.19];
    const starts = [0.303, 0.617, 0.449, 0.671, 0.483, 0.382];
    const colorOf = (index) => [(index % 2) / 2, (index % 3) / 4, index / 10, 0.5];
    const picture = await pictureOf(starts.map((z, index) => sheet([z, z + slopes[index]], colorOf(index))));
    const orderAt = (x) =>
      [...starts.keys()].sort((a, b) => starts[b] - starts[a] + ((slopes[b] - slopes[a]) * x) / 100);
    for (let x = 0; x < 100; x++) {
      if (String(orderAt(x)) !== String(orderAt(x + 1))) continue;
      const inOrder = orderAt(x).map((index) => sheet(0.5, colorOf(index)));
      expect(picture.at(x, 35)).toEqual((await draw(frameOf(inOrder), 1, 1)).at(0, 0));
    }
  });
});
