import { COLOR_FORMAT, TextureUsage } from './constants.js';
import { Pipelines } from './pipelines.js';
import { ResourceCache } from './resource-cache.js';
import { Surface } from './surface.js';
import { GpuUnavailableError } from './unavailable.js';

const RAISED_LIMITS = ['maxBufferSize', 'maxStorageBufferBindingSize', 'maxTextureDimension2D'] as const;

/** A device with all that was made on it. Everything is discarded together when the device is lost. */
export class Connection {
  isLost = false;
  private readonly pipelines: Pipelines;
  private readonly cache = new ResourceCache();
  /** Pixel targets share the surface under `undefined`. */
  private readonly surfaces = new Map<GPUCanvasContext | undefined, Surface>();

  /** Opens a device, or returns undefined if there is none. */
  static async open(gpu: GPU): Promise<Connection | undefined> {
    const adapter = await gpu.requestAdapter();
    if (!adapter) return undefined;
    const requiredLimits = Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]]));
    const device = await adapter.requestDevice({ requiredLimits }).catch(() => undefined);
    if (!device) return undefined;
    const connection = new Connection(device);
    if (adapter.info.architecture === 'swiftshader')
      (await import('./swiftshader.js')).correctFaults(connection.pipelines);
    return connection;
  }

  private constructor(readonly device: GPUDevice) {
    this.pipelines = new Pipelines(device);
    void device.lost.then(() => (this.isLost = true));
  }

  /** The surface for a canvas, or with no canvas the surface for pixel targets. */
  surfaceFor(context?: GPUCanvasContext): Surface {
    let surface = this.surfaces.get(context);
    if (surface) return surface;
    context?.configure({
      device: this.device,
      format: COLOR_FORMAT,
      alphaMode: 'premultiplied',
      usage: TextureUsage.RENDER_ATTACHMENT,
    });
    this.surfaces.set(context, (surface = new Surface(this.pipelines, this.cache, !context)));
    return surface;
  }

  release(context?: GPUCanvasContext): void {
    this.surfaces.get(context)?.destroy();
    this.surfaces.delete(context);
    if (!context) this.cache.trimUnused(0);
  }

  /**
   * Runs work on the device. WebGPU throws no errors and reports them late, so `checked` rejects if there was an
   * error. Calls must not overlap, but the next call need not wait for `checked`.
   */
  async watch<Result>(work: () => Promise<Result>): Promise<{ checked: Promise<Result> }> {
    const { device } = this;
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    const done = work();
    await done.catch(() => undefined);
    const faults = Promise.all([device.popErrorScope(), device.popErrorScope()]);
    const checked = faults.then(([memory, validation]) => {
      if (memory) throw new GpuUnavailableError('the GPU ran out of memory');
      if (validation) throw new GpuUnavailableError(`the GPU refused to draw: ${validation.message}`);
      return done;
    });
    return { checked };
  }
}
