// The rasteriser, in AssemblyScript. ../kernel.ts types and describes these exports, and
// docs/reference/rasteriser.md gives the design. These terms are used throughout:
// - A tile is 64x64 pixels, a block is 8x8, and a quad is 2x2, with a pixel in each lane of a vector.
// - A plane holds one sample's colour or depth for every pixel of a tile.
// - An interpolant is a value that is linear on the screen, as a vector: its change along x, its change along y,
//   and its value at the tile's first pixel.
// - A group is four vertices, with a vertex in each lane.
// - A colour step is 1/255, the smallest change in an 8-bit channel.
//
// The build compiles the kernel twice, and defines the constant WITH_PHYSICAL as 0 or 1. With 1, the kernel includes
// the physically based shading in physical/.
import { fillQuadTables } from './quads';
import { TILE_BYTES, useWorkspace, WORKSPACE_BYTES } from './workspace';

export { gatherChunk, numberChunk } from './chunks';
export { binJob } from './geometry';
export { prepareTexture } from './mip-levels';
export { drawTile, finishRow } from './tile';

export function workspaceBytes(): i32 {
  return WORKSPACE_BYTES;
}

export function tileBytes(): i32 {
  return TILE_BYTES;
}

export function attach(workspace: usize): void {
  useWorkspace(workspace);
  fillQuadTables();
}
