// Vertex shading: gives the vertices that survive culling their colours and varyings.
import {
  ATTRIBUTE_COLOR,
  ATTRIBUTE_NORMAL,
  ATTRIBUTE_POSITION,
  BLEND_ADD,
  LIT_PER_PIXEL,
  MAP_ATTRIBUTE,
  MAP_TRANSFORM,
  NEGATE_NORMALS,
  PAINT_AMBIENT,
  PAINT_COLOR,
  PAINT_SHADING,
  PAINT_SPECULAR_POWER,
  PAINT_TINT,
  SHADE_DIFFUSE,
  SHADE_SPECULAR,
  SHADE_UNLIT,
  TEXTURED,
} from '../../frame/layout';
import { CHUNK_GROUP_COUNT, DRAW_AMBIENT, MESH_CORNERS } from '../records';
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
import {
  attributeOf,
  floatAt,
  mapCountOf,
  mapOf,
  matrixOf,
  meshOf,
  normalMatrixOf,
  varyingCountOf,
  vectorAt,
} from './pass';
import { pixelLightVaryings, writeLightVaryings } from './physical/pixel-lighting';
import { channelOf } from './pixels';
import {
  floats,
  lane0,
  lane1,
  lane2,
  lane3,
  mad,
  roundToInts,
  saturate,
  splatAt,
  storeTransposed,
} from './simd';
import {
  COLOR_UNIT,
  GROUPS,
  SCREEN_POSITION_SIZE,
  SCREEN_POSITIONS,
  useVaryings,
  VERTEX_COLOR,
  VERTEX_VARYINGS,
  vertexSize,
  workspace,
} from './workspace';

/** A kind of shading, besides a paint's own, that leaves the light white for the pixel stage to multiply. */
const SHADE_LATER = -1;

// @inline
function pair(low: v128, high: v128): v128 {
  return v128.or(roundToInts(low), i32x4.shl(roundToInts(high), 16));
}

/** Coordinate number `axis` in a map's texture, for a group of vertices. `coordinates` is 0 for all zeros. */
// @inline
function mapped(map: usize, coordinates: usize, group: i32, axis: i32): v128 {
  const u = coordinates ? v128.load(coordinates + group * 32) : floats(0);
  const v = coordinates ? v128.load(coordinates + group * 32, 16) : floats(0);
  const fromV = mad(v, splatAt(map, MAP_TRANSFORM + 2 + axis), splatAt(map, MAP_TRANSFORM + 4 + axis));
  return mad(u, splatAt(map, MAP_TRANSFORM + axis), fromV);
}

// @inline
function coordinatesOf(chunk: usize, map: usize): usize {
  return attributeOf(chunk, <i32>floatAt(map, MAP_ATTRIBUTE));
}

/** Stores varying number `varying` in each of a group's four vertices. */
// @inline
function storeVarying(vertices: usize, varying: i32, values: v128): void {
  const at = vertices + VERTEX_VARYINGS + 4 * varying;
  v128.store32_lane(at, values, 0);
  v128.store32_lane(at + vertexSize, values, 1);
  v128.store32_lane(at + 2 * vertexSize, values, 2);
  v128.store32_lane(at + 3 * vertexSize, values, 3);
}

/** Stores a map's u and v as two varyings, from number `varying` on, in the vertices that are in use. */
function storeCoordinates(chunk: usize, map: usize, varying: i32): void {
  const coordinates = coordinatesOf(chunk, map);
  for (let group = 0; group < load<i32>(chunk, CHUNK_GROUP_COUNT); group++) {
    const vertices = load<usize>(workspace + GROUPS + group * 4);
    if (!vertices) continue;
    storeVarying(vertices, varying, mapped(map, coordinates, group, 0));
    storeVarying(vertices, varying + 1, mapped(map, coordinates, group, 1));
  }
}

// @inline
function shadeGroups(chunk: usize, paint: usize, passFlags: i32, shading: i32, local: bool): void {
  const zero = floats(0);
  const color = vectorAt(paint, PAINT_COLOR);
  const ambient = f32x4.mul(v128.load(DRAW_AMBIENT), vectorAt(paint, PAINT_AMBIENT));
  const base =
    shading == SHADE_DIFFUSE
      ? ambient
      : shading == SHADE_SPECULAR
        ? zero
        : shading == SHADE_LATER
          ? floats(1)
          : color;
  const tint = f32x4.mul(saturate(vectorAt(paint, PAINT_TINT)), floats(255 * COLOR_UNIT));
  const hasAlpha = shading != SHADE_SPECULAR && !(passFlags & BLEND_ADD);
  const opacity = hasAlpha ? lane3(f32x4.mul(saturate(color), tint)) : zero;
  const positions = attributeOf(chunk, ATTRIBUTE_POSITION);
  const normals = attributeOf(chunk, ATTRIBUTE_NORMAL);
  const colors = attributeOf(chunk, ATTRIBUTE_COLOR);
  const firstMap = mapOf(paint, 0);
  const coordinates = passFlags & TEXTURED ? coordinatesOf(chunk, firstMap) : 0;
  const stride = vertexSize;
  const groups = load<i32>(chunk, CHUNK_GROUP_COUNT);
  const space = workspace;

  for (let group = 0; group < groups; group++) {
    if (!load<usize>(space + GROUPS + group * 4)) continue;
    let red = lane0(base);
    let green = lane1(base);
    let blue = lane2(base);
    let alpha = opacity;
    if (shading == SHADE_DIFFUSE || shading == SHADE_SPECULAR) {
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
      red = f32x4.mul(red, channelOf(own, 0));
      green = f32x4.mul(green, channelOf(own, 1));
      blue = f32x4.mul(blue, channelOf(own, 2));
      alpha = f32x4.mul(alpha, channelOf(own, 3));
    }
    // The first map's coordinates fill the rest of the vector that holds the colour.
    const u = passFlags & TEXTURED ? mapped(firstMap, coordinates, group, 0) : zero;
    const v = passFlags & TEXTURED ? mapped(firstMap, coordinates, group, 1) : zero;
    const screenPositions = space + SCREEN_POSITIONS + group * 4 * SCREEN_POSITION_SIZE;
    const vertex = allocate(4 * stride);
    store<usize>(space + GROUPS + group * 4, vertex);
    v128.store(vertex, v128.load(screenPositions));
    v128.store(vertex + stride, v128.load(screenPositions + SCREEN_POSITION_SIZE));
    v128.store(vertex + 2 * stride, v128.load(screenPositions + 2 * SCREEN_POSITION_SIZE));
    v128.store(vertex + 3 * stride, v128.load(screenPositions + 3 * SCREEN_POSITION_SIZE));
    storeTransposed(vertex + VERTEX_COLOR, stride, pair(red, green), pair(blue, alpha), u, v);
  }
}

/** Shades the groups of vertices that GROUPS marks as used, and writes them to the arena. */
export function shadeVertices(chunk: usize, pass: i32, paint: usize, passFlags: i32): void {
  const shading = attributeOf(chunk, ATTRIBUTE_NORMAL) ? <i32>floatAt(paint, PAINT_SHADING) : SHADE_UNLIT;
  const isPerPixel = WITH_PHYSICAL != 0 && (passFlags & LIT_PER_PIXEL) != 0;
  useVaryings(isPerPixel ? pixelLightVaryings(passFlags) : varyingCountOf(paint));
  // A point has no back, and a scanner's normals often point either way.
  const isPoints = load<i32>(meshOf(pass), MESH_CORNERS) == 1;
  if (shading != SHADE_UNLIT)
    useMatrices(matrixOf(pass), normalMatrixOf(pass), (passFlags & NEGATE_NORMALS) != 0, isPoints);
  if (shading == SHADE_SPECULAR) useSpecularPower(floatAt(paint, PAINT_SPECULAR_POWER));
  if (isPerPixel) {
    shadeGroups(chunk, paint, passFlags, SHADE_LATER, false);
    writeLightVaryings(chunk, pass, paint, passFlags);
  } else if (shading == SHADE_DIFFUSE && !hasLocalLights()) {
    // The commonest case gets a loop of its own.
    shadeGroups(chunk, paint, passFlags, SHADE_DIFFUSE, false);
  } else {
    shadeGroups(chunk, paint, passFlags, shading, true);
  }
  for (let index = 1; index < mapCountOf(paint); index++)
    storeCoordinates(chunk, mapOf(paint, index), 2 * index);
}
