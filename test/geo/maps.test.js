import { pick, project } from 'viewport3d';
import { buildMap, filterLayers, joinTable, parseCsv } from 'viewport3d/geo';
import { readLayers, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { layerOf, meshesOf, place, polygon, reasonsOf, square } from './support/shapes.js';

const row = (...values) =>
  layerOf(
    ...values.map((value, i) => polygon([square(i, 0, 1)], { name: `Area ${i}`, code: `0${i}`, value })),
  );
const heightsOf = (map) => meshesOf(map).map(({ bounds }) => bounds.sizeY);
const colorsOf = (map) => map.solids.children.items.map(({ material }) => String(material.brush.color));
const valuesOf = ([{ features }], column) => features.map(({ properties }) => properties[column]);
const textsIn = (element) => [element.text ?? [], ...element.visualChildren.map(textsIn)].flat();
const GREY = '#FFB9BBBE';

describe('the bundled data', () => {
  test('has counties, and cities and ZIP codes that bring their state', async () => {
    const counts = async (source) => (await readLayers(source)).map(({ features }) => features.length);
    expect(await counts('us:minnesota/counties')).toEqual([87]);
    expect(await counts('us:MN,WI')).toEqual([2]);
    const [, zips] = await readLayers('us:MN/zips');
    expect(valuesOf([zips], 'zip').filter((zip) => /^5[56]/.test(zip)).length).toBeGreaterThan(875);
    expect(zips.features.every(({ geometry }) => geometry.coordinates[1] > 43.49)).toBe(true);
    expect(valuesOf((await readLayers('us:MA/zips')).slice(1), 'zip')).toContain('01001');
    expect((await readLayers('us:MN/cities'))[1].features[0].properties.name).toBe('Minneapolis');
  });

  test('has cities and ZIP codes in every state and territory', async () => {
    for (const level of ['cities', 'zips']) {
      const layers = [...(await readLayers(`us/${level}`)), ...(await readLayers(`us:AS,GU,MP,VI/${level}`))];
      expect(new Set([1, 3].flatMap((i) => valuesOf([layers[i]], 'state'))).size).toBe(56);
    }
  });

  test('has approximate areas that fill the state, and say what they are', async () => {
    const map = buildMap(await readLayers('us:RI/approximate-zip-areas'));
    const [state, ...cells] = meshesOf(map).map(({ bounds }) => bounds);
    expect(cells.reduce((all, box) => all.union(box)).sizeX).toBeCloseTo(state.sizeX, 3);
    expect(textsIn(map.root).join()).toMatch(/approximate/);
  });

  test.each([
    ['us:Minesota', 'Did you mean MN (Minnesota)?'],
    ['us:XT', 'Did you mean TX (Texas)?'],
    ['us:MN/countys', 'Did you mean counties?'],
  ])('answers %s with the nearest name', async (source, message) => {
    await expect(readLayers(source)).rejects.toThrow(message);
  });
});

describe('scales', () => {
  test('make height proportional, and show and count what has no value', () => {
    const map = buildMap(row(10, '20', null, 0, 'withheld'), { height: 'VALUE', maxHeight: 50 });
    expect(heightsOf(map).slice(0, 2)).toEqual([25, 50]);
    expect(colorsOf(map).map((color) => color === GREY)).toEqual([false, false, true, false, true]);
    expect(reasonsOf(map)).toMatch(/no value for value in 2 of 5 features.*Area 2, Area 4 \("withheld"\)/);
    expect(textsIn(map.root)).toContain('No value (2)');
  });

  test('are sequential, diverging about zero, logarithmic or by category, to suit the values', () => {
    const colors = (values, palette) => colorsOf(buildMap(row(...values), { color: 'value', palette }));
    expect(colors([10, 20, 30], 'Black,#0000C8')).toEqual(['#FF000000', '#FF000064', '#FF0000C8']);
    expect(colors([-5, 0, 10], '#0000C8,Black,Red')).toEqual(['#FF000064', '#FF000000', '#FFFF0000']);
    expect(colors([1, 100, 10_000], 'Black,#0000C8')).toEqual(['#FF000000', '#FF000064', '#FF0000C8']);
    expect(colors(['b', 'a', '', 'b'], 'Red,Blue')).toEqual(['#FF0000FF', '#FFFF0000', GREY, '#FF0000FF']);
  });

  test('name the nearest column, and a column with no numbers', () => {
    expect(() => buildMap(row(1), { color: 'valeu' })).toThrow(/no column valeu\nDid you mean value/);
    expect(() => buildMap(row(1), { height: 'name' })).toThrow(/has no numbers.*"Area 0"/);
  });
});

describe('joining and filtering', () => {
  const joined = (text, on) => joinTable([row(1, 2, 3)], parseCsv(text, { name: 'a.csv' }), on);

  test('finds the key, with or without its zeros, and counts what matches nothing', () => {
    const layers = joined('Key,rate\n00,5\n2,7\n09,1');
    expect(valuesOf(layers, 'rate')).toEqual(['5', null, '7']);
    expect(layers[0].warnings[0].reason).toMatch(/1 row matches no code.*"09"/);
    expect(valuesOf(joined('county,VALUE\narea 1 County,8', 'county=name'), 'joined_VALUE')).toEqual([
      null,
      '8',
      null,
    ]);
  });

  test.each([
    ['key,rate\nx,y', undefined, /no key in a.csv matches/],
    ['key,rate\n01,5\n01,6', undefined, /a.csv:3:1: .*two different rows/],
    ['key,rate\n01,5', 'kye', /Did you mean key/],
    ['key,rate\n01,5', 'key=cod', /Did you mean code/],
  ])('refuses %j on %s', (text, on, message) => {
    expect(() => joined(text, on)).toThrow(message);
  });

  test('keeps what meets a condition, and names an empty result', () => {
    const kept = (condition) => valuesOf(filterLayers([row(5, 10, null, 200)], condition), 'value');
    expect(kept('value>=10')).toEqual([10, 200]);
    expect(kept('value < 10')).toEqual([5]);
    expect(kept("Name=area 0,'Area 3'")).toEqual([5, 200]);
    expect(kept('code!=01')).toEqual([5, null, 200]);
    expect(() => kept('name=Arae 1')).toThrow(/nothing in.*\nDid you mean Area 1/);
  });
});

describe('a map', () => {
  test('stands each layer on what is beneath it', () => {
    const towns = layerOf(place([0.5, 0.5]), place([1.5, 0.5]), place([2.5, 0.5]));
    const map = buildMap([row(1, 2), { ...towns, height: 3 }], { height: 'value', maxHeight: 40 });
    expect(meshesOf(map).map(({ bounds }) => [bounds.y, bounds.y + bounds.sizeY])).toEqual([
      [0, 20],
      [0, 40],
      [20, 23],
      [40, 43],
      [0, 23],
    ]);
  });

  test('gives the feature that a hit test meets, at any size', async () => {
    const map = buildMap(await readLayers('us:MN/counties'));
    const [x, y] = map.projection.point([-93.45, 45]);
    for (const size of ['300x200', '200x600']) {
      const at = project(map, [x, map.solids.bounds.sizeY, -y], { size });
      expect(map.featureAt([at.x, at.y], { size }).properties.name).toBe('Hennepin');
      expect(map.featureOf(pick(map, [1, 1], { size })[0])).toBeUndefined();
    }
  });

  test('has labels that do not collide, the most important first', async () => {
    const map = buildMap(await readLayers('us:MN/cities'), { labels: true });
    await render(map, { size: '500x400' });
    const labels = map.viewport.placedLabels;
    expect(labels[0].text).toBe('Minneapolis');
    expect(labels.length).toBeGreaterThan(15);
    for (const { box } of labels)
      expect(labels.filter((other) => !other.box.intersect(box).isEmpty)).toHaveLength(1);
  });

  test('drapes one image across all its features', async () => {
    const image = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) };
    const { data } = await render(buildMap(row(1, 2, 3, 4), { image, view: 'top', labels: false }), {
      size: '100x40',
    });
    const colorAt = (x) => [...data.subarray(4 * (2000 + x), 4 * (2000 + x) + 3)];
    expect([colorAt(20), colorAt(80)]).toEqual([
      [255, 0, 0],
      [0, 0, 255],
    ]);
  });
});
