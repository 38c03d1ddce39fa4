// The first stage of a draw: transforms, culls, shades and bins the chunks of a job.
import {
  KEEP_CLOCKWISE,
  NEGATE_NORMALS,
  PAINT_BIAS_REDUCTION,
  PAINT_SHADING,
  PAINT_WIDTH,
  SHADE_UNLIT,
  PHYSICAL,
  WRITE_DEPTH,
} from '../../frame/layout';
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
import { binBoxed, binFan, openBins, beginPass } from './bins';
import { clipTriangle } from './clip';
import { areaOf, boxOf, isEmptyBox } from './triangle-bounds';
import { floatAt, isSolid, matrixOf, meshOf, paintOf, solidFrontAfter, flagsOf } from './pass';
import { writePhysicalVertices } from './physical/vertices';
import { ints } from './simd';
import { binStroke } from './strokes';
import { isOutside, transformChunk } from './transform';
import { shadeVertices } from './vertex-shading';
import {
  CLIPPED_VERTICES,
  GROUPS,
  SCREEN_POSITION_SIZE,
  SCREEN_POSITIONS,
  KEPT_TRIANGLES,
  VERTEX_COLOR,
  vertexAt,
  workspace,
} from './workspace';

/** A triangle that passed culling: its three indices, clockwise, and its box, or NO_BOX if it needs clipping. */
const TRIANGLE_SIZE = 16;
const TRIANGLE_BOX = 8;
const NO_BOX: i64 = -1;
/** The bits of a vertex's colour that are worth less than half a colour step. */
const ROUNDED_AWAY: u64 = 0x003f_003f_003f_003f;

/** One of the three 16-bit indices that are packed in `corners`. */
// @inline
function indexAt(corners: u64, corner: i32): usize {
  return (<usize>(corners >> (16 * corner))) & 0xffff;
}

/**
 * Culls triangles that face away or cover no sample. Lists the rest in KEPT_TRIANGLES, and returns the list's end.
 */
function cull(chunk: usize, keepClockwise: bool, mayNeedClipping: bool): usize {
  const positions = workspace + SCREEN_POSITIONS;
  // The kept side is made clockwise by swapping two corners.
  const secondCorner = keepClockwise ? 1 : 2;
  let triangle = workspace + KEPT_TRIANGLES;
  let indices = load<usize>(chunk, CHUNK_INDICES);
  const end = indices + 2 * load<i32>(chunk, CHUNK_INDEX_COUNT);
  do {
    const corners = load<u64>(indices);
    const first = indexAt(corners, 0);
    const second = indexAt(corners, secondCorner);
    const third = indexAt(corners, 3 - secondCorner);
    const a = load<i64>(positions + first * SCREEN_POSITION_SIZE);
    const b = load<i64>(positions + second * SCREEN_POSITION_SIZE);
    const c = load<i64>(positions + third * SCREEN_POSITION_SIZE);
    let box = NO_BOX;
    let kept = true;
    if (mayNeedClipping && (isOutside(a) || isOutside(b) || isOutside(c))) {
      if (isOutside(a) && isOutside(b) && isOutside(c) && (a & b & c) >> 32) continue;
    } else {
      if (areaOf(a, b, c) <= 0) continue;
      box = boxOf(
        positions + first * SCREEN_POSITION_SIZE,
        positions + second * SCREEN_POSITION_SIZE,
        positions + third * SCREEN_POSITION_SIZE,
      );
      kept = !isEmptyBox(box);
    }
    // The processor cannot predict whether a tiny triangle misses every sample, so this avoids a branch.
    store<u64>(triangle, first | (second << 16) | ((<u64>third) << 32));
    store<i64>(triangle, box, TRIANGLE_BOX);
    triangle += <i32>kept * TRIANGLE_SIZE;
  } while ((indices += 6) < end);
  return triangle;
}

function markAllGroups(chunk: usize, used: bool): void {
  const end = workspace + GROUPS + load<i32>(chunk, CHUNK_GROUP_COUNT) * 4;
  for (let at = workspace + GROUPS; at < end; at += 16) v128.store(at, ints(<i32>used));
}

function markUsedGroups(end: usize): void {
  const groups = workspace + GROUPS;
  for (let triangle = workspace + KEPT_TRIANGLES; triangle < end; triangle += TRIANGLE_SIZE) {
    const corners = load<u64>(triangle);
    store<i32>(groups + (indexAt(corners, 0) & ~3), 1);
    store<i32>(groups + (indexAt(corners, 1) & ~3), 1);
    store<i32>(groups + (indexAt(corners, 2) & ~3), 1);
  }
}

/** Whether a triangle is transparent black at every vertex, as most triangles of a specular pass are. */
// @inline
function isInvisible(a: usize, b: usize, c: usize): bool {
  const colors = load<u64>(a, VERTEX_COLOR) | load<u64>(b, VERTEX_COLOR) | load<u64>(c, VERTEX_COLOR);
  return !(colors & ~ROUNDED_AWAY);
}

function binKeptTriangles(end: usize, writesDepth: bool): void {
  for (let triangle = workspace + KEPT_TRIANGLES; triangle < end; triangle += TRIANGLE_SIZE) {
    const corners = load<u64>(triangle);
    const box = load<i64>(triangle, TRIANGLE_BOX);
    const a = indexAt(corners, 0);
    const b = indexAt(corners, 1);
    const c = indexAt(corners, 2);
    const first = vertexAt(a);
    const second = vertexAt(b);
    const third = vertexAt(c);
    if (!writesDepth && isInvisible(first, second, third)) continue;
    if (box == NO_BOX) binFan(workspace + CLIPPED_VERTICES, clipTriangle(a, b, c));
    else binBoxed(first, second, third, box);
  }
}

function binStrokes(chunk: usize, corners: i32, paint: usize): void {
  const width = floatAt(paint, PAINT_WIDTH);
  const bias: f32 =
    floatAt(paint, PAINT_SHADING) == <f32>SHADE_UNLIT ? 1 - floatAt(paint, PAINT_BIAS_REDUCTION) : 1;
  let indices = load<usize>(chunk, CHUNK_INDICES);
  const end = indices + 2 * load<i32>(chunk, CHUNK_INDEX_COUNT);
  for (; indices < end; indices += 2 * corners) {
    binStroke(load<u16>(indices), load<u16>(indices + 2 * corners - 2), corners == 1, width, bias);
  }
}

/** Whether the pass's first chunk is in the current batch. */
function beginsInBatch(pass: i32): bool {
  const firstJob = load<usize>(DRAW_JOBS);
  return pass > load<i32>(firstJob, JOB_PASS) || load<i32>(firstJob, JOB_CHUNK) == 0;
}

// The chunk whose transformed and culled triangles the workspace holds. A model's passes are consecutive, so they
// reuse this work.
let transformedChunk: usize = 0;
let transformedMatrix: usize = 0;
let anyOutside = false;
let culledSide = -1;
let keptEnd: usize = 0;

function binChunk(pass: i32, chunk: usize, corners: i32): void {
  const matrix = matrixOf(pass);
  const paint = paintOf(pass);
  const passFlags = flagsOf(pass);
  if (chunk != transformedChunk || matrix != transformedMatrix) {
    anyOutside = transformChunk(chunk, matrix);
    transformedChunk = chunk;
    transformedMatrix = matrix;
    culledSide = -1;
  }
  if (corners == 3 && culledSide != (passFlags & KEEP_CLOCKWISE)) {
    culledSide = passFlags & KEEP_CLOCKWISE;
    keptEnd = cull(chunk, culledSide != 0, anyOutside);
  }
  const end = corners == 3 ? keptEnd : 0;
  if (end == workspace + KEPT_TRIANGLES) return;
  markAllGroups(chunk, corners < 3);
  markUsedGroups(end);
  const mayHide = passFlags & NEGATE_NORMALS && corners == 3 && isSolid(passFlags) && beginsInBatch(pass);
  beginPass(pass, paint, passFlags, mayHide ? solidFrontAfter(pass) : 0);
  if (WITH_PHYSICAL && passFlags & PHYSICAL) writePhysicalVertices(chunk, pass);
  else shadeVertices(chunk, pass, paint, passFlags);
  if (corners == 3) binKeptTriangles(end, (passFlags & WRITE_DEPTH) != 0);
  else binStrokes(chunk, corners, paint);
}

/** Transforms, lights, clips and bins the chunks of one job. */
export function binJob(index: i32): void {
  if (isArenaFull()) return;
  openBins(index);
  transformedChunk = 0;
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
