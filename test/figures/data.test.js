// The forms that data may take, its gaps, and changes to it.
import {
  BarPlot,
  dataChanged,
  LinePlot,
  MeshGeometry3D,
  MeshPlot,
  ModelVisual3D,
  ObservableCollection,
  ObservableObject,
  ScatterPlot,
  SurfacePlot,
  VectorPlot,
} from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { NAMESPACES, textsIn } from '../support/markup.js';
import { colorsOf, figureOf, labelsOf, modelsOf, SIZE, warningsOf } from './support.js';

const numbersOf = ({ series }) => [series.x, series.y, series.z].map(({ numbers }) => Array.from(numbers));

describe('a table', () => {
  const [x, y, z] = [
    [1, 2],
    [3, 4],
    [5, 6.5],
  ];
  test.each([
    ['arrays', { x, y, z }],
    ['typed arrays', { x: Uint8Array.from(x), y: Float32Array.from(y), z: Float64Array.from(z) }],
    ['XAML text', { x: '1 2', y: '3, 4', z: ' 5\n6.5 ' }],
    [
      'objects',
      {
        data: [
          { a: 1, b: 3, c: 5 },
          { a: 2, b: 4, c: 6.5 },
        ],
        x: 'a',
        y: 'B',
        z: (row) => row.c,
      },
    ],
    [
      'objects with X, Y and Z',
      {
        data: [
          { X: 1, Y: 3, Z: 5 },
          { X: 2, Y: 4, Z: 6.5 },
        ],
      },
    ],
    [
      'view models',
      {
        data: [0, 1].map(
          (i) =>
            new (class {
              get x() {
                return x[i];
              }
              get y() {
                return y[i];
              }
              get z() {
                return z[i];
              }
            })(),
        ),
      },
    ],
    [
      'rows',
      {
        data: [
          [1, 3, 5],
          [2, 4, 6.5],
        ],
      },
    ],
    [
      'rows with indices',
      {
        data: [
          [5, 3, 1],
          [6.5, 4, 2],
        ],
        x: 2,
        z: 0,
      },
    ],
    [
      'the rows of a CSV file',
      {
        data: [
          ['\ufeffa', ' b', 'c'],
          ['1', ' 3', '5'],
          ['+2', '4', '0.65e1'],
        ],
        x: 'a',
        y: 'b',
        z: 'c',
      },
    ],
    ['an object of columns', { data: { x, y, z } }],
  ])('may be given as %s', (_, init) => expect(numbersOf(new ScatterPlot(init))).toEqual([x, y, z]));
});

describe('a grid', () => {
  const [x, y] = [
    [0, 1, 2],
    [10, 20],
  ];
  const rows = [
    [10, 11, 12],
    [20, 21, 22],
  ];
  const nodes = [[0, 1, 2, 0, 1, 2], [10, 10, 10, 20, 20, 20], rows.flat()];
  test.each([
    ['rows', { x, y, z: rows }],
    ['rows and the ends of x', { x: [0, 2], y, z: rows }],
    ['rows without x', { y, z: rows }],
    ['rows as text', { x, y, z: '10 11 12; 20 21 22' }],
    ['a flat array', { x, y, z: Float32Array.from(rows.flat()) }],
    ['a function', { x, y, z: (a, b) => a + b, resolution: 2 }],
    [
      'rows of x and y too',
      {
        x: [x, x],
        y: [
          [10, 10, 10],
          [20, 20, 20],
        ],
        z: rows,
      },
    ],
    ['a shuffled table', { data: [4, 0, 5, 2, 1, 3].map((i) => nodes.map((column) => column[i])) }],
  ])('may be given as %s', (_, init) => expect(numbersOf(new SurfacePlot(init))).toEqual(nodes));
});

const [two, three] = [
  [1, 2],
  [1, 2, 3],
];
const corners = { x: three, y: [0, 1, 0], z: three };
test.each([
  [ScatterPlot, { x: two, y: three, z: three }, 'x has 2 values, but y has 3'],
  [LinePlot, { ...corners, values: two }, 'values has 2 values, but x has 3'],
  [VectorPlot, { ...corners, u: three, v: three }, 'this plot has no w'],
  [ScatterPlot, { data: [{ depth: 1, x: 1, y: 1 }], z: 'dept' }, 'Did you mean depth?'],
  [ScatterPlot, { x: [new Date(0)], y: [1], z: [1] }, 'Convert dates to numbers'],
  [ScatterPlot, { x: 'a', y: 'b', z: 'c' }, 'x names the column a, but the plot has no data'],
  [ScatterPlot, { data: [{ a: 1, b: 2, c: 3 }] }, 'this plot has no x or y or z'],
  [SurfacePlot, { z: [three, two] }, 'row 1 of z has 2 values, but row 0 has 3'],
  [SurfacePlot, { x: [1, 2, 3, 4], z: [three, three] }, 'x has 4 values, but z has 3 columns'],
  [
    SurfacePlot,
    { x: three, y: two, z: [1, 2, 3, 4, 5] },
    'z has 5 values, but 3 x values and 2 y values need 6',
  ],
  [SurfacePlot, { x: [1, 2, 3, 4], y: [4, 1, 3, 2], z: [1, 1, 1, 1] }, 'do not lie on a grid'],
  [SurfacePlot, { z: () => 1 }, 'x and y must say where to evaluate it'],
  [SurfacePlot, { x: two, y: two, z: () => 1, resolution: 60_000 }, 'Give a lower resolution'],
  [
    MeshPlot,
    { ...corners, triangles: three },
    'triangles has the index 3, but the points are numbered from 0 to 2',
  ],
  [
    MeshPlot,
    { ...corners, triangles: [0, 1, 2], faceValues: two },
    'faceValues has 2 values, but the mesh has 1 triangle',
  ],
])('bad data says what is wrong (%#)', async (Type, init, message) => {
  await expect(render(figureOf(new Type(init)), SIZE)).rejects.toThrow(message);
});

test('an error in XAML names the line of the plot', async () => {
  const scene = await parse(`<v:Figure ${NAMESPACES}>\n<v:ScatterPlot X="1 2" Y="1 2" Z="1"/></v:Figure>`);
  await expect(render(scene)).rejects.toMatchObject({
    reason: 'z has 1 value, but x has 2',
    location: { line: 2 },
  });
});

describe('gaps', () => {
  test('are counted, and stretch no axis', async () => {
    const z = [1, null, NaN, Infinity, undefined, '', 'NA', '-inf', 2];
    const figure = figureOf(new ScatterPlot({ x: z.map((_, i) => i), y: z.map(() => 0), z }));
    await render(figure, SIZE);
    expect(warningsOf(figure)).toEqual([
      expect.stringMatching(/leaves out 7 of 9 points.*The first has the index 1\./),
    ]);
    expect(modelsOf(figure.children.get(0))).toHaveLength(2);
    expect(labelsOf(figure)[0].at(-2)).toBe('2.0');
  });

  test('leave a hole in a surface', async () => {
    const plot = new SurfacePlot({
      x: [-1, 1],
      y: [-1, 1],
      z: (x, y) => (Math.hypot(x, y) < 0.4 ? NaN : x),
      color: 'Red',
    });
    const colorAt = await colorsOf(figureOf(plot, { view: 'top' }));
    expect([colorAt(0.15, 0.15, 0)[1] > 200, colorAt(0.7, 0.7, 0)[1]]).toEqual([true, 0]);
    expect(modelsOf(plot)[0].geometry.positions.numbers.every(Number.isFinite)).toBe(true);
  });

  test('break a line', () => {
    const plot = new LinePlot({
      x: [0, 1, 2, 3, 4],
      y: [0, 0, null, 0, 0],
      z: [0, 0, 0, 0, 0],
      color: 'Red',
    });
    expect(Array.from(modelsOf(plot)[0].geometry.positions, ({ x }) => x)).toEqual([0, 1, 3, 4]);
  });

  test.each([
    [[], []],
    [
      [null, NaN],
      ['z', 'No values'],
    ],
    [
      [7, 7],
      ['z', '7'],
    ],
  ])('the column %j still gives axes and a legend', async (z, legend) => {
    for (const Type of [ScatterPlot, LinePlot, BarPlot]) {
      const figure = figureOf(new Type({ x: z.map((_, i) => i), y: z.map(() => 0), z }));
      await render(figure, SIZE);
      expect(textsIn(figure)).toEqual(legend);
      expect(labelsOf(figure)[0].length).toBeGreaterThan(3);
    }
  });
});

describe('bound data', () => {
  const XAML = `<v:Figure ${NAMESPACES}><v:ScatterPlot X="{Binding X}" Y="{Binding X}" Z="{Binding Heights}"/></v:Figure>`;
  const topOf = (scene) => labelsOf(scene.root)[0].at(-2);

  test('may arrive after the first picture', async () => {
    const scene = await parse(XAML);
    await render(scene, SIZE);
    scene.root.dataContext = { X: [0, 1], Heights: [0, 50] };
    expect(topOf(scene)).toBe('50');
  });

  test('is followed when its arrays are replaced, edited or extended', async () => {
    const data = Object.assign(new ObservableObject(), {
      x: new ObservableCollection([0, 1]),
      heights: [0, 50],
    });
    const scene = await parse(XAML, { data });
    expect(topOf(scene)).toBe('50');
    data.heights = [0, 60];
    data.raisePropertyChanged('heights');
    expect(topOf(scene)).toBe('60');
    data.heights[1] = 500;
    data.raisePropertyChanged('heights');
    expect(topOf(scene)).toBe('500');
    data.x.add(2);
    data.heights.push(600);
    dataChanged(data.heights);
    expect(topOf(scene)).toBe('600');
    expect(textsIn(scene.root)).toContain('600');
  });
});

test('a mesh and contour levels may be edited in place', () => {
  const mesh = new MeshGeometry3D({ positions: '0 0 0, 1 0 0, 0 1 1' });
  const plot = new MeshPlot({ mesh });
  expect([modelsOf(plot).length, plot.descendantBounds.sizeX]).toEqual([1, 1]);
  mesh.positions.set(1, [5, 0, 0]);
  expect(plot.descendantBounds.sizeX).toBe(5);
  plot.contourLevels.add(0.5);
  expect(modelsOf(plot)).toHaveLength(2);
});

test('the legend follows a group of plots that is added and removed', async () => {
  const figure = figureOf([]);
  const group = new ModelVisual3D({
    children: [new ScatterPlot({ ...corners, color: 'Red', title: 'Target' })],
  });
  const legend = async () => (await render(figure, SIZE), textsIn(figure));
  expect(await legend()).toEqual([]);
  figure.children.add(group);
  expect(await legend()).toEqual(['Target']);
  figure.children.remove(group);
  expect(await legend()).toEqual([]);
});
