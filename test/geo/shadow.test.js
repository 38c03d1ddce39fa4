import { buildMap } from 'viewport3d/geo';
import { render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { layerOf, polygon, square } from './support/shapes.js';

test.each([0, 40])("a map's shadow fades before the picture's edge, from %i degrees round", async (yaw) => {
  const options = { view: [yaw, 48], margin: 0.02, background: 'white', labels: false };
  const map = buildMap(layerOf(polygon([square(0, 0, 1)], {})), options);
  const { data, width, height } = await render(map, { size: '240x180' });
  const reds = Array.from({ length: width * height }, (_, at) => data[4 * at]);
  const isEdge = (at) => at % width === 0 || at % width === width - 1 || at >= width * (height - 1);
  expect(Math.min(...reds.filter((_, at) => isEdge(at)))).toBeGreaterThan(252);
  expect(reds.some((red, at) => red > 200 && red < 245 && red === data[4 * at + 2])).toBe(true);
});
