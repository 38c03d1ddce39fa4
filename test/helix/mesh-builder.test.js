import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MeshBuilder, Vector3D } from 'viewport3d';
import { expectNear } from '../support/numbers.js';
import { openEdges, trianglesOf, volumeOf } from '../support/solids.js';

const { cos, PI, sin, sqrt } = Math;
const size = fc.integer({ min: 2, max: 40 }).map((tenths) => tenths / 10);
const triple = fc.tuple(...Array(3).fill(fc.integer({ min: -30, max: 30 }).map((sevenths) => sevenths / 7)));
const parameters = fc.record({
  a: size,
  b: size,
  c: size,
  center: triple,
  axis: triple.filter((parts) => parts.some(Boolean)),
  slices: fc.integer({ min: 4, max: 24 }),
  stacks: fc.integer({ min: 4, max: 12 }),
});

/** The share of a circle that a regular polygon of n sides fills. */
const filled = (n) => (n * sin((2 * PI) / n)) / (2 * PI);
const rod = ({ center, axis, slices }) => ({
  from: center,
  to: center.map((part, i) => part + axis[i]),
  slices,
});
const rodVolume = ({ axis, slices }, meanSquaredRadius) =>
  PI * filled(slices) * Math.hypot(...axis) * meanSquaredRadius;
const unitBall = ({ slices, stacks }) => (4 / 3) * PI * filled(slices) * cos(PI / (2 * stacks)) ** 2;
const polyhedron = (kind, volumeAtUnitRadius) => (p) => [
  new MeshBuilder().addPolyhedron({ kind, center: p.center, radius: p.a }),
  volumeAtUnitRadius * p.a ** 3,
];

const SOLIDS = {
  box: (p) => [new MeshBuilder().addBox({ ...p, size: [p.a, p.b, p.c] }), p.a * p.b * p.c],
  sphere: (p) => [new MeshBuilder().addSphere({ ...p, radius: p.a }), unitBall(p) * p.a ** 3],
  ellipsoid: (p) => [
    new MeshBuilder().addEllipsoid({ ...p, radii: [p.a, p.b, p.c] }),
    unitBall(p) * p.a * p.b * p.c,
  ],
  cylinder: (p) => [new MeshBuilder().addCylinder({ ...rod(p), radius: p.a }), rodVolume(p, p.a ** 2)],
  cone: (p) => [new MeshBuilder().addCone({ ...rod(p), radius: p.a }), rodVolume(p, p.a ** 2 / 3)],
  'truncated cone': (p) => [
    new MeshBuilder().addCone({ ...rod(p), radius: p.a, topRadius: p.b }),
    rodVolume(p, (p.a ** 2 + p.a * p.b + p.b ** 2) / 3),
  ],
  pipe: (p) => [
    new MeshBuilder().addPipe({ ...rod(p), radius: p.a + p.b, innerRadius: p.b }),
    rodVolume(p, (p.a + p.b) ** 2 - p.b ** 2),
  ],
  arrow: (p) => [
    new MeshBuilder().addArrow({ ...rod(p), radius: p.a, headLength: Math.hypot(...p.axis) / 2 }),
    rodVolume(p, p.a ** 2 / 2 + (2 * p.a) ** 2 / 6),
  ],
  torus: (p) => [
    new MeshBuilder().addTorus({ ...p, radius: p.a + p.b, tubeRadius: p.b, tubeSlices: p.stacks }),
    2 * PI ** 2 * (p.a + p.b) * p.b ** 2 * filled(p.slices) * filled(p.stacks),
  ],
  tube: (p) => [
    new MeshBuilder().addTube({ path: [rod(p).from, rod(p).from, rod(p).to], radius: p.a, slices: p.slices }),
    rodVolume(p, p.a ** 2),
  ],
  lathe: (p) => [
    new MeshBuilder().addLathe({
      ...p,
      origin: p.center,
      closed: true,
      profile: [
        [1, 0],
        [1, p.b],
        [2, p.b],
        [2, 0],
      ],
    }),
    3 * PI * p.b * filled(p.slices),
  ],
  tetrahedron: polyhedron('tetrahedron', 8 / (9 * sqrt(3))),
  cube: polyhedron('cube', 8 / (3 * sqrt(3))),
  octahedron: polyhedron('octahedron', 4 / 3),
  dodecahedron: polyhedron('dodecahedron', ((15 + 7 * sqrt(5)) / 4) * (4 / (sqrt(3) * (1 + sqrt(5)))) ** 3),
  icosahedron: polyhedron('icosahedron', (5 * (3 + sqrt(5))) / 12 / sin((2 * PI) / 5) ** 3),
};

function expectSolid(mesh, volume) {
  expect(openEdges(mesh)).toEqual([]);
  expect(volumeOf(mesh) / volume).toBeCloseTo(1, 8);
  const inward = trianglesOf(mesh).filter((triangle) => {
    const [a, b, c] = triangle;
    const normal = triangle.indices.reduce((sum, index) => sum.add(mesh.normals.get(index)), new Vector3D());
    return Vector3D.dotProduct(Vector3D.crossProduct(b.subtract(a), c.subtract(a)), normal) < -1e-12;
  });
  expect(inward).toEqual([]);
  expect([...mesh.textureCoordinates.numbers].filter((part) => !(part >= 0 && part <= 1))).toEqual([]);
}

test.each(Object.entries(SOLIDS))(
  'any %s is watertight and right side out, with its analytic volume',
  (_, make) => {
    fc.assert(
      fc.property(parameters, (p) => {
        const [builder, volume] = make(p);
        expectSolid(builder.toMesh(), volume);
      }),
      { seed: 4, numRuns: 12 },
    );
  },
);

test('any extrusion with holes and points in line is watertight, whichever way its rings run', () => {
  const cells = fc.uniqueArray(fc.nat(15), { maxLength: 8 });
  fc.assert(
    fc.property(cells, fc.boolean(), fc.boolean(), (taken, reverseOutline, reverseHoles) => {
      const outline = ['0,0', '4,0', '9,0', '9,3', '9,4', '9,9', '4,9', '4,9', '0,9', '0,0'];
      const holes = taken.map((cell) => {
        const [x, y] = [1 + 2 * (cell % 4), 1 + 2 * (cell >> 2)];
        const ring = [
          [x, y],
          [x + 0.5, y],
          [x + 1, y],
          [x + 1, y + 1],
          [x, y + 1],
        ];
        return reverseHoles ? ring.reverse() : ring;
      });
      const builder = new MeshBuilder().addExtrusion({
        outline: reverseOutline ? outline.reverse() : outline,
        holes,
        depth: 2,
      });
      expectSolid(builder.toMesh(), 2 * (81 - taken.length));
    }),
    { seed: 5, numRuns: 100 },
  );
});

test('a tube round a knot closes on itself, without a twist at the join', () => {
  const path = Array.from({ length: 200 }, (_, i) => (2 * PI * i) / 200).map((t) => [
    sin(t) + 2 * sin(2 * t),
    cos(t) - 2 * cos(2 * t),
    -sin(3 * t),
  ]);
  const mesh = new MeshBuilder().addTube({ path, closed: true, radius: 0.2, slices: 24 }).toMesh();
  const length = path.reduce(
    (sum, point, i) => sum + Vector3D.from(point).subtract(path.at(i - 1)).length,
    0,
  );
  expect(openEdges(mesh)).toEqual([]);
  expect(volumeOf(mesh) / (PI * 0.04 * filled(24) * length)).toBeCloseTo(1, 2);
});

test('eight sections make exactly the vertices of one closed sphere', () => {
  const builder = new MeshBuilder();
  for (const west of [-180, -90, 0, 90]) {
    for (const south of [-90, 0])
      builder.addSphere({
        longitudes: [west, west + 90],
        latitudes: [south, south + 90],
        slices: 6,
        stacks: 6,
      });
  }
  const mesh = builder.toMesh();
  expectSolid(mesh, unitBall({ slices: 24, stacks: 12 }));
  expectNear(mesh.normals.numbers, mesh.positions.numbers);
});

describe('open surfaces', () => {
  test("a height field's first row is at the back, and its normals follow the slope", () => {
    const mesh = new MeshBuilder()
      .addHeightField({
        heights: [
          [2, 2],
          [0, 0],
        ],
        size: [2, 2],
      })
      .toMesh();
    expect(String(mesh.positions)).toBe('-1,-1,0 1,-1,0 -1,1,2 1,1,2');
    expectNear(mesh.normals.get(0), [0, -sqrt(0.5), sqrt(0.5)]);
    expect(String(mesh.textureCoordinates)).toBe('0,1 1,1 0,0 1,0');
  });

  test('a parametric sphere has radial normals, at the poles too', () => {
    const at = (u, v) => [cos(u) * cos(v), sin(u) * cos(v), sin(v)];
    const mesh = new MeshBuilder()
      .addSurface({ at, u: [0, 2 * PI], v: [-PI / 2, PI / 2], columns: 8, rows: 4 })
      .toMesh();
    expectNear(mesh.normals.numbers, mesh.positions.numbers, 3);
  });

  test('a concave polygon faces the side from which it runs counter-clockwise', () => {
    const mesh = new MeshBuilder().addPolygon(['1,0,0', '1,2,0', '1,1,1', '1,2,2', '1,0,2']).toMesh();
    expectNear(mesh.normals.get(0), [1, 0, 0]);
    expect(volumeOf(mesh)).toBeCloseTo(1);
  });
});

describe('degenerate parameters', () => {
  test.each([
    ['addSphere', { radius: 0 }],
    ['addCylinder', { from: [1, 1, 1], to: [1, 1, 1] }],
    ['addBox', { size: 0 }],
    [
      'addTube',
      {
        path: [
          [0, 0, 0],
          [0, 0, 0],
        ],
      },
    ],
    ['addExtrusion', { outline: ['0,0', '1,1', '2,2'] }],
    ['addLathe', { profile: [] }],
    ['addHeightField', { heights: [] }],
    ['addPolygon', []],
  ])('%s(%j) gives an empty mesh', (method, options) => {
    expect(new MeshBuilder()[method](options).toMesh().positions.count).toBe(0);
  });

  test.each([
    ['addSphere', { radius: -1 }, 'radius is -1'],
    ['addSphere', { slices: 2 }, '3 or more'],
    ['addSphere', { slices: 1e5, stacks: 1e5 }, 'fewer divisions'],
    ['addSphere', { center: [NaN, 0, 0] }, 'NaN or infinite'],
    ['addTorus', { axis: [0, 0, 0] }, 'not a direction'],
    ['addPipe', { radius: 1, innerRadius: 2 }, 'inner radius'],
    ['addPolyhedron', { kind: 'dodecahedon' }, 'Did you mean dodecahedron?'],
    ['addHeightField', { heights: [[0, 0], [0]] }, 'row 1'],
  ])('%s(%j) is refused, and adds nothing', (method, options, message) => {
    const builder = new MeshBuilder().addBox();
    expect(() => builder[method](options)).toThrow(message);
    expect(builder.toMesh().positions.count).toBe(24);
  });
});
