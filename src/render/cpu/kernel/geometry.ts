// The first stage of a draw: from meshes to triangles in bins.
import { KEEP_CLOCKWISE, PAINT_WIDTH } from '../../frame/layout';
import {
  CHUNK_GROUP_COUNT,
  CHUNK_INDEX_COUNT,
  CHUNK_INDICES,
  CHUNK_SIZE,
  DRAW_JOBS,
  JOB_CHUNK,
  JOB_CHUNK_COUNT,
  JOB_PASS,
  JOB_SIZE,
  MESH_CHUNK_COUNT,
  MESH_CORNERS,
  MESH_SIZE,
} from '../records';
import { binBoxed, binFan, boxOf, isArenaFull, isClockwise, NO_BOX, openBins, useStyle } from './bins';
import { clipTriangle } from './clip';
import { floatAt, matrixOf, meshOf, paintOf, styleOf } from './pass';
import { binStroke } from './strokes';
import { OUTSIDE, transformChunk } from './transform';
import { paintVertices } from './vertex-paint';
import {
  CORNERS,
  GROUPS_USED,
  SURVIVORS,
  VERTEX_SIZE,
  VERTEX_X,
  VERTEX_Y,
  VERTICES,
  workspace,
} from './workspace';

/** A triangle that passed culling: its box, or NO_BOX if it needs clipping, and its three vertices. */
const SURVIVOR_SIZE = 24;

/** Lists the triangles that may be seen, marks their vertices as used, and returns the list's end. */
function cull(chunk: usize, keepClockwise: bool): usize {
  const space = workspace;
  const vertices = space + VERTICES;
  // The kept side is made clockwise by swapping two corners.
  const secondAt = keepClockwise ? 2 : 4;
  const thirdAt = keepClockwise ? 4 : 2;
  let survivor = space + SURVIVORS;
  let indices = load<usize>(chunk, CHUNK_INDICES);
  const end = indices + 2 * load<i32>(chunk, CHUNK_INDEX_COUNT);
  for (; indices < end; indices += 6) {
    const first = <usize>load<u16>(indices);
    const second = <usize>load<u16>(indices + secondAt);
    const third = <usize>load<u16>(indices + thirdAt);
    const a = vertices + first * VERTEX_SIZE;
    const b = vertices + second * VERTEX_SIZE;
    const c = vertices + third * VERTEX_SIZE;
    const ax = load<i32>(a, VERTEX_X);
    const bx = load<i32>(b, VERTEX_X);
    const cx = load<i32>(c, VERTEX_X);
    let box = NO_BOX;
    if (ax != OUTSIDE && bx != OUTSIDE && cx != OUTSIDE) {
      if (!isClockwise(a, b, c)) continue;
      box = boxOf(a, b, c);
      if (box == NO_BOX) continue;
    } else if (ax == bx && bx == cx) {
      if (load<i32>(a, VERTEX_Y) & load<i32>(b, VERTEX_Y) & load<i32>(c, VERTEX_Y)) continue;
    }
    store<i64>(survivor, box);
    store<usize>(survivor, a, 8);
    store<usize>(survivor, b, 12);
    store<usize>(survivor, c, 16);
    survivor += SURVIVOR_SIZE;
    store<bool>(space + (first >> 2), true, GROUPS_USED);
    store<bool>(space + (second >> 2), true, GROUPS_USED);
    store<bool>(space + (third >> 2), true, GROUPS_USED);
  }
  return survivor;
}

function binSurvivors(end: usize): void {
  for (let survivor = workspace + SURVIVORS; survivor < end; survivor += SURVIVOR_SIZE) {
    const box = load<i64>(survivor);
    const a = load<usize>(survivor, 8);
    const b = load<usize>(survivor, 12);
    const c = load<usize>(survivor, 16);
    if (box == NO_BOX) binFan(workspace + CORNERS, clipTriangle(a, b, c));
    else binBoxed(a, b, c, box);
  }
}

function binStrokes(chunk: usize, corners: i32, width: f32): void {
  const vertices = workspace + VERTICES;
  let indices = load<usize>(chunk, CHUNK_INDICES);
  const end = indices + 2 * load<i32>(chunk, CHUNK_INDEX_COUNT);
  for (; indices < end; indices += 2 * corners) {
    const first = vertices + <usize>load<u16>(indices) * VERTEX_SIZE;
    const last = vertices + <usize>load<u16>(indices + 2 * corners - 2) * VERTEX_SIZE;
    binStroke(first, last, corners == 1, width);
  }
}

function binChunk(pass: i32, chunk: usize, corners: i32): void {
  const matrix = matrixOf(pass);
  const paint = paintOf(pass);
  const style = styleOf(pass);
  useStyle(paint, style);
  transformChunk(chunk, matrix);
  if (corners == 3) {
    const end = cull(chunk, (style & KEEP_CLOCKWISE) != 0);
    if (end == workspace + SURVIVORS) return;
    paintVertices(chunk, matrix, paint, style);
    binSurvivors(end);
  } else {
    memory.fill(workspace + GROUPS_USED, 1, load<i32>(chunk, CHUNK_GROUP_COUNT));
    paintVertices(chunk, matrix, paint, style);
    binStrokes(chunk, corners, floatAt(paint, PAINT_WIDTH));
  }
}

/** Transforms, lights, clips and bins the chunks of one job. */
export function binJob(index: i32): void {
  if (isArenaFull()) return;
  openBins(index);
  const job = load<usize>(DRAW_JOBS) + index * JOB_SIZE;
  let pass = load<i32>(job, JOB_PASS);
  let chunk = load<i32>(job, JOB_CHUNK);
  for (let left = load<i32>(job, JOB_CHUNK_COUNT); left > 0; pass++, chunk = 0) {
    const mesh = meshOf(pass);
    for (; left > 0 && chunk < load<i32>(mesh, MESH_CHUNK_COUNT); chunk++, left--) {
      binChunk(pass, mesh + MESH_SIZE + chunk * CHUNK_SIZE, load<i32>(mesh, MESH_CORNERS));
    }
  }
}
