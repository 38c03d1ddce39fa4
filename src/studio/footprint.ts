import type { Matrix3D } from '../math/index.js';
import { drawnIndices, MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { CELLS, CORNER_BYTES, FRACTION_BITS } from '../mesh/native/layout.js';
import { Scratch } from '../mesh/native/scratch.js';
import { forEachPlacedModel, type Node3D } from '../scene/placed-models.js';

const BLOCK = 3 * 2048;

/**
 * The shadow is the model's outline seen from above, cut at three heights. A surface close to the ground should cast
 * a sharp shadow and a high one a soft shadow. So the passes are box blurs, along rows and columns in turn, and
 * the highest layer's darkness is added first, which blurs it most. Radii are in texels.
 */
const PASSES: readonly { radius: number; layer?: number; darkness?: number }[] = [
  { radius: 0, layer: 0, darkness: 0.16 },
  { radius: 9 },
  { radius: 9, layer: 1, darkness: 0.15 },
  ...[4, 4, 3].map((radius) => ({ radius })),
  { radius: 3, layer: 2, darkness: 0.2 },
  ...[1, 1, 1, 1].map((radius) => ({ radius })),
];

/** Records for each texel how many of the height layers the lowest surface above it reaches down to. */
function rasterizeHeights(depths: number, mesh: MeshGeometry3D, toMap: Matrix3D): void {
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
 * The RGBA pixels of a square of ground: black, with the shadow as alpha.
 * `toMap` maps x and z to texels, and y to a fraction of the model's size.
 */
export function shadeFootprint(nodes: readonly Node3D[], toMap: Matrix3D): Uint8Array {
  return Scratch.lend((scratch) => {
    const area = CELLS * CELLS;
    const depths = scratch.zeros(area);
    forEachPlacedModel(
      nodes,
      (_, geometry, matrix) => {
        if (geometry instanceof MeshGeometry3D) rasterizeHeights(depths, geometry, matrix);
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
