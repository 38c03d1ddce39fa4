import { pick, project } from 'viewport3d';
import { buildMap, parseLayers, tableLayers } from 'viewport3d/geo';
import { saveMap } from 'viewport3d/node';
import { describe, expect, test, vi } from 'vitest';
import { workspace } from '../support/workspace.js';
import { layerOf, meshesOf, polygon, reasonsOf, square, survey } from './support/shapes.js';

vi.setConfig({ testTimeout: 60_000 });

const point = (coordinates, properties) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'Point', coordinates },
});
const planar = (features) => ({ features, isPlanar: true });
const grid = (side) =>
  planar(
    Array.from({ length: side * side }, (_, id) =>
      point([id % side, Math.floor(id / side)], { id, v: 1 + (id % 7) }),
    ),
  );

test('the points of a very large table can be copied, saved and moved as any others can', async () => {
  const rows = Array.from({ length: 200_001 }, (_, id) => ({ id, lat: id / 1e4, lon: -id / 1e4 }));
  const [{ features }] = await tableLayers({ rows }, { rows: 'points' });
  const last = features.at(-1);
  for (const copy of [{ ...last }, JSON.parse(JSON.stringify(last)), structuredClone(last)])
    expect(copy).toEqual(point([-20, 20], rows.at(-1)));
  last.geometry = null;
  expect([last.geometry, features[5].geometry.coordinates]).toEqual([null, [-0.0005, 0.0005]]);
});

describe('points that share models', () => {
  const land = { ...planar([polygon([square(-1, -1, 77)])]), height: 2 };
  const map = buildMap([land, grid(75)], {
    height: 'v',
    maxHeight: 7,
    radius: 0.3,
    view: 'top',
    orthographic: true,
  });

  test('are closed cylinders of the right volume, with a model for each colour', () => {
    const { volume, badEdges } = survey(meshesOf(map)[1]);
    const heights = grid(75).features.filter(({ properties }) => properties.v === 1).length;
    expect([meshesOf(map).length, badEdges]).toEqual([1 + 7, 0]);
    expect(volume / (heights * 8 * 0.3 ** 2 * Math.sin(Math.PI / 8))).toBeCloseTo(1, 4);
    expect(meshesOf(map)[1].bounds.y).toBe(2);
  });

  test('are found by featureAt and featureOf, before and after they are indexed', () => {
    const options = { size: '800x800' };
    const pixelOf = (x, y) => {
      const [east, north] = map.projection.point([x, y]);
      const at = project(map, [east, 5, -north], options);
      return [at.x, at.y];
    };
    for (let id = 0; id < 75 * 75; id += 43) {
      const at = pixelOf(id % 75, Math.floor(id / 75));
      expect(map.featureAt(at, options).properties.id).toBe(id);
      expect(map.featureOf(pick(map, at, options)[0]).properties.id).toBe(id);
    }
    expect(map.featureAt(pixelOf(3.5, 3.5), options)).toBe(land.features[0]);
  });
});

test('very many points get advice, and are refused by the outputs that cannot hold them', async () => {
  const layer = grid(450);
  const map = buildMap(layer);
  expect(map.warnings[0].wayOut).toContain('--bins');
  expect(survey(meshesOf(map).at(-1))).toMatchObject({ badEdges: 0, flipped: 0 });
  const { path } = workspace();
  for (const file of ['a.html', 'a.xaml'])
    await expect(saveMap(map, path(file))).rejects.toThrow(/202,500 features, and \w+ takes at most/);
});

test('a table of nothing but scattered coordinates is read as points', async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${40 + Math.sin(i * i)},${Math.cos(i * i * 3)}`);
  expect((await parseLayers(`lat,lon\n${rows.join('\n')}`))[0].features).toHaveLength(20_000);
});

describe('hexagonal bins', () => {
  const binsOf = (map) => map.parts.layers.at(-1).features;

  test('count each point in the hexagon with the nearest centre', () => {
    const points = Array.from({ length: 2000 }, (_, i) => [20 * Math.sin(i * i), 20 * Math.cos(3 * i)]);
    const bins = binsOf(buildMap(planar(points.map((each) => point(each, {}))), { bins: 5 }));
    const centres = bins.map(
      ({
        geometry: {
          coordinates: [ring],
        },
      }) => [0, 1].map((axis) => (ring[0][axis] + ring[3][axis]) / 2),
    );
    const counts = bins.map(() => 0);
    for (const [x, y] of points) {
      const distances = centres.map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
      expect(Math.min(...distances)).toBeLessThanOrEqual(5 / Math.sqrt(3));
      counts[distances.indexOf(Math.min(...distances))]++;
    }
    expect(bins.map(({ properties }) => properties['points per 5 unit hexagon'])).toEqual(counts);
  });

  test('show a sum, a mean or the commonest text, and count missing values', () => {
    const rows = [
      [0, 2, 'a'],
      [0.1, 4, 'b'],
      [0.2, null, 'b'],
      [50, 12, 'a'],
      [99, 'n/a', ''],
    ];
    const layer = planar(rows.map(([x, v, use]) => point([x, 0], { v, use })));
    const column = (options, name) =>
      binsOf(buildMap(layer, { bins: 5, ...options })).map(({ properties }) => properties[name]);
    expect(column({ height: 'v', aggregate: 'sum' }, 'sum of v')).toEqual([6, 12, null]);
    expect(column({ color: 'v' }, 'mean of v')).toEqual([3, 12, null]);
    expect(column({ color: 'use' }, 'commonest use')).toEqual(['b', 'a', null]);
    const map = buildMap(layer, { bins: 5, height: 'v', maxHeight: 8 });
    expect(
      meshesOf(map)
        .slice(0, 2)
        .map(({ bounds }) => bounds.sizeY),
    ).toEqual([2, 8]);
    expect(reasonsOf(map)).toContain('no value for v in 2 features, left out of the mean');
  });

  test('stay small at the edge of a world map and at the poles', () => {
    const points = [];
    for (let x = -179.9; x < 180; x += 19.988)
      for (const y of [-89, -40, 0, 65, 89.9]) points.push(point([x, y], {}));
    const map = buildMap(layerOf(...points), { bins: 800 });
    expect(Math.max(...meshesOf(map).map(({ bounds }) => bounds.sizeX))).toBeLessThan(900);
    expect(reasonsOf(map)).not.toContain('left out');
  });

  test.each([
    [layerOf(polygon([square(0, 0, 1)])), { bins: true }, 'no layer has any'],
    [grid(2), { aggregate: 'sum' }, '--aggregate needs --bins'],
    [grid(2), { bins: true, aggregate: 'sum' }, '--aggregate needs a column'],
    [grid(2), { bins: true, color: 'vv' }, 'has no column vv'],
    [grid(230), { bins: 0.5 }, 'fills more than 50,000 bins'],
  ])('refuse what cannot be binned: %#', (layer, options, message) => {
    expect(() => buildMap(layer, options)).toThrow(message);
  });
});

test('many areas share models, and each is still found', () => {
  const features = grid(72).features.map(({ geometry, properties }) =>
    polygon([square(...geometry.coordinates, 0.5)], properties),
  );
  const map = buildMap(planar(features), { color: 'v', height: 1, view: 'top', orthographic: true });
  expect(map.solids.children.count).toBeLessThan(20);
  for (let id = 0; id < features.length; id += 431) {
    const [x, y] = map.projection.point([(id % 72) + 0.2, Math.floor(id / 72) + 0.3]);
    const at = project(map, [x, 1, -y]);
    expect(map.featureAt([at.x, at.y])).toBe(features[id]);
  }
});
