import { expect, test } from 'vitest';
import {
  AxisAngleRotation3D,
  Color,
  DiffuseMaterial,
  GeometryModel3D,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  PerspectiveCamera,
  Point3D,
  RotateTransform3D,
  ScaleTransform3D,
  SpotLight,
  Transform3DGroup,
  TranslateTransform3D,
  Vector3D,
} from 'viewport3d';
import { expectNear } from '../support/numbers.js';

const triangle = () => new MeshGeometry3D({ positions: '0,0,0 1,0,0 0,2,0' });

test("properties start at WPF's defaults, and take tuples and XAML text", () => {
  const camera = new PerspectiveCamera({ position: [0, 0, 5] });
  camera.upDirection = '1,0,0';
  expect([camera.position, camera.upDirection]).toStrictEqual([new Point3D(0, 0, 5), new Vector3D(1, 0, 0)]);
  expect([camera.fieldOfView, camera.nearPlaneDistance, new SpotLight().innerConeAngle]).toEqual([
    45, 0.125, 180,
  ]);
});

test("constructors take WPF's arguments in order", () => {
  const model = new GeometryModel3D(triangle(), new DiffuseMaterial('Red'));
  expect(model.material.brush.color).toEqual(Color.fromRgb(255, 0, 0));
  expectNear(
    new ScaleTransform3D(new Vector3D(2, 2, 2), new Point3D(1, 0, 0)).transform([2, 0, 0]),
    [3, 0, 0],
  );
});

test('a wrong name or value is refused, and the old value stays', () => {
  expect(() => new PerspectiveCamera({ feildOfView: 30 })).toThrow('Did you mean fieldOfView?');
  const model = new GeometryModel3D(triangle());
  expect(() => (model.geometry = new DiffuseMaterial())).toThrow('a DiffuseMaterial is not a Geometry3D');
  expect(model.geometry.positions.count).toBe(3);
});

test('a change reaches every holder of a shared object, and none that let it go', () => {
  const mesh = triangle();
  const groups = [0, 1, 2].map(() => new Model3DGroup([new GeometryModel3D(mesh)]));
  expect(groups.map(({ bounds }) => bounds.sizeZ)).toEqual([0, 0, 0]);
  groups[0].children.get(0).geometry = triangle();
  mesh.positions.add(new Point3D(0, 0, 7));
  expect(groups.map(({ bounds }) => bounds.sizeZ)).toEqual([0, 7, 7]);
  mesh.positions.edit((numbers) => (numbers[11] = 3));
  expect(groups.map(({ bounds }) => bounds.sizeZ)).toEqual([0, 3, 3]);
});

test('bounds follow a rotation deep in a transform group', () => {
  const spin = new AxisAngleRotation3D([0, 0, 1], 0);
  const transform = new Transform3DGroup([
    new Transform3DGroup([new RotateTransform3D(spin)]),
    new TranslateTransform3D(10, 0, 0),
  ]);
  const visual = new ModelVisual3D({
    children: [new ModelVisual3D({ content: new GeometryModel3D(triangle()), transform })],
  });
  expectNear(visual.descendantBounds, [10, 0, 0, 1, 2, 0]);
  spin.angle = 90;
  expectNear(visual.descendantBounds, [8, 0, 0, 2, 1, 0]);
});

test('transform groups that double at every level take no time', () => {
  let transform = new TranslateTransform3D(1, 0, 0);
  for (let level = 0; level < 50; level++) transform = new Transform3DGroup([transform, transform]);
  expect(transform.value.offsetX).toBe(2 ** 50);
});

test('number collections insert, set and remove in place', () => {
  const { positions } = triangle();
  positions.insert(1, [5, 5, 5]);
  positions.set(0, '9,9,9');
  positions.removeAt(2);
  expect(String(positions)).toBe('9,9,9 5,5,5 0,2,0');
  expect(() => positions.get(3)).toThrow('none at index 3');
});

test('a visual has one parent at a time, and nothing contains itself', () => {
  const child = new ModelVisual3D();
  const [first, second] = [new ModelVisual3D({ children: [child] }), new ModelVisual3D()];
  expect(() => second.children.add(child)).toThrow('already has a parent');
  first.children.remove(child);
  second.children.add(child);
  expect(child.parent).toBe(second);
  expect(() => child.children.add(second)).toThrow('cannot contain itself');
});

test('a frozen model refuses changes at any depth, and its clone takes them', () => {
  const model = new GeometryModel3D(triangle()).freeze();
  expect(() => model.geometry.positions.clear()).toThrow('frozen');
  const copy = model.clone();
  copy.geometry.positions.clear();
  expect([copy.bounds.isEmpty, model.bounds.isEmpty]).toEqual([true, false]);
});
