// The rasteriser, in AssemblyScript. docs/reference/rasteriser.md gives the design; ../kernel.ts types these exports.
import { fillQuadTables } from './quads';
import { TILE_BYTES, useWorkspace, WORKSPACE_BYTES } from './workspace';

export { gatherChunk, numberChunk } from './chunks';
export { binJob } from './geometry';
export { prepareTexture } from './texels';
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
