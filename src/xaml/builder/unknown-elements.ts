import { withArticle } from '../../diagnostics/input-error.js';
import { anything, type ValueType } from '../../properties/index.js';
import { Camera, Model3D, Model3DGroup, ModelVisual3D, Visual3D } from '../../scene/index.js';
import { Control, Grid, UIElement, Viewport3D } from '../../ui/core/index.js';
import { Placeholder } from '../../ui/core/placeholder.js';
import type { TypeName } from '../syntax/namespaces.js';
import { isText, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { showsInPicture } from '../types/wpf-catalog.js';
import { isSubclass, LeftOut, nameOf, type XamlType } from '../types/xaml-type.js';
import { buildValue } from './objects.js';
import type { Place } from './place.js';
import type { Reading, Scope } from './reading.js';

/** Plain containers, each with the children that suggest it. */
const CONTAINERS: readonly (readonly [XamlType, XamlType])[] = [
  [Grid, UIElement],
  [ModelVisual3D, Visual3D],
  [Viewport3D, Visual3D],
  [Model3DGroup, Model3D],
  [ModelVisual3D, Model3D],
];

/**
 * When reading leniently, an unknown element is left out, but not what is known inside it: a trackball's
 * viewport, or the children of an application's own visual. A plain container takes its place.
 */
export function standInFor(
  node: ObjectNode,
  wanted: ValueType,
  { reading, document }: Scope,
): XamlType | undefined {
  const children = node.members
    .flatMap(({ form, values }) => (form === 'attribute' ? [] : values))
    .flatMap((child) => (isText(child) ? [] : [reading.types.find(child.type, document.ignoresCase)]));
  const has = (kind: XamlType): boolean => children.some((child) => child && isSubclass(child, kind));
  const takesAnything = wanted.typeName === anything.typeName;
  const fits = (type: XamlType): boolean =>
    takesAnything || ('instancesOf' in wanted && isSubclass(type, wanted.instancesOf));
  // Where any value may stand, an element with nothing inside is likelier a converter or a view model.
  const keepsPlace = !takesAnything || node === document.root || (!node.key && children.length > 0);
  const container =
    has(Camera) && fits(Viewport3D)
      ? Viewport3D
      : (CONTAINERS.find(([type, kind]) => fits(type) && has(kind)) ??
          CONTAINERS.find(([type]) => keepsPlace && fits(type)))?.[0];
  return container && reading.unknownType(node.type, container);
}

/** For a type that is only named, as by a style for it. */
export function unknownControl(name: TypeName, reading: Reading): XamlType {
  return reading.unknownType(name, Control);
}

/** What is passed over may have names in it that storyboards and bindings use. It is then built, and kept nowhere. */
export function passOverValues(nodes: readonly ValueNode[], scope: Scope): void {
  for (const node of nodes) {
    if (!isText(node) && (scope.isUnseen === true || hasName(node)))
      buildValue(node, anything, { ...scope, isUnseen: true });
  }
}

function hasName(node: ValueNode): boolean {
  return (
    !isText(node) && (node.name !== undefined || node.members.some(({ values }) => values.some(hasName)))
  );
}

/** Warns of one of WPF's types that is not implemented. Elements are built all the same, for their place. */
export function isWorthBuilding(type: XamlType, place: Place): boolean {
  const base = Object.getPrototypeOf(type) as XamlType;
  const outcome = base === LeftOut ? 'left out' : `treated as ${withArticle(nameOf(base))}`;
  // A placeholder gives its own warning.
  if (base !== Placeholder && showsInPicture(nameOf(type)))
    place.warn({ reason: `${nameOf(type)} is not implemented, so it is ${outcome}` });
  return base !== LeftOut;
}
