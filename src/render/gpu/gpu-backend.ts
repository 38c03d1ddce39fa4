import type { Backend, Frame, Pixels, PresentTarget } from '../frame/frame.js';
import { coversAll, visiblePart } from '../frame/target.js';
import { fillPixels } from '../../paint/pixels.js';
import { JobQueue } from '../job-queue.js';
import { drawOnCanvas } from './canvas-target.js';
import { Connection } from './connection.js';
import { GpuUnavailableError } from './unavailable.js';

export { GpuUnavailableError };

const CLEAR = new Uint8Array(4);

const contextOf = (canvas: PresentTarget) => canvas.getContext('webgpu') as GPUCanvasContext;

/**
 * Draws frames with WebGPU, on one device for any number of canvases and pixel targets. If the device is lost, the
 * back end fires `lost`, and opens a new device when it is next asked to draw.
 */
export class GpuBackend extends EventTarget implements Backend {
  private readonly jobs = new JobQueue();
  private connection: Connection | undefined;

  /** Starts the back end, or returns undefined if there is no adapter. */
  static async start(gpu: GPU): Promise<GpuBackend | undefined> {
    const backend = new GpuBackend(gpu);
    return (await backend.connect()) && backend;
  }

  private constructor(private readonly gpu: GPU) {
    super();
  }

  draw(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void> {
    return this.jobs.run(async () => {
      const box = visiblePart(frame.clip, target);
      if (background && !coversAll(box, target)) fillPixels(target, background);
      if (!box) return;
      const { drawTile, tilesOf } = await import('./pixel-target.js');
      for (const tile of tilesOf(box)) {
        signal?.throwIfAborted();
        const attempt = async () => {
          const connection = await this.liveConnection();
          const work = () => drawTile(connection.surfaceFor(), frame, target, tile, background);
          try {
            (await (await connection.watch(work)).checked)();
          } catch (error) {
            throw await this.afterFault(connection, undefined, error);
          }
        };
        await attempt().catch((error: unknown) => this.retryIfLost(error, attempt));
      }
    }, signal);
  }

  present(frame: Frame | undefined, canvas: PresentTarget, background: Uint8Array = CLEAR): Promise<void> {
    const context = contextOf(canvas);
    const attempt = async () => {
      const { connection, checked } = await this.jobs.run(async () => {
        const connection = await this.liveConnection();
        return {
          connection,
          ...(await connection.watch(() => drawOnCanvas(connection, frame, context, background))),
        };
      });
      await checked.catch(async (error: unknown) => {
        throw await this.jobs.run(() => this.afterFault(connection, context, error));
      });
    };
    return attempt().catch((error: unknown) => this.retryIfLost(error, attempt));
  }

  release(canvas?: PresentTarget): Promise<void> {
    const context = canvas && contextOf(canvas);
    return this.jobs.run(() => {
      this.connection?.release(context);
      context?.unconfigure();
    });
  }

  private async connect(): Promise<Connection | undefined> {
    const connection = await Connection.open(this.gpu);
    void connection?.device.lost.then(() => this.dispatchEvent(new Event('lost')));
    return (this.connection = connection);
  }

  private async liveConnection(): Promise<Connection> {
    const connection = this.connection?.isLost === false ? this.connection : await this.connect();
    if (!connection) throw new GpuUnavailableError('the GPU was lost, and there is no other');
    return connection;
  }

  /** Drops what the failed draw may have left broken, and returns the error to throw. */
  private async afterFault(
    connection: Connection,
    context: GPUCanvasContext | undefined,
    error: unknown,
  ): Promise<unknown> {
    connection.release(context);
    // WebGPU announces a lost device only after the failures that the loss causes.
    await connection.device.queue.onSubmittedWorkDone().catch(() => undefined);
    return connection.isLost ? new DeviceLost('the GPU was lost while it drew') : error;
  }

  private retryIfLost(error: unknown, attempt: () => Promise<void>): Promise<void> {
    if (error instanceof DeviceLost) return attempt();
    throw error;
  }
}

class DeviceLost extends GpuUnavailableError {}
