// Sums the light that a surface reflects towards the camera, from the environment and from each light.
// The sums leave out the surface's colours, which shade.ts applies afterwards.
//
// Specular reflection is GGX with height-correlated Smith masking. Schlick's Fresnel term is linear in a surface's
// reflectance at normal incidence (F0) and at grazing incidence (F90), so each of the two has its own sum.
import {
  LIGHT_CONE_SLOPE,
  LIGHT_COS_OUTER,
  LIGHT_DIRECTION,
  LIGHT_DIRECTIONAL,
  LIGHT_ENVIRONMENT_RATIO,
  LIGHT_INTENSITY,
  LIGHT_IS_PHYSICAL,
  LIGHT_KIND,
  LIGHT_POSITION,
  LIGHT_RANGE,
  LIGHT_SHADOW_COUNT,
  LIGHT_SIZE,
  LIGHT_SPOT,
} from '../../../frame/layout';
import { HAS_CLEARCOAT, HAS_SHEEN, VIEW_AMBIENT } from '../../../physical/layout';
import { DRAW_LIGHT_COUNT, DRAW_LIGHTS, DRAW_PHYSICAL_VIEW } from '../../records';
import { attenuation } from '../lighting';
import { floatAt, vectorAt } from '../pass';
import { power } from '../power';
import { dot, floats, lane0, lane1, lane2, mad, splatAt } from '../simd';
import * as environment from './environment';
import * as at from './geometry';
import { add, clamped, div, greater, inverseLength, lesser, mix, mul, oneMinus, square, sub } from './math';
import { shadowAt } from './shadows';
import { has } from './surface';

// What a white matte surface would reflect.
export let diffuseRed = f32x4(0, 0, 0, 0);
export let diffuseGreen = f32x4(0, 0, 0, 0);
export let diffuseBlue = f32x4(0, 0, 0, 0);
// The specular light that F0 multiplies.
export let facingRed = f32x4(0, 0, 0, 0);
export let facingGreen = f32x4(0, 0, 0, 0);
export let facingBlue = f32x4(0, 0, 0, 0);
// The specular light that F90 multiplies.
export let grazingRed = f32x4(0, 0, 0, 0);
export let grazingGreen = f32x4(0, 0, 0, 0);
export let grazingBlue = f32x4(0, 0, 0, 0);
// What a white sheen would reflect.
export let sheenRed = f32x4(0, 0, 0, 0);
export let sheenGreen = f32x4(0, 0, 0, 0);
export let sheenBlue = f32x4(0, 0, 0, 0);
// What a full clearcoat reflects.
export let coatRed = f32x4(0, 0, 0, 0);
export let coatGreen = f32x4(0, 0, 0, 0);
export let coatBlue = f32x4(0, 0, 0, 0);

// The values that those sums would have if white light came equally from every direction.
export let facingAlbedo = f32x4(0, 0, 0, 0);
export let grazingAlbedo = f32x4(0, 0, 0, 0);
export let sheenAlbedo = f32x4(0, 0, 0, 0);
export let coatAlbedo = f32x4(0, 0, 0, 0);

let coatNormalX = f32x4(0, 0, 0, 0);
let coatNormalY = f32x4(0, 0, 0, 0);
let coatNormalZ = f32x4(0, 0, 0, 0);
let coatViewCosine = f32x4(0, 0, 0, 0);
let coatRoughness = f32x4(0, 0, 0, 0);

const COAT_REFLECTANCE: f32 = 0.04;
/** A light is a point, so a perfect mirror would never show its highlight. */
const MIN_ROUGHNESS: f32 = 0.045;
const INVERSE_PI: f32 = <f32>(1 / Math.PI);

/** A normal map can turn a normal away from the camera. Treating that as grazing would show as a pale band. */
// @inline
function boundedCosine(cosine: v128): v128 {
  return greater(lesser(f32x4.abs(cosine), floats(1)), floats(0.001));
}

/** The albedos are rational functions that were fitted to the integrals of GGX. Their mean error is about 0.01. */
// @inline
function findAlbedos(cosine: v128, alpha: v128): void {
  const alphaSquared = square(alpha);
  const lost = div(
    mul(alphaSquared, mad(floats(2.3969), cosine, floats(0.1056))),
    mad(
      cosine,
      mad(floats(1.9646), alpha, cosine),
      mul(alphaSquared, mad(floats(-1.2636), cosine, floats(1.8181))),
    ),
  );
  const away = oneMinus(cosine);
  const grazing = div(
    mul(mul(square(away), away), mad(floats(8.2081), alpha, square(away))),
    mad(alpha, mad(floats(172.7427), alpha, floats(11.866)), floats(1)),
  );
  grazingAlbedo = grazing;
  facingAlbedo = greater(sub(oneMinus(lost), grazing), floats(0));
}

/** Starts the sums with the ambient light and the environment. `exposed` is the share of those that arrives. */
function sumSurroundings(roughness: v128, exposed: v128, isMatte: bool): void {
  const ambient = vectorAt(DRAW_PHYSICAL_VIEW, VIEW_AMBIENT);
  let red = lane0(ambient);
  let green = lane1(ambient);
  let blue = lane2(ambient);
  let matteRed = red;
  let matteGreen = green;
  let matteBlue = blue;
  if (environment.hasEnvironment()) {
    // The middle of a rough lobe lies between the mirror direction and the normal.
    const towardsNormal = square(square(roughness));
    const ofView = sub(towardsNormal, floats(1));
    const ofNormal = mad(at.viewCosine, mul(ofView, floats(-2)), towardsNormal);
    const nx = at.normalX;
    const ny = at.normalY;
    const nz = at.normalZ;
    const x = mad(nx, ofNormal, mul(at.viewX, ofView));
    const y = mad(ny, ofNormal, mul(at.viewY, ofView));
    const z = mad(nz, ofNormal, mul(at.viewZ, ofView));
    environment.sampleEnvironment(x, y, z, roughness, isMatte, nx, ny, nz);
    red = add(red, environment.radianceRed);
    green = add(green, environment.radianceGreen);
    blue = add(blue, environment.radianceBlue);
    if (isMatte) {
      matteRed = add(matteRed, environment.irradianceRed);
      matteGreen = add(matteGreen, environment.irradianceGreen);
      matteBlue = add(matteBlue, environment.irradianceBlue);
    }
  }
  // The albedos come here so that their divisions overlap the wait for the texels.
  findAlbedos(boundedCosine(at.viewCosine), square(roughness));
  const facing = mul(facingAlbedo, exposed);
  const grazing = mul(grazingAlbedo, exposed);
  facingRed = mul(red, facing);
  facingGreen = mul(green, facing);
  facingBlue = mul(blue, facing);
  grazingRed = mul(red, grazing);
  grazingGreen = mul(green, grazing);
  grazingBlue = mul(blue, grazing);
  diffuseRed = mul(matteRed, exposed);
  diffuseGreen = mul(matteGreen, exposed);
  diffuseBlue = mul(matteBlue, exposed);
}

/** Starts the sheen's sums from the diffuse sums. The albedo was fitted to the integral of `sheenLobe`. */
function startSheen(cosine: v128, roughness: v128): void {
  const inverse = div(floats(1), roughness);
  const falloff = mad(mad(floats(-0.5188), inverse, floats(4.2947)), inverse, floats(-2.0373));
  const atEdge = mad(floats(-1.0388), roughness, floats(1.508));
  sheenAlbedo = clamped(mul(atEdge, power(floats(0.5), mul(cosine, falloff))));
  sheenRed = mul(diffuseRed, sheenAlbedo);
  sheenGreen = mul(diffuseGreen, sheenAlbedo);
  sheenBlue = mul(diffuseBlue, sheenAlbedo);
}

/** Estevez and Kulla's distribution for cloth, with Neubelt and Pettineo's visibility. */
// @inline
function sheenLobe(roughness: v128, halfCosine: v128, cosine: v128, lightCosine: v128): v128 {
  const exponent = div(floats(0.5), square(roughness));
  const distribution = mul(add(exponent, floats(1)), power(oneMinus(square(halfCosine)), exponent));
  return div(mul(distribution, floats(INVERSE_PI / 4)), mix(cosine, floats(1), lightCosine));
}

/** How much of a point or spot light reaches the fragments. `x`, `y`, `z` is the unit vector towards the light. */
// @inline
function falloffOf(
  light: usize,
  distanceSquared: v128,
  inverseDistance: v128,
  x: v128,
  y: v128,
  z: v128,
): v128 {
  const isPhysical = floatAt(light, LIGHT_IS_PHYSICAL) != 0;
  const reach = mul(distanceSquared, square(floats(1 / floatAt(light, LIGHT_RANGE))));
  const strength = isPhysical
    ? mul(clamped(oneMinus(square(reach))), lesser(square(inverseDistance), floats(1e12)))
    : attenuation(light, mul(distanceSquared, inverseDistance));
  if (floatAt(light, LIGHT_KIND) != <f32>LIGHT_SPOT) return strength;
  const axis = vectorAt(light, LIGHT_DIRECTION);
  const cosine = f32x4.neg(dot(x, y, z, lane0(axis), lane1(axis), lane2(axis)));
  const inCone = clamped(mul(sub(cosine, splatAt(light, LIGHT_COS_OUTER)), splatAt(light, LIGHT_CONE_SLOPE)));
  return mul(strength, isPhysical ? square(inCone) : inCone);
}

/** GGX's distribution times its visibility. The cosines are between the normal and the half, view and light vectors. */
// @inline
function specularLobe(roughness: v128, halfCosine: v128, cosine: v128, lightCosine: v128): v128 {
  const alphaSquared = square(square(greater(roughness, floats(MIN_ROUGHNESS))));
  const rest = oneMinus(alphaSquared);
  const spread = mad(square(halfCosine), alphaSquared, oneMinus(square(halfCosine)));
  const masking = mad(
    lightCosine,
    f32x4.sqrt(mad(square(cosine), rest, alphaSquared)),
    mul(cosine, f32x4.sqrt(mad(square(lightCosine), rest, alphaSquared))),
  );
  return div(mul(alphaSquared, floats(INVERSE_PI / 2)), mul(square(spread), masking));
}

// @inline
function addLight(light: usize, roughness: v128, sheenRoughness: v128): void {
  const isDirectional = floatAt(light, LIGHT_KIND) == <f32>LIGHT_DIRECTIONAL;
  const source = isDirectional
    ? f32x4.neg(vectorAt(light, LIGHT_DIRECTION))
    : vectorAt(light, LIGHT_POSITION);
  let x = lane0(source);
  let y = lane1(source);
  let z = lane2(source);
  let strength = floats(1);
  if (!isDirectional) {
    x = sub(x, at.positionX);
    y = sub(y, at.positionY);
    z = sub(z, at.positionZ);
    const distanceSquared = dot(x, y, z, x, y, z);
    const toUnit = inverseLength(x, y, z);
    x = mul(x, toUnit);
    y = mul(y, toUnit);
    z = mul(z, toUnit);
    strength = falloffOf(light, distanceSquared, toUnit, x, y, z);
  }
  const facingLight = dot(at.normalX, at.normalY, at.normalZ, x, y, z);
  const coatFacingLight = has(HAS_CLEARCOAT)
    ? dot(coatNormalX, coatNormalY, coatNormalZ, x, y, z)
    : facingLight;
  if (!v128.any_true(f32x4.gt(mul(strength, greater(facingLight, coatFacingLight)), floats(0)))) return;
  if (floatAt(light, LIGHT_SHADOW_COUNT))
    strength = mul(strength, shadowAt(light, at.positionX, at.positionY, at.positionZ));

  // The half vector is the sum of the vectors towards the light and the camera. Its cosine with either of those is half
  // its length.
  const halfX = add(x, at.viewX);
  const halfY = add(y, at.viewY);
  const halfZ = add(z, at.viewZ);
  const length = f32x4.sqrt(greater(dot(halfX, halfY, halfZ, halfX, halfY, halfZ), floats(1e-12)));
  const toUnitHalf = div(floats(1), length);
  const away = greater(mad(length, floats(-0.5), floats(1)), floats(0));
  const fresnel = mul(square(square(away)), away);
  const intensity = vectorAt(light, LIGHT_INTENSITY);

  if (has(HAS_CLEARCOAT)) {
    const lightCosine = clamped(coatFacingLight);
    const halfCosine = clamped(mul(add(coatFacingLight, coatViewCosine), toUnitHalf));
    const lobe = specularLobe(coatRoughness, halfCosine, boundedCosine(coatViewCosine), lightCosine);
    const reflected = mul(
      mul(mul(strength, lightCosine), mix(floats(COAT_REFLECTANCE), floats(1), fresnel)),
      lobe,
    );
    coatRed = mad(reflected, lane0(intensity), coatRed);
    coatGreen = mad(reflected, lane1(intensity), coatGreen);
    coatBlue = mad(reflected, lane2(intensity), coatBlue);
  }

  const lightCosine = clamped(facingLight);
  const halfCosine = clamped(mul(add(facingLight, at.viewCosine), toUnitHalf));
  const cosine = boundedCosine(at.viewCosine);
  const arriving = mul(strength, lightCosine);
  const matte = mul(arriving, floats(INVERSE_PI));
  diffuseRed = mad(matte, lane0(intensity), diffuseRed);
  diffuseGreen = mad(matte, lane1(intensity), diffuseGreen);
  diffuseBlue = mad(matte, lane2(intensity), diffuseBlue);
  const specular = mul(arriving, specularLobe(roughness, halfCosine, cosine, lightCosine));
  const grazing = mul(specular, fresnel);
  const facing = sub(specular, grazing);
  facingRed = mad(facing, lane0(intensity), facingRed);
  facingGreen = mad(facing, lane1(intensity), facingGreen);
  facingBlue = mad(facing, lane2(intensity), facingBlue);
  grazingRed = mad(grazing, lane0(intensity), grazingRed);
  grazingGreen = mad(grazing, lane1(intensity), grazingGreen);
  grazingBlue = mad(grazing, lane2(intensity), grazingBlue);
  if (!has(HAS_SHEEN)) return;
  const sheen = mul(arriving, sheenLobe(sheenRoughness, halfCosine, cosine, lightCosine));
  sheenRed = mad(sheen, lane0(intensity), sheenRed);
  sheenGreen = mad(sheen, lane1(intensity), sheenGreen);
  sheenBlue = mad(sheen, lane2(intensity), sheenBlue);
}

/** The share of the environment's light that is left by the shadow of its brightest part, the Frame's first light. */
export function environmentShadow(): v128 {
  const light = load<usize>(DRAW_LIGHTS);
  if (!load<i32>(DRAW_LIGHT_COUNT) || !floatAt(light, LIGHT_ENVIRONMENT_RATIO)) return floats(1);
  const axis = light + 4 * LIGHT_DIRECTION;
  const cosine = dot(
    at.normalX,
    at.normalY,
    at.normalZ,
    splatAt(axis, 0),
    splatAt(axis, 1),
    splatAt(axis, 2),
  );
  const key = mul(clamped(f32x4.neg(cosine)), splatAt(light, LIGHT_ENVIRONMENT_RATIO));
  if (!v128.any_true(f32x4.gt(key, floats(0)))) return floats(1);
  return div(
    mad(key, shadowAt(light, at.positionX, at.positionY, at.positionZ), floats(1)),
    add(key, floats(1)),
  );
}

/** Starts the clearcoat's sums, with the current normals as its own. Call it before `sumLight`. */
export function startCoat(roughness: v128, exposed: v128): void {
  sumSurroundings(roughness, exposed, false);
  coatNormalX = at.normalX;
  coatNormalY = at.normalY;
  coatNormalZ = at.normalZ;
  coatViewCosine = at.viewCosine;
  coatRoughness = roughness;
  coatAlbedo = mad(facingAlbedo, floats(COAT_REFLECTANCE), grazingAlbedo);
  coatRed = mad(facingRed, floats(COAT_REFLECTANCE), grazingRed);
  coatGreen = mad(facingGreen, floats(COAT_REFLECTANCE), grazingGreen);
  coatBlue = mad(facingBlue, floats(COAT_REFLECTANCE), grazingBlue);
}

/** Fills the sums and albedos for the current normals. The diffuse sums are complete only if `isMatte`. */
export function sumLight(roughness: v128, exposed: v128, isMatte: bool, sheenRoughness: v128): void {
  sumSurroundings(roughness, exposed, isMatte || has(HAS_SHEEN));
  if (has(HAS_SHEEN)) startSheen(boundedCosine(at.viewCosine), sheenRoughness);
  let light = load<usize>(DRAW_LIGHTS);
  for (let count = load<i32>(DRAW_LIGHT_COUNT); count > 0; count--, light += LIGHT_SIZE * 4) {
    const color = light + 4 * LIGHT_INTENSITY;
    if (load<u64>(color) | load<u32>(color + 8)) addLight(light, roughness, sheenRoughness);
  }
}
