// The second stage of a draw: from one tile's bins to its pixels.
import {
  DRAW_BACKGROUND,
  DRAW_CLEARS,
  DRAW_COLUMNS,
  DRAW_FIRST_BATCH,
  DRAW_JOB_COUNT,
  DRAW_KEPT_TILES,
  DRAW_LAST_BATCH,
  DRAW_LAST_PIXEL,
  DRAW_MULTISAMPLED,
  DRAW_PIXELS,
  TILE_SIZE,
} from '../records';
import { binOf, firstLinkIn } from './bins';
import { makePlain, resetBlocks, resumeBlocks, suspendBlocks } from './blocks';
import { resetOcclusion } from './occlusion';
import { fillRows, readRows, writeRows } from './resolve';
import { useOrigin } from './setup';
import { drawInOrder } from './sides';
import { drawSorted } from './transparency';
import { EDGE_PIXELS, OWN_TILE, TILE_BYTES, workspace } from './workspace';

const TILE_PITCH = TILE_SIZE * 4;

function isEmpty(index: i32): bool {
  for (let job = 0; job < load<i32>(DRAW_JOB_COUNT); job++) if (load<usize>(binOf(job, index))) return false;
  return true;
}

function copyRows(to: usize, toPitch: i32, from: usize, fromPitch: i32, bytes: usize): void {
  for (let y = 0; y < TILE_SIZE; y++) memory.copy(to + y * toPitch, from + y * fromPitch, bytes);
}

function drawOnRows(index: i32, rows: usize, pitch: i32): void {
  const clears = load<bool>(DRAW_CLEARS);
  const kept = load<usize>(DRAW_KEPT_TILES);
  if (!kept && isEmpty(index)) {
    if (clears) fillRows(rows, pitch, load<i32>(DRAW_BACKGROUND));
    return;
  }
  const tile = kept ? kept + index * TILE_BYTES : workspace + OWN_TILE;
  if (load<bool>(DRAW_FIRST_BATCH)) {
    resetBlocks(tile);
    if (clears) makePlain(u64.MAX_VALUE, v128.load32_splat(DRAW_BACKGROUND));
    else readRows(rows, pitch);
  } else {
    resumeBlocks(tile);
  }
  resetOcclusion();
  drawInOrder(firstLinkIn(index), load<bool>(DRAW_MULTISAMPLED));
  drawSorted(index);
  if (load<bool>(DRAW_LAST_BATCH)) writeRows(rows, pitch);
  else suspendBlocks();
}

/** Draws the current batch's triangles in one tile. */
export function drawTile(index: i32): void {
  const x = (index % load<i32>(DRAW_COLUMNS)) * TILE_SIZE;
  const y = (index / load<i32>(DRAW_COLUMNS)) * TILE_SIZE;
  const pitch = (load<i32>(DRAW_LAST_PIXEL) + 1) * 4;
  const rows = load<usize>(DRAW_PIXELS) + y * pitch + x * 4;
  const bytesLeft = pitch - x * 4;
  useOrigin(x, y);
  if (bytesLeft >= TILE_PITCH) {
    drawOnRows(index, rows, pitch);
  } else {
    // A tile that overhangs the right edge would run into the next row, so it is drawn aside.
    const aside = workspace + EDGE_PIXELS;
    if (!load<bool>(DRAW_CLEARS)) copyRows(aside, TILE_PITCH, rows, pitch, bytesLeft);
    drawOnRows(index, aside, TILE_PITCH);
    copyRows(rows, pitch, aside, TILE_PITCH, bytesLeft);
  }
}
