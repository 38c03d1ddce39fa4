import type { Matrix3D } from '../math/index.js';
import { drawnIndices, MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { CELLS, CORNER_BYTES, FRACTION_BITS } from './kernel/layout.js';
import { WasmKernel } from '../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';
import { forEachPlacedModel, type Node3D } from '../scene/placed-models.js';

/** The exports of kernel/index.ts, which are described there. */
const footprintKernel = /* @__PURE__ */ new WasmKernel<{
  placeOnMap(positions: number, count: number, matrix: number, corners: number): void;
  coverCells(indices: number, count: number, corners: number, depths: number): void;
  blurRows(from: number, radius: number, to: number, depths: number, layer: number, added: number): void;
  shadowPixels(darkness: number, pixels: number): void;
}>(compiled);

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
  footprintKernel.run((kernel, memory) => {
    const matrix = memory.copy(Float64Array, toMap.elements);
    const corners = memory.allocate(CORNER_BYTES * mesh.positions.count);
    memory.inBlocks(Float64Array, mesh.positions.stored, BLOCK, (positions, length, start) =>
      kernel.placeOnMap(positions, length / 3, matrix, corners + (CORNER_BYTES * start) / 3),
    );
    memory.inBlocks(Uint32Array, drawnIndices(mesh), BLOCK, (indices, length) =>
      kernel.coverCells(indices, length, corners, depths),
    );
  });
}

/**
 * The RGBA pixels of a square of ground: black, with the shadow as alpha.
 * `toMap` maps x and z to texels, and y to a fraction of the model's size.
 */
export function shadeFootprint(nodes: readonly Node3D[], toMap: Matrix3D): Uint8Array {
  return footprintKernel.run((kernel, memory) => {
    const area = CELLS * CELLS;
    const depths = memory.zeros(area);
    forEachPlacedModel(
      nodes,
      (_, geometry, matrix) => {
        if (geometry instanceof MeshGeometry3D) rasterizeHeights(depths, geometry, matrix);
      },
      toMap,
    );
    let [from, to] = [memory.zeros(2 * area), memory.allocate(2 * area)];
    for (const { radius, layer = 0, darkness = 0 } of PASSES) {
      kernel.blurRows(from, radius, to, depths, layer, Math.round(255 * darkness) << FRACTION_BITS);
      [from, to] = [to, from];
    }
    const pixels = memory.allocate(4 * area);
    kernel.shadowPixels(from, pixels);
    return memory.view(Uint8Array, pixels, 4 * area).slice();
  });
}
