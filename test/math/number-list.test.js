import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseNumbers } from '../../src/math/number-list.js';

const SEEDED = { seed: 1, numRuns: 300 };

test('any double, however it is spelt, reads as JavaScript reads it', () => {
  const spelling = fc.oneof(
    fc.double({ noNaN: true }).map(String),
    fc
      .tuple(fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.nat(25))
      .map(([value, digits]) => value.toFixed(digits)),
    fc.constantFrom('.5', '5.', '+1', '-.25e+2', '1E3', '007', '9007199254740993'),
  );
  const separator = fc.constantFrom(' ', ',', ' , ', '\r\n\t', '\u00a0', ',\u2003');
  fc.assert(
    fc.property(fc.array(spelling, { maxLength: 200 }), separator, (words, between) => {
      expect([...parseNumbers(` ${words.join(between)} `)]).toEqual(words.map(Number));
    }),
    SEEDED,
  );
});

test('the words for infinity and NaN read in any letter case', () => {
  expect([...parseNumbers('INFINITY -infinity nan')]).toEqual([Infinity, -Infinity, NaN]);
});

test.each([
  [',1', 0],
  ['1,,2', 2],
  ['1 2,', 3],
  ['3 1-2', 2],
  ['1.2.3', 0],
  ['4 0x10', 2],
  ['1 -', 2],
  ['1;2', 0],
])('%j is refused at offset %i', (text, offset) => {
  expect(() => parseNumbers(text)).toThrow(expect.objectContaining({ name: 'InputError', offset }));
});

test.each(['1.0', '1e2', '2147483648', 'NaN'])('%s is not an index', (text) => {
  expect(() => parseNumbers(text, true)).toThrow(/whole number/);
});

test('indices span the 32-bit range', () => {
  expect([...parseNumbers('-2147483648 2147483647', true)]).toEqual([-(2 ** 31), 2 ** 31 - 1]);
});
