// Correct transparency, with a linked list for each pixel. Each pixel collects the translucent fragments in front
// of its solid surface, and then sorts them for each sample. Unlike depth peeling, this draws the meshes once
// however many layers there are.
import type { Attachments } from './attachments.js';
import { BufferUsage, COLOR_FORMAT, MAP_READ, ShaderStage } from './constants.js';
import type { Output, Pipelines, Scissor } from './pipelines.js';
import type { Resource } from './resource-cache.js';
import type { Surface } from './surface.js';
import { collectShader, resolveShader, FRAGMENT_BYTES } from './transparency-shaders.js';
import { checkBufferSize, GpuUnavailableError, largestBuffer } from './unavailable.js';

/** If the fragments need more than this, the picture is drawn in bands. */
const MAX_FRAGMENT_BYTES = 256 << 20;

/** The buffers that hold the lists, for pictures of one size. */
class Lists implements Resource {
  readonly heads: GPUBuffer;
  readonly count: GPUBuffer;
  fragments: GPUBuffer;
  /** The bind group for collecting, and the attachments that it refers to. */
  bound?: { readonly group: GPUBindGroup; readonly attachments: Attachments };
  private readonly maxFragments: number;

  constructor(
    private readonly device: GPUDevice,
    pixels: number,
  ) {
    this.maxFragments = Math.floor(
      Math.min(MAX_FRAGMENT_BYTES, largestBuffer(device.limits)) / FRAGMENT_BYTES,
    );
    const size = 4 * (1 + pixels);
    checkBufferSize(device, 'correct transparency at this size', size);
    this.heads = device.createBuffer({
      size,
      usage: BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST,
    });
    this.count = device.createBuffer({ size: 4, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
    this.fragments = this.createFragments(pixels);
  }

  get bytes(): number {
    return this.heads.size + this.fragments.size;
  }

  get capacity(): number {
    return this.fragments.size / FRAGMENT_BYTES;
  }

  /** Makes room for more fragments. Returns false if the buffer is already as large as it can be. */
  grow(needed: number): boolean {
    if (this.capacity === this.maxFragments) return false;
    this.fragments.destroy();
    this.fragments = this.createFragments(Math.ceil(1.25 * needed));
    this.bound = undefined;
    return true;
  }

  async readCount(): Promise<number> {
    await this.count.mapAsync(MAP_READ);
    const [count] = new Uint32Array(this.count.getMappedRange());
    this.count.unmap();
    return count;
  }

  destroy(): void {
    for (const buffer of [this.heads, this.count, this.fragments]) buffer.destroy();
  }

  private createFragments(count: number): GPUBuffer {
    const size = FRAGMENT_BYTES * Math.min(count, this.maxFragments);
    return this.device.createBuffer({ size, usage: BufferUsage.STORAGE });
  }
}

function collecting(pipelines: Pipelines, samples: number): Output & { layout: GPUBindGroupLayout } {
  return pipelines.once(`collecting ${samples}`, () => ({
    entryPoint: 'collect',
    code: collectShader(samples),
    layout: pipelines.layout(ShaderStage.FRAGMENT, [
      { buffer: { type: 'storage' } },
      { buffer: { type: 'storage' } },
      { texture: { sampleType: 'unfilterable-float', multisampled: samples > 1 } },
    ]),
    // Nothing is written, but a pass needs an attachment. Firefox refuses render bundles with a read-only depth
    // attachment.
    targets: [{ format: COLOR_FORMAT, writeMask: 0 }],
    testsDepth: false,
  }));
}

function halves([left, top, width, height]: Scissor): Scissor[] {
  if (height === 1)
    throw new GpuUnavailableError('a row of pixels has more transparent layers than this GPU has room for');
  const upper = height >> 1;
  return [
    [left, top, width, upper],
    [left, top + upper, width, height - upper],
  ];
}

function within([left, top, width, height]: Scissor, [, bandTop, , bandHeight]: Scissor): Scissor {
  const start = Math.max(top, bandTop);
  return [left, start, width, Math.max(0, Math.min(top + height, bandTop + bandHeight) - start)];
}

/** Blends the passes that `record` gives over the solid samples in the attachments, into their picture. */
export async function drawSorted(
  surface: Surface,
  attachments: Attachments,
  clip: Scissor,
  record: (output: Output, lists: GPUBindGroup) => GPURenderBundle,
): Promise<void> {
  const { pipelines } = surface;
  const { device } = pipelines;
  const { width, height, samples, color, depth, pictureView } = attachments;
  const lists = surface.borrow(`lists ${width}x${height}`, () => new Lists(device, width * height));
  const output = collecting(pipelines, samples);
  const bands: Scissor[] = [[0, 0, width, height]];
  for (let band = bands.pop(); band; band = bands.pop()) {
    const buffers = [{ buffer: lists.heads }, { buffer: lists.fragments }];
    if (lists.bound?.attachments !== attachments)
      lists.bound = { attachments, group: pipelines.bind(output.layout, [...buffers, depth]) };
    const encoder = device.createCommandEncoder();
    encoder.clearBuffer(lists.heads);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color, loadOp: 'load', storeOp: 'store' }],
    });
    pass.setScissorRect(...within(clip, band));
    pass.executeBundles([record(output, lists.bound.group)]);
    pass.end();
    pipelines.drawFullScreen(encoder, resolveShader(samples), [...buffers, color], pictureView, {
      scissor: band,
    });
    encoder.copyBufferToBuffer(lists.heads, 0, lists.count, 0, 4);
    device.queue.submit([encoder.finish()]);
    const count = await lists.readCount();
    if (count > lists.capacity) bands.push(...(lists.grow(count) ? [band] : halves(band)));
  }
}
