import { expect, test } from 'vitest';
import { compareExactly, comparePictures } from './compare.js';

const SIDE = 64;

function grey(levelAt) {
  const data = new Uint8Array(SIDE * SIDE * 4).fill(255);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    data.fill(levelAt(pixel % SIDE, Math.floor(pixel / SIDE)), pixel * 4, pixel * 4 + 3);
  }
  return { width: SIDE, height: SIDE, data };
}

const bar = ({ left = 20, level = 100 } = {}) => grey((x) => (x >= left && x < left + 20 ? level : 255));

test('an edge may move by one pixel but not by two', () => {
  expect(comparePictures(bar(), bar({ left: 21 }))).toBeUndefined();
  expect(comparePictures(bar(), bar({ left: 22 })).reason).toMatch(/drawn pixels are wrong/);
});

test('a smooth area may be off by one level but not by two', () => {
  expect(comparePictures(bar(), bar({ level: 101 }))).toBeUndefined();
  expect(comparePictures(bar(), bar({ level: 102 })).reason).toMatch(/smooth areas/);
});

test('fine stripes may blur only where a bitmap is minified', () => {
  const stripes = grey((x) => (x % 2 ? 200 : 100));
  const blurred = grey(() => 150);
  expect(comparePictures(stripes, blurred)).toBeDefined();
  expect(comparePictures(stripes, blurred, { minified: true })).toBeUndefined();
  expect(comparePictures(stripes, bar(), { minified: true })).toBeDefined();
});

test('a tenth of the pixels may be wrong only in enlarged text', () => {
  const notched = grey((x, y) => (x >= 20 && x < 40 && y >= 7 ? 100 : 255));
  expect(comparePictures(bar(), notched, { hasText: true })).toBeDefined();
  expect(comparePictures(bar(), notched, { hasText: true, enlargedText: true })).toBeUndefined();
});

test('the exact comparison finds a single pixel', () => {
  const spotted = (level) => grey((x, y) => (x === 5 && y === 9 ? level : 0));
  expect(compareExactly(spotted(0), spotted(2), 2)).toBeUndefined();
  expect(compareExactly(spotted(0), spotted(3), 2).reason).toMatch(/at 5,9 it is 3/);
});
