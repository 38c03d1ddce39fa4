// Lights WPF's materials at each pixel, for `shading: 'pixel'` and for shadows. The vertex colour of such a pass holds
// every factor but the light, and the functions here multiply the light in.
import {
  ATTRIBUTE_NORMAL,
  ATTRIBUTE_POSITION,
  KEEPS_VERTEX_LIGHT,
  NEGATE_NORMALS,
  PAINT_AMBIENT,
  PAINT_COLOR,
  PAINT_SHADING,
  PAINT_SPECULAR_POWER,
  SHADE_SPECULAR,
} from '../../../frame/layout';
import { CHUNK_GROUP_COUNT, DRAW_AMBIENT } from '../../records';
import { STATE_PAINT } from '../bins';
import { attributeOf, floatAt, matrixOf, normalMatrixOf, vectorAt } from '../pass';
import { channelOf } from '../pixels';
import { quadX, quadY } from '../quads';
import { floats, ints, lane0, lane1, lane2, mad, roundToInts, saturate, storeTransposed } from '../simd';
import { currentEntry, passFlags, passState } from '../triangles';
import { COLORS, GROUPS, VERTEX_VARYINGS, vertexSize, workspace } from '../workspace';
import { add, div, mix, mul, sub } from './math';
import { findFaces } from './shadows';
import { storeDirections, storePositions, VERTEX_NORMAL, VERTEX_POSITION } from './vertices';
import * as lighting from '../lighting';
import * as fragments from './fragments';

/** The RGB that WPF gives the vertex, before its brush. */
const VERTEX_LIGHT = VERTEX_NORMAL + 16;
/** Light that is weaker than this is not worth a shadow. */
const FAINT: f32 = 0.25 / 255;

/** The number of varyings of a pass that is lit at each pixel. */
// @inline
export function pixelLightVaryings(flags: i32): i32 {
  return ((flags & KEEPS_VERTEX_LIGHT ? VERTEX_LIGHT : VERTEX_NORMAL) + 16 - VERTEX_VARYINGS) / 4;
}

// @inline
function isSpecular(paint: usize): bool {
  return <i32>floatAt(paint, PAINT_SHADING) == SHADE_SPECULAR;
}

// @inline
function ambientOf(paint: usize): v128 {
  return isSpecular(paint) ? floats(0) : mul(v128.load(DRAW_AMBIENT), vectorAt(paint, PAINT_AMBIENT));
}

/** Adds positions, normals and, if the pass keeps it, WPF's light to a chunk's shaded vertices. */
export function writeLightVaryings(chunk: usize, pass: i32, paint: usize, flags: i32): void {
  const color = vectorAt(paint, PAINT_COLOR);
  const ambient = ambientOf(paint);
  for (let group = 0; group < load<i32>(chunk, CHUNK_GROUP_COUNT); group++) {
    const vertex = load<usize>(workspace + GROUPS + group * 4);
    if (!vertex) continue;
    const positions = attributeOf(chunk, ATTRIBUTE_POSITION) + group * 48;
    const normals = attributeOf(chunk, ATTRIBUTE_NORMAL) + group * 48;
    storePositions(vertex + VERTEX_POSITION, positions, matrixOf(pass));
    storeDirections(vertex + VERTEX_NORMAL, normals, normalMatrixOf(pass), floats(0));
    if (!(flags & KEEPS_VERTEX_LIGHT)) continue;
    lighting.sumLights(positions, normals, true, isSpecular(paint));
    const red = saturate(mad(lighting.lightRed, lane0(color), lane0(ambient)));
    const green = saturate(mad(lighting.lightGreen, lane1(color), lane1(ambient)));
    const blue = saturate(mad(lighting.lightBlue, lane2(color), lane2(ambient)));
    storeTransposed(vertex + VERTEX_LIGHT, vertexSize, red, green, blue, floats(0));
  }
}

// The light at the current quad.
let red = f32x4(0, 0, 0, 0);
let green = f32x4(0, 0, 0, 0);
let blue = f32x4(0, 0, 0, 0);

/** Sums the lights at the current quad, with their shadows. */
function sumLightsHere(specular: bool, grazes: bool): void {
  findFaces();
  fragments.interpolate(VERTEX_POSITION);
  const x = fragments.foundX;
  const y = fragments.foundY;
  const z = fragments.foundZ;
  fragments.interpolate(VERTEX_NORMAL);
  const sign = floats(passFlags & NEGATE_NORMALS ? -1 : 1);
  const nx = mul(fragments.foundX, sign);
  const ny = mul(fragments.foundY, sign);
  const nz = mul(fragments.foundZ, sign);
  lighting.sumLightsAt(x, y, z, nx, ny, nz, true, specular, true, grazes);
}

// @inline
function findPixelLight(paint: usize, color: v128, ambient: v128): void {
  sumLightsHere(isSpecular(paint), false);
  red = mad(lighting.lightRed, lane0(color), lane0(ambient));
  green = mad(lighting.lightGreen, lane1(color), lane1(ambient));
  blue = mad(lighting.lightBlue, lane2(color), lane2(ambient));
}

/** Fades one channel of WPF's light towards the ambient light, by as much as shadows dim the pixel's own light. */
// @inline
function shadowed(light: v128, sum: v128, unshadowed: v128, color: v128, ambient: v128): v128 {
  const least = floats(1e-7);
  const darkest = saturate(ambient);
  const left = add(sub(saturate(mad(sum, color, ambient)), darkest), least);
  const whole = add(sub(saturate(mad(unshadowed, color, ambient)), darkest), least);
  return mix(darkest, light, div(left, whole));
}

/** Finds the light that WPF interpolates from the vertices, and darkens it where there is shadow. */
// @inline
function findVertexLight(color: v128, ambient: v128): void {
  fragments.interpolate(VERTEX_LIGHT);
  red = fragments.foundX;
  green = fragments.foundY;
  blue = fragments.foundZ;
  const direct = add(add(sub(red, lane0(ambient)), sub(green, lane1(ambient))), sub(blue, lane2(ambient)));
  if (!v128.any_true(f32x4.gt(direct, floats(FAINT)))) return;
  // The diffuse sums serve highlights too, because WPF spreads a highlight over pixels that have none of their own.
  sumLightsHere(false, true);
  red = shadowed(red, lighting.lightRed, lighting.unshadowedRed, lane0(color), lane0(ambient));
  green = shadowed(green, lighting.lightGreen, lighting.unshadowedGreen, lane1(color), lane1(ambient));
  blue = shadowed(blue, lighting.lightBlue, lighting.unshadowedBlue, lane2(color), lane2(ambient));
}

// @inline
function litChannel(colors: v128, index: i32, light: v128): v128 {
  return i32x4.shl(roundToInts(mul(mul(channelOf(colors, index), saturate(light)), floats(255))), 8 * index);
}

/** Multiplies the workspace's colours for the listed quads by the current triangle's light. */
export function applyLight(quads: usize, count: i32): void {
  const paint = load<usize>(passState, STATE_PAINT);
  const color = vectorAt(paint, PAINT_COLOR);
  const ambient = ambientOf(paint);
  if (isSpecular(paint)) lighting.useSpecularPower(floatAt(paint, PAINT_SPECULAR_POWER));
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(quads + (index << 2));
    fragments.locateFragments(ints(<i32>currentEntry), quadX(quad), quadY(quad), false);
    if (passFlags & KEEPS_VERTEX_LIGHT) findVertexLight(color, saturate(ambient));
    else findPixelLight(paint, color, ambient);
    const at = workspace + COLORS + (index << 4);
    const colors = v128.load(at);
    const lit = v128.or(
      litChannel(colors, 0, red),
      v128.or(litChannel(colors, 1, green), litChannel(colors, 2, blue)),
    );
    v128.store(at, v128.or(lit, v128.and(colors, ints(0xff000000))));
  }
}
