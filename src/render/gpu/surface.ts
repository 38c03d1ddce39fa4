import { drawOrderOf } from '../frame/draw-order.js';
import { type Frame, type PixelBox, shadesPixels } from '../frame/frame.js';
import { PASS_SIZE } from '../frame/layout.js';
import { visiblePart } from '../frame/target.js';
import { Attachments } from './attachments.js';
import { type Batch, planBatches, sameBatches, sameItems } from './batches.js';
import { DEPTH_FORMAT } from './constants.js';
import { FrameBuffers } from './frame-buffers.js';
import { BLENDED, type Output, type Pipelines, type Scissor } from './pipelines.js';
import type { Resource, ResourceCache } from './resource-cache.js';
import { uploadMesh, uploadTexture } from './uploads.js';

/** The parts of a Frame that decide its batches. Frames that share all of these parts share a plan. */
const PLAN_INPUTS = ['passes', 'paints', 'maps', 'meshes', 'textures', 'transparency', 'shading'] as const;

/** The passes in the order of drawing. */
interface Plan {
  readonly frame: Frame;
  readonly passes: Int32Array;
  readonly inOrder: readonly Batch[];
  /** The translucent batches, which are blended far to near after the others. */
  readonly sorted: readonly Batch[];
}

/** What a frame is drawn over: a colour of four premultiplied bytes, or a function that fills the samples. */
export type Backdrop =
  Uint8Array | ((encoder: GPUCommandEncoder, target: GPUTextureView, samples: number) => void);

/** The settings that clear an attachment to a colour of four bytes. */
export function clearTo(color: Uint8Array): Pick<GPURenderPassColorAttachment, 'loadOp' | 'clearValue'> {
  return { loadOp: 'clear', clearValue: Array.from(color, (byte) => byte / 255) };
}

/** Draws successive frames for one target, and keeps on the GPU what the last frame needed. */
export class Surface {
  private readonly buffers: FrameBuffers;
  private plan: Plan | undefined;
  /** Recorded draw calls, which last while models only move or change colour. */
  private readonly bundles = new Map<Output, { for: unknown[]; bundle: GPURenderBundle }>();
  private heldByPlan = new Set<unknown>();
  private heldByDraw = new Set<unknown>();

  /**
   * `keepsUnused` suits a surface that draws different scenes, whose meshes and textures may soon be needed again.
   */
  constructor(
    readonly pipelines: Pipelines,
    private readonly cache: ResourceCache,
    private readonly keepsUnused: boolean,
  ) {
    this.buffers = new FrameBuffers(pipelines);
  }

  /** Draws a box of the picture. The texture that is returned is valid until the device's next draw. */
  async draw(frame: Frame, box: PixelBox, backdrop: Backdrop): Promise<GPUTexture> {
    const held = this.heldByDraw;
    this.heldByDraw = new Set();
    try {
      return await this.drawPlan(frame, await this.planFor(frame), box, backdrop);
    } finally {
      this.cache.release(held, this.keepsUnused);
    }
  }

  /** Returns a resource that is held until the end of the next draw. */
  borrow<Kind extends Resource>(key: string, make: () => Kind): Kind {
    return this.cache.acquire(this.heldByDraw, key, make);
  }

  destroy(): void {
    this.cache.release(this.heldByPlan, false);
    this.cache.release(this.heldByDraw, false);
    this.buffers.destroy();
  }

  private async drawPlan(frame: Frame, plan: Plan, box: PixelBox, backdrop: Backdrop): Promise<GPUTexture> {
    const { device } = this.pipelines;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const samples = frame.multisampled ? 4 : 1;
    const key = `${width}x${height}x${samples}`;
    const attachments = this.borrow(key, () => new Attachments(device, width, height, samples));
    const { color, depth, picture, pictureView } = attachments;
    const group = this.buffers.write(frame, plan.passes, box, samples);
    const { left, top, right, bottom } = frame.clip;
    const clip = visiblePart(
      { left: left - box.left, top: top - box.top, right: right - box.left, bottom: bottom - box.top },
      attachments,
    );
    const scissor: Scissor = clip
      ? [clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top]
      : [0, 0, 0, 0];

    const sorts = plan.sorted.length > 0;
    const isColor = backdrop instanceof Uint8Array;
    const view = samples > 1 || sorts ? color : pictureView;
    const encoder = device.createCommandEncoder();
    if (!isColor) backdrop(encoder, view, samples);
    const resolves = samples > 1 && !sorts;
    const pass = encoder.beginRenderPass({
      colorAttachments: [
        {
          view,
          resolveTarget: resolves ? pictureView : undefined,
          storeOp: resolves ? 'discard' : 'store',
          ...(isColor ? clearTo(backdrop) : { loadOp: 'load' }),
        },
      ],
      depthStencilAttachment: {
        view: depth,
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: sorts || frame.output === 'depth' ? 'store' : 'discard',
      },
    });
    pass.setScissorRect(...scissor);
    const outputs = samples > 1 ? this.pipelines.multisampledOutputs : [BLENDED];
    pass.executeBundles(outputs.map((output) => this.bundle(plan.inOrder, samples, output, group)));
    pass.end();
    device.queue.submit([encoder.finish()]);
    if (sorts) {
      const { drawSorted } = await import('./transparency.js');
      await drawSorted(this, attachments, scissor, (output, lists) =>
        this.bundle(plan.sorted, samples, output, group, lists),
      );
    }
    return frame.output === 'depth' ? attachments.depthTexture : picture;
  }

  private async planFor(frame: Frame): Promise<Plan> {
    const last = this.plan;
    if (last && PLAN_INPUTS.every((name) => last.frame[name] === frame[name])) return last;
    if (!this.pipelines.strokeShader && frame.meshes.some((mesh) => mesh.primitive !== 'triangles'))
      this.pipelines.strokeShader = (await import('./strokes.js')).STROKE_SHADER;
    if (shadesPixels(frame)) this.pipelines.physical ??= await import('./physical.js');
    const { passes, firstSorted } = drawOrderOf(frame);
    const variantOf = this.pipelines.physical?.variantOf;
    const inOrder = planBatches(frame, passes, 0, firstSorted, variantOf);
    const sorted = planBatches(frame, passes, firstSorted, passes.length / PASS_SIZE, variantOf);
    if (last && sameBatches(last.inOrder, inOrder) && sameBatches(last.sorted, sorted))
      return (this.plan = { ...last, frame, passes });

    const held = this.heldByPlan;
    this.heldByPlan = new Set();
    this.plan = undefined;
    this.bundles.clear();
    try {
      for (const batch of [...inOrder, ...sorted]) this.uploadsOf(batch);
    } finally {
      this.cache.release(held, this.keepsUnused);
    }
    return (this.plan = { frame, passes, inOrder, sorted });
  }

  private uploadsOf({ mesh, textures }: Batch) {
    return {
      mesh: this.cache.acquire(this.heldByPlan, mesh, () => uploadMesh(this.pipelines, mesh)),
      textures: textures.map((texture) =>
        this.cache.acquire(this.heldByPlan, texture, () => uploadTexture(this.pipelines, texture)),
      ),
    };
  }

  private bundle(
    batches: readonly Batch[],
    samples: number,
    output: Output,
    frameGroup: GPUBindGroup,
    outputGroup = output.group,
  ): GPURenderBundle {
    const inputs = [samples, frameGroup, outputGroup];
    const known = this.bundles.get(output);
    if (known && sameItems(known.for, inputs)) return known.bundle;
    const encoder = this.pipelines.device.createRenderBundleEncoder({
      colorFormats: output.targets.map(({ format }) => format),
      depthStencilFormat: output.testsDepth ? DEPTH_FORMAT : undefined,
      sampleCount: samples,
    });
    encoder.setBindGroup(0, frameGroup);
    if (outputGroup) encoder.setBindGroup(3, outputGroup);
    let lastPipeline, lastTextures;
    for (const batch of batches) {
      const { mesh, textures } = this.uploadsOf(batch);
      const pipeline = this.pipelines.forBatch(batch, samples, output);
      if (pipeline !== lastPipeline) encoder.setPipeline((lastPipeline = pipeline));
      if (!lastTextures || !sameItems(textures, lastTextures)) {
        const bindings = textures.flatMap((texture) => texture.bindings);
        encoder.setBindGroup(2, this.pipelines.bind(this.pipelines.mapsLayout(textures.length), bindings));
        lastTextures = textures;
      }
      encoder.setBindGroup(1, mesh.group);
      mesh.draw(encoder, batch.first, batch.count);
    }
    const bundle = encoder.finish();
    this.bundles.set(output, { for: inputs, bundle });
    return bundle;
  }
}
