import { BarPlot, ScatterPlot, SurfacePlot } from 'viewport3d';
import { parseCsv } from 'viewport3d/geo';
import { expect, test } from 'vitest';
import { figureOf, labelsOf } from './support.js';

test.each([
  [['$1,200', '($300)', '$50'], [1200, -300, 50], '$1,000'],
  [['13.1%', '20%', ''], [13.1, 20, NaN], '16%'],
  [['5,184', '980', '12,000'], [5184, 980, 12000], '10,000'],
  [['1,5', '2,25', '1.000'], [1.5, 2.25, 1000], '400'],
  [['900 kPa', '2 MPa', '3 MPa'], [0.9, 2, 3], '2.0 MPa'],
])('%j are numbers, and the axis keeps their unit', (z, numbers, label) => {
  const plot = new ScatterPlot({ x: [1, 2, 3], y: [1, 2, 3], z });
  expect([...plot.series.z.numbers]).toEqual(numbers);
  expect(labelsOf(figureOf(plot))[0]).toContain(label);
});

test('grids keep their unit too', () => {
  const data = [1, 2].flatMap((x) => [1, 2].map((y) => ({ x: `${10 * x}%`, y, z: `$${x * y},000` })));
  for (const Plot of [SurfacePlot, BarPlot]) {
    const [z, x] = labelsOf(figureOf(new Plot({ data })));
    expect(z).toContain('$2,000');
    expect(x).toContain('20%');
  }
  const rows = new SurfacePlot({
    z: [
      ['1 km', '2 km'],
      ['500 m', '3 km'],
    ],
  });
  expect([...rows.series.z.numbers]).toEqual([1, 2, 0.5, 3]);
});

test('a table that was read from CSV keeps its units, and NA is a region among others', () => {
  const data = parseCsv('Region,Price\nEU,"$1,000"\nNA,"$3,000"\nAPAC,NA');
  const plot = new BarPlot({ data, x: 'Region', z: 'Price' });
  expect(plot.series.x.categories).toEqual(['EU', 'NA', 'APAC']);
  expect([...plot.series.z.numbers]).toEqual([1000, 3000, NaN]);
  expect(labelsOf(figureOf(plot))[0]).toContain('$2,000');
});

test('names that start with digits stay names, and mixed currencies are refused', () => {
  const columnOf = (x) => new BarPlot({ x, z: [1, 2, 3] }).series.x;
  expect(columnOf(['1st', '2nd', '3rd']).categories).toHaveLength(3);
  expect(columnOf(['0-9', '10-19', '20+']).categories).toHaveLength(3);
  expect(() => columnOf(['$1', '€2', '$3'])).toThrow('x mixes units');
});
