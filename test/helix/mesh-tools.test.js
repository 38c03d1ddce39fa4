import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  findEdges,
  flip,
  MeshBuilder,
  MeshGeometry3D,
  orient,
  unshare,
  Vector3D,
  weld,
  withCreaseNormals,
  withDefaultNormals,
  withFlatNormals,
  withSmoothNormals,
} from 'viewport3d';
import { expectNear } from '../support/numbers.js';
import { openEdges, volumeOf } from '../support/solids.js';

/** As an STL file has it: three positions for each triangle and nothing else. */
const soupOf = (builder) => new MeshGeometry3D({ positions: unshare(builder.toMesh()).positions });
const cube = () => soupOf(new MeshBuilder().addBox({ size: 2 }));

test("a cube's 36 corners weld into 8 vertices, and its flat faces need 24", () => {
  const welded = weld(cube());
  expect([welded.positions.count, volumeOf(welded)]).toEqual([8, 8]);
  const flat = withFlatNormals(welded);
  expect(flat.positions.count).toBe(24);
  expect([...flat.normals.numbers].filter((part) => Math.abs(part) === 1)).toHaveLength(24);
});

test('welding keeps texture seams, and closes gaps within the tolerance', () => {
  const textured = new MeshBuilder()
    .addGrid()
    .addGrid({ center: [1, 0, 0] })
    .toMesh();
  expect(weld(textured).positions.count).toBe(8);
  const cracked = cube();
  cracked.positions.edit((numbers) => numbers.forEach((part, i) => (numbers[i] = part + 4e-4 * Math.sin(i))));
  expect(weld(cracked).positions.count).toBe(36);
  expect(openEdges(weld(cracked, 1e-3))).toEqual([]);
});

test("smooth normals of a cube point at its corners, while WPF's lean towards the diagonals", () => {
  const smooth = withSmoothNormals(cube());
  expectNear(
    smooth.normals.numbers,
    smooth.positions.numbers.map((part) => part / Math.sqrt(3)),
    6,
  );
  const leaning = [...withDefaultNormals(weld(cube())).normals.numbers].map(Math.abs);
  expect(Math.max(...leaning)).toBeGreaterThan(0.66);
});

test("a crease angle keeps a cylinder's side round and its rims sharp", () => {
  const mesh = withCreaseNormals(soupOf(new MeshBuilder().addCylinder({ slices: 24 })));
  expect(mesh.positions.count).toBe(2 * 24 + 2 * 25);
  for (const [i, normal] of [...mesh.normals].entries()) {
    const { x, y, z } = mesh.positions.get(i);
    expectNear(normal, Math.abs(normal.z) > 0.5 ? [0, 0, 2 * z - 1] : [x, y, 0], 6);
  }
});

test('on rough ground, neighbours share normals if their edge is smooth, and normals stay near their faces', () => {
  const heights = fc.array(fc.double({ min: 0, max: 0.5, noNaN: true }), { minLength: 25, maxLength: 25 });
  fc.assert(
    fc.property(heights, (z) => {
      const cells = [...Array(19).keys()].filter((i) => i % 5 < 4);
      const ground = new MeshGeometry3D({
        positions: z.flatMap((height, i) => [i % 5, Math.floor(i / 5), height]),
        triangleIndices: cells.flatMap((i) => [i, i + 1, i + 6, i, i + 6, i + 5]),
      });
      const [shaded, flat] = [withCreaseNormals(ground, 20), withFlatNormals(ground)];
      const normalAt = (mesh, corner) => mesh.normals.get(mesh.triangleIndices.get(corner));
      for (let first = 0; first < 6 * cells.length; first += 6) {
        if (Vector3D.angleBetween(normalAt(flat, first), normalAt(flat, first + 3)) < 19.9)
          expect(shaded.triangleIndices.get(first)).toBe(shaded.triangleIndices.get(first + 3));
        expect(Vector3D.angleBetween(normalAt(shaded, first), normalAt(flat, first))).toBeLessThan(45);
      }
      expect(String(unshare(shaded).positions)).toBe(String(unshare(ground).positions));
    }),
    { seed: 7, numRuns: 30 },
  );
});

test('a cube has 12 sharp edges, and 18 as a wireframe', () => {
  expect([findEdges(cube(), 30).length / 2, findEdges(cube()).length / 2]).toEqual([12, 18]);
});

test('flipping reverses both winding and normals', () => {
  const box = new MeshBuilder().addBox().toMesh();
  expect(volumeOf(flip(box))).toBeCloseTo(-1);
  expectNear(flip(box).normals.get(0), box.normals.get(0).negate());
});

test('however the triangles of two solids are wound, orienting turns both right side out', () => {
  const builder = new MeshBuilder().addBox({ center: [9, 0, 0] }).addTorus({ slices: 5, tubeSlices: 4 });
  const whole = builder.toMesh();
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 52, maxLength: 52 }), (reversed) => {
      const mesh = whole.clone();
      mesh.triangleIndices.edit((indices) =>
        reversed.forEach((yes, i) => yes && indices.subarray(3 * i, 3 * i + 3).reverse()),
      );
      expect(volumeOf(orient(mesh))).toBeCloseTo(volumeOf(whole));
      expect(openEdges(orient(mesh))).toEqual([]);
    }),
    { seed: 6, numRuns: 30 },
  );
});
