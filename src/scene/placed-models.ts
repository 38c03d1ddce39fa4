import { Matrix3D } from '../math/index.js';
import type { Geometry3D } from '../mesh/mesh-geometry.js';
import { GeometryModel3D, type Model3D, Model3DGroup } from './models.js';
import { UIElement3D } from './ui-elements-3d.js';
import { Visual3D } from './visuals.js';

export type Node3D = Visual3D | Model3D;

/** A node's children, in drawing order. A hidden node or a backdrop has none. */
export function shownChildren(node: Node3D): readonly Node3D[] {
  if (!(node instanceof Visual3D)) return node instanceof Model3DGroup ? node.children.items : [];
  if (node.isScenery || (node instanceof UIElement3D && node.visibility !== 'Visible')) return [];
  const model = node.visual3DModel;
  return model ? [model, ...node.visual3DChildren] : node.visual3DChildren;
}

/**
 * Calls back for each use of a model that has geometry and a material. The matrix is the model's transform, then its
 * ancestors' transforms, then `toTarget`. For an untrusted scene, call `checkSceneSize` first.
 */
export function forEachPlacedModel(
  nodes: Iterable<Node3D>,
  visit: (model: GeometryModel3D, geometry: Geometry3D, matrix: Matrix3D) => void,
  toTarget = Matrix3D.identity,
): void {
  for (const node of nodes) {
    const own = node.transformMatrix;
    const matrix = own === Matrix3D.identity ? toTarget : own.append(toTarget);
    if (!(node instanceof GeometryModel3D)) forEachPlacedModel(shownChildren(node), visit, matrix);
    else if (node.geometry && (node.material ?? node.backMaterial)) visit(node, node.geometry, matrix);
  }
}
