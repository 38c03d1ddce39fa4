// What WPF's previews of 2004 to 2006 called their types.
import type { ValueType } from '../../properties/index.js';
import {
  AxisAngleRotation3D,
  DiffuseMaterial,
  GeometryModel3D,
  MeshGeometry3D,
  Model3D,
  Model3DCollection,
  Model3DGroup,
  Rotation3D,
  Transform3D,
  Transform3DCollection,
  Transform3DGroup,
} from '../../scene/index.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import type { ObjectNode } from '../syntax/nodes.js';
import type { XamlType } from './xaml-type.js';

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
