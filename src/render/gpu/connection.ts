import { COLOR_FORMAT, TextureUsage } from './constants.js';
import { Pipelines } from './pipelines.js';
import { Store } from './store.js';
import { Surface } from './surface.js';
import { GpuUnavailableError } from './unavailable.js';

const RAISED_LIMITS = ['maxBufferSize', 'maxStorageBufferBindingSize', 'maxTextureDimension2D'] as const;

/** A device and all that was made on it, which is of no use once it is lost. */
export class Connection {
  isLost = false;
  readonly #pipelines: Pipelines;
  readonly #store = new Store();
  /** Pixel targets share the surface under `undefined`. */
  readonly #surfaces = new Map<GPUCanvasContext | undefined, Surface>();

  /** Undefined if there is no device to be had. */
  static async open(gpu: GPU): Promise<Connection | undefined> {
    const adapter = await gpu.requestAdapter();
    if (!adapter) return undefined;
    const requiredLimits = Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]]));
    const device = await adapter.requestDevice({ requiredLimits }).catch(() => undefined);
    if (!device) return undefined;
    const connection = new Connection(device);
    if (adapter.info.architecture === 'swiftshader')
      (await import('./swiftshader.js')).correctFaults(connection.#pipelines);
    return connection;
  }

  private constructor(readonly device: GPUDevice) {
    this.#pipelines = new Pipelines(device);
    void device.lost.then(() => (this.isLost = true));
  }

  surfaceFor(context?: GPUCanvasContext): Surface {
    let surface = this.#surfaces.get(context);
    if (surface) return surface;
    context?.configure({
      device: this.device,
      format: COLOR_FORMAT,
      alphaMode: 'premultiplied',
      usage: TextureUsage.RENDER_ATTACHMENT,
    });
    this.#surfaces.set(context, (surface = new Surface(this.#pipelines, this.#store, !context)));
    return surface;
  }

  release(context?: GPUCanvasContext): void {
    this.#surfaces.get(context)?.destroy();
    this.#surfaces.delete(context);
    if (!context) this.#store.trimSpares(0);
  }

  /**
   * Runs work on the device. WebGPU reports faults late and throws none, so `checked` rejects if there was
   * one. Only one piece of work may be running, but the next need not wait for `checked`.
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
