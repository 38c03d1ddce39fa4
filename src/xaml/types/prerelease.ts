// The types and members that WPF's previews of 2004 to 2006 had, and its release did not.
import { Point3D, Quaternion, Vector3D } from '../../math/index.js';
import { anything, double, type ValueType } from '../../properties/index.js';
import {
  AxisAngleRotation3D,
  DiffuseMaterial,
  GeometryModel3D,
  MeshGeometry3D,
  Model3D,
  Model3DCollection,
  Model3DGroup,
  ModelVisual3D,
  ProjectionCamera,
  QuaternionRotation3D,
  RotateTransform3D,
  Rotation3D,
  ScaleTransform3D,
  Transform3D,
  Transform3DCollection,
  Transform3DGroup,
  TranslateTransform3D,
} from '../../scene/index.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import type { Field } from '../builder/find-member.js';
import type { ObjectNode } from '../syntax/nodes.js';
import { isSubclass, type XamlType } from './xaml-type.js';

/** Today's class for each old name. */
export const PRERELEASE_TYPES: ReadonlyMap<string, XamlType> = new Map<string, XamlType>([
  ['ViewPort3D', Viewport3D],
  ['MeshPrimitive3D', GeometryModel3D],
  ['Mesh3D', MeshGeometry3D],
  ['BrushMaterial', DiffuseMaterial],
]);

/** The previews let a Rotation3D be written with its axis and angle, and a collection stand for its group. */
export function modernType(type: XamlType, { members }: ObjectNode, wanted: ValueType): XamlType {
  if (type === Rotation3D && members.some(({ form }) => form === 'attribute')) return AxisAngleRotation3D;
  if (type === Transform3DCollection && wanted.typeName === Transform3D.typeName) return Transform3DGroup;
  return type === Model3DCollection && wanted.typeName === Model3D.typeName ? Model3DGroup : type;
}

function field<Owner, Value>(
  owner: { readonly prototype: Owner },
  name: string,
  type: ValueType<Value>,
  set: (object: Owner, value: Value) => unknown,
): Field & { readonly owner: unknown } {
  return { owner, name, type, isLate: true, set: (object, value) => set(object as Owner, value as Value) };
}

function axisAndAngle(transform: RotateTransform3D): AxisAngleRotation3D {
  const { rotation } = transform;
  if (rotation instanceof AxisAngleRotation3D && !rotation.isFrozen) return rotation;
  return (transform.rotation = new AxisAngleRotation3D());
}

function setCenter(transform: RotateTransform3D | ScaleTransform3D, { x, y, z }: Point3D): void {
  Object.assign(transform, { centerX: x, centerY: y, centerZ: z });
}

/** A single group becomes the content unwrapped, so that a property path finds it where it was written. */
function setModels(viewport: Viewport3D, models: Model3DCollection): void {
  const items: Model3D[] = [...models];
  models.clear();
  const isGroup = items.length === 1 && items[0] instanceof Model3DGroup;
  const visual = new ModelVisual3D(isGroup ? items[0] : new Model3DGroup(items));
  visual.location = viewport.location;
  viewport.children.add(visual);
}

const FIELDS = [
  field(
    ProjectionCamera,
    'LookAtPoint',
    Point3D,
    (camera, at) => (camera.lookDirection = at.subtract(camera.position)),
  ),
  field(ProjectionCamera, 'Up', Vector3D, (camera, up) => (camera.upDirection = up)),
  field(Viewport3D, 'Models', Model3DCollection, setModels),
  field(GeometryModel3D, 'Mesh', anything, (model, mesh) => Object.assign(model, { geometry: mesh })),
  field(TranslateTransform3D, 'Offset', Vector3D, (move, { x, y, z }) =>
    Object.assign(move, { offsetX: x, offsetY: y, offsetZ: z }),
  ),
  field(ScaleTransform3D, 'ScaleVector', Vector3D, (scale, { x, y, z }) =>
    Object.assign(scale, { scaleX: x, scaleY: y, scaleZ: z }),
  ),
  field(ScaleTransform3D, 'ScaleCenter', Point3D, setCenter),
  field(RotateTransform3D, 'Center', Point3D, setCenter),
  field(RotateTransform3D, 'Axis', Vector3D, (transform, axis) => (axisAndAngle(transform).axis = axis)),
  field(RotateTransform3D, 'Angle', double, (transform, angle) => (axisAndAngle(transform).angle = angle)),
  field(
    RotateTransform3D,
    'QuaternionRotation',
    Quaternion,
    (transform, quaternion) => (transform.rotation = new QuaternionRotation3D({ quaternion })),
  ),
];

/** The old member of that name, if the type had one. */
export function prereleaseField(type: XamlType, name: string, ignoresCase: boolean): Field | undefined {
  const matches = (known: string): boolean =>
    ignoresCase ? known.toLowerCase() === name.toLowerCase() : known === name;
  return FIELDS.find((known) => matches(known.name) && isSubclass(type, known.owner));
}
