import {
  BarPlot,
  ColorBar,
  Grid,
  HelixViewport3D,
  LinePlot,
  MeshPlot,
  OrthographicCamera,
  ScatterPlot,
  SolidColorBrush,
  SurfacePlot,
  VectorPlot,
  Viewport3D,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { textsIn } from '../support/markup.js';
import { pixelAt } from '../support/pictures.js';
import { colorsOf, figureOf, modelsOf, SIZE } from './support.js';

const palette = 'Red,Lime,Blue';
const square = {
  x: [0, 1],
  y: [0, 1],
  z: [
    [0, 0],
    [0, 0],
  ],
  palette,
};
/** The channel that outshines both the others by far. */
const hueOf = (rgb) =>
  ['red', 'green', 'blue'].find((_, i) => rgb[i] > 150 && rgb.every((part, j) => j === i || part < 40));

test.each(['top', 'bottom'])(
  'a surface interpolates the value and not the colour, from the %s',
  async (view) => {
    const colorAt = await colorsOf(
      figureOf(
        new SurfacePlot({
          ...square,
          values: [
            [0, 1],
            [0, 1],
          ],
        }),
        { view },
      ),
    );
    expect([0.02, 0.5, 0.98].map((x) => hueOf(colorAt(x, 0.5, 0)))).toEqual(['red', 'green', 'blue']);
  },
);

test('a value far beyond the scale is interpolated first, and clamped afterwards', async () => {
  const plot = new SurfacePlot({
    ...square,
    x: [0, 1, 2],
    z: '0 0 0; 0 0 0',
    values: '0 20 1e5; 0 20 1e5',
    colorAxis: { maximum: 10 },
  });
  const colorAt = await colorsOf(figureOf(plot, { view: 'top' }));
  expect([0.25, 0.52, 1.5].map((x) => hueOf(colorAt(x, 0.5, 0)))).toEqual(['green', 'blue', 'blue']);
});

test('classes end at their own values', async () => {
  const colorAt = await colorsOf(
    figureOf(new SurfacePlot({ ...square, values: '0 100; 0 100', classes: '10,80' }), { view: 'top' }),
  );
  expect([0.08, 0.12, 0.78, 0.82].map((x) => hueOf(colorAt(x, 0.5, 0)))).toEqual([
    'red',
    'green',
    'green',
    'blue',
  ]);
});

test('a line interpolates the value', async () => {
  const plot = new LinePlot({ x: [0, 1], y: [0, 0], z: [0, 0], values: [0, 1], palette, thickness: 5 });
  expect(hueOf((await colorsOf(figureOf(plot)))(0.5, 0, 0))).toBe('green');
});

test.each(['-35,24', 'top', '120,-40'])(
  'lighting darkens a surface by less than a quarter from %s',
  async (view) => {
    const colorAt = await colorsOf(
      figureOf(new SurfacePlot({ ...square, palette: null, color: '#C8C8C8' }), { view }),
    );
    expect(colorAt(0.5, 0.5, 0)[0]).toBeGreaterThan(150);
    expect(colorAt(0.5, 0.5, 0)[0]).toBeLessThanOrEqual(200);
  },
);

const quad = { x: [0, 1, 1, 0], y: [0, 0, 1, 1], z: [0, 0, 0, 0], triangles: '0 1 2; 0 2 3', palette };

test('a value on each face colours the whole face', async () => {
  const colorAt = await colorsOf(figureOf(new MeshPlot({ ...quad, faceValues: [1, 2] }), { view: 'top' }));
  expect([colorAt(0.55, 0.45, 0), colorAt(0.45, 0.55, 0)].map(hueOf)).toEqual(['red', 'blue']);
});

test('the contour line of a cone is a circle of the right size', () => {
  const plot = new SurfacePlot({
    x: [-2, 2],
    y: [-2, 2],
    z: (x, y) => Math.hypot(x, y),
    resolution: 300,
    contourLevels: [1.5],
  });
  const ends = [...modelsOf(plot).at(-1).geometry.positions];
  const length = ends.reduce((sum, end, i) => sum + (i % 2 ? end.subtract(ends[i - 1]).length : 0), 0);
  expect(length).toBeCloseTo(3 * Math.PI, 2);
  for (const { z } of ends) expect(z).toBeCloseTo(1.5, 5);
});

test('plots share a scale, unless one has its own or shows another quantity', async () => {
  const point = (x, value, more) =>
    new ScatterPlot({ x: [x], y: [0], z: [0], values: [value], size: 3, ...more });
  const figure = figureOf([point(0, 0), point(1, 5), point(2, 10)], { palette });
  const colorAt = await colorsOf(figure);
  expect([0, 1, 2].map((x) => hueOf(colorAt(x, 0, 0)))).toEqual(['red', 'green', 'blue']);
  figure.children.add(
    point(3, 99, { colorAxis: 'Other' }),
    new VectorPlot({ data: [[0, 0, 0, 3, 4, 0]] }),
    point(4, 0, { color: 'Red', title: 'Target' }),
  );
  await render(figure, SIZE);
  expect(textsIn(figure).slice(-5)).toEqual(['Other', '99', 'Magnitude', '5', 'Target']);
});

test('names get a colour each, and a key', async () => {
  const figure = figureOf(
    new BarPlot({
      data: [
        { x: 'a', z: 1, team: 'East' },
        { x: 'b', z: 2, team: 'West' },
      ],
      values: 'team',
    }),
  );
  await render(figure, SIZE);
  expect(textsIn(figure)).toEqual(['team', 'East', 'West']);
});

test.each([Viewport3D, HelixViewport3D])(
  'a plot keeps its own coordinates in an ordinary viewport (%#)',
  async (Type) => {
    const far = 1e9;
    const plot = new MeshPlot({
      ...quad,
      x: quad.x.map((x) => far + x),
      values: [0, 10, 10, 0],
      colorAxis: 'Stress',
    });
    const camera = new OrthographicCamera([far + 0.5, 0.5, 1], [0, 0, -1], [0, 1, 0], 2);
    const bar = new ColorBar({ plot, horizontalAlignment: 'Right' });
    const picture = await render(new Grid({ children: [new Type({ camera, children: [plot] }), bar] }), SIZE);
    expect([104, 200, 296].map((x) => hueOf(pixelAt(picture, x, 150).slice(0, 3)))).toEqual([
      'red',
      'green',
      'blue',
    ]);
    expect(textsIn(bar)).toEqual(expect.arrayContaining(['Stress', '0', '10']));
  },
);

test.each([
  ['0 1; 0 1', '10,20', 'red'],
  ['0 1; 0 1', '-20,-10', 'blue'],
  ['5 5; 5 5', '10,20', 'red'],
  ['15 15; 15 15', '10,20', 'green'],
  ['10 10; 10 10', '10,20', 'green'],
  ['0 10 10 30; 0 10 10 30', '10,20', 'green'],
  ['0 20 20 20; 0 20 20 20', '10,20', 'blue'],
  ['30 10 10 10; 30 10 10 10', '10,20', 'green'],
])('a surface of the values %s with the breaks %s is %s in its middle', async (z, classes, hue) => {
  const colorAt = await colorsOf(figureOf(new SurfacePlot({ ...square, z, classes }), { view: 'top' }));
  expect(hueOf(colorAt(0.5, 0.5, Number(z.split(/;? /)[1])))).toBe(hue);
});

test('a colour axis with one given end and no values still has a legend', async () => {
  const figure = figureOf(
    new SurfacePlot({ ...square, values: 'NaN NaN; NaN NaN', colorAxis: { minimum: 0 } }),
  );
  await render(figure, SIZE);
  expect(textsIn(figure)).toContain('No values');
});

test.each([{ palette: [] }, { palette: 5 }, { classes: 5 }])('%j is refused with a reason', (options) => {
  expect(() => new ScatterPlot(options)).toThrow(/must be a name or a list|quantile:5/);
});

test.each([
  ['foreground', (figure) => (figure.foreground = 'Red')],
  ['background colour', (figure) => (figure.background.color = 'Black')],
])('the title and the legend follow a new %s', async (_, change) => {
  const [drawn, fresh] = [0, 1].map(() =>
    figureOf(new SurfacePlot(square), { title: 'Title', background: new SolidColorBrush('White') }),
  );
  await render(drawn, SIZE);
  [drawn, fresh].forEach(change);
  expect(Buffer.compare((await render(drawn, SIZE)).data, (await render(fresh, SIZE)).data)).toBe(0);
});
