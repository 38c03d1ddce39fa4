import { withArticle } from '../../diagnostics/input-error.js';
import { anything, type ValueType } from '../../properties/index.js';
import { Camera, Model3D, Model3DGroup, ModelVisual3D, Visual3D } from '../../scene/index.js';
import { Grid, UIElement, Viewport3D } from '../../ui/core/index.js';
import { Placeholder } from '../../ui/core/placeholder.js';
import { isText, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { showsInPicture } from '../types/wpf-catalog.js';
import { isSubclass, LeftOut, nameOf, type XamlType } from '../types/xaml-type.js';
import type { NodeContext } from './node-context.js';
import type { Scope } from './builder.js';

/** Each plain container, with the kind of child that calls for it. */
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
  { builder, document }: Scope,
): XamlType | undefined {
  const children = node.members
    .flatMap(({ form, values }) => (form === 'attribute' ? [] : values))
    .flatMap((child) => (isText(child) ? [] : [builder.types.find(child.type, document.ignoresCase)]));
  const has = (kind: XamlType): boolean => children.some((child) => child && isSubclass(child, kind));
  const takesAnything = wanted.typeName === anything.typeName;
  const fits = (type: XamlType): boolean =>
    takesAnything || ('instancesOf' in wanted && isSubclass(type, wanted.instancesOf));
  // Where any value is allowed, an empty unknown element is probably a converter or a view model, not a control.
  const keepsPlace = !takesAnything || node === document.root || (!node.key && children.length > 0);
  const container =
    has(Camera) && fits(Viewport3D)
      ? Viewport3D
      : (CONTAINERS.find(([type, kind]) => fits(type) && has(kind)) ??
          CONTAINERS.find(([type]) => keepsPlace && fits(type)))?.[0];
  return container && builder.unknownType(node.type, container);
}

/**
 * Skips values that are not used. A value with a name in it is still built, since a storyboard or binding may
 * refer to the name.
 */
export function skipValues(nodes: readonly ValueNode[], scope: Scope): void {
  for (const node of nodes) {
    if (!isText(node) && (scope.isHidden === true || hasName(node)))
      scope.builder.buildValue(node, anything, { ...scope, isHidden: true });
  }
}

function hasName(node: ValueNode): boolean {
  return (
    !isText(node) && (node.name !== undefined || node.members.some(({ values }) => values.some(hasName)))
  );
}

/**
 * Warns that a WPF type is not implemented. Returns whether to build its stand-in, which keeps an element's
 * place in the layout.
 */
export function isWorthBuilding(type: XamlType, context: NodeContext): boolean {
  const base = Object.getPrototypeOf(type) as XamlType;
  const outcome = base === LeftOut ? 'left out' : `treated as ${withArticle(nameOf(base))}`;
  // A placeholder gives its own warning.
  if (base !== Placeholder && showsInPicture(nameOf(type)))
    context.warn({ reason: `${nameOf(type)} is not implemented, so it is ${outcome}` });
  return base !== LeftOut;
}
