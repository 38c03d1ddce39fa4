import type { Backend, Frame, Pixels } from '../frame/frame.js';
import { coversAll, visiblePart } from '../frame/target.js';
import { fillPixels } from '../../paint/pixels.js';
import { Turns } from '../frame/turns.js';
import type { CpuPlatform } from './platform.js';
import { Rasteriser } from './rasteriser.js';

/** Draws frames with the WebAssembly rasteriser. The bytes are the same for any number of threads. */
export class CpuBackend implements Backend {
  readonly #platform: CpuPlatform;
  readonly #threads: number;
  readonly #turns = new Turns();
  #rasteriser: Rasteriser | undefined;

  /** `threads` counts the calling thread. */
  constructor(platform: CpuPlatform, threads: number) {
    this.#platform = platform;
    this.#threads = threads;
  }

  draw(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void> {
    return this.#turns.take(() => this.#drawNow(frame, target, background, signal));
  }

  async #drawNow(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void> {
    const box = visiblePart(frame.clip, target);
    if (background && !coversAll(box, target)) fillPixels(target, background);
    if (!box) return;
    const rasteriser = (this.#rasteriser ??= await Rasteriser.start(this.#platform, this.#threads));
    try {
      await rasteriser.draw(frame, target, box, background, signal);
    } catch (error) {
      if (signal?.aborted && error === signal.reason) throw error;
      // Its threads may be in the middle of anything, so the next draw starts afresh.
      rasteriser.stop();
      this.#rasteriser = undefined;
      throw error;
    }
  }
}
