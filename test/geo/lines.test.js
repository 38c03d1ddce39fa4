import { Ray3D } from 'viewport3d';
import { buildMap, mapProjection, parseLayers, tableLayers } from 'viewport3d/geo';
import { describe, expect, test } from 'vitest';
import { fingerprint, layerOf, meshesOf, polygon, reasonsOf, square, survey } from './support/shapes.js';

const line = (coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates },
});
const planar = (...features) => ({ ...layerOf(...features), isPlanar: true });
const kindsOf = (map) =>
  map.parts.solidLayers.flatMap((each) => each.features.map((_, row) => each.kindAt(row)));

/** What is on top at an x and y of the source. */
function topAt(map, position) {
  const [x, y] = map.projection.point(position);
  const hit = map.solidAlong(new Ray3D([x, 1000, -y], [0, -1, 0]));
  return hit && [hit.solid.footprint.kind, +(1000 - hit.distance).toFixed(6)];
}

describe('every reader gives the same line', () => {
  const points = [
    [10, 50],
    [10.5, 50.25],
    [11, 50],
  ];
  const expected = fingerprint(buildMap(layerOf(line(points))));
  const wkb = Buffer.concat([
    Buffer.from('010200000003000000', 'hex'),
    Buffer.from(new Float64Array(points.flat()).buffer),
  ]);
  const listed = (separator, between) => points.map((point) => point.join(separator)).join(between);

  function shapefile() {
    const bytes = Buffer.alloc(156 + 48);
    bytes.writeInt32BE(9994, 0);
    bytes.writeInt32BE(bytes.length / 2, 24);
    bytes.writeInt32BE(48, 104);
    for (const [value, at] of [
      [1000, 28],
      [3, 32],
      [3, 108],
      [1, 144],
      [3, 148],
    ])
      bytes.writeInt32LE(value, at);
    points.flat().forEach((value, i) => bytes.writeDoubleLE(value, 156 + 8 * i));
    return new Uint8Array(bytes);
  }

  test.each([
    ['GeoJSON', JSON.stringify({ type: 'MultiLineString', coordinates: [points] })],
    [
      'TopoJSON',
      JSON.stringify({ type: 'Topology', arcs: [points], objects: { a: { type: 'LineString', arcs: [0] } } }),
    ],
    ['a shapefile', shapefile()],
    ['WKT', `LINESTRING Z (${listed(' ', ' 7,')} 7)`],
    ['WKB', `name,geom\nA,${wkb.toString('hex')}`],
    [
      'KML',
      `<kml><Placemark><LineString><coordinates>${listed(',', ' ')}</coordinates></LineString></Placemark></kml>`,
    ],
    [
      'GPX',
      `<gpx><trk><trkseg>${points.map(([x, y]) => `<trkpt lon="${x}" lat="${y}"/>`).join('')}</trkseg></trk></gpx>`,
    ],
    ['rows', `lon,lat\n${listed(',', '\n')}`, { rows: 'lines' }],
    ['swapped WKT', `LINESTRING(${points.map(([x, y]) => `${y} ${x}`)})`, { swap: true }],
  ])('%s', async (_, content, options) => {
    expect(fingerprint(buildMap(await parseLayers(content, options)))).toEqual(expected);
  });

  test('SQL Server', async () => {
    const shape = {
      srid: 4326,
      points: points.map(([lng, lat]) => ({ lng, lat })),
      figures: [{ pointOffset: 0 }],
      shapes: [{ figureOffset: 0, type: 2 }],
    };
    expect(fingerprint(buildMap(await tableLayers({ rows: [{ shape }] })))).toEqual(expected);
  });
});

test('a line is a closed solid of its width and height, even where it crosses itself', () => {
  const solidOf = (points) => survey(meshesOf(buildMap(planar(line(points)), { width: 2, height: 3 }))[0]);
  const straight = solidOf([
    [0, 0],
    [40, 0],
    [40, 0],
    [100, 0],
  ]);
  expect(straight.volume / (3 * (200 + Math.PI))).toBeCloseTo(1, 2);
  const loop = solidOf([
    [0, 0],
    [50, 0],
    [50, 20],
    [30, 20],
    [30, -20],
    [30, 10],
  ]);
  expect([straight.badEdges, loop.badEdges, loop.flipped]).toEqual([0, 0, 0]);
});

test('a width may have a unit, or come from a column', () => {
  const layer = layerOf(
    line(
      [
        [0, 0],
        [0.01, 0],
      ],
      { w: '20 ft' },
    ),
    line(
      [
        [0, 0.01],
        [0.01, 0.01],
      ],
      { name: 'Lane' },
    ),
  );
  const widthOf = (map) => 1000 * meshesOf(map)[0].bounds.sizeZ;
  expect(widthOf(buildMap(layer, { width: '12m' }))).toBeCloseTo(12, 2);
  const map = buildMap(layer, { width: 'w' });
  expect(widthOf(map)).toBeCloseTo(6.096, 2);
  expect(reasonsOf(map)).toMatch(/no length for w in 1 line.*Lane/);
});

test('a line lies on each area that it crosses, on both sides of a border that it follows, and on the floor', () => {
  const areas = {
    ...planar(polygon([square(0, 0, 10)], { h: 4 }), polygon([square(10, 0, 10)], { h: 9 })),
    height: 'h',
    maxHeight: 9,
  };
  const lines = {
    ...planar(
      line([
        [-5, 2],
        [18, 2],
      ]),
      line([
        [10, 5],
        [10, 9],
      ]),
    ),
    width: 1,
    height: 0.5,
  };
  const map = buildMap([areas, lines]);
  const tops = [
    [-3, 2],
    [5, 2],
    [15, 2],
    [9.7, 7],
    [10.3, 7],
  ].map((position) => topAt(map, position));
  expect(tops).toEqual([0.5, 4.5, 9.5, 4.5, 9.5].map((top) => ['line', top]));
  expect(meshesOf(map).map((mesh) => survey(mesh).badEdges)).toEqual([0, 0, 0, 0]);
});

test('a short line follows a detailed shore and a lake, most of which lie far from it', () => {
  const circle = (radius) =>
    Array.from({ length: 361 }, (_, i) =>
      [Math.cos, Math.sin].map((part) => radius * part((Math.PI * (i % 360)) / 180)),
    );
  const atoll = { ...planar(polygon([circle(10), circle(8)])), height: 4 };
  for (const [dx, dy] of [
    [1, 0],
    [-0.6, 0.8],
    [0, -1],
  ]) {
    const at = (distance) => [distance * dx, distance * dy];
    const map = buildMap([atoll, { ...planar(line([at(6), at(12)])), width: 0.2 }]);
    const [lake, land, sea] = [7, 9, 11].map((distance) => topAt(map, at(distance))[1]);
    expect(sea).toBe(lake);
    expect(land - lake).toBeCloseTo(topAt(map, at(-9))[1], 5);
  }
});

test('lines that cross are at different heights if their colours or layers differ', () => {
  const [across, up] = [
    line(
      [
        [0, 5],
        [10, 5],
      ],
      { use: 'rail' },
    ),
    line(
      [
        [5, 0],
        [5, 10],
      ],
      { use: 'road' },
    ),
  ];
  for (const map of [buildMap(planar(across, up), { color: 'use' }), buildMap([planar(across), planar(up)])])
    expect(topAt(map, [5, 1])[1]).toBeGreaterThan(1.1 * topAt(map, [1, 5])[1]);
});

test('a long route follows its great circle, and is cut only by the edge of a world map', () => {
  const route = [
    [139.7, 35.6],
    [-118.4, 33.9],
  ];
  const alone = buildMap(layerOf(line(route)));
  // The great circle from Tokyo to Los Angeles crosses the antimeridian at 47.3 degrees north.
  expect(topAt(alone, [180, 47.3])?.[0]).toBe('line');
  expect(topAt(alone, [180, 35])).toBeUndefined();
  expect(alone.projection.paths([route])).toHaveLength(1);
  const world = mapProjection([
    layerOf(
      line([
        [-180, 0],
        [180, 0],
      ]),
    ),
  ]);
  const sides = world.paths([route]).map((path) => [path[0], path.at(-2)].map(Math.sign));
  expect(sides).toEqual([
    [1, 1],
    [-1, -1],
  ]);
});

test('a file of points, lines and areas draws them all, with the areas lowest', async () => {
  const text =
    'POINT(2 2)\nLINESTRING(1 5,9 5)\nGEOMETRYCOLLECTION(POLYGON((0 0,10 0,10 10,0 10,0 0)),LINESTRING(1 8,9 8))';
  const map = buildMap(await parseLayers(text, { crs: 'none' }));
  expect(
    [
      [8, 2],
      [5, 5],
      [5, 8],
      [2, 2],
    ].map((position) => topAt(map, position)[0]),
  ).toEqual(['area', 'line', 'line', 'point']);
  expect(map.warnings).toEqual([]);
});

test('closed lines are areas, unless they are among open lines or have a width', () => {
  const ring = line([
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 0],
  ]);
  expect(kindsOf(buildMap(planar(ring)))).toEqual(['area']);
  expect(kindsOf(buildMap(planar(ring), { width: 0.1 }))).toEqual(['line']);
  expect(
    kindsOf(
      buildMap(
        planar(
          ring,
          line([
            [2, 0],
            [3, 0],
          ]),
        ),
      ),
    ),
  ).toEqual(['line', 'line']);
});

test('a line of one point is counted, and a bad coordinate is named', () => {
  const good = line([
    [0, 0],
    [1, 1],
  ]);
  expect(reasonsOf(buildMap(layerOf(good, line([[0, 0]], { name: 'Stub' }), line([]))))).toMatch(
    /left out 2 features.*Stub/,
  );
  expect(() =>
    buildMap(
      layerOf(
        line(
          [
            [0, 0],
            [NaN, 1],
          ],
          { name: 'A1' },
        ),
      ),
    ),
  ).toThrow(/A1: the point .*NaN/);
  expect(() =>
    buildMap(
      planar(
        line(
          [
            [0, 0],
            [NaN, 1],
          ],
          { name: 'A1' },
        ),
      ),
    ),
  ).toThrow(/A1: the point .*NaN/);
});

test('a closed line that becomes an area keeps the points of its feature', async () => {
  const text = 'GEOMETRYCOLLECTION(LINESTRING(0 0,1 0,1 1,0 0),POINT(5 5))';
  expect(kindsOf(buildMap(await parseLayers(text)))).toEqual(['area', 'point']);
});
