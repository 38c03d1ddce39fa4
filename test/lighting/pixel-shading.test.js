import * as v from 'viewport3d';
import { check, probe, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { ball, fromAbove, levelAt, model, PER_UNIT, pixelOf, sheet, worstDifference } from './support.js';

const PIXEL = { shading: 'pixel' };
const floor = (material) => model(sheet(-5, 5, -5, 5), material);
const spot = () =>
  new v.SpotLight({
    position: '0,4,0',
    direction: '0,-1,0',
    innerConeAngle: 40,
    outerConeAngle: 80,
    linearAttenuation: 0.1,
  });
const cosDegrees = (angle) => Math.cos((angle * Math.PI) / 180);
const centreOf = (x) => x + 0.5 / PER_UNIT;

test("a spot light on a floor of two triangles follows WPF's formula at each pixel", async () => {
  const scene = fromAbove([spot(), new v.AmbientLight('#101010'), floor()]);
  expect(levelAt(await render(scene), 0, 0)).toBe(16);
  const picture = await render(scene, PIXEL);
  for (const x of [0, 1, 2, 2.5, 3, 4]) {
    const distance = Math.hypot(centreOf(x), 4, centreOf(0));
    const cosine = 4 / distance;
    const cone = Math.min(1, Math.max(0, (cosine - cosDegrees(40)) / (cosDegrees(20) - cosDegrees(40))));
    expect(Math.abs(levelAt(picture, x, 0) - 16 - (255 * cosine * cone) / (1 + 0.1 * distance))).toBeLessThan(
      1,
    );
  }
});

test('a highlight follows the half vector at each pixel', async () => {
  const material = new v.MaterialGroup([
    new v.DiffuseMaterial('Black'),
    new v.SpecularMaterial('White', 200),
  ]);
  const picture = await render(
    fromAbove([new v.DirectionalLight('White', '0,-1,0'), floor(material)]),
    PIXEL,
  );
  for (const x of [0, 2, 4]) {
    // WPF takes the direction to the viewer from the camera's position, even for an orthographic camera.
    const cosine = Math.cos(Math.atan(Math.hypot(centreOf(x), centreOf(0)) / 20) / 2);
    expect(Math.abs(levelAt(picture, x, 0) - 255 * cosine ** 200)).toBeLessThan(1);
  }
});

test("where the light is even, textures, back sides, translucency and lines come out as in WPF's shading", async () => {
  const gradient = new v.LinearGradientBrush({
    gradientStops: [new v.GradientStop('Red', 0), new v.GradientStop('#400000FF', 1)],
  });
  const flipped = model(sheet(-4, 0, -4, 0, 2), null);
  flipped.backMaterial = new v.DiffuseMaterial({ brush: '#80FFFF00', ambientColor: 'Green', color: 'Gray' });
  flipped.transform = new v.RotateTransform3D(new v.AxisAngleRotation3D('1,0,0', 180));
  const scene = fromAbove([
    new v.DirectionalLight('#C08040', '1,-2,0'),
    new v.AmbientLight('#404040'),
    flipped,
    floor(new v.DiffuseMaterial(gradient)),
    model(new v.LineGeometry3D({ positions: '-4,1,-4 4,1,3' })),
  ]);
  for (const transparency of ['wpf', 'correct'])
    expect(
      worstDifference(await render(scene, { transparency }), await render(scene, { ...PIXEL, transparency })),
    ).toBeLessThanOrEqual(2);
});

test('a coarse sphere is lit as a round one', async () => {
  const scene = fromAbove([
    new v.DirectionalLight('White', '0,-1,0'),
    model(ball({ radius: 4, slices: 16, stacks: 8 })),
  ]);
  expect(levelAt(await render(scene, PIXEL), 0.7, 0.7)).toBeGreaterThan(
    levelAt(await render(scene), 0.7, 0.7) + 4,
  );
});

test('check offers pixel shading for a light between vertices, and is content with it', async () => {
  const scene = fromAbove([spot(), new v.AmbientLight('#303030'), floor()]);
  const [finding] = await check(scene);
  expect([finding.rule, finding.fix.text]).toEqual([
    'light-between-vertices',
    expect.stringContaining('--shading pixel'),
  ]);
  expect(await check(scene, PIXEL)).toEqual([]);
});

test('probe adds up to the pixel, with its light and its shadow', async () => {
  const glass = model(sheet(-1, -0.2, -1, 1, 2), new v.DiffuseMaterial('#80FFFFFF'));
  const scene = fromAbove([spot(), new v.AmbientLight('#101010'), floor(), glass]);
  const options = { ...PIXEL, castShadows: true };
  const result = await probe(scene, pixelOf(-1.5, 0.2), options);
  const { pixel, shadows, light, source } = result.viewports[0].steps[0].shading;
  expect(result.color[0]).toBe(levelAt(await render(scene, options), -1.5, 0.2));
  expect(pixel.lights[0].cosine).toBeCloseTo(4 / Math.hypot(centreOf(-1.5), 4, centreOf(0.2)), 3);
  expect(shadows[0].share).toBeCloseTo(0.5, 1);
  expect(
    Math.abs(pixel.ambient[0] + shadows[0].share * pixel.lights[0].contribution[0] - light[0]),
  ).toBeLessThan(3);
  expect([light, source]).toEqual([result.color, result.color]);
  expect(v.describeProbe(result)).toMatch(/shadow +50% +of SpotLight.* arrives/);
});
