import * as v from 'viewport3d';
import { render, renderFrames } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import {
  ball,
  edgeBetween,
  fromAbove,
  levelAt,
  model,
  PER_UNIT,
  sheet,
  SIDE,
  worstDifference,
} from './support.js';

const SHADOWS = { castShadows: true };
const floor = (reach = 5, material) => model(sheet(-reach, reach, -reach, reach), material);
/** A roof at the height 2, whose right edge is at X = -1. */
const roof = (material) => model(sheet(-4, -1, -2, 2, 2), material);
const slanted = () => new v.DirectionalLight('White', '1,-1,0');
const withAndWithout = (scene, options) =>
  Promise.all([render(scene, { ...options, ...SHADOWS }), render(scene, options)]);

// The ray past the roof's edge meets the floor at `edge`.
const LIGHTS = [
  ['directional', slanted, 1],
  ['point', () => new v.PointLight('White', '-3,6,0'), 0],
  [
    'spot',
    () =>
      new v.SpotLight({ position: '-4,5,0', direction: '1,-1,0', innerConeAngle: 80, outerConeAngle: 90 }),
    1,
  ],
];

describe.each(LIGHTS)('the shadow of a %s light', (_, light, edge) => {
  test.each([1e-5, 1, 1e6])('ends where geometry says, in a world of scale %s', async (scale) => {
    const pictures = await withAndWithout(fromAbove([light(), floor(), roof()], scale), { shading: 'pixel' });
    expect(Math.abs(edgeBetween(...pictures, -0.8, 3) - edge)).toBeLessThan(0.6 / PER_UNIT);
    expect(levelAt(pictures[0], -0.7, 0)).toBe(0);
  });

  test.each(['wpf', 'pixel'])(
    'is absent from a bare floor and a lit corner, with %s shading',
    async (shading) => {
      const wall = new v.MeshGeometry3D({
        positions: '1,0,-9 1,0,9 5,4,9 5,4,-9',
        triangleIndices: '0 1 2 0 2 3',
      });
      const scene = fromAbove([light(), floor(), model(wall)]);
      expect(worstDifference(...(await withAndWithout(scene, { shading })))).toBeLessThanOrEqual(2);
    },
  );
});

test("WPF's shading keeps its ambient light in a shadow, whose edge is soft", async () => {
  const [picture, plain] = await withAndWithout(
    fromAbove([slanted(), new v.AmbientLight('#303030'), floor(), roof()]),
  );
  const row = Array.from({ length: 3 * PER_UNIT }, (_, at) => levelAt(picture, -0.5 + at / PER_UNIT, 0));
  expect([row[0], row.at(-1)]).toEqual([0x30, levelAt(plain, 2.5, 0)]);
  expect(row).toEqual(row.toSorted((a, b) => a - b));
  expect(new Set(row).size).toBeGreaterThan(5);
});

test('a physically based floor has the same edge', async () => {
  const scene = fromAbove([
    slanted(),
    floor(5, new v.PhysicalMaterial({ color: 'Gray', roughness: 1 })),
    roof(),
  ]);
  const [picture, plain] = await withAndWithout(scene);
  expect(levelAt(picture, 0.8, 0)).toBeLessThan(0.6 * levelAt(plain, 0.8, 0));
  expect(levelAt(picture, 1.2, 0)).toBe(levelAt(plain, 1.2, 0));
});

test("in the studio, the key light's shadow dims the environment", async () => {
  const material = new v.PhysicalMaterial({ color: 'Gray', roughness: 1 });
  const models = new v.Model3DGroup([floor(5, material), model(sheet(-2, 0, -2, 0, 2), material)]);
  const [picture, plain] = await withAndWithout(models, { size: '64x64', view: 'top' });
  const ratios = picture.data.map((level, at) => (100 * level) / plain.data[at]).toSorted();
  expect(ratios[0]).toBeLessThan(80);
  expect(ratios[0]).toBeGreaterThan(50);
  expect([ratios[ratios.length / 4], ratios.at(-1)]).toEqual([100, 100]);
});

test('a vast floor costs a small caster no detail, and a caster out of view still casts', async () => {
  const high = model(sheet(-104, -99, -2, 2, 100));
  for (const caster of [roof(), high]) {
    const pictures = await withAndWithout(fromAbove([slanted(), floor(1e4), caster]));
    expect(Math.abs(edgeBetween(...pictures, -0.8, 3) - 1)).toBeLessThan(0.6 / PER_UNIT);
  }
});

test('a shadow starts at the foot of its caster, even a thin one', async () => {
  const wall = new v.MeshGeometry3D({
    positions: '0,0,-2 0,0,2 0,2,2 0,2,-2',
    triangleIndices: '0 1 2 0 2 3',
  });
  const picture = await render(fromAbove([slanted(), floor(), model(wall)]), SHADOWS);
  expect(levelAt(picture, 2 / PER_UNIT, 0)).toBeLessThan(25);
  expect(levelAt(picture, -1 / PER_UNIT, 0)).toBe(180);
});

test('a smooth sphere has no acne on its lit side', async () => {
  const scene = fromAbove([
    new v.DirectionalLight('White', '1,-1,0.3'),
    model(ball({ radius: 4, slices: 96, stacks: 48 })),
  ]);
  const [picture, plain] = await withAndWithout(scene, { shading: 'pixel' });
  const spoiled = plain.data.filter((level, at) => level > 30 && level - picture.data[at] > 3);
  expect(spoiled.length).toBeLessThan(SIDE / 10);
});

test("a smooth sphere's facets do not show where its light ends", async () => {
  const scene = fromAbove([
    new v.DirectionalLight('White', '1,0.1,0.3'),
    model(ball({ radius: 4, slices: 32, stacks: 16 })),
  ]);
  expect(worstDifference(...(await withAndWithout(scene, { shading: 'pixel' })))).toBeLessThan(8);
});

test('a point light casts in every direction, and shines out of its own globe', async () => {
  const around = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ];
  const posts = around.map(([x, z]) =>
    model(new v.MeshBuilder().addBox({ center: [2 * x, 0.5, 2 * z] }).toMesh()),
  );
  const globe = model(ball({ center: '0,0.8,0', radius: 0.2 }));
  const scene = fromAbove([new v.PointLight('White', '0,0.8,0'), floor(), globe, ...posts]);
  const [picture, plain] = await withAndWithout(scene, { shading: 'pixel' });
  for (const [x, z] of around) {
    expect(levelAt(picture, 4 * x, 4 * z)).toBe(0);
    expect(levelAt(picture, 3 * (x + z), 3 * (z - x))).toBe(levelAt(plain, 3 * (x + z), 3 * (z - x)));
  }
});

describe('a caster that light passes through', () => {
  // The left half of the image is clear.
  const image = () =>
    v.BitmapSource.create({ width: 64, height: 1, data: new Uint8Array(256).fill(255, 128) });
  const shareAt = async (material, x) => {
    const [picture, plain] = await withAndWithout(fromAbove([slanted(), floor(), roof(material)]));
    return levelAt(picture, x, 0) / levelAt(plain, x, 0);
  };

  test.each([
    ['a translucent brush', () => new v.DiffuseMaterial('#40FFFFFF'), 0.75],
    ['a blended material', () => new v.PhysicalMaterial({ color: '#80FFFFFF', alphaMode: 'Blend' }), 0.5],
    ['glass', () => new v.PhysicalMaterial({ transmission: 1 }), 0.7],
    ['a material that only adds light', () => new v.EmissiveMaterial('Red'), 1],
  ])('lets its share through: %s', async (_, material, share) => {
    expect(await shareAt(material(), 0)).toBeCloseTo(share, 1);
  });

  test.each([
    ['an image brush', () => new v.DiffuseMaterial(new v.ImageBrush(image()))],
    [
      'a masked material',
      () => new v.PhysicalMaterial({ brush: new v.ImageBrush(image()), alphaMode: 'Mask' }),
    ],
  ])('casts the outline of its texture: %s', async (_, material) => {
    expect([await shareAt(material(), -0.8), await shareAt(material(), 0.4)]).toEqual([1, 0]);
  });
});

test('a mirrored model casts too, and threads do not change the picture', async () => {
  const mirrored = roof();
  mirrored.transform = new v.ScaleTransform3D(1, 1, -1);
  const scene = fromAbove([slanted(), floor(), mirrored]);
  const [one, three] = await Promise.all([1, 3].map((threads) => render(scene, { ...SHADOWS, threads })));
  expect([levelAt(one, 0, 0), worstDifference(one, three)]).toEqual([0, 0]);
});

test('a scene with no light, or nothing to shade, is drawn as it would be without shadows', async () => {
  const line = model(new v.LineGeometry3D({ positions: '-4,1,-4 4,1,3' }));
  for (const models of [
    [floor(), roof()],
    [slanted(), line],
    [slanted(), model(sheet(0, NaN, 0, 1))],
  ])
    expect(worstDifference(...(await withAndWithout(fromAbove(models))))).toBe(0);
});

test("a turntable's ground shadow fades before every edge of every frame", async () => {
  const slab = new v.MeshBuilder().addBox({ size: [4, 0.3, 4] }).toMesh();
  for await (const { data } of renderFrames(slab, {
    turntable: true,
    duration: 1,
    fps: 5,
    size: [SIDE, SIDE],
  })) {
    const border = Array.from({ length: SIDE }, (_, at) => [
      at * SIDE,
      at * SIDE + SIDE - 1,
      SIDE * (SIDE - 1) + at,
    ]);
    expect(Math.min(...border.flat().map((pixel) => data[4 * pixel]))).toBeGreaterThanOrEqual(254);
  }
});
