// glTF's metal-roughness model in WGSL. The formulas are those of ../cpu/kernel/physical/, which explains them.
import * as frame from '../frame/layout.js';
import * as layout from '../physical/layout.js';
import { forEachMap, sharedShader } from './shader.js';
import { SHADOW_SHADER } from './shadow-shader.js';

/** The most levels that an environment has. */
export const MAX_LEVELS = 12;

/** PhysicalView begins with the view record of physical/layout.ts, and Surface is its surface record. */
export const PHYSICAL_BINDINGS = /* wgsl */ `
struct PhysicalView {
  eye: vec4f, ambient: vec3f, exposure: f32, rotation: mat3x3f, environmentColor: vec3f, lastLevel: f32,
  toDevice: mat4x4f,
  // The size of each of the environment's levels, and the index of its first texel.
  levels: array<vec4f, ${MAX_LEVELS}>
}
struct Surface {
  baseColor: vec4f, emissive: vec3f, alphaCutoff: f32, reflectance: vec3f, specular: f32,
  sheenColor: vec3f, sheenRoughness: f32, absorption: vec3f, thickness: f32,
  metallic: f32, roughness: f32, normalScale: f32, occlusionStrength: f32,
  clearcoat: f32, clearcoatRoughness: f32, clearcoatNormalScale: f32, transmission: f32,
  ior: f32, features: f32, @align(16) roles: array<f32, 16>
}
@group(0) @binding(7) var<uniform> physical: PhysicalView;
@group(0) @binding(8) var<storage> surfaces: array<Surface>;
@group(0) @binding(9) var<storage> environment: array<vec4f>;
const PI = 3.14159265;

fn toLinear(encoded: vec3f) -> vec3f {
  return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

fn toSrgb(light: vec3f) -> vec3f {
  let linear = saturate(light);
  return select(1.055 * pow(linear, vec3f(1 / 2.4)) - 0.055, linear * 12.92, linear <= vec3f(0.0031308));
}

fn greatest(color: vec3f) -> f32 { return max(color.r, max(color.g, color.b)); }
fn least(color: vec3f) -> f32 { return min(color.r, min(color.g, color.b)); }
`;

const VERTEX_STAGE = /* wgsl */ `
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) color: vec4f,
  @location(1) @interpolate(flat) order: u32,
  @location(2) @interpolate(flat) flags: u32,
  @location(3) @interpolate(flat) paint: u32,
  @location(4) @interpolate(flat) modelScale: f32,
  @location(5) place: vec3f,
  // The normal of the front side, or zero for lines and points.
  @location(6) normal: vec3f,
  // Zero if the mesh has no tangents.
  @location(7) tangent: vec4f,
  // Both sets of texture coordinates.
  @location(8) coordinates: vec4f,
  @location(9) @interpolate(flat) isLit: u32,
}

fn mixVaryings(start: Varyings, end: Varyings, share: f32) -> Varyings {
  var corner = start;
  corner.position = mix(start.position, end.position, share);
  corner.color = mix(start.color, end.color, share);
  corner.coordinates = mix(start.coordinates, end.coordinates, share);
  return corner;
}

fn shadeVertex(vertex: u32, order: u32) -> Varyings {
  let drawn = passes[order];
  let matrix = matrices[drawn.matrix];
  let rotation = mat3x3f(matrix[0].xyz, matrix[1].xyz, matrix[2].xyz);
  let volume = determinant(rotation);
  let place = matrix * vec4f(tripleAt(mesh.starts[${frame.ATTRIBUTE_POSITION}] + 3 * vertex), 1);
  var corner = Varyings(
    view.projection * place, vec4f(1), order, drawn.flags, drawn.paint, pow(abs(volume), 1.0 / 3),
    place.xyz / place.w, vec3f(), vec4f(), vec4f(), 0
  );
  if (hasAttribute(${frame.ATTRIBUTE_NORMAL})) {
    corner.normal = unit(normalMatrices[drawn.matrix] * tripleAt(mesh.starts[${frame.ATTRIBUTE_NORMAL}] + 3 * vertex));
    corner.isLit = 1;
  }
  if (hasAttribute(${frame.ATTRIBUTE_TANGENT})) {
    let at = mesh.starts[${frame.ATTRIBUTE_TANGENT}] + 4 * vertex;
    corner.tangent = vec4f(unit(rotation * tripleAt(at)), select(1.0, -1.0, pairAt(at + 2).y * volume < 0));
  }
  if (hasAttribute(${frame.ATTRIBUTE_COLOR})) {
    let color = unpack4x8unorm(mesh.words[mesh.starts[${frame.ATTRIBUTE_COLOR}] + vertex]);
    corner.color = vec4f(toLinear(color.rgb / max(color.a, 1.0 / 255)), color.a);
  }
  if (hasAttribute(${frame.ATTRIBUTE_COORDINATES})) {
    corner.coordinates = pairAt(mesh.starts[${frame.ATTRIBUTE_COORDINATES}] + 2 * vertex).xyxy;
  }
  if (hasAttribute(${frame.ATTRIBUTE_SECOND_COORDINATES})) {
    corner.coordinates = vec4f(corner.coordinates.xy, pairAt(mesh.starts[${frame.ATTRIBUTE_SECOND_COORDINATES}] + 2 * vertex));
  }
  return corner;
}
`;

const LIGHTS = /* wgsl */ `
struct Sums {
  diffuse: vec3f, facing: vec3f, grazing: vec3f, sheen: vec3f,
  facingAlbedo: f32, grazingAlbedo: f32, sheenAlbedo: f32
}

fn sampleLevel(level: u32, place: vec2f) -> vec3f {
  let size = u32(physical.levels[level].x);
  let texels = place * f32(size - 1);
  let at = u32(physical.levels[level].y) + u32(texels.y) * size + u32(texels.x);
  let share = fract(texels);
  let upper = mix(environment[at], environment[at + 1], share.x);
  return mix(upper, mix(environment[at + size], environment[at + size + 1], share.x), share.y).rgb;
}

fn surroundings(direction: vec3f, roughness: f32) -> vec3f {
  if (physical.lastLevel == 0) { return physical.ambient; }
  let turned = physical.rotation * direction;
  let folded = turned.xz + max(-turned.y, 0) * select(vec2f(1), vec2f(-1), turned.xz < vec2f());
  let place = clamp(folded / max(dot(abs(turned), vec3f(2)), 1e-20) + 0.5, vec2f(), vec2f(0.99999));
  let level = saturate(roughness) * physical.lastLevel;
  var light = sampleLevel(u32(level), place);
  if (fract(level) > 0) { light = mix(light, sampleLevel(u32(level) + 1, place), fract(level)); }
  return physical.ambient + light * physical.environmentColor;
}

fn falloffOf(light: Light, distance: f32, towards: vec3f) -> f32 {
  var strength = select(0, 1 / max(1, dot(light.attenuation, vec3f(1, distance, distance * distance))), distance <= light.range);
  var inCone = 1.0;
  if (light.kindAndColor.x == ${frame.LIGHT_SPOT}) {
    inCone = saturate((-dot(towards, light.direction) - light.cosOuter) * light.coneSlope);
  }
  if (light.isPhysical != 0) {
    let reach = distance / min(light.range, 1e30);
    strength = inCone * saturate(1 - reach * reach * reach * reach) / max(distance * distance, 1e-12);
  }
  return strength * inCone;
}

// A sheenRoughness of 0 means that the layer has no sheen.
fn sumLight(place: vec3f, normal: vec3f, toEye: vec3f, roughness: f32, exposed: f32, sheenRoughness: f32) -> Sums {
  var sums: Sums;
  let cosine = clamp(abs(dot(normal, toEye)), 0.001, 1);
  let alpha = roughness * roughness;
  let lost = alpha * alpha * (2.3969 * cosine + 0.1056) /
    (cosine * (1.9646 * alpha + cosine) + alpha * alpha * (1.8181 - 1.2636 * cosine));
  let away = 1 - cosine;
  sums.grazingAlbedo = away * away * away * (8.2081 * alpha + away * away) / (1 + alpha * (11.866 + 172.7427 * alpha));
  sums.facingAlbedo = max(1 - lost - sums.grazingAlbedo, 0);
  let radiance = exposed * surroundings(mix(reflect(-toEye, normal), normal, alpha * alpha), roughness);
  sums.facing = radiance * sums.facingAlbedo;
  sums.grazing = radiance * sums.grazingAlbedo;
  sums.diffuse = exposed * surroundings(normal, 1);
  if (sheenRoughness > 0) {
    let falloff = (4.2947 - 0.5188 / sheenRoughness) / sheenRoughness - 2.0373;
    sums.sheenAlbedo = saturate((1.508 - 1.0388 * sheenRoughness) * exp2(-cosine * falloff));
    sums.sheen = sums.diffuse * sums.sheenAlbedo;
  }

  let alphaSquared = pow(max(roughness, 0.045), 4);
  for (var index = 0; index < i32(view.lightCount); index++) {
    let light = lights[index];
    var towards = -light.direction;
    var arriving = light.intensity;
    if (light.kindAndColor.x != ${frame.LIGHT_DIRECTIONAL}) {
      towards = unit(light.position - place);
      arriving *= falloffOf(light, distance(light.position, place), towards);
    }
    let lightCosine = saturate(dot(normal, towards));
    arriving *= lightCosine;
    if (!(greatest(arriving) > 0)) { continue; }
    arriving *= shadowAt(light, place);
    let half = unit(towards + toEye);
    let halfCosine = saturate(dot(normal, half));
    let sineSquared = 1 - halfCosine * halfCosine;
    let spread = halfCosine * halfCosine * alphaSquared + sineSquared;
    let masking = lightCosine * sqrt(mix(cosine * cosine, 1, alphaSquared)) +
      cosine * sqrt(mix(lightCosine * lightCosine, 1, alphaSquared));
    let lobe = alphaSquared / (2 * PI * spread * spread * masking);
    let fresnel = pow(max(1 - dot(towards, half), 1e-6), 5);
    sums.diffuse += arriving / PI;
    sums.facing += arriving * lobe * (1 - fresnel);
    sums.grazing += arriving * lobe * fresnel;
    if (sheenRoughness > 0) {
      let exponent = 0.5 / (sheenRoughness * sheenRoughness);
      let distribution = (exponent + 1) * pow(max(sineSquared, 1e-9), exponent);
      sums.sheen += arriving * distribution / (4 * PI * mix(cosine, 1, lightCosine));
    }
  }
  return sums;
}

fn environmentShadow(place: vec3f, normal: vec3f) -> f32 {
  let key = lights[0].environmentRatio * saturate(-dot(normal, lights[0].direction));
  if (!(view.lightCount > 0 && key > 0)) { return 1; }
  return (1 + key * shadowAt(lights[0], place)) / (1 + key);
}

fn multipleScattering(sums: Sums, reflectance: vec3f) -> vec3f {
  return 1 / (1 - (1 - sums.facingAlbedo - sums.grazingAlbedo) * mix(reflectance, vec3f(1), 1.0 / 21));
}

fn toneMap(light: vec3f) -> vec3f {
  let lowest = min(least(light), 0.08);
  let color = light - (lowest - 6.25 * lowest * lowest);
  let peak = greatest(color);
  if (peak <= 0.76) { return color; }
  let compressed = 1 - 0.24 * 0.24 / (peak - 0.52);
  return mix(vec3f(compressed), color * compressed / peak, 1 / (1 + 0.15 * (peak - compressed)));
}
`;

// These make constant expressions in WGSL, from the FEATURES and ROLES that physical.ts defines.
const has = (flags: number): string => `((FEATURES & ${flags}) != 0)`;
const hasMap = (role: number): string => has(1 << role);
const sampled = (role: number): string => `select(vec4f(1), texels[ROLES[${role}]], ${hasMap(role)})`;
const sampledColor = (role: number): string =>
  `select(vec3f(1), toLinear(texels[ROLES[${role}]].rgb), ${hasMap(role)})`;
const normalOf = (role: number, scale: string): string =>
  `normalOf(corner, slopes, ${hasMap(role)}, ROLES[${role}], ${sampled(role)}.xyz, ${scale})`;

/** WGSL that samples the maps. The backdrop, if there is one, is the last. */
const mapsStage = (mapCount: number): string => /* wgsl */ `
var<private> firstMap: u32;
var<private> texels: array<vec4f, ${mapCount + 1}>;

// With an offset of 1 this maps a pair of coordinates, and with 0 a change in them.
fn mapped(index: u32, coordinates: vec4f, offset: f32) -> vec2f {
  let map = maps[firstMap + index];
  return map.transform * vec3f(select(coordinates.zw, coordinates.xy, map.coordinates == ${frame.ATTRIBUTE_COORDINATES}), offset);
}

fn sampleMaps(coordinates: vec4f) {
  ${forEachMap(mapCount, (map) => `texels[${map}] = textureSample(texture${map}, sampler${map}, mapped(${map}, coordinates, 1));`)}
}

fn sampleBackdrop(pixel: vec2f, blur: f32) -> vec4f {
  ${
    mapCount === 0
      ? 'return vec4f();'
      : `let level = log2(max(blur * f32(textureDimensions(texture${mapCount - 1}).y), 1));
  return textureSampleLevel(texture${mapCount - 1}, sampler${mapCount - 1}, mapped(${mapCount - 1}, pixel.xyxy, 1), level);`
  }
}
`;

const FRAGMENT_STAGE = /* wgsl */ `
// How the position and the texture coordinates change for a pixel along x and along y.
struct Slopes { placeX: vec3f, placeY: vec3f, coordinatesX: vec4f, coordinatesY: vec4f }

fn normalOf(corner: Varyings, slopes: Slopes, isMapped: bool, map: u32, texel: vec3f, scale: f32) -> vec3f {
  var normal = unit(corner.normal);
  if (isMapped) {
    var tangent = corner.tangent;
    if (all(tangent == vec4f())) {
      let alongX = mapped(map, slopes.coordinatesX, 0);
      let alongY = mapped(map, slopes.coordinatesY, 0);
      let area = alongX.x * alongY.y - alongY.x * alongX.y;
      let scaled = sign(area) / max(abs(area), 1e-20);
      let right = (slopes.placeX * alongY.y - slopes.placeY * alongX.y) * scaled;
      let up = (slopes.placeX * alongY.x - slopes.placeY * alongX.x) * scaled;
      tangent = vec4f(right, dot(cross(normal, right), up));
    }
    let right = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
    let up = cross(normal, right) * select(1.0, -1.0, tangent.w < 0);
    normal = unit(mat3x3f(right * scale, up * scale, normal) * (2 * texel - 1));
  }
  return select(normal, -normal, (corner.flags & ${frame.NEGATE_NORMALS}) != 0);
}

// The light that comes through glass, and how transparent the backdrop is.
fn lookThrough(corner: Varyings, normal: vec3f, toEye: vec3f, roughness: f32) -> vec4f {
  let surface = surfaces[corner.paint];
  let thickness = surface.thickness * ${sampled(layout.ROLE_THICKNESS)}.g * corner.modelScale;
  let ratio = 1 / surface.ior;
  let cosine = saturate(dot(normal, toEye));
  let ray = normal * (ratio * cosine - sqrt(1 - ratio * ratio * (1 - cosine * cosine))) - toEye * ratio;
  let exit = physical.toDevice * vec4f(corner.place + ray * thickness, 1);
  let behind = sampleBackdrop(exit.xy / exit.w, 0.2 * roughness * roughness * saturate(2 * surface.ior - 2));
  return vec4f(exp2(-thickness * surface.absorption) * toLinear(behind.rgb + 1 - behind.a), 1 - behind.a);
}

// The premultiplied sRGB colour of a lit surface.
fn illuminate(corner: Varyings, slopes: Slopes, base: vec3f) -> vec4f {
  let surface = surfaces[corner.paint];
  let toEye = unit(physical.eye.xyz - corner.place * physical.eye.w);
  let normal = ${normalOf(layout.ROLE_NORMAL, 'surface.normalScale')};
  let metallic = surface.metallic * ${sampled(layout.ROLE_METALLIC_ROUGHNESS)}.b;
  let roughness = surface.roughness * ${sampled(layout.ROLE_METALLIC_ROUGHNESS)}.g;
  let exposed = mix(1, ${sampled(layout.ROLE_OCCLUSION)}.r, surface.occlusionStrength) * environmentShadow(corner.place, normal);
  let sheenRoughness = max(surface.sheenRoughness * ${sampled(layout.ROLE_SHEEN_ROUGHNESS)}.a, 0.25);
  let sums = sumLight(corner.place, normal, toEye, roughness, exposed, select(0, sheenRoughness, ${has(layout.HAS_SHEEN)}));

  let specular = surface.specular * ${sampled(layout.ROLE_SPECULAR)}.a;
  let f0 = min(surface.reflectance * ${sampledColor(layout.ROLE_SPECULAR_COLOR)}, vec3f(1)) * specular;
  let gain = multipleScattering(sums, vec3f(greatest(f0))).x;
  var ofDiffuse = (1 - metallic) * (1 - gain * (sums.facingAlbedo * greatest(f0) + sums.grazingAlbedo * specular));
  var through = vec4f();
  if (${hasMap(layout.ROLE_BACKDROP)}) {
    let ofBehind = ofDiffuse * surface.transmission * ${sampled(layout.ROLE_TRANSMISSION)}.r;
    ofDiffuse -= ofBehind;
    through = lookThrough(corner, normal, toEye, roughness) * vec4f(base * ofBehind, 1);
  }
  var light = (sums.facing * f0 + sums.grazing * specular) * gain * (1 - metallic) + base * sums.diffuse * ofDiffuse +
    (sums.facing * base + sums.grazing) * multipleScattering(sums, base) * metallic;

  let sheenColor = surface.sheenColor * ${sampledColor(layout.ROLE_SHEEN_COLOR)};
  var kept = 1 - greatest(sheenColor) * sums.sheenAlbedo;
  light = light * kept + sheenColor * sums.sheen + surface.emissive * ${sampledColor(layout.ROLE_EMISSIVE)};
  if (${has(layout.HAS_CLEARCOAT)}) {
    let strength = surface.clearcoat * ${sampled(layout.ROLE_CLEARCOAT)}.r;
    let coatNormal = ${normalOf(layout.ROLE_CLEARCOAT_NORMAL, 'surface.clearcoatNormalScale')};
    let coatRoughness = surface.clearcoatRoughness * ${sampled(layout.ROLE_CLEARCOAT_ROUGHNESS)}.g;
    let coat = sumLight(corner.place, coatNormal, toEye, coatRoughness, exposed, 0);
    let underCoat = 1 - strength * (0.04 * coat.facingAlbedo + coat.grazingAlbedo);
    light = light * underCoat + strength * (0.04 * coat.facing + coat.grazing);
    kept *= underCoat;
  }

  light = toneMap(light * physical.exposure);
  let color = toSrgb(light + through.rgb * kept);
  if (through.a == 0) { return vec4f(color, 1); }
  return vec4f(color, 1) - saturate(least(color - toSrgb(light))) * through.a;
}

fn colorOf(corner: Varyings, clockwise: bool) -> vec4f {
  let surface = surfaces[corner.paint];
  firstMap = u32(paints[corner.paint].firstMap);
  sampleMaps(corner.coordinates);
  if (HAS_SHADOWS) { findFace(corner.place); }
  let slopes = Slopes(dpdx(corner.place), dpdy(corner.place), dpdx(corner.coordinates), dpdy(corner.coordinates));
  var base = surface.baseColor * saturate(corner.color);
  if (${hasMap(layout.ROLE_BASE_COLOR)}) {
    let texel = ${sampled(layout.ROLE_BASE_COLOR)};
    base *= vec4f(toLinear(texel.rgb / select(1, max(texel.a, 1.0 / 255), ${has(layout.HAS_BRUSH_MAP)})), texel.a);
  }
  if (${has(layout.IS_MASKED)}) {
    if (base.a < surface.alphaCutoff) { discard; }
  }
  if (mixedSides) {
    if (clockwise != ((corner.flags & ${frame.KEEP_CLOCKWISE}) != 0)) { discard; }
  }
  let opacity = select(1, base.a, ${has(layout.IS_BLENDED)});
  if (${has(layout.IS_UNLIT)} | (corner.isLit == 0)) { return vec4f(toSrgb(base.rgb), 1) * opacity; }
  return illuminate(corner, slopes, base.rgb) * opacity;
}
`;

/**
 * The shader for physically based passes with this many maps. The caller adds DEFAULT_HOOKS or a replacement, and the
 * constants of `variantOf`.
 */
export function physicalShader(mapCount: number): string {
  return (
    sharedShader(mapCount) +
    PHYSICAL_BINDINGS +
    SHADOW_SHADER +
    VERTEX_STAGE +
    LIGHTS +
    mapsStage(mapCount) +
    FRAGMENT_STAGE
  );
}
