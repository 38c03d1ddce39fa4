import type { Limits } from '../diagnostics/index.js';
import type { Changeable } from '../properties/changeable.js';
import { resourcesOf } from '../properties/resources.js';
import { selfAndDescendants } from '../properties/tree.js';
import { Extent } from '../scene/extent.js';
import { GeometryModel3D, MeshGeometry3D, Model3D, Visual3D } from '../scene/index.js';
import type { Node3D } from '../scene/placed-models.js';
import { checkSceneSize } from '../scene/scene-size.js';
import { unpaintedMaterial } from '../scene/unpainted.js';
import { UIElement } from '../ui/core/ui-element.js';
import { Viewport3D } from '../ui/core/viewport-3d.js';
import { Setter } from '../ui/styles/setters.js';
import { Style } from '../ui/styles/style.js';
import { FrameworkTemplate } from '../ui/styles/templates.js';
import type { FallbackMaterials } from './fallback-materials.js';
import { ReferenceVisual3D } from './reference-visual.js';

/** The first viewport in a tree, which may be the root itself. */
export function firstViewport(root: Changeable): Viewport3D | undefined {
  for (const object of selfAndDescendants(root)) if (object instanceof Viewport3D) return object;
  return undefined;
}

function nodesOf(object: unknown): readonly Node3D[] {
  if (object instanceof Visual3D || object instanceof Model3D) return [object];
  if (object instanceof Viewport3D) return object.children.items;
  if (!(object instanceof MeshGeometry3D)) return [];
  return [
    new GeometryModel3D({ geometry: object, material: unpaintedMaterial, backMaterial: unpaintedMaterial }),
  ];
}

/** Looks inside a resource for 3D content: an element's viewports, a template's tree, a style's values. */
function contentsOf(resource: unknown): unknown[] {
  if (resource instanceof Style)
    return resource.setters.items.flatMap((setter) =>
      setter instanceof Setter ? contentsOf(setter.value) : [],
    );
  if (resource instanceof FrameworkTemplate) return contentsOf(resource.visualTree?.().root);
  if (!(resource instanceof UIElement)) return [resource];
  return [...selfAndDescendants(resource)].filter((object) => object instanceof Viewport3D);
}

/**
 * The 3D content of an object, as groups of nodes that are shown together. A model or visual is one group, and so
 * is a window's first viewport. A resource dictionary has a group for each model, mesh and viewport that is not
 * part of another entry.
 */
export function contentGroupsOf(
  subject: Changeable,
  limits: Limits,
  fallbacks?: FallbackMaterials,
): (readonly Node3D[])[] {
  const own = nodesOf(subject instanceof UIElement ? firstViewport(subject) : subject);
  const dictionary = own.length ? undefined : resourcesOf(subject);
  const entries = dictionary ? [...dictionary.keys()].flatMap((key) => contentsOf(dictionary.get(key))) : [];
  const parts = new Set<unknown>();
  for (const entry of new Set(entries)) {
    if (parts.has(entry) || nodesOf(entry).length === 0) continue;
    for (const part of selfAndDescendants(entry as Changeable, (item) => !parts.has(item)))
      if (part !== entry) parts.add(part);
  }
  const groups = [own, ...[...new Set(entries)].filter((entry) => !parts.has(entry)).map(nodesOf)];
  checkSceneSize([new ReferenceVisual3D(groups.flat())], limits);
  const shown = groups.map((nodes) => fallbacks?.withSubstitutes(nodes) ?? nodes);
  return shown.length === 1 ? shown : shown.filter((nodes) => !new Extent(nodes).isEmpty);
}
