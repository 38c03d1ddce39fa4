import { buildMap, filterLayers, joinTable, parseCsv } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { meshesOf, survey } from './support/shapes.js';

const join = async (source, text, on) =>
  joinTable(await readLayers(source), parseCsv(text.replaceAll('|', '\n')), on)[0];
const valuesOf = ({ features }, key, column = 'v') =>
  Object.fromEntries(
    features.flatMap(({ properties }) => (properties[column] ? [[properties[key], properties[column]]] : [])),
  );

describe('counties', () => {
  test("are the Census Bureau's 3,144, with Puerto Rico's 78", async () => {
    const [{ features }] = await readLayers('us/counties');
    expect(features).toHaveLength(3144 + 78);
    expect((await readLayers('us:CT/counties-2017'))[0].features).toHaveLength(8);
  });

  test.each([
    ['fips,v|09110,1|09120,2', 9, { Capitol: '1', 'Greater Bridgeport': '2' }],
    ['name,v|"Capitol Planning Region, Connecticut",1', 9, { Capitol: '1' }],
    ['fips,v|9001,1|9003,2', 8, { Fairfield: '1', Hartford: '2' }],
    ['county,v|Tolland County,1|Windham,2', 8, { Tolland: '1', Windham: '2' }],
  ])('are the edition that %s is about', async (text, count, values) => {
    const layer = await join('us:CT/counties', text);
    expect([layer.features.length, valuesOf(layer, 'name'), layer.warnings]).toEqual([count, values, []]);
    expect(layer.joinSummary).toContain(`of ${count} features`);
  });

  test("are chosen for each state, as for 2021, when only Alaska's were new", async () => {
    const layer = await join('us:AK,CT/counties', 'fips,v|02063,1|02066,2|09001,3');
    expect(valuesOf(layer, 'name')).toEqual({ Chugach: '1', 'Copper River': '2', Fairfield: '3' });
    expect(valuesOf(await join('us:AK/counties', 'fips,v|02261,1'), 'name')).toEqual({
      'Valdez-Cordova': '1',
    });
  });

  test('follow the column that is shown, in a table of both editions', async () => {
    const layer = await join('us:CT,RI/counties', 'fips,old,new|09001,1,|09110,,2|44001,3,4');
    expect(layer.warnings[0].reason).toContain('areas that were redrawn');
    expect(['old', 'new'].map((color) => meshesOf(buildMap(layer, { color })).length)).toEqual([13, 14]);
    expect(meshesOf(buildMap(filterLayers([layer], 'state=RI'), { color: 'new' }))).toHaveLength(5);
  });
});

describe('countries', () => {
  test.each([
    ['world:FRA', 'FRA'],
    ['WORLD:no,276,4', 'AFG DEU NOR'],
    ["world:United States of America,South Korea,Cote d'Ivoire", 'CIV KOR USA'],
    ['world:Korea, Rep.,Congo, Dem. Rep.,Congo,UK', 'COD COG KOR GBR'],
  ])('%s gives %s', async (source, codes) => {
    const [{ features }] = await readLayers(source);
    expect(features.map(({ properties }) => properties.iso3).join(' ')).toBe(codes);
  });

  test('a wrong name gets the nearest', async () => {
    await expect(readLayers('world:Frnace')).rejects.toThrow('Did you mean France?');
  });

  test.each([
    ['World Bank names', 'Country Name,v|"Korea, Rep.",1|Namibia,2|Kosovo,3|Euro area,4'],
    [
      'ISO and UN names',
      'Area,v|Korea (the Republic of),1|Namibia,2|Kosovo (under UNSC res. 1244),3|Eastern Asia,4',
    ],
    ['Our World in Data codes', 'Code,v|KOR,1|NAM,2|OWID_KOS,3|OWID_WRL,4'],
    ['two letters', 'geo,v|KR,1|NA,2|XK,3|EU27_2020,4'],
    [
      "a World Bank download's preamble",
      '"Data Source","World Development Indicators",||"Last Updated Date","2024-06-28",||"Country Name","Country Code","Indicator Name","v",|"Korea, Rep.","KOR","GDP","1",|"Namibia","NAM","GDP","2",|"Kosovo","XKX","GDP","3",|"World","WLD","GDP","4",',
    ],
  ])('are joined by %s, and an aggregate is left out', async (_, text) => {
    const layer = await join('world', text);
    expect(valuesOf(layer, 'iso3')).toEqual({ KOR: '1', NAM: '2', XKX: '3' });
    expect(layer.warnings.map(({ reason }) => reason)).toEqual([expect.stringContaining('1 row matches no')]);
  });

  test('are joined by code rather than by name, as the UN has a region named Micronesia', async () => {
    const layer = await join(
      'world',
      'Location,ISO3,v|Micronesia,,1|Micronesia (Fed. States of),FSM,2|Fiji,FJI,3',
    );
    expect(valuesOf(layer, 'iso3')).toEqual({ FSM: '2', FJI: '3' });
  });

  test('are joined by code whatever the name, unless both columns are asked for', async () => {
    const text = 'Country Name,Code,v|"Korea, Rep.",KOR,1|Fidschi,FJI,2|Chad,TCD,3';
    expect(valuesOf(await join('world', text), 'iso3')).toEqual({ KOR: '1', FJI: '2', TCD: '3' });
    expect(valuesOf(await join('world', text, 'Code,Country Name'), 'iso3')).toEqual({ KOR: '1', TCD: '3' });
  });

  test('are joined by numbers only if the header says that they are codes', async () => {
    expect(valuesOf(await join('world', 'M49,v|4,1|250,2|578,3'), 'iso3')).toEqual({
      AFG: '1',
      FRA: '2',
      NOR: '3',
    });
    await expect(join('world', 'sales,v|4,1|250,2|578,3')).rejects.toThrow('no key');
  });

  // The areas are in square kilometres, with inland water. Russia and Fiji cross the antimeridian.
  const AREAS = { RUS: 17_098_000, FJI: 18_300, FRA: 551_700, ZAF: 1_221_000, SOM: 637_700, ATA: 12_300_000 };
  const errorOf = (mesh, code) => Math.abs(survey(mesh).volume / AREAS[code] - 1);

  test.each(Object.keys(AREAS))('%s alone is a closed solid of the right area', async (code) => {
    const [mesh] = meshesOf(buildMap(await readLayers(`world:${code}`), { height: 1 }));
    expect(survey(mesh).badEdges).toBe(0);
    expect(errorOf(mesh, code)).toBeLessThan(0.05);
  });

  test('the world has a solid for every country, however small', async () => {
    const [layer] = await readLayers('world');
    const map = buildMap(layer, { height: 1 });
    const meshes = meshesOf(map);
    expect([meshes.length, map.warnings]).toEqual([layer.features.length, []]);
    for (const code of ['RUS', 'FJI'])
      expect(
        errorOf(meshes[layer.features.findIndex(({ properties }) => properties.iso3 === code)], code),
      ).toBeLessThan(0.05);
  });
});
