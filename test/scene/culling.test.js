import * as v from 'viewport3d';
import { check, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt, viewportOf } from '../support/scenes.js';

const SIZE = { width: 96, height: 64 };
const CUBE = new v.CubeVisual3D({ sideLength: 0.9 }).model.geometry.freeze();
const at = (x, y, z) => new v.TranslateTransform3D(x, y, z);
const cube = (color, transform) =>
  new v.GeometryModel3D({ geometry: CUBE, material: new v.DiffuseMaterial(color), transform });

/** Sixty blocks of nine cubes along X. Models share one group, and visuals have a group each. */
function street() {
  const places = Array.from({ length: 9 }, (_, i) => [(i % 3) - 1, Math.floor(i / 3) - 1, i / 9]);
  const block = new v.Model3DGroup(places.map((place, i) => cube(i % 2 ? 'Red' : 'Lime', at(...place))));
  return Array.from({ length: 60 }, (_, i) => {
    const children = i % 2 ? places.map((center) => new v.SphereVisual3D({ center, radius: 0.5 })) : [];
    return new v.ModelVisual3D({ content: i % 2 ? null : block, children, transform: at(5 * i, 0, 0) });
  });
}
const sceneOf = (blocks, x = 0, light = new v.DefaultLights()) =>
  viewportOf(
    [light, new v.ModelVisual3D({ children: blocks })],
    new v.PerspectiveCamera([x, 0, 12], [0, 0, -1]),
  );

/** Counts how often the renderer reads a model's transform, which it does for each model that it lists. */
function watched(model) {
  const reads = { count: 0 };
  const transform = (model.transform = at(0, 0, 0));
  const { prependTo } = transform;
  transform.prependTo = (...args) => (reads.count++, prependTo.apply(transform, args));
  return reads;
}

describe('groups that are off screen', () => {
  test('cost nothing as the camera moves, and are drawn once they come into view', async () => {
    const blocks = street();
    const model = (blocks[41].content = cube('Blue'));
    const reads = watched(model);
    const viewport = sceneOf(blocks);
    await render(viewport, SIZE);
    reads.count = 0;
    for (const x of [1, 8, 30]) {
      viewport.camera.position = [x, 0, 12];
      await render(viewport, SIZE);
    }
    expect(reads.count).toBe(0);
    viewport.camera.position = [205, 0, 12];
    await render(viewport, SIZE);
    expect(reads.count).toBeGreaterThan(0);
  });

  test('never change the picture, whatever was drawn before', async () => {
    const moved = sceneOf(street());
    const poses = [
      [0, 0, 12],
      [2.2, 0, 12],
      [4.9, 1, 12],
      [150, 0, 400],
      [100, 0, 1.4],
      [97, 0, 9],
      [500, 0, 9],
      [3, 0, 9],
    ];
    for (const position of poses) {
      const fresh = sceneOf(street());
      moved.camera.position = fresh.camera.position = position;
      const [first, second] = [await render(moved, SIZE), await render(fresh, SIZE)];
      expect([
        position,
        Buffer.compare(first.data, second.data),
        first.data.some((byte) => byte < 250),
      ]).toEqual([position, 0, position[0] < 500]);
    }
  });

  test.each([
    ['the group', (block) => (block.transform.offsetX = 0)],
    ['one of its shapes', (block) => (block.children.get(8).center = [-205, 0, 5])],
    ["one shape's transform", (block) => (block.children.get(8).transform = at(-206, -1, 4))],
  ])('show when %s moves into view', async (_, move) => {
    const blocks = street();
    blocks[0].content = null;
    const viewport = sceneOf(blocks);
    const centre = async () => pixelAt(await render(viewport, SIZE))[1];
    expect(await centre()).toBe(255);
    move(blocks[41]);
    expect([await centre(), await centre()].every((green) => green < 200)).toBe(true);
  });

  test('still light the scene', async () => {
    const blocks = street();
    blocks[41].children.get(3).content = null;
    blocks[41].children.add(new v.ModelVisual3D(new v.PointLight('White', [-205, 0, 1000])));
    expect(pixelAt(await render(sceneOf(blocks, 0, new v.ModelVisual3D()), SIZE))).toEqual([0, 255, 0, 255]);
  });

  test('still cast shadows', async () => {
    const brightness = async (height) => {
      const blocks = street();
      blocks[2].transform = at(20, height, 20);
      const light = new v.ModelVisual3D(new v.DirectionalLight('White', [-1, 0, -1]));
      return pixelAt(await render(sceneOf(blocks, 0, light), { ...SIZE, castShadows: true }))[1];
    };
    expect([await brightness(50), await brightness(0)]).toEqual([expect.closeTo(180, -1), 0]);
  });

  test('are still checked', async () => {
    const blocks = street();
    blocks[41].content = new v.GeometryModel3D({ geometry: CUBE });
    const viewport = sceneOf(blocks);
    await render(viewport, SIZE);
    expect((await check(viewport, SIZE)).map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(['no-material', 'off-screen']),
    );
  });
});
