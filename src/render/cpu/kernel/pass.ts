// Reads the Frame's passes.
import {
  BLEND_ADD,
  KEEP_CLOCKWISE,
  MATRIX_SIZE,
  NO_TEXTURE,
  PAINT_COLOR,
  PAINT_CUT,
  PAINT_SHADING,
  PAINT_SIZE,
  PAINT_TEXTURE,
  PAINT_TINT,
  PASS_FLAGS,
  PASS_MATRIX,
  PASS_MESH,
  PASS_PAINT,
  PASS_SIZE,
  SHADE_SPECULAR,
  WRITE_DEPTH,
} from '../../frame/layout';
import {
  DRAW_MATRICES,
  DRAW_MESHES,
  DRAW_PAINTS,
  DRAW_PASS_COUNT,
  DRAW_PASSES,
  DRAW_TEXTURES,
  MESH_OPAQUE,
  TEXTURE_OPAQUE,
} from '../records';
import { floats } from './simd';

// A style is a pass's flags and these.
/** Replaces what is beneath it. */
export const OPAQUE = 256;
export const TEXTURED = 512;
/** Its texture is clear outside a rectangle. */
export const CUT = 1024;
/** A solid back side, whose solid front follows. */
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

// @inline
export function textureOf(paint: usize): usize {
  return load<usize>(load<usize>(DRAW_TEXTURES) + ((<i32>floatAt(paint, PAINT_TEXTURE)) << 2));
}

export function styleOf(pass: i32): i32 {
  const paint = paintOf(pass);
  let style = passField(pass, PASS_FLAGS);
  let opaque =
    !(style & BLEND_ADD) &&
    floatAt(paint, PAINT_SHADING) != <f32>SHADE_SPECULAR &&
    floatAt(paint, PAINT_COLOR + 3) * floatAt(paint, PAINT_TINT + 3) >= 1 &&
    load<bool>(meshOf(pass), MESH_OPAQUE);
  if (floatAt(paint, PAINT_TEXTURE) != <f32>NO_TEXTURE) {
    const cut = v128.any_true(f32x4.ne(f32x4.abs(vectorAt(paint, PAINT_CUT)), floats(Infinity)));
    style |= cut ? TEXTURED | CUT : TEXTURED;
    opaque = opaque && !cut && load<bool>(textureOf(paint), TEXTURE_OPAQUE);
  }
  return opaque ? style | OPAQUE : style;
}

/** Whether a style hides what is behind it, whatever the order of drawing. */
// @inline
export function isSolid(style: i32): bool {
  return (style & (OPAQUE | WRITE_DEPTH)) == (OPAQUE | WRITE_DEPTH);
}

/** The pass that begins the other side of this one's model, if that follows and is solid. Otherwise 0. */
export function solidFrontAfter(pass: i32): i32 {
  for (let next = pass + 1; next < load<i32>(DRAW_PASS_COUNT); next++) {
    if (passField(next, PASS_MESH) != passField(pass, PASS_MESH) || matrixOf(next) != matrixOf(pass)) break;
    if ((passField(next, PASS_FLAGS) ^ passField(pass, PASS_FLAGS)) & KEEP_CLOCKWISE)
      return isSolid(styleOf(next)) ? next : 0;
  }
  return 0;
}
