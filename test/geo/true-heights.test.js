import { buildMap, parseLayers } from 'viewport3d/geo';
import { describe, expect, test } from 'vitest';
import { layerOf, meshesOf, polygon, reasonsOf, square } from './support/shapes.js';

const METRES_PER_DEGREE = 111_195;
const boundsOf = (map) => meshesOf(map).map(({ bounds }) => bounds);

/** A footprint of 20 m by 20 m. */
function plot(longitude, latitude, properties) {
  const north = 20 / METRES_PER_DEGREE;
  const east = north / Math.cos((latitude * Math.PI) / 180);
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
    [0, 0],
  ];
  return polygon([corners.map(([x, y]) => [longitude + x * east, latitude + y * north])], properties);
}

/** A prism's height over the side of a square with its footprint's area. */
function slenderness(map, row) {
  const { footprint, base, top } = map.parts.solidLayers.at(-1).solidAt(row);
  const ring = footprint.polygons[0][0];
  const [x, y] = [(i) => ring[(2 * i) % 8] - ring[0], (i) => ring[((2 * i) % 8) + 1] - ring[1]];
  const area = [0, 1, 2, 3].reduce((sum, i) => sum + (x(i) * y(i + 1) - x(i + 1) * y(i)) / 2, 0);
  return (top - base) / Math.sqrt(area);
}

describe('a building of 60 m on 20 m by 20 m is three times as tall as it is wide', () => {
  const style = { height: 'h', heightUnit: 'm' };

  test.each([0, 35, -52, 78])('alone at latitude %d', (latitude) => {
    for (const projection of [undefined, 'mercator']) {
      const [bounds] = boundsOf(buildMap(layerOf(plot(10, latitude, { h: 60 })), { ...style, projection }));
      expect(bounds.sizeY / bounds.sizeX).toBeCloseTo(3, 3);
      expect(bounds.sizeY / bounds.sizeZ).toBeCloseTo(3, 3);
    }
  });

  test.each(['azimuthal', 'albers', 'usa', 'equal-earth', 'mercator'])(
    'from Hawaii to Alaska in %s',
    (projection) => {
      const plots = [
        [-157.8, 21.3],
        [-93.3, 45],
        [-149.9, 61.2],
      ].map(([x, y]) => plot(x, y, { h: 60 }));
      const map = buildMap(layerOf(...plots), { ...style, projection });
      for (const row of [0, 1, 2]) expect(slenderness(map, row)).toBeCloseTo(3, 3);
    },
  );

  test.each([
    ['EPSG:32615', 20],
    ['EPSG:3857', 20 * Math.SQRT2],
    ['none', 20],
  ])('in the x and y of %s', async (crs, side) => {
    const [x, y] = [500_000, 5_621_521];
    const wkt = `POLYGON((${x} ${y},${x + side} ${y},${x + side} ${y + side},${x} ${y + side},${x} ${y}))`;
    const map = buildMap(await parseLayers(`h,wkt\n60,"${wkt}"`, { crs }), style);
    // The map's sphere differs from the ellipsoid by a few parts in a thousand.
    expect(slenderness(map, 0) / 3).toBeCloseTo(1, 2);
  });

  test.each([
    ['ft', 60 / 0.3048],
    ['km', 0.06],
  ])('in %s', (heightUnit, height) => {
    expect(slenderness(buildMap(layerOf(plot(0, 50, {})), { height, heightUnit }), 0)).toBeCloseTo(3, 3);
  });
});

const planar = (...rows) => ({
  ...layerOf(...rows.map((row) => polygon([square(0, 0, 20)], row))),
  isPlanar: true,
});
const spansOf = (map) =>
  boundsOf(map).map(({ y, sizeY }) => [y, y + sizeY].map((level) => +level.toFixed(4)));

test('floors are measured from the land, in one layer or in several', () => {
  const land = { ...planar({}), height: 2 };
  const floors = [{ top: 4 }, { low: 4, top: 7 }, { low: 7, top: 10 }];
  const expected = [
    [0, 2],
    [2, 6],
    [6, 9],
    [9, 12],
  ];
  for (const layers of [[planar(...floors)], floors.map((floor) => planar(floor))])
    expect(spansOf(buildMap([land, ...layers], { height: 'top', base: 'low' }))).toEqual(expected);
});

test("reads OpenStreetMap's ways of writing a length", () => {
  const cells = ['12 m', '12m', '12.5', '12,5', "40'", '7\'6"', '40 ft', '0.1 km', 9];
  const map = buildMap(planar(...cells.map((h) => ({ h }))), { height: 'h', heightUnit: 'm' });
  expect(spansOf(map).map(([, top]) => top)).toEqual([12, 12, 12.5, 12.5, 12.192, 2.286, 12.192, 100, 9]);
  expect(map.warnings).toEqual([]);
});

test('draws flat, and counts, what has no usable height or base', () => {
  const layer = planar(
    { name: 'Good', h: 9, low: '3 m' },
    { name: 'Blank' },
    { name: 'Word', h: 'tall' },
    { name: 'Upside', h: 3, low: 6 },
    { name: 'Odd', h: 9, low: 'ground' },
  );
  const map = buildMap(layer, { height: 'h', base: 'low' });
  const [good, ...flat] = spansOf(map);
  expect(good).toEqual([3, 9]);
  for (const [base, top] of flat) expect([base, top > 0 && top < 0.1]).toEqual([0, true]);
  expect(reasonsOf(map)).toMatch(/no value for h in 2 of 5 features.*Blank, Word/);
  expect(reasonsOf(map)).toMatch(/low is not a length in 1 feature.*Odd/);
  expect(reasonsOf(map)).toMatch(/top is not above the base in 1 feature.*Upside/);
});

test('a park beside true heights is thin on a map of 20 km', () => {
  const layers = [layerOf(polygon([square(0, 0, 0.2)])), layerOf(polygon([square(0.1, 0.1, 0.01)]))];
  const map = buildMap([...layers, layerOf(plot(0.05, 0.05, { h: 6 }))], { height: 'h', heightUnit: 'm' });
  const [, park, house] = boundsOf(map);
  expect(park.sizeY).toBeLessThan(house.sizeY / 10);
});

test.each([
  [{ base: 'h' }, '--base needs --height'],
  [{ heightUnit: 'm' }, '--height-unit needs --height'],
  [{ height: 'h', heightUnit: 'm', maxHeight: 5 }, 'cannot be used with true heights'],
  [{ height: 'h', base: 'bse' }, 'has no column bse'],
])('refuses %j', (options, message) => {
  expect(() => buildMap(planar({ h: 1 }), options)).toThrow(message);
});
