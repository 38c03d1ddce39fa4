// The first stage of a draw: from meshes to triangles in bins.
import { KEEP_CLOCKWISE, NEGATE_NORMALS, PAINT_WIDTH, WRITE_DEPTH } from '../../frame/layout';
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
import { isArenaFull } from './arena';
import { binBoxed, binFan, openBins, useLook } from './bins';
import { clipTriangle } from './clip';
import { areaOf, boxOf, isEmptyBox } from './extent';
import { floatAt, isSolid, matrixOf, meshOf, paintOf, solidFrontAfter, styleOf } from './pass';
import { ints } from './simd';
import { binStroke } from './strokes';
import { isOutside, transformChunk } from './transform';
import { paintVertices } from './vertex-paint';
import {
  CORNERS,
  GROUPS,
  PLACE_SIZE,
  PLACES,
  SURVIVORS,
  VERTEX_COLOR,
  vertexAt,
  workspace,
} from './workspace';

/** A triangle that passed culling: its three indices, clockwise, and its box, or NO_BOX if it needs clipping. */
const SURVIVOR_SIZE = 16;
const SURVIVOR_BOX = 8;
const NO_BOX: i64 = -1;
/** The bits of a vertex's colour that round away. */
const UNDER_HALF_A_LEVEL: u64 = 0x003f_003f_003f_003f;

/** Index number `corner` of those that one load fetched. */
// @inline
function indexAt(corners: u64, corner: i32): usize {
  return (<usize>(corners >> (16 * corner))) & 0xffff;
}

/** Lists the triangles that may be seen, and returns the list's end. */
function cull(chunk: usize, keepClockwise: bool, mayNeedClipping: bool): usize {
  const places = workspace + PLACES;
  // The kept side is made clockwise by swapping two corners.
  const secondCorner = keepClockwise ? 1 : 2;
  let survivor = workspace + SURVIVORS;
  let indices = load<usize>(chunk, CHUNK_INDICES);
  const end = indices + 2 * load<i32>(chunk, CHUNK_INDEX_COUNT);
  do {
    const corners = load<u64>(indices);
    const first = indexAt(corners, 0);
    const second = indexAt(corners, secondCorner);
    const third = indexAt(corners, 3 - secondCorner);
    const a = load<i64>(places + first * PLACE_SIZE);
    const b = load<i64>(places + second * PLACE_SIZE);
    const c = load<i64>(places + third * PLACE_SIZE);
    let box = NO_BOX;
    let kept = true;
    if (mayNeedClipping && (isOutside(a) || isOutside(b) || isOutside(c))) {
      if (isOutside(a) && isOutside(b) && isOutside(c) && (a & b & c) >> 32) continue;
    } else {
      if (areaOf(a, b, c) <= 0) continue;
      box = boxOf(places + first * PLACE_SIZE, places + second * PLACE_SIZE, places + third * PLACE_SIZE);
      kept = !isEmptyBox(box);
    }
    // Whether a tiny triangle misses every sample is past guessing, so no branch depends on it.
    store<u64>(survivor, first | (second << 16) | ((<u64>third) << 32));
    store<i64>(survivor, box, SURVIVOR_BOX);
    survivor += <i32>kept * SURVIVOR_SIZE;
  } while ((indices += 6) < end);
  return survivor;
}

function markAllGroups(chunk: usize, used: bool): void {
  const end = workspace + GROUPS + load<i32>(chunk, CHUNK_GROUP_COUNT) * 4;
  for (let at = workspace + GROUPS; at < end; at += 16) v128.store(at, ints(<i32>used));
}

function markSurvivors(end: usize): void {
  const groups = workspace + GROUPS;
  for (let survivor = workspace + SURVIVORS; survivor < end; survivor += SURVIVOR_SIZE) {
    const corners = load<u64>(survivor);
    store<i32>(groups + (indexAt(corners, 0) & ~3), 1);
    store<i32>(groups + (indexAt(corners, 1) & ~3), 1);
    store<i32>(groups + (indexAt(corners, 2) & ~3), 1);
  }
}

/** Whether a triangle is clear all over, as most of a specular layer is. */
// @inline
function isClear(a: usize, b: usize, c: usize): bool {
  const colors = load<u64>(a, VERTEX_COLOR) | load<u64>(b, VERTEX_COLOR) | load<u64>(c, VERTEX_COLOR);
  return !(colors & ~UNDER_HALF_A_LEVEL);
}

function binSurvivors(end: usize, writesDepth: bool): void {
  for (let survivor = workspace + SURVIVORS; survivor < end; survivor += SURVIVOR_SIZE) {
    const corners = load<u64>(survivor);
    const box = load<i64>(survivor, SURVIVOR_BOX);
    const a = indexAt(corners, 0);
    const b = indexAt(corners, 1);
    const c = indexAt(corners, 2);
    const first = vertexAt(a);
    const second = vertexAt(b);
    const third = vertexAt(c);
    if (!writesDepth && isClear(first, second, third)) continue;
    if (box == NO_BOX) binFan(workspace + CORNERS, clipTriangle(a, b, c));
    else binBoxed(first, second, third, box);
  }
}

function binStrokes(chunk: usize, corners: i32, width: f32): void {
  let indices = load<usize>(chunk, CHUNK_INDICES);
  const end = indices + 2 * load<i32>(chunk, CHUNK_INDEX_COUNT);
  for (; indices < end; indices += 2 * corners) {
    binStroke(load<u16>(indices), load<u16>(indices + 2 * corners - 2), corners == 1, width);
  }
}

function beginsInBatch(pass: i32): bool {
  const firstJob = load<usize>(DRAW_JOBS);
  return pass > load<i32>(firstJob, JOB_PASS) || load<i32>(firstJob, JOB_CHUNK) == 0;
}

// What the workspace holds. A model's layers and sides follow each other, and share this work.
let placedChunk: usize = 0;
let placedMatrix: usize = 0;
let anyOutside = false;
let culledSide = -1;
let survivorsEnd: usize = 0;

function binChunk(pass: i32, chunk: usize, corners: i32): void {
  const matrix = matrixOf(pass);
  const paint = paintOf(pass);
  const style = styleOf(pass);
  if (chunk != placedChunk || matrix != placedMatrix) {
    anyOutside = transformChunk(chunk, matrix);
    placedChunk = chunk;
    placedMatrix = matrix;
    culledSide = -1;
  }
  if (corners == 3 && culledSide != (style & KEEP_CLOCKWISE)) {
    culledSide = style & KEEP_CLOCKWISE;
    survivorsEnd = cull(chunk, culledSide != 0, anyOutside);
  }
  const end = corners == 3 ? survivorsEnd : 0;
  if (end == workspace + SURVIVORS) return;
  markAllGroups(chunk, corners < 3);
  markSurvivors(end);
  const mayHide = style & NEGATE_NORMALS && corners == 3 && isSolid(style) && beginsInBatch(pass);
  useLook(pass, paint, style, mayHide ? solidFrontAfter(pass) : 0);
  paintVertices(chunk, pass, paint, style);
  if (corners == 3) binSurvivors(end, (style & WRITE_DEPTH) != 0);
  else binStrokes(chunk, corners, floatAt(paint, PAINT_WIDTH));
}

/** Transforms, lights, clips and bins the chunks of one job. */
export function binJob(index: i32): void {
  if (isArenaFull()) return;
  openBins(index);
  placedChunk = 0;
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
