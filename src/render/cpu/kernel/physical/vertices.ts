// The vertex stage of a physically based pass. It lights nothing, and only gives each vertex its varyings.
import {
  ATTRIBUTE_COLOR,
  ATTRIBUTE_COORDINATES,
  ATTRIBUTE_NORMAL,
  ATTRIBUTE_POSITION,
  ATTRIBUTE_SECOND_COORDINATES,
  ATTRIBUTE_TANGENT,
} from '../../../frame/layout';
import { CHUNK_GROUP_COUNT } from '../../records';
import { allocate } from '../arena';
import { attributeOf, matrixOf, normalMatrixOf } from '../pass';
import { channelOf } from '../pixels';
import { dot, floats, ints, splatAt, storeTransposed } from '../simd';
import {
  GROUPS,
  SCREEN_POSITION_SIZE,
  SCREEN_POSITIONS,
  useVaryings,
  VERTEX_COLOR,
  VERTEX_VARYINGS,
  vertexSize,
  workspace,
} from '../workspace';
import { add, div, greater, inverseLength, mul, toLinear } from './math';

// The varyings, as offsets in a vertex. Directions and positions are in view space. A vertex ends after the last
// varying that its mesh has.
export const VERTEX_COORDINATES = VERTEX_VARYINGS;
export const VERTEX_POSITION = 32;
/** The normal of the mesh's front side, even in a pass that draws the back. */
export const VERTEX_NORMAL = 48;
/** x, y, z and the sign that the mesh gives. */
export const VERTEX_TANGENT = 64;
/** RGBA, with straight alpha. */
export const VERTEX_LINEAR_COLOR = 80;
export const VERTEX_SECOND_COORDINATES = 96;

/** Coordinate number `axis` of a group of vectors, multiplied by the first three rows of a matrix. */
// @inline
function rotated(vectors: usize, matrix: usize, axis: i32): v128 {
  const x = v128.load(vectors);
  const y = v128.load(vectors, 16);
  const z = v128.load(vectors, 32);
  return dot(x, y, z, splatAt(matrix, axis), splatAt(matrix, 4 + axis), splatAt(matrix, 8 + axis));
}

/** Stores a group's positions in view space, in four vertices. */
// @inline
export function storePositions(to: usize, positions: usize, matrix: usize): void {
  const inverseW = div(floats(1), add(rotated(positions, matrix, 3), splatAt(matrix, 15)));
  const x = mul(add(rotated(positions, matrix, 0), splatAt(matrix, 12)), inverseW);
  const y = mul(add(rotated(positions, matrix, 1), splatAt(matrix, 13)), inverseW);
  const z = mul(add(rotated(positions, matrix, 2), splatAt(matrix, 14)), inverseW);
  storeTransposed(to, vertexSize, x, y, z, floats(0));
}

/** Stores a group's directions as unit vectors, with `sign` as their fourth component. */
// @inline
export function storeDirections(to: usize, directions: usize, matrix: usize, sign: v128): void {
  const x = rotated(directions, matrix, 0);
  const y = rotated(directions, matrix, 1);
  const z = rotated(directions, matrix, 2);
  const toUnit = inverseLength(x, y, z);
  storeTransposed(to, vertexSize, mul(x, toUnit), mul(y, toUnit), mul(z, toUnit), sign);
}

// @inline
function storeColors(to: usize, premultiplied: v128): void {
  const alpha = channelOf(premultiplied, 3);
  const gain = div(floats(1), greater(alpha, floats(1.0 / 255)));
  const red = toLinear(mul(channelOf(premultiplied, 0), gain));
  const green = toLinear(mul(channelOf(premultiplied, 1), gain));
  const blue = toLinear(mul(channelOf(premultiplied, 2), gain));
  storeTransposed(to, vertexSize, red, green, blue, alpha);
}

/** Writes the groups of vertices that GROUPS marks as used to the arena. */
export function writePhysicalVertices(chunk: usize, pass: i32): void {
  const positions = attributeOf(chunk, ATTRIBUTE_POSITION);
  const normals = attributeOf(chunk, ATTRIBUTE_NORMAL);
  const coordinates = attributeOf(chunk, ATTRIBUTE_COORDINATES);
  const tangents = attributeOf(chunk, ATTRIBUTE_TANGENT);
  const colors = attributeOf(chunk, ATTRIBUTE_COLOR);
  const second = attributeOf(chunk, ATTRIBUTE_SECOND_COORDINATES);
  const lastVarying = second
    ? VERTEX_SECOND_COORDINATES
    : colors | tangents
      ? VERTEX_LINEAR_COLOR
      : VERTEX_NORMAL;
  useVaryings((lastVarying + 16 - VERTEX_VARYINGS) / 4);
  const matrix = matrixOf(pass);
  const normalMatrix = normalMatrixOf(pass);
  const stride = vertexSize;
  const zero = floats(0);
  const groups = load<i32>(chunk, CHUNK_GROUP_COUNT);

  for (let group = 0; group < groups; group++) {
    if (!load<usize>(workspace + GROUPS + group * 4)) continue;
    const vertex = allocate(4 * stride);
    store<usize>(workspace + GROUPS + group * 4, vertex);
    const screenPositions = workspace + SCREEN_POSITIONS + group * 4 * SCREEN_POSITION_SIZE;
    for (let lane = 0; lane < 4; lane++)
      v128.store(vertex + lane * stride, v128.load(screenPositions + lane * SCREEN_POSITION_SIZE));
    // The coordinates fill the second half of the vector that holds WPF's vertex colour. That colour is not used,
    // but binning may drop a triangle whose colours are all zero.
    const u = coordinates ? v128.load(coordinates + group * 32) : zero;
    const v = coordinates ? v128.load(coordinates + group * 32, 16) : zero;
    storeTransposed(vertex + VERTEX_COLOR, stride, ints(-1), ints(-1), u, v);
    storePositions(vertex + VERTEX_POSITION, positions + group * 48, matrix);
    if (normals) storeDirections(vertex + VERTEX_NORMAL, normals + group * 48, normalMatrix, zero);
    if (tangents)
      storeDirections(
        vertex + VERTEX_TANGENT,
        tangents + group * 64,
        matrix,
        v128.load(tangents + group * 64, 48),
      );
    if (colors) storeColors(vertex + VERTEX_LINEAR_COLOR, v128.load(colors + group * 16));
    if (second) {
      const pairs = second + group * 32;
      storeTransposed(
        vertex + VERTEX_SECOND_COORDINATES,
        stride,
        v128.load(pairs),
        v128.load(pairs, 16),
        zero,
        zero,
      );
    }
  }
}
