import fc from 'fast-check';
import { boundaryMesh, mapProjection, simplifyBoundaries } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pairsOf, shoelace, square, survey } from './support/shapes.js';

const SEEDED = { seed: 8, numRuns: 150 };

function expectSolid(mesh, expected, tolerance = 1e-6) {
  const { volume, badEdges, flipped } = survey(mesh);
  expect(badEdges).toBe(0);
  expect(flipped).toBeLessThan(1e-9 * volume);
  expect(Math.abs(volume / expected - 1)).toBeLessThan(tolerance);
}

function repairedMesh(rings, options) {
  const warnings = [];
  return {
    mesh: boundaryMesh(rings, { ...options, onWarning: (problem) => warnings.push(problem) }),
    warnings,
  };
}

/** The area that a ring goes round in either direction, by exact slabs between all its corners and crossings. */
function windingArea(ring) {
  const edges = ring.map((point, i) => [ring.at(i - 1), point]).filter(([a, b]) => a[0] !== b[0]);
  const heightAt = ([a, b], x) => a[1] + ((b[1] - a[1]) * (x - a[0])) / (b[0] - a[0]);
  const crossings = edges.flatMap((e) =>
    edges.map(
      (f) =>
        (heightAt(f, 0) - heightAt(e, 0)) /
        (heightAt(e, 1) - heightAt(e, 0) - heightAt(f, 1) + heightAt(f, 0)),
    ),
  );
  const xs = [...new Set([...ring.map(([x]) => x), ...crossings.filter(Number.isFinite)])].sort(
    (a, b) => a - b,
  );
  let area = 0;
  for (let i = 1; i < xs.length; i++) {
    const x = (xs[i - 1] + xs[i]) / 2;
    const passing = edges
      .filter(([a, b]) => a[0] < x !== b[0] < x)
      .sort((e, f) => heightAt(e, x) - heightAt(f, x));
    let winding = 0;
    passing.forEach((edge, j) => {
      if (winding) area += (heightAt(edge, x) - heightAt(passing[j - 1], x)) * (xs[i] - xs[i - 1]);
      winding += Math.sign(edge[1][0] - edge[0][0]);
    });
  }
  return area;
}

describe('boundaryMesh', () => {
  test('gives one solid for a square in either winding, with Y up and north at -Z', () => {
    for (const ring of [square(1, 2, 3), square(1, 2, 3).toReversed()]) {
      const mesh = boundaryMesh([ring], { height: 2, base: 5 });
      expectSolid(mesh, 18);
      expect(mesh.bounds.toArray()).toEqual([1, 5, -5, 3, 2, 3]);
    }
  });

  test('cuts a hole that is wound like its shell, and keeps the island in it, in any order', () => {
    const rings = [square(0, 0, 10), square(2, 2, 6), square(4, 4, 2)];
    for (const given of [rings, rings.toReversed()]) expectSolid(boundaryMesh(given), 100 - 36 + 4);
  });

  test('takes flat numbers and points, and passes over repeats, spikes and points in line', () => {
    const messy = [
      [0, 0],
      [0, 0],
      [1, 0],
      [2, 0],
      [2, 2],
      [3, 3],
      [2, 2],
      [0, 2],
      [0, 1],
      [0, 0],
      [0, 0],
    ];
    for (const ring of [messy, new Float64Array(messy.flat()), messy.map(([x, y]) => ({ x, y }))]) {
      const { mesh, warnings } = repairedMesh([ring]);
      expectSolid(mesh, 4);
      expect(warnings).toEqual([]);
    }
  });

  test.each([
    ['islands that meet at a corner', [square(0, 0, 1), square(1, 1, 1)], 2],
    [
      'a hole that touches a wall',
      [
        square(0, 0, 4),
        [
          [2, 0],
          [3, 1],
          [1, 1],
        ],
      ],
      15,
    ],
    [
      'a hole that touches a corner',
      [
        square(0, 0, 4),
        [
          [0, 0],
          [2, 1],
          [1, 2],
        ],
      ],
      14.5,
    ],
    [
      'a ring that touches itself',
      [
        [
          [0, 0],
          [2, 0],
          [1, 1],
          [3, 1],
          [2, 0],
          [4, 0],
          [4, 4],
          [0, 4],
        ],
      ],
      15,
    ],
  ])('parts %s, which needs no repair', (_, rings, area) => {
    const { mesh, warnings } = repairedMesh(rings);
    expectSolid(mesh, area);
    expect(warnings).toEqual([]);
  });

  test.each([
    [
      'a bow tie',
      [
        [
          [0, 0],
          [2, 2],
          [2, 0],
          [0, 2],
        ],
      ],
      2,
    ],
    ['overlapping islands', [square(0, 0, 2), square(1, 1, 2)], 7],
    ['a ring that is given twice', [square(0, 0, 2), square(0, 0, 2)], 4],
    [
      'a hole that pokes out',
      [
        square(0, 0, 4),
        [
          [1, 1],
          [2, 1],
          [5, 2],
          [2, 3],
          [1, 3],
        ],
      ],
      16 - 5 + 1 / 3,
    ],
  ])('repairs %s, and says so', (_, rings, area) => {
    const { mesh, warnings } = repairedMesh(rings);
    expectSolid(mesh, area);
    expect(warnings).toHaveLength(1);
  });

  test('stays closed where rounding leaves specks at a crossing of many edges', () => {
    const ring = pairsOf(
      [7, 0, 5, 7, 0, 1, 0, 6, 3, 4, 1, 3, 7, 7, 3, 1, 4, 5, 1, 1].map((part) => part * 0.1),
    );
    expectSolid(boundaryMesh([ring]), windingArea(ring));
  });

  test('has walls that are smooth along a curve and sharp at a corner', () => {
    const circle = Array.from({ length: 36 }, (_, i) => [
      Math.cos((i * Math.PI) / 18),
      Math.sin((i * Math.PI) / 18),
    ]);
    const round = boundaryMesh([circle]);
    const walls = [...round.normals]
      .map((normal, i) => [normal, round.positions.get(i)])
      .filter(([{ y }]) => y === 0);
    expect(walls).toHaveLength(72);
    for (const [normal, { x, z }] of walls) expect(normal.subtract([x, 0, z]).length).toBeLessThan(1e-12);
    expect(new Set([...boundaryMesh([square(0, 0, 1)]).normals].map(String)).size).toBe(6);
  });

  test('lays texture coordinates over the top with north up', () => {
    const mesh = boundaryMesh([square(2, 2, 2)], { textureBox: [0, 0, 4, 8] });
    const northEast = [...mesh.positions].findIndex((point) =>
      point.equals(point.constructor.from([4, 1, -4])),
    );
    expect(mesh.textureCoordinates.get(northEast).toArray()).toEqual([1, 0.5]);
  });

  test('bevels the top inwards', () => {
    expectSolid(boundaryMesh([square(0, 0, 10)], { height: 3, bevel: 1 }), 200 + (100 + 80 + 64) / 3);
  });

  test.each([
    [
      [
        [
          [0, 0],
          [1, 1],
          [2, 2],
        ],
      ],
      {},
      /no area/,
    ],
    [
      [
        [
          [0, 0],
          [1, NaN],
          [2, 0],
        ],
      ],
      {},
      /NaN/,
    ],
    [[square(0, 0, 1)], { height: -1 }, /height above 0/],
  ])('refuses %j with %j', (rings, options, message) => {
    expect(() => boundaryMesh(rings, options)).toThrow(message);
  });
});

describe('random polygons', () => {
  const star = (least, most) =>
    fc
      .array(fc.integer({ min: least, max: most }), { minLength: 6, maxLength: 80, size: 'max' })
      .map((radii) =>
        radii.map((radius, i) =>
          [Math.cos, Math.sin].map((part) => radius * part((2 * Math.PI * i) / radii.length)),
        ),
      );
  const lakes = fc.tuple(star(200, 900), star(60, 150), star(10, 45));

  test('with a lake and an island have their area times their height, in any winding and anywhere', () => {
    const flips = fc.array(fc.boolean(), { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(lakes, flips, fc.constantFrom(0, 1e7), (rings, flipped, offset) => {
        const given = rings.map((ring, i) =>
          (flipped[i] ? ring.toReversed() : ring).map(([x, y]) => [x + offset, y - offset]),
        );
        expectSolid(
          boundaryMesh(given, { height: 7 }),
          7 * (shoelace(rings[0]) - shoelace(rings[1]) + shoelace(rings[2])),
        );
      }),
      SEEDED,
    );
  });

  test('stay closed under a bevel of any width', () => {
    fc.assert(
      fc.property(lakes, fc.integer({ min: 1, max: 200 }), (rings, bevel) => {
        const [plain, { volume, badEdges }] = [0, bevel].map((each) =>
          survey(boundaryMesh(rings, { height: 400, bevel: each })),
        );
        expect(badEdges).toBe(0);
        expect(volume / plain.volume).toSatisfy((share) => share > 0.5 && share < 1 + 1e-9);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test.each([5, 1000])('that are scribbles on a grid of %i fill all that they go round', (max) => {
    const point = fc.tuple(fc.nat({ max }), fc.nat({ max }));
    fc.assert(
      fc.property(fc.array(point, { minLength: 3, maxLength: 16, size: 'max' }), (ring) => {
        const area = windingArea(ring);
        fc.pre(area > 0.01);
        expectSolid(boundaryMesh([ring]), area);
      }),
      SEEDED,
    );
  });
});

test('every state and county is a closed solid of its projected area times its height', async () => {
  const layers = await Promise.all(
    ['us', 'us/counties', 'us:AS,GU,MP,VI', 'us:AS,GU,MP,VI/counties'].map(
      async (name) => (await readLayers(name))[0],
    ),
  );
  const collapsed = [];
  for (const layer of layers) {
    const projection = mapProjection([layer]);
    for (const { geometry, properties } of layer.features) {
      const polygons = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
      const projected = polygons.map((rings) => projection.rings(rings));
      const sum = (measure) =>
        projected
          .flatMap((rings) => rings.map((ring, i) => (i ? -1 : 1) * measure(pairsOf(ring))))
          .reduce((a, b) => a + b, 0);
      const area = sum((ring) => Math.abs(shoelace(ring)));
      if (area < 1e-9) {
        collapsed.push(properties.name);
        continue;
      }
      const { mesh, warnings } = repairedMesh(projected.flat(), { height: 3 });
      expectSolid(mesh, 3 * (warnings.length > 0 && mesh.positions.count < 2000 ? sum(windingArea) : area));
    }
  }
  expect(layers.map(({ features }) => features.length)).toEqual([52, 3222, 4, 11]);
  // At this scale its outline is a line.
  expect(collapsed).toEqual(['Falls Church']);
}, 120_000);

test('simplifying keeps a shared border shared, and every boundary', () => {
  const border = Array.from({ length: 101 }, (_, i) => [Math.sin(i / 5) * 3 + (i % 2) / 10, i]);
  const tiny = square(200, 0, 0.1).flat();
  const [west, east, speck] = simplifyBoundaries(
    [
      [[...border, [-50, 100], [-50, 0]].flat()],
      [[[50, 0], [50, 100], ...border.toReversed()].flat()],
      [tiny],
    ],
    1,
  );
  const inner = ([ring]) =>
    pairsOf(ring)
      .filter(([x]) => Math.abs(x) < 10)
      .map(String)
      .sort();
  expect(inner(west)).toEqual(inner(east));
  expect(inner(west).length).toSatisfy((count) => count > 8 && count < 40);
  expect(shoelace(pairsOf(speck[0]))).toBeCloseTo(0.01, 9);
});
