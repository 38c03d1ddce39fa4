import { readFileSync } from 'node:fs';
import { buildMap, filterLayers, joinTable, parseCsv } from 'viewport3d/geo';
import { readLayers, readTable } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { layerOf, polygon, reasonsOf, square } from './support/shapes.js';

const input = (name) => new URL(`joins/${name}`, import.meta.url);
const areas = (...rows) => [layerOf(...rows.map((properties, i) => polygon([square(i, 0, 1)], properties)))];
const textsIn = (element) => [element.text ?? [], ...element.visualChildren.map(textsIn)].flat();
const colorsOf = (map) => map.solids.children.items.map(({ material }) => String(material.brush.color));

/** Joins CSV text, in which a bar ends a line, to layers or to a bundled source. */
async function join(source, text, on, where) {
  const layers = typeof source === 'string' ? await readLayers(source) : source;
  return joinTable(layers, parseCsv(text.replaceAll('|', '\n'), { name: 'a.csv' }), on, where).at(-1);
}

async function joinFile(source, name, where) {
  return joinTable(await readLayers(source), await readTable(input(name)), undefined, where)[0];
}

/** The values of the features that have one, by their keys. */
function valuesOf({ features }, column = 'v', key = 'fips') {
  const filled = features
    .map(({ properties }) => properties)
    .filter((properties) => properties[column] !== null);
  return Object.fromEntries(filled.map((properties) => [properties[key], Number(properties[column])]));
}

describe('files as analysts save them', () => {
  test('row numbers lose to names', async () => {
    const layer = await joinFile(input('areas.geojson'), 'row-numbers.csv');
    expect(valuesOf(layer, 'rate', 'NAME')).toEqual({
      Aitkin: 10,
      Anoka: 50,
      Becker: 30,
      Carver: 70,
      'St. Louis': 90,
    });
  });

  test.each([
    ['US-DE', 'US-RI'],
    ['State of Delaware', 'State of Rhode Island'],
    ['Delaware (10)', 'Rhode Island (44)'],
    ['10 - Delaware', '44 - Rhode Island'],
  ])('a state may be written %s, under any header', async (other, own) => {
    const layer = await join(
      'us:RI/counties',
      `region,county,v|${other},Kent,1|${own},Bristol,2|${own},Newport,3`,
    );
    expect(valuesOf(layer)).toEqual({ 44001: 2, 44005: 3 });
  });

  test("another state's county is not matched, and the layer keeps its state", async () => {
    const layer = await joinFile('us:RI/counties', 'other-state.csv');
    expect(valuesOf(layer, 'rate')).toEqual({ 44001: 5, 44005: 4, 44007: 3, 44009: 6 });
    expect(layer.features.map(({ properties }) => properties.state)).toEqual(Array(5).fill('RI'));
    expect(reasonsOf(layer)).toMatch(/1 row matches no name.*"Kent, DE"/);
  });

  test.each([
    ['us:RI,DE/counties', 'two-states.csv', 'rate', { 44003: 2, 44005: 4, 10001: 20, 10005: 21 }],
    ['us:MD/counties', 'baltimore.csv', 'rate', { 24005: 5, 24510: 40 }],
    ['us:RI/counties', 'census.csv', 'B19013_001E', { 44001: 105000, 44003: 85000 }],
  ])('%s takes %s', async (source, name, column, values) => {
    const layer = await joinFile(source, name);
    expect([valuesOf(layer, column), layer.warnings]).toEqual([values, []]);
  });

  test('a condition picks one of several years, and every county stays on the map', async () => {
    await expect(joinFile('us:RI/counties', 'years.csv')).rejects.toThrow('--where "year=2021"');
    const layer = await joinFile('us:RI/counties', 'years.csv', ['year=2021']);
    expect([valuesOf(layer, 'rate'), layer.features.length]).toEqual([{ 44001: 11, 44003: 13 }, 5]);
  });

  test('the command takes --on, --where and --missing, and prints the pairing', async () => {
    const { run } = workspace({ 'a.csv': 'c,s,year,v\nKent,RI,1,2\nKent,RI,2,3\nKent,DE,2,-1\n' });
    const { status, stderr } = await run(
      'map us:RI,DE/counties --join a.csv --on c=name,s --where year=2 --missing=-1 --height v -o a.glb',
    );
    expect(stderr).toMatch(
      'joined a.csv to us:RI,DE/counties on c=name,s=state: 2 of 2 rows matched 2 of 8 features',
    );
    expect([status, stderr]).toEqual([0, expect.stringMatching('no value for v in 7 of 8')]);
  });
});

describe('a county is identified by', () => {
  const POLK = { 27119: 1, 55095: 2 };
  test.each([
    ['name and postal code', 'county,state,v|Polk,MN,1|POLK,wi,2'],
    ['name and state name', 'County Name,State Name,v|Polk County,Minnesota,1|Polk Co.,WISCONSIN,2'],
    ['name and state FIPS', 'county,STATEFP,v|Polk,27,1|Polk,55.0,2'],
    ['name and a state column of any name', 'LocationName,LocationAbbr,v|Polk,MN,1|Polk,WI,2'],
    ['name and an abbreviated state', 'county,state,v|Polk,Minn.,1|Polk,Wis.,2'],
    ['name and a state ID', 'county,state_id,v|Polk,27,1|Polk,55,2'],
    ['name and a state in a column of names', 'county,LocationName,v|Polk,Minnesota,1|Polk,Wisconsin,2'],
    ['a name with its state', 'area,v|"Polk County, Minnesota",1|".Polk County, WI",2'],
    ['a name with its state in brackets', 'area,v|Polk (MN),1|Polk County WI,2'],
    ['FIPS with a decimal', 'FIPS,v|27119.0,1|55095.0,2'],
    ['FIPS under any header', 'where,v|27119,1|55095,2'],
    ['split FIPS', 'state,county,v|27,119,1|55,095,2'],
    ['split FIPS without zeros', 'State ANSI,County ANSI,v|27,119,1|55,95,2|55,0,9'],
    ['postal code and short FIPS', 'state,fips,v|MN,119,1|WI,95,2'],
    ['GEO_ID', 'GEO_ID,v|id,Estimate|0500000US27119,1|0500000US55095,2|0400000US27,9|0100000US,9'],
    ['a BLS area code', 'LAUS Code,v|CN2711900000000,1|CN5509500000000,2'],
    ['FIPS beside a rank and an index', ',rank,fips,v|0,2,27119,1|1,1,55095,2'],
  ])('%s', async (_, text) => {
    expect(valuesOf(await join('us/counties', text))).toEqual(POLK);
  });

  test.each([
    ['fips,v|1001,1|6037,2', { '01001': 1, '06037': 2 }],
    [
      'county,state,v|Saint Louis,MN,1|St Marys,MD,2|Dona Ana,NM,3|DeWitt,IL,4',
      { 27137: 1, 24037: 2, 35013: 3, 17039: 4 },
    ],
    [
      'county,state,v|Acadia Parish,LA,1|Juneau City and Borough,AK,2|Nome Census Area,AK,3',
      { 22001: 1, '02110': 2, '02180': 3 },
    ],
    ['area,v|"Anchorage Borough/municipality, AK",1|"Denver County/city, CO",2', { '02020': 1, '08031': 2 }],
    ['county,state,v|St. Louis City,MO,1|St. Louis,MO,2|Carson City,NV,3', { 29510: 1, 29189: 2, 32510: 3 }],
    [
      'county,state,v|Richmond County,VA,1|Richmond,VA,2|City of Fairfax,VA,3',
      { 51159: 1, 51760: 2, 51600: 3 },
    ],
    [
      'county,state,v|Roanoke (city),VA,1|FRANKLIN CITY,VA,2|James City,VA,3|Charles City County,VA,4',
      { 51770: 1, 51620: 2, 51095: 3, 51036: 4 },
    ],
    ['fips,county,v|24510,Baltimore,1|24005,Baltimore,2', { 24510: 1, 24005: 2 }],
    ['FIPS,State,Area_name,v|36000,NY,New York,9|36001,NY,Albany County,1', { 36001: 1 }],
    ['state,area,v|UT,Utah,9|UT,Utah County,1|UT,Kane County,2', { 49049: 1, 49025: 2 }],
    ['county,state,v|Iowa City,IA,9|Polk,IA,1|Kent,,9', { 19153: 1 }],
  ])('%s', async (text, values) => {
    expect(valuesOf(await join('us/counties', text))).toEqual(values);
  });
});

test('a ZIP code is found without its zeros, and with its four extra digits', async () => {
  const layer = await join('us:MA/zips', 'ZIP,v|1001,1|01002-1234,2');
  expect(valuesOf(layer, 'v', 'zip')).toEqual({ '01001': 1, '01002': 2 });
});

describe('a state', () => {
  test.each([
    'rank,state,v|1,Texas,5|2,Ohio,6',
    'id,name,v|1,Texas,5|2,Ohio,6',
    'fips,v|48000,5|39000,6|39001,9',
    'GEO_ID,v|0400000US48,5|0400000US39,6',
    'st,v|tx,5|OH,6',
  ])('is found in %s', async (text) => {
    expect(valuesOf(await join('us', text))).toEqual({ 48: 5, 39: 6 });
  });

  test('gives its value to its counties, and not to counties that share its name', async () => {
    const layer = await join('us:DE,NY,PA/counties', 'state,v|Delaware,1');
    expect(valuesOf(layer)).toEqual({ 10001: 1, 10003: 1, 10005: 1 });
  });
});

describe("the user's own layer", () => {
  const census = areas(
    { STATEFP: '24', COUNTYFP: '005', NAME: 'Baltimore', id: 'a' },
    { STATEFP: '24', COUNTYFP: '510', NAME: 'Baltimore', id: 'b' },
    { STATEFP: '10', COUNTYFP: '005', NAME: 'Sussex', id: 'c' },
  );
  test.each([
    ['fips,v|24510,1|10005,2', undefined],
    ['fips,v|24510,1|10005,2', 'fips'],
    [
      'area,v|"Baltimore city, Maryland",1|"Sussex County, Delaware",2|"Sussex County, New Jersey",9',
      undefined,
    ],
    ['a,b,v|24,510,1|10,5,2', 'a=STATEFP,b=COUNTYFP'],
  ])('with split codes takes %s on %s', async (text, on) => {
    expect(valuesOf(await join(census, text, on), 'v', 'id')).toEqual({ b: 1, c: 2 });
  });

  test('is matched on a province too, anywhere in the world', async () => {
    const layers = areas(
      { name: 'Hope', province: 'East', id: 'a' },
      { name: 'Hope', province: 'West', id: 'b' },
      { name: 'Ely', province: 'East', id: 'c' },
    );
    expect(valuesOf(await join(layers, 'town,province,v|Hope,West,1|Ely,West,2'), 'v', 'id')).toEqual({
      b: 1,
    });
    expect(valuesOf(await join(layers, 'town,zone,v|Hope,West,1|Hope,East,2'), 'v', 'id')).toEqual({
      a: 2,
      b: 1,
    });
  });

  test('is matched on numbered wards, unless names say that the numbers are only row numbers', async () => {
    const layers = areas({ ward: 1, name: 'North' }, { ward: 2, name: 'South' });
    expect(valuesOf(await join(layers, 'Ward,v|1,7|2,8'), 'v', 'name')).toEqual({ North: 7, South: 8 });
    expect(valuesOf(await join(layers, 'ward,area,v|1,South,7|2,North,8'), 'v', 'name')).toEqual({
      North: 8,
      South: 7,
    });
  });

  test('gives one row to all the parts of a place', async () => {
    const layer = await join(areas({ name: 'Isles', km: 1.5 }, { name: 'Isles', km: 2.5 }), 'name,v|Isles,3');
    expect(valuesOf(layer, 'v', 'km')).toEqual({ 1.5: 3, 2.5: 3 });
  });

  test('keeps its own columns', async () => {
    const layer = await join(areas({ name: 'A', pop: 1 }, { name: 'B', pop: 2 }), 'name,POP|A,7');
    expect([valuesOf(layer, 'pop', 'name'), valuesOf(layer, 'joined_POP', 'name')]).toEqual([
      { A: 1, B: 2 },
      { A: 7 },
    ]);
    expect(reasonsOf(layer)).toMatch('keeps its own column pop, so the POP of a.csv is called joined_POP');
  });
});

describe('a join is refused', () => {
  test.each([
    ['us:RI,DE/counties', 'county,v|Kent,1|Sussex,2', /a.csv:2:1: "Kent" could be any of 2 features/],
    ['us:MD/counties', 'county,v|Baltimore,1|Howard,2', /"Baltimore" could be any of 2 features/],
    [
      'us:RI/counties',
      'fips,county,v|44001,Kent,1|44003,Bristol,2',
      /disagree\n.*--on fips=fips.*Bristol\n.*--on county=name.*Kent/,
    ],
    ['us:RI/counties', 'county,state,v|Kent,DE,1', /no key in a.csv matches/],
    ['us:RI/counties', 'county,state,v|Knet,RI,1', /no key in a.csv matches/],
    ['us:RI/counties', 'area,state,v|Knet,RI,1', /no key in a.csv matches/],
    ['us:RI/counties', 'county,v|Kent,1|Sussex,2|New Castle,3', /only 1 of the 3 rows/],
    ['us:RI/counties', 'county,v|Kent,1|Kent County,2', /two different rows/],
    ['us:MN/cities', 'county,v|Anoka County,1|Carver County,2', /no key in a.csv matches/],
    [areas({ fips: '10001', name: 'Kent' }), 'county,state,v|Sussex,DE,1', /no key in a.csv matches/],
    ['us:WI/counties', 'zip,v|55001,1|55003,2', /no key in a.csv matches/],
    ['us', 'rank,team,v|1,Bears,4|2,Lions,5|4,Jets,8', /no key in a.csv matches/],
    [areas({ OBJECTID: 1 }, { OBJECTID: 2 }), 'id,v|1,5|2,6', /no key in a.csv matches/],
    [areas({ name: 'Mexico' }, { name: 'Peru' }), 'place,v|Mexico City,5', /no key in a.csv matches/],
  ])('case %#', async (source, text, message) => {
    await expect(join(source, text)).rejects.toThrow(message);
  });

  test('for the one row that names another state', async () => {
    const layer = await join('us:RI/counties', 'area,v|"Kent County, Delaware",1|Newport,2|Bristol,3');
    expect(valuesOf(layer)).toEqual({ 44005: 2, 44001: 3 });
  });

  test('and --on does not override a state that disagrees', async () => {
    const layer = await join('us:RI/counties', 'county,state,v|Kent,DE,1|Newport,RI,2', 'county=name');
    expect(valuesOf(layer)).toEqual({ 44005: 2 });
  });
});

describe('conditions with a join', () => {
  test("on the layer's column narrow the layer first", async () => {
    expect(valuesOf(await join('us/counties', 'county,v|Kent,1', undefined, ['state=Rhode Island']))).toEqual(
      { 44003: 1 },
    );
  });

  test('on a joined value keep only the features that meet them', async () => {
    const layer = await join('us:RI/counties', 'fips,v|44001,1|44003,8', undefined, ['v>5']);
    expect([valuesOf(layer), layer.features.length]).toEqual([{ 44003: 8 }, 1]);
  });
});

describe('legends', () => {
  const row = (...values) => areas(...values.map((v) => ({ v })));

  test("leave out the Census Bureau's no-data code", async () => {
    const map = buildMap(await joinFile('us:RI/counties', 'no-data-code.csv'), { height: 'income' });
    expect(textsIn(map.root)).toEqual(expect.arrayContaining(['72,000', '105,000', 'No value (1)']));
    expect(reasonsOf(map)).toMatch(/no value for income in 1 of 5.*Newport \("-666666666"\)/);
  });

  test.each([
    -222222222,
    -333333333,
    -555555555,
    '-666666666.0',
    -888888888,
    -999999999,
    -9999,
    -999,
    -99,
    -999.9,
    -32768,
    -3.4028235e38,
    9999,
    'Suppressed',
    '(D)',
  ])('treat %s among small numbers as no value', (code) => {
    const texts = textsIn(buildMap(row(10, code, 30, code, code), { color: 'v' }).root);
    expect(texts).toEqual(expect.arrayContaining(['10', '30', 'No value (3)']));
    expect(filterLayers(row(10, code, 30), 'v<20000')[0].features).toHaveLength(2);
  });

  test('keep a number that looks like a code if its neighbours are like it, or if the user says so', () => {
    expect(buildMap(row(-999, -1200, 999, 800), { color: 'v' }).warnings).toEqual([]);
    expect(buildMap({ ...row(-99, 5)[0], missing: [] }, { color: 'v' }).warnings).toEqual([]);
  });

  test('give zero its own colour and entry on a log scale', () => {
    const map = buildMap(JSON.parse(readFileSync(input('zeros.geojson'), 'utf8')), { color: 'v' });
    expect(new Set(colorsOf(map)).size).toBe(5);
    expect(textsIn(map.root)).toEqual(expect.arrayContaining(['v (log colours)', '0', '10', '5,000']));
  });
});

test('a pivot table with states as headings is refused, but one state above its counties is joined', async () => {
  const layers = await readLayers('us:MN/counties');
  const join = (rows) => joinTable(layers, parseCsv(`Row Labels,Sum of sales\n${rows.join('\n')}`));
  const minnesota = ['Minnesota,6', 'Anoka,1', 'Hennepin,2', 'Washington,3'];
  expect(() => join([...minnesota, 'Wisconsin,9', 'Dane,4', 'Polk,5'])).toThrow('has states as headings');
  expect(join(minnesota)[0].joinSummary).toContain('3 of 4 rows');
  // Minnesota has a Washington County, and a Benton, a Douglas and a Lincoln, as the state of Washington has.
  for (const rows of [
    ['Minnesota,3', 'Anoka,1', 'Hennepin,2', 'Washington,9', 'Benton,4', 'Douglas,5'],
    ['Minnesota,', 'Anoka,1', 'Hennepin,2', 'Washington,', 'Benton,4', 'Douglas,5'],
    ['Minnesota,1.5', 'Anoka,1', 'Hennepin,2', 'Washington,5', 'Benton,4', 'King,5', 'Yakima,6'],
    ['Washington,9', 'Benton,4', 'Douglas,5', 'Minnesota,3', 'Anoka,1', 'Hennepin,2'],
  ])
    expect(() => join(rows), rows.join(' ')).toThrow('has states as headings');
  expect(join(['Minnesota,15', 'Anoka,1', 'Washington,3', 'Wilkin,5', 'Wright,6'])[0].joinSummary).toContain(
    '4 of 5 rows',
  );
  expect(join(['Washington,30', 'Anoka,10', 'Wilkin,5'])[0].joinSummary).toContain('3 of 3 rows');
});

test('a workbook given as the table is named as one', async () => {
  await expect(readTable('book.xlsx')).rejects.toThrow('Save the workbook as "CSV UTF-8"');
});

test('footnote marks and full-width letters in a name are ignored', async () => {
  const table = parseCsv('Country,v\nIndia [1],1\nChina[a][note 2],2\nＰｅｒｕ,3');
  expect(joinTable(await readLayers('world'), table)[0].joinSummary).toContain('3 of 3 rows');
});
