// SwiftShader, the software GPU of machines without a card, has two faults that show in ordinary scenes.
// - It takes each sample's depth from the wrong side of the pixel, so back faces break through at
//   silhouettes. Each sample is therefore drawn by itself, with its depth worked out in the shader.
// - It interpolates wrongly across a triangle with a corner in the camera's plane, so that corner is moved
//   just behind it. That does not help if the other two corners are equally far away.
import { BufferUsage, ShaderStage } from './constants.js';
import { BLENDED, type Pipelines } from './pipelines.js';
import { SAMPLE_OFFSETS } from './shader.js';

const HOOKS = /* wgsl */ `
const DEPTH_OFFSET = vec2f(1, -3) / 8;

fn adjustPosition(position: vec4f) -> vec4f {
  let least = max(abs(position.x), abs(position.y)) / 32768;
  return vec4f(position.xyz, select(position.w, -least, abs(position.w) < least));
}
`;

const ONE_SAMPLE = /* wgsl */ `
struct Sample { @location(0) color: vec4f, @builtin(frag_depth) depth: f32, @builtin(sample_mask) mask: u32 }
@group(3) @binding(0) var<uniform> sample: u32;

@fragment fn blendSample(corner: Varyings, @builtin(front_facing) clockwise: bool) -> Sample {
  let depth = corner.position.z;
  let change = dot(vec2f(dpdx(depth), dpdy(depth)), ${SAMPLE_OFFSETS}[sample] / 8 - DEPTH_OFFSET);
  return Sample(colorOf(corner, clockwise), depth + change, 1u << sample);
}
`;

/** Makes a device's pipelines work around both faults. */
export function correctFaults(pipelines: Pipelines): void {
  const { device } = pipelines;
  const layout = pipelines.layout(ShaderStage.FRAGMENT, [{ buffer: {} }]);
  pipelines.hooks = HOOKS;
  pipelines.multisampledOutputs = [0, 1, 2, 3].map((sample) => {
    const buffer = device.createBuffer({ size: 4, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, Uint32Array.of(sample));
    const group = pipelines.bind(layout, [{ buffer }]);
    return { ...BLENDED, entryPoint: 'blendSample', code: ONE_SAMPLE, layout, group };
  });
}
