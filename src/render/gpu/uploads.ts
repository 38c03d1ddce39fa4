import { attributesOf, CORNERS, type FrameMesh, levelCountOf, type Texture } from '../frame/frame.js';
import { BufferUsage, COLOR_FORMAT, TextureUsage } from './constants.js';
import type { Pipelines } from './pipelines.js';
import type { Resource } from './resource-cache.js';
import { checkBufferSize, checkTextureSize } from './unavailable.js';
import { ATTRIBUTE_COUNT } from '../frame/layout.js';
import { ABSENT } from './shader.js';

/** A texture on the GPU, as the view and the sampler that a shader binds. */
export interface GpuTexture extends Resource {
  readonly bindings: [GPUTextureView, GPUSampler];
}

/** A mesh on the GPU. */
export interface GpuMesh extends Resource {
  readonly group: GPUBindGroup;
  draw(encoder: GPURenderCommandsMixin, firstPass: number, passCount: number): void;
}

const ADDRESS_MODES = { clamp: 'clamp-to-edge', repeat: 'repeat', mirror: 'mirror-repeat' } as const;
const HEADER_BYTES = 4 * (ATTRIBUTE_COUNT + 2);
const MAX_ANISOTROPY = 4;

/**
 * The indices without the primitives that have a position that is not finite, for which a GPU's behaviour is
 * undefined.
 */
function finiteIndices({ positions, indices }: FrameMesh, corners: number): Uint32Array {
  let sum = 0;
  for (let index = 0; index < positions.length; index++) sum += positions[index];
  if (Number.isFinite(sum)) return indices;
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let first = 0; first < indices.length; first += corners) {
    sum = 0;
    for (let corner = 0; corner < corners; corner++) {
      const at = 3 * (kept[count + corner] = indices[first + corner]);
      sum += positions[at] + positions[at + 1] + positions[at + 2];
    }
    if (Number.isFinite(sum)) count += corners;
  }
  return kept.subarray(0, count);
}

/**
 * Uploads a mesh as one buffer, laid out as the shader's Mesh: a header of where each array starts, and then the
 * arrays.
 */
export function uploadMesh(pipelines: Pipelines, mesh: FrameMesh): GpuMesh {
  const { device } = pipelines;
  const corners = CORNERS[mesh.primitive];
  const indices = finiteIndices(mesh, corners);
  const attributes = attributesOf(mesh);
  const arrays = [...attributes.map(({ values }) => values), indices];
  let words = 0;
  const starts = arrays.map(({ byteLength }) => (words += byteLength / 4) - byteLength / 4);
  const bytes = HEADER_BYTES + 4 * Math.max(1, words);
  checkBufferSize(device, `a mesh of ${indices.length / corners} ${mesh.primitive}`, bytes);
  const usage = BufferUsage.STORAGE | BufferUsage.INDEX | BufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: bytes, usage });
  const offsets = starts.map((start) => HEADER_BYTES + 4 * start);
  const header = new Uint32Array(HEADER_BYTES / 4).fill(ABSENT);
  attributes.forEach(({ attribute }, index) => (header[attribute] = starts[index]));
  header.set([starts[attributes.length], corners], ATTRIBUTE_COUNT);
  device.queue.writeBuffer(buffer, 0, header);
  arrays.forEach((array, index) => array.length && device.queue.writeBuffer(buffer, offsets[index], array));
  const { length } = indices;
  return {
    bytes,
    group: pipelines.bind(pipelines.meshLayout, [{ buffer }]),
    destroy: () => buffer.destroy(),
    draw(encoder, firstPass, passCount) {
      if (length === 0) return;
      if (corners === 3) {
        encoder.setIndexBuffer(buffer, 'uint32', offsets[attributes.length]);
        encoder.drawIndexed(length, passCount, 0, 0, firstPass);
      } else encoder.draw((6 * length) / corners, passCount, 0, firstPass);
    },
  };
}

/** A texel of a mip level is the mean of the four in the larger level that are nearest its centre. */
const SHRINK_SHADER = /* wgsl */ `
@group(0) @binding(0) var larger: texture_2d<f32>;
@fragment fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let size = textureDimensions(larger);
  let smaller = max(size / 2, vec2u(1));
  let a = ((2 * vec2u(position.xy) + 1) * size - smaller) / (2 * smaller);
  let b = min(a + 1, size - 1);
  return (textureLoad(larger, a, 0) + textureLoad(larger, vec2u(a.x, b.y), 0) +
    textureLoad(larger, b, 0) + textureLoad(larger, vec2u(b.x, a.y), 0)) / 4;
}
`;

/** Uploads a texture, and builds its mip levels. */
export function uploadTexture(pipelines: Pipelines, source: Texture): GpuTexture {
  const { device } = pipelines;
  const { width, height, data, mipmapped, wrapU, wrapV, filter = 'linear' } = source;
  checkTextureSize(device, 'an image', width, height);
  const mipLevelCount = levelCountOf(source);
  const texture = device.createTexture({
    size: [width, height],
    format: COLOR_FORMAT,
    mipLevelCount,
    usage: TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_DST | TextureUsage.RENDER_ATTACHMENT,
  });
  device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * width }, [width, height]);
  const levelView = (baseMipLevel: number) => texture.createView({ baseMipLevel, mipLevelCount: 1 });
  const encoder = device.createCommandEncoder();
  for (let level = 1; level < mipLevelCount; level++)
    pipelines.drawFullScreen(encoder, SHRINK_SHADER, [levelView(level - 1)], levelView(level));
  device.queue.submit([encoder.finish()]);
  const sampler = device.createSampler({
    addressModeU: ADDRESS_MODES[wrapU],
    addressModeV: ADDRESS_MODES[wrapV],
    magFilter: filter,
    minFilter: mipmapped ? 'linear' : filter,
    mipmapFilter: 'linear',
    // WebGPU allows anisotropy only if every filter is linear.
    maxAnisotropy: mipmapped && filter === 'linear' ? MAX_ANISOTROPY : 1,
  });
  return {
    bytes: Math.ceil(data.length * (mipmapped ? 4 / 3 : 1)),
    bindings: [texture.createView(), sampler],
    destroy: () => texture.destroy(),
  };
}
