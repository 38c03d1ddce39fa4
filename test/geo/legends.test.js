import { buildMap, joinTable, parseCsv } from 'viewport3d/geo';
import { readLayers, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { layerOf, polygon, square } from './support/shapes.js';

const row = (values) =>
  layerOf(...values.map((v, i) => polygon([square(i, 0, 1)], { name: `Area ${i}`, v })));
const descendants = (element) => [element, ...element.visualChildren.flatMap(descendants)];
const textsOf = (map) => descendants(map.root).flatMap(({ text }) => text ?? []);
const colorsOf = (map) => map.solids.children.items.map(({ material }) => material.brush.color);
const legendFor = (values, options) => textsOf(buildMap(row(values), { color: 'v', ...options })).join('|');

describe('units', () => {
  test.each([
    [['13.1%', '20%', '47.5%'], '13.1%|47.5%'],
    [['$80,937', '$41,000', 'N/A'], '$41,000|$80,937'],
    [['($1,200)', '$1,200'], '-$1,200|$1,200'],
    [['12 km', '7 km', '30km'], '7 km|30 km'],
    [['€1.234,5', '€2.000,0'], '€1.234,5|€2.000,0'],
    [['13,1 %', '20,5 %'], '13,1 %|20,5 %'],
    [['100.1', '100.4'], '100.1|100.4'],
    [['1987', '2024'], '1987|2024'],
    [['12 km', '500 m', '3 km'], '0.5 km|12.0 km'],
    [['1st', '2nd', '3rd'], '1st|2nd|3rd'],
    [['$200K', '$1.3M', '$900'], '$900|$1.3M'],
    [['5,184', '12,000.0', '980'], '980|12,000'],
    [['900', '1.2K', '3K'], '900|3,000'],
  ])('%j keep theirs, from a CSV file and from GeoJSON', (cells, ends) => {
    const table = parseCsv(`name;w\n${cells.map((cell, i) => `Area ${i};${cell}`).join('\n')}`, {
      decimal: cells[0] === '$80,937' || cells[0] === '($1,200)' ? 'point' : undefined,
    });
    expect(textsOf(buildMap(joinTable([row(cells)], table), { color: 'w' })).join('|')).toContain(
      `w|${ends}`,
    );
    expect(legendFor(cells)).toContain(`v|${ends}`);
  });

  test.each([[['$5', '€6', '$7']], [['13%', '0.12', '20%']], [['20°C', '68°F']]])(
    '%j cannot share a scale',
    (cells) => {
      const table = parseCsv(`name,w\n${cells.map((cell, i) => `Area ${i},${cell}`).join('\n')}`);
      expect(() => buildMap(joinTable([row(cells)], table), { color: 'w' })).toThrow('mixes units');
      expect(() => legendFor(cells)).toThrow(`as in "${cells[0]}" and "${cells[1]}"`);
      expect(legendFor(cells, { colorScale: 'category' })).toContain(cells[1]);
    },
  );

  test('one foreign currency in a long column is not taken for the usual one', () => {
    const cells = Array.from({ length: 2000 }, (_, i) => (i === 1 ? '€5' : '$5'));
    const { rows } = parseCsv(`n,w\n${cells.map((cell, i) => `${i},${cell}`).join('\n')}`);
    expect(rows.slice(0, 2).map(({ w }) => w)).toEqual(['5', '€5']);
  });

  test('whole numbers get no ticks between them, and small numbers are written alike', () => {
    expect(legendFor([1, 2, 5])).toBe('v|1|5|2|3|4');
    expect(legendFor([0.00005, 0.00061])).toContain('v|0.00005|0.00061');
  });
});

test('NA is a category among codes, and no value among words', () => {
  expect(legendFor(['EU', 'NA', 'AS', ''])).toBe('v|AS|EU|NA|No value (1)');
  expect(legendFor(['Rural', 'NA', 'Urban'])).toBe('v|Rural|Urban|No value (1)');
  expect(legendFor(['TRUE', 'NA', 'FALSE'])).toBe('v|FALSE|TRUE|No value (1)');
});

describe('classes', () => {
  test.each([
    [[1, 2, 3, 20, 21, 50, 52, null], 'jenks:3', 'v|1|20+|50+|52|No value (1)'],
    [[5, 12.5, 70], '10,20,50', 'v|5.0|10|20|50|70.0'],
    [[5, 20, 70], '10,20,50', 'v|5|10+|20+|50+|70'],
    [[15, 16], [10, 20], 'v|10|20'],
    [[1, 2, 2, 3], 'quantile:5', 'v|1|2|3'],
    [[7, 7], 'equal:5', 'v|7'],
    [[7, 7], undefined, 'v|7'],
    [[null, 'n/a'], 'jenks:5', 'v|No value (2)'],
    [[0.0001201, 0.0001203, 0.0001204], 'jenks:2', 'v|0.0001201|0.0001203+|0.0001204'],
  ])('%j by %s have the legend %s', (values, classes, legend) => {
    expect(legendFor(values, { classes })).toBe(legend);
  });

  test("on a layer give the tops ColorBrewer's colours for that many classes", () => {
    const map = buildMap({ ...row([9, 10, 19, 20]), color: 'v', classes: [10, 20], palette: 'Blues' });
    expect(colorsOf(map).join()).toBe('#FFDEEBF7,#FF9ECAE1,#FF9ECAE1,#FF3182BD');
  });

  test('that are too many for a bar are listed', () => {
    const classes = Array.from({ length: 12 }, (_, i) => 10_000 * (i + 1));
    expect(legendFor([20_000, 50_000], { classes })).toMatch(
      /^v\|Under 10,000\|10,000 to under 20,000\|.*\|120,000 or more$/,
    );
  });

  test.each([
    [{ color: undefined }, 'needs a column of numbers'],
    [{ color: 'name' }, 'has no numbers'],
    [{ colorScale: 'category' }, 'cannot be used with'],
  ])('are refused with %j', (options, message) => {
    expect(() => legendFor([1, 2], { classes: 'jenks:2', ...options })).toThrow(message);
  });
});

test.each([undefined, 'magma', 'Greys'])(
  'every layer has a key, and plain ones no colour of %s',
  async (palette) => {
    const layers = await Promise.all(
      ['counties', 'zips', 'cities'].map((level) => readLayers(`us:RI/${level}`)),
    );
    const map = buildMap(layers.flat(), { palette });
    expect(textsOf(map)).toEqual(expect.arrayContaining(['Counties', 'ZIP codes', 'population']));
    const [colors, cities] = [colorsOf(map), layers[2][1].features.length];
    const zip = colors.at(-cities - 1);
    for (const { r, g, b } of [colors[0], ...colors.slice(-cities)])
      expect(Math.hypot(r - zip.r, g - zip.g, b - zip.b)).toBeGreaterThan(40);
  },
);

test('a long legend stays inside a narrow picture', async () => {
  const values = Array.from({ length: 40 }, (_, i) => 100_000 + 7919 * i);
  const map = buildMap(row(values), { color: 'v', classes: 'equal:7', background: 'White', shadow: false });
  const { data, width, height } = await render(map, { size: '320x480' });
  const isWhite = (x, y) => data[4 * (y * width + x) + 2] === 255;
  const rows = Array.from({ length: 80 }, (_, i) => height - 1 - i);
  expect(rows.every((y) => isWhite(width - 2, y))).toBe(true);
  expect(rows.some((y) => !isWhite(width - 70, y))).toBe(true);
});

test('a long category is cut between whole letters', () => {
  expect(legendFor([`a${'𠮷'.repeat(70)}`, 'b'])).toContain(`a${'𠮷'.repeat(59)}…`);
});

test('default colours follow the order in which layers are drawn, as they do in the HTML page', () => {
  const areas = { ...row([1, 2]), color: 'v' };
  const point = (v) => ({
    type: 'Feature',
    geometry: { type: 'Point', coordinates: [v, 0.5] },
    properties: { v },
  });
  const points = { ...areas, features: [0.5, 1.5].map(point) };
  expect(colorsOf(buildMap([points, areas]))).toEqual(colorsOf(buildMap([areas, points])));
});
