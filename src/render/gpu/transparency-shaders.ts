import { SAMPLE_PLACES } from './shader.js';

/** The size of a Layer. */
export const LAYER_BYTES = 24;
/** Layers that a pixel sorts at a time. Any more take further walks along its list. */
const SORTED_AT_ONCE = 16;

// A Layer is one triangle at one pixel. Its key is its pass's place in the order, then its four bits of
// coverage. Lists link layers by their index + 1. `count` goes on rising when there is no more room.
function shared(samples: number): string {
  return /* wgsl */ `
struct Layer { next: u32, color: u32, key: u32, depth: f32, slope: vec2f }
const SAMPLES = ${samples}u;
const PLACES = ${SAMPLE_PLACES};
alias Samples = ${samples > 1 ? 'texture_multisampled_2d' : 'texture_2d'}<f32>;

fn depthAt(layer: Layer, sample: u32) -> f32 {
  return layer.depth + select(0, dot(layer.slope, PLACES[sample]) / 8, SAMPLES > 1);
}
`;
}

// A shader that writes to memory runs before the hardware's depth test, so it makes its own. The slack is
// for its rounding: a decal must not sink into the solid surface that it lies on.
export function collectShader(samples: number): string {
  return /* wgsl */ `${shared(samples)}
struct Lists { count: atomic<u32>, heads: array<atomic<u32>> }
@group(3) @binding(0) var<storage, read_write> lists: Lists;
@group(3) @binding(1) var<storage, read_write> layers: array<Layer>;
@group(3) @binding(2) var solidDepths: Samples;

@fragment fn collect(corner: Corner, @builtin(front_facing) clockwise: bool, @builtin(sample_mask) covered: u32) {
  let slope = vec2f(dpdx(corner.position.z), dpdy(corner.position.z));
  let depth = corner.position.z - select(0, dot(slope, DEPTH_PLACE), SAMPLES > 1);
  var layer = Layer(0, pack4x8unorm(colorOf(corner, clockwise)), 0, depth, slope);
  let pixel = vec2u(corner.position.xy);
  let slack = abs(depth) * 5e-7 + (abs(slope.x) + abs(slope.y)) / 256;
  for (var sample = 0u; sample < SAMPLES; sample++) {
    if (depthAt(layer, sample) + slack >= textureLoad(solidDepths, pixel, sample).x) { layer.key |= 1u << sample; }
  }
  layer.key &= covered;
  if (layer.key == 0 || layer.color == 0) { return; }
  layer.key |= corner.order << 4;
  let index = atomicAdd(&lists.count, 1);
  if (index >= arrayLength(&layers)) { return; }
  layer.next = atomicExchange(&lists.heads[pixel.y * textureDimensions(solidDepths).x + pixel.x], index + 1);
  layers[index] = layer;
}
`;
}

// Equal depths keep the order of their passes. Each blend is rounded to bytes, as it is in a render target.
export function flattenShader(samples: number): string {
  return /* wgsl */ `${shared(samples)}
struct Lists { count: u32, heads: array<u32> }
struct Rank { depth: f32, key: u32, link: u32 }
@group(0) @binding(0) var<storage> lists: Lists;
@group(0) @binding(1) var<storage> layers: array<Layer>;
@group(0) @binding(2) var solidColors: Samples;

fn isBehind(a: Rank, b: Rank) -> bool {
  return a.depth < b.depth || (a.depth == b.depth && (a.key < b.key || (a.key == b.key && a.link < b.link)));
}

fn blendLayers(head: u32, sample: u32, solid: vec4f) -> vec4f {
  var color = solid;
  var blended = Rank(-3e38, 0, 0);
  var farthest: array<Rank, ${SORTED_AT_ONCE + 1}>;
  loop {
    var count = 0;
    for (var link = head; link != 0; link = layers[link - 1].next) {
      let layer = layers[link - 1];
      let rank = Rank(depthAt(layer, sample), layer.key, link);
      if ((layer.key & (1u << sample)) == 0 || !isBehind(blended, rank)) { continue; }
      var place = count;
      for (; place > 0 && isBehind(rank, farthest[place - 1]); place--) { farthest[place] = farthest[place - 1]; }
      farthest[place] = rank;
      count = min(count + 1, ${SORTED_AT_ONCE});
    }
    for (var place = 0; place < count; place++) {
      blended = farthest[place];
      let source = unpack4x8unorm(layers[blended.link - 1].color);
      color = unpack4x8unorm(pack4x8unorm(source + color * (1 - source.a)));
    }
    if (count < ${SORTED_AT_ONCE}) { return color; }
  }
}

@fragment fn flatten(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(position.xy);
  let head = select(0, lists.heads[pixel.y * textureDimensions(solidColors).x + pixel.x], lists.count <= arrayLength(&layers));
  var sum = vec4f();
  for (var sample = 0u; sample < SAMPLES; sample++) {
    sum += blendLayers(head, sample, textureLoad(solidColors, pixel, sample));
  }
  return sum / f32(SAMPLES);
}
`;
}
