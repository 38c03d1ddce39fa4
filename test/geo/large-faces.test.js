import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { triangulate } from '../../src/mesh/triangulate.js';
import { faceOf } from '../../src/geo/solids/faces.js';
import { encloses, insideTest } from '../../src/mesh/planar/inside.js';
import { regionOf } from '../../src/geo/solids/polygons.js';
import { coveredArea, orient2d } from '../../src/mesh/planar/rings.js';

vi.mock('../../src/mesh/triangulate.js', { spy: true });

const SEEDED = { seed: 3, numRuns: 4 };
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const noise = (seed, i) => Math.abs((Math.sin(12.9898 * i + (seed % 1000)) * 43758.5453) % 1);

/** On a grid of whole numbers, many corners are level with each other, or in line. */
function shore(seed, place) {
  return times(3000, (i) => {
    const [angle, radius] = [(2 * Math.PI * i) / 3000, 9000 + 900 * Math.sin(i / 70) + 200 * noise(seed, i)];
    return [place(radius * Math.cos(angle)), place(radius * Math.sin(angle))];
  });
}

function lakes(seed, place) {
  return times(400, (i) => {
    const [x, y] = [i % 20, Math.floor(i / 20)].map((cell) => 500 * cell - 5000);
    const [width, height] = [0, 400].map((shift) => place(100 + 300 * noise(seed, i + shift)));
    return [x, y, x + width, y, x + width / 2, y + height / 2, x + width, y + height, x, y + height];
  });
}

const anywhere = (value) => value;
const onGrid = (value) => 50 * Math.round(value / 50);

test.each([
  ['a ragged shore', (seed) => [shore(seed, anywhere)]],
  ['a shore with lakes', (seed) => [shore(seed, anywhere), ...lakes(seed, anywhere)]],
  ['the same on a grid, where it touches itself', (seed) => [shore(seed, onGrid), ...lakes(seed, onGrid)]],
  ['lakes in a square', (seed) => [[-6e3, -6e3, 6e3, -6e3, 6e3, 6e3, -6e3, 6e3], ...lakes(seed, onGrid)]],
])('%s is covered exactly, from small pieces', (_, ringsFor) => {
  const check = (seed) => {
    const [polygon] = regionOf(ringsFor(seed)).polygons.toSorted((a, b) => coveredArea(b) - coveredArea(a));
    triangulate.mockClear();
    const { points, triangles } = faceOf(polygon);
    const largestPiece = Math.max(...triangulate.mock.calls.map(([outline]) => outline.length));
    expect(largestPiece).toBeLessThan(0.6 * points.length);
    expect(triangles.length / 3).toBe(points.length / 2 + 2 * polygon.length - 4);
    const corner = (at) => points.slice(2 * triangles[at], 2 * triangles[at] + 2);
    const areas = times(
      triangles.length / 3,
      (i) => orient2d(...[0, 1, 2].flatMap((k) => corner(3 * i + k))) / 2,
    );
    expect(areas.reduce((sum, area) => sum + Math.abs(area), 0) / coveredArea(polygon)).toBeCloseTo(1, 10);
  };
  fc.assert(fc.property(fc.nat(), check), SEEDED);
});

test('rings that cross still get triangles', () => {
  const scribble = times(4200, (i) => 1000 * noise(1, i));
  expect(faceOf([scribble]).triangles.length).toBeGreaterThan(0);
});

test('an index of rings answers as the rings themselves do', () => {
  const rings = [shore(1, onGrid).flat(), ...lakes(1, onGrid)];
  const isInside = insideTest(rings);
  const points = times(500, (i) => [0, 500].map((shift) => onGrid(20_000 * noise(2, i + shift) - 10_000)));
  const expected = points.map((point) => rings.filter((ring) => encloses(ring, ...point)).length % 2 === 1);
  expect(points.map((point) => isInside(...point))).toEqual(expected);
  expect(new Set(expected).size).toBe(2);
});
