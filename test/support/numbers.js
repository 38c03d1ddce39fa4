import { expect } from 'vitest';

/** Compares a point, box, matrix or list of numbers part by part. */
export function expectNear(actual, expected, digits = 9) {
  const partsOf = (value) => [...(value.toArray?.() ?? value)];
  expect(partsOf(actual)).toEqual(partsOf(expected).map((part) => expect.closeTo(part, digits)));
}
