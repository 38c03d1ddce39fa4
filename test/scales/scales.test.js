import { interpolateViridis } from 'd3-scale-chromatic';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Rect } from '../../src/math/index.js';
import { categoryScale, GAP, numberScale } from '../../src/scales/color-scale.js';
import { LabelSpace } from '../../src/scales/label-space.js';
import { numberLabels } from '../../src/scales/number-labels.js';
import { colorsOf, paletteNames, sampleColors } from '../../src/scales/palettes.js';
import { logTicks, roundTicks } from '../../src/scales/ticks.js';

const hex = (colors) => colors.map((color) => String(color).slice(3)).join(' ');

describe('palettes', () => {
  test("have matplotlib's and ColorBrewer's colours, in any letter case and reversed", () => {
    expect(hex(sampleColors('Viridis', 3))).toBe('440154 21918C FDE725');
    expect(hex(sampleColors('blues', 3))).toBe('DEEBF7 9ECAE1 3182BD');
    expect(hex(sampleColors('RdBu_r', 5))).toBe('0571B0 92C5DE F7F7F7 F4A582 CA0020');
    expect(hex(sampleColors('Set1', 2))).toBe('E41A1C 377EB8');
    expect(() => colorsOf('virdis')).toThrow('Did you mean viridis?');
  });

  test("follow d3's viridis between the stored samples", () => {
    sampleColors('viridis', 50).forEach(({ r, g, b }, i) => {
      const expected = Buffer.from(interpolateViridis(i / 49).slice(1), 'hex');
      [r, g, b].forEach((byte, part) => expect(Math.abs(byte - expected[part])).toBeLessThanOrEqual(3));
    });
  });

  test('give any number of classes different colours', () => {
    for (const name of paletteNames())
      for (const count of [1, 2, 6, 12])
        expect(new Set(sampleColors(name, count).map(String)).size, name).toBe(count);
  });
});

describe('colour scales', () => {
  test('leave gaps and count them', () => {
    const { indices, gaps, low, high } = numberScale([1, NaN, 0, 100, -Infinity, 10], { spacing: 'log' });
    expect([[...indices], gaps, low, high]).toEqual([[0, GAP, GAP, 256, GAP, 128], 3, 1, 100]);
    expect(categoryScale(['b', '', 'a', 'b', 'c'], 'Red,Blue')).toMatchObject({
      names: ['a', 'b', '1 more'],
      gaps: 1,
    });
  });

  test('keep zero between the two halves of a diverging palette', () => {
    const colors = (classes) =>
      hex(numberScale([-5, 50], { spacing: 'diverging', palette: 'RdBu', classes }).colors);
    expect(
      hex(numberScale([-5, 50], { spacing: 'diverging', palette: 'Blues', classes: [0, 10] }).colors),
    ).toBe('DEEBF7 9ECAE1 3182BD');
    expect(colors([0, 10])).toBe('F4A582 92C5DE 0571B0');
    expect(colors([-1, 1, 10])).toBe('F4A582 F7F7F7 92C5DE 0571B0');
  });
});

test.each([
  [[100.1, 100.4], {}, '100.1 100.4'],
  [[100.1, 950.4], { decimals: 1, suffix: '%' }, '100.1% 950.4%'],
  [[-20, 80937], { prefix: '$' }, '-$20 $80,937'],
  [[1234.5, 1240], { prefix: '€', decimalComma: true }, '€1.234,5 €1.240,0'],
  [[1990, 2024], { ungrouped: true }, '1990 2024'],
  [[0, 0.1 + 0.2, 0.6], {}, '0.0 0.3 0.6'],
  [[0.001, 1, 1000], {}, '0.001 1 1,000'],
  [[1234567, 3.8e9], {}, '1.23M 3.8B'],
  [[1000001, 1000004], {}, '1,000,001 1,000,004'],
  [[1.7e9, 1700000000.005], {}, '1,700,000,000.000 1,700,000,000.005'],
  [[-1, 1], { minus: '−' }, '−1 1'],
  [[2e-7, 1.5e21], {}, '2e-7 1.5e21'],
])('labels %j with %j as %s', (values, style, labels) => {
  expect(numberLabels(values, style).join(' ')).toBe(labels);
});

test('ticks are round', () => {
  expect(roundTicks(0.03, 0.97, 5)).toEqual([0.2, 0.4, 0.6, 0.8]);
  expect(logTicks(8, 600, 5)).toEqual([10, 20, 50, 100, 200, 500]);
  expect(logTicks(1, 1e12, 4)).toEqual([1, 1e3, 1e6, 1e9, 1e12]);
});

test('a label is placed exactly if it is inside the bounds and clear of earlier labels', () => {
  const [place, side] = [fc.integer({ min: -20, max: 320 }), fc.integer({ min: 1, max: 150 })];
  const matchesBruteForce = (boxes) => {
    const [space, taken] = [new LabelSpace(new Rect(5, 5, 300, 300)), []];
    for (const box of boxes.map((parts) => new Rect(...parts))) {
      const isClear = (other) =>
        other.x >= box.right + 2 ||
        other.right + 2 <= box.x ||
        other.y >= box.bottom ||
        other.bottom <= box.y;
      const fits =
        Math.min(box.x, box.y) >= 5 && Math.max(box.right, box.bottom) <= 305 && taken.every(isClear);
      expect(space.place([box], 2, 0)).toBe(fits ? box : undefined);
      if (fits) taken.push(box);
    }
  };
  fc.assert(fc.property(fc.array(fc.tuple(place, place, side, side), { minLength: 30 }), matchesBruteForce), {
    seed: 1,
  });
});

describe('a scale with given ends', () => {
  const values = [0, 1, 2, 3, 4, 5, 6, 7, 8];

  test('divides that range into classes, and not the range of the values', () => {
    expect(numberScale(values, { classes: 'equal:4', minimum: 0, maximum: 100 }).breaks).toEqual([
      25, 50, 75,
    ]);
    expect(numberScale(values, { classes: 'quantile:2', maximum: 4 }).breaks).toEqual([2]);
  });

  test('gives the first colour to values that are all below its minimum', () => {
    expect([...numberScale([1, 2], { minimum: 5 }).indices]).toEqual([0, 0]);
  });
});
