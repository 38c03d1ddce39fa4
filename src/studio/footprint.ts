import { CELLS, CORNER_BYTES, FRACTION_BITS } from '../mesh/native/layout.js';
import { Scratch } from '../mesh/native/scratch.js';
import type { Matrix3D } from '../math/index.js';
import { drawnIndices, MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { forEachPlacedModel, type Node3D } from '../scene/placed-models.js';

const BLOCK = 3 * 2048;

/**
 * Box blurs, along rows and columns in turn, with radii in cells. After some, the cells deeper than a layer
 * gain darkness. The highest layer comes first, and so is blurred most.
 */
const PASSES: readonly { radius: number; layer?: number; darkness?: number }[] = [
  { radius: 0, layer: 0, darkness: 0.16 },
  { radius: 9 },
  { radius: 9, layer: 1, darkness: 0.15 },
  ...[4, 4, 3].map((radius) => ({ radius })),
  { radius: 3, layer: 2, darkness: 0.2 },
  ...[1, 1, 1, 1].map((radius) => ({ radius })),
];

/** Notes, for each cell, how many of the layers the lowest surface over it reaches. */
function cover(depths: number, mesh: MeshGeometry3D, toMap: Matrix3D): void {
  Scratch.lend((scratch) => {
    const { loops } = scratch;
    const matrix = scratch.copy(Float64Array, toMap.elements);
    const corners = scratch.allocate(CORNER_BYTES * mesh.positions.count);
    scratch.inBlocks(Float64Array, mesh.positions.stored, BLOCK, (positions, length, start) =>
      loops.placeOnMap(positions, length / 3, matrix, corners + (CORNER_BYTES * start) / 3),
    );
    scratch.inBlocks(Uint32Array, drawnIndices(mesh), BLOCK, (indices, length) =>
      loops.coverCells(indices, length, corners, depths),
    );
  });
}

/**
 * RGBA for a square of ground: black, with the shadow of what stands over it as alpha.
 * `toMap` leads to x and z in cells, and y as a share of the model's size.
 */
export function shadeFootprint(nodes: readonly Node3D[], toMap: Matrix3D): Uint8Array {
  return Scratch.lend((scratch) => {
    const area = CELLS * CELLS;
    const depths = scratch.zeros(area);
    forEachPlacedModel(
      nodes,
      (_, geometry, matrix) => {
        if (geometry instanceof MeshGeometry3D) cover(depths, geometry, matrix);
      },
      toMap,
    );
    let [from, to] = [scratch.zeros(2 * area), scratch.allocate(2 * area)];
    for (const { radius, layer = 0, darkness = 0 } of PASSES) {
      scratch.loops.blurRows(from, radius, to, depths, layer, Math.round(255 * darkness) << FRACTION_BITS);
      [from, to] = [to, from];
    }
    const pixels = scratch.allocate(4 * area);
    scratch.loops.shadowPixels(from, pixels);
    return scratch.view(Uint8Array, pixels, 4 * area).slice();
  });
}
