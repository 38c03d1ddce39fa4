import { cached } from '../properties/changeable.js';
import { GivenNumbers } from '../properties/number-collections.js';
import { PointGeometry3D, PointMaterial } from '../scene/extensions.js';
import { GeometryModel3D, type Light } from '../scene/index.js';
import { layersOf } from '../scene/materials.js';
import type { Node3D } from '../scene/placed-models.js';
import { measureCloud } from '../scene/point-material.js';
import { mapLeaves, someLeaf, withBillboards } from './restyle.js';

/** Copies a tree with each model of points replaced. A tree with no points is returned as it is. */
function mapClouds(
  nodes: readonly Node3D[],
  replace: (model: GeometryModel3D, cloud: PointGeometry3D) => GeometryModel3D,
): readonly Node3D[] {
  const isCloud = (leaf: GeometryModel3D | Light): leaf is GeometryModel3D & { geometry: PointGeometry3D } =>
    leaf instanceof GeometryModel3D && leaf.geometry instanceof PointGeometry3D;
  if (!someLeaf(nodes, isCloud)) return nodes;
  return withBillboards(
    mapLeaves(nodes, (leaf) => (isCloud(leaf) ? replace(leaf, leaf.geometry) : leaf)),
    nodes,
  );
}

/** A cloud without its strays: the points that are further from its core than half the core's diagonal. */
const trimmed = cached((cloud: PointGeometry3D): PointGeometry3D => {
  const { x, y, z, sizeX, sizeY, sizeZ } = measureCloud(cloud.positions).core;
  const reach = Math.hypot(sizeX, sizeY, sizeZ) / 2;
  const { stored } = cloud.positions;
  const isNear = (part: number, start: number, size: number): boolean =>
    part >= start - reach && part <= start + size + reach;
  const isKept = (at: number): boolean =>
    isNear(stored[at], x, sizeX) && isNear(stored[at + 1], y, sizeY) && isNear(stored[at + 2], z, sizeZ);
  let kept: typeof stored | undefined;
  // A position that is not a number counts towards no extent.
  for (let at = 0; reach > 0 && at < stored.length; at += 3)
    if (!isKept(at)) (kept ??= stored.slice())[at] = NaN;
  return kept ? new PointGeometry3D({ positions: new GivenNumbers(kept) }) : cloud;
});

/** The nodes to fit a camera and a ground to. A scan's stray points are still drawn, but may fall outside the picture. */
export function withoutStrayPoints(nodes: readonly Node3D[]): readonly Node3D[] {
  return mapClouds(
    nodes,
    ({ material, transform }, cloud) =>
      new GeometryModel3D({
        geometry: material instanceof PointMaterial ? trimmed(cloud) : cloud,
        material,
        transform,
      }),
  );
}

/** A copy of the tree in which every point has this size. */
export function withPointSize(nodes: readonly Node3D[], size: number): readonly Node3D[] {
  return mapClouds(nodes, (model, geometry) => {
    const layer = layersOf(model.material).at(0);
    const material =
      layer && new PointMaterial({ brush: layer.brush, color: layer.color, ambientColor: layer.color, size });
    return new GeometryModel3D({ geometry, material, transform: model.transform });
  });
}
