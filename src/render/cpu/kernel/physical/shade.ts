// Shades four fragments with glTF's metal-roughness model. docs/reference/physical-shading.md gives the formulas, and
// ../../../gpu/physical-shader.ts has them in WGSL.
import * as layout from '../../../physical/layout';
import { DRAW_PHYSICAL_VIEW } from '../../records';
import { ENTRY_STATE } from '../bins';
import { floats, lane0, lane1, lane2, lane3, lowHalves, mad, splatAt } from '../simd';
import * as fragments from './fragments';
import { findGeometry, findNormals } from './geometry';
import { backdropClearness, lightBehind, lookThrough } from './glass';
import * as light from './lights';
import { hasMaps, isBlack, sampled, sampleMaps, timesColorMap, timesMap, useMaps } from './maps';
import {
  add,
  clamped,
  div,
  greater,
  lesser,
  mix,
  mul,
  oneMinus,
  square,
  sub,
  toLinear,
  toSrgb,
} from './math';
import { findFaces } from './shadows';
import { factor, factors, fieldOf, has, hasColors, hasMap, paint, useSurface } from './surface';
import { VERTEX_LINEAR_COLOR } from './vertices';

// The base colour, and later the light that leaves the surface.
let red = f32x4(0, 0, 0, 0);
let green = f32x4(0, 0, 0, 0);
let blue = f32x4(0, 0, 0, 0);
let alpha = f32x4(0, 0, 0, 0);
// The light that comes through glass. The backdrop has been tone mapped already, so this light is kept apart.
let throughRed = f32x4(0, 0, 0, 0);
let throughGreen = f32x4(0, 0, 0, 0);
let throughBlue = f32x4(0, 0, 0, 0);

let currentState: usize = 0;
let currentPaint: usize = 0;

/** The sheen's formulas are not reliable for smoother cloth. */
const MIN_SHEEN_ROUGHNESS: f32 = 0.25;

/** Call at the start of each tile, because the records at an address may differ from one draw to the next. */
export function forgetSurface(): void {
  currentState = currentPaint = 0;
}

/** Finds the base colour and alpha of four fragments that share a pass state. */
// @inline
function findBaseColor(entries: v128, x: v128, y: v128): void {
  const state = load<usize>(i32x4.extract_lane(entries, 0), ENTRY_STATE);
  if (state != currentState) {
    useSurface((currentState = state));
    if (paint != currentPaint) useMaps();
    currentPaint = paint;
  }
  fragments.locateFragments(entries, x, y, hasMaps());
  sampleMaps();
  const color = factors(layout.SURFACE_BASE_COLOR);
  if (hasMap(layout.ROLE_BASE_COLOR)) {
    const r = sampled(layout.ROLE_BASE_COLOR, 0);
    const g = sampled(layout.ROLE_BASE_COLOR, 1);
    const b = sampled(layout.ROLE_BASE_COLOR, 2);
    const a = sampled(layout.ROLE_BASE_COLOR, 3);
    const gain = has(layout.HAS_BRUSH_MAP) ? div(floats(1), greater(a, floats(1.0 / 255))) : floats(1);
    red = mul(toLinear(mul(r, gain)), lane0(color));
    green = mul(toLinear(mul(g, gain)), lane1(color));
    blue = mul(toLinear(mul(b, gain)), lane2(color));
    alpha = mul(a, lane3(color));
  } else {
    red = lane0(color);
    green = lane1(color);
    blue = lane2(color);
    alpha = lane3(color);
  }
  if (!hasColors) return;
  fragments.interpolate(VERTEX_LINEAR_COLOR);
  red = mul(red, clamped(fragments.foundX));
  green = mul(green, clamped(fragments.foundY));
  blue = mul(blue, clamped(fragments.foundZ));
  alpha = mul(alpha, clamped(fragments.foundW));
}

/** Light that misses the camera after one bounce among a rough surface's facets bounces again, and adds to `once`. */
// @inline
function scattered(once: v128, reflectance: v128, missed: v128): v128 {
  // Averaged over all angles, Schlick's Fresnel term is 20/21 of the reflectance, plus 1/21.
  const constant = mad(missed, floats(-1.0 / 21), floats(1));
  return div(once, sub(constant, mul(reflectance, mul(missed, floats(20.0 / 21)))));
}

// @inline
function scaleLight(share: v128): void {
  red = mul(red, share);
  green = mul(green, share);
  blue = mul(blue, share);
  throughRed = mul(throughRed, share);
  throughGreen = mul(throughGreen, share);
  throughBlue = mul(throughBlue, share);
}

/** Replaces the base colour with the light from the base layer, which is a mixture of metal and dielectric. */
// @inline
function reflectFromBase(metallic: v128, roughness: v128): void {
  const specular = timesMap(factor(layout.SURFACE_SPECULAR), layout.ROLE_SPECULAR, 3);
  const reflectance = factors(layout.SURFACE_REFLECTANCE);
  let f0Red = lane0(reflectance);
  let f0Green = lane1(reflectance);
  let f0Blue = lane2(reflectance);
  if (hasMap(layout.ROLE_SPECULAR_COLOR)) {
    f0Red = mul(f0Red, toLinear(sampled(layout.ROLE_SPECULAR_COLOR, 0)));
    f0Green = mul(f0Green, toLinear(sampled(layout.ROLE_SPECULAR_COLOR, 1)));
    f0Blue = mul(f0Blue, toLinear(sampled(layout.ROLE_SPECULAR_COLOR, 2)));
  }
  f0Red = lesser(f0Red, floats(1));
  f0Green = lesser(f0Green, floats(1));
  f0Blue = lesser(f0Blue, floats(1));
  const strongest = greater(f0Red, greater(f0Green, f0Blue));
  const missed = oneMinus(add(light.facingAlbedo, light.grazingAlbedo));
  const dielectric = oneMinus(metallic);
  const ofSpecular = scattered(mul(dielectric, specular), mul(strongest, specular), missed);
  // The light that a dielectric does not reflect enters it, and is scattered back or passes through.
  let ofDiffuse = sub(dielectric, mul(mad(light.facingAlbedo, strongest, light.grazingAlbedo), ofSpecular));
  if (hasMap(layout.ROLE_BACKDROP)) {
    const ofBehind = mul(
      ofDiffuse,
      timesMap(factor(layout.SURFACE_TRANSMISSION), layout.ROLE_TRANSMISSION, 0),
    );
    ofDiffuse = sub(ofDiffuse, ofBehind);
    transmit(ofBehind, roughness);
  }

  const baseRed = red;
  const baseGreen = green;
  const baseBlue = blue;
  let r = mad(
    mad(light.facingRed, f0Red, light.grazingRed),
    ofSpecular,
    mul(mul(baseRed, light.diffuseRed), ofDiffuse),
  );
  let g = mad(
    mad(light.facingGreen, f0Green, light.grazingGreen),
    ofSpecular,
    mul(mul(baseGreen, light.diffuseGreen), ofDiffuse),
  );
  let b = mad(
    mad(light.facingBlue, f0Blue, light.grazingBlue),
    ofSpecular,
    mul(mul(baseBlue, light.diffuseBlue), ofDiffuse),
  );
  if (fieldOf(layout.SURFACE_METALLIC)) {
    r = mad(mad(light.facingRed, baseRed, light.grazingRed), scattered(metallic, baseRed, missed), r);
    g = mad(mad(light.facingGreen, baseGreen, light.grazingGreen), scattered(metallic, baseGreen, missed), g);
    b = mad(mad(light.facingBlue, baseBlue, light.grazingBlue), scattered(metallic, baseBlue, missed), b);
  }
  red = r;
  green = g;
  blue = b;
}

/** Finds the light that comes through glass, which the base colour tints. */
function transmit(share: v128, roughness: v128): void {
  lookThrough(roughness);
  throughRed = mul(mul(red, share), lightBehind(0));
  throughGreen = mul(mul(green, share), lightBehind(1));
  throughBlue = mul(mul(blue, share), lightBehind(2));
}

// @inline
function addEmission(): void {
  const emissive = factors(layout.SURFACE_EMISSIVE);
  const isMapped = hasMap(layout.ROLE_EMISSIVE);
  // Most of an emissive map is usually black.
  if (isMapped && isBlack(layout.ROLE_EMISSIVE)) return;
  red = mad(isMapped ? toLinear(sampled(layout.ROLE_EMISSIVE, 0)) : floats(1), lane0(emissive), red);
  green = mad(isMapped ? toLinear(sampled(layout.ROLE_EMISSIVE, 1)) : floats(1), lane1(emissive), green);
  blue = mad(isMapped ? toLinear(sampled(layout.ROLE_EMISSIVE, 2)) : floats(1), lane2(emissive), blue);
}

function addSheen(): void {
  const ofRed = timesColorMap(factor(layout.SURFACE_SHEEN_COLOR), layout.ROLE_SHEEN_COLOR, 0);
  const ofGreen = timesColorMap(factor(layout.SURFACE_SHEEN_COLOR + 1), layout.ROLE_SHEEN_COLOR, 1);
  const ofBlue = timesColorMap(factor(layout.SURFACE_SHEEN_COLOR + 2), layout.ROLE_SHEEN_COLOR, 2);
  scaleLight(oneMinus(mul(greater(ofRed, greater(ofGreen, ofBlue)), light.sheenAlbedo)));
  red = mad(ofRed, light.sheenRed, red);
  green = mad(ofGreen, light.sheenGreen, green);
  blue = mad(ofBlue, light.sheenBlue, blue);
}

function addClearcoat(): void {
  const strength = timesMap(factor(layout.SURFACE_CLEARCOAT), layout.ROLE_CLEARCOAT, 0);
  scaleLight(oneMinus(mul(light.coatAlbedo, strength)));
  red = mad(light.coatRed, strength, red);
  green = mad(light.coatGreen, strength, green);
  blue = mad(light.coatBlue, strength, blue);
}

/** Replaces the base colour with the light that leaves the surface. */
// @inline
function illuminate(): void {
  findFaces();
  findGeometry();
  findNormals(layout.ROLE_NORMAL, layout.SURFACE_NORMAL_SCALE);
  const metallic = timesMap(factor(layout.SURFACE_METALLIC), layout.ROLE_METALLIC_ROUGHNESS, 2);
  const roughness = timesMap(factor(layout.SURFACE_ROUGHNESS), layout.ROLE_METALLIC_ROUGHNESS, 1);
  const occlusion = timesMap(floats(1), layout.ROLE_OCCLUSION, 0);
  const exposed = mul(
    mix(floats(1), occlusion, factor(layout.SURFACE_OCCLUSION_STRENGTH)),
    light.environmentShadow(),
  );
  if (has(layout.HAS_CLEARCOAT)) {
    // The two layers usually share the mesh's normals.
    const differs = hasMap(layout.ROLE_NORMAL) || hasMap(layout.ROLE_CLEARCOAT_NORMAL);
    if (differs) findNormals(layout.ROLE_CLEARCOAT_NORMAL, layout.SURFACE_CLEARCOAT_NORMAL_SCALE);
    light.startCoat(
      timesMap(factor(layout.SURFACE_CLEARCOAT_ROUGHNESS), layout.ROLE_CLEARCOAT_ROUGHNESS, 1),
      exposed,
    );
    if (differs) findNormals(layout.ROLE_NORMAL, layout.SURFACE_NORMAL_SCALE);
  }
  const sheenRoughness = greater(
    timesMap(factor(layout.SURFACE_SHEEN_ROUGHNESS), layout.ROLE_SHEEN_ROUGHNESS, 3),
    floats(MIN_SHEEN_ROUGHNESS),
  );
  const isMatte = v128.any_true(f32x4.lt(metallic, floats(0.999)));
  light.sumLight(roughness, exposed, isMatte, sheenRoughness);
  reflectFromBase(metallic, roughness);
  if (has(layout.HAS_SHEEN)) addSheen();
  if (has(layout.HAS_EMISSION)) addEmission();
  if (has(layout.HAS_CLEARCOAT)) addClearcoat();
}

/**
 * Khronos PBR Neutral. It takes off the 4% that a dielectric reflects, so that base colours show as they were chosen,
 * and compresses the brightest channel above 0.76, fading towards white.
 */
// @inline
function toneMap(): void {
  const exposure = splatAt(DRAW_PHYSICAL_VIEW, layout.VIEW_EXPOSURE);
  const r = mul(red, exposure);
  const g = mul(green, exposure);
  const b = mul(blue, exposure);
  const least = lesser(lesser(r, g), lesser(b, floats(0.08)));
  const offset = mad(square(least), floats(-6.25), least);
  red = sub(r, offset);
  green = sub(g, offset);
  blue = sub(b, offset);
  const peak = greater(red, greater(green, blue));
  const isBright = f32x4.gt(peak, floats(0.76));
  if (!v128.any_true(isBright)) return;
  const compressed = oneMinus(div(floats(0.24 * 0.24), sub(peak, floats(0.52))));
  const saturation = div(floats(1), mad(sub(peak, compressed), floats(0.15), floats(1)));
  const scale = v128.bitselect(div(mul(compressed, saturation), peak), floats(1), isBright);
  const white = v128.and(mul(compressed, oneMinus(saturation)), isBright);
  red = mad(red, scale, white);
  green = mad(green, scale, white);
  blue = mad(blue, scale, white);
}

/** A channel as a whole number in each lane's low bits, where adding 2 ** 23 leaves it. */
// @inline
function levelsOf(channel: v128, scale: v128): v128 {
  return mad(channel, scale, floats(8388608));
}

/** Four pixels from their channels, which are from 0 to 1 and are multiplied by `opacity`. */
// @inline
function packed(r: v128, g: v128, b: v128, a: v128, opacity: v128): v128 {
  const scale = mul(opacity, floats(255));
  const redBlue = lowHalves(levelsOf(r, scale), levelsOf(b, scale));
  return v128.or(redBlue, i16x8.shl(lowHalves(levelsOf(g, scale), levelsOf(a, scale)), 8));
}

/** Adds the light that comes through glass. Where the backdrop is transparent, the white in that light is too. */
function packedGlass(opacity: v128): v128 {
  const r = toSrgb(add(red, throughRed));
  const g = toSrgb(add(green, throughGreen));
  const b = toSrgb(add(blue, throughBlue));
  const white = lesser(sub(r, toSrgb(red)), lesser(sub(g, toSrgb(green)), sub(b, toSrgb(blue))));
  const clear = mul(clamped(white), backdropClearness());
  return packed(
    clamped(sub(r, clear)),
    clamped(sub(g, clear)),
    clamped(sub(b, clear)),
    oneMinus(clear),
    opacity,
  );
}

/** The premultiplied colours of four bin entries, which share a pass state, at the tile's pixels `x`, `y`. */
export function shadeFragments(entries: v128, x: v128, y: v128): v128 {
  findBaseColor(entries, x, y);
  const opacity = has(layout.IS_BLENDED) ? alpha : floats(1);
  if (!has(layout.IS_UNLIT)) {
    illuminate();
    toneMap();
    if (hasMap(layout.ROLE_BACKDROP)) return packedGlass(opacity);
  }
  return packed(toSrgb(red), toSrgb(green), toSrgb(blue), floats(1), opacity);
}

/** The mask of the fragments whose alpha reaches the surface's cutoff. */
export function passesCutoff(entries: v128, x: v128, y: v128): v128 {
  findBaseColor(entries, x, y);
  // Filtering in integers leaves an opaque texel's alpha a little under 1.
  return f32x4.ge(mul(alpha, floats(1.0005)), factor(layout.SURFACE_ALPHA_CUTOFF));
}
