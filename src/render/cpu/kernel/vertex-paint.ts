// Gives the vertices in use their colours and texture coordinates.
import {
  BLEND_ADD,
  NEGATE_NORMALS,
  PAINT_AMBIENT,
  PAINT_COLOR,
  PAINT_MAPPING,
  PAINT_SHADING,
  PAINT_SPECULAR_POWER,
  PAINT_TINT,
  SHADE_DIFFUSE,
  SHADE_SPECULAR,
  SHADE_UNLIT,
  TEXTURED,
} from '../../frame/layout';
import {
  CHUNK_COLORS,
  CHUNK_COORDINATES,
  CHUNK_GROUP_COUNT,
  CHUNK_NORMALS,
  CHUNK_POSITIONS,
  DRAW_AMBIENT,
} from '../records';
import { allocate } from './arena';
import {
  hasLocalLights,
  lightBlue,
  lightGreen,
  lightRed,
  sumLights,
  useMatrices,
  useSpecularPower,
} from './lighting';
import { floatAt, matrixOf, normalMatrixOf, vectorAt } from './pass';
import {
  floats,
  ints,
  lane0,
  lane1,
  lane2,
  lane3,
  mad,
  roundToInts,
  saturate,
  spread,
  storeTransposed,
} from './simd';
import { COLOR_UNIT, GROUPS, PLACE_SIZE, PLACES, VERTEX_COLOR, VERTEX_SIZE, workspace } from './workspace';

/** Channel number `index` of four RGBA colours, from 0 to 1. */
// @inline
function channel(colors: v128, index: i32): v128 {
  return f32x4.mul(
    f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(colors, 8 * index), ints(255))),
    floats(1.0 / 255),
  );
}

// @inline
function pair(low: v128, high: v128): v128 {
  return v128.or(roundToInts(low), i32x4.shl(roundToInts(high), 16));
}

/** Coordinate number `axis` in the texture's square. */
// @inline
function mapped(paint: usize, u: v128, v: v128, axis: i32): v128 {
  const fromV = mad(v, spread(paint, PAINT_MAPPING + 2 + axis), spread(paint, PAINT_MAPPING + 4 + axis));
  return mad(u, spread(paint, PAINT_MAPPING + axis), fromV);
}

// @inline
function paintGroups(chunk: usize, paint: usize, style: i32, shading: i32, local: bool): void {
  const zero = floats(0);
  const color = vectorAt(paint, PAINT_COLOR);
  const ambient = f32x4.mul(v128.load(DRAW_AMBIENT), vectorAt(paint, PAINT_AMBIENT));
  const base = shading == SHADE_DIFFUSE ? ambient : shading == SHADE_SPECULAR ? zero : color;
  const tint = f32x4.mul(saturate(vectorAt(paint, PAINT_TINT)), floats(255 * COLOR_UNIT));
  const hasAlpha = shading != SHADE_SPECULAR && !(style & BLEND_ADD);
  const opacity = hasAlpha ? lane3(f32x4.mul(saturate(color), tint)) : zero;
  const positions = load<usize>(chunk, CHUNK_POSITIONS);
  const normals = load<usize>(chunk, CHUNK_NORMALS);
  const colors = load<usize>(chunk, CHUNK_COLORS);
  const coordinates = load<usize>(chunk, CHUNK_COORDINATES);
  const groups = load<i32>(chunk, CHUNK_GROUP_COUNT);
  const space = workspace;

  for (let group = 0; group < groups; group++) {
    if (!load<usize>(space + GROUPS + group * 4)) continue;
    let red = lane0(base);
    let green = lane1(base);
    let blue = lane2(base);
    let alpha = opacity;
    if (shading != SHADE_UNLIT) {
      sumLights(positions + group * 48, normals + group * 48, local, shading == SHADE_SPECULAR);
      red = mad(lightRed, lane0(color), red);
      green = mad(lightGreen, lane1(color), green);
      blue = mad(lightBlue, lane2(color), blue);
    }
    red = f32x4.mul(saturate(red), lane0(tint));
    green = f32x4.mul(saturate(green), lane1(tint));
    blue = f32x4.mul(saturate(blue), lane2(tint));
    if (colors) {
      const own = v128.load(colors + group * 16);
      red = f32x4.mul(red, channel(own, 0));
      green = f32x4.mul(green, channel(own, 1));
      blue = f32x4.mul(blue, channel(own, 2));
      alpha = f32x4.mul(alpha, channel(own, 3));
    }
    let u = zero;
    let v = zero;
    if (style & TEXTURED) {
      const ownU = coordinates ? v128.load(coordinates + group * 32) : zero;
      const ownV = coordinates ? v128.load(coordinates + group * 32, 16) : zero;
      u = mapped(paint, ownU, ownV, 0);
      v = mapped(paint, ownU, ownV, 1);
    }
    const places = space + PLACES + group * 4 * PLACE_SIZE;
    const vertex = allocate(4 * VERTEX_SIZE);
    store<usize>(space + GROUPS + group * 4, vertex);
    v128.store(vertex, v128.load(places));
    v128.store(vertex + VERTEX_SIZE, v128.load(places + PLACE_SIZE));
    v128.store(vertex + 2 * VERTEX_SIZE, v128.load(places + 2 * PLACE_SIZE));
    v128.store(vertex + 3 * VERTEX_SIZE, v128.load(places + 3 * PLACE_SIZE));
    storeTransposed(vertex + VERTEX_COLOR, VERTEX_SIZE, pair(red, green), pair(blue, alpha), u, v);
  }
}

/** Finishes the groups of vertices that are marked as used, in the arena. */
export function paintVertices(chunk: usize, pass: i32, paint: usize, style: i32): void {
  const shading = load<usize>(chunk, CHUNK_NORMALS) ? <i32>floatAt(paint, PAINT_SHADING) : SHADE_UNLIT;
  if (shading == SHADE_UNLIT) {
    paintGroups(chunk, paint, style, SHADE_UNLIT, false);
    return;
  }
  useMatrices(matrixOf(pass), normalMatrixOf(pass), (style & NEGATE_NORMALS) != 0);
  if (shading == SHADE_SPECULAR) {
    useSpecularPower(floatAt(paint, PAINT_SPECULAR_POWER));
    paintGroups(chunk, paint, style, SHADE_SPECULAR, true);
  } else if (hasLocalLights()) paintGroups(chunk, paint, style, SHADE_DIFFUSE, true);
  else paintGroups(chunk, paint, style, SHADE_DIFFUSE, false);
}
