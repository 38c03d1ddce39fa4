import { CpuBackend } from '../../render/cpu/cpu-backend.js';
import type { CpuPlatform } from '../../render/cpu/platform.js';

/** More would only take cores from the rest of the page. */
const MOST_THREADS = 8;

// Bundlers find the files by the exact form of these `new URL` expressions.
let kernel: Promise<WebAssembly.Module> | undefined;

async function fetchKernel(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(new URL('../kernel.wasm', import.meta.url));
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    kernel = undefined;
    throw new Error(`The renderer could not be loaded: ${(cause as Error).message}`, { cause });
  }
}

export const compileKernel = (): Promise<WebAssembly.Module> => (kernel ??= fetchKernel());

function newWorker(): Worker | undefined {
  try {
    return new Worker(new URL('../browser/cpu-worker.js', import.meta.url), { type: 'module' });
  } catch {
    // The package is on another origin. The calling thread does the tasks that no worker takes.
    return undefined;
  }
}

/** The CPU back end, with threads if the page allows shared memory. */
export class WebCpuBackend extends CpuBackend {
  readonly #workers: Set<Worker>;

  constructor() {
    const workers = new Set<Worker>();
    super(
      platformWith(workers),
      crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1,
    );
    this.#workers = workers;
  }

  /** Ends its threads. Nothing may be drawing. */
  stop(): void {
    for (const worker of this.#workers) worker.terminate();
  }
}

function platformWith(workers: Set<Worker>): CpuPlatform {
  return {
    batchBytes: 64 << 20,
    compileKernel,
    startWorker(orders, onDeath) {
      const worker = newWorker();
      if (worker) {
        workers.add(worker);
        // One that the page's policy keeps from starting has taken no task, and is not missed.
        worker.onmessage = () => (worker.onerror = ({ message }) => onDeath(message));
        worker.postMessage(orders);
      }
      return () => worker?.terminate();
    },
    nextTurn: () =>
      new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          port1.close();
          resolve();
        };
        port2.postMessage(0);
      }),
  };
}
