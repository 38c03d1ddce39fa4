import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  AxisAngleRotation3D,
  DiffuseMaterial,
  GeometryModel3D,
  hitTest,
  MeshBuilder,
  MeshGeometry3D,
  ModelUIElement3D,
  ModelVisual3D,
  nearestHit,
  PerspectiveCamera,
  pick,
  project,
  Ray3D,
  RotateTransform3D,
  ScaleTransform3D,
  takesInput,
  Transform3DGroup,
  TranslateTransform3D,
  unproject,
  Vector3D,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { expectNear } from '../support/numbers.js';
import { pixelAt, square, viewportOf, whiteLight } from '../support/scenes.js';
import { trianglesOf } from '../support/solids.js';

const red = new DiffuseMaterial('Red');
const down = (x, y) => new Ray3D([x, y, 10], [0, 0, -1]);

/** By the plane and three half-planes, so that it shares nothing with the code under test. */
function distanceByPlanes([a, b, c], { origin, direction }) {
  const { crossProduct, dotProduct } = Vector3D;
  const normal = crossProduct(b.subtract(a), c.subtract(a));
  const distance = dotProduct(normal, a.subtract(origin.toVector3D())) / dotProduct(normal, direction);
  const point = origin.toVector3D().add(direction.multiply(distance));
  const inside = [
    [a, b],
    [b, c],
    [c, a],
  ].every(([from, to]) => dotProduct(crossProduct(to.subtract(from), point.subtract(from)), normal) > 0);
  return inside && distance > 0 ? [distance] : [];
}

test('the index finds just the triangles that a scan finds, with or without a far outlier', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 1e6 }),
      fc.integer({ min: 1, max: 300 }),
      fc.boolean(),
      (seed, count, outlier) => {
        const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5;
        const positions = Array.from({ length: count }).flatMap(() => {
          const middle = [random(), random(), random()];
          return Array.from({ length: 9 }, (_, i) => middle[i % 3] + 0.4 * random());
        });
        if (outlier) positions.push(1e7, 0, 0, 1e7, 1, 0, 1e7, 0, 1);
        const geometry = new MeshGeometry3D({ positions });
        const visual = new ModelVisual3D(new GeometryModel3D({ geometry, material: red, backMaterial: red }));
        const triangles = trianglesOf(geometry);
        for (let i = 0; i < 5; i++) {
          const ray = new Ray3D([random(), random(), random()], [random(), random(), random()]);
          const expected = triangles
            .flatMap((triangle) => distanceByPlanes(triangle, ray))
            .sort((a, b) => a - b);
          expectNear(
            hitTest(visual, ray).map(({ distance }) => distance),
            expected,
          );
          expect(nearestHit(visual, ray)?.triangle).toBe(hitTest(visual, ray)[0]?.triangle);
        }
      },
    ),
    { seed: 7, numRuns: 30 },
  );
});

test('a hit has the point, normal and texture coordinate, and follows a changed transform', () => {
  const spin = new AxisAngleRotation3D([0, 1, 0], 0);
  const model = square('Red');
  const visual = new ModelVisual3D({ content: model, transform: new RotateTransform3D(spin) });
  const viewport = viewportOf([visual]);
  expect(nearestHit(viewport, down(0.25, 0.5)).distance).toBe(10);
  spin.angle = 60;
  const hit = nearestHit(viewport, down(0.25, 0.5));
  expect([hit.visualHit === visual, hit.modelHit === model]).toEqual([true, true]);
  expectNear(hit.pointHit, [0.5, 0.5, 0]);
  expectNear(hit.worldPoint, [0.25, 0.5, -Math.sqrt(3) / 4]);
  expectNear(hit.normal, [Math.sqrt(3) / 2, 0, 0.5]);
  expectNear(hit.textureCoordinate, [0.75, 0.25]);
  spin.angle = 180;
  expect(nearestHit(viewport, down(0.25, 0.5))).toBeUndefined();
});

test('a triangle with a NaN corner spoils no other', () => {
  const geometry = new MeshGeometry3D({
    positions: 'NaN,0,1 1,0,1 0,1,1  0,0,0 1,0,0 0,1,0  Infinity,0,2 1,0,2 0,1,2',
  });
  const hits = hitTest(new ModelVisual3D(new GeometryModel3D(geometry, red)), down(0.2, 0.2));
  expect(hits.map(({ triangle }) => triangle)).toEqual([1]);
});

test('among translated and scaled cubes the nearest is by world distance, and few are tried', () => {
  const cube = new GeometryModel3D(new MeshBuilder().addBox().toMesh(), red);
  const cubes = Array.from({ length: 2000 }, (_, i) => {
    const scale = i % 2 ? 0.1 : 1.5;
    const place = new TranslateTransform3D(
      2 * (i % 10),
      2 * (Math.floor(i / 10) % 10),
      -2 * Math.floor(i / 100),
    );
    return new ModelVisual3D({
      content: cube,
      transform: new Transform3DGroup([new ScaleTransform3D(scale, scale, scale), place]),
    });
  });
  const viewport = viewportOf(cubes);
  let tried = 0;
  const filter = () => ++tried > 0;
  for (let i = 0; i < 1000; i++) {
    const hit = nearestHit(viewport, down(2 * (i % 10), 2 * (Math.floor(i / 10) % 10) + 0.01), { filter });
    expect(hit.visualHit === cubes[i % 100]).toBe(true);
    expect(hit.distance).toBeCloseTo(i % 2 ? 9.95 : 9.25);
  }
  expect(tried / 1000).toBeLessThan(20);
});

test('the mouse passes through hidden elements, which a plain hit test finds', () => {
  const hidden = new ModelUIElement3D({ model: square('Red', 1), visibility: 'Hidden' });
  const viewport = viewportOf([square('Blue'), hidden]);
  expect(nearestHit(viewport, down(0.5, 0)).distance).toBe(9);
  expect(nearestHit(viewport, down(0.5, 0), { filter: takesInput }).distance).toBe(10);
});

test.each([0, 1e6])(
  'drawing, projecting and picking agree on the pixel of a point %d from the origin',
  async (far) => {
    const camera = new PerspectiveCamera({ position: [far + 3, 2, 10], lookDirection: [-0.3, -0.2, -1] });
    const options = { width: 201, height: 41, scale: 3, aliased: true };
    const targets = [
      [far, 0, 0],
      [far + 2, 0.5, 0],
    ];
    for (const target of targets) {
      const dot = square('Red');
      dot.transform = new Transform3DGroup([
        new ScaleTransform3D(0.012, 0.012, 1),
        new TranslateTransform3D(target),
      ]);
      const viewport = viewportOf([whiteLight(), dot], camera);
      const { x, y } = project(viewport, target, options);
      if (target === targets[0]) expectNear([x, y], [301.5, 61.5], 6);
      expect(pixelAt(await render(viewport, options), Math.floor(x), Math.floor(y))).toEqual([
        255, 0, 0, 255,
      ]);
      const [hit] = pick(viewport, [x + 0.01, y], options);
      expectNear(hit.worldPoint, target, 3);
      expectNear(unproject(viewport, [x + 0.01, y], options).pointAt(hit.distance), hit.worldPoint, 6);
      expect(pick(viewport, [x + 3, y], options)).toEqual([]);
    }
  },
);
