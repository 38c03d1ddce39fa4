import { type Backend, type Frame, type Pixels, type PresentTarget, shadesPixels } from '../frame/frame.js';
import { coversAll, visiblePart } from '../frame/target.js';
import { fillPixels } from '../../paint/pixels.js';
import { JobQueue } from '../job-queue.js';
import { Rasteriser } from './rasteriser.js';
import type { WorkerSetup } from './worker.js';

/** What the CPU back end needs from Node or a browser. */
export interface CpuPlatform {
  /**
   * The memory for a batch of binned triangles, at about 40 bytes each. A frame with more is drawn in several
   * batches.
   */
  readonly batchBytes: number;
  /** The physical kernel draws all that the other does, and also physically based paints, light at each pixel and shadows. */
  compileKernel(isPhysical: boolean): Promise<WebAssembly.Module>;
  /**
   * Starts a thread that calls `runWorker(setup)` and does not keep the program alive. Calls `onFailure` if the
   * thread ends by itself. Returns a function that ends the thread.
   */
  startWorker(setup: WorkerSetup, onFailure: (cause: unknown) => void): () => void;
  /** Resolves after the event loop has run, without a timer's delay. */
  yieldToEventLoop(): Promise<void>;
}

/** Draws frames with the WebAssembly rasteriser. The bytes are the same for any number of threads. */
export class CpuBackend implements Backend {
  private readonly jobs = new JobQueue();
  private rasteriser: Rasteriser | undefined;

  /** `threads` counts the calling thread. */
  constructor(
    private readonly platform: CpuPlatform,
    private readonly threads: number,
  ) {}

  draw(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void> {
    return this.jobs.run(() => this.drawNow(frame, target, background, signal), signal);
  }

  /** Ends the threads and frees the memory. The next draw starts new ones. */
  async release(canvas?: PresentTarget): Promise<void> {
    if (!canvas) await this.jobs.run(() => this.stop());
  }

  private stop(): void {
    this.rasteriser?.stop();
    this.rasteriser = undefined;
  }

  private async drawNow(
    frame: Frame,
    target: Pixels,
    background?: Uint8Array,
    signal?: AbortSignal,
  ): Promise<void> {
    const box = visiblePart(frame.clip, target);
    if (background && !coversAll(box, target)) fillPixels(target, background);
    if (!box) return;
    const isPhysical = shadesPixels(frame);
    if (isPhysical && !this.rasteriser?.isPhysical) this.stop();
    const rasteriser = (this.rasteriser ??= await Rasteriser.start(this.platform, this.threads, isPhysical));
    try {
      await rasteriser.draw(frame, target, box, background, signal);
    } catch (error) {
      if (signal?.aborted && error === signal.reason) throw error;
      // The threads and memory may be in any state, so the next draw starts with new ones.
      this.stop();
      throw error;
    }
  }
}
