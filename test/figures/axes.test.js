import { statSync } from 'node:fs';
import { BarPlot, pick, ScatterPlot, SceneInput, SurfacePlot, LinePlot, VectorPlot } from 'viewport3d';
import { check, render, renderFrames, saveModel } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { colorsOf, figureOf, labelsOf, modelsOf, pointOf, SIZE } from './support.js';

const TITLES = { title: 'Title', xAxis: 'Distance (m)', yAxis: 'Width (km)', zAxis: 'Height (m)' };
const saddle = (more) =>
  new SurfacePlot({ x: [-1e5, 1e5], y: [0, 1e-3], z: (x, y) => x * y, resolution: 9, ...more });

/** Checks that no text overlaps other text or leaves the picture, and that at least two axes can be read. */
function expectReadable(figure) {
  const { placedAxes, renderSize } = figure;
  const texts = placedAxes.flatMap((axis) => axis.texts);
  const isOutside = ({ x, y, right, bottom }) =>
    x < 0 || y < 0 || right > renderSize.width || bottom > renderSize.height;
  const isMisplaced = ({ boxes }, i) => {
    const others = texts.slice(0, i).flatMap((other) => other.boxes);
    return boxes.some((box) => isOutside(box) || others.some((other) => box.intersect(other).width > 0));
  };
  expect(texts.filter(isMisplaced)).toEqual([]);
  expect(
    placedAxes.filter((axis) => axis.texts.length >= 2 && /\(/.test(axis.texts.at(-1).text)).length,
  ).toBeGreaterThanOrEqual(2);
}

describe('labels stay readable', () => {
  test.each([
    [800, 600],
    [400, 300],
    [300, 500],
  ])('from every side at %ix%i', (width, height) => {
    const figure = figureOf(saddle(), TITLES);
    for (const elevation of [-90, -50, -15, 0, 25, 70, 90])
      for (let azimuth = 0; azimuth < 360; azimuth += 67.5) {
        const orthographic = azimuth % 135 > 0;
        Object.assign(figure, { view: [azimuth, elevation], orthographic });
        figure.layOut([width, height]);
        expectReadable(figure);
      }
  });

  test('as the user turns the figure', () => {
    const figure = figureOf(saddle(), TITLES);
    const input = new SceneInput(figure, { ...SIZE, controls: true });
    const first = figure.camera.lookDirection;
    input.pointerDown({ at: [150, 150] });
    for (let step = 1; step <= 12; step++) {
      input.pointerMove({ at: [150 + 15 * step, 150 + 4 * step] });
      expectReadable(figure);
    }
    expect(figure.camera.lookDirection).not.toEqual(first);
  });
});

test('a turntable keeps the box in the picture, about its own centre', async () => {
  const figure = figureOf(new ScatterPlot({ x: [0.5], y: [0.5], z: [0.5], color: 'Red' }), {
    xAxis: { minimum: 0, maximum: 1 },
  });
  const centres = new Set();
  for await (const { data, width } of renderFrames(figure, {
    ...SIZE,
    turntable: true,
    duration: 1,
    fps: 5,
  })) {
    const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
    const isEdge = (i) =>
      i < width || i >= pixels.length - width || i % width === 0 || i % width === width - 1;
    expect(pixels.every((pixel, i) => !isEdge(i) || pixel === 0xffffffff)).toBe(true);
    centres.add(Math.round(pixels.findIndex((pixel) => (pixel & 0xffff00) === 0) / width / 2));
  }
  expect(centres.size).toBe(1);
});

test('the option view keeps the axes, and leaves the figure unchanged', async () => {
  const figure = figureOf(saddle(), TITLES);
  const { camera } = figure;
  const [given, own] = [
    await render(figure, { ...SIZE, view: 'top' }),
    await render(figureOf(saddle(), { ...TITLES, view: 'top' }), SIZE),
  ];
  expect(Buffer.compare(given.data, own.data)).toBe(0);
  expect(figure.camera).toBe(camera);
});

test('each axis has its own scale, unless the scales are to be equal', () => {
  const sidesOf = (options) => {
    const plot = new SurfacePlot({ x: [0, 40], y: [0, 10], z: (x) => x });
    figureOf(plot, options);
    return plot.descendantBounds.sizeX / plot.descendantBounds.sizeY;
  };
  expect([sidesOf({}), sidesOf({ equalScales: true }), sidesOf({ boxSize: '2,1,1' })]).toEqual([1, 4, 2]);
});

test('data far from the origin keeps its precision', () => {
  const plot = new LinePlot({
    x: [0, 1, 4].map((step) => 1.7e12 + step),
    y: [0, 1, 2],
    z: [0, 0, 0],
    color: 'Red',
  });
  const labels = labelsOf(figureOf(plot))[1];
  const [a, b, , c] = Array.from(modelsOf(plot)[0].geometry.positions, ({ x }) => x);
  expect((b - a) / (c - a)).toBeCloseTo(0.25, 6);
  expect(labels).toContain('1,700,000,000,004.0');
});

test('a logarithmic axis spaces powers of ten evenly, and bars have their names and years', () => {
  const bars = new BarPlot({ x: ['New York', 'Oslo', 'Lima'], y: [2020, 2021], z: '1 10 100; 1 1 1' });
  const figure = figureOf(bars, { zAxis: { isLogarithmic: true }, view: 'front' });
  const [a, b, c] = [1, 10, 100].map((z) => pointOf(figure, [0, 2020, z])[1]);
  expect(a - b).toBeCloseTo(b - c, 6);
  figure.view = 'iso';
  expect(labelsOf(figure).slice(1)).toEqual([
    ['New York', 'Oslo', 'Lima'],
    ['2020', '2021', 'y'],
  ]);
});

test('bars rise and fall from zero in proportion', () => {
  const plot = new BarPlot({ x: [1, 2], z: [3, -1.5] });
  const [down, up] = modelsOf(plot).map(({ bounds }) => [bounds.z, bounds.sizeZ]);
  expect([down, up]).toEqual([
    [-1.5, 1.5],
    [0, 3],
  ]);
});

test('an arrow stays tangent to a line that the axes stretch', () => {
  const [arrow, line] = [
    new VectorPlot({ data: [[500, 0.5, 0, 1000, 1, 0]] }),
    new LinePlot({ x: [0, 1000], y: [0, 1], z: [0, 0] }),
  ];
  figureOf([arrow, line]);
  const { sizeX, sizeY } = arrow.descendantBounds;
  expect(sizeY / sizeX).toBeCloseTo(1, 2);
});

test('data beyond the ends of an axis is cut off', () => {
  const rising = { x: [0, 1], y: [0, 1] };
  const plots = [
    new SurfacePlot({ ...rising, z: (x) => 9 * x }),
    new LinePlot({ ...rising, z: [0, 9] }),
    new BarPlot({ ...rising, z: [1, 9] }),
  ];
  figureOf(plots, { zAxis: { maximum: 2 } });
  for (const plot of plots) {
    const drawn = modelsOf(plot).flatMap(({ geometry: { positions, triangleIndices } }) =>
      triangleIndices ? Array.from(triangleIndices, (i) => positions.get(i)) : [...positions],
    );
    expect(drawn.reduce((top, { z }) => Math.max(top, z), -1)).toBeCloseTo(plot.scales.space[2].place(2), 4);
  }
});

test('the grid is never in front of the data', async () => {
  for (const view of ['-35,24', '145,24', '55,-30']) {
    const plot = new SurfacePlot({ z: '0 0; 0 0', color: 'Black' });
    const colorAt = await colorsOf(figureOf(plot, { view }));
    for (let step = 1; step < 20; step++) expect(colorAt(step / 20, 0.4, 0)).toEqual([0, 0, 0]);
  }
});

test('picking finds the datum', () => {
  const diagonal = (count) => Float32Array.from({ length: count }, (_, i) => (i === 7 ? 2 : i / count));
  const dots = diagonal(30_000);
  const table = {
    data: [
      [1, 1, 5],
      [0, 0, 1],
      [1, 0, 2],
      [0, 1, 3],
    ],
  };
  for (const [plot, data, index] of [
    [new ScatterPlot(table), [1, 0, 2], 2],
    [new BarPlot(table), [0, 1, 2.9], 3],
    [new SurfacePlot(table), [0.9, 0.9, 4.6], 0],
    [new LinePlot(table), [1, 0, 2], 2],
    [new ScatterPlot({ x: dots, y: dots, z: dots }), [2, 2, 2], 7],
  ]) {
    const figure = figureOf(plot);
    const at = pointOf(figure, data);
    expect(figure.datumAt(at)?.index).toBe(index);
    expect(figure.datumAt([2, 2])).toBeUndefined();
    // Rays pass through lines and dots.
    const isSolid = plot.strokePositions.length === 0;
    expect(
      pick(figure, at, SIZE)
        .slice(0, 1)
        .map((hit) => plot.indexOf(hit)),
    ).toEqual(isSolid ? [index] : []);
  }
});

test('a figure passes check, and its plots can be saved as a model', async () => {
  const figure = figureOf([saddle({ contours: 8 }), new VectorPlot({ data: [[0, 0, 90, 1, 0, 1]] })], TITLES);
  expect(await check(figure, SIZE)).toEqual([]);
  const folder = workspace();
  await saveModel(figure, folder.path('figure.stl'));
  expect(statSync(folder.path('figure.stl')).size).toBeGreaterThan(50 * 128);
});

test('a short axis still has round ticks', () => {
  const bars = new BarPlot({ y: [2019, 2020, 2021], z: [0, 1, 2].map(() => Array(30).fill(1)) });
  expect(labelsOf(figureOf(bars))[2]).toEqual(['2019', '2020', '2021', 'y']);
});
