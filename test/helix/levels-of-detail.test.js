import * as v from 'viewport3d';
import { check, probe, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { differences } from '../support/compare.js';
import { pixelAt, viewportOf } from '../support/scenes.js';

/** The distance from a point to a triangle. */
function distanceTo(point, corners) {
  const { crossProduct: cross, dotProduct: dot } = v.Vector3D;
  const edges = corners.map((corner, i) => [point.subtract(corner), corners[(i + 1) % 3].subtract(corner)]);
  const normal = cross(edges[0][1], edges[1][1]);
  if (normal.length > 0 && edges.every(([from, edge]) => dot(cross(edge, from), normal) >= 0))
    return Math.abs(dot(edges[0][0], normal)) / normal.length;
  const along = (from, edge) => Math.min(Math.max(dot(from, edge) / edge.lengthSquared || 0, 0), 1);
  return Math.min(...edges.map(([from, edge]) => from.subtract(edge.multiply(along(from, edge))).length));
}

function trianglesOf({ positions, triangleIndices: { numbers } }, matrix) {
  const points = [...positions].map((point) => matrix.transform(point));
  return Array.from({ length: numbers.length / 3 }, (_, i) =>
    [0, 1, 2].map((k) => points[numbers[3 * i + k]]),
  );
}

/** How far some of the corners, edges' middles and centres of the first triangles lie from the second triangles. */
function greatestGap(first, second) {
  const mean = (points) =>
    new v.Point3D(
      ...['x', 'y', 'z'].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length),
    );
  const step = Math.ceil(first.length / 23);
  const samples = first
    .filter((_, i) => i % step === 0)
    .flatMap(([a, b, c]) => [[a], [a, b], [b, c], [a, c], [a, b, c]].map(mean));
  const isNear = (point, corners) =>
    ['x', 'y', 'z'].every(
      (axis) =>
        !corners.every((c) => c[axis] > point[axis] + 0.5) &&
        !corners.every((c) => c[axis] < point[axis] - 0.5),
    );
  const gapAt = (point) =>
    Math.min(
      ...second.filter((corners) => isNear(point, corners)).map((corners) => distanceTo(point, corners)),
    );
  return Math.max(...samples.map(gapAt));
}

const SHAPES = {
  sphere: (options) => new v.SphereVisual3D({ ...options }),
  ellipsoid: (options) => new v.EllipsoidVisual3D({ radiusY: 0.5, radiusZ: 0.7, ...options }),
  torus: (options) => new v.TorusVisual3D({ torusDiameter: 1.37, tubeDiameter: 0.6, ...options }),
  pipe: (options) =>
    new v.PipeVisual3D({ point2: [1, 0, 2], diameter: 1.3, innerDiameter: 0.77, ...options }),
  arrow: (options) => new v.ArrowVisual3D({ point2: [1, 1, 2], diameter: 0.47, ...options }),
  cone: (options) => new v.TruncatedConeVisual3D({ topRadius: 0.37, height: -1, ...options }),
  tube: (options) => new v.TubeVisual3D({ path: '0,0,0 0.3,0,1 0,0.2,2', addCaps: true, ...options }),
  helix: (options) =>
    new v.HelixVisual3D({ diameter: 0.3, turns: 1.5, meshSizeU: 61, meshSizeV: 31, ...options }),
};

describe.each(Object.entries(SHAPES))('a simplified %s', (_, make) => {
  test.each([0.6, 2, 5])(
    'is within a quarter of a pixel of the full mesh, at %d pixels to the unit',
    (scale) => {
      const { levels, geometry, transformMatrix } = make().visual3DModel;
      const toPixels = transformMatrix.scale([scale, scale, scale]);
      const [across, along] = [new v.Vector3D(1, 0, 0), new v.Vector3D(0, 0, 1)].map(
        (axis) => toPixels.transform(axis).length,
      );
      const [coarse, full] = [levels.at(across, along), geometry].map((mesh) => trianglesOf(mesh, toPixels));
      expect(coarse.length).toBeLessThan(0.7 * full.length);
      expect(Math.max(greatestGap(coarse, full), greatestGap(full, coarse))).toBeLessThanOrEqual(0.25);
      expect(levels.at(100 * across, 100 * along)).toBe(geometry);
    },
  );
});

test.each([0.5, 0.9, 1.5, 2.8])(
  'a sphere with a radius of %d pixels keeps its area, seen from a pole',
  (radius) => {
    const triangles = trianglesOf(
      SHAPES.sphere().visual3DModel.levels.at(radius, radius),
      v.Matrix3D.identity,
    );
    const areaOf = ([a, b, c]) => v.Vector3D.crossProduct(b.subtract(a), c.subtract(a)).z / 2;
    const area = triangles.reduce((sum, corners) => sum + Math.max(areaOf(corners), 0), 0);
    expect(area / Math.PI).toBeCloseTo(1, 1);
  },
);

test('a faceted shape stays as it is', () => {
  for (const shape of [
    SHAPES.sphere({ thetaDiv: 8 }),
    SHAPES.sphere({ phiDiv: 3 }),
    SHAPES.pipe({ thetaDiv: 12 }),
  ]) {
    const { levels, geometry } = shape.visual3DModel;
    expect(levels.at(0.1, 0.1)).toBe(geometry);
  }
});

describe('a scene of many spheres', () => {
  const SIZE = { width: 120, height: 120 };
  /** Reading a shape's `model` gives it a mesh of its own, which is never simplified. */
  function field({ isFull = false, ...options } = {}) {
    const spheres = Array.from(
      { length: 100 },
      (_, i) =>
        new v.SphereVisual3D({ center: [3 * (i % 10) - 13.5, 3 * Math.floor(i / 10) - 13.5, 0], ...options }),
    );
    if (isFull) for (const sphere of spheres) void sphere.model;
    return viewportOf([new v.DefaultLights(), ...spheres], new v.PerspectiveCamera([0, 0, 40], [0, 0, -1]));
  }
  const meanDifference = async (options, drawing) => {
    const pictures = [
      await render(field(options), { ...SIZE, ...drawing }),
      await render(field({ ...options, isFull: true }), { ...SIZE, ...drawing }),
    ];
    const all = differences(...pictures);
    return all.reduce((a, b) => a + b) / all.length;
  };

  test('looks nearly as it does with full meshes', async () => {
    const difference = await meanDifference();
    expect([difference > 0.1, difference < 5]).toEqual([true, true]);
  });

  test.each([
    ['at a large scale', {}, { scale: 6 }],
    ['with a texture', { fill: new v.LinearGradientBrush('Red', 'Blue', 0) }, {}],
    ['with shadows', {}, { castShadows: true }],
  ])('has full meshes %s', async (_, options, drawing) => {
    expect(await meanDifference(options, drawing)).toBeLessThan(0.02);
  });

  test('does not depend on the pictures before it, and probe and check agree with it', async () => {
    const [moved, fresh] = [field(), field()];
    for (const z of [0.5, 300, 12, 40]) {
      moved.camera.position = [0, 0, z];
      await render(moved, SIZE);
    }
    expect(await check(moved, SIZE)).toEqual([]);
    const picture = await render(moved, SIZE);
    expect(Buffer.compare(picture.data, (await render(fresh, SIZE)).data)).toBe(0);
    expect((await probe(moved, [66, 53], SIZE)).color).toEqual(pixelAt(picture, 66, 53));
  });

  test('counts the triangles that are drawn towards the limit', async () => {
    const options = { ...SIZE, limits: { triangles: 50_000 } };
    await expect(render(field(), options)).resolves.toBeDefined();
    await expect(render(field(), { ...options, scale: 6 })).rejects.toThrow(/limit of 50,000 triangles/);
  });

  test('is hit, measured and copied with the full mesh', async () => {
    const viewport = field();
    await render(viewport, SIZE);
    const sphere = viewport.children.get(1);
    expect(v.nearestHit(sphere, new v.Ray3D([-13.5, -13.5, 9], [0, 0, -1])).pointHit.z).toBeCloseTo(1, 9);
    expect(sphere.contentBounds.sizeZ).toBe(2);
    const meshes = [sphere.visual3DModel.clone().geometry, sphere.model.geometry];
    expect(meshes.map(({ positions }) => positions.count)).toEqual([61 * 31, 61 * 31]);
  });
});

test('a tube follows an edit to its path', () => {
  const tube = SHAPES.tube();
  const heights = [tube.contentBounds.sizeZ];
  tube.path.add([0, 0.2, 12]);
  expect(tube.contentBounds.sizeZ - heights[0]).toBeCloseTo(10, 0);
});
