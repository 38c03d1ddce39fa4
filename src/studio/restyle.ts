import { findEdges } from '../mesh/normal-tools.js';
import { DEFAULT_CREASE_ANGLE } from '../mesh/profile.js';
import { cached } from '../properties/changeable.js';
import { forEachBillboard } from '../scene/billboard-boxes.js';
import { LineGeometry3D, UnlitMaterial } from '../scene/extensions.js';
import {
  GeometryModel3D,
  Light,
  type Material,
  MatrixTransform3D,
  MeshGeometry3D,
  type Model3D,
  Model3DGroup,
} from '../scene/index.js';
import { showsLabel } from '../scene/materials.js';
import { type Node3D, shownChildren } from '../scene/placed-models.js';
import { ReferenceVisual3D } from './reference-visual.js';

/** Copies a tree with its models and lights replaced. The copy shares the transforms, so it moves with the original. */
export function mapLeaves(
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

/** A copy that `mapLeaves` made of some nodes, with their billboards, which it leaves out. */
export function withBillboards(copy: Model3DGroup, nodes: readonly Node3D[]): Node3D[] {
  const shown: Node3D[] = [copy];
  forEachBillboard(nodes, (visual, _, fromParent) => {
    const reference = new ReferenceVisual3D([visual]);
    reference.transform = new MatrixTransform3D(fromParent);
    shown.push(reference);
  });
  return shown;
}

/** Whether any model or light passes the test. A shared group is visited once. */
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

/** Whether there is a light anywhere among the nodes. */
export function hasLights(nodes: readonly Node3D[]): boolean {
  return someLeaf(nodes, (leaf) => leaf instanceof Light);
}

/** A copy of the tree that leaves out its lights. */
export function withoutLights(nodes: readonly Node3D[]): Model3DGroup {
  return mapLeaves(nodes, (leaf) => (leaf instanceof Light ? null : leaf));
}

/** Vertex colours would multiply the new paint. */
const withoutVertexColors = cached(
  ({ positions, normals, triangleIndices }: MeshGeometry3D) =>
    new MeshGeometry3D({ positions, normals, triangleIndices }),
);

/** A copy of the tree with `paint` on every side of a mesh that had a material. Labels keep their text. */
export function repainted(nodes: readonly Node3D[], paint: Material): Node3D[] {
  const copy = mapLeaves(nodes, (leaf) => {
    if (leaf instanceof Light || !(leaf.geometry instanceof MeshGeometry3D) || showsLabel(leaf.material))
      return leaf;
    const { transform, material, backMaterial } = leaf;
    return new GeometryModel3D({
      geometry: leaf.geometry.colors.count > 0 ? withoutVertexColors(leaf.geometry) : leaf.geometry,
      transform,
      material: material && paint,
      backMaterial: backMaterial && paint,
    });
  });
  return withBillboards(copy, nodes);
}

const EDGE_MATERIAL = new UnlitMaterial('#262B33', 1.25).freeze();

const sharpEdgesOf = cached(
  (mesh: MeshGeometry3D) =>
    new LineGeometry3D({ positions: mesh.positions, lineIndices: findEdges(mesh, DEFAULT_CREASE_ANGLE) }),
);

/** Lines along the open and sharp edges of the meshes that are drawn. */
export function edgesOf(nodes: readonly Node3D[]): Model3DGroup {
  return mapLeaves(nodes, (leaf) => {
    if (
      leaf instanceof Light ||
      !(leaf.geometry instanceof MeshGeometry3D) ||
      !(leaf.material ?? leaf.backMaterial) ||
      showsLabel(leaf.material)
    )
      return null;
    const geometry = sharpEdgesOf(leaf.geometry);
    // A line geometry with no indices would join its positions in pairs.
    return geometry.lineIndices.count
      ? new GeometryModel3D({ geometry, material: EDGE_MATERIAL, transform: leaf.transform })
      : null;
  });
}
