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
  DRAW_JOB_COUNT,
  DRAW_JOBS,
  JOB_CHUNK,
  JOB_CHUNK_COUNT,
  JOB_PASS,
  JOB_TO_NEXT,
  JOB_TO_PREVIOUS,
  MESH_CHUNK_COUNT,
  MESH_CORNERS,
  MESH_SIZE,
} from '../records';
import { isArenaFull } from './arena';
import { beginPass, binBoxed, binFan, jobAt, openBins } from './bins';
import { clipTriangle } from './clip';
import { nearestSample } from './occlusion';
import { floatAt, isSolid, matrixOf, meshOf, paintOf, solidFrontAfter, flagsOf } from './pass';
import { writePhysicalVertices } from './physical/vertices';
import { greatestOfFour, ints, leastOfFour, zipHigh, zipLow } from './simd';
import { binStroke } from './strokes';
import { isOutside, transformChunk } from './transform';
import { areaOf, boxOf, isEmptyBox } from './triangle-bounds';
import { shadeVertices } from './vertex-shading';
import {
  CLIPPED_VERTICES,
  GROUPS,
  KEPT_LIST_SIZE,
  KEPT_TRIANGLES,
  SCREEN_POSITION_SIZE,
  SCREEN_POSITIONS,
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
 * Culls triangles that face away or cover no sample. Lists the rest from `triangle` on, and returns the list's end.
 */
function cull(chunk: usize, triangle: usize, keepClockwise: bool, mayNeedClipping: bool): usize {
  const positions = workspace + SCREEN_POSITIONS;
  // The kept side is made clockwise by swapping two corners.
  const secondCorner = keepClockwise ? 1 : 2;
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

function markUsedGroups(kept: usize, end: usize): void {
  const groups = workspace + GROUPS;
  for (let triangle = kept; triangle < end; triangle += TRIANGLE_SIZE) {
    const corners = load<u64>(triangle);
    store<i32>(groups + (indexAt(corners, 0) & ~3), 1);
    store<i32>(groups + (indexAt(corners, 1) & ~3), 1);
    store<i32>(groups + (indexAt(corners, 2) & ~3), 1);
  }
}

/** A bound on the depths of the triangles among the groups that are marked as used. */
function nearestUsed(chunk: usize): f32 {
  let least = ints(i32.MAX_VALUE);
  let most = ints(0);
  const end = workspace + GROUPS + load<i32>(chunk, CHUNK_GROUP_COUNT) * 4;
  let at = workspace + SCREEN_POSITIONS;
  for (let group = workspace + GROUPS; group < end; group += 4, at += 4 * SCREEN_POSITION_SIZE) {
    if (!load<i32>(group)) continue;
    const depths = zipLow(
      zipHigh(v128.load(at), v128.load(at + 16)),
      zipHigh(v128.load(at + 32), v128.load(at + 48)),
    );
    least = i32x4.min_s(least, depths);
    most = i32x4.max_s(most, depths);
  }
  return nearestSample(leastOfFour(least), greatestOfFour(most));
}

/** Whether a triangle is transparent black at every vertex, as most triangles of a specular pass are. */
// @inline
function isInvisible(a: usize, b: usize, c: usize): bool {
  const colors = load<u64>(a, VERTEX_COLOR) | load<u64>(b, VERTEX_COLOR) | load<u64>(c, VERTEX_COLOR);
  return !(colors & ~ROUNDED_AWAY);
}

function binKeptTriangles(kept: usize, end: usize, writesDepth: bool): void {
  for (let triangle = kept; triangle < end; triangle += TRIANGLE_SIZE) {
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
// The ends of the two sides' lists, or 0 for a side that has not been culled yet.
let clockwiseEnd: usize = 0;
let counterclockwiseEnd: usize = 0;

function binChunk(pass: i32, chunk: usize, corners: i32): void {
  const matrix = matrixOf(pass);
  const paint = paintOf(pass);
  const passFlags = flagsOf(pass);
  if (chunk != transformedChunk || matrix != transformedMatrix) {
    anyOutside = transformChunk(chunk, matrix);
    transformedChunk = chunk;
    transformedMatrix = matrix;
    clockwiseEnd = counterclockwiseEnd = 0;
  }
  const keepClockwise = (passFlags & KEEP_CLOCKWISE) != 0;
  const kept = workspace + KEPT_TRIANGLES + <usize>keepClockwise * KEPT_LIST_SIZE;
  let end = keepClockwise ? clockwiseEnd : counterclockwiseEnd;
  if (corners == 3 && !end) {
    end = cull(chunk, kept, keepClockwise, anyOutside);
    if (keepClockwise) clockwiseEnd = end;
    else counterclockwiseEnd = end;
  }
  if (end == kept) return;
  markAllGroups(chunk, corners < 3);
  markUsedGroups(kept, end);
  const mayHide = passFlags & NEGATE_NORMALS && corners == 3 && isSolid(passFlags) && beginsInBatch(pass);
  beginPass(
    pass,
    paint,
    passFlags,
    mayHide ? solidFrontAfter(pass) : 0,
    corners == 3 && !anyOutside ? nearestUsed(chunk) : Infinity,
  );
  if (WITH_PHYSICAL && passFlags & PHYSICAL) writePhysicalVertices(chunk, pass);
  else shadeVertices(chunk, pass, paint, passFlags);
  if (corners == 3) binKeptTriangles(kept, end, (passFlags & WRITE_DEPTH) != 0);
  else binStrokes(chunk, corners, paint);
}

function binChunksOf(job: usize): void {
  let pass = load<i32>(job, JOB_PASS);
  let chunk = load<i32>(job, JOB_CHUNK);
  for (let left = load<i32>(job, JOB_CHUNK_COUNT); left > 0; pass++, chunk = 0) {
    const mesh = meshOf(pass);
    for (; left > 0 && chunk < load<i32>(mesh, MESH_CHUNK_COUNT); chunk++, left--) {
      binChunk(pass, mesh + MESH_SIZE + chunk * CHUNK_SIZE, load<i32>(mesh, MESH_CORNERS));
    }
  }
}

/** Transforms, lights, clips and bins the chunks of one job, and of the later jobs in the batch that are linked to it. */
export function binJob(index: i32): void {
  const toPrevious = <i32>load<u16>(jobAt(index), JOB_TO_PREVIOUS);
  if (toPrevious && toPrevious <= index) return;
  transformedChunk = 0;
  while (index < load<i32>(DRAW_JOB_COUNT) && !isArenaFull()) {
    openBins(index);
    binChunksOf(jobAt(index));
    const toNext = <i32>load<u16>(jobAt(index), JOB_TO_NEXT);
    if (!toNext) return;
    index += toNext;
  }
}
