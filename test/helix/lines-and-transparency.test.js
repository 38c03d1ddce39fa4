import { describe, expect, it } from 'vitest';
import * as v from 'viewport3d';
import { render } from 'viewport3d/node';
import { differences } from '../support/compare.js';
import { pixelAt, viewportOf, whiteLight } from '../support/scenes.js';

const CORRECT = { width: 80, height: 80, transparency: 'correct' };
const worst = (first, second) => Math.max(...differences(first, second));
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => orders(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

/** Renders the visuals in every order and from two distances, and returns the picture that all must give. */
async function sameInAnyOrder(makers, look = [0, 0, -1]) {
  const pictures = [];
  for (const order of orders(makers)) {
    for (const distance of [5, 500]) {
      const camera = new v.OrthographicCamera(
        look.map((part) => -part * distance),
        look,
        [0, 1, 0],
        4,
      );
      pictures.push(
        await render(viewportOf([whiteLight(), ...order.map((make) => make())], camera), CORRECT),
      );
    }
  }
  for (const picture of pictures) expect(worst(pictures[0], picture)).toBeLessThanOrEqual(1);
  return pictures[0];
}

/** Half-clear colours over white, farthest first. */
function expectLayers(pixel, ...layers) {
  const blend = layers.reduce(
    (under, over) => under.map((part, i) => (part + 255 * over[i]) / 2),
    [255, 255, 255],
  );
  for (const [i, part] of blend.entries()) expect(Math.abs(pixel[i] - part)).toBeLessThanOrEqual(2);
}

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const quad = (z, fill) => () => new v.RectangleVisual3D({ origin: [0, 0, z], length: 2, width: 2, fill });
const box = (sideLength, fill) => () => new v.CubeVisual3D({ sideLength, fill });

describe('correct transparency', () => {
  it('blends two half-clear quads from far to near in either order', async () => {
    expectLayers(pixelAt(await sameInAnyOrder([quad(1, '#80FF0000'), quad(0, '#800000FF')])), BLUE, RED);
  });

  it('shows all six walls of three nested clear boxes', async () => {
    const picture = await sameInAnyOrder([box(3, '#80FF0000'), box(2, '#8000FF00'), box(1, '#800000FF')]);
    expectLayers(pixelAt(picture), RED, GREEN, BLUE, BLUE, GREEN, RED);
  });

  it('hides nothing behind the clear texels of two crossed quads', async () => {
    const crossed = (slope, color) => () => {
      // The top half is clear.
      const data = Uint8Array.from({ length: 4 * 16 }, (_, i) => (i < 32 ? 0 : [...color, 1][i % 4] * 255));
      const fill = new v.ImageBrush({ width: 1, height: 16, data });
      const [low, high] = [-1.5 * slope, 1.5 * slope];
      return new v.QuadVisual3D({
        point1: [-1.5, low, -low],
        point2: [1.5, low, -high],
        point3: [1.5, high, -high],
        point4: [-1.5, high, -low],
        fill,
      });
    };
    const picture = await sameInAnyOrder([crossed(1, RED), crossed(-1, BLUE)]);
    for (const x of [20, 60]) {
      expect(pixelAt(picture, x, 60)).toEqual([255, 0, 0, 255]);
      expect(pixelAt(picture, x, 20)).toEqual([0, 0, 255, 255]);
    }
  });

  it('leaves the tree and picking as they were', async () => {
    const boxes = [box(3, '#80FF0000')(), box(1, '#800000FF')()];
    const viewport = viewportOf([whiteLight(), ...boxes]);
    const hits = (transparency) =>
      v
        .pick(viewport, [43, 41], { ...CORRECT, transparency })
        .map((hit) => [boxes.indexOf(hit.visualHit), hit.distanceToRayOrigin]);
    const before = hits('wpf');
    await render(viewport, CORRECT);
    expect(before.map(([index]) => index)).toEqual([0, 1, 1, 0]);
    expect(hits('correct')).toEqual(before);
    expect(viewport.children.get(1)).toBe(boxes[0]);
  });
});

describe('lines', () => {
  const ink = (picture, x, y) => 1 - pixelAt(picture, x, y)[0] / 255;
  const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

  it('keeps a grid at a grazing angle smooth and of one width, through the near plane', async () => {
    const steps = range(-16, 17);
    const grid = (lengthways, across) => {
      const points = [
        ...lengthways.flatMap((x) => [x, 0, 16, x, 0, -16]),
        ...across.flatMap((z) => [-16, 0, z, 16, 0, z]),
      ];
      const camera = new v.PerspectiveCamera([0.1, 0.4, 0.5], [0, 0, -1], [0, 1, 0], 90);
      return render(viewportOf([new v.LinesVisual3D({ points, thickness: 2 })], camera), {
        width: 200,
        height: 200,
      });
    };
    const whole = await grid(steps, steps);
    expect(range(0, 100).every((y) => range(0, 200).every((x) => ink(whole, x, y) === 0))).toBe(true);
    expect(range(0, 200).some((x) => ink(whole, x, 150) > 0.1 && ink(whole, x, 150) < 0.9)).toBe(true);
    // One of its lines alone runs a quarter of a pixel sideways for each row, from far away to behind the camera.
    const one = await grid([0], []);
    for (const y of [106, 120, 150, 199]) {
      const width = range(0, 200).reduce((sum, x) => sum + ink(one, x, y), 0) / Math.hypot(1, 0.25);
      expect(Math.abs(width - 2)).toBeLessThan(0.3);
      for (const x of range(0, 200)) expect(ink(whole, x, y)).toBeGreaterThanOrEqual(ink(one, x, y) - 0.01);
    }
  });

  it('gives a cube 12 sharp edges, and 18 as a wireframe', () => {
    const mesh = new v.MeshBuilder().addBox().toMesh();
    const linesOf = (visual) => visual.visual3DModel.geometry.lineIndices.count / 2;
    const wireframe = new v.WireframeVisual3D({ mesh });
    expect([linesOf(new v.EdgesVisual3D({ mesh })), linesOf(wireframe)]).toEqual([12, 18]);
    mesh.triangleIndices = [0, 1, 2];
    expect(linesOf(wireframe)).toBe(3);
  });

  it('draws points as squares of their size, hidden by what is in front', async () => {
    const points = new v.PointsVisual3D({ points: '-1,0,0', size: 6 });
    const viewport = viewportOf([
      whiteLight(),
      points,
      new v.CubeVisual3D({ center: [1, 0, 1], fill: 'White' }),
    ]);
    const area = async () =>
      (await render(viewport, { width: 80, height: 80 })).data.filter((byte) => byte === 0).length / 3;
    expect(await area()).toBe(36);
    points.points.add([1, 0, 0]);
    points.points.add([0, 1, 0]);
    expect(await area()).toBe(72);
  });
});
