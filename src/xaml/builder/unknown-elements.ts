import type { DependencyObject, ValueType } from '../../properties/index.js';
import { Camera, Model3D, Model3DGroup, ModelVisual3D, Visual3D } from '../../scene/index.js';
import { Grid, UIElement, Viewport3D } from '../../ui/core/index.js';
import { isText, type ObjectNode } from '../syntax/nodes.js';
import { isSubclass, standIn, type XamlType } from '../types/xaml-type.js';
import { accepts } from './members.js';
import type { Scope } from './reading.js';

/** Plain containers, each with the children that suggest it. */
const CONTAINERS: readonly (readonly [new () => DependencyObject, XamlType])[] = [
  [Viewport3D, Camera],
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
  const fitting = CONTAINERS.filter(([Container]) => accepts(wanted, new Container()));
  const suggested = fitting.find(([, kind]) => children.some((child) => child && isSubclass(child, kind)));
  const isWanted = children.includes(undefined) || node === document.root || wanted.typeName !== 'Object';
  const fallback = isWanted && !node.key ? fitting.find(([, kind]) => kind !== Camera) : undefined;
  const container = (suggested ?? fallback)?.[0];
  return container && standIn(node.type.name, 'unknown', container);
}
