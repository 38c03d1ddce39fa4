import { zipSync } from 'fflate';
import proj4 from 'proj4';
import { topology } from 'topojson-server';
import { buildMap, parseCsv, parseLayers } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { geoJson, kmlOf, pointRows, REGIONS, shapefileOf, wkbOf, wktOf } from './support/regions.js';
import { fingerprint, reasonsOf, square } from './support/shapes.js';

const solidsOf = (layers) => fingerprint(buildMap(layers, { height: 10 }));
const EXPECTED = solidsOf(geoJson);

const UTM_15 =
  'PROJCS["NAD_1983_UTM_Zone_15N",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-93.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';
const { shp, dbf } = shapefileOf();
const inUtm = shapefileOf((point) => proj4('+proj=utm +zone=15 +ellps=GRS80', point)).shp;
const csvOf = (header, rows, delimiter = ',') =>
  [header, ...rows.map((row) => row.join(delimiter))].join('\n');
const HEADER = 'name,ring,sequence,latitude,longitude';
const withCommas = pointRows.map((row) => row.map((cell) => String(cell).replace('.', ',')));

describe('the same boundaries give the same solids', () => {
  test.each([
    ['GeoJSON', { 'a.json': `\ufeff${JSON.stringify(geoJson)}` }],
    ['TopoJSON', { 'a.json': JSON.stringify(topology({ regions: geoJson })) }],
    ['KML', { 'a.kml': kmlOf() }],
    ['KMZ', { 'a.kmz': zipSync({ 'doc.kml': Buffer.from(kmlOf()) }) }],
    [
      'WKT',
      {
        'a.wkt': `SRID=4326;${wktOf(REGIONS[0]).toLowerCase()}\n\n${wktOf(REGIONS[1]).replaceAll('), ', '),\n')}\n`,
      },
    ],
    [
      'WKT with heights, in a collection',
      {
        'a.wkt': REGIONS.map(
          (each) => `GEOMETRYCOLLECTION(POINT EMPTY,${wktOf(each).replace(/(\d)([,)])/g, '$1 7$2')})`,
        ).join('\n'),
      },
    ],
    ['a loose shapefile', { 'a.shp': shp, 'a.DBF': dbf }],
    ['a projected shapefile', { 'a.shp': inUtm, 'a.dbf': dbf, 'a.prj': UTM_15 }],
    [
      'a zipped shapefile',
      { 'a.zip': zipSync({ 'in/a.shp': inUtm, 'in/a.dbf': dbf, 'in/a.prj': Buffer.from(UTM_15) }) },
    ],
    ['a shapefile with its system stated', { 'a.shp': inUtm }, { crs: 'EPSG:26915' }],
    [
      'CSV with WKT',
      {
        'a.csv': csvOf(
          'name,shape',
          REGIONS.map((each) => [each.name, `"${wktOf(each)}"`]),
        ),
      },
    ],
    [
      'CSV with WKT and semicolons',
      {
        'a.csv': csvOf(
          'name;shape',
          REGIONS.map((each) => [each.name, wktOf(each)]),
          ';',
        ),
      },
    ],
    [
      'CSV with WKB',
      {
        'a.csv': csvOf(
          'name,geom',
          REGIONS.map((each) => [each.name, wkbOf(each).toString('hex')]),
        ),
      },
    ],
    ['CSV of points', { 'a.csv': csvOf(HEADER, pointRows) }],
    [
      'points out of order',
      {
        'a.csv': csvOf(
          HEADER,
          pointRows.toSorted((a, b) => (a[2] % 2) - (b[2] % 2)),
        ),
      },
    ],
    [
      'points with only a name',
      {
        'a.csv': csvOf(
          'Name,Lat,Lng',
          pointRows.map(([name, , , y, x]) => [name, y, x]),
        ),
      },
    ],
    [
      'names in mixed case, and a total',
      {
        'a.csv': csvOf(HEADER, [
          ...pointRows.with(1, pointRows[1].with(0, 'WEST')),
          ['Total', 9, 99, 999, 999],
        ]),
      },
    ],
    [
      'points in named columns',
      { 'a.csv': csvOf('a,b,c,d,e', pointRows) },
      { columns: { boundary: 'a', latitude: 'd', longitude: 'e' } },
    ],
    ['swapped points', { 'a.csv': csvOf('name,ring,sequence,lon,lat', pointRows) }, { swap: true }],
    ['semicolons and decimal commas', { 'a.csv': csvOf(HEADER.replaceAll(',', ';'), withCommas, ';') }],
    [
      'a title, empty rows and capitals',
      {
        'a.csv': `Regions, as of May\r\n\r\n${csvOf(HEADER.toUpperCase(), pointRows).replaceAll('\n', '\r\n,,,,\r\n')}`,
      },
    ],
    [
      'UTF-16 with tabs',
      { 'a.txt': Buffer.from(`\ufeff${csvOf(HEADER.replaceAll(',', '\t'), pointRows, '\t')}`, 'utf16le') },
    ],
  ])('from %s', async (_, files, options) => {
    expect(solidsOf(await readLayers(workspace(files).path(Object.keys(files)[0]), options))).toEqual(
      EXPECTED,
    );
  });
});

describe('a table of points', () => {
  const table = (points) =>
    csvOf(
      'name,lat,lon',
      points.map(([x, y]) => ['Town', y, x]),
    );
  const ring = square(-94, 45, 1);
  const town = solidsOf({ features: [{ geometry: { type: 'Polygon', coordinates: [ring] } }] });

  test('loses a centre point that the others close a ring around, and says so', async () => {
    const layers = await parseLayers(table([[-93.5, 45.5], ...ring]));
    expect(solidsOf(layers)).toEqual(town);
    expect(reasonsOf(buildMap(layers))).toMatch(/first point of 1 outline as its centre: Town/);
  });

  test('keeps the first point of an open ring unless told that it is the centre', async () => {
    const text = table([[-93.5, 45.5], ...ring.slice(0, 4)]);
    expect(solidsOf(await parseLayers(text))[0][0] / town[0][0]).toBeCloseTo(0.75, 2);
    expect(solidsOf(await parseLayers(text, { firstPoint: 'centre' }))).toEqual(town);
  });

  test('is places if each row has its own name', async () => {
    const [{ features }] = await parseLayers(
      'city,lat,lon,kind\nA,45,-93,big\nB,46,-93,big\nC,46,-94,small\nD,45 N,94°W,small',
    );
    expect(features.map(({ geometry }) => geometry.coordinates)).toEqual([
      [-93, 45],
      [-93, 46],
      [-94, 46],
      [-94, 45],
    ]);
  });

  test('stacks its kinds with the largest lowest', async () => {
    const rows = [
      ['Town', 'city', square(-94, 45, 1)],
      ['Land', 'state', square(-96, 43, 5)],
    ];
    const layers = await parseLayers(
      csvOf(
        'boundary,kind,lat,lon',
        rows.flatMap(([name, kind, points]) => points.map(([x, y]) => [name, kind, y, x])),
      ),
    );
    const [land, city] = buildMap(layers).solids.children.items.map(({ bounds }) => bounds);
    expect(land.sizeX).toBeGreaterThan(4 * city.sizeX);
    expect(city.y).toBe(land.sizeY);
  });
});

describe('numbers in CSV', () => {
  const values = (text, options) => parseCsv(text, options).rows.map(({ value }) => String(value));

  test('go by the marks that the file shows, and codes keep their zeros', () => {
    expect(values('id,value\na,"1,234"\nb,$5.5\nc,01001\nd,"1,200,000"')).toEqual([
      '1234',
      '5.5',
      '01001',
      '1200000',
    ]);
    expect(values('id;value\na;1.234\nb;0,5\nc;1 234,5 %')).toEqual(['1234', '0.5', '1234.5']);
  });

  test('are refused only if they are ambiguous and used', async () => {
    const text = 'name;lat;lon;value\nA;45;-93;1.234\nB;46;-94;2';
    const layers = await parseLayers(text, { name: 'a.csv' });
    expect(buildMap(layers).solids.children.count).toBe(2);
    expect(() => buildMap(layers, { height: 'value' })).toThrow(
      /a.csv:2:1: 1.234 could be 1.234 or 1234[^]*--decimal/,
    );
    expect(values(text, { decimal: 'comma' })).toEqual(['1234', '2']);
  });
});

test.each([
  ['{"type":"FeatureCollection","features":[]}', /is empty/],
  ['{"type":"FeatureCollection",\n"features":[{} {}]}', /a:2:\d+: this is not JSON/],
  ['{"type":"Polygon","coordinates":[[0,0],[1,1]]}', /whole geometry/],
  [
    '{"type":"Point","coordinates":[1,2],"crs":{"properties":{"name":"urn:ogc:def:crs:EPSG::1234"}}}',
    /EPSG:1234.*not known/,
  ],
  ['<kml><Placemark></kml>', /^a:1:6: this is not well-formed XML/],
  ['POINT (1 2)\nPOLYGON ((0 0, 1 1', /a:2:1: .*not a whole POLYGON/],
  ['name,latitud,lon\nA,1,2', /no latitude[^]*--columns latitude=latitud/],
  ['name,lat,lon\nA,1,2\nB,north,2', /a:3:1: the lat "north" is not a number/],
  ['name,lat,lon\nA,1,2\nB,1,5,2\nC,1,2', /a:3:1: this row has 4 cells/],
  ['45,-93\n46,-94', /no header/],
  ['boundary,seq,lat,lon\nA,1,1,1\nA,2,1,2\nA,1,5,5', /A has two points with the same seq/],
  ['name,lat,lon', /no rows/],
  ['', /is empty/],
  [shp.subarray(0, 150), /cut short/],
])('a message names what is wrong with %j', async (content, message) => {
  await expect(parseLayers(content, { name: 'a' })).rejects.toThrow(message);
});

test('a # picks an object, and a zip is held to the limit before it is unpacked', async () => {
  const { path } = workspace({
    'a.json': JSON.stringify(topology({ west: geoJson.features[0], both: geoJson })),
    'a.zip': zipSync({ 'a.csv': new Uint8Array(100_000) }),
  });
  expect(solidsOf(await readLayers(path('a.json#both')))).toEqual(EXPECTED);
  await expect(readLayers(path('a.json#boht'))).rejects.toThrow('Did you mean both?');
  await expect(readLayers(path('a.zip'), { limits: { fileBytes: 10_000 } })).rejects.toThrow(
    /limit of 10,000/,
  );
});
