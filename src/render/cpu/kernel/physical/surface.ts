// The pass whose fragments are being shaded: its surface record, and what its mesh has.
import {
  ATTRIBUTE_COLOR,
  ATTRIBUTE_NORMAL,
  ATTRIBUTE_SECOND_COORDINATES,
  ATTRIBUTE_TANGENT,
  KEEP_CLOCKWISE,
  NEGATE_NORMALS,
  PAINT_SIZE,
} from '../../../frame/layout';
import { IS_UNLIT, SURFACE_FEATURES, SURFACE_SIZE } from '../../../physical/layout';
import { DRAW_PAINTS, DRAW_SURFACES, MESH_SIZE } from '../../records';
import { STATE_FLAGS, STATE_PAINT, STATE_PASS } from '../bins';
import { attributeOf, floatAt, matrixOf, meshOf, vectorAt } from '../pass';
import { splatAt } from '../simd';

export let paint: usize = 0;
let surface: usize = 0;
let features = 0;
export let hasTangents = false;
export let hasColors = false;
export let hasSecondCoordinates = false;
/** -1 for a back side, and otherwise 1. */
export let sideSign: f32 = 1;
/** -1 if binning swapped two corners of each triangle, and otherwise 1. */
export let windingSign: f32 = 1;
/** The determinant of the model's matrix, which is negative if the matrix mirrors. */
export let determinant: f32 = 1;

/** Whether the surface has any of these IS_ and HAS_ flags. */
// @inline
export function has(flags: i32): bool {
  return (features & flags) != 0;
}

// @inline
export function hasMap(role: i32): bool {
  return has(1 << role);
}

/** A number from the surface record. */
// @inline
export function fieldOf(word: i32): f32 {
  return floatAt(surface, word);
}

/** A number from the surface record, in every lane. */
// @inline
export function factor(word: i32): v128 {
  return splatAt(surface, word);
}

/** Four numbers from the surface record. */
// @inline
export function factors(word: i32): v128 {
  return vectorAt(surface, word);
}

// @inline
function minor(matrix: usize, left: i32, right: i32): f32 {
  return (
    floatAt(matrix, 4 + left) * floatAt(matrix, 8 + right) -
    floatAt(matrix, 4 + right) * floatAt(matrix, 8 + left)
  );
}

/** Makes a pass state's surface the current one. */
export function useSurface(state: usize): void {
  const pass = load<i32>(state, STATE_PASS);
  const flags = load<i32>(state, STATE_FLAGS);
  const chunk = meshOf(pass) + MESH_SIZE;
  const matrix = matrixOf(pass);
  paint = load<usize>(state, STATE_PAINT);
  surface = load<usize>(DRAW_SURFACES) + ((paint - load<usize>(DRAW_PAINTS)) / PAINT_SIZE) * SURFACE_SIZE;
  // Lines and points have no normals to light.
  features = (<i32>fieldOf(SURFACE_FEATURES)) | (attributeOf(chunk, ATTRIBUTE_NORMAL) ? 0 : IS_UNLIT);
  hasTangents = attributeOf(chunk, ATTRIBUTE_TANGENT) != 0;
  hasColors = attributeOf(chunk, ATTRIBUTE_COLOR) != 0;
  hasSecondCoordinates = attributeOf(chunk, ATTRIBUTE_SECOND_COORDINATES) != 0;
  sideSign = flags & NEGATE_NORMALS ? -1 : 1;
  windingSign = flags & KEEP_CLOCKWISE ? 1 : -1;
  determinant =
    floatAt(matrix, 0) * minor(matrix, 1, 2) +
    floatAt(matrix, 1) * minor(matrix, 2, 0) +
    floatAt(matrix, 2) * minor(matrix, 0, 1);
}
