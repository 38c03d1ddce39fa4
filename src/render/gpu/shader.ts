import * as layout from '../frame/layout.js';

/** The start offset that marks an attribute as absent from a mesh. */
export const ABSENT = 0xffffffff;

/** WGSL for each of a pass's maps. WGSL has no arrays of varyings or of separate textures. */
export const forEachMap = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

// Pass, Paint, Map and Light are the records of frame/layout.ts. WGSL reads a matrix's rows as columns,
// so `matrix * vector` there is the Frame's row vector times its matrix.
const BINDINGS = /* wgsl */ `
struct View { projection: mat4x4f, ambient: vec3f, lightCount: f32, size: vec2f, samples: f32 }
struct Pass { mesh: u32, matrix: u32, paint: u32, flags: u32 }
struct Paint {
  color: vec4f, ambient: vec3f, power: f32, tint: vec4f, shading: f32, width: f32, firstMap: f32, mapCount: f32
}
struct Map { transform: mat3x2f, texture: f32, coordinates: f32, cut: vec4f }
struct Light {
  kindAndColor: vec4f, position: vec3f, range: f32, direction: vec3f, cosOuter: f32,
  attenuation: vec3f, coneSlope: f32, intensity: vec3f, isPhysical: f32,
  firstShadow: f32, shadowCount: f32, environmentRatio: f32
}
struct Mesh { starts: array<u32, ${layout.ATTRIBUTE_COUNT}>, indices: u32, corners: u32, words: array<u32> }

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> passes: array<Pass>;
@group(0) @binding(2) var<storage> matrices: array<mat4x4f>;
@group(0) @binding(3) var<storage> paints: array<Paint>;
@group(0) @binding(4) var<storage> lights: array<Light>;
@group(0) @binding(5) var<storage> normalMatrices: array<mat3x3f>;
@group(0) @binding(6) var<storage> maps: array<Map>;
@group(1) @binding(0) var<storage> mesh: Mesh;
`;

/**
 * The bindings and entry points of every pass's shader. The rest of a shader defines Varyings, `shadeVertex` and
 * `colorOf`. An additive pass has no alpha, so source-over is the only blend needed.
 */
export const sharedShader = (mapCount: number): string => /* wgsl */ `${BINDINGS}
override hasCut: bool;
override mixedSides: bool;
${forEachMap(mapCount, (map) => `@group(2) @binding(${2 * map}) var texture${map}: texture_2d<f32>;`)}
${forEachMap(mapCount, (map) => `@group(2) @binding(${2 * map + 1}) var sampler${map}: sampler;`)}

fn unit(v: vec3f) -> vec3f {
  let square = dot(v, v);
  return select(vec3f(), v * inverseSqrt(square), square > 0);
}

fn pairAt(word: u32) -> vec2f { return bitcast<vec2f>(vec2u(mesh.words[word], mesh.words[word + 1])); }
fn tripleAt(word: u32) -> vec3f { return vec3f(pairAt(word), bitcast<f32>(mesh.words[word + 2])); }

fn hasAttribute(number: u32) -> bool { return mesh.starts[number] != ${ABSENT}u; }

@vertex fn triangles(@builtin(vertex_index) vertex: u32, @builtin(instance_index) order: u32) -> Varyings {
  var corner = shadeVertex(vertex, order);
  corner.position = adjustPosition(corner.position);
  return corner;
}

@fragment fn blend(corner: Varyings, @builtin(front_facing) clockwise: bool) -> @location(0) vec4f {
  return colorOf(corner, clockwise);
}
`;

const LIGHTING = /* wgsl */ `
// The cosine of the light's angle counts as at least \`grazing\`.
fn lightAt(light: Light, position: vec3f, normal: vec3f, specular: bool, power: f32, grazing: f32) -> vec3f {
  var arriving = light.direction;
  var strength = 1.0;
  if (light.kindAndColor.x != ${layout.LIGHT_DIRECTIONAL}) {
    let d = distance(position, light.position);
    arriving = unit(position - light.position);
    strength = select(0, 1 / max(1, dot(light.attenuation, vec3f(1, d, d * d))), d <= light.range);
    if (light.kindAndColor.x == ${layout.LIGHT_SPOT}) {
      strength *= saturate((dot(arriving, light.direction) - light.cosOuter) * light.coneSlope);
    }
  }
  var response = max(-dot(normal, arriving), grazing);
  if (!(response > 0)) { return vec3f(); }
  if (specular) {
    let cosine = max(-dot(normal, unit(unit(position) + arriving)), 2e-38);
    response = exp2(clamp(log2(cosine) * power, -60, 60));
  }
  return light.kindAndColor.yzw * response * strength;
}

fn sumLights(position: vec3f, normal: vec3f, specular: bool, power: f32) -> vec3f {
  var sum = vec3f();
  for (var index = 0; index < i32(view.lightCount); index++) {
    sum += lightAt(lights[index], position, normal, specular, power, 0);
  }
  return sum;
}
`;

/** Lines of WGSL that add a step to the shader of WPF's paints: after the vertex is lit, and after the maps. */
interface Additions {
  readonly varyings?: string;
  readonly vertex?: string;
  readonly fragment?: string;
}

/** Two maps share one varying for their coordinates, because WebGPU allows only 16 varyings. */
const forEachPair = (mapCount: number, line: (pair: number) => string): string =>
  forEachMap(Math.ceil(mapCount / 2), line);

const coordinatesOf = (map: number, mapCount: number): string =>
  map < mapCount ? `mapCoordinates(corner.firstMap + ${map}, vertex)` : 'vec2f()';

// Vertices are read from the mesh by index, so one pipeline serves whichever arrays a mesh has.
const vertexStage = (mapCount: number, { varyings = '', vertex = '' }: Additions): string => /* wgsl */ `
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) color: vec4f,
  @location(1) @interpolate(flat) order: u32,
  @location(2) @interpolate(flat) flags: u32,
  @location(3) @interpolate(flat) firstMap: u32,
  ${forEachPair(mapCount, (pair) => `@location(${4 + pair}) uvs${pair}: vec4f,`)}
  ${varyings}
}

fn mixVaryings(start: Varyings, end: Varyings, share: f32) -> Varyings {
  var corner = start;
  corner.position = mix(start.position, end.position, share);
  corner.color = mix(start.color, end.color, share);
  ${forEachPair(mapCount, (pair) => `corner.uvs${pair} = mix(start.uvs${pair}, end.uvs${pair}, share);`)}
  return corner;
}

fn mapCoordinates(index: u32, vertex: u32) -> vec2f {
  let number = u32(maps[index].coordinates);
  var uv = vec2f();
  if (hasAttribute(number)) { uv = pairAt(mesh.starts[number] + 2 * vertex); }
  return maps[index].transform * vec3f(uv, 1);
}

fn shadeVertex(vertex: u32, order: u32) -> Varyings {
  let drawn = passes[order];
  let matrix = matrices[drawn.matrix];
  let paint = paints[drawn.paint];
  let position = matrix * vec4f(tripleAt(mesh.starts[${layout.ATTRIBUTE_POSITION}] + 3 * vertex), 1);
  var corner: Varyings;
  var color = paint.color;
  if (paint.shading != ${layout.SHADE_UNLIT} && hasAttribute(${layout.ATTRIBUTE_NORMAL})) {
    var normal = unit(normalMatrices[drawn.matrix] * tripleAt(mesh.starts[${layout.ATTRIBUTE_NORMAL}] + 3 * vertex));
    if ((drawn.flags & ${layout.NEGATE_NORMALS}) != 0) { normal = -normal; }
    if (mesh.corners == 1 && normal.z < 0) { normal = -normal; }
    let lit = color.rgb * sumLights(position.xyz / position.w, normal, paint.shading == ${layout.SHADE_SPECULAR}, paint.power);
    color = select(vec4f(lit, 0), vec4f(lit + view.ambient * paint.ambient, color.a), paint.shading == ${layout.SHADE_DIFFUSE});
    ${vertex}
  }
  color = saturate(color) * saturate(paint.tint);
  if ((drawn.flags & ${layout.BLEND_ADD}) != 0) { color.a = 0; }
  if (hasAttribute(${layout.ATTRIBUTE_COLOR})) { color *= unpack4x8unorm(mesh.words[mesh.starts[${layout.ATTRIBUTE_COLOR}] + vertex]); }
  corner.position = view.projection * position;
  corner.color = color;
  corner.order = order;
  corner.flags = drawn.flags;
  corner.firstMap = u32(paint.firstMap);
  ${forEachPair(mapCount, (pair) => `corner.uvs${pair} = vec4f(${coordinatesOf(2 * pair, mapCount)}, ${coordinatesOf(2 * pair + 1, mapCount)});`)}
  return corner;
}
`;

const fragmentStage = (mapCount: number, { fragment = '' }: Additions): string => /* wgsl */ `
fn sampleMap(index: u32, image: texture_2d<f32>, imageSampler: sampler, uv: vec2f) -> vec4f {
  let color = textureSample(image, imageSampler, uv);
  if (!hasCut) { return color; }
  let cut = maps[index].cut;
  return select(vec4f(), color, all(uv >= cut.xy) && all(uv <= cut.zw));
}

fn colorOf(corner: Varyings, clockwise: bool) -> vec4f {
  var color = saturate(corner.color);
  ${forEachMap(mapCount, (map) => `color *= sampleMap(corner.firstMap + ${map}, texture${map}, sampler${map}, corner.uvs${map >> 1}.${map % 2 ? 'zw' : 'xy'});`)}
  ${fragment}
  if (mixedSides) {
    if (clockwise != ((corner.flags & ${layout.KEEP_CLOCKWISE}) != 0)) { discard; }
  }
  return color;
}
`;

/** The four samples' offsets from the pixel's centre, in eighths. */
export const SAMPLE_OFFSETS = 'array(vec2f(-1, -3), vec2f(3, -1), vec2f(-3, 1), vec2f(1, 3))';

/**
 * Defaults that swiftshader.ts replaces. DEPTH_OFFSET is where in a multisampled pixel, from its centre, the GPU
 * takes a fragment's depth. `adjustPosition` is a last change to a vertex's clip-space position.
 */
export const DEFAULT_HOOKS = /* wgsl */ `
const DEPTH_OFFSET = vec2f();
fn adjustPosition(position: vec4f) -> vec4f { return position; }
`;

/**
 * The shader for passes with this many maps. The caller adds DEFAULT_HOOKS or a replacement. The instance index is the
 * pass's index in the draw order.
 */
export function passShader(mapCount: number, additions: Additions = {}): string {
  return (
    sharedShader(mapCount) + LIGHTING + vertexStage(mapCount, additions) + fragmentStage(mapCount, additions)
  );
}

/** One triangle over the whole target. */
export const FULL_SCREEN_SHADER = /* wgsl */ `
@vertex fn drawFullScreen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}
`;
