import { cached } from '../properties/changeable.js';
import { LineGeometry3D, UnlitMaterial } from '../scene/extensions.js';
import {
  GeometryModel3D,
  Light,
  type Material,
  MeshGeometry3D,
  type Model3D,
  Model3DGroup,
} from '../scene/index.js';
import { type Node3D, shownChildren } from '../scene/placed-models.js';
import { findEdges } from '../mesh/normal-tools.js';
import { DEFAULT_CREASE_ANGLE } from '../mesh/profile.js';

/** A tree of the same shape with its leaves replaced. It shares the transforms, so it moves with the original. */
export function mirror(
  nodes: readonly Node3D[],
  replace: (leaf: GeometryModel3D | Light) => Model3D | null,
): Model3DGroup {
  const copies = new Map<Node3D, Model3D[]>();
  const copy = (node: Node3D): Model3D[] => {
    let copied = copies.get(node);
    if (!copied) {
      const model =
        node instanceof GeometryModel3D || node instanceof Light
          ? replace(node)
          : new Model3DGroup({ children: shownChildren(node).flatMap(copy), transform: node.transform });
      copies.set(node, (copied = model ? [model] : []));
    }
    return copied;
  };
  return new Model3DGroup(nodes.flatMap(copy));
}

/** Whether any model or light passes the test. What is shared is tried once. */
export function someLeaf(
  nodes: readonly Node3D[],
  test: (leaf: GeometryModel3D | Light) => boolean,
  seen = new Set<Node3D>(),
): boolean {
  return nodes.some((node) => {
    if (node instanceof GeometryModel3D || node instanceof Light) return test(node);
    return !seen.has(node) && someLeaf(shownChildren(node), test, seen.add(node));
  });
}

export function hasLights(nodes: readonly Node3D[]): boolean {
  return someLeaf(nodes, (leaf) => leaf instanceof Light);
}

export function withoutLights(nodes: readonly Node3D[]): Model3DGroup {
  return mirror(nodes, (leaf) => (leaf instanceof Light ? null : leaf));
}

/** With `paint` on every side that had a material. */
export function repainted(nodes: readonly Node3D[], paint: Material): Model3DGroup {
  return mirror(nodes, (leaf) => {
    if (leaf instanceof Light || !(leaf.geometry instanceof MeshGeometry3D)) return leaf;
    const { geometry, transform, material, backMaterial } = leaf;
    return new GeometryModel3D({
      geometry,
      transform,
      material: material && paint,
      backMaterial: backMaterial && paint,
    });
  });
}

const EDGE_MATERIAL = new UnlitMaterial('#262B33', 1.25).freeze();

const sharpEdgesOf = cached(
  (mesh: MeshGeometry3D) =>
    new LineGeometry3D({ positions: mesh.positions, lineIndices: findEdges(mesh, DEFAULT_CREASE_ANGLE) }),
);

export function edgesOf(nodes: readonly Node3D[]): Model3DGroup {
  return mirror(nodes, (leaf) => {
    if (
      leaf instanceof Light ||
      !(leaf.geometry instanceof MeshGeometry3D) ||
      !(leaf.material ?? leaf.backMaterial)
    )
      return null;
    const geometry = sharpEdgesOf(leaf.geometry);
    // With no indices, the positions would be taken in twos.
    return geometry.lineIndices.count
      ? new GeometryModel3D({ geometry, material: EDGE_MATERIAL, transform: leaf.transform })
      : null;
  });
}
