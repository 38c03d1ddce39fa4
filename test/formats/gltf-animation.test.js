import { describe, expect, test } from 'vitest';
import { pick, Point3D } from 'viewport3d';
import { render, renderFrames } from 'viewport3d/node';
import { io } from '../support/gltf-io.js';
import { pixelAt } from '../support/pictures.js';
import { NAMESPACES } from '../support/workspace.js';
import { addSkin, addTarget, animate, eachCorner, quarterTurn, RICH_GLB } from './gltf-samples.js';
import { loadFiles, modelsIn, squareGlb } from './support.js';

const loadSquare = async (change, options) => loadFiles({ 'a.glb': await squareGlb(change, io) }, options);
const rounded = (numbers) => Array.from(numbers, (number) => Number(number.toFixed(4)) + 0);

/** Where the square's corner at 1,1,0 is at a time. */
function cornerAt(scene, time) {
  scene.seek(time);
  const [{ model, matrix }] = modelsIn(scene.root);
  return rounded(matrix.transform(model.geometry.positions.get(2)).toArray());
}

const slides = (parts) => {
  animate(parts, parts.node, 'translation', [0, 2], [0, 0, 0, 8, 0, 0]);
  animate(parts, parts.node, 'translation', [0, 1], [0, 0, 0, 0, 8, 0], { name: 'rise' });
};

describe('interpolation', () => {
  test.each([
    ['LINEAR', [2, 0, 0, 6, 0, 0], [3, 3, 4, 7, 7]],
    ['STEP', [2, 0, 0, 6, 0, 0], [3, 3, 3, 7, 7]],
    // A quarter of the way through 2 s: 2 + 4 * 0.15625 + 2 * (0.140625 * 8 - 0.046875 * -16).
    ['CUBICSPLINE', [9, 9, 9, 2, 0, 0, 8, 0, 0, -16, 0, 0, 6, 0, 0, 9, 9, 9], [3, 3, 7.375, 7, 7]],
  ])('%s holds its ends, and follows its rule between them', async (interpolation, values, expected) => {
    const scene = await loadSquare((parts) =>
      animate(parts, parts.node, 'translation', [1, 3], values, { interpolation }),
    );
    expect([0, 1, 1.5, 3, 9].map((time) => cornerAt(scene, time)[0])).toEqual(expected);
  });

  test('a step is taken at its time, although 32 bits cannot hold that time', async () => {
    const values = [0, 0, 0, 1, 0, 0, 2, 0, 0];
    const scene = await loadSquare((parts) =>
      animate(parts, parts.node, 'translation', [0, 0.1, 5 / 3], values, { interpolation: 'STEP' }),
    );
    expect([0.1, 2].map((time) => cornerAt(scene, time)[0])).toEqual([2, 3]);
  });

  test('a rotation turns evenly, the short way round', async () => {
    const values = [0, 0, 0, 1, ...quarterTurn.map((part) => -part)];
    const scene = await loadSquare((parts) => animate(parts, parts.node, 'rotation', [0, 3], values));
    const angle = (75 * Math.PI) / 180;
    expect(cornerAt(scene, 1)).toEqual(
      rounded([Math.SQRT2 * Math.cos(angle), Math.SQRT2 * Math.sin(angle), 0]),
    );
  });
});

describe('deformation', () => {
  test('a mesh is morphed and then skinned, and its own node does not move it', async () => {
    const scene = await loadSquare((parts) => {
      const { upper } = addSkin(parts);
      addTarget(parts, 2, 0, 0);
      animate(parts, upper, 'rotation', [0, 1], [0, 0, 0, 1, ...quarterTurn]);
      animate(parts, parts.node, 'weights', [0, 1], [0, 1]);
      animate(parts, parts.node, 'translation', [0, 1], [0, 0, 0, 50, 0, 0]);
    });
    expect([1, 0].map((time) => cornerAt(scene, time))).toEqual([
      [0, 4, 0],
      [1, 1, 0],
    ]);
  });

  test('a joint that code moves deforms the mesh, and a clone keeps that pose', async () => {
    const scene = await loadSquare(addSkin);
    expect(cornerAt(scene, 0)).toEqual([1, 1, 0]);
    scene.set('upper.Transform.Matrix', '1,0,0,0 0,0,1,0 0,-1,0,0 0,3,0,1');
    const copy = scene.root.clone();
    const { geometry } = modelsIn(scene.root)[0].model;
    expect(rounded(geometry.normals.get(2).toArray())).toEqual([0, -1, 0]);
    scene.set('upper.Transform.Matrix', 'Identity');
    expect(modelsIn(copy)[0].model.geometry.positions.get(2)).toEqual(new Point3D(1, 3, 0));
    expect(() => geometry.positions.set(0, [0, 0, 0])).toThrow(/computed from a skin/);
  });

  test.each([
    [
      [4, 1, 1],
      [1, 0, 4],
    ],
    [
      [-1, 1, 1],
      [-1, 0, 1],
    ],
  ])('under a joint with the scale %j, the normal 1,0,1 points along %j', async (scale, expected) => {
    const scene = await loadSquare((parts) => {
      addSkin(parts).upper.setScale(scale);
      parts.primitive.setAttribute('NORMAL', parts.accessor('VEC3', eachCorner(1, 0, 1)));
    });
    const normal = modelsIn(scene.root)[0].model.geometry.normals.get(2);
    expect(rounded(normal.toArray().map((part) => (part * expected[2]) / Math.abs(normal.z)))).toEqual(
      expected,
    );
  });

  test('a second set of joints counts, and weights are normalised', async () => {
    const scene = await loadSquare((parts) => {
      addSkin(parts).upper.setTranslation([4, 1, 0]);
      parts.primitive.setAttribute('JOINTS_1', parts.accessor('VEC4', eachCorner(0, 200, 0, 0), Uint8Array));
      parts.primitive.setAttribute('WEIGHTS_1', parts.accessor('VEC4', eachCorner(3, 0, 0, 0)));
    });
    expect(cornerAt(scene, 0)).toEqual([2, 1, 0]);
  });

  test('picking meets the pose that is drawn', async () => {
    const scene = await loadFiles({ 'a.glb': RICH_GLB });
    const options = { size: '40x40', camera: 'flat', background: 'transparent' };
    for (const [time, isThere] of [
      [0, true],
      [1, false],
    ]) {
      expect(pixelAt(await render(scene, { ...options, time }), 12, 12)[3] > 0).toBe(isThere);
      expect(pick(scene, [12, 12], { ...options, time }).length > 0).toBe(isThere);
    }
  });
});

describe('choosing an animation', () => {
  test.each([
    [{}, 3, [9, 1, 0]],
    [{ loop: true }, 3, [5, 1, 0]],
    [{ animation: 1 }, 0.5, [1, 5, 0]],
    [{ animation: '1' }, 0.5, [1, 5, 0]],
    [{ animation: 'rise' }, 0.5, [1, 5, 0]],
    [{ animation: 'none' }, 0.5, [1, 1, 0]],
  ])('%j at %d s', async (options, time, expected) => {
    expect(cornerAt(await loadSquare(slides, options), time)).toEqual(expected);
  });

  test("the choice for one picture counts from the scene's start, and is then undone", async () => {
    const scene = await loadFiles({ 'a.glb': RICH_GLB });
    const chosen = await loadFiles({ 'a.glb': RICH_GLB }, { animation: 'grow' });
    const before = cornerAt(scene, 0.25);
    const options = { size: '40x40', camera: 0, time: 1.5 };
    expect((await render(scene, { ...options, animation: 'grow' })).data).toEqual(
      (await render(chosen, options)).data,
    );
    expect(cornerAt(scene, 0.25)).toEqual(before);
    expect([scene.clock.end, chosen.clock.end]).toEqual([1, 2]);
  });

  test('a wrong choice names the right ones', async () => {
    await expect(loadSquare(slides, { animation: 'rize' })).rejects.toThrow(
      /no animation "rize"[^]*Did you mean rise/,
    );
    await expect(loadSquare(slides, { animation: 2 })).rejects.toThrow(/it has 2[^]*first, rise/);
    await expect(loadSquare(undefined, { animation: 0 })).rejects.toThrow(/has no animations/);
    await expect(loadFiles({ 'a.obj': 'v 0 0 0\np 1' }, { animation: 0 })).rejects.toThrow(
      /is for glTF models/,
    );
  });

  test("a model within XAML follows that scene's clock", async () => {
    const xaml = `<v:FileModelVisual3D ${NAMESPACES} xmlns:v="urn:viewport3d" Source="b.glb" />`;
    const scene = await loadFiles(
      { 'a.xaml': xaml, 'b.glb': await squareGlb(slides) },
      { animation: 'rise' },
    );
    scene.seek(0.5);
    expect(scene.root.visual3DModel.bounds.y).toBe(3);
  });
});

test('a film holds the whole motion', async () => {
  const options = { size: '60x30', view: 'front', background: 'transparent', duration: 2, fps: 4 };
  const spans = [];
  for await (const picture of renderFrames(await loadSquare(slides), options)) {
    const drawn = [...Array(60).keys()].filter((x) => pixelAt(picture, x, 15)[3] > 127);
    spans.push([drawn[0], drawn.length]);
  }
  expect(spans[0][0]).toBe(5);
  expect(spans.at(-1)[0]).toBeGreaterThan(35);
  for (const [, width] of spans) expect(Math.abs(width - 10)).toBeLessThanOrEqual(1);
});

test('a camera follows its node, ignores scale, keeps its vertical angle and sees for ever', async () => {
  const scene = await loadSquare((parts) => {
    const camera = parts.document
      .createCamera()
      .setYFov(2 * Math.atan(0.002))
      .setZNear(1)
      .setZFar(undefined);
    const eye = parts.document.createNode().setScale([3, 1, 0.01]).setCamera(camera);
    parts.scene.addChild(eye);
    animate(parts, eye, 'translation', [0, 1], [0, 0, 1000, 1, 0, 1000]);
  });
  for (const [time, left] of [
    [0, 30],
    [1, 20],
  ]) {
    const picture = await render(scene, { size: '80x40', camera: 0, time, background: 'transparent' });
    const drawn = [...Array(80).keys()].filter((x) => pixelAt(picture, x, 20)[3] > 127);
    expect([drawn[0], drawn.length]).toEqual([left, 20]);
  }
});

describe('damage', () => {
  const moved = (times, values) => (parts) => animate(parts, parts.node, 'translation', times, values);
  test.each([
    [/key at 1 s after one at 2 s/, moved([2, 1], [0, 0, 0, 1, 1, 1])],
    [/the number NaN/, moved([0, 1], [0, 0, 0, 1, NaN, 1])],
    [/3 numbers for 2 translation keys, and needs 6/, moved([0, 1], [0, 0, 0])],
    [/too late to play/, moved([0, 1e30], [0, 0, 0, 1, 1, 1])],
    [
      /no joint 1: the skin has 1/,
      (parts) => {
        const { upper } = addSkin(parts);
        parts.node.getSkin().removeJoint(upper);
      },
    ],
    [
      /inverse bind matrix for each of its 3 joints/,
      (parts) => addSkin(parts) && parts.node.getSkin().addJoint(parts.node),
    ],
    [
      /JOINTS_0 but no WEIGHTS_0/,
      (parts) => addSkin(parts) && parts.primitive.setAttribute('WEIGHTS_0', null),
    ],
    [/morph target's POSITION does not match/, (parts) => addTarget(parts, 0, 0, 0, 0, 0, 0)],
  ])('%s', async (message, change) => {
    await expect(loadSquare(change)).rejects.toThrow(message);
  });

  test('many nodes that each pose a large skin are refused before any is posed', async () => {
    const { json, resources } = await io.binaryToJSON(await squareGlb(addSkin));
    json.buffers[0].uri = 'a.bin';
    json.skins[0] = { joints: Array(60000).fill(1) };
    json.nodes.push(...Array(1000).fill({ mesh: 0, skin: 0 }));
    const files = { 'a.gltf': JSON.stringify(json), 'a.bin': resources['@glb.bin'] };
    await expect(loadFiles(files)).rejects.toThrow(/unpacked, has more than the limit/);
  });
});
