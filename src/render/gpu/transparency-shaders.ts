import { SAMPLE_OFFSETS } from './shader.js';

/** The size of the shader's Fragment. */
export const FRAGMENT_BYTES = 24;
/** The number of fragments that a pixel sorts at a time. Longer lists are walked several times. */
const SORTED_AT_ONCE = 16;

// A Fragment is one triangle at one pixel. Its key is its pass's index in the draw order, followed by four bits of
// sample coverage. A link is a fragment's index plus 1. `count` keeps rising when the buffer is full, to show how
// much room is needed.
function shared(samples: number): string {
  return /* wgsl */ `
struct Fragment { next: u32, color: u32, key: u32, depth: f32, slope: vec2f }
const SAMPLES = ${samples}u;
const OFFSETS = ${SAMPLE_OFFSETS};
alias Samples = ${samples > 1 ? 'texture_multisampled_2d' : 'texture_2d'}<f32>;

fn depthAt(fragment: Fragment, sample: u32) -> f32 {
  return fragment.depth + select(0, dot(fragment.slope, OFFSETS[sample]) / 8, SAMPLES > 1);
}
`;
}

// The shader that adds fragments to the lists. A shader that writes to memory runs before the hardware's depth
// test, so it makes its own test. The slack allows for rounding, so that a decal does not sink into the surface
// that it lies on.
export function collectShader(samples: number): string {
  return /* wgsl */ `${shared(samples)}
struct Lists { count: atomic<u32>, heads: array<atomic<u32>> }
@group(3) @binding(0) var<storage, read_write> lists: Lists;
@group(3) @binding(1) var<storage, read_write> fragments: array<Fragment>;
@group(3) @binding(2) var solidDepths: Samples;

@fragment fn collect(corner: Varyings, @builtin(front_facing) clockwise: bool, @builtin(sample_mask) covered: u32) {
  let slope = vec2f(dpdx(corner.position.z), dpdy(corner.position.z));
  let depth = corner.position.z - select(0, dot(slope, DEPTH_OFFSET), SAMPLES > 1);
  var fragment = Fragment(0, pack4x8unorm(colorOf(corner, clockwise)), 0, depth, slope);
  let pixel = vec2u(corner.position.xy);
  let slack = abs(depth) * 5e-7 + (abs(slope.x) + abs(slope.y)) / 256;
  for (var sample = 0u; sample < SAMPLES; sample++) {
    if (depthAt(fragment, sample) + slack >= textureLoad(solidDepths, pixel, sample).x) { fragment.key |= 1u << sample; }
  }
  fragment.key &= covered;
  if (fragment.key == 0 || fragment.color == 0) { return; }
  fragment.key |= corner.order << 4;
  let index = atomicAdd(&lists.count, 1);
  if (index >= arrayLength(&fragments)) { return; }
  fragment.next = atomicExchange(&lists.heads[pixel.y * textureDimensions(solidDepths).x + pixel.x], index + 1);
  fragments[index] = fragment;
}
`;
}

// The shader that sorts and blends each pixel's list. Equal depths keep the order of their passes. Each blend is
// rounded to bytes, as in a render target.
export function resolveShader(samples: number): string {
  return /* wgsl */ `${shared(samples)}
struct Lists { count: u32, heads: array<u32> }
struct Rank { depth: f32, key: u32, link: u32 }
@group(0) @binding(0) var<storage> lists: Lists;
@group(0) @binding(1) var<storage> fragments: array<Fragment>;
@group(0) @binding(2) var solidColors: Samples;

fn isBehind(a: Rank, b: Rank) -> bool {
  return a.depth < b.depth || (a.depth == b.depth && (a.key < b.key || (a.key == b.key && a.link < b.link)));
}

fn blendFragments(head: u32, sample: u32, solid: vec4f) -> vec4f {
  var color = solid;
  var blended = Rank(-3e38, 0, 0);
  var farthest: array<Rank, ${SORTED_AT_ONCE + 1}>;
  loop {
    var count = 0;
    for (var link = head; link != 0; link = fragments[link - 1].next) {
      let fragment = fragments[link - 1];
      let rank = Rank(depthAt(fragment, sample), fragment.key, link);
      if ((fragment.key & (1u << sample)) == 0 || !isBehind(blended, rank)) { continue; }
      var slot = count;
      for (; slot > 0 && isBehind(rank, farthest[slot - 1]); slot--) { farthest[slot] = farthest[slot - 1]; }
      farthest[slot] = rank;
      count = min(count + 1, ${SORTED_AT_ONCE});
    }
    for (var slot = 0; slot < count; slot++) {
      blended = farthest[slot];
      let source = unpack4x8unorm(fragments[blended.link - 1].color);
      color = unpack4x8unorm(pack4x8unorm(source + color * (1 - source.a)));
    }
    if (count < ${SORTED_AT_ONCE}) { break; }
  }
  return color;
}

@fragment fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(position.xy);
  let head = select(0, lists.heads[pixel.y * textureDimensions(solidColors).x + pixel.x], lists.count <= arrayLength(&fragments));
  var sum = vec4f();
  for (var sample = 0u; sample < SAMPLES; sample++) {
    sum += blendFragments(head, sample, textureLoad(solidColors, pixel, sample));
  }
  return sum / f32(SAMPLES);
}
`;
}
