// Reads the Frame's passes, paints and maps, whose records ../../frame/layout.ts describes.
import {
  KEEP_CLOCKWISE,
  MAP_SIZE,
  MAP_TEXTURE,
  MATRIX_SIZE,
  NORMAL_MATRIX_SIZE,
  PAINT_FIRST_MAP,
  PAINT_MAP_COUNT,
  PAINT_SIZE,
  PASS_FLAGS,
  PASS_MATRIX,
  PASS_MESH,
  PASS_PAINT,
  PASS_SIZE,
  PHYSICAL,
  SOLID,
} from '../../frame/layout';
import {
  CHUNK_ATTRIBUTES,
  DRAW_MAPS,
  DRAW_MATRICES,
  DRAW_MESHES,
  DRAW_NORMAL_MATRICES,
  DRAW_PAINTS,
  DRAW_PASS_COUNT,
  DRAW_PASSES,
  DRAW_TEXTURES,
} from '../records';

/** A flag that the kernel adds to a pass's own: the pass is a solid back side, and a solid front side follows. */
export const BEFORE_FRONT = 2048;

/** Word number `word` of a record of floats. */
// @inline
export function floatAt(record: usize, word: i32): f32 {
  return load<f32>(record + (word << 2));
}

// @inline
export function vectorAt(record: usize, word: i32): v128 {
  return v128.load(record + (word << 2));
}

// @inline
function passField(pass: i32, word: i32): i32 {
  return load<i32>(load<usize>(DRAW_PASSES) + ((pass * PASS_SIZE + word) << 2));
}

// @inline
export function meshOf(pass: i32): usize {
  return load<usize>(load<usize>(DRAW_MESHES) + (passField(pass, PASS_MESH) << 2));
}

// @inline
export function matrixOf(pass: i32): usize {
  return load<usize>(DRAW_MATRICES) + passField(pass, PASS_MATRIX) * MATRIX_SIZE * 4;
}

// @inline
export function paintOf(pass: i32): usize {
  return load<usize>(DRAW_PAINTS) + passField(pass, PASS_PAINT) * PAINT_SIZE * 4;
}

/** The number of a paint's maps. */
// @inline
export function mapCountOf(paint: usize): i32 {
  return <i32>floatAt(paint, PAINT_MAP_COUNT);
}

/** The record of a paint's map number `index`. */
// @inline
export function mapOf(paint: usize, index: i32): usize {
  return load<usize>(DRAW_MAPS) + (<i32>floatAt(paint, PAINT_FIRST_MAP) + index) * MAP_SIZE * 4;
}

// @inline
export function textureOf(map: usize): usize {
  return load<usize>(load<usize>(DRAW_TEXTURES) + ((<i32>floatAt(map, MAP_TEXTURE)) << 2));
}

/** The address of a chunk's values for one of the ATTRIBUTE_ numbers, or 0 if the mesh has none. */
// @inline
export function attributeOf(chunk: usize, attribute: i32): usize {
  return load<usize>(chunk + (attribute << 2), CHUNK_ATTRIBUTES);
}

/** The number of floats that a paint interpolates across its triangles, besides the colour: u and v for each map. */
// @inline
export function varyingCountOf(paint: usize): i32 {
  return 2 * mapCountOf(paint);
}

// @inline
export function normalMatrixOf(pass: i32): usize {
  return load<usize>(DRAW_NORMAL_MATRICES) + passField(pass, PASS_MATRIX) * NORMAL_MATRIX_SIZE * 4;
}

// @inline
export function flagsOf(pass: i32): i32 {
  return passField(pass, PASS_FLAGS);
}

/** Whether a pass with these flags hides what is behind it, whatever the order of drawing. */
// @inline
export function isSolid(passFlags: i32): bool {
  return (passFlags & SOLID) == SOLID;
}

/** Whether a pass with these flags is shaded after it has been rasterised, by physical/deferred.ts. */
// @inline
export function isDeferred(passFlags: i32): bool {
  return WITH_PHYSICAL != 0 && (passFlags & (SOLID | PHYSICAL)) == (SOLID | PHYSICAL);
}

/** The first pass of the same model's other side, if that side comes next and the pass is solid. Otherwise 0. */
export function solidFrontAfter(pass: i32): i32 {
  for (let next = pass + 1; next < load<i32>(DRAW_PASS_COUNT); next++) {
    if (passField(next, PASS_MESH) != passField(pass, PASS_MESH) || matrixOf(next) != matrixOf(pass)) break;
    if ((passField(next, PASS_FLAGS) ^ passField(pass, PASS_FLAGS)) & KEEP_CLOCKWISE)
      return isSolid(flagsOf(next)) ? next : 0;
  }
  return 0;
}
