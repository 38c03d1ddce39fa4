import {
  Border,
  DrawingBrush,
  DrawingGroup,
  Ellipse,
  GeometryDrawing,
  ImageBrush,
  LinearGradientBrush,
  RadialGradientBrush,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';

/** The red of each pixel at these x, halfway down a picture 100 wide. */
async function redsOf(root, ...xs) {
  const picture = await render(root, { width: 100, height: 21, background: 'Black' });
  return xs.map((x) => pixelAt(picture, x, 10)[0]);
}

const filled = (background) => new Border({ background });
const near = (...levels) => levels.map((level) => expect.toSatisfy((red) => Math.abs(red - level) <= 2));
const ramp = (options) => Object.assign(new LinearGradientBrush('Black', 'Red', [0, 0], [0.5, 0]), options);
const leftHalfRed = () =>
  new DrawingGroup([
    new GeometryDrawing('Transparent', null, 'M0,0 H2 V1 H0 Z'),
    new GeometryDrawing('Red', null, 'M0,0 H1 V1 H0 Z'),
  ]);

test.each([
  ['Pad', 255],
  ['Repeat', 64],
  ['Reflect', 191],
])('a linear gradient goes on past its end as %s says', async (spreadMethod, beyond) => {
  expect(await redsOf(filled(ramp({ spreadMethod })), 12, 62)).toEqual(near(64, beyond));
});

test('a gradient blends in linear light on request', async () => {
  expect(await redsOf(filled(ramp({ colorInterpolationMode: 'ScRgbLinearInterpolation' })), 12)).toEqual(
    near(137),
  );
});

test('a radial gradient whose focus is outside its ellipse has its last colour behind the focus', async () => {
  const brush = Object.assign(new RadialGradientBrush('Black', 'Red'), {
    gradientOrigin: [0.105, 0.5],
    radiusX: 0.105,
  });
  expect(await redsOf(filled(brush), 2, 35, 90)).toEqual(near(255, 128, 255));
});

test.each([
  ['None', [255, 0, 0, 0]],
  ['Tile', [255, 0, 255, 0]],
  ['FlipX', [255, 0, 0, 255]],
])('a drawing in an ellipse is laid out by the tile mode %s', async (tileMode, reds) => {
  const fill = new DrawingBrush({ drawing: leftHalfRed(), viewport: '0,0,0.5,1', tileMode });
  expect(await redsOf(new Ellipse({ fill }), 12, 37, 62, 87)).toEqual(reds);
});

test("an image's alpha and its brush's opacity both apply", async () => {
  const imageSource = { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 128) };
  expect(await redsOf(filled(new ImageBrush({ imageSource, opacity: 0.5 })), 50)).toEqual(near(64));
});

test('a drawing that is filled with itself ends cleanly', async () => {
  const drawing = leftHalfRed();
  const brush = new DrawingBrush(drawing);
  const fillWithItself = () => (drawing.children.get(0).brush = brush);
  expect(fillWithItself).toThrow('cannot contain itself');
  expect(await redsOf(filled(brush), 25, 75)).toEqual([255, 0]);
});

test('numbers that are infinite or not numbers at all spoil only their own brush', async () => {
  for (const bad of [NaN, Infinity, 1e300, 1e-300]) {
    const transform = [bad, 0, 0, 1, bad, 0];
    const tiled = new DrawingBrush({ drawing: leftHalfRed(), tileMode: 'Tile', transform });
    for (const brush of [ramp({ transform }), ramp({ startPoint: [bad, 0] }), tiled]) {
      const root = new Border({ background: 'Red', padding: '50,0,0,0', child: filled(brush) });
      expect(await redsOf(root, 25)).toEqual([255]);
    }
  }
});
