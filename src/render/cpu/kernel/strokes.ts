// Strokes are lines and points. Each becomes a rectangle of constant width on the screen.
import { DRAW_LEFT, DRAW_MULTISAMPLED, DRAW_PROJECTION, DRAW_TOP } from '../records';
import { binFan } from './bins';
import { clipLine } from './clip';
import { floatAt } from './pass';
import { GUARD_BAND, isOutside } from './transform';
import {
  CLIPPED_VERTICES,
  VERTEX_DEPTH,
  vertexSize,
  VERTEX_X,
  VERTEX_Y,
  vertexAt,
  workspace,
} from './workspace';

/**
 * A stroke shows on a surface through it, if the surface recedes by at most this many pixels for each pixel across.
 */
const STEEPEST_SURFACE: f32 = 3;

/**
 * The squared gradient in view space of screen x, y or depth (`column` 0, 1 or 2), times w squared, where that
 * coordinate equals `value`.
 */
// @inline
function squaredGradient(column: i32, value: f32): f32 {
  let sum: f32 = 0;
  for (let row = 0; row < 12; row += 4) {
    const change = floatAt(DRAW_PROJECTION, row + column) - value * floatAt(DRAW_PROJECTION, row + 3);
    sum += change * change;
  }
  return sum;
}

/** The vertex's depth after moving towards the camera by the distance that `pixels` pixels span at the vertex. */
function biasedDepth(vertex: usize, pixels: f32): f32 {
  const depth = load<f32>(vertex, VERTEX_DEPTH);
  if (pixels == 0) return depth;
  const x = <f32>((load<i32>(vertex, VERTEX_X) >> 8) + load<i32>(DRAW_LEFT));
  const y = <f32>((load<i32>(vertex, VERTEX_Y) >> 8) + load<i32>(DRAW_TOP));
  const across = min(squaredGradient(0, x), squaredGradient(1, y));
  return depth + pixels * sqrt(squaredGradient(2, depth) / across);
}

// @inline
function placeCorner(corner: usize, end: usize, dx: i32, dy: i32, depth: f32): void {
  for (let at = 0; at < vertexSize; at += 16) v128.store(corner + at, v128.load(end + at));
  store<i32>(corner, load<i32>(end, VERTEX_X) + dx, VERTEX_X);
  store<i32>(corner, load<i32>(end, VERTEX_Y) + dy, VERTEX_Y);
  store<f32>(corner, depth, VERTEX_DEPTH);
}

/** Bins the line between two of the chunk's indices, or the square around one if `isPoint`. `bias` scales the depth bias. */
export function binStroke(first: usize, last: usize, isPoint: bool, width: f32, bias: f32): void {
  if (!(width > 0)) return;
  let start = vertexAt(first);
  let end = vertexAt(last);
  if (isOutside(load<i64>(start)) || isOutside(load<i64>(end))) {
    if (!clipLine(first, last)) return;
    start = workspace + CLIPPED_VERTICES;
    end = start + vertexSize;
  }
  // Anything thinner would slip between the samples.
  const thinnest: f32 = load<bool>(DRAW_MULTISAMPLED) ? 0.5 : 1;
  const radius = min(max(width, thinnest), GUARD_BAND) / 2;
  const dx = isPoint ? <f32>1 : <f32>(load<i32>(end, VERTEX_X) - load<i32>(start, VERTEX_X));
  const dy = <f32>(load<i32>(end, VERTEX_Y) - load<i32>(start, VERTEX_Y));
  if (dx == 0 && dy == 0) return;
  const scale = (radius * 256) / sqrt(dx * dx + dy * dy);
  const alongX = <i32>nearest(dx * scale);
  const alongY = <i32>nearest(dy * scale);
  const cap = isPoint ? alongX : 0;

  const startDepth = biasedDepth(start, STEEPEST_SURFACE * radius * bias);
  const endDepth = isPoint ? startDepth : biasedDepth(end, STEEPEST_SURFACE * radius * bias);
  // A projection that flattens the picture gives no depth.
  if (!isFinite(startDepth + endDepth)) return;
  const corners = workspace + CLIPPED_VERTICES + 2 * vertexSize;
  placeCorner(corners, start, alongY - cap, -alongX, startDepth);
  placeCorner(corners + vertexSize, end, alongY + cap, -alongX, endDepth);
  placeCorner(corners + 2 * vertexSize, end, cap - alongY, alongX, endDepth);
  placeCorner(corners + 3 * vertexSize, start, -cap - alongY, alongX, startDepth);
  binFan(corners, 4);
}
