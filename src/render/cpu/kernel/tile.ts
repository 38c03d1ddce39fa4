// The second stage of a draw: rasterises one tile's bins and writes the tile's pixels.
import {
  DRAW_BACKGROUND,
  DRAW_CLEARS,
  DRAW_COLUMNS,
  DRAW_FIRST_BATCH,
  DRAW_JOB_COUNT,
  DRAW_SAVED_TILES,
  DRAW_LAST_BATCH,
  DRAW_LAST_PIXEL,
  DRAW_MULTISAMPLED,
  DRAW_OUTPUTS_DEPTH,
  DRAW_PIXELS,
  TILE_SIZE,
} from '../records';
import { binOf } from './bins';
import { firstEntryIn } from './entries';
import { makeUniform, resetBlocks, resumeBlocks, suspendBlocks } from './blocks';
import { resetOcclusion } from './occlusion';
import { setDeferring, startDeferring } from './physical/deferred';
import { fillRows, readRows, writeDepthRows, writeRows } from './resolve';
import { useOrigin } from './setup';
import { drawInOrder } from './two-sided';
import { drawSorted } from './transparency';
import { EDGE_PIXELS, OWN_TILE, TILE_BYTES, workspace } from './workspace';

const TILE_PITCH = TILE_SIZE * 4;

/** Whether nothing is drawn in a tile, so that it needs no pixels. */
function isBlank(index: i32): bool {
  if (load<usize>(DRAW_SAVED_TILES)) return false;
  for (let job = 0; job < load<i32>(DRAW_JOB_COUNT); job++) if (load<usize>(binOf(job, index))) return false;
  return true;
}

// @inline
function bandPitch(): i32 {
  return (load<i32>(DRAW_LAST_PIXEL) + 1) * 4;
}

// @inline
function pixelsAt(x: i32, y: i32): usize {
  return load<usize>(DRAW_PIXELS) + y * bandPitch() + x * 4;
}

function copyRows(to: usize, toPitch: i32, from: usize, fromPitch: i32, bytes: usize): void {
  for (let y = 0; y < TILE_SIZE; y++) memory.copy(to + y * toPitch, from + y * fromPitch, bytes);
}

function drawOnRows(index: i32, rows: usize, pitch: i32): void {
  const clears = load<bool>(DRAW_CLEARS);
  const saved = load<usize>(DRAW_SAVED_TILES);
  const tile = saved ? saved + index * TILE_BYTES : workspace + OWN_TILE;
  if (load<bool>(DRAW_FIRST_BATCH)) {
    resetBlocks(tile);
    if (clears) makeUniform(u64.MAX_VALUE, v128.load32_splat(DRAW_BACKGROUND));
    else readRows(rows, pitch);
  } else {
    resumeBlocks(tile);
  }
  resetOcclusion();
  if (WITH_PHYSICAL) startDeferring(clears && load<bool>(DRAW_FIRST_BATCH));
  drawInOrder(firstEntryIn(index), load<bool>(DRAW_MULTISAMPLED));
  if (WITH_PHYSICAL) setDeferring(false);
  drawSorted(index);
  if (!load<bool>(DRAW_LAST_BATCH)) suspendBlocks();
  else if (load<bool>(DRAW_OUTPUTS_DEPTH)) writeDepthRows(rows, pitch);
  else writeRows(rows, pitch);
}

/** Draws the current batch's triangles in one tile. */
export function drawTile(index: i32): void {
  if (isBlank(index)) return;
  const x = (index % load<i32>(DRAW_COLUMNS)) * TILE_SIZE;
  const y = (index / load<i32>(DRAW_COLUMNS)) * TILE_SIZE;
  const pitch = bandPitch();
  const rows = pixelsAt(x, y);
  const bytesLeft = pitch - x * 4;
  useOrigin(x, y);
  if (bytesLeft >= TILE_PITCH) {
    drawOnRows(index, rows, pitch);
  } else {
    // A tile that overhangs the right edge would overwrite the next row, so it is drawn into spare rows and copied.
    const spareRows = workspace + EDGE_PIXELS;
    if (!load<bool>(DRAW_CLEARS)) copyRows(spareRows, TILE_PITCH, rows, pitch, bytesLeft);
    drawOnRows(index, spareRows, TILE_PITCH);
    copyRows(rows, pitch, spareRows, TILE_PITCH, bytesLeft);
  }
}

/**
 * Once a row of tiles is drawn, clears the blank tiles that lie between drawn tiles. Returns the column of the
 * first drawn tile, and in the upper 16 bits the column after the last.
 */
export function finishRow(row: i32): i32 {
  const start = row * load<i32>(DRAW_COLUMNS);
  let first = 0;
  let end = load<i32>(DRAW_COLUMNS);
  while (end > 0 && isBlank(start + end - 1)) end--;
  while (first < end && isBlank(start + first)) first++;
  for (let column = first; column < end && load<bool>(DRAW_CLEARS); column++) {
    if (isBlank(start + column))
      fillRows(pixelsAt(column * TILE_SIZE, row * TILE_SIZE), bandPitch(), load<i32>(DRAW_BACKGROUND));
  }
  return first | (end << 16);
}
