// Files as spreadsheets, statistics packages and GIS programs write them.
import { zipSync } from 'fflate';
import { topology } from 'topojson-server';
import { joinTable, parseCsv, parseLayers } from 'viewport3d/geo';
import { readLayers, readTable } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { geoJson, kmlOf, REGIONS, shapefileOf, wktOf } from './support/regions.js';
import { layerOf, place } from './support/shapes.js';

const cellsOf = (text) => parseCsv(text).rows.map((row) => Object.values(row));
const geometriesOf = async (text) => (await parseLayers(text))[0].features.map(({ geometry }) => geometry);
const pointOf = async (text) => (await geometriesOf(text))[0].coordinates;

// prettier-ignore
test.each([
  ['quotes around text only', '"","name","size"\n"1","A",4\n"2","B",5', [['1', 'A', '4'], ['2', 'B', '5']]],
  ['a quote that is never closed', 'size,name\n4,"A\n5,B', [['4', '"A'], ['5', 'B']]],
  ['quotes within a cell', 'name\tsize\n12" pipe\t4\n"Big" Sky\t5', [['12" pipe', '4'], ['"Big" Sky', '5']]],
  ['spaces around quotes', 'name, size\n "A, ""B""" , 4', [['A, "B"', '4']]],
  ['a row that groups the columns', 'Place,,Values\ncode,name,size\n1,A,4', [['1', 'A', '4']]],
  ['a place named Total', 'name,lat,lon\nEsso,48,2\nTotal,47,3', [['Esso', '48', '2'], ['Total', '47', '3']]],
  ['sums of small degrees', 'name,lat,lon\nA,8,2\nB,7,3\nTotal,15,5', [['A', '8', '2'], ['B', '7', '3']]],
  ['a remark, and cells that start like one', '# May\n# of rooms,name\n4,A\n# 5,B\n# end', [['4', 'A'], ['# 5', 'B']]],
  ['a title with commas', 'Sites, by county, 2020\ncode,name,size\n1,A,4', [['1', 'A', '4']]],
  ['years for names, and a first row with no values', 'name,2019,2020\nA,n/a,-\nB,4,5', [['n/a', '-', 'A'], ['4', '5', 'B']]],
  ['a minus after a number, and a mark before a code', "zip,size\n'00501,2.25-", [['00501', '-2.25']]],
  ['a Markdown fence', '```csv\nname,size\nA,4\n```', [['A', '4']]],
])('a table may have %s', (_, text, cells) => {
  expect(cellsOf(text)).toEqual(cells);
});

test.each([
  ['44°30′N', '93°15′36″W'],
  [`44° 30' 0" n`, `-93°15'36''`],
  ['N44,5', 'W 93,26°'],
  ['44.5°', '-93.26°'],
])('%s, %s is a place', async (latitude, longitude) => {
  expect(await pointOf(`lat;lon\n${latitude};${longitude}`)).toEqual([expect.closeTo(-93.26, 9), 44.5]);
});

test.each(['-93 W', '93°75′W'])('%s is no longitude', async (longitude) => {
  await expect(parseLayers(`lat;lon\n44;${longitude}`)).rejects.toThrow('is not a number');
});

test.each(['plat,gallon,y,x', 'y,x,INTPTLAT,INTPTLONG', 'y,x,centre_lat,Lon', '[a],[b],[lat],[lon]'])(
  'of the columns %s, the last two are the place',
  async (header) => {
    expect(await pointOf(`${header}\n1,2,44,-93`)).toEqual([-93, 44]);
  },
);

test('NA is a key', () => {
  const [{ features }] = joinTable([layerOf(place([17, -22], { iso: 'NA' }))], parseCsv('iso,size\nNA,4'));
  expect(features[0].properties.size).toBe('4');
});

test.each([
  ['a heading', (text) => `st_astext\n${text}`],
  ['a comment', (text) => `# Two regions, in degrees\n${text}`],
  ['quotes', (text) => text.replace(/.+/g, '"$&"')],
])('WKT may have %s', async (_, change) => {
  const text = REGIONS.map(wktOf).join('\n');
  expect(await geometriesOf(change(text))).toEqual(await geometriesOf(text));
});

test.each([
  ['spaces after commas', kmlOf().replaceAll(',', ', ')],
  [
    'a prefix',
    kmlOf()
      .replace(/<\/?(?=\w)/g, '$&ns2:')
      .replace('xmlns', 'xmlns:ns2'),
  ],
  ['an undeclared xsi', kmlOf().replace('<Document', '<Document xsi:schemaLocation="a b"')],
])('KML may have %s', async (_, text) => {
  expect(await geometriesOf(text)).toEqual(await geometriesOf(kmlOf()));
});

describe("a shapefile's names", () => {
  const { shp, dbf } = shapefileOf(undefined, [{ ...REGIONS[0], name: 'Do#a' }]);
  dbf[dbf.indexOf('#')] = 0xf1;
  const longer = Buffer.concat([dbf.subarray(0, 65), Buffer.alloc(263), dbf.subarray(65)]);
  longer.writeUInt16LE(65 + 263, 8);
  async function nameIn(files) {
    const [{ features }] = await readLayers(
      workspace({ 'a.shp': shp, 'a.dbf': dbf, ...files }).path('a.shp'),
    );
    return features[0].properties.name;
  }

  test.each([
    ...['1252', 'ANSI 1252\r\n', 'CP1252', '88591', 'ISO 8859-1', 'latin1'].map((cpg) => [cpg, 'Doña']),
    ['88592', 'Dońa'],
    ['1251', 'Doсa'],
  ])('follow the code page %j', async (cpg, name) => {
    expect(await nameIn({ 'a.cpg': cpg })).toBe(name);
  });

  test("follow the header's language, where there is no .cpg", async () => {
    expect(await nameIn({ 'a.dbf': dbf.with(29, 87) })).toBe('Doña');
  });

  test("are found after Visual FoxPro's longer header", async () => {
    expect(await nameIn({ 'a.dbf': longer, 'a.cpg': '1252' })).toBe('Doña');
  });

  test('are refused where their encoding is not stated', async () => {
    await expect(nameIn({})).rejects.toThrow(/is not UTF-8\n.*--encoding/);
  });
});

test("a table in Excel's ANSI is refused at its first such letter", async () => {
  const path = workspace({ 'a.csv': Buffer.from('name,lat,lon\nDoña,1,2', 'latin1') }).path('a.csv');
  for (const read of [readLayers, readTable])
    await expect(read(path)).rejects.toThrow(/a.csv:2:3: this character is not UTF-8[^]*CSV UTF-8/);
});

test.each([
  ['a workbook', zipSync({ 'xl/workbook.xml': Buffer.from('<a />') }), 'Save the workbook as'],
  ['a web page', '<!DOCTYPE html><html><body /></html>', 'It is a web page'],
  ['shapes with no header', 'A,"POINT (1 2)"\nB,"POINT (3 4)"', 'no header row'],
  [
    'a type in capitals in TopoJSON',
    JSON.stringify(topology({ geoJson })).replace('MultiPolygon', 'MULTIPOLYGON'),
    'Did you mean MultiPolygon?',
  ],
])('%s is named as the cause', async (_, content, message) => {
  await expect(parseLayers(content)).rejects.toThrow(message);
});
