import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import type { ValueType } from '../../properties/index.js';
import { Brush } from '../../brushes/index.js';
import {
  Camera,
  Geometry3D,
  Material,
  Model3D,
  Rotation3D,
  Transform3D,
  Visual3D,
} from '../../scene/index.js';
import { nameOf, type XamlType } from '../types/xaml-type.js';

/** Where each kind of 3D object belongs. */
const HOMES = [
  [Model3D, '<ModelVisual3D><ModelVisual3D.Content>, or a <Model3DGroup>'],
  [Visual3D, 'a <Viewport3D> or a <ModelVisual3D>'],
  [Camera, '<Viewport3D.Camera>'],
  [Geometry3D, '<GeometryModel3D><GeometryModel3D.Geometry>'],
  [Material, '<GeometryModel3D.Material>'],
  [Brush, 'a Brush property, such as <DiffuseMaterial><DiffuseMaterial.Brush>'],
  [Rotation3D, '<RotateTransform3D><RotateTransform3D.Rotation>'],
  [Transform3D, 'a Transform property, such as <ModelVisual3D.Transform>'],
] as const;

export function misplaced(value: unknown, wanted: ValueType, holder: XamlType): InputError {
  const home = HOMES.find(([kind]) => value instanceof kind)?.[1];
  const what = typeof value === 'string' ? `the text ${quote(value)}` : quote(value);
  return new InputError(
    `${withArticle(nameOf(holder))} takes ${withArticle(wanted.typeName)} here, not ${what}`,
    {
      wayOut: home ? `Put it in ${home}.` : 'Move it or remove it.',
    },
  );
}
