import type { Backend, Frame, Pixels } from '../frame/frame.js';
import { coversAll, visiblePart } from '../frame/target.js';
import { fillPixels } from '../../paint/pixels.js';
import { Turns } from '../frame/turns.js';
import { drawOnCanvas } from './canvas-target.js';
import { Connection } from './connection.js';
import { GpuUnavailableError } from './unavailable.js';

export { GpuUnavailableError };

const CLEAR = new Uint8Array(4);

/**
 * Draws frames with WebGPU, for any number of canvases and pixel targets, on one device. If that is lost it
 * fires `lost`, after which canvases need presenting again, and takes a new one when next asked to draw.
 */
export class GpuBackend extends EventTarget implements Backend {
  readonly #gpu: GPU;
  readonly #turns = new Turns();
  #connection: Connection | undefined;

  /** Undefined if there is no adapter. */
  static async start(gpu: GPU): Promise<GpuBackend | undefined> {
    const backend = new GpuBackend(gpu);
    return (await backend.#connect()) && backend;
  }

  private constructor(gpu: GPU) {
    super();
    this.#gpu = gpu;
  }

  draw(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void> {
    return this.#turns.take(async () => {
      const box = visiblePart(frame.clip, target);
      if (background && !coversAll(box, target)) fillPixels(target, background);
      if (!box) return;
      const { drawTile, tilesOf } = await import('./pixel-target.js');
      for (const tile of tilesOf(box)) {
        signal?.throwIfAborted();
        const attempt = async () => {
          const connection = await this.#liveConnection();
          const work = () => drawTile(connection.surfaceFor(), frame, target, tile, background);
          try {
            (await (await connection.watch(work)).checked)();
          } catch (error) {
            throw await this.#afterFault(connection, undefined, error);
          }
        };
        await attempt().catch((error: unknown) => this.#retryIfLost(error, attempt));
      }
    });
  }

  /**
   * Draws over the whole of a canvas, with no read-back, onto a `background` of four premultiplied bytes.
   * It configures the context itself.
   */
  present(
    frame: Frame | undefined,
    context: GPUCanvasContext,
    background: Uint8Array = CLEAR,
  ): Promise<void> {
    const attempt = async () => {
      const { connection, checked } = await this.#turns.take(async () => {
        const connection = await this.#liveConnection();
        return {
          connection,
          ...(await connection.watch(() => drawOnCanvas(connection, frame, context, background))),
        };
      });
      await checked.catch(async (error: unknown) => {
        throw await this.#turns.take(() => this.#afterFault(connection, context, error));
      });
    };
    return attempt().catch((error: unknown) => this.#retryIfLost(error, attempt));
  }

  /** Frees what only this canvas was using or, with no canvas, what was kept for pixel targets. */
  release(context?: GPUCanvasContext): Promise<void> {
    return this.#turns.take(() => {
      this.#connection?.release(context);
      context?.unconfigure();
    });
  }

  async #connect(): Promise<Connection | undefined> {
    const connection = await Connection.open(this.#gpu);
    void connection?.device.lost.then(() => this.dispatchEvent(new Event('lost')));
    return (this.#connection = connection);
  }

  async #liveConnection(): Promise<Connection> {
    const connection = this.#connection?.isLost === false ? this.#connection : await this.#connect();
    if (!connection) throw new GpuUnavailableError('the GPU was lost, and there is no other');
    return connection;
  }

  /** Drops what the failed draw may have left broken, and returns the error to throw. */
  async #afterFault(
    connection: Connection,
    context: GPUCanvasContext | undefined,
    error: unknown,
  ): Promise<unknown> {
    connection.release(context);
    // A loss is announced after the failures that it causes.
    await connection.device.queue.onSubmittedWorkDone().catch(() => undefined);
    return connection.isLost ? new DeviceLost('the GPU was lost while it drew') : error;
  }

  #retryIfLost(error: unknown, attempt: () => Promise<void>): Promise<void> {
    if (error instanceof DeviceLost) return attempt();
    throw error;
  }
}

class DeviceLost extends GpuUnavailableError {}
