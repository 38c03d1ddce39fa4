// Sutherland-Hodgman clipping against the near and far planes and the guard band. It uses doubles, because a vertex
// may be millions of times farther away than the near plane.
import { DRAW_CLIP, DRAW_LEFT } from '../records';
import { floatAt } from './pass';
import { floats, ints } from './simd';
import { GUARD_BAND, snap } from './transform';
import {
  CLIP_POINT_SIZE,
  CLIP_POSITIONS,
  CLIPPED_VERTICES,
  MAX_POLYGON_POINTS,
  POLYGONS,
  varyingCount,
  VERTEX_COLOR,
  VERTEX_DEPTH,
  VERTEX_INVERSE_W,
  VERTEX_VARYINGS,
  vertexAt,
  vertexSize,
  workspace,
} from './workspace';

// The fields of a point, which is a vertex in clip space as doubles.
const X = 0;
const Y = 1;
const DEPTH = 2;
const W = 3;
const COLOR = 4;
const VARYINGS = 8;

const PLANE_COUNT = 6;

// @inline
function read(point: usize, field: i32): f64 {
  return load<f64>(point + (field << 3));
}

// @inline
function write(point: usize, field: i32, value: f64): void {
  store<f64>(point + (field << 3), value);
}

/** Loads one of the chunk's vertices as a point. Returns false if its position is not finite. */
function loadPoint(point: usize, index: usize): bool {
  const vertex = vertexAt(index);
  const position = workspace + CLIP_POSITIONS + (index >> 2) * 64 + (index & 3) * 4;
  for (let field = 0; field < 4; field++) {
    const value = floatAt(position, 4 * field);
    if (!isFinite(value)) return false;
    write(point, field, value);
    write(point, COLOR + field, load<u16>(vertex + 2 * field, VERTEX_COLOR));
  }
  for (let varying = 0; varying < varyingCount; varying++)
    write(point, VARYINGS + varying, load<f32>(vertex + 4 * varying, VERTEX_VARYINGS));
  return true;
}

/** Projects points into CLIPPED_VERTICES, with the same arithmetic as unclipped vertices get. */
function projectPoints(points: usize, count: i32): bool {
  const origin = v128.load64_zero(DRAW_LEFT);
  // A clipped point lies within this limit, unless rounding has ruined its w.
  const limit = <i32>GUARD_BAND * 256 + 256;
  const least = i32x4.sub(snap(v128.load64_zero(DRAW_CLIP), floats(1), origin), ints(limit));
  const most = i32x4.add(snap(v128.load64_zero(DRAW_CLIP + 8), floats(1), origin), ints(limit));
  for (let index = 0; index < count; index++) {
    const point = points + index * CLIP_POINT_SIZE;
    const vertex = workspace + CLIPPED_VERTICES + index * vertexSize;
    const inverseW = <f32>1 / <f32>read(point, W);
    if (!(inverseW > 0 && isFinite(inverseW))) return false;
    const position = snap(f32x4.demote_f64x2_zero(v128.load(point)), floats(inverseW), origin);
    v128.store(vertex, i32x4.min_s(i32x4.max_s(position, least), most));
    store<f32>(vertex, max<f32>(0, <f32>read(point, DEPTH) * inverseW), VERTEX_DEPTH);
    store<f32>(vertex, inverseW, VERTEX_INVERSE_W);
    for (let channel = 0; channel < 4; channel++) {
      store<u16>(vertex + 2 * channel, <u16>nearest(read(point, COLOR + channel)), VERTEX_COLOR);
    }
    for (let varying = 0; varying < varyingCount; varying++)
      store<f32>(vertex + 4 * varying, <f32>read(point, VARYINGS + varying), VERTEX_VARYINGS);
  }
  return true;
}

/**
 * A point's signed distance from a plane, negative outside. The planes are near, far, left, top, right and bottom.
 */
function distanceInside(plane: i32, point: usize): f64 {
  if (plane == 0) return read(point, W) - read(point, DEPTH);
  if (plane == 1) return read(point, DEPTH);
  const side = plane - 2;
  const beyond = read(point, side & 1 ? Y : X) - <f64>floatAt(DRAW_CLIP, side) * read(point, W);
  return (side < 2 ? beyond : -beyond) + <f64>GUARD_BAND * read(point, W);
}

/**
 * Finds where an edge crosses a plane. Starting always from the inner point gives both triangles at the edge the
 * same result.
 */
function intersect(plane: i32, inner: usize, outer: usize, crossing: usize): void {
  const distance = distanceInside(plane, inner);
  const share = distance / (distance - distanceInside(plane, outer));
  for (let field = 0; field < VARYINGS + varyingCount; field++) {
    write(crossing, field, read(inner, field) + share * (read(outer, field) - read(inner, field)));
  }
}

/** Clips the triangle with these indices into CLIPPED_VERTICES, and returns the number of vertices there. */
export function clipTriangle(a: usize, b: usize, c: usize): i32 {
  let points = workspace + POLYGONS;
  let kept = points + (MAX_POLYGON_POINTS + 1) * CLIP_POINT_SIZE;
  if (
    !loadPoint(points, a) ||
    !loadPoint(points + CLIP_POINT_SIZE, b) ||
    !loadPoint(points + 2 * CLIP_POINT_SIZE, c)
  )
    return 0;
  let count = 3;
  for (let plane = 0; plane < PLANE_COUNT; plane++) {
    let keptCount = 0;
    for (let index = 0; index < count && keptCount < MAX_POLYGON_POINTS; index++) {
      const from = points + index * CLIP_POINT_SIZE;
      const to = points + ((index + 1) % count) * CLIP_POINT_SIZE;
      const inside = distanceInside(plane, from) >= 0;
      if (inside) memory.copy(kept + CLIP_POINT_SIZE * keptCount++, from, 8 * (VARYINGS + varyingCount));
      if (inside != distanceInside(plane, to) >= 0) {
        intersect(plane, inside ? from : to, inside ? to : from, kept + CLIP_POINT_SIZE * keptCount++);
      }
    }
    const spare = points;
    points = kept;
    kept = spare;
    count = keptCount;
  }
  return projectPoints(points, count) ? count : 0;
}

/** Clips the line with these indices into CLIPPED_VERTICES. Returns false if none of the line is visible. */
export function clipLine(a: usize, b: usize): bool {
  const start = workspace + POLYGONS;
  const end = start + CLIP_POINT_SIZE;
  if (!loadPoint(start, a) || !loadPoint(end, b)) return false;
  for (let plane = 0; plane < PLANE_COUNT; plane++) {
    const startInside = distanceInside(plane, start) >= 0;
    const endInside = distanceInside(plane, end) >= 0;
    if (!startInside && !endInside) return false;
    if (!startInside) intersect(plane, end, start, start);
    if (!endInside) intersect(plane, start, end, end);
  }
  return projectPoints(start, 2);
}
