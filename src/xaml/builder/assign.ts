import { Brush } from '../../paint/brushes/brush.js';
import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { Color } from '../../math/index.js';
import { ValueLayer } from '../../properties/cell.js';
import { List } from '../../properties/collection.js';
import { DependencyObject, Property, type ValueType } from '../../properties/index.js';
import { isExpression, type MarkupHooks } from '../../properties/markup.js';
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
import { NodeContext } from './node-context.js';
import { withLocation, type Scope } from './builder.js';

/** The member of an object that a value is about to be assigned to. */
export interface Target {
  readonly object: object;
  readonly member: Member;
  readonly layer: ValueLayer;
  readonly scope: Scope;
}

/**
 * Assigns a value that was written at `offset`. Undefined means that the value was left out, and assigns
 * nothing.
 */
export function assign({ object, member, layer, scope }: Target, value: unknown, offset: number): void {
  const owner = object as DependencyObject;
  if (value === undefined) (object as MarkupHooks).onValueLeftOut?.();
  // Assigning null to a collection leaves the collection empty.
  if (value === undefined || (value === null && isSubclass(member.type, List))) return;
  try {
    if (value instanceof Color && member.type.typeName === Brush.typeName)
      throw new InputError('a Color is not a Brush', {
        wayOut: 'Use a SolidColorBrush that has this Color.',
      });
    if (!(member instanceof Property)) member.set(object, member.type.from(value as never));
    else if (isExpression(value) && !member.options.keepsExpressions) {
      const context = new NodeContext(scope, offset);
      scope.nameScope.whenComplete(() => context.run(() => value.attachTo(owner, member, layer)));
    } else if (layer === ValueLayer.local) owner.setValue(member, value);
    else owner.cell(member).set(layer, member.convert(value));
  } catch (error) {
    refuse(error, value, member.type, offset, scope);
  }
}

/** Whether `value` can be converted to `type`. */
export function accepts(type: ValueType, value: unknown): boolean {
  try {
    type.from(value as never);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The element in which each kind of 3D object belongs, for the advice in a message. */
const PROPER_PARENTS = [
  [Model3D, '<ModelVisual3D><ModelVisual3D.Content>, or a <Model3DGroup>'],
  [Visual3D, 'a <Viewport3D> or a <ModelVisual3D>'],
  [Camera, '<Viewport3D.Camera>'],
  [Geometry3D, '<GeometryModel3D><GeometryModel3D.Geometry>'],
  [Material, '<GeometryModel3D.Material>'],
  [Brush, 'a Brush property, such as <DiffuseMaterial><DiffuseMaterial.Brush>'],
  [Rotation3D, '<RotateTransform3D><RotateTransform3D.Rotation>'],
  [Transform3D, 'a Transform property, such as <ModelVisual3D.Transform>'],
] as const;

/**
 * Explains why an assignment failed. Returns without throwing if the value or its parent is only a stand-in
 * for an unknown type, since the real type might have been accepted.
 */
export function refuse(
  error: unknown,
  value: unknown,
  wanted: ValueType,
  offset: number,
  scope: Scope,
): void {
  const context = new NodeContext(scope, scope.document.source.skipSpace(offset));
  if (!(error instanceof InputError) || accepts(wanted, value))
    throw withLocation(error, scope, context.offset);
  const holder = typeOf(scope.object ?? {});
  if (holder.standsIn === 'unknown')
    context.warn({ reason: `${quote(value)} in ${withArticle(nameOf(holder))} is left out` });
  if (holder.standsIn ?? (value instanceof Object && typeOf(value).standsIn)) return;
  if (error.wayOut && !(value instanceof DependencyObject)) throw error.at(context.location);
  if (typeof value === 'string' && value.trim() === '') {
    throw new InputError(`${withArticle(nameOf(holder))} takes no text, and XML counts this space as text`, {
      location: context.location,
      wayOut: 'Replace no-break spaces (U+00A0), as copied from a web page, with plain ones.',
    });
  }
  const home = PROPER_PARENTS.find(([kind]) => value instanceof kind)?.[1];
  const what = typeof value === 'string' ? `the text ${quote(value)}` : quote(value);
  throw new InputError(
    `${withArticle(nameOf(holder))} takes ${withArticle(wanted.typeName)} here, not ${what}`,
    {
      location: context.location,
      wayOut: home ? `Put it in ${home}.` : 'Move it or remove it.',
    },
  );
}
