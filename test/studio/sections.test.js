import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import {
  CuttingPlaneGroup,
  DiffuseMaterial,
  DoubleAnimation,
  flip,
  GeometryModel3D,
  LinearGradientBrush,
  Matrix3D,
  MatrixTransform3D,
  MeshBuilder,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  Plane3D,
  Quaternion,
  TranslateTransform3D,
  unshare,
  Vector3D,
} from 'viewport3d';
import { load, parse, probe, render, renderFrames, saveModel } from 'viewport3d/node';
import { openEdges, trianglesOf, volumeOf } from '../support/solids.js';
import { NAMESPACES } from '../support/workspace.js';

const paint = new DiffuseMaterial('SteelBlue');
const modelOf = (geometry, matrix = Matrix3D.identity) =>
  new GeometryModel3D({ geometry, material: paint, transform: new MatrixTransform3D(matrix) });
const soup = (triangles) =>
  new MeshGeometry3D({ positions: triangles.flat().map((corner) => corner.toArray()) });
const joined = (...meshes) => soup(meshes.flatMap(trianglesOf));

function built(add) {
  const builder = new MeshBuilder();
  add(builder);
  return builder.toMesh();
}
const box = (center, side) => built((builder) => builder.addBox(center, side, side, side));

/** A pipe along x from -1 to 1, of 16 sides. `ends` are left out to make an open tube. */
function pipe(
  outer,
  inner,
  profile = [
    [-1, inner],
    [-1, outer],
    [1, outer],
    [1, inner],
    [-1, inner],
  ],
) {
  const at = ([x, r], i) =>
    new Vector3D(x, r * Math.cos(((i % 16) * Math.PI) / 8), r * Math.sin(((i % 16) * Math.PI) / 8));
  return soup(
    profile.slice(1).flatMap((to, step) =>
      Array.from({ length: 16 }, (_, i) => [
        [at(profile[step], i), at(profile[step], i + 1), at(to, i + 1)],
        [at(profile[step], i), at(to, i + 1), at(to, i)],
      ]).flat(),
    ),
  );
}
const ringArea = (outer, inner) => 8 * Math.sin(Math.PI / 8) * (outer ** 2 - inner ** 2);

/** The triangles under a node, in world space, as a mesh for each model. */
function meshesOf(node, above = Matrix3D.identity) {
  const matrix = (node.transform?.value ?? Matrix3D.identity).append(above);
  if (!node.geometry) {
    const children =
      node instanceof Model3DGroup
        ? [...node.children]
        : [node.visual3DModel ?? [], node.visual3DChildren ?? []].flat();
    return children.flatMap((child) => meshesOf(child, matrix));
  }
  const moved = trianglesOf(node.geometry).map((corners) =>
    corners.map((corner) => matrix.transform(corner.toPoint3D()).toVector3D()),
  );
  return [soup(matrix.determinant < 0 ? moved.map((corners) => corners.toReversed()) : moved)];
}

const areaOf = (mesh) =>
  trianglesOf(mesh).reduce(
    (sum, [a, b, c]) => sum + Vector3D.crossProduct(b.subtract(a), c.subtract(a)).length / 2,
    0,
  );

/** Cuts meshes or models by planes, each a position and a normal. */
function section(parts, planes, operation = 'Intersect') {
  const group = new CuttingPlaneGroup({ isCapped: true, isHatched: false, operation });
  group.children.add(
    new ModelVisual3D(new Model3DGroup(parts.map((part) => (part.geometry ? part : modelOf(part))))),
  );
  for (const [position, normal] of planes) group.cuttingPlanes.add(new Plane3D(position, normal));
  const caps = group.visual3DChildren.slice(1).flatMap((visual) => meshesOf(visual));
  return { mesh: joined(...meshesOf(group)), capAreas: caps.map(areaOf) };
}

const ACROSS = [
  [0.25, 0, 0],
  [-1, 0, 0],
];
const ALONG = [
  [0, 0, 0],
  [0, 1, 0],
];
const near = (...values) => values.map((value) => expect.closeTo(value, 9));

describe('a capped section', () => {
  test.each([
    ['across', ACROSS, 1.25 / 2, ringArea(1, 0.6)],
    ['along, through its vertices', ALONG, 0.5, 1.6],
  ])('of a pipe cut %s is closed, and has the right volume', (_, plane, share, capArea) => {
    const { mesh, capAreas } = section([pipe(1, 0.6)], [plane]);
    expect(volumeOf(mesh)).toBeCloseTo(share * 2 * ringArea(1, 0.6), 9);
    expect(openEdges(mesh)).toEqual([]);
    expect(capAreas).toEqual(near(capArea));
  });

  test('gives each of three parts that fit exactly its own cap, in one mesh or in three', () => {
    const parts = [pipe(3, 2), pipe(2, 1), pipe(1, 0)];
    for (const given of [parts, [joined(...parts)], [parts[0], parts[1], flip(parts[2])]])
      expect(section(given, [ACROSS]).capAreas).toEqual(near(ringArea(3, 2), ringArea(2, 1), ringArea(1, 0)));
  });

  test('leaves a cavity empty and caps what is in the cavity, even if the whole is inside out', () => {
    const shells = [box([0, 0, 0], 4), flip(box([0, 0, 0], 3)), box([0, 0, 0], 1)];
    for (const given of [shells, [joined(...shells)], [flip(joined(...shells))]]) {
      expect(section(given, [ACROSS]).capAreas).toEqual(near(7, 1));
      expect(
        Math.abs(
          volumeOf(
            section(given, [
              [
                [0, 0, 0],
                [1, 0, 0],
              ],
              ALONG,
            ]).mesh,
          ),
        ),
      ).toBeCloseTo((64 - 27 + 1) / 4, 9);
    }
  });

  test('caps both of two parts that overlap, and a part that is embedded in another', () => {
    const mesh = joined(box([0, 0, 0], 4), box([0, 2, 0], 2), box([0, -1, 0], 1));
    expect(section([mesh], [ACROSS]).capAreas).toEqual(near(16, 4, 1));
  });

  test('along a face keeps the part on one side and nothing of the part on the other', () => {
    const parts = [box([0, 1, 0], 2), box([0, -0.5, 0], 1)];
    for (const [operation, volume, area] of [
      ['Intersect', 8, 24],
      ['Subtract', 1, 6],
    ]) {
      const { mesh } = section(parts, [ALONG], operation);
      expect([volumeOf(mesh), areaOf(mesh)]).toEqual(near(volume, area));
    }
  });

  test('joins the meshes into which one solid is split, and their mirror images', () => {
    const triangles = trianglesOf(pipe(1, 0.6));
    const walls = [0, 1, 2, 3].map((wall) => soup(triangles.slice(32 * wall, 32 * wall + 32)));
    const half = soup(triangles.filter((corners) => corners.every(({ y }) => y > -1e-9)));
    for (const given of [walls, [modelOf(half), modelOf(half, Matrix3D.identity.scale([1, -1, 1]))]])
      expect(section(given, [ACROSS]).capAreas).toEqual(near(ringArea(1, 0.6)));
  });

  test('caps a solid with wrongly wound triangles, and a solid that lacks a triangle', () => {
    const mixed = trianglesOf(pipe(1, 0.6)).map((corners, i) => (i % 3 ? corners : corners.toReversed()));
    expect(section([soup(mixed)], [ACROSS]).capAreas).toEqual(near(ringArea(1, 0.6)));
    const holed = trianglesOf(built((builder) => builder.addSphere([0, 0, 0], 1, 32, 16)));
    const whole = section([soup(holed)], [ACROSS]).capAreas;
    holed.splice(
      holed.findIndex((corners) => new Set(corners.map(({ x }) => x > 0.25)).size > 1),
      1,
    );
    expect(section([soup(holed)], [ACROSS]).capAreas).toEqual(near(...whole));
  });

  test('does not cap a tube without ends, a cup or a two-sided sheet', () => {
    const tube = pipe(1, 0, [
      [-50, 1],
      [50, 1],
    ]);
    for (const open of [
      tube,
      pipe(1, 0, [
        [-1, 0],
        [-1, 1],
        [1, 1],
      ]),
      joined(tube, flip(tube)),
    ]) {
      const { mesh, capAreas } = section([open], [ACROSS]);
      expect(capAreas).toEqual([]);
      expect(mesh.bounds.x + mesh.bounds.sizeX).toBeCloseTo(0.25, 9);
    }
  });

  test('and what it removes add up to the whole, for any planes and transforms', () => {
    const number = (most) => fc.integer({ min: -4 * most, max: 4 * most }).map((quarters) => quarters / 4);
    const direction = fc.tuple(number(1), number(1), number(1)).filter((parts) => parts.some(Boolean));
    const planes = fc.array(fc.tuple(fc.tuple(number(1), number(1), number(1)), direction), {
      minLength: 1,
      maxLength: 3,
    });
    const shapes = [
      pipe(1, 0.5),
      unshare(box([0, 0, 0], 2)),
      joined(box([0, 0, 0], 2), flip(box([0, 0, 0], 1))),
      built((builder) => builder.addTorus(1, 0.5, 12, 8)),
    ];
    const matrix = fc
      .tuple(direction, fc.constantFrom(0, 90, 37), fc.constantFrom(1, -1, 2))
      .map(([axis, angle, scale]) =>
        Matrix3D.identity.scale([scale, 1, 1]).rotate(new Quaternion(new Vector3D(...axis), angle)),
      );
    fc.assert(
      fc.property(fc.constantFrom(0, 1, 2, 3), matrix, planes, (shape, placement, cuts) => {
        const [inside, outside] = ['Intersect', 'Subtract'].map(
          (operation) => section([modelOf(shapes[shape], placement)], cuts, operation).mesh,
        );
        expect(volumeOf(inside) + volumeOf(outside)).toBeCloseTo(
          volumeOf(shapes[shape]) * Math.abs(placement.determinant),
          5,
        );
        // Only a closed surface has the same volume wherever it is.
        for (const mesh of [inside, outside])
          expect(volumeOf(meshesOf(modelOf(mesh, Matrix3D.identity.translate([3, 5, 7])))[0])).toBeCloseTo(
            volumeOf(mesh),
            5,
          );
      }),
      { seed: 18, numRuns: 50 },
    );
  });
});

describe('the option cut', () => {
  const folder = mkdtempSync(join(tmpdir(), 'viewport3d-cut-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const converted = async (source, name, cut) => {
    await saveModel(source, join(folder, name), { cut });
    return load(join(folder, name));
  };
  const tall = modelOf(built((builder) => builder.addBox([1, 2, 4], 2, 4, 8)));
  const size = '120x90';

  test.each([
    ['x=0.5', [0, 0, 0, 0.5, 4, 8]],
    ['X > 0.5', [0.5, 0, 0, 1.5, 4, 8]],
    ['z=25%', [0, 0, 0, 2, 4, 2]],
    ['y=1', [0, 1, 0, 2, 3, 8]],
    ['x=0', [0, 0, 0, 2, 4, 8]],
    [
      ['z=6', 'z=2'],
      [0, 0, 2, 2, 4, 4],
    ],
    [
      ['z=2', 'z=6'],
      [0, 0, 2, 2, 4, 4],
    ],
    ['x<1, y<=1', [0, 0, 0, 1, 1, 8]],
  ])(
    '%s is in the axes of a file with Z up, and removes the side nearer to the camera',
    async (cut, bounds) => {
      const [mesh] = meshesOf((await converted(await converted(tall, 'tall.stl'), 'cut.stl', cut)).root);
      expect(mesh.bounds.toArray()).toEqual(bounds);
      expect(volumeOf(mesh)).toBeCloseTo(bounds[3] * bounds[4] * bounds[5], 6);
      expect(openEdges(mesh)).toEqual([]);
    },
  );

  test.each(['glb', 'obj', '3mf', 'xaml'])('writes only what is left to %s', async (format) => {
    const { root } = await converted(modelOf(pipe(1, 0.6)), `pipe.${format}`, 'x=0');
    const nodes = format === 'xaml' ? [...root.children] : [root];
    expect(volumeOf(joined(...nodes.flatMap((node) => meshesOf(node))))).toBeCloseTo(ringArea(1, 0.6), 5);
  });

  test.each(['x=50%', 'x>1', 'y=2', 'y>2', 'z=4', 'z>4'])(
    '%s shows its cap in the middle of the default view',
    async (cut) => {
      const cube = modelOf(box([1, 2, 4], 2));
      const { data } = await render(cube, { cut, size });
      const [red, , blue] = data.subarray(4 * (45 * 120 + 60));
      expect(red).toBeGreaterThan(blue + 20);
    },
  );

  test('is followed by probe', async () => {
    const result = await probe(tall, [60, 45], { cut: 'x=0.5', view: 'right', size });
    expect(result.hits[0].point[0]).toBe(0.5);
  });

  test('keeps a brush where it was on the uncut surface', async () => {
    const sheet = new GeometryModel3D({
      geometry: new MeshGeometry3D({
        positions: '0,0,0 4,0,0 4,1,0 0,1,0',
        textureCoordinates: '0,0 1,0 1,1 0,1',
        triangleIndices: '0 1 2 0 2 3',
      }),
      material: new DiffuseMaterial(new LinearGradientBrush('Red', 'Blue', 0)),
    });
    const { data } = await render(sheet, { cut: 'x<0.5', view: 'front', size });
    expect(data[4 * (45 * 120 + 60)]).toBeGreaterThan(8 * data[4 * (45 * 120 + 60) + 2]);
  });

  test('names the extent when a plane misses, and refuses what is not a plane', async () => {
    const extent = 'the model spans x from 0 to 2, y from 0 to 4 and z from 0 to 8';
    await expect(render(tall, { cut: 'x=5' })).rejects.toThrow(`the cut x=5 misses the model: ${extent}`);
    await expect(render(tall, { cut: 'x<1,x>1.5' })).rejects.toThrow('the cut x>1.5 leaves nothing');
    for (const cut of ['x=0,5', 'w=1', 'x', '', 0.5])
      await expect(render(tall, { cut })).rejects.toThrow('such as x=0.5');
  });

  test('does not warn of a flat label', async () => {
    const scene = await parse(`<ModelVisual3D xmlns:v="urn:viewport3d">
      <v:CubeVisual3D /><v:TextVisual3D Text="Cube" Height="0.4" Position="0,0,1" />
    </ModelVisual3D>`);
    await render(scene, { cut: 'x=0', size });
    expect(scene.warnings).toEqual([]);
  });

  test('warns of an open surface', async () => {
    const scene = await converted(
      modelOf(
        pipe(1, 0, [
          [-1, 1],
          [1, 1],
        ]),
      ),
      'tube.stl',
    );
    await render(scene, { cut: 'x=0', size });
    expect(scene.warnings.map(({ reason }) => reason)).toEqual([expect.stringContaining('surface is open')]);
  });
});

test('a section follows an animated model through a film', async () => {
  const scene = await parse(`<ModelVisual3D ${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf">
    <h:SphereVisual3D x:Name="ball" Radius="1" /><h:CubeVisual3D Center="-3,0,0" SideLength="3" /></ModelVisual3D>`);
  const move = new TranslateTransform3D();
  scene.findName('ball').transform = move;
  move.beginAnimation(
    TranslateTransform3D.offsetXProperty,
    new DoubleAnimation({ from: 0, to: -1.5, duration: '0:0:1' }),
  );
  const capPixels = [];
  for await (const { data } of renderFrames(scene, {
    cut: 'x<0',
    view: 'right',
    size: '90x90',
    duration: 1.5,
    fps: 2,
  }))
    capPixels.push(data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 20).length);
  // At x = -0.75 the cap has 1 - 0.75² of its first area, and at -1.5 the plane is past the ball.
  expect(capPixels[1] / capPixels[0]).toBeCloseTo(0.44, 1);
  expect(capPixels[2]).toBe(0);
});
