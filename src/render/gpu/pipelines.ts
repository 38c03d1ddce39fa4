import type { Batch } from './batches.js';
import { COLOR_FORMAT, DEPTH_FORMAT, ShaderStage } from './constants.js';
import type * as Physical from './physical.js';
import { FULL_SCREEN_SHADER, DEFAULT_HOOKS, passShader } from './shader.js';

type Binding = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'> & { readonly visibility?: number };

/** The fragment stage of a pipeline, and where its results go. */
export interface Output {
  readonly entryPoint: string;
  /** Further WGSL, and a fourth bind group, in addition to those that every pass has. */
  readonly code?: string;
  readonly layout?: GPUBindGroupLayout;
  readonly group?: GPUBindGroup;
  readonly targets: GPUColorTargetState[];
  readonly testsDepth: boolean;
}

const OVER = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
export const BLENDED: Output = {
  entryPoint: 'blend',
  targets: [{ format: COLOR_FORMAT, blend: { color: OVER, alpha: OVER } }],
  testsDepth: true,
};

const CULL_MODES = { clockwise: 'back', 'counter-clockwise': 'front', mixed: 'none' } as const;
const UNIFORM: Binding = { buffer: {} };
const READ_ONLY: Binding = { buffer: { type: 'read-only-storage' } };

/** A device's layouts, shaders and pipelines, each made when first needed. */
export class Pipelines {
  readonly frameLayout: GPUBindGroupLayout;
  readonly meshLayout: GPUBindGroupLayout;
  /** The WGSL from strokes.ts, which must be set before lines or points are drawn. */
  strokeShader = '';
  /** The module physical.ts, which must be set before a Frame that `shadesPixels` is drawn. */
  physical: typeof Physical | undefined;
  hooks = DEFAULT_HOOKS;
  /** Multisampled passes are drawn once with each of these. */
  multisampledOutputs = [BLENDED];
  private readonly made = new Map<string, unknown>();

  constructor(readonly device: GPUDevice) {
    // A stage may see only eight storage buffers, so some are hidden from the stage that does not read them.
    const forVertices = { ...READ_ONLY, visibility: ShaderStage.VERTEX };
    const forFragments = { ...READ_ONLY, visibility: ShaderStage.FRAGMENT };
    this.frameLayout = this.layout(ShaderStage.VERTEX | ShaderStage.FRAGMENT, [
      ...[UNIFORM, forVertices, forVertices, READ_ONLY, READ_ONLY, forVertices, READ_ONLY],
      ...[UNIFORM, forFragments, forFragments, forFragments],
    ]);
    this.meshLayout = this.layout(ShaderStage.VERTEX, [READ_ONLY]);
  }

  /** The layout for a texture and a sampler for each of a pass's maps. */
  mapsLayout(count: number): GPUBindGroupLayout {
    const pairs = Array<Binding[]>(count).fill([{ texture: {} }, { sampler: {} }]);
    return this.once(`maps ${count}`, () => this.layout(ShaderStage.FRAGMENT, pairs.flat()));
  }

  /** Calls `make` the first time that a key is given, and returns the same result afterwards. */
  once<Made>(key: string, make: () => Made): Made {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as Made;
  }

  layout(visibility: number, bindings: Binding[]): GPUBindGroupLayout {
    const entries = bindings.map((entry, binding) => ({ visibility, ...entry, binding }));
    return this.device.createBindGroupLayout({ entries });
  }

  bind(layout: GPUBindGroupLayout, resources: GPUBindingResource[]): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({ resource, binding }));
    return this.device.createBindGroup({ layout, entries });
  }

  forBatch(
    { mesh, textures, hasCut, variant, side, writesDepth }: Batch,
    samples: number,
    output: Output,
  ): GPURenderPipeline {
    const isStroke = mesh.primitive !== 'triangles';
    const depthWriteEnabled = writesDepth && output.testsDepth;
    return this.once(
      `${output.entryPoint} ${samples} ${isStroke} ${textures.length} ${hasCut} ${variant} ${side} ${depthWriteEnabled}`,
      () => {
        const code =
          ((variant && this.physical?.shaderOf(variant, textures.length)) || passShader(textures.length)) +
          this.hooks +
          (isStroke ? this.strokeShader : '') +
          (output.code ?? '');
        const module = this.once(code, () => this.device.createShaderModule({ code }));
        const bindGroupLayouts = [this.frameLayout, this.meshLayout, this.mapsLayout(textures.length)];
        if (output.layout) bindGroupLayouts.push(output.layout);
        return this.device.createRenderPipeline({
          layout: this.device.createPipelineLayout({ bindGroupLayouts }),
          vertex: { module, entryPoint: isStroke ? 'strokes' : 'triangles' },
          primitive: { frontFace: 'cw', cullMode: isStroke ? 'none' : CULL_MODES[side] },
          multisample: { count: samples },
          depthStencil: output.testsDepth
            ? { format: DEPTH_FORMAT, depthWriteEnabled, depthCompare: 'greater-equal' }
            : undefined,
          fragment: {
            module,
            entryPoint: output.entryPoint,
            targets: output.targets,
            constants: { hasCut: Number(hasCut), mixedSides: Number(side === 'mixed') },
          },
        });
      },
    );
  }

  /** Runs a fragment shader at every pixel of `target`, or of a part of it. It binds `inputs` in group 0. */
  drawFullScreen(
    encoder: GPUCommandEncoder,
    fragmentShader: string,
    inputs: GPUBindingResource[],
    target: GPUTextureView,
    { samples = 1, scissor }: { samples?: number; scissor?: Scissor } = {},
  ): void {
    const pipeline = this.once(`${samples} ${fragmentShader}`, () => {
      const module = this.device.createShaderModule({ code: FULL_SCREEN_SHADER + fragmentShader });
      return this.device.createRenderPipeline({
        layout: 'auto',
        vertex: { module },
        multisample: { count: samples },
        fragment: { module, targets: [{ format: COLOR_FORMAT }] },
      });
    });
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target, loadOp: 'load', storeOp: 'store' }],
    });
    if (scissor) pass.setScissorRect(...scissor);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.bind(pipeline.getBindGroupLayout(0), inputs));
    pass.draw(3);
    pass.end();
  }
}

/** A scissor rectangle, in pixels. */
export type Scissor = [left: number, top: number, width: number, height: number];
