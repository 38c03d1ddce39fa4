import { Brush } from '../../paint/brushes/brush.js';
import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { Color } from '../../math/index.js';
import { Layer } from '../../properties/cell.js';
import { List } from '../../properties/collection.js';
import { DependencyObject, Property, type ValueType } from '../../properties/index.js';
import { isExpression } from '../../properties/markup.js';
import {
  Camera,
  Geometry3D,
  Material,
  Model3D,
  Rotation3D,
  Transform3D,
  Visual3D,
} from '../../scene/index.js';
import { isSubclass, nameOf, typeOf } from '../types/xaml-type.js';
import type { Member } from './find-member.js';
import { Place } from './place.js';
import { located, type Scope } from './reading.js';

/** One member of one object. */
export interface Target {
  readonly object: object;
  readonly member: Member;
  readonly layer: Layer;
  readonly scope: Scope;
}

/** Sets a value that was written at `offset`, unless it has been left out. */
export function assign({ object, member, layer, scope }: Target, value: unknown, offset: number): void {
  const owner = object as DependencyObject;
  // A collection is never null here; it stays empty.
  if (value === undefined || (value === null && isSubclass(member.type, List))) return;
  try {
    if (value instanceof Color && member.type.typeName === Brush.typeName)
      throw new InputError('a Color is not a Brush', {
        wayOut: 'Use a SolidColorBrush that has this Color.',
      });
    if (!(member instanceof Property)) member.set(object, member.type.from(value as never));
    else if (isExpression(value) && !member.options.keepsExpressions) {
      const place = new Place(scope, offset);
      scope.unit.afterwards(() => place.run(() => value.attachTo(owner, member, layer)));
    } else if (layer === Layer.local) owner.setValue(member, value);
    else owner.cell(member).set(layer, member.convert(value));
  } catch (error) {
    refuse(error, value, member.type, offset, scope);
  }
}

export function accepts(type: ValueType, value: unknown): boolean {
  try {
    type.from(value as never);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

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

/** Throws for a value that its place would not take, unless one of the two only stands in for something else. */
export function refuse(
  error: unknown,
  value: unknown,
  wanted: ValueType,
  offset: number,
  scope: Scope,
): void {
  const place = new Place(scope, scope.document.source.skipSpace(offset));
  if (!(error instanceof InputError) || accepts(wanted, value)) throw located(error, scope, place.offset);
  const holder = typeOf(scope.object ?? {});
  if (holder.standsIn === 'unknown')
    place.warn({ reason: `${quote(value)} in ${withArticle(nameOf(holder))} is left out` });
  if (holder.standsIn ?? (value instanceof Object && typeOf(value).standsIn)) return;
  if (error.wayOut && !(value instanceof DependencyObject)) throw error.at(place.location);
  if (typeof value === 'string' && value.trim() === '') {
    throw new InputError(`${withArticle(nameOf(holder))} takes no text, and XML counts this space as text`, {
      location: place.location,
      wayOut: 'Replace no-break spaces (U+00A0), as copied from a web page, with plain ones.',
    });
  }
  const home = HOMES.find(([kind]) => value instanceof kind)?.[1];
  const what = typeof value === 'string' ? `the text ${quote(value)}` : quote(value);
  throw new InputError(
    `${withArticle(nameOf(holder))} takes ${withArticle(wanted.typeName)} here, not ${what}`,
    {
      location: place.location,
      wayOut: home ? `Put it in ${home}.` : 'Move it or remove it.',
    },
  );
}
