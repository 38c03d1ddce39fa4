// Pictures whose values follow from WPF's formulas by arithmetic.
import { expect, test } from 'vitest';
import {
  DiffuseMaterial,
  DirectionalLight,
  EmissiveMaterial,
  GeometryModel3D,
  MaterialGroup,
  MeshBuilder,
  MeshGeometry3D,
  Model3DGroup,
  OrthographicCamera,
  PerspectiveCamera,
  ScaleTransform3D,
  TranslateTransform3D,
  weld,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { pixelAt, square, viewportOf, whiteLight } from '../support/scenes.js';

const SMALL = { width: 64, height: 64 };
const slantedLight = () => new DirectionalLight('White', [2, -4, -1]);
const blue = (mesh) => new GeometryModel3D(mesh, new DiffuseMaterial('Blue'));
const middleOf = async (viewport) => pixelAt(await render(viewport, SMALL));

test('a blue face with the normal 0,0,1 reads 56', async () => {
  expect(await middleOf(viewportOf([slantedLight(), square('Blue')]))).toEqual([0, 0, 56, 255]);
});

test.each([
  ['-1,1,2', 182, '0 1 2  0 2 3  0 4 1  0 3 5'],
  ['-1,2,1', 250, '0 1 3  0 4 1  0 3 6  0 6 5'],
])('a corner whose triangles sum to %s reads %i', async (_, level, triangleIndices) => {
  // The top left front corner of a box, seen from so near that the picture is all corner.
  const positions = '0,0,0  0,-1,0  1,-1,0  1,0,0  0,0,-1  0,0,-1  1,0,-1';
  const camera = new OrthographicCamera({ position: [1e-3, -1e-3, 5], width: 1e-3 });
  const viewport = viewportOf(
    [slantedLight(), blue(new MeshGeometry3D({ positions, triangleIndices }))],
    camera,
  );
  expect(Math.abs((await middleOf(viewport))[2] - level)).toBeLessThanOrEqual(1);
});

test('a dodecahedron is flat with separate vertices, and round with shared ones or radial normals', async () => {
  // Each face is a fan of five triangles about its centre.
  const corners = [
    ...new MeshBuilder().addPolyhedron({ kind: 'dodecahedron', radius: 1.8 }).toMesh().positions,
  ];
  const separate = new MeshGeometry3D();
  for (let face = 0; face < 12; face++) {
    const ring = corners.slice(5 * face, 5 * face + 5);
    separate.positions.add(
      ['x', 'y', 'z'].map((axis) => ring.reduce((sum, point) => sum + point[axis] / 5, 0)),
      ...ring,
    );
    for (let i = 0; i < 5; i++)
      separate.triangleIndices.add(6 * face, 6 * face + 1 + i, 6 * face + 1 + ((i + 1) % 5));
  }
  const shared = weld(separate);
  const radial = separate.clone();
  radial.normals = radial.positions.numbers;
  expect([separate.positions.count, shared.positions.count]).toEqual([72, 32]);

  const light = () => new DirectionalLight('White', [1, -1, -3]);
  const [flat, round, alsoRound] = await Promise.all(
    [separate, shared, radial].map(
      async (mesh) => (await render(viewportOf([light(), blue(mesh)]), { ...SMALL, aliased: true })).data,
    ),
  );
  const shades = (data) => new Set(new Uint32Array(data.buffer)).size;
  expect(shades(flat)).toBeLessThanOrEqual(1 + 6);
  expect(shades(round)).toBeGreaterThan(100);
  expect(Math.max(...round.map((byte, i) => Math.abs(byte - alsoRound[i])))).toBeLessThanOrEqual(1);
});

test('a transparent black diffuse layer makes an emissive one hide what is behind it', async () => {
  const glow = new EmissiveMaterial('Red');
  const depthFirst = new MaterialGroup([new DiffuseMaterial('#00000000'), glow]);
  const draw = async (material) => {
    const viewport = viewportOf([whiteLight(), square(material, 1), square('Lime')]);
    return pixelAt(await render(viewport, { ...SMALL, background: 'Black' }));
  };
  expect(await draw(glow)).toEqual([0, 255, 0, 255]);
  expect(await draw(depthFirst)).toEqual([255, 0, 0, 255]);
});

test('every kind of change reaches the next picture, which equals that of a fresh copy', async () => {
  const [model, light, move] = [square('Red'), new DirectionalLight(), new TranslateTransform3D()];
  const group = new Model3DGroup({ children: [model, light], transform: move });
  const viewport = viewportOf([group], new PerspectiveCamera({ position: [0, 0, 8] }));
  const changes = [
    () => (move.offsetX = 1),
    () => (move.offsetX = 0.8),
    () => (move.offsetX = 0.6),
    () => (move.offsetX = 0.4),
    () => (move.offsetY = 0.3),
    () => (move.offsetX = 1),
    () => (model.material.brush.color = 'Gold'),
    () => (model.material.brush.opacity = 0.5),
    () => (light.direction = [1, 0, -1]),
    () => (viewport.camera.position = [0, 1, 7]),
    () => (viewport.camera.fieldOfView = 60),
    () => model.geometry.positions.set(0, [-2, -2, 0]),
    () => (model.transform = new ScaleTransform3D(-1, 1, 1)),
    () => (model.transform.scaleX = 0.5),
    () => (viewport.camera.farPlaneDistance = 1),
    () => (viewport.camera.farPlaneDistance = 100),
    () => group.children.add(square('Blue', 1)),
    () => (group.transform = null),
    () => (model.material.brush = null),
  ];
  let previous = await render(viewport, SMALL);
  for (const change of changes) {
    change();
    const next = await render(viewport, SMALL);
    expect(Buffer.compare(next.data, previous.data), String(change)).not.toBe(0);
    expect(Buffer.compare(next.data, (await render(viewport.clone(), SMALL)).data), String(change)).toBe(0);
    previous = next;
  }
});

test('a small sphere on an 80,000-unit slab has no holes with a near plane of 0.1', async () => {
  const ball = new MeshBuilder().addSphere({ center: [0, 1500, 0], radius: 1500 }).toMesh();
  const slab = new MeshBuilder().addBox({ center: [0, -50, 0], size: [80_000, 100, 80_000] }).toMesh();
  const camera = new PerspectiveCamera({
    position: [0, 4000, 12_000],
    lookDirection: [0, -2500, -12_000],
    nearPlaneDistance: 0.1,
  });
  const alone = await render(viewportOf([whiteLight(), blue(ball)], camera), {
    size: '200x200',
    aliased: true,
  });
  const slabLast = viewportOf(
    [whiteLight(), blue(ball), new GeometryModel3D(slab, new DiffuseMaterial('Red'))],
    camera.clone(),
  );
  const together = await render(slabLast, { size: '200x200', aliased: true });
  const ballPixels = ({ data }) => data.filter((red, i) => i % 4 === 0 && red === 0).length;
  expect(ballPixels(alone)).toBeGreaterThan(2000);
  expect(ballPixels(together)).toBe(ballPixels(alone));
});

test('groups that double at every level are refused before they are walked', async () => {
  let model = square('Red');
  for (let level = 0; level < 60; level++) model = new Model3DGroup([model, model]);
  await expect(render(viewportOf([model]), SMALL)).rejects.toThrow('limit of 5,000,000 models');
});
