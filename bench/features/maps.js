// From a source to its solids. The command also draws them.
import { rm } from 'node:fs/promises';
import { geoAzimuthalEqualArea } from 'd3-geo';
import earcut, { flatten } from 'earcut';
import sqlite from 'node-sqlite3-wasm';
import { topology } from 'topojson-server';
import { buildMap, joinTable } from 'viewport3d/geo';
import { readLayers, readTable, saveMap } from 'viewport3d/node';
import { kmlOf, shapefileOf, wkbOf, wktOf } from '../../test/geo/support/regions.js';
import { geoJsonOf, island, lakeland, places, regions, roads } from './inputs/regions.js';
import { pathOf, rowsFor, saved } from './support.js';

const POINTS = { unit: 'points', sizes: [1000, 12_000], generate: regions };
const PLAIN_WORK = 'JSON.parse, d3-geo and earcut';
const pathTo = async (name, content) => (await saved(name, content)).file;
const csvOf = (header, rows) => [header, ...rows].join('\n');
const geoJsonFile = (items) => pathTo('regions.geojson', JSON.stringify(geoJsonOf(items)));

/** Parses, projects and triangulates the same features. A place is a square. */
function plainWork(collection) {
  const json = JSON.stringify(collection);
  const project = geoAzimuthalEqualArea().rotate([-13, -47]);
  const around = ([x, y]) => [
    [
      [x, y],
      [x + 0.01, y],
      [x + 0.01, y + 0.01],
      [x, y + 0.01],
    ],
  ];
  return () =>
    JSON.parse(json).features.map(({ geometry: { type, coordinates } }) =>
      (type === 'MultiPolygon' ? coordinates : [type === 'Point' ? around(coordinates) : coordinates]).map(
        (rings) => {
          const { vertices, holes } = flatten(rings.map((ring) => ring.map((point) => project(point))));
          return earcut(vertices, holes);
        },
      ),
    );
}

async function databaseOf(items) {
  const file = pathOf('regions.sqlite');
  await rm(file, { force: true });
  const database = new sqlite.Database(file);
  database.exec('BEGIN; CREATE TABLE regions (name, value, geometry)');
  for (const each of items)
    database.run('INSERT INTO regions VALUES (?, ?, ?)', [each.name, each.value, wkbOf(each)]);
  database.exec('COMMIT');
  database.close();
  return file;
}

async function shapefile(items) {
  const { shp, dbf } = shapefileOf(undefined, items);
  await saved('regions.dbf', dbf);
  return pathTo('regions.shp', shp);
}

const cornerRows = ({ name, polygons }) => polygons[0][0].map(([x, y]) => [name, y, x]);
const placesFile = (items) =>
  pathTo(
    'places.csv',
    csvOf(
      'name,value,longitude,latitude',
      items.map(({ name, value, point }) => [name, value, point]),
    ),
  );

/** `write` gives the source. `style` is the same to the library and to the command. */
const SOURCES = {
  geojson: { write: geoJsonFile },
  topojson: {
    write: (items) => pathTo('regions.json', JSON.stringify(topology({ all: geoJsonOf(items) }, 1e6))),
  },
  shapefile: { write: shapefile },
  kml: { write: (items) => pathTo('regions.kml', kmlOf(items)) },
  wkt: { write: (items) => pathTo('regions.wkt', items.map(wktOf).join('\n')) },
  csv: {
    write: (items) => pathTo('regions.csv', csvOf('name,latitude,longitude', items.flatMap(cornerRows))),
  },
  sqlite: { write: databaseOf },
  places: {
    write: placesFile,
    style: { height: 'value' },
    unit: 'places',
    sizes: [50, 800],
    generate: places,
  },
  lakes: { write: geoJsonFile, unit: 'lakes', sizes: [50, 400], generate: lakeland },
  bevel: { write: geoJsonFile, style: { bevel: 0.5 } },
  simplify: { write: geoJsonFile, style: { simplify: 0.3 } },
};

const drawn = (...line) => ({ command: ['map', ...line], output: 'out.png' });

const sources = rowsFor(SOURCES, (name, entry) => {
  const { write, style = {}, generate, ...sizes } = { ...POINTS, ...entry };
  return {
    name: `map-${name}`,
    ...sizes,
    against: PLAIN_WORK,
    async prepare(size) {
      const items = generate(size);
      const source = await write(items);
      return {
        library: async () => buildMap(await readLayers(source), style),
        yardstick: plainWork(geoJsonOf(items)),
        ...drawn(source, ...Object.entries(style).flatMap(([flag, value]) => [`--${flag}`, value])),
      };
    },
  };
});

/** Places on areas that a table is joined to. */
const stacked = rowsFor({ regions, island }, (name, generate) => ({
  name: `map-towns-on-${name}`,
  ...POINTS,
  against: PLAIN_WORK,
  async prepare(size) {
    const [areas, towns] = [generate(size), places(size / 50)];
    const files = [await geoJsonFile(areas), await placesFile(towns)];
    const table = await pathTo(
      'rates.csv',
      csvOf(
        'area,rate',
        areas.map(({ name, value }) => [name, value / 7]),
      ),
    );
    return {
      async library() {
        const layers = (await Promise.all(files.map((file) => readLayers(file)))).flat();
        return buildMap(joinTable(layers, await readTable(table)), { height: 'rate' });
      },
      yardstick: plainWork(geoJsonOf([...areas, ...towns])),
      ...drawn(...files, '--join', table, '--height', 'rate'),
    };
  },
}));

/** By their numbers of counties, roughly. */
const STATES = { 5: 'us:RI/counties', 320: 'us:TX,CO/counties', 3200: 'us/counties' };
const bundled = {
  name: 'map-us',
  unit: 'counties',
  sizes: [5, 320],
  against: PLAIN_WORK,
  prepare: async (size) => ({
    library: async () => buildMap(await readLayers(STATES[size])),
    yardstick: plainWork((await readLayers(STATES[size]))[0]),
    ...drawn(STATES[size]),
  }),
};

/** Short roads that cross the borders of areas at different heights, or one long shore. */
const crossed = rowsFor({ regions, island }, (name, generate) => ({
  name: `map-roads-on-${name}`,
  unit: 'roads',
  sizes: [20, 500],
  against: 'the same roads with no areas beneath',
  async prepare(count) {
    const lines = await pathTo('roads.geojson', JSON.stringify(roads(count)));
    const areas = await geoJsonFile(generate(40_000));
    return {
      setUp: async () => [...(await readLayers(areas)), ...(await readLayers(lines))],
      library: (layers) => buildMap(layers, { height: 'value' }),
      yardstick: (layers) => buildMap(layers.slice(1)),
      ...drawn(areas, lines, '--height', 'value'),
    };
  },
}));

/** A table in a code page, whose rows are told apart only by two columns together. */
const joined = {
  name: 'map-join',
  unit: 'rows',
  sizes: [50, 2000],
  against: 'a Map from both columns',
  async prepare(count) {
    const towns = places(count).map((town, i) => ({
      ...town,
      name: `Bühl ${i >> 4}`,
      district: `Kreis ${i % 16}`,
    }));
    const csv = csvOf(
      'town,district,rate',
      towns.map(({ name, district, value }) => [name, district, value / 7]),
    );
    const [file, table] = [await geoJsonFile(towns), await pathTo('rates.csv', Buffer.from(csv, 'latin1'))];
    return {
      setUp: () => readLayers(file),
      library: async (layers) => joinTable(layers, await readTable(table, { encoding: 'windows-1252' })),
      yardstick: () =>
        new Map(csv.split('\n').map((line) => [line.toLowerCase().split(',', 2).join(), line])),
      ...drawn(file, '--join', table, '--encoding', 'windows-1252', '--height', 'rate'),
    };
  },
};

/** Boundaries on the British National Grid, which needs a shift of datum. */
const reprojected = {
  name: 'map-crs',
  ...POINTS,
  against: PLAIN_WORK,
  async prepare(size) {
    const [items, crs] = [regions(size), 'EPSG:27700'];
    const inMetres = (ring) => ring.map(([x, y]) => [30_000 * x, 5000 * y]);
    const file = await geoJsonFile(
      items.map((item) => ({ ...item, polygons: [item.polygons[0].map(inMetres)] })),
    );
    return {
      library: async () => buildMap(await readLayers(file, { crs })),
      yardstick: plainWork(geoJsonOf(items)),
      ...drawn(file, '--crs', crs),
    };
  },
};

const numbersOf = ({ solids }) =>
  solids.children.items.flatMap(({ geometry: mesh }) =>
    [mesh.positions, mesh.normals, mesh.textureCoordinates, mesh.triangleIndices].map((list) => list.numbers),
  );
const copying = [
  "a copy of the solids' numbers",
  (map) => numbersOf(map).map((list) => new Float32Array(list)),
];
const DOCUMENTS = {
  glb: copying,
  stl: copying,
  xaml: [
    "JSON.stringify of the solids' numbers",
    (map) => JSON.stringify(numbersOf(map).map((list) => [...list])),
  ],
  html: ['JSON.stringify of the features', (map) => JSON.stringify(map.parts.layers)],
};

const documents = rowsFor(DOCUMENTS, (format, [against, yardstick]) => ({
  name: `map-to-${format}`,
  unit: 'points',
  sizes: [1000, 5000],
  against,
  async prepare(size) {
    const [items, output] = [regions(size), `out.${format}`];
    return {
      setUp: () => buildMap(geoJsonOf(items)),
      library: (map) => saveMap(map, pathOf(output)),
      yardstick,
      command: ['map', await geoJsonFile(items)],
      output,
    };
  },
}));

export const MAPS = [...sources, ...stacked, bundled, ...crossed, joined, reprojected, ...documents];
