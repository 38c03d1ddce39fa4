import fc from 'fast-check';
import { ckmeans } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { classBreaks } from '../../src/scales/classes.js';
import { numberScale } from '../../src/scales/color-scale.js';

const VALUES = Array.from({ length: 200 }, (_, i) => ((i * i * 7919) % 1013) / 10 + (i % 7) ** 3);

function groupsOf(values, classes) {
  const { colors, indices } = numberScale(values, { classes });
  return colors.map((_, index) => values.filter((_, i) => indices[i] === index));
}
const sizesOf = (values, classes) => groupsOf(values, classes).map(({ length }) => length);

describe('against NumPy 1.24', () => {
  // The breaks are from np.quantile and np.linspace, and the sizes from np.bincount(np.digitize(values, breaks)).
  test.each([
    ['quantile:5', [41.56, 70.8, 108, 180.54], [40, 40, 40, 40, 40]],
    ['equal:5', [63.34, 126.68, 190.02, 253.36], [71, 60, 32, 16, 21]],
    ['10,20,50', [10, 20, 50], [10, 7, 38, 145]],
  ])('%s', (classes, breaks, sizes) => {
    expect(classBreaks(VALUES, classes)).toEqual(breaks.map((value) => expect.closeTo(value, 10)));
    expect(sizesOf(VALUES, classes)).toEqual(sizes);
  });
});

describe("natural breaks, against simple-statistics' ckmeans", () => {
  const spreadOf = (groups) =>
    groups.reduce((total, group) => {
      const mean = group.reduce((a, b) => a + b) / group.length;
      return group.reduce((sum, value) => sum + (value - mean) ** 2, total);
    }, 0);

  test.each([2, 5, 9])('are the same for %i classes, at any offset and size', (count) => {
    const breaks = ckmeans(VALUES, count)
      .map(([first]) => first)
      .slice(1);
    for (const change of [(value) => value, (value) => value + 1e11, (value) => value * 1e300])
      expect(classBreaks(VALUES.map(change), `jenks:${count}`)).toEqual(breaks.map(change));
  });

  test('leave as little spread within the classes, with many ties', () => {
    const columns = fc.array(fc.integer({ min: -20, max: 40 }), { minLength: 1, maxLength: 80, size: 'max' });
    const isOptimal = (values, count) => {
      const best = ckmeans(values, Math.min(count, new Set(values).size));
      expect(spreadOf(groupsOf(values, `jenks:${count}`))).toBeCloseTo(spreadOf(best), 7);
    };
    fc.assert(fc.property(columns, fc.integer({ min: 2, max: 7 }), isOptimal), { seed: 1, numRuns: 200 });
  });
});

test.each([
  ['ties get a class of their own', [0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4], 'quantile:4', [7, 1, 3]],
  ['ties at the top leave no empty class', [1, 9, 9, 9, 9, 9, 9], 'quantile:4', [1, 6]],
  ['three values make three quantiles', [1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3], 'quantile:5', [1, 1, 9]],
  ['three values make three natural classes', [5, 1, 5, 2], 'jenks:5', [1, 1, 2]],
  ...['quantile', 'jenks', 'equal'].flatMap((method) => [
    [`a constant column makes one class by ${method}`, [0.1, 0.1, NaN], method, [2]],
    [`an empty column makes no break by ${method}`, [NaN, Infinity], method, [0]],
  ]),
  ['a break belongs to the class above', [0, 0.1, 0.2, 0.3, 0.4], 'equal:4', [1, 1, 1, 2]],
  ['given breaks are sorted, and repeats are dropped', [1, 10, 30], ' 20, 10,20', [1, 1, 1]],
  ['given breaks may lie outside the values', [5, 6], [-1, 100], [0, 2, 0]],
])('%s', (_, values, classes, sizes) => {
  expect(sizesOf(values, classes)).toEqual(sizes);
});

test.each([
  ['jenx:5', 'no known method'],
  ['quantile:1', 'from 2 to 32'],
  ['equal:1000000000', 'from 2 to 32'],
  ['quantile:2.5', 'not a method or plain numbers'],
  ['10,,20', 'not a method or plain numbers'],
  ['10,000,20,000', 'thousands marks'],
  [[1, NaN], 'not a method or plain numbers'],
])('refuses %s', (classes, message) => {
  expect(() => classBreaks(VALUES, classes)).toThrow(message);
});
