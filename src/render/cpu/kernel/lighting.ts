// WPF's light formulas, in view space, for four positions at a time.
import {
  LIGHT_ATTENUATION,
  LIGHT_COLOR,
  LIGHT_CONE_SLOPE,
  LIGHT_COS_OUTER,
  LIGHT_DIRECTION,
  LIGHT_DIRECTIONAL,
  LIGHT_KIND,
  LIGHT_POSITION,
  LIGHT_RANGE,
  LIGHT_SIZE,
  LIGHT_SPOT,
} from '../../frame/layout';
import { DRAW_LIGHT_COUNT, DRAW_LIGHTS } from '../records';
import { floatAt, vectorAt } from './pass';
import { shadowAt } from './physical/shadows';
import { power } from './power';
import { dot, floats, lane0, lane1, lane2, mad, saturate, splatAt, zipHigh } from './simd';

/** The results of `sumLights`. */
export let lightRed = f32x4(0, 0, 0, 0);
export let lightGreen = f32x4(0, 0, 0, 0);
export let lightBlue = f32x4(0, 0, 0, 0);
/** The same sums without shadows. Only a sum for pixels sets them. */
export let unshadowedRed = f32x4(0, 0, 0, 0);
export let unshadowedGreen = f32x4(0, 0, 0, 0);
export let unshadowedBlue = f32x4(0, 0, 0, 0);

let viewFromModel: usize = 0;
let isAffine = true;
/** The rows of the normal matrix. */
let normalFromX = f32x4(0, 0, 0, 0);
let normalFromY = f32x4(0, 0, 0, 0);
let normalFromZ = f32x4(0, 0, 0, 0);

/** The sign bit if normals are turned towards the viewer, and otherwise zero. */
let reversibleSign = f32x4(0, 0, 0, 0);

let specularPower = f32x4(0, 0, 0, 0);
/** A highlight whose squared cosine is below this is too faint to show. */
let faintCosineSquared = f32x4(0, 0, 0, 0);

/** Highlights are skipped if all the lights together could add no more than this, a sixteenth of a colour step. */
const FAINT_HIGHLIGHT: f32 = 1.0 / 4096;

/** The least cosine that a light has in a sum with `grazes`. */
const GRAZING: f32 = 0.002;

/** Sets the specular exponent for `sumLights`, and the cosine below which a highlight is skipped. */
export function useSpecularPower(exponent: f32): void {
  const faint = FAINT_HIGHLIGHT / <f32>load<i32>(DRAW_LIGHT_COUNT);
  specularPower = floats(exponent);
  faintCosineSquared = exponent > 0 ? power(floats(faint), floats(2 / exponent)) : floats(-Infinity);
}

/** Sets the matrices for `sumLights`. With `facesViewer`, a normal that points away from the viewer is reversed. */
export function useMatrices(
  matrix: usize,
  normalMatrix: usize,
  negateNormals: bool,
  facesViewer: bool,
): void {
  const lastColumn = zipHigh(
    zipHigh(vectorAt(matrix, 0), vectorAt(matrix, 8)),
    zipHigh(vectorAt(matrix, 4), vectorAt(matrix, 12)),
  );
  const sign = floats(negateNormals ? -1 : 1);
  viewFromModel = matrix;
  reversibleSign = floats(facesViewer ? -0.0 : 0);
  isAffine = i32x4.all_true(f32x4.eq(lastColumn, f32x4(0, 0, 0, 1)));
  normalFromX = f32x4.mul(vectorAt(normalMatrix, 0), sign);
  normalFromY = f32x4.mul(vectorAt(normalMatrix, 4), sign);
  normalFromZ = f32x4.mul(vectorAt(normalMatrix, 8), sign);
}

// @inline
function inverseLength(x: v128, y: v128, z: v128): v128 {
  return f32x4.div(floats(1), f32x4.sqrt(dot(x, y, z, x, y, z)));
}

/** Coordinate number `axis` of a group of positions, in view space, before division by w. */
// @inline
function viewCoordinate(positions: usize, axis: i32): v128 {
  const matrix = viewFromModel;
  const z = mad(v128.load(positions, 32), splatAt(matrix, 8 + axis), splatAt(matrix, 12 + axis));
  const yz = mad(v128.load(positions, 16), splatAt(matrix, 4 + axis), z);
  return mad(v128.load(positions), splatAt(matrix, axis), yz);
}

/** How much of a point or spot light is left at a distance. */
// @inline
export function attenuation(light: usize, distance: v128): v128 {
  const linear = mad(splatAt(light, LIGHT_ATTENUATION + 2), distance, splatAt(light, LIGHT_ATTENUATION + 1));
  const divisor = f32x4.pmax(floats(1), mad(linear, distance, splatAt(light, LIGHT_ATTENUATION)));
  return v128.and(f32x4.div(floats(1), divisor), f32x4.le(distance, splatAt(light, LIGHT_RANGE)));
}

/** Whether any light's effect depends on where a vertex is. */
export function hasLocalLights(): bool {
  const lights = load<usize>(DRAW_LIGHTS);
  for (let index = 0; index < load<i32>(DRAW_LIGHT_COUNT); index++) {
    if (floatAt(lights, index * LIGHT_SIZE + LIGHT_KIND) != <f32>LIGHT_DIRECTIONAL) return true;
  }
  return false;
}

/**
 * Sums the diffuse or specular light at a group of positions and normals. A zero normal becomes NaN, and gets no
 * light.
 */
// @inline
export function sumLights(positions: usize, normals: usize, local: bool, specular: bool): void {
  const mx = v128.load(normals);
  const my = v128.load(normals, 16);
  const mz = v128.load(normals, 32);
  const nx = dot(mx, my, mz, lane0(normalFromX), lane0(normalFromY), lane0(normalFromZ));
  const ny = dot(mx, my, mz, lane1(normalFromX), lane1(normalFromY), lane1(normalFromZ));
  const nz = dot(mx, my, mz, lane2(normalFromX), lane2(normalFromY), lane2(normalFromZ));

  const zero = floats(0);
  let x = zero;
  let y = zero;
  let z = zero;
  if (local || specular) {
    x = viewCoordinate(positions, 0);
    y = viewCoordinate(positions, 1);
    z = viewCoordinate(positions, 2);
    if (!isAffine) {
      const w = viewCoordinate(positions, 3);
      x = f32x4.div(x, w);
      y = f32x4.div(y, w);
      z = f32x4.div(z, w);
    }
  }
  sumLightsAt(x, y, z, nx, ny, nz, local, specular, false, false);
}

/**
 * Sums the light at four positions and normals in view space. At pixels, lights have their shadows. With `grazes`, a
 * light behind the surface still adds a trace, so that the two sums tell whether that light is in shadow.
 */
// @inline
export function sumLightsAt(
  x: v128,
  y: v128,
  z: v128,
  nx: v128,
  ny: v128,
  nz: v128,
  local: bool,
  specular: bool,
  atPixels: bool,
  grazes: bool,
): void {
  const zero = floats(0);
  const toUnitNormal = v128.xor(inverseLength(nx, ny, nz), v128.and(nz, reversibleSign));
  if (atPixels) unshadowedRed = unshadowedGreen = unshadowedBlue = zero;
  const toUnitView = specular ? inverseLength(x, y, z) : zero;

  let red = zero;
  let green = zero;
  let blue = zero;
  let light = load<usize>(DRAW_LIGHTS);
  for (let count = load<i32>(DRAW_LIGHT_COUNT); count > 0; count--, light += LIGHT_SIZE * 4) {
    // The unit vector along which the light arrives.
    let lx = splatAt(light, LIGHT_DIRECTION);
    let ly = splatAt(light, LIGHT_DIRECTION + 1);
    let lz = splatAt(light, LIGHT_DIRECTION + 2);
    let strength = floats(1);
    if (local && floatAt(light, LIGHT_KIND) != <f32>LIGHT_DIRECTIONAL) {
      const dx = f32x4.sub(x, splatAt(light, LIGHT_POSITION));
      const dy = f32x4.sub(y, splatAt(light, LIGHT_POSITION + 1));
      const dz = f32x4.sub(z, splatAt(light, LIGHT_POSITION + 2));
      const distance = f32x4.sqrt(dot(dx, dy, dz, dx, dy, dz));
      const toUnit = f32x4.div(floats(1), distance);
      strength = attenuation(light, distance);
      if (floatAt(light, LIGHT_KIND) == <f32>LIGHT_SPOT) {
        const inCone = f32x4.sub(
          f32x4.mul(dot(dx, dy, dz, lx, ly, lz), toUnit),
          splatAt(light, LIGHT_COS_OUTER),
        );
        strength = f32x4.mul(strength, saturate(f32x4.mul(inCone, splatAt(light, LIGHT_CONE_SLOPE))));
      }
      lx = f32x4.mul(dx, toUnit);
      ly = f32x4.mul(dy, toUnit);
      lz = f32x4.mul(dz, toUnit);
    }
    let facing = f32x4.neg(f32x4.mul(dot(nx, ny, nz, lx, ly, lz), toUnitNormal));
    if (grazes) facing = f32x4.pmax(floats(GRAZING), facing);
    let response = facing;
    if (specular) {
      const hx = mad(x, toUnitView, lx);
      const hy = mad(y, toUnitView, ly);
      const hz = mad(z, toUnitView, lz);
      const along = f32x4.neg(f32x4.mul(dot(nx, ny, nz, hx, hy, hz), toUnitNormal));
      const squaredLength = dot(hx, hy, hz, hx, hy, hz);
      // Most vertices are far from any highlight, and the power is the slowest step.
      const isFaint = f32x4.lt(
        f32x4.mul(along, f32x4.abs(along)),
        f32x4.mul(squaredLength, faintCosineSquared),
      );
      if (i32x4.all_true(v128.or(isFaint, f32x4.le(facing, zero)))) continue;
      response = power(f32x4.pmax(zero, f32x4.div(along, f32x4.sqrt(squaredLength))), specularPower);
    }
    let amount = v128.and(local ? f32x4.mul(response, strength) : response, f32x4.gt(facing, zero));
    if (WITH_PHYSICAL && atPixels) {
      if (!v128.any_true(f32x4.gt(amount, zero))) continue;
      unshadowedRed = mad(amount, splatAt(light, LIGHT_COLOR), unshadowedRed);
      unshadowedGreen = mad(amount, splatAt(light, LIGHT_COLOR + 1), unshadowedGreen);
      unshadowedBlue = mad(amount, splatAt(light, LIGHT_COLOR + 2), unshadowedBlue);
      amount = f32x4.mul(amount, shadowAt(light, x, y, z));
    }
    red = mad(amount, splatAt(light, LIGHT_COLOR), red);
    green = mad(amount, splatAt(light, LIGHT_COLOR + 1), green);
    blue = mad(amount, splatAt(light, LIGHT_COLOR + 2), blue);
  }
  lightRed = red;
  lightGreen = green;
  lightBlue = blue;
}
